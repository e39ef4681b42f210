"""Predicted distance saturates near its top. Tell the sky from the far end of a room."""

import numpy as np
from scipy import ndimage

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Array, Mask

BAND = 0.04  # of the range; values this close to the top may be saturated
OPEN_SKY = 0.1  # of the sphere; a larger patch is sky, however the ground runs into it
MIN_PIXELS, MAX_PATCHES = 4, 200


def find_saturated(distance: Array) -> tuple[Mask, Mask]:
    """The sky and windows, and the surfaces that merely run out of range."""
    known = np.isfinite(distance)
    sky, clipped = np.zeros_like(known), np.zeros_like(known)
    low, top = np.percentile(distance[known], [1, 100])
    high = known & (distance >= top - BAND * (top - low))
    if high[known].all():
        return sky, clipped
    rim = high & ~grid.neighbours(high).all(axis=0)
    nearby = ndimage.minimum_filter(np.where(known, distance, top), 5, mode=("nearest", "wrap"))
    sheer = top - nearby > (BAND + max(0.1, 10 * grid.pitch(distance))) * (top - low)

    rays, shares = equirect.rays(len(distance)), grid.shares(len(distance))
    patches = ndimage.value_indices(
        np.where(high, grid.regions(grid.within(high)), -1), ignore_value=-1
    )
    for patch in sorted(patches.values(), key=lambda patch: -len(patch[0]))[:MAX_PATCHES]:
        if _is_plateau(distance[patch], rays[patch], BAND * (top - low)):
            framed = sheer[patch][rim[patch]].sum() > 0.6 * rim[patch].sum()
            (sky if framed or shares[patch].sum() > OPEN_SKY else clipped)[patch] = True
    return sky, clipped


def _is_plateau(lengths: Array, rays: Array, band: float) -> bool:
    """False for a corner or a wall that just happens to be the farthest thing in view."""
    if len(lengths) < MIN_PIXELS:
        return False
    spread = np.median(np.abs(lengths - np.median(lengths)))
    plane = 1 / (rays @ np.linalg.lstsq(rays, 1 / lengths)[0]).clip(1e-9)
    return bool(spread < 0.12 * band and spread <= 2 * np.median(np.abs(lengths - plane)))
