"""What a runtime must do: evaluate the DiT's blocks. Everything around them is shared."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

import torch
from torch import Tensor

from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.dit import Step
from omnix_sdk.tasks import Task

__all__ = ["Checkpoint", "LimitedRuntime", "Runtime", "RuntimeFactory", "Step", "Task"]


class Runtime(Protocol):
    def __call__(self, task: Task, step: Step) -> Tensor:
        """What `dit.forward` returns for the task's weights, as a tensor that the caller owns.

        A runtime may cache weights, but no call may depend on an earlier one.
        """


@runtime_checkable
class LimitedRuntime(Runtime, Protocol):
    """One that runs only some tasks or sizes, such as an export."""

    def check(self, task: Task, height: int) -> str:
        """Refuse a job before any work is done; otherwise name the precision that it will get."""


RuntimeFactory = Callable[[Checkpoint, torch.device, torch.dtype], Runtime]
