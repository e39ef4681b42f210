"""OmniX on stock diffusers and peft, arranged as its authors run it.

The streams form a batch. Each LoRA layer applies a different adapter to each row, and each
attention gets all rows' keys and values, repeated for every row.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from diffusers import FluxTransformer2DModel
from diffusers.models.transformers import transformer_flux
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file
from torch import Tensor

from omnix_sdk.model.adapters import file_names
from omnix_sdk.model.checkpoint import Shift
from omnix_sdk.model.latents import PATCH, SEAM_COLUMNS, close_seam, pack, unpack, widen
from omnix_sdk.model.stem import GUIDANCE
from omnix_sdk.sampling import Known, euler, noise_levels
from omnix_sdk.tasks import Task

_stock_attention = transformer_flux.dispatch_attention_fn


class Baseline:
    """`variant` may be `compiled` or `cache-dit`."""

    def __init__(
        self, folder: Path, task: Task, device: torch.device, dtype: torch.dtype, variant: str = ""
    ) -> None:
        model = FluxTransformer2DModel.from_pretrained(folder / "flux/transformer", dtype=dtype)
        self._folder, self._model, self._task = folder, model.to(device, dtype).eval(), task
        self._hooks: list[Any] = []
        self.use(task)
        if variant == "compiled":
            model.compile_repeated_blocks()
        if variant == "cache-dit":
            import cache_dit

            blocks = cache_dit.BlockAdapter(
                transformer=model,
                blocks=[model.transformer_blocks, model.single_transformer_blocks],
                forward_pattern=[cache_dit.ForwardPattern.Pattern_1] * 2,
            )
            cache_dit.enable_cache(
                blocks, cache_config=cache_dit.DBCacheConfig(num_inference_steps=28)
            )

    def use(self, task: Task) -> None:
        """Change task as the authors do, by loading its adapters from disk."""
        model = self._model
        if self._hooks:
            model.delete_adapters(list(self._task.streams))
        for hook in self._hooks:
            hook.remove()
        for stream, name in zip(task.streams, file_names(task), strict=True):
            model.load_lora_adapter(
                load_file(self._folder / "adapters" / name), adapter_name=stream
            )
        self._task, layers = (
            task,
            (x for x in model.to(model.dtype).modules() if isinstance(x, LoraLayer)),
        )
        self._hooks = [
            layer.register_forward_pre_hook(
                lambda _, args, kwargs: (args, {**kwargs, "adapter_names": task.streams}),
                with_kwargs=True,
            )
            for layer in layers
        ]

    def denoise(
        self,
        conditions: Sequence[Tensor],
        text: Tensor,
        pooled: Tensor,
        steps: int,
        shift: Shift,
        known: Known | None = None,
    ) -> Tensor:
        """The target's latent from seed 0, through the SDK's own schedule and seam."""
        rows, generator = conditions[0].shape[2], torch.Generator().manual_seed(0)
        noise = torch.randn(len(conditions) + 1, *conditions[0].shape[1:], generator=generator)
        *clean, start = (widen(x, SEAM_COLUMNS) for x in (*conditions, noise[-1:].to(text.device)))
        sigmas = noise_levels(steps, pack(start).shape[1], shift)

        def flow(index: int, latent: Tensor) -> Tensor:
            tokens = pack(torch.cat([*clean, latent]))
            return unpack(
                self.velocity(tokens, text, pooled, sigmas[index], rows // PATCH)[None], rows
            )

        known = known and Known(*(widen(x, SEAM_COLUMNS) for x in known))
        return close_seam(euler(flow, start, sigmas, SEAM_COLUMNS, known), SEAM_COLUMNS)

    def velocity(
        self, tokens: Tensor, text: Tensor, pooled: Tensor, sigma: float, rows: int
    ) -> Tensor:
        """The target's velocity, for streams x N x 64 tokens that lie in `rows` rows."""
        streams, count, _ = tokens.shape
        axes = torch.arange(1), torch.arange(rows), torch.arange(count // rows)
        inputs = {
            "hidden_states": tokens,
            "encoder_hidden_states": text.expand(streams, -1, -1),
            "pooled_projections": pooled.expand(streams, -1),
            "timestep": torch.full((streams,), sigma),
            "guidance": torch.full((streams,), GUIDANCE),
            "img_ids": torch.cartesian_prod(*axes),
            "txt_ids": torch.zeros(text.shape[-2], 3),
        }
        placed = {name: x.to(self._model.device, self._model.dtype) for name, x in inputs.items()}
        with patch.object(transformer_flux, "dispatch_attention_fn", _attend_across_rows):
            velocity: Tensor = self._model(**placed).sample[-1]
        return velocity.float()


def _attend_across_rows(query: Tensor, key: Tensor, value: Tensor, **options: Any) -> Any:
    key, value = (x.flatten(0, 1).repeat(len(query), 1, 1, 1) for x in (key, value))
    return _stock_attention(query, key, value, **options)
