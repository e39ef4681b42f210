"""A triangulation of all directions from the camera, torn in distance along depth edges.

Both sides of a depth edge share their rays but not their distances. So no triangle spans the
edge, and yet the camera sees no crack.
"""

import math
from typing import NamedTuple

import numpy as np

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Array, Mask

MIN_CELLS = 32  # from pole to pole
TOLERANCE = 2e-4  # relative; finer detail gets no vertex
MAX_SHIFT = 0.45  # pixels; a corner stays among its own four pixel centres
# From a pixel corner to its four pixels, clockwise from the top left, as (row, column).
QUADRANTS = np.array([(-1, -1), (-1, 0), (0, 0), (0, -1)])
# From a corner along the borders that follow each of those pixels.
BORDERS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])


class Sheet(NamedTuple):
    """A ray has one point for each side of the depth edges that meet there."""

    uv: Array  # R x 2: each ray's position in the panorama, with u = 0 on the seam
    ray: Array  # P: each point's ray
    inverse: Array  # P: each point's inverse distance
    kind: Array  # P: the kind of pixel that it came from
    faces: Array  # F x 3 points, counter-clockwise as the camera sees them


def directions(uv: Array) -> Array:
    return equirect.direction(uv[:, 0], uv[:, 1]).astype(np.float64)


def twins(faces: Array) -> Array:
    """In a closed mesh, the other side of each edge. Edge 3 f + k leaves corner k of face f."""
    start, end = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    keys = np.minimum(start, end).astype(np.int64) << 32 | np.maximum(start, end)
    pairs = keys.argsort().reshape(-1, 2)
    other = np.empty(len(keys), np.intp)
    other[pairs] = pairs[:, ::-1]
    return other


