"""What a runtime must do: evaluate the DiT's blocks. Everything around them is shared."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, runtime_checkable

import torch
from torch import Tensor

from omnix_sdk.memory import Plan
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.dit import Step
from omnix_sdk.presets import Preset
from omnix_sdk.tasks import Task

__all__ = [
    "Checkpoint",
    "Job",
    "LimitedRuntime",
    "Runtime",
    "RuntimeFactory",
    "Step",
    "Task",
    "TunedRuntime",
]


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


class Job(NamedTuple):
    """The denoising of one picture."""

    task: Task
    preset: Preset
    evaluations: int
    padding: Tensor  # for each of the prompt's tokens, whether it is padding


@runtime_checkable
class TunedRuntime(Runtime, Protocol):
    """One that plans its memory, and applies parts of a preset beyond the sampler's."""

    parts: frozenset[str]

    def plan(self, preset: Preset, height: int) -> Plan:
        """Get ready for jobs of up to that height."""

    def begin(self, job: Job) -> Callable[[Step], Tensor]:
        """A function for the job's steps in order, which may reuse its own earlier work."""


RuntimeFactory = Callable[[Checkpoint, torch.device, torch.dtype], Runtime]
