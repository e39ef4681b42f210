"""The blocks in PyTorch, on CUDA, Ascend NPU, MPS or a CPU."""

import logging
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from omnix_runtimes import heap, libraries, quantize
from omnix_runtimes.cuda_graph import Replayed
from omnix_runtimes.onednn import kernels_for
from omnix_runtimes.shortcuts import Shortcuts
from omnix_runtimes.store import Store
from omnix_sdk import memory as memory_plans
from omnix_sdk.memory import GB, Plan
from omnix_sdk.model import cost, dit
from omnix_sdk.presets import PRESETS, Preset
from omnix_sdk.runtime import Checkpoint, Job, Step, Task

log = logging.getLogger(__name__)

# The operations in a job from which compiling is taken to repay its minute or so. The choice
# never depends on timing or on earlier jobs, so that a seed always gives the same result.
WORTH_COMPILING = 2e14
LARGE_BYTES = 8 << 20  # of image tokens; the activations of fewer are reused anyway
GRAPHS = 5  # kept beside the one in use
CUDA_ATTENTION = [
    SDPBackend.CUDNN_ATTENTION,
    SDPBackend.FLASH_ATTENTION,
    SDPBackend.EFFICIENT_ATTENTION,
    SDPBackend.MATH,
]


class TorchRuntime:
    """A `TunedRuntime`. Each option is chosen from the job and the free memory if it is None.

    `merge` saves the LoRAs' arithmetic, at the cost of a copy of the adapted weights per stream.
    `memory` is the most to plan for, in gigabytes.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        device: torch.device,
        dtype: torch.dtype,
        *,
        merge: bool | None = None,
        compile: bool | None = None,
        memory: float | None = None,
        kernels: dit.Kernels | None = None,
    ) -> None:
        self._checkpoint, self._device, self._dtype = checkpoint, device, dtype
        self._merge, self._compile, self._memory = merge, compile, memory
        self._kernels = kernels or kernels_for(device, dtype)
        self._quantized_kernels = quantize.kernels(self._kernels, device)
        self._planned: tuple[Store, int, bool] | None = None  # with its height and `remembers`
        self._graphs: dict[Task, Replayed] = {}
        self.parts = frozenset(["refresh_every", "merge_padding"])
        if quantize.precision_on(device):
            self.parts |= {"quantize"}

    def __call__(self, task: Task, step: Step) -> Tensor:
        return self.begin(Job(task, PRESETS["exact"], 1, torch.empty(0)))(step)

    def blocks(self, task: Task) -> dit.Blocks:
        """The task's resident weights."""
        return self._store(PRESETS["exact"]).resident(task)

    def plan(self, preset: Preset, height: int) -> Plan:
        return self._store(preset, height).plan

    def begin(self, job: Job) -> Callable[[Step], Tensor]:
        store, task, preset = self._store(job.preset), job.task, job.preset
        shortcuts = preset.refresh_every > 1 or preset.merge_padding > 1
        run: Callable[[Step], Tensor] | None = None

        def prepare(first: Step) -> Callable[[Step], Tensor]:
            kernels = self._quantized_kernels if preset.quantize else self._kernels
            if self._compiles(first, job.evaluations):
                kernels = kernels._replace(wrap=_compiled)
            forward: Callable[[Step, Iterable[dit.Blocks]], Tensor] = (
                Shortcuts(job, kernels)
                if shortcuts
                else partial(dit.forward_in_groups, kernels=kernels, targets=task.target_count)
            )
            if store.plan.resident:
                store.resident(task)  # before the step, whose heap is not for lasting things
            if shortcuts or not store.plan.graphs:
                return lambda step: forward(step, store.groups(task))
            return self._replayed(store, task, forward)

        def evaluate(step: Step) -> Tensor:
            nonlocal run
            run = run or prepare(step)
            with self._settings(step):
                return run(step)

        return evaluate

    def _store(self, preset: Preset, height: int = 0) -> Store:
        remembers, settings = preset.refresh_every > 1, self._checkpoint.settings
        if self._planned:
            store, planned_height, has_room = self._planned
            if (
                store.quantized == preset.quantize
                and height <= planned_height
                and has_room >= remembers
            ):
                return store
            del store
        self._planned = None
        self._graphs.clear()
        height, free = max(height, settings.height), memory_plans.free_memory(self._device)
        free = min(free, GB * self._memory) if self._memory else free
        plan = memory_plans.plan(
            self._checkpoint.layout,
            settings,
            free,
            self._dtype,
            preset,
            height,
            self._device.type == "cuda",
        )
        if self._merge is not None:
            plan = replace(plan, merge=self._merge and not preset.quantize)
        log.log(
            logging.INFO if plan.resident == plan.depth else logging.WARNING,
            "Memory plan: %s.",
            plan,
        )
        store = Store(self._checkpoint, self._device, self._dtype, plan, preset.quantize)
        self._planned = store, height, remembers
        return store

    def _compiles(self, step: Step, evaluations: int) -> bool:
        if self._compile is not None:
            return self._compile
        tokens = len(step.image) * step.rotary.shape[1]
        if evaluations * sum(cost.operations(self._checkpoint.layout, tokens)) < WORTH_COMPILING:
            return False
        if self._device.type == "cuda":  # Triton builds its launchers in C.
            return libraries.present("triton") and bool(shutil.which(os.getenv("CC", "gcc")))
        return self._device.type == "cpu" and bool(shutil.which(os.getenv("CXX", "g++")))

    def _replayed(
        self, store: Store, task: Task, forward: Callable[[Step, Iterable[dit.Blocks]], Tensor]
    ) -> Callable[[Step], Tensor]:
        blocks = store.resident(task)
        # A graph points into its task's weights, so it must not outlive them.
        kept = [(x, graph) for x, graph in self._graphs.items() if x in store]
        self._graphs = dict(kept[-GRAPHS:])
        if task not in self._graphs:
            self._graphs[task] = Replayed(lambda step, _: forward(step, [blocks]), self._device)
        return partial(self._graphs[task], loras=_NO_LORAS)

    @contextmanager
    def _settings(self, step: Step) -> Iterator[None]:
        with ExitStack() as stack:
            if self._device.type == "cuda":
                stack.enter_context(torch.cuda.device(self._device))
                stack.enter_context(sdpa_kernel(CUDA_ATTENTION, set_priority=True))
            elif self._device.type == "cpu" and step.image.nbytes >= LARGE_BYTES:
                stack.enter_context(heap.reused())
            yield


_NO_LORAS: dict[str, Tensor] = {}


@cache
def _compiled(block: Callable[..., Any]) -> Callable[..., Any]:
    compiled = torch.compile(block, dynamic=False, fullgraph=True)

    def run(*arguments: Any, **options: Any) -> Any:
        # Each number of streams, height and kind of block is a variant of its own.
        with torch._dynamo.config.patch(recompile_limit=256):
            return compiled(*arguments, **options)

    return run
