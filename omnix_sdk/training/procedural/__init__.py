"""Seeded procedural scenes with exact maps: a stand-in for the paper's PanoX data set."""

from omnix_sdk.training.procedural.homes import ROOMS, UNSEEN_ROOMS, make_home
from omnix_sdk.training.procedural.outdoors import SITES, UNSEEN_SITES, make_site
from omnix_sdk.training.procedural.shading import render
from omnix_sdk.training.procedural.world import Room

__all__ = ["SPLITS", "make_scene", "render"]

# The last digits of each split's seeds.
SPLITS = {"train": range(8), "val": range(8, 9), "test": range(9, 10), "ood": range(10)}
OUTDOOR_EVERY = 9


def make_scene(split: str, index: int) -> Room:
    """The split's scene of that index. Only `ood` has attics, warehouses and forests."""
    digits = SPLITS[split]
    seed = index // len(digits) * 10 + digits[index % len(digits)]
    if split == "ood":
        kinds, turn, seed = [*UNSEEN_ROOMS, *UNSEEN_SITES], seed, seed + 2**40
    else:
        turn, rest = divmod(seed, OUTDOOR_EVERY)
        kinds, turn = list(SITES if rest == 4 else ROOMS), turn + rest
    kind = kinds[turn % len(kinds)]
    return (make_site if kind in (*SITES, *UNSEEN_SITES) else make_home)(kind, seed)
