"""The blocks' weights, where a memory plan puts them."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.utils import _pytree as pytree

from omnix_runtimes import quantize
from omnix_sdk.memory import Plan
from omnix_sdk.model import weights
from omnix_sdk.model.dit import Blocks, LoRA
from omnix_sdk.runtime import Checkpoint, Task

CPU = torch.device("cpu")


class Store:
    """Holds the base once, from its first use, for all tasks and streams.

    A block that is not resident waits in host memory; or on disk, if the device is the CPU.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        device: torch.device,
        dtype: torch.dtype,
        plan: Plan,
        quantized: bool,
    ) -> None:
        self._checkpoint, self._device, self._dtype = checkpoint, device, dtype
        self.plan, self.quantized = plan, quantized
        self._base: dict[tuple[str, ...], Any] = {}
        self._tasks: OrderedDict[Task, tuple[Blocks, int]] = OrderedDict()
        self._loras: dict[Task, list[dict[str, LoRA]]] = {}

    def __contains__(self, task: Task) -> bool:
        return task in self._tasks

    def groups(self, task: Task) -> Iterator[Blocks]:
        """The resident blocks together, then each of the others as it is reached."""
        layout, resident = self._checkpoint.layout, self.plan.resident
        if resident:
            yield self.resident(task)
        for index in range(resident, layout.depth):
            read, span = cache(self._passing), range(index, index + 1)
            yield weights.blocks(layout, read, self._adapters(task), self.plan.merge, span)

    def resident(self, task: Task) -> Blocks:
        if task not in self._tasks:
            # Make room first, taking the new task to be as large as the largest so far.
            while (
                self._tasks
                and sum(sizes := [x for _, x in self._tasks.values()]) + max(sizes)
                > self.plan.adapter_room
            ):
                self._tasks.popitem(last=False)
            self._tasks[task] = self._arrange(task)
        self._tasks.move_to_end(task)
        return self._tasks[task][0]

    def _arrange(self, task: Task) -> tuple[Blocks, int]:
        """The task's blocks, and the bytes that they add to the base's on the device."""
        layout, resident, merge = self._checkpoint.layout, self.plan.resident, self.plan.merge
        adapters = self._adapters(task)
        kept = weights.blocks(layout, self._resident, adapters, merge, range(resident))
        base = {id(x) for x in pytree.tree_leaves(self._base)}
        own = {
            id(x): x.nbytes for x in pytree.tree_leaves(kept) if x is not None and id(x) not in base
        }

        return kept, sum(own.values())

    def _adapters(self, task: Task) -> Sequence[weights.Adapter]:
        adapters = self._checkpoint.adapters(task)
        if self.plan.merge:
            return adapters
        if task not in self._loras:  # on the host, from where a task that made way soon returns
            self._loras[task] = [
                {
                    layer: LoRA._make(self._on_host(x.to(self._dtype)) for x in lora)
                    for layer, lora in adapter.items()
                }
                for adapter in adapters
            ]
        return self._loras[task]

    def _load(self, keys: tuple[str, ...]) -> Any:
        tensor = self._checkpoint.transformer.read(*keys, device=self._device, dtype=self._dtype)
        return quantize.quantized(tensor) if self.quantized and tensor.ndim == 2 else tensor

    def _resident(self, *keys: str) -> Any:
        if keys not in self._base:
            self._base[keys] = self._load(keys)
        return self._base[keys]

    def _passing(self, *keys: str) -> Any:
        if self._device == CPU:
            return self._load(keys)
        if keys not in self._base:
            self._base[keys] = self._on_host(self._load(keys))
        tensor = self._base[keys]
        # torchao's tensors cannot be sent without waiting.
        return tensor.to(self._device, **({"non_blocking": True} if type(tensor) is Tensor else {}))

    def _on_host(self, tensor: Tensor) -> Tensor:
        if self._device.type == "cuda" and type(tensor) is Tensor:
            return tensor.cpu().pin_memory()
        return tensor if tensor.is_meta else tensor.cpu()
