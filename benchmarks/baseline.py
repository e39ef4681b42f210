"""OmniX on stock diffusers and peft, arranged as its authors run it.

The streams form a batch. Each LoRA layer applies a different adapter to each row, and each
attention gets all rows' keys and values, repeated for every row.
"""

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
from omnix_sdk.model.stem import GUIDANCE
from omnix_sdk.tasks import Task

_stock_attention = transformer_flux.dispatch_attention_fn


class Baseline:
    def __init__(self, folder: Path, task: Task, device: torch.device, dtype: torch.dtype) -> None:
        model = FluxTransformer2DModel.from_pretrained(folder / "flux/transformer", dtype=dtype)
        for stream, name in zip(task.streams, file_names(task), strict=True):
            model.load_lora_adapter(load_file(folder / "adapters" / name), adapter_name=stream)
        self._model = model.to(device, dtype).eval()
        for layer in model.modules():
            if isinstance(layer, LoraLayer):
                layer.register_forward_pre_hook(
                    lambda _, args, kwargs: (args, {**kwargs, "adapter_names": task.streams}),
                    with_kwargs=True,
                )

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
