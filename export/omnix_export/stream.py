"""The model's weights a block at a time, so that the whole of it is never in memory."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.utils import _pytree as pytree

from omnix_runtimes import chain
from omnix_runtimes.manifest import Manifest
from omnix_sdk.model import dit, weights
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.dit import Blocks, Kernels, Step
from omnix_sdk.tasks import Task, task_named

# May replace a block's weights, given its index.
Transform = Callable[[int, Blocks], Blocks]


class Stream:
    """One task's blocks as an export has them: merged, or with LoRAs padded to its ranks."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        manifest: Manifest,
        task: Task,
        device: torch.device,
        dtype: torch.dtype,
        transform: Transform = lambda _, block: block,
    ) -> None:
        self._layout, self._transform, self._targets = (
            checkpoint.layout,
            transform,
            task.target_count,
        )
        self._merge, self._adapters = not manifest.ranks, checkpoint.adapters(task)
        self.read = checkpoint.reader(device, dtype)
        self.loras: dict[str, Tensor] = {}
        if manifest.ranks:
            self._adapters = chain.padded(
                self._adapters, manifest.ranks, self._layout, device, dtype
            )
            self.loras = chain.lora_inputs(self._adapters)

    def block(self, index: int) -> Blocks:
        span = range(index, index + 1)
        loaded = weights.blocks(self._layout, cache(self.read), self._adapters, self._merge, span)
        return self._transform(index, loaded)

    def group(self, span: Iterable[int]) -> Blocks:
        kinds = zip(*map(self.block, span), strict=True)
        return Blocks._make([block for part in parts for block in part] for parts in kinds)

    def forward(self, step: Step, kernels: Kernels) -> Tensor:
        """As `dit.forward` on the whole model."""
        blocks = map(self.block, range(self._layout.depth))
        return dit.forward_in_groups(step, blocks, kernels, self._targets)


def tensors_of(tree: Any) -> list[Tensor]:
    """Each tensor once, though streams may share it."""
    leaves = pytree.tree_leaves(tree)
    return list({id(leaf): leaf for leaf in leaves if isinstance(leaf, Tensor)}.values())


def block_parameters(checkpoint: Checkpoint, manifest: Manifest) -> list[int]:
    """How many numbers each block has in the export, without reading the base."""
    task, shapes = task_named(next(iter(manifest.tasks))), checkpoint.layout.shapes
    stream = Stream(checkpoint, manifest, task, torch.device("meta"), torch.float32)
    stream.read = lambda *keys: torch.cat([torch.empty(shapes[key], device="meta") for key in keys])
    blocks = map(stream.block, range(checkpoint.layout.depth))
    return [sum(tensor.numel() for tensor in tensors_of(block)) for block in blocks]
