"""Draw a task's batches. A sample depends on its step and slot alone, not on who draws it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch

from omnix_sdk.errors import OmniXError
from omnix_sdk.model.checkpoint import Shift
from omnix_sdk.model.latents import PATCH, SEAM_COLUMNS
from omnix_sdk.sampling import shifted
from omnix_sdk.tasks import Task, tagged
from omnix_sdk.training import streams
from omnix_sdk.training.cache import Cache
from omnix_sdk.training.data.sample import Dataset
from omnix_sdk.training.flow import Batch


@dataclass(frozen=True)
class Lesson:
    """A task and its data. Each data set is drawn from equally often, whatever its size."""

    task: Task
    datasets: Sequence[Dataset]
    masks: int = 1  # for each sample
    pure_noise: float = 0.0  # the share of samples at the highest noise level
    reword: Callable[[str, np.random.Generator], str] = lambda caption, _: caption

    @cached_property
    def usable(self) -> list[list[int]]:
        """For each data set, the samples that have the task's maps."""
        needed = streams.maps_needed(self.task)
        usable = [
            [i for i, x in enumerate(data.entries) if needed <= x.maps] for data in self.datasets
        ]
        for data, indices in zip(self.datasets, usable, strict=True):
            if not indices:
                raise OmniXError(
                    f"No sample of {data.name} has all that {self.task.name} needs: "
                    f"{', '.join(sorted(needed))}. Add the maps, or leave that data out."
                )
        return usable

    @property
    def reads_captions(self) -> bool:
        return self.task.target in ("image", "filled_rgb")

    def prompt(self, caption: str, panoramic: bool) -> str:
        return (tagged(caption) if panoramic else caption).strip()

    def prompts(self) -> set[str]:
        """All that the lesson may need, unless it rewords them."""
        samples = (
            (x, i) for x, indices in zip(self.datasets, self.usable, strict=True) for i in indices
        )
        captions = {x.caption(index) for x, index in samples} if self.reads_captions else {""}
        return {self.prompt(x, panoramic) for x in captions for panoramic in (True, False)}

    def picks(
        self, seed: int, step: int, slot: int
    ) -> tuple[Dataset, int, int, np.random.Generator]:
        """A data set, a sample in it and a mask, and the source of the slot's other choices."""
        rng = np.random.default_rng([seed, step, slot])
        which = int(rng.integers(len(self.datasets)))
        index = self.usable[which][rng.integers(len(self.usable[which]))]
        return self.datasets[which], index, int(rng.integers(self.masks)), rng

    def batches(
        self, cache: Cache, shift: Shift, seed: int, step: int, slots: range, total: int, most: int
    ) -> Iterator[Batch]:
        """The `slots` of a step's `total` samples, in batches of one shape and at `most` so big."""
        alike = defaultdict(list)
        for slot in slots:
            dataset, index, variant, rng = self.picks(seed, step, slot)
            encoded = cache.streams(self.task, dataset, index, variant)
            targets, panoramic = encoded[-self.task.target_count :], bool(encoded[-1]["panoramic"])
            latents = torch.stack([stream["latent"] for stream in encoded])
            rows, columns = latents.shape[2:]
            tokens = rows * (columns + SEAM_COLUMNS * panoramic) // PATCH**2
            # Each slot has its own stretch of noise levels, which steadies the gradient.
            level = min(1, (slot + rng.random()) / total / (1 - self.pure_noise))
            caption = self.reword(dataset.caption(index), rng) if self.reads_captions else ""
            noise = rng.standard_normal((len(targets), *latents.shape[1:]), np.float32)
            alike[rows, columns, panoramic].append(
                (
                    latents,
                    torch.from_numpy(noise),
                    torch.stack([stream["valid"] for stream in targets]),
                    torch.tensor(shifted(level, tokens, shift)),
                    *(x[0] for x in cache.embedding(self.prompt(caption, panoramic))[:2]),
                )
            )
        for (_, _, panoramic), samples in alike.items():
            for start in range(0, len(samples), most):
                fields = zip(*samples[start : start + most], strict=True)
                yield Batch(panoramic, *map(torch.stack, fields))
