"""The procedural scenes, as data sets."""

import hashlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import torch

from omnix_sdk import equirect, maps
from omnix_sdk.training import procedural
from omnix_sdk.training.data.sample import Entry, Sample
from omnix_sdk.training.procedural.rooms import make_plain_room
from omnix_sdk.training.procedural.world import Room

PLAIN = "plain"  # not a split: the box rooms that nano learns to draw


class Generated:
    def __init__(self, split: str, count: int, device: torch.device) -> None:
        self.name, self._device = f"procedural:{split}", device
        self.scene: Callable[[int], Room] = (
            make_plain_room if split == PLAIN else partial(procedural.make_scene, split)
        )
        names = frozenset(["rgb", *maps.CHANNELS])
        self.entries = [Entry(f"{_generator()}/{split}/{index}", names) for index in range(count)]
        self._captions: dict[int, str] = {}

    def load(self, index: int, height: int) -> Sample:
        rendered = procedural.render(self.scene(index), equirect.rays(height), self._device)
        return Sample(rendered, panoramic=True)

    def caption(self, index: int) -> str:
        if index not in self._captions:
            self._captions[index] = self.scene(index).caption
        return self._captions[index]


@cache
def _generator() -> str:
    """Changes with the generator's code, so that no cache outlives it."""
    files = sorted(Path(procedural.__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
