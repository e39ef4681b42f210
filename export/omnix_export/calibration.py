"""Measure how large each layer's input gets, by running the real verbs on the user's panoramas."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from omnix_export import fp8
from omnix_export.stream import Stream
from omnix_runtimes.exported import fitted
from omnix_runtimes.manifest import Manifest
from omnix_runtimes.onednn import kernels_for
from omnix_sdk import Panorama, Pipeline, devices, images, maps, masks, tasks
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.dit import Blocks, Step
from omnix_sdk.sampling import Run, Sampler

STEPS = 4  # spread from pure noise to nearly none
PROMPT = "a bright living room with a wooden floor"


class Calibrator:
    """A runtime that streams the blocks, and notes what passes through them."""

    def __init__(self, checkpoint: Checkpoint, manifest: Manifest, device: torch.device) -> None:
        self._checkpoint, self._manifest, self._device = checkpoint, manifest, device
        self._names: dict[int, str] = {}
        self.peaks: dict[str, float] = defaultdict(float)
        self.steps: dict[str, Step] = {}  # by task, a real one
        # T5 needs 19 GB in float32, and a peak needs no such precision.
        self._pipe = Pipeline(Sampler(checkpoint, self, device, torch.bfloat16))

    def see(self, task: tasks.Task, path: Path, seed: int) -> None:
        panorama, run = Panorama.open(path), Run(self._manifest.heights[0], STEPS, seed, False)
        pipe, settings = self._pipe, run._asdict()
        if task == tasks.TEXT2IMAGE:
            with torch.inference_mode():
                pipe.sampler.sample(task, [], PROMPT, run)
        elif task == tasks.IMAGE2PANO:
            rows, columns = (slice(n * 3 // 8, n * 5 // 8 + 1) for n in panorama.rgb.shape[:2])
            pipe.generate(PROMPT, panorama.rgb[rows, columns], fov=90, **settings)
        elif "mask" in task.streams:
            self._complete(task, panorama, run)
        else:
            pipe.perceive(panorama, task=task.name, **settings)

    def _complete(self, task: tasks.Task, panorama: Panorama, run: Run) -> None:
        """The panorama's own colours stand in for the masked map: only their range matters."""
        size, sampler = (2 * run.height, run.height), self._pipe.sampler
        picture = images.to_unit(images.nearest(panorama.rgb, *size), "rgb")
        hidden = masks.tripod(60, run.height)
        shown = {"rgb": picture, "mask": maps.encode_mask(hidden)}
        pictures = (shown.get(name, maps.grey_out(picture, hidden)) for name in task.conditions)
        with torch.inference_mode():
            sampler.sample(task, list(map(sampler.encode, pictures)), tasks.PANORAMA_TAG, run)

    def __call__(self, task: tasks.Task, step: Step) -> Tensor:
        dtype = devices.DTYPES[self._manifest.dtype]
        kernels = kernels_for(self._device, dtype)

        def linear(x: Tensor, weight: Tensor, *bias: Any) -> Tensor:
            if name := self._names.get(id(weight)):
                self.peaks[name] = max(self.peaks[name], float(x.abs().max()))
            return kernels.linear(x, weight, *bias)

        self.steps[task.name] = fitted(step, self._manifest, torch.device("cpu"))
        stream = Stream(self._checkpoint, self._manifest, task, self._device, dtype, self._name)
        step = fitted(step, self._manifest, self._device)
        return stream.forward(step, kernels._replace(linear=linear))

    def _name(self, index: int, block: Blocks) -> Blocks:
        self._names = {id(weight): name for name, weight in fp8.base_weights(index, block)}
        return block
