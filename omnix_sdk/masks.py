"""Masks: True where a panorama is to be filled."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omnix_sdk import equirect, images, limits, map_files
from omnix_sdk.errors import OmniXError

Mask = NDArray[np.bool_]
MaskLike = images.ImageLike
TRIPOD_RADIUS = 25.0


def tripod(radius: float = TRIPOD_RADIUS, height: int = 1024) -> Mask:
    """All within `radius` degrees of straight down. It fits a panorama of any size."""
    limits.check(radius=radius)
    below = (np.arange(height) + 0.5) / height * 180 > 180 - radius
    return np.repeat(below[:, None], 2 * height, axis=1)


def read_mask(source: MaskLike, shape: tuple[int, ...]) -> Mask:
    """At `shape`. True, white or 1 means fill; so does transparent, in an image that has any."""
    if isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".npy":
        source = map_files.read_array(source)
    if isinstance(source, np.ndarray) and source.ndim == 2 and source.dtype.kind in "biu":
        limits.check_size("The mask", *source.shape[::-1])
        mask = source if source.dtype.kind == "b" else _marked(source)
    else:
        image, transparent = images.read_with_alpha(source)
        mask = _marked(np.asarray(image).max(axis=-1)) if transparent is None else transparent
    rows, columns = mask.shape
    if not equirect.has_aspect(columns, rows, shape[1] / shape[0]):
        raise OmniXError(
            f"The mask is {columns} x {rows}, but the panorama is {shape[1]} x {shape[0]}. "
            "Give a mask of the same aspect ratio."
        )
    return resized(mask, shape)


def to_fill(
    mask: MaskLike | None, unknown: Mask | None, shape: tuple[int, ...]
) -> tuple[Mask, Mask]:
    """What is to be filled, and that together with all else that is unknown."""
    if mask is None:
        return (np.zeros(shape[:2], bool) if unknown is None else unknown,) * 2
    wanted = read_mask(mask, shape)
    return wanted, wanted if unknown is None else wanted | unknown


def resized(mask: Mask, shape: tuple[int, ...]) -> Mask:
    """A new mask, True wherever a pixel overlaps one that is."""
    if mask.shape == shape[:2]:
        return mask.copy()
    # Columns are the dearer to pick, so they go when there are the fewest rows.
    for axis in (0, 1) if shape[0] < len(mask) else (1, 0):
        count = shape[axis]
        if (old := mask.shape[axis]) != count:
            edges = np.arange(count + 1) * old
            first, last = edges[:-1] // count, (edges[1:] - 1) // count
            source, mask = mask, mask.take(first, axis)
            for offset in range(1, (last - first).max() + 1):
                mask |= source.take(np.minimum(first + offset, last), axis)
    return mask


def grown(mask: Mask, pixels: int) -> Mask:
    """Widened on every side, around the seam too."""
    for _ in range(pixels):
        wide = mask | np.roll(mask, 1, axis=1) | np.roll(mask, -1, axis=1)
        mask = wide.copy()
        mask[1:] |= wide[:-1]
        mask[:-1] |= wide[1:]
    return mask


def _marked(levels: NDArray[Any]) -> Mask:
    # Half way to the top, so that a JPEG's ripples and a soft brush's rim do not count.
    return np.asarray(levels > levels.max() / 2)
