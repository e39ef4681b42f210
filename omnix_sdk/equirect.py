"""Geometry of equirectangular images.

The frame is glTF's: +Y is up, the panorama's centre looks along -Z, and +X is to its right.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def direction(u: NDArray[np.floating], v: NDArray[np.floating]) -> Floats:
    """Unit rays through image positions that run from 0 to 1, rightwards and downwards."""
    longitude, latitude = (u - 0.5) * 2 * np.pi, (0.5 - v) * np.pi
    level = np.cos(latitude)
    axes = level * np.sin(longitude), np.sin(latitude), -level * np.cos(longitude)
    return np.stack(np.broadcast_arrays(*axes), axis=-1, dtype=np.float32)


def position_of(vectors: NDArray[np.floating]) -> tuple[Floats, Floats]:
    """The inverse of `direction`."""
    x, y, z = np.moveaxis(vectors, -1, 0)
    return np.arctan2(x, -z) / (2 * np.pi) + 0.5, np.arctan2(np.hypot(x, z), y) / np.pi


def pixel_of(
    vectors: NDArray[np.floating], height: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The row and column that each vector points at; the inverse of `rays`."""
    u, v = position_of(vectors)
    return (v * height).astype(int).clip(0, height - 1), (u * 2 * height).astype(int) % (2 * height)


def rays(height: int) -> Floats:
    """The ray through each pixel's centre, as height x 2 height x 3."""
    return direction(_centres(2 * height)[None], _centres(height)[:, None])


def spread_rays(count: int) -> Floats:
    """So many rays, evenly over the sphere."""
    return direction(
        np.arange(count) * (5**0.5 - 1) / 2, np.arccos(1 - 2 * _centres(count)) / np.pi
    )


def photo_rays(height: int, width: int, fov: float) -> Floats:
    """The rays of a level pinhole camera that looks along -Z, `fov` degrees wide."""
    reach = np.tan(np.radians(fov) / 2)
    x = (2 * _centres(width)[None] - 1) * reach
    y = (1 - 2 * _centres(height)[:, None]) * reach * height / width
    points = np.stack(np.broadcast_arrays(x, y, np.array(-1.0)), axis=-1, dtype=np.float32)
    return normalise(points)


def photo_positions(
    height: int, fov: float, aspect: float, turn: Floats | None = None
) -> tuple[Floats, NDArray[np.bool_]]:
    """Where a panorama's pixels fall in such a photo, as (u, v), and which of them do."""
    x, y, z = np.moveaxis(rays(height) if turn is None else rays(height) @ turn, -1, 0)
    span = 2 * np.tan(np.radians(fov) / 2) * np.maximum(-z, 1e-9)
    positions = np.stack([0.5 + x / span, 0.5 - y * aspect / span], axis=-1, dtype=np.float32)
    return positions, (np.abs(positions - 0.5) <= 0.5).all(axis=-1) & (z < 0)


def rotation(yaw: float, pitch: float, roll: float = 0.0) -> Floats:
    """From a camera's frame to ours. In degrees: rightwards, upwards, and clockwise."""
    matrix = np.eye(3)
    for (first, second), degrees in ((0, 2), yaw), ((1, 2), pitch), ((1, 0), roll):
        turn, cos, sin = np.eye(3), np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turn[[first, first, second, second], [first, second, first, second]] = cos, -sin, sin, cos
        matrix = matrix @ turn
    return matrix.astype(np.float32)


def sample(
    values: NDArray[Any], u: Floats, v: Floats, smooth: bool = True, wrap: bool = True
) -> NDArray[Any]:
    """An image at those positions: interpolated if `smooth`, and around the seam if `wrap`."""
    (rows, columns), flat = values.shape[:2], values.reshape(-1, *values.shape[2:])

    def at(row: NDArray[Any], column: NDArray[Any]) -> NDArray[Any]:
        column = column % columns if wrap else column.clip(0, columns - 1)
        return np.asarray(flat.take(row.clip(0, rows - 1) * columns + column, axis=0))

    if not smooth:
        return at((v * rows).astype(np.int32), (u * columns).astype(np.int32))
    x, y = u * columns - 0.5, v * rows - 0.5
    left, top = np.floor(x), np.floor(y)
    across, down = (np.reshape(d, d.shape + (1,) * (values.ndim - 2)) for d in (x - left, y - top))
    left, top = left.astype(np.int32), top.astype(np.int32)
    upper, lower = (
        at(row, left) * (1 - across) + at(row, left + 1) * across for row in (top, top + 1)
    )
    mixed = upper * (1 - down) + lower * down
    return np.asarray(mixed if values.dtype.kind == "f" else np.rint(mixed), values.dtype)


def has_aspect(width: int, height: int, aspect: float) -> bool:
    # Stitchers and resizers round, so allow a little slack.
    return abs(width - aspect * height) <= max(2, 0.02 * width)


def normalise(vectors: NDArray[np.floating]) -> Floats:
    """Scale the last axis to unit length; a zero vector stays zero."""
    length = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(length, 1e-12), np.float32)


def _centres(count: int) -> NDArray[np.float64]:
    return (np.arange(count, dtype=np.float64) + 0.5) / count
