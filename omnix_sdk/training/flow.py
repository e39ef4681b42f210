"""The paper's flow-matching loss on the target streams, and fresh weights to lower it with."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from omnix_sdk.model import dit, weights
from omnix_sdk.model.latents import PATCH, SEAM_COLUMNS, pack, unpack, widen
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.stem import Stem, rotary_table


class Batch(NamedTuple):
    panoramic: bool
    latents: Tensor  # B x streams x 16 x H x W, the targets last
    noise: Tensor  # B x targets x 16 x H x W
    valid: Tensor  # B x targets x 1 x H x W
    sigmas: Tensor  # B
    text: Tensor
    pooled: Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(self.panoramic, *(x.to(device) for x in self[1:]))


class Model(NamedTuple):
    """`read` gives base tensors in the precision that the blocks run in."""

    layout: Layout
    read: weights.Read
    kernels: dit.Kernels
    merge: bool = False  # cheaper when the base learns too


def flow_loss(model: Model, adapters: Sequence[weights.Adapter], batch: Batch) -> Tensor:
    """Each sample's squared error in velocity, over its valid cells."""
    seam, targets = SEAM_COLUMNS * batch.panoramic, batch.latents[:, -batch.noise.shape[1] :]
    miss = velocity(model, adapters, batch) - widen(batch.noise - targets, seam)
    valid = widen(batch.valid, seam)
    errors = miss.square().mean(dim=2, keepdim=True) * valid
    return errors.flatten(1).sum(dim=1) / valid.flatten(1).sum(dim=1).clamp(min=1)


def velocity(model: Model, adapters: Sequence[weights.Adapter], batch: Batch) -> Tensor:
    """Shaped like the noise, and widened at the seam. Conditions stay clean."""
    seam, count = SEAM_COLUMNS * batch.panoramic, batch.noise.shape[1]
    latents, noise = (widen(x, seam).transpose(0, 1) for x in (batch.latents, batch.noise))
    noisy = torch.lerp(latents[-count:], noise, batch.sigmas[:, None, None, None])

    layout, (rows, columns) = model.layout, latents.shape[-2:]
    stem = Stem(layout, lambda *keys: model.read(*keys).float(), adapters, count)
    modulation, head_rows = stem.modulation(batch.sigmas, batch.pooled)
    dtype = model.read("proj_out.bias").dtype
    step = dit.Step(
        stem.embed_image([pack(x) for x in (*latents[:-count], *noisy)]).to(dtype),
        stem.embed_text(batch.text).to(dtype),
        modulation.expand(len(adapters), -1, -1, -1).to(dtype),
        rotary_table(layout, batch.text.shape[1], rows // PATCH, columns // PATCH).to(noise.device),
    )
    blocks = weights.blocks(layout, model.read, adapters, model.merge)
    hidden = dit.forward(step, blocks, model.kernels, count)
    return unpack(stem.velocity(hidden, head_rows), rows).view_as(noise).transpose(0, 1)


def matmul_attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """On a CPU, with short sequences, this trains far faster than the fused kernel."""
    return torch.matmul(query * query.shape[-1] ** -0.5, key.mT).softmax(dim=-1) @ value


def fresh_base(layout: Layout) -> dict[str, Tensor]:
    """Random weights under which each block starts near the identity."""
    base = {key: torch.full(shape, 1.2) for key, shape in layout.shapes.items()}  # the norms
    for layer, (outputs, inputs) in layout.linears.items():
        gain = 0.05 if layer in (*layout.modulation_layers, "proj_out") else 1.0
        base[f"{layer}.weight"] = torch.randn(outputs, inputs) * gain / inputs**0.5
        base[f"{layer}.bias"] = torch.zeros(outputs)
    # A bias shared by queries and keys makes half the heads favour their own position, which
    # is where a target finds its condition.
    for names in layout.image + layout.single:
        shared = 1.5 * torch.randn(layout.width // 2)
        for layer in names.qkv[:2]:
            base[f"{layer}.bias"][: len(shared)] = shared
    return base


def fresh_adapter(
    layout: Layout, ranks: Mapping[str, int], like: weights.Adapter | None = None
) -> dict[str, dit.LoRA]:
    """LoRAs that change nothing yet, or that come as near to `like` as their ranks allow."""
    adapter = {}
    for layer, rank in ranks.items():
        outputs, inputs = layout.linears[layer]
        down, up = torch.randn(rank, inputs) / inputs**0.5, torch.zeros(outputs, rank)
        if like and layer in like:
            old = like[layer]
            if len(old.down) > rank:
                left, values, right = torch.linalg.svd(old.up @ old.down, full_matrices=False)
                old = dit.LoRA(right[:rank], left[:, :rank] * values[:rank])
            down[: len(old.down)], up[:, : len(old.down)] = old.down, old.up
        adapter[layer] = dit.LoRA(down, up)
    return adapter
