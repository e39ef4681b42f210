"""What a scene says about the space in it: where it is empty, and which planes bound it."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import ndimage

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.distance import working_distance
from omnix_sdk.scene.grid import Array, Mask
from omnix_sdk.scene.mesh import Mesh, by_area

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

SLACK = 0.01  # relative; a point this close to a surface is on it
MIN_AREA, MAX_PLANES, CANDIDATES = 1.0, 24, 200
ON_PLANE, NEAR_PLANE = 0.01, 0.08  # metres
SUNK = 0.002  # metres; where a guess and a seen surface coincide, the seen one shows
PARALLEL = np.cos(np.radians(12))
STRAY = 0.02  # of the surface may lie behind a plane that still counts as outermost


class Wall(NamedTuple):
    """A wall, floor or ceiling. Only an outermost one is taken to go on without end."""

    normal: Array
    offset: float
    along: Array
    span: tuple[float, float]

    @property
    def outermost(self) -> bool:
        return bool(np.isinf(self.span[1]))


class Space:
    def __init__(self, scene: "Scene") -> None:
        self._scene, self._reach = scene, dict[int, Array]()

    def seen_empty(self, points: Array, views: int | None = None) -> Mask:
        """Whether one of the scene's first so many views looked through each point."""
        empty = np.zeros(points.shape[:-1], bool)
        for index, view in enumerate(self._scene.views[:views]):
            if index not in self._reach:
                distance = np.nan_to_num(working_distance(view.panorama, 512), nan=0)
                # Beside a depth edge, the nearer side decides.
                self._reach[index] = ndimage.minimum_filter(distance, 3, mode=("nearest", "wrap"))
            local, reach = (points - view.origin) @ view.rotation, self._reach[index]
            length = np.sqrt(grid.dot(local, local))
            empty |= length * (1 + SLACK) < reach[equirect.pixel_of(local, len(reach))]
        return empty

    def is_outside(self, points: Array) -> Mask:
        outside = np.zeros(points.shape[:-1], bool)
        for wall in self.walls:
            outside |= wall.outermost & (points @ wall.normal < wall.offset)
        return outside

    def to_walls(self, origin: Array, rays: Array) -> tuple[Array, Array]:
        """How far each ray goes until it meets an unseen part of a wall, and that one's normal."""
        nearest, normals = np.full(len(rays), np.inf, np.float32), np.zeros_like(rays)
        for wall in self.walls:
            height, closing = origin @ wall.normal - wall.offset + SUNK, -rays @ wall.normal
            (meet,) = np.nonzero((height > 0) & (closing > np.maximum(1e-3, height / nearest)))
            lengths = height / closing[meet]
            points = origin + rays[meet] * lengths[:, None]
            place = points @ wall.along
            solid = (place > wall.span[0]) & (place < wall.span[1])
            solid[solid] = ~self.seen_empty(points[solid], 1 if wall.outermost else None)
            nearest[meet[solid]], normals[meet[solid]] = lengths[solid], wall.normal
        return nearest, normals

    @cached_property
    def walls(self) -> list[Wall]:
        return _find_walls(self._scene.mesh)


def _find_walls(mesh: Mesh) -> list[Wall]:
    corners = mesh.vertices[mesh.faces]
    areas = np.linalg.norm(by_area(corners), axis=1) / 2
    # Faces picked evenly by area stand for the surface, however it is triangulated.
    total = np.cumsum(areas, dtype=float)
    picks = np.searchsorted(total, (np.arange(4000) + 0.5) / 4000 * total[-1])
    corners, normals, each = (
        corners[picks],
        equirect.normalise(by_area(corners[picks])),
        total[-1] / len(picks),
    )
    centres, left, walls = corners.mean(axis=1), np.ones(len(picks), bool), []
    offsets = grid.dot(normals, centres)
    tried = np.arange(0, len(picks), len(picks) // CANDIDATES // 2)
    gaps = centres @ normals[tried].T - offsets[tried]
    parallel = normals @ normals[tried].T > PARALLEL
    near = parallel & (np.abs(gaps) < NEAR_PLANE)
    fit = near * (0.2 + (np.abs(gaps) < ON_PLANE)).astype(np.float32)
    for _ in range(MAX_PLANES):
        best = (left @ fit).argmax()
        support, normal, offset = (
            near[:, best] & left,
            normals[tried[best]],
            float(offsets[tried[best]]),
        )
        if support.sum() * each < MIN_AREA:
            break
        left &= ~support
        if normal[1] > 0.999 and np.abs(centres[support, 1]).max() < 2 * NEAR_PLANE:
            normal, offset = np.array([0, 1, 0], np.float32), 0.0  # the floor, and not a rug on it
        along = equirect.normalise(np.cross(normal, (0, 1, 0)))
        places = corners[support] @ along
        if (gaps[:, best] < -2 * NEAR_PLANE).mean() < STRAY:
            walls.append(Wall(normal, offset, along, (-np.inf, np.inf)))
        elif abs(normal[1]) < 0.2 and corners[support, :, 1].max() > 2.25:  # taller than furniture
            walls.append(Wall(normal, offset, along, (places.min(), places.max())))
    return walls
