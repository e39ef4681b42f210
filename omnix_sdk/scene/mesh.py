"""Triangulate a distance map on a regular grid of longitude and latitude."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from omnix_sdk import equirect
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError

MIN_ROWS = 4


class Mesh(NamedTuple):
    vertices: Floats  # V x 3
    normals: Floats  # V x 3
    uv: Floats  # V x 2, from the panorama's top left
    faces: NDArray[np.uint32]  # F x 3, counter-clockwise as the camera sees them


def triangulate(distance: Floats, origin: Floats, max_triangles: int) -> Mesh:
    """A surface around `origin`, closed except where the distance is sky or unknown."""
    rows = max(MIN_ROWS, min(len(distance), math.isqrt(max_triangles // 4)))
    columns = 2 * rows
    # The last column repeats the first, since the texture needs two coordinates there.
    u, v = np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1))
    index = np.arange(u.size).reshape(u.shape)
    welded = index.copy()
    welded[:, -1] = welded[:, 0]
    welded[[0, -1]] = welded[[0, -1], :1]

    lengths = _sample(distance, u, v)
    for pole in lengths[0], lengths[-1]:
        known = pole[np.isfinite(pole)]
        pole[:] = np.median(known) if known.size else np.nan
    points = (equirect.direction(u, v) * lengths[..., None]).reshape(-1, 3)[welded.ravel()]

    top_left, top_right = index[:-1, :-1], index[:-1, 1:]
    bottom_left, bottom_right = index[1:, :-1], index[1:, 1:]
    upper = np.stack([top_left, bottom_left, top_right], axis=-1)[1:]
    lower = np.stack([top_right, bottom_left, bottom_right], axis=-1)[:-1]
    faces = np.concatenate([upper, lower]).reshape(-1, 3)
    faces = faces[np.isfinite(points[:, 0])[faces].all(axis=1)]
    if not len(faces):
        raise OmniXError(
            "The distance is sky or unknown nearly everywhere, so there is no surface."
        )

    normals = _vertex_normals(points, welded.ravel()[faces])[welded.ravel()]
    uv = np.stack([u, v], axis=-1, dtype=np.float32).reshape(-1, 2)
    used, renumbered = np.unique(faces, return_inverse=True)
    return Mesh(points[used] + origin, normals[used], uv[used], renumbered.astype(np.uint32))


def _sample(distance: Floats, u: NDArray[np.float64], v: NDArray[np.float64]) -> Floats:
    """Interpolate among the known pixels around each position; NaN where they weigh too little."""
    height, width = distance.shape
    (top, down), (left, across) = np.divmod(v * height - 0.5, 1), np.divmod(u * width - 0.5, 1)
    total, weight = np.zeros(u.shape), np.zeros(u.shape)
    for row, row_share in (top, 1 - down), (top + 1, down):
        for column, column_share in (left, 1 - across), (left + 1, across):
            values = distance[row.astype(int).clip(0, height - 1), column.astype(int) % width]
            known = np.isfinite(values) & (values > 0)
            share = row_share * column_share * known
            # Inverse distance is nearly linear across a plane.
            total += share / np.where(known, values, 1)
            weight += share
    lengths = np.full(u.shape, np.nan, np.float32)
    return np.divide(weight, total, out=lengths, where=weight > 0.4)


def _vertex_normals(points: Floats, faces: NDArray[np.intp]) -> Floats:
    first, second, third = points[faces.T]
    by_area = np.cross(second - first, third - first)
    sums = [np.bincount(faces.ravel(), np.repeat(axis, 3), len(points)) for axis in by_area.T]
    return equirect.normalise(np.stack(sums, axis=-1, dtype=np.float32))
