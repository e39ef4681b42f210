"""The blocks in PyTorch, on CUDA, Ascend NPU, MPS or a CPU."""

from functools import cache

import torch
from torch import Tensor

from omnix_runtimes.onednn import kernels_for
from omnix_sdk.model import dit, weights
from omnix_sdk.runtime import Checkpoint, Step, Task


class TorchRuntime:
    """Holds the base blocks once, from their first use, for all tasks and streams.

    Unmerged LoRAs change task at once and need little memory. `merge` saves their arithmetic,
    at the cost of a copy of the adapted weights per stream, rebuilt at each change of task.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        device: torch.device,
        dtype: torch.dtype,
        *,
        merge: bool = False,
        kernels: dit.Kernels | None = None,
    ) -> None:
        self._checkpoint, self._merge = checkpoint, merge
        self._read = cache(checkpoint.reader(device, dtype))
        self._kernels = kernels or kernels_for(device, dtype)
        self._blocks: dict[Task, dit.Blocks] = {}

    def __call__(self, task: Task, step: Step) -> Tensor:
        return dit.forward(step, self.blocks(task), self._kernels)

    def blocks(self, task: Task) -> dit.Blocks:
        """The task's weights on the device."""
        blocks = self._blocks.get(task)
        if blocks is None:
            if self._merge:
                self._blocks.clear()
            layout, adapters = self._checkpoint.layout, self._checkpoint.adapters(task)
            blocks = self._blocks[task] = weights.blocks(layout, self._read, adapters, self._merge)
        return blocks
