"""From a distance map to meshes around the camera: the surface, and the backdrop of its sky."""

import numpy as np

from omnix_sdk import equirect
from omnix_sdk.errors import OmniXError
from omnix_sdk.scene import edges, grid
from omnix_sdk.scene.decimate import decimate
from omnix_sdk.scene.distance import resample_distance
from omnix_sdk.scene.grid import Array, Mask
from omnix_sdk.scene.mesh import Mesh, by_area
from omnix_sdk.scene.sheet import Sheet, directions, tessellate, twins

SURFACE, SKY, UNKNOWN = range(3)
CREASE = np.radians(30)  # faces that meet at a sharper angle share no normals
MIN_DETAIL = 15_000  # corners that decimation gets to choose from
OUTLINE_PER_TRIANGLE = 3  # pixels of depth edge that a triangle of the budget can outline


def triangulate(distance: Array, max_triangles: int, least_jump: float) -> tuple[Mesh, Mesh | None]:
    """At most `max_triangles` in both together. `least_jump` is as in `edges.jumps`."""
    rows = len(distance)
    while True:
        inverse, kinds, cuts = _layers(resample_distance(distance, rows), least_jump)
        if rows == 4 or cuts.sum() < OUTLINE_PER_TRIANGLE * max_triangles:
            sheet = tessellate(inverse, kinds, cuts, max(MIN_DETAIL, max_triangles))
            sheet = decimate(sheet, max_triangles, sheet.kind != UNKNOWN)
            if len(sheet.faces) <= max_triangles:
                break
        # Too many outlines for the budget, so give up the finest. Four rows fit any budget.
        rows = max(4, rows // 8 * 4)
    surface, backdrop = _shade(sheet, SURFACE), _shade(sheet, SKY)
    return surface, backdrop if len(backdrop.faces) else None


def _layers(distance: Array, least_jump: float) -> tuple[Array, Array, Mask]:
    """Inverse distance everywhere, each pixel's kind, and the links across which either jumps."""
    known, sky = np.isfinite(distance), np.isposinf(distance)
    unknown = ~known & ~sky
    gaps = edges.bridgeable(unknown)
    beside_sky = grid.neighbours(sky).sum(axis=0) > grid.neighbours(known).sum(axis=0)
    kinds = np.select([sky | gaps & beside_sky, unknown & ~gaps], [SKY, UNKNOWN], SURFACE)
    for pole in kinds[0], kinds[-1]:
        pole[:] = np.bincount(pole).argmax()
    surface = kinds == SURFACE
    if not (surface & known).any():
        raise OmniXError(
            "The distance is sky or unknown nearly everywhere, so there is no surface. "
            "Check the map, or raise max_triangles."
        )

    inverse = edges.fill(1 / np.where(known, distance, 1), ~known)
    for pole in inverse[0], inverse[-1]:
        pole[:] = np.quantile(pole, 0.5, method="nearest")
    deviation = edges.noise(inverse)
    inverse, cuts = edges.clean(inverse, deviation, least_jump)
    cuts = cuts & grid.within(surface) | (grid.steps(kinds) != 0)
    cuts[1, [0, -1]] = False
    inverse = edges.denoise(inverse, deviation[surface], cuts)
    if sky.any():
        # Each patch of sky stands just behind the farthest surface at its rim.
        patches = grid.regions(grid.within(kinds == SKY))
        farthest = np.full(patches.max() + 1, np.inf, np.float32)
        np.minimum.at(farthest, patches.ravel(), grid.neighbours(inverse).min(axis=0).ravel())
        inverse = np.where(kinds == SKY, farthest[patches] / 1.02, inverse)
    return inverse, kinds, cuts


def _shade(sheet: Sheet, kind: int) -> Mesh:
    """The faces of one kind, with vertices split at creases, the seam and the poles."""
    positions = directions(sheet.uv)[sheet.ray] / sheet.inverse[:, None]
    weighted = np.repeat(by_area(positions[sheet.faces]), 3, axis=0)
    unit = weighted / np.linalg.norm(weighted, axis=1, keepdims=True).clip(1e-300)

    # The twin of the edge that leaves a corner ends at the same ray, in the next face around it.
    point, twin = sheet.faces.ravel(), twins(sheet.ray[sheet.faces])
    beside = twin - twin % 3 + (twin + 1) % 3
    (smooth,) = np.nonzero((point == point[beside]) & (grid.dot(unit, unit[twin]) > np.cos(CREASE)))
    fan = grid.groups(len(point), smooth, beside[smooth])
    normals: Array = np.stack([np.bincount(fan, axis) for axis in weighted.T], axis=-1)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-300)

    u, v = np.moveaxis(sheet.uv[sheet.ray[sheet.faces]], -1, 0)
    at_pole = v % 1 == 0
    u[(u == 0) & (u.max(axis=1, keepdims=True) > 0.5)] = 1
    u = np.where(at_pole, u.mean(axis=1, keepdims=True, where=~at_pole), u).ravel()

    (corners,) = np.nonzero(sheet.kind[point] == kind)
    keys = fan[corners] + u[corners] / 2
    _, firsts, faces = np.unique(keys, return_index=True, return_inverse=True)
    kept = corners[firsts]
    uv, normals = np.column_stack([u[kept], v.ravel()[kept]]), normals[fan[kept]]
    north = equirect.direction(uv[:, 0], uv[:, 1] - 0.5)
    tangents = equirect.normalise(np.cross(north, normals))
    vectors = (x.astype(np.float32) for x in (positions[point[kept]], normals, tangents, uv))
    return Mesh._make([*vectors, faces.reshape(-1, 3).astype(np.uint32)])
