"""The DiT outside its blocks: embeddings, modulation, positions and the output head.

These are a tiny share of a step, so every runtime leaves them to PyTorch in float32.
"""

import math
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from omnix_sdk.model.dit import modulate, project
from omnix_sdk.model.layout import FREQUENCIES, Layout
from omnix_sdk.model.weights import Adapter, Read, distinct, linear

GUIDANCE = 3.5
PERIOD = 10_000.0


class Stem:
    """For one adapter per stream. Shapes are named as in `dit`."""

    def __init__(
        self, layout: Layout, read: Read, adapters: Sequence[Adapter], targets: int = 1
    ) -> None:
        self._layout, self._read, self._adapters = layout, read, adapters
        self._image_in = [linear(read, adapter, "x_embedder") for adapter in adapters]
        self._image_out = [linear(read, adapter, "proj_out") for adapter in adapters[-targets:]]

    def embed_image(self, tokens: Sequence[Tensor]) -> Tensor:
        """Each stream's B x N x 64 packed latents, as `Step.image`."""
        return torch.stack([project(*pair) for pair in zip(tokens, self._image_in, strict=True)])

    def embed_text(self, text: Tensor) -> Tensor:
        """T5's output, as `Step.text`."""
        adapters = distinct(self._adapters, self._layout.text_path)
        layers = (linear(self._read, adapter, "context_embedder") for adapter in adapters)
        return torch.stack([project(text, layer) for layer in layers])

    def modulation(self, sigmas: Tensor, pooled: Tensor) -> tuple[Tensor, Tensor]:
        """`Step.modulation` and the head's rows, for B noise levels and CLIP's output.

        The stream axis has length 1 if the streams agree. Sampling passes all its noise levels
        at once, so these weights, a quarter of FLUX's, are read one at a time and never kept.
        """
        inputs = {
            "timestep": _sinusoids(sigmas),
            "text": pooled,
            "guidance": _sinusoids(torch.full_like(sigmas, GUIDANCE)),
        }
        adapters = distinct(self._adapters, self._layout.modulation_path)
        rows = torch.stack([self._modulation_rows(inputs, adapter) for adapter in adapters])
        heads = rows.expand(len(self._adapters), -1, -1, -1)[-len(self._image_out) :, :, -2:]
        return rows[:, :, :-2], heads.movedim(0, 1)

    def _modulation_rows(self, inputs: dict[str, Tensor], adapter: Adapter) -> Tensor:
        def apply(layer: str, x: Tensor) -> Tensor:
            return project(x, linear(self._read, adapter, layer))

        terms = [
            apply(second, F.silu(apply(first, inputs[name])))
            for name, (first, second) in self._layout.embedders.items()
        ]
        state = F.silu(sum(terms[1:], start=terms[0]))
        rows = torch.cat([apply(layer, state) for layer in self._layout.modulation_layers], dim=-1)
        return rows.view(len(rows), -1, self._layout.width)

    def velocity(self, hidden: Tensor, rows: Tensor) -> Tensor:
        """The targets' B x N x 64 velocities, joined along B, from the blocks' output."""
        parts = zip(
            hidden.chunk(len(self._image_out)), rows.unbind(1), self._image_out, strict=True
        )
        return torch.cat(
            [project(modulate(x.float(), row[:, 1:], row[:, :1]), out) for x, row, out in parts]
        )


def rotary_table(layout: Layout, text_length: int, rows: int, columns: int) -> Tensor:
    """`Step.rotary`: text sits at position 0, and an image token at (0, row, column)."""
    grid = torch.cartesian_prod(torch.arange(1), torch.arange(rows), torch.arange(columns))
    positions = F.pad(grid, (0, 0, text_length, 0)).double()
    angles = torch.cat(
        [
            torch.outer(axis, PERIOD ** -(torch.arange(0, size, 2).double() / size))
            for axis, size in zip(positions.T, layout.axes_dims_rope, strict=True)
        ],
        dim=1,
    )
    return torch.stack([angles.cos(), angles.sin()]).float()


def _sinusoids(values: Tensor) -> Tensor:
    half = FREQUENCIES // 2
    # Angles reach 3500 radians, so a frequency's last bit shows; round as diffusers does.
    frequencies = (-math.log(PERIOD) * torch.arange(half, dtype=torch.float32) / half).exp()
    angles = torch.outer(1000 * values, frequencies.to(values.device))
    return torch.cat([angles.cos(), angles.sin()], dim=-1)
