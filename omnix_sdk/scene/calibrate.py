"""Give distance a scale in metres, and find the floor."""

from dataclasses import replace

import numpy as np

from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.panorama import Panorama

# Steeper than this below the horizon, a camera sees mostly floor.
FLOOR_DIP = np.radians(50)


def calibrate(panorama: Panorama, camera_height: float) -> tuple[Panorama, float]:
    """The panorama in metres, and its camera's height above the floor.

    Metric input keeps its scale. Relative input is scaled to put the floor at `camera_height`.
    """
    if panorama.distance is None:
        raise OmniXError(
            "The panorama has no distance. Give it one, or use Pipeline.reconstruct to predict it."
        )
    drop = _floor_drop(panorama.distance)
    if panorama.metric:
        return replace(panorama), drop or camera_height
    if drop is None:
        raise OmniXError(
            "Relative distance takes its scale from the floor, but it is unknown everywhere "
            "below the camera. Give distance in metres with metric=True."
        )
    metres = panorama.distance * np.float32(camera_height / drop)
    return replace(panorama, distance=metres, metric=True), camera_height


def _floor_drop(distance: Floats) -> float | None:
    """How far below the camera the floor lies, in the distance's own unit."""
    dip = ((np.arange(len(distance)) + 0.5) / len(distance) - 0.5) * np.pi
    steep = dip > FLOOR_DIP
    drops = distance[steep] * np.sin(dip[steep, None])
    known = np.isfinite(drops) & (drops > 0)
    if not known.any():
        return None
    # Weighted by solid angle, or the tripod's many pixels at the pole would outvote the floor.
    weights = np.broadcast_to(np.cos(dip[steep, None]), drops.shape)
    return float(np.quantile(drops[known], 0.5, weights=weights[known], method="inverted_cdf"))
