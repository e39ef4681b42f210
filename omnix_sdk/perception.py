"""Run a task from some maps to others."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from omnix_sdk import equirect, images, maps
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.sampling import Run, Sampler
from omnix_sdk.tasks import PANORAMA_TAG, Task


class Perceiver:
    """Encodes each of the `given` maps once, at `size`, for however many tasks."""

    def __init__(
        self, sampler: Sampler, run: Run, given: Mapping[str, NDArray[Any]], size: tuple[int, int]
    ) -> None:
        self._sampler, self._run, self._given, self._size = sampler, run, given, size
        self._latents: dict[str, Tensor] = {}

    def maps(self, tasks: Mapping[Task, Sequence[str]]) -> dict[str, Floats]:
        """Run each task, and take the named maps from it."""
        found: dict[str, Floats] = {}
        for task, wanted in tasks.items():
            conditions = [self.latent(stream) for stream in task.conditions]
            prompt = PANORAMA_TAG if task.panoramic else ""
            pictures = self._sampler.predict(task, conditions, prompt, self._run)
            for decoded in map(maps.decode, task.targets, pictures):
                found |= {name: decoded[name] for name in wanted if name in decoded}
        return found

    def latent(self, stream: str) -> Tensor:
        if stream not in self._latents:
            self._latents[stream] = self._sampler.encode(self._picture(stream))
        return self._latents[stream]

    def _picture(self, stream: str) -> Floats:
        if stream == "camray":
            return maps.encode_vectors(equirect.rays(self._run.height))
        if missing := [name for name in maps.held_by(stream) if name not in self._given]:
            raise OmniXError(
                f"This task needs the map {missing[0]}. Give it, or perceive it first."
            )
        if stream == "rgb":
            resized = images.resize(self._given["rgb"], *self._size)
            return images.to_unit(np.asarray(resized), "rgb")
        sized = {
            name: images.nearest(self._given[name], *self._size) for name in maps.held_by(stream)
        }
        return np.nan_to_num(maps.encode(stream, sized), nan=0.5)
