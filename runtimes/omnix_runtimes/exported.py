"""What the runtimes that run an export have in common."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path

import torch
from torch import Tensor

from omnix_runtimes import chain
from omnix_runtimes.catalogue import Catalogue, Export
from omnix_runtimes.manifest import Manifest, probe_name
from omnix_runtimes.probe import Probe
from omnix_sdk import devices
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike
from omnix_sdk.runtime import Checkpoint, Step, Task
from omnix_sdk.sampling import token_grid

# Takes a step and the LoRA inputs, and returns a tensor that the caller owns.
Chain = Callable[[Step, Mapping[str, Tensor]], Tensor]

KEPT_ON_HOST = 2 * 2**30  # bytes of exports that may stay loaded side by side


class ExportedRuntime(ABC):
    """Loads each export at first use and checks it. PyTorch's blocks are never read."""

    flags: tuple[str, ...] = ()  # what omnix-export needs to be told for this runtime

    def __init__(
        self, checkpoint: Checkpoint, device: torch.device, dtype: torch.dtype, *, engines: PathLike
    ) -> None:
        self.checkpoint, self.device = checkpoint, device
        self._catalogue = Catalogue(engines, checkpoint, dtype, self.files_of, list(self.flags))
        self._found: dict[tuple[Task, int], Export] = {}
        self._chains: dict[Path, tuple[Chain, int]] = {}  # each with its size
        self._loras: dict[tuple[Path, Task], dict[str, Tensor]] = {}  # of those that passed

    @abstractmethod
    def files_of(self, manifest: Manifest) -> list[str]:
        """The files that `load` reads. Raises `UnfitError` if this runtime cannot run them."""

    @abstractmethod
    def load(self, export: Export) -> Chain: ...

    def check(self, task: Task, height: int) -> str:
        if task.folder and not task.panoramic:
            raise OmniXError("Exports take only panoramas. Use the torch runtime for photos.")
        return self._find(task, height).manifest.precision

    def __call__(self, task: Task, step: Step) -> Tensor:
        heights = itertools.count(16, 16)
        height = next(x for x in heights if math.prod(token_grid(task, x)) >= step.image.shape[2])
        export = self._find(task, height)
        run, key = self._chain(export), (export.folder, task)
        if key not in self._loras:
            self._loras[key] = self._self_check(run, export, task, height)
        return run(fitted(step, export.manifest, self.device), self._loras[key])

    def _find(self, task: Task, height: int) -> Export:
        if (task, height) not in self._found:
            self._found[task, height] = self._catalogue.find(task, height)
        return self._found[task, height]

    def _chain(self, export: Export) -> Chain:
        folder, manifest = export
        if folder not in self._chains:
            size = sum(manifest.files[name] for name in self.files_of(manifest))
            if self.device.type == "cuda":
                torch.cuda.empty_cache()
                room = 0.7 * torch.cuda.mem_get_info(self.device)[0]
            else:
                room = KEPT_ON_HOST - sum(held for _, held in self._chains.values())
            if size > room:
                self._chains.clear()
            self._chains[folder] = self.load(export), size
        return self._chains[folder][0]

    def _self_check(self, run: Chain, export: Export, task: Task, height: int) -> dict[str, Tensor]:
        """The task's LoRA inputs, once the export has given the right result with them."""
        folder, manifest = export
        loras = loras_for(self.checkpoint, task, manifest, self.device)
        probe = Probe.open(folder / probe_name(task.name))
        probe.check(
            run(fitted(probe.step, manifest, self.device), loras),
            f"{task.name} in {folder}",
            "Use the torch runtime, or delete that folder and run: "
            + self._catalogue.command(task.name, height, manifest),
        )
        return loras


def fitted(step: Step, manifest: Manifest, device: torch.device) -> Step:
    """The step in the export's type, with as many copies of the text as it takes."""
    dtype = devices.DTYPES[manifest.dtype]
    text = step.text.expand(manifest.text_copies, -1, -1, -1)
    tokens = (x.to(device, dtype) for x in (step.image, text, step.modulation))
    return Step._make([*tokens, step.rotary.to(device)])


def loras_for(
    checkpoint: Checkpoint, task: Task, manifest: Manifest, device: torch.device
) -> dict[str, Tensor]:
    if not manifest.ranks:
        return {}
    adapters, dtype = checkpoint.adapters(task), devices.DTYPES[manifest.dtype]
    return chain.lora_inputs(
        chain.padded(adapters, manifest.ranks, checkpoint.layout, device, dtype)
    )