def tessellate(inverse: Array, kinds: Array, cuts: Mask, detail: int) -> Sheet:
    """Triangulate among pixel corners: all those on `cuts`, and the `detail` most telling others.

    The rows at the poles must be uniform.
    """
    rows, columns = inverse.shape
    cell = math.gcd(rows, 2 ** (rows // (2 * MIN_CELLS)).bit_length())
    corners = _bisect(_needed_corners(inverse, cuts, cell, detail), cell)
    at_pole = corners[..., 0] % rows == 0
    corners, at_pole = (x[at_pole.sum(axis=1) < 2] for x in (corners, at_pole))
    keys = corners[..., 0] * columns + np.where(at_pole, 0, corners[..., 1] % columns)
    keys, rays = np.unique(keys, return_inverse=True)
    places = np.stack(np.divmod(keys, columns), axis=-1)

    y, x = np.moveaxis(places[:, None] + QUADRANTS, -1, 0)
    y, x = y.clip(0, rows - 1), x % columns
    torn = cuts[[1, 0, 1, 0], y[:, [0, 1, 3, 0]], x[:, [0, 1, 3, 0]]]
    sides: Array = np.cumsum(torn, axis=1) - torn
    sides[(sides == sides[:, 3:]) & ~torn[:, 3:]] = 0

    slopes = np.moveaxis(_slopes(inverse, cuts)[:, y, x], 0, -1).astype(np.float64)
    values = inverse[y, x] - grid.dot(slopes, QUADRANTS + 0.5)
    shift = np.where(
        torn.any(axis=1, keepdims=True),
        _straighten(places, keys, torn, columns),
        _onto_creases(values, slopes, grid.pitch(inverse)),
    )
    shift[places[:, 0] % rows == 0] = 0
    shift[places[:, 1] == 0, 1] = 0
    uv = _unfolded(places, shift, rays, rows)
    values = (values + grid.dot(slopes, shift[:, None])).clip(0.5 * inverse[y, x])

    south, east = np.moveaxis(corners.sum(axis=1, keepdims=True) > 3 * corners, -1, 0)
    quadrant = np.where(south, 3 - east, east)
    points, faces = np.unique(4 * rays + sides[rays, quadrant], return_inverse=True)
    ray = points // 4
    members = sides[ray] == points[:, None] % 4
    kind = kinds[y, x][ray, members.argmax(axis=1)]
    return Sheet(uv, ray, values[ray].mean(axis=1, where=members), kind, faces)


def _needed_corners(inverse: Array, cuts: Mask, cell: int, detail: int) -> Mask:
    """The corners to keep, with all those that bisection passes on its way to them."""

    def around(values: Array) -> list[Array]:
        padded = np.pad(np.pad(values, ((0, 0), (1, 1)), "wrap"), ((1, 1), (0, 0)), "edge")
        return [padded[:-1, :-1], padded[:-1, 1:], padded[1:, 1:], padded[1:, :-1]]

    value = np.mean(around(inverse), axis=0)
    down, right = around(cuts[0]), around(cuts[1])
    error = np.where(down[0] | down[1] | right[0] | right[3], np.inf, 0).astype(np.float32)
    stride = 1
    while stride < cell:
        v, e = value[::stride, ::stride], error[::stride, ::stride]
        # A side's midpoint is needed by the finer centres around it, and a centre by its sides.
        if stride > 1:
            finer = error[stride // 2 :: stride, stride // 2 :: stride]
            children = np.max(around(finer), axis=0)
            e[::2, 1::2] = np.maximum(e, children)[::2, 1::2]
            e[1::2, ::2] = np.maximum(e, children)[1::2, ::2]
        for values, errors in (v, e), (v.T, e.T):
            miss = (values[::2, :-1:2] + values[::2, 2::2]) / (2 * values[::2, 1::2]) - 1
            errors[::2, 1::2] = np.maximum(errors[::2, 1::2], np.abs(miss))
        twist = v[:-1:2, :-1:2] + v[2::2, 2::2] - v[2::2, :-1:2] - v[:-1:2, 2::2]
        sides = e[:-1:2, 1::2], e[2::2, 1::2], e[1::2, :-1:2], e[1::2, 2::2]
        e[1::2, 1::2] = np.max([e[1::2, 1::2], np.abs(twist) / (4 * v[1::2, 1::2]), *sides], axis=0)
        stride *= 2
    telling = np.sort(error[np.isfinite(error) & (error > TOLERANCE)])
    return np.asarray(error > (telling[-detail] if len(telling) > detail else TOLERANCE))


def _bisect(needed: Mask, cell: int) -> Array:
    """Right triangles as F x 3 x (row, column), halved while the long side's middle is needed."""
    origins = np.mgrid[: len(needed) - 1 : cell, : needed.shape[1] - 1 : cell].reshape(2, -1).T
    halves = cell * np.array([[(1, 1), (0, 0), (1, 0)], [(0, 0), (1, 1), (0, 1)]])
    triangles = (origins[:, None, None] + halves).reshape(-1, 3, 2).astype(np.int32)
    done = []
    for _ in range(2 * cell.bit_length() - 2):
        middle = (triangles[:, 0] + triangles[:, 1]) // 2
        split = needed[middle[:, 0], middle[:, 1]]
        done.append(triangles[~split])
        (first, second, apex), middle = triangles[split].swapaxes(0, 1), middle[split]
        children = [apex, first, middle], [second, apex, middle]
        triangles = np.concatenate([np.stack(child, axis=1) for child in children])
    return np.concatenate([*done, triangles])


def _slopes(inverse: Array, cuts: Mask) -> Array:
    """Each pixel's slope down and across, taken from the side that has no crease or edge."""
    ahead = grid.steps(inverse) * ~cuts
    behind = grid.shifted(ahead, 1)
    bend = np.where(cuts | grid.shifted(cuts, 1), np.float32(1e9), np.abs(ahead - behind))
    forwards = ~cuts & (grid.shifted(cuts, 1) | (grid.shifted(bend, -1) < grid.shifted(bend, 1)))
    slopes = np.where(forwards, ahead, behind)
    slopes[:, [0, -1]] = 0
    return slopes


def _onto_creases(values: Array, slopes: Array, pitch: float) -> Array:
    """The shift of each corner to where the planes of its four pixels meet."""
    mean = values.mean(axis=1, keepdims=True)
    gaps = (values / mean - 1) / pitch
    bends = (slopes - slopes.mean(axis=1, keepdims=True)) / mean[..., None] / pitch
    # Damping leaves smooth surfaces alone, and stopping short keeps triangles from vanishing.
    system = bends.swapaxes(1, 2) @ bends + 0.02 * np.eye(2)
    shift = np.linalg.solve(system, bends.swapaxes(1, 2) @ -gaps[..., None])[..., 0]
    return np.asarray(0.95 * shift.clip(-0.6, 0.6))


def _straighten(places: Array, keys: Array, torn: Mask, columns: int) -> Array:
    """The shift of each corner that smooths the pixels' staircase out of a depth edge."""
    (chain,) = np.nonzero(torn.sum(axis=1) == 2)
    offsets = BORDERS[np.nonzero(torn[chain])[1]].reshape(-1, 2, 2)
    y, x = np.moveaxis(places[chain, None] + offsets, -1, 0)
    adjacent = np.searchsorted(keys, y * columns + x % columns).clip(max=len(keys) - 1)
    shift = np.zeros(places.shape)
    for _ in range(8):
        between = (offsets + shift[adjacent]).mean(axis=1)
        shift[chain] = ((shift[chain] + between) / 2).clip(-MAX_SHIFT, MAX_SHIFT)
    return shift


def _unfolded(places: Array, shift: Array, faces: Array, rows: int) -> Array:
    """The shifted corners' positions, after easing in place any shift that folds a face over."""
    suspects = faces[shift[faces].any(axis=(1, 2))]
    for ease in 0.5, 0.5, *[0.0] * 100:
        uv = (places + shift)[:, ::-1] / (2 * rows, rows)
        first, second, third = directions(uv)[suspects.T]
        folded = suspects[grid.dot(np.cross(second - first, third - first), first) >= 0]
        if not shift[folded].any():
            break
        shift[folded] *= ease
    return np.asarray(uv)
