"""Stand pieces in a scene, clear of the camera and of each other."""

import math
from typing import NamedTuple

import numpy as np

from omnix_sdk.training.procedural.chance import Chance
from omnix_sdk.training.procedural.furniture import Piece
from omnix_sdk.training.procedural.world import Room, Solid, Triple

CLEARANCE = 0.5  # metres around the camera
TRIES = 6


class Area(NamedTuple):
    """A rectangle of floor."""

    x0: float
    z0: float
    x1: float
    z1: float


class Pose(NamedTuple):
    x: float
    z: float
    yaw: float

    def point(self, x: float, y: float, z: float) -> Triple:
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return self.x + cos * x + sin * z, y, self.z - sin * x + cos * z

    def solid(self, part: Solid) -> Solid:
        (x0, y0, z0), (x1, y1, z1) = part.low, part.high
        x, _, z = self.point((x0 + x1) / 2, 0, (z0 + z1) / 2)
        dx, dz = (x1 - x0) / 2, (z1 - z0) / 2
        low, high = (x - dx, y0, z - dz), (x + dx, y1, z + dz)
        return part._replace(low=low, high=high, yaw=part.yaw + self.yaw)


class Placer:
    def __init__(self, chance: Chance, room: Room) -> None:
        self._chance, self._room = chance, room
        x, _, z = room.camera
        self._taken = [((x - CLEARANCE, 0.0, z - CLEARANCE), (x + CLEARANCE, 2.2, z + CLEARANCE))]

    def reserve(self, low: Triple, high: Triple) -> None:
        self._taken.append((low, high))

    def at_wall(self, piece: Piece, area: Area) -> Pose | None:
        """With its back to one side of `area`. None if it found no room."""
        width, _, _ = _extent(piece)[1]
        for _ in range(TRIES):
            x, z = self._chance.between(0, 1), self._chance.between(0, 1)
            x, z = (
                area.x0 + x * (area.x1 - area.x0 - width),
                area.z0 + z * (area.z1 - area.z0 - width),
            )
            pose = self._chance.pick(
                Pose(x, area.z0, 0),
                Pose(x + width, area.z1, math.pi),
                Pose(area.x0, z + width, math.pi / 2),
                Pose(area.x1, z, -math.pi / 2),
            )
            if self._put(piece, pose, area):
                return pose
        return None

    def anywhere(self, piece: Piece, area: Area) -> Pose | None:
        c = self._chance
        for _ in range(TRIES):
            yaw = c.between(0, 2 * math.pi) if c.odds(0.3) else c.pick(0, 1, 2, 3) * math.pi / 2
            pose = Pose(c.between(area.x0, area.x1), c.between(area.z0, area.z1), yaw)
            if self._put(piece, pose, area):
                return pose
        return None

    def _put(self, piece: Piece, pose: Pose, area: Area) -> bool:
        (_, bottom, _), (width, top, depth) = _extent(piece)
        xs, _, zs = zip(*(pose.point(x, 0, z) for x in (0, width) for z in (0, depth)), strict=True)
        low, high = (min(xs) + 0.01, bottom, min(zs) + 0.01), (max(xs) - 0.01, top, max(zs) - 0.01)
        inside = (
            area.x0 <= low[0] and area.z0 <= low[2] and high[0] <= area.x1 and high[2] <= area.z1
        )
        lows, highs = np.array(self._taken).swapaxes(0, 1)
        if not inside or ((lows < high) & (highs > low)).all(axis=1).any():
            return False
        self.reserve(low, high)
        self._room.solids += map(pose.solid, piece)
        return True


def _extent(piece: Piece) -> tuple[list[float], list[float]]:
    lows, highs = zip(*((part.low, part.high) for part in piece), strict=True)
    return np.min(lows, axis=0).tolist(), np.max(highs, axis=0).tolist()
