"""The paper's flow-matching loss on the target stream, and fresh weights to lower it with."""

from collections.abc import Mapping, Sequence
from functools import cache

import torch
import torch.nn.functional as F
from torch import Tensor

from omnix_sdk.model import dit, weights
from omnix_sdk.model.latents import PATCH, SEAM_COLUMNS, pack, widen
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.stem import Stem, rotary_table


def flow_loss(
    layout: Layout,
    base: Mapping[str, Tensor],
    adapters: Sequence[weights.Adapter],
    latents: Sequence[Tensor],
    prompt: tuple[Tensor, Tensor],
    sigmas: Tensor,
    *,
    panoramic: bool,
    kernels: dit.Kernels,
) -> Tensor:
    """The squared error of the predicted velocity. Conditions stay clean; the target is last."""

    @cache
    def read(*keys: str) -> Tensor:
        return torch.cat([base[key] for key in keys])

    seam = SEAM_COLUMNS if panoramic else 0
    wide = [widen(x, seam) for x in (*latents, torch.randn_like(latents[-1]))]
    *conditions, target, noise = map(pack, wide)
    noisy = torch.lerp(target, noise, sigmas[:, None, None])

    (text, pooled), (rows, columns) = prompt, wide[0].shape[2:]
    stem = Stem(layout, read, adapters)
    modulation, head_rows = stem.modulation(sigmas, pooled)
    step = dit.Step(
        stem.embed_image([*conditions, noisy]),
        stem.embed_text(text),
        modulation.expand(len(adapters), -1, -1, -1),
        rotary_table(layout, text.shape[1], rows // PATCH, columns // PATCH).to(sigmas.device),
    )
    blocks = weights.blocks(layout, read, adapters, merge=True)
    with torch.autocast(sigmas.device.type, torch.bfloat16):
        hidden = dit.forward(step, blocks, kernels)
    return F.mse_loss(stem.velocity(hidden, head_rows), noise - target)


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


def fresh_adapter(layout: Layout, ranks: Mapping[str, int]) -> weights.Adapter:
    """LoRAs that change nothing yet, except the input's, which sets the streams apart."""
    adapter = {}
    for layer, rank in ranks.items():
        outputs, inputs = layout.linears[layer]
        up = torch.randn(outputs, rank) / rank**0.5 * (layer == "x_embedder")
        adapter[layer] = dit.LoRA(torch.randn(rank, inputs) / inputs**0.5, up)
    return adapter
