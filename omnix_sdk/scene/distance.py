"""A panorama's distance at the size that the steps of making a scene work at."""

import numpy as np

from omnix_sdk.errors import OmniXError
from omnix_sdk.map_files import MAX_METRES
from omnix_sdk.panorama import Panorama
from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Array

SENTINEL = 20  # times the median


def working_distance(panorama: Panorama, rows: int) -> Array:
    """At most `rows` high, with NaN for all that is unknown and infinity for all sky."""
    if panorama.distance is None:
        raise OmniXError(
            "The panorama has no distance. Give it one, or use Pipeline.reconstruct to predict it."
        )
    rows = max(4, min(rows, len(panorama.distance)))
    if rows > 64 and rows % 8:  # Meshing starts from square cells.
        rows -= rows % 16
    distance = resample_distance(panorama.distance, rows)
    distance[distance < 1e-9] = np.nan
    distance[distance > (MAX_METRES if panorama.metric else 1e9)] = np.inf
    if not np.isfinite(distance).any():
        raise OmniXError("The distance is sky or unknown everywhere, so there is no surface.")
    # A scanner's or renderer's stand-in for sky: one value, far beyond all the others.
    values = distance[np.isfinite(distance)]
    others = values[values < values.max()]
    is_plateau = 0 < len(others) < 0.999 * len(values)
    if panorama.metric and is_plateau and values.max() > SENTINEL * np.median(others):
        distance[distance == values.max()] = np.inf
    return distance


def resample_distance(distance: Array, rows: int) -> Array:
    """Interpolate across surfaces, but not across depth edges, sky or unknown pixels."""
    picked = grid.nearest(distance, rows)
    with np.errstate(invalid="ignore"):
        mixed = grid.bilinear(distance, rows)
        return np.where(np.abs(mixed - picked) < 0.01 * picked, mixed, picked)
