"""Find the floor: the lowest large plane under the camera."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Array

MIN_DIP = np.radians(12)  # nearer the horizon, a camera sees mostly walls
MAX_TILT = np.radians(30)
MIN_SHARE = 0.04  # of the sphere
SAMPLES, GUESSES = 2000, 200
LOOSE, TIGHT = 0.025, 0.003  # relative tolerances, for predicted and for exact distance


class Plane(NamedTuple):
    normal: Array  # towards the camera
    height: float  # the camera's distance from it

    @property
    def gradient(self) -> Array:
        """A ray's inverse distance to the plane is its dot product with this."""
        return -self.normal / self.height


def find_floor(distance: Array) -> Plane | None:
    rays, lengths, share = _looking_down(distance)
    if share < MIN_SHARE:
        return None
    score, inliers = _consensus(rays, lengths, LOOSE * lengths)
    if share * inliers.mean() < MIN_SHARE:
        return None
    # Exact data can tell the floor from a rug on it.
    _, exact = _consensus(rays, lengths, TIGHT * lengths)
    if share * exact.mean() > MIN_SHARE and exact.sum() > 0.4 * score:
        inliers = exact
    for _ in range(4):
        gradient = np.linalg.lstsq(rays[inliers], 1 / lengths[inliers])[0]
        misfit = np.abs(lengths * (rays @ gradient) - 1)
        inliers = misfit <= min(2 * LOOSE, 3.5 * np.median(misfit[inliers]) + 1e-6)
    height = 1 / float(np.linalg.norm(gradient))
    return Plane(-gradient * height, height)


def offsets_to_try(lengths: Array) -> Array:
    """From one that puts the nearest surface at the camera, to one that leaves a near sphere."""
    near, far = np.percentile(lengths, [0.5, 95])
    return np.asarray(np.geomspace(0.03, 6, 20) * max(far - near, 1e-3 * far) - near)


def flattening_offset(distance: Array) -> float:
    """What to add to relative distance for its floor to be flat; 0 if that gains little."""
    rays, lengths, share = _looking_down(distance)
    if share < MIN_SHARE:
        return 0.0
    tolerance = 0.02 * np.ptp(np.percentile(lengths, [5, 95])) + 1e-6 * lengths.max()
    tried = {
        offset: _consensus(rays, (lengths + offset).clip(tolerance), tolerance)
        for offset in [0.0, *offsets_to_try(lengths)]
    }
    offset = max(tried, key=lambda offset: tried[offset][0])
    inliers = tried[offset][1]
    if share * inliers.mean() < MIN_SHARE:
        return 0.0
    rays, lengths = rays[inliers], lengths[inliers]

    def misfit(guess: Array) -> Array:
        return np.asarray((1 / (rays @ guess[1:]).clip(1e-9) - guess[0] - lengths) / tolerance)

    start = np.linalg.lstsq(rays, 1 / (lengths + offset).clip(tolerance))[0]
    options = {"loss": "cauchy", "f_scale": 0.3, "x_scale": "jac"}
    free = least_squares(misfit, [offset, *start], **options)
    start = np.linalg.lstsq(rays, 1 / lengths)[0]
    fixed = least_squares(lambda gradient: misfit(np.r_[0, gradient]), start, **options)
    return float(free.x[0]) if free.cost < 0.8 * fixed.cost else 0.0


def _looking_down(distance: Array) -> tuple[Array, Array, float]:
    """Sampled rays, their lengths, and the share of the sphere that they stand for."""
    distance = grid.nearest(distance, min(len(distance), 256))
    rays = equirect.rays(len(distance))
    usable = np.isfinite(distance) & (rays[..., 1] < -np.sin(MIN_DIP))
    picks = grid.sample(usable, SAMPLES)
    share = float(grid.shares(len(distance))[usable].sum())
    return rays[picks].astype(float), distance[picks].astype(float), share


def _consensus(rays: Array, lengths: Array, tolerance: Array) -> tuple[float, Array]:
    """The best plane's score and samples. Whatever lies below a plane counts against it."""
    triples = np.random.default_rng(0).integers(len(rays), size=(GUESSES, 3))
    tilted = (np.linalg.pinv(rays[triples]) @ (1 / lengths[triples, None]))[..., 0]
    tilted = tilted[-tilted[:, 1] > np.cos(MAX_TILT) * np.linalg.norm(tilted, axis=1)]
    level = np.outer(1 / (lengths * rays[:, 1])[:GUESSES], (0, 1, 0))
    beyond = lengths - 1 / (np.concatenate([level, tilted]) @ rays.T).clip(1e-9)
    inliers = np.abs(beyond) < tolerance
    scores = inliers.sum(axis=1) - 3 * (beyond > 3 * tolerance).sum(axis=1)
    # A plane with next to nothing on it must not win merely by lying lowest.
    scores[inliers.sum(axis=1) < 0.1 * inliers.sum(axis=1).max()] = -4 * SAMPLES
    return float(scores.max()), inliers[scores.argmax()]
