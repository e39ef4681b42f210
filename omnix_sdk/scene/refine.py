"""Take the bumps out of predicted distance: follow the normals, then snap to large planes."""

from typing import NamedTuple

import numpy as np

from omnix_sdk import equirect
from omnix_sdk.scene import edges, grid
from omnix_sdk.scene.facets import find_facets, overrule
from omnix_sdk.scene.floor import Plane, find_floor
from omnix_sdk.scene.grid import Array, Mask
from omnix_sdk.scene.integrate import follow_normals, pull_towards
from omnix_sdk.scene.planes import NONE, find_planes, plane_distance


class Refined(NamedTuple):
    distance: Array
    normal: Array | None
    floor: Plane | None
    planes: int


def refine(distance: Array, normal: Array | None, clipped: Mask) -> Refined:
    """Sky and unknown pixels stay as they are. `clipped` marks distance that ran out of range."""
    known = np.isfinite(distance)
    inverse = edges.fill(1 / np.where(known, distance, 1), ~known)
    deviation = edges.noise(inverse)
    inverse, cuts = edges.clean(inverse, deviation, edges.PREDICTED_JUMP)
    surface = 1 / edges.denoise(inverse, deviation[known], cuts)
    smooth = _smooth(_normals_of(grid.diffuse(surface, ~cuts, rounds=2)), ~cuts)
    if normal is not None:
        facets = find_facets(_smooth(normal, ~cuts), known & ~clipped, ~cuts)
        normal = overrule(normal, facets, measured=smooth)
        surface = follow_normals(1 / inverse, normal, known, clipped)
        cuts = edges.jumps(1 / surface, edges.noise(1 / surface), edges.PREDICTED_JUMP)
        smooth = _smooth(normal, ~cuts)

    floor = find_floor(np.where(known, surface, np.nan))
    planes, labels = find_planes(surface, smooth, known, ~cuts, floor)
    if planes:
        surface = pull_towards(surface, plane_distance(planes, labels), ~cuts)
    if planes and normal is not None:
        # Keep the fine relief for the normal map, but lay it on the plane.
        flat = np.array([plane.normal for plane in planes], np.float32)[labels]
        same_face = (labels != NONE) & (grid.dot(flat, smooth) > 0.9)
        normal = equirect.normalise(normal + (flat - smooth) * same_face[..., None])
    return Refined(np.where(known, surface, distance), normal, floor and planes[0], len(planes))


def _normals_of(distance: Array) -> Array:
    down, right = grid.steps(equirect.rays(len(distance)) * distance[..., None])
    down[-1] = down[-2]
    return equirect.normalise(np.cross(down, right) / np.median(distance) ** 2 * 1e6)


def _smooth(normal: Array, joined: Mask) -> Array:
    """Blur normals, but not across creases."""
    joined = joined & (grid.dot(grid.following(normal), normal) > np.cos(np.radians(25)))
    axes = [grid.diffuse(axis.copy(), joined, rounds=8) for axis in np.moveaxis(normal, -1, 0)]
    return equirect.normalise(np.stack(axes, axis=-1))
