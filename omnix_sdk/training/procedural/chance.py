"""Seeded choices of numbers, colours and materials."""

import colorsys
import math
from typing import TypeVar

import numpy as np

from omnix_sdk.training.procedural.world import COLOURS, Material, Optics, Triple

Item = TypeVar("Item")


class Chance:
    def __init__(self, *seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def odds(self, share: float) -> bool:
        return self.rng.random() < share

    def count(self, low: int, high: int) -> range:
        return range(self.rng.integers(low, high + 1))

    def pick(self, *items: Item) -> Item:
        return items[self.rng.integers(len(items))]

    def vary(self, colour: Triple, spread: float = 0.04) -> Triple:
        varied = np.array(colour) * self.between(0.82, 1.08) + self.rng.normal(0, spread, 3)
        red, green, blue = varied.clip(0.03, 0.97).tolist()
        return red, green, blue

    def hue(self, hues: tuple[float, float], vivid: tuple[float, float], *value: float) -> Triple:
        return colorsys.hsv_to_rgb(self.between(*hues), self.between(*vivid), self.between(*value))

    def colour(self) -> Triple:
        """As in real homes: mostly neutral, wooden or dark."""
        return self.pick(
            self.hue((0.05, 0.15), (0, 0.15), 0.75, 0.93),
            self.hue((0.05, 0.15), (0, 0.3), 0.4, 0.85),
            self.hue((0.04, 0.11), (0.3, 0.65), 0.3, 0.8),
            self.hue((0, 1), (0, 0.3), 0.1, 0.35),
            self.hue((0, 1), (0.1, 0.7), 0.35, 0.85),
        )

    def cloth(self, label: str, colour: Triple | None = None) -> Material:
        side, grain = self.between(0.1, 0.6), self.between(0.05, 0.4)
        return Material(
            label,
            colour or self.colour(),
            0.9,
            cell=self.pick((side, side, side), (side, 9, 9), (9, 9, side)),
            contrast=self.between(0, 0.25) * self.odds(0.25),
            grain=self.between(0, 0.25) * self.between(0.2, 1),
            grain_size=(grain, grain, grain),
            tint=self.between(0, 0.5),
        )

    def wood(self, label: str, colour: Triple | None = None) -> Material:
        """Bare or painted, in panels."""
        bare = self.hue((0.04, 0.11), (0.25, 0.65), 0.28, 0.85)
        panel = self.between(0.4, 0.9)
        return Material(
            label,
            colour or (bare if self.odds(0.5) else self.colour()),
            self.between(0.3, 0.55),
            cell=(panel, self.between(0.5, 2.5), panel),
            contrast=self.between(0, 0.04),
            grain=self.between(0, 0.12),
            grain_size=(0.1, 0.6, 0.1),
            joints=self.between(0, 0.5),
        )

    def metal(self, label: str) -> Material:
        return Material(label, self.hue((0.1, 0.6), (0, 0.05), 0.5, 0.8), 0.3, 1.0)

    def plaster(self, label: str, colour: Triple) -> Material:
        """Plain, or now and then papered, tiled or of brick."""
        plain = Material(label, colour, 0.8, grain=self.between(0, 0.04))
        if self.odds(0.8):
            return plain
        side, grain = self.between(0.15, 0.9), self.between(0.08, 0.6)
        return plain._replace(
            cell=(side, self.pick(side, side / 2, 9), side),
            contrast=self.between(0, 0.12),
            grain=self.between(0, 0.15),
            grain_size=(grain, grain, grain),
            joints=self.between(0, 0.4),
        )

    def flooring(self, kind: str) -> Material:
        if kind == "carpeted":
            return self.cloth("floor")._replace(contrast=0.0)
        if kind == "wooden":
            plank = self.pick((self.between(0.1, 0.3), 9, 1.8), (1.8, 9, self.between(0.1, 0.3)))
            return self.wood("floor", self.hue((0.04, 0.11), (0.2, 0.65), 0.3, 0.85))._replace(
                cell=plank,
                contrast=self.between(0.01, 0.12),
                grain_size=(plank[0] / 2, 1, plank[2] / 2),
                joints=self.between(0, 0.2),
            )
        side = self.between(0.25, 0.9)
        return Material(
            "floor",
            self.pick(self.vary(COLOURS[self.pick("white", "grey", "beige")], 0.02), self.colour()),
            self.between(0.1, 0.35),
            cell=(side, 9, side),
            contrast=self.between(0, 0.4) ** 2,
            grain=self.between(0, 0.12),
            grain_size=(0.25, 0.25, 0.25),
            joints=self.between(0, 0.5),
        )

    def glowing(self, strength: float, warmth: float) -> Triple:
        return strength * (1 + warmth), strength, strength * (1 - 1.3 * warmth)

    def optics(self) -> Optics:
        angle, sideways = self.between(0, 2 * math.pi), self.between(0, 0.35)
        bounce = sideways * math.cos(angle), self.between(-0.15, 0.35), sideways * math.sin(angle)
        return Optics(
            seed=int(self.rng.integers(2**31)),
            bounce=bounce,
            patchiness=self.between(0.05, 0.45),
            occlusion=self.between(0.2, 1),
            contrast=self.between(0.88, 1.15),
            bloom=self.between(0, 0.25),
            softness=self.between(0.3, 0.9),
            noise=self.between(0, 0.012),
        )
