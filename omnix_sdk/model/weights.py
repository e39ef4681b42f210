"""Arrange named tensors and per-stream LoRAs into the weights that the DiT takes."""

from collections.abc import Mapping, Sequence, Set
from typing import Protocol

import torch
from torch import Tensor

from omnix_sdk.model.dit import Blocks, Branch, Linear, LoRA
from omnix_sdk.model.layout import BranchNames, Layout

Adapter = Mapping[str, LoRA]  # by layer name


class Read(Protocol):
    def __call__(self, *keys: str) -> Tensor:
        """The base tensors of those names, joined along their first axis."""


def touches(adapters: Sequence[Adapter], layers: Set[str]) -> bool:
    return any(not layers.isdisjoint(adapter) for adapter in adapters)


def distinct(adapters: Sequence[Adapter], layers: Set[str]) -> Sequence[Adapter]:
    """All adapters if any touches `layers`; otherwise one, since the streams agree there."""
    return adapters if touches(adapters, layers) else adapters[:1]


def linear(read: Read, adapter: Adapter, *layers: str) -> Linear:
    """Fuse `layers`, with the adapter's LoRAs unmerged."""
    weight = read(*(f"{layer}.weight" for layer in layers))
    bias = read(*(f"{layer}.bias" for layer in layers))
    loras = [adapter.get(layer) for layer in layers]
    cast = (
        lora and LoRA._make(x.to(bias, non_blocking=bias.is_cuda) for x in lora) for lora in loras
    )
    return Linear(weight, bias, tuple(cast))


def merged_linear(read: Read, adapter: Adapter, *layers: str) -> Linear:
    """Fuse `layers`, adding each LoRA in float32. The base weight is left as it is."""
    base = linear(read, {}, *layers)
    loras = [adapter.get(layer) for layer in layers]
    if not any(loras):
        return base
    parts = [
        torch.addmm(part, lora.up.to(part), lora.down.to(part)) if lora else part
        for part, lora in zip(base.weight.float().chunk(len(layers)), loras, strict=True)
    ]
    return base._replace(weight=torch.cat(parts).to(base.weight.dtype))


def blocks(
    layout: Layout, read: Read, adapters: Sequence[Adapter], merge: bool, span: range | None = None
) -> Blocks:
    """The blocks' weights for one adapter per stream. Cache `read` to share the base tensors.

    `span` picks some of the blocks, counting the double ones first.
    """
    fuse = merged_linear if merge else linear

    def branch(names: BranchNames, adapter: Adapter) -> Branch:
        query_norm, key_norm = (read(f"{norm}.weight") for norm in names.norms)
        outputs = tuple(fuse(read, adapter, layer) for layer in names.outputs)
        qkv, mlp_in = fuse(read, adapter, *names.qkv), fuse(read, adapter, names.mlp_in)
        return Branch(qkv, query_norm, key_norm, mlp_in, outputs)

    def stack(
        kind: list[BranchNames], first: int, streams: Sequence[Adapter]
    ) -> list[list[Branch]]:
        wanted = (names for n, names in enumerate(kind, first) if span is None or n in span)
        return [[branch(names, adapter) for adapter in streams] for names in wanted]

    return Blocks(
        text=stack(layout.text, 0, distinct(adapters, layout.text_path)),
        image=stack(layout.image, 0, adapters),
        single=stack(layout.single, layout.num_layers, adapters),
    )
