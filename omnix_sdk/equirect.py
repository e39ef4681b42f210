"""Geometry of equirectangular images.

The frame is glTF's: +Y is up, the panorama's centre looks along -Z, and +X is to its right.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def direction(u: NDArray[np.floating], v: NDArray[np.floating]) -> Floats:
    """Unit rays through image positions that run from 0 to 1, rightwards and downwards."""
    longitude, latitude = (u - 0.5) * 2 * np.pi, (0.5 - v) * np.pi
    level = np.cos(latitude)
    axes = level * np.sin(longitude), np.sin(latitude), -level * np.cos(longitude)
    return np.stack(np.broadcast_arrays(*axes), axis=-1, dtype=np.float32)


def pixel_of(
    vectors: NDArray[np.floating], height: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The row and column that each vector points at; the inverse of `rays`."""
    x, y, z = np.moveaxis(vectors, -1, 0)
    v, u = np.arctan2(np.hypot(x, z), y) / np.pi, np.arctan2(x, -z) / (2 * np.pi) + 0.5
    return (v * height).astype(int).clip(0, height - 1), (u * 2 * height).astype(int) % (2 * height)


def rays(height: int) -> Floats:
    """The ray through each pixel's centre, as height x 2 height x 3."""
    return direction(_centres(2 * height)[None], _centres(height)[:, None])


def photo_rays(height: int, width: int, fov: float) -> Floats:
    """The rays of a level pinhole camera that looks along -Z, `fov` degrees wide."""
    reach = np.tan(np.radians(fov) / 2)
    x = (2 * _centres(width)[None] - 1) * reach
    y = (1 - 2 * _centres(height)[:, None]) * reach * height / width
    points = np.stack(np.broadcast_arrays(x, y, np.array(-1.0)), axis=-1, dtype=np.float32)
    return normalise(points)


def photo_positions(height: int, fov: float, aspect: float) -> tuple[Floats, NDArray[np.bool_]]:
    """Where a panorama's pixels fall in such a photo, as (u, v), and which of them do."""
    x, y, z = np.moveaxis(rays(height), -1, 0)
    span = 2 * np.tan(np.radians(fov) / 2) * np.maximum(-z, 1e-9)
    positions = np.stack([0.5 + x / span, 0.5 - y * aspect / span], axis=-1, dtype=np.float32)
    return positions, (np.abs(positions - 0.5) <= 0.5).all(axis=-1) & (z < 0)


def normalise(vectors: NDArray[np.floating]) -> Floats:
    """Scale the last axis to unit length; a zero vector stays zero."""
    length = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(length, 1e-12), np.float32)


def _centres(count: int) -> NDArray[np.float64]:
    return (np.arange(count, dtype=np.float64) + 0.5) / count
