"""Find depth edges, and clear away what blurs or imitates them.

Everything here works on inverse distance, which changes linearly across a plane.
"""

import numpy as np
from scipy import ndimage

from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Array, Mask

# Relative steps, in units of a pixel's angle. A surface at 45° to the ray has a step of 1.
STEEP = 4.0
MEASURED_JUMP, PREDICTED_JUMP = 0.5, 3.0  # the least that counts as a depth edge
SIGMAS = 6.0  # a step must also stand this far out of the noise
RAMP_WINDOW = 15  # blurred edges up to half as wide are found
SPECK = 6  # pixels; anything smaller is a stray measurement
PINHOLE = 2e-4  # the largest unknown patch that is bridged, as a share of the pixels
CLEAN = 3e-4  # relative noise that needs no smoothing


def bridgeable(unknown: Mask) -> Mask:
    """Dropouts and thin gaps, which would cost more triangles to outline than they are worth."""
    if not unknown.any():
        return unknown
    modes = "nearest", "wrap"
    core = ndimage.minimum_filter(unknown, 3, mode=modes)
    wide = ndimage.maximum_filter(core, 3, mode=modes)
    patches = grid.regions(grid.within(wide))
    small = np.bincount(patches.ravel())[patches] <= PINHOLE * unknown.size
    return np.asarray(unknown & (~wide | small))


def fill(inverse: Array, gaps: Mask) -> Array:
    """Continue the nearest surface into `gaps`."""
    if not gaps.any():
        return inverse
    sources = ndimage.distance_transform_edt(gaps, return_distances=False, return_indices=True)
    inverse = inverse[tuple(sources)]
    gentle = np.abs(grid.steps(inverse)) < 2 * STEEP * grid.pitch(inverse) * inverse
    return grid.diffuse(inverse, gentle, rounds=12, where=gaps)


def noise(inverse: Array) -> Array:
    """The relative noise around each pixel, from the median roughness of nearby tiles."""
    rough = np.abs(np.diff(inverse, 2, axis=0, prepend=inverse[:1], append=inverse[-1:])) / inverse
    side = min(16, len(inverse))
    rows, columns = (length // side for length in inverse.shape)
    tiles = rough[: rows * side, : columns * side].reshape(rows, side, columns, side)
    # For Gaussian noise the median is 1.65 deviations. A plane's own curvature is no noise.
    deviation = (np.median(tiles, axis=(1, 3)) - grid.pitch(inverse) ** 2).clip(0) / 1.65
    return grid.nearest(ndimage.maximum_filter(deviation, 3), len(inverse))


def sharpen(inverse: Array, deviation: Array) -> Array:
    """Move flying pixels, the mixtures along a blurred depth edge, onto the nearer of its sides."""
    steps = grid.steps(inverse)
    usual = np.stack([_running_median(steps[0].T).T, _running_median(steps[1])])
    limit = np.maximum(STEEP * grid.pitch(inverse), SIGMAS * deviation) * inverse
    excess = np.where(np.abs(steps - usual) > limit, np.sign(steps - usual), 0)
    # Three equal steps are a real face that is seen edge-on.
    equal = np.abs(steps - grid.shifted(steps, 1)) < 0.03 * np.abs(steps)
    flat = equal & grid.shifted(equal, 1)
    for by in 1, -1, -1:
        flat |= grid.shifted(flat, by)
    flying = ((excess * grid.shifted(excess, 1) > 0) & ~flat).any(axis=0)

    result = np.where(flying, np.nan, inverse)
    for _ in range(RAMP_WINDOW // 2):
        waiting = np.isnan(result)
        options = grid.neighbours(result)[:, waiting]
        misfit = np.nan_to_num(np.abs(options - inverse[waiting]), nan=np.inf)
        result[waiting] = np.take_along_axis(options, misfit.argmin(axis=0)[None], 0)[0]
    return np.where(np.isnan(result), inverse, result)


def jumps(inverse: Array, deviation: Array, least: float) -> Mask:
    """The links across depth edges: steps that the slope on neither side explains."""
    steps = grid.steps(inverse)
    before, after = grid.shifted(steps, 1), grid.shifted(steps, -1)
    explained = steps.clip(np.minimum(before, after), np.maximum(before, after))
    farther = np.minimum(inverse, grid.following(inverse))
    limit = np.maximum(least * grid.pitch(inverse), SIGMAS * deviation) * farther
    # Two edges in a row explain each other, but no surface doubles its distance in a pixel.
    leap = np.abs(steps) > max(1.0, 20 * grid.pitch(inverse)) * farther
    return np.asarray((np.abs(steps - explained) > limit) & (np.abs(steps) > limit) | leap)


def clean(inverse: Array, deviation: Array, least: float) -> tuple[Array, Mask]:
    """The surface without flying pixels and specks, and the links across its depth edges."""
    inverse = sharpen(inverse, deviation)
    cuts = jumps(inverse, deviation, least)
    pieces = grid.regions(~cuts)
    specks = np.bincount(pieces.ravel())[pieces] < SPECK
    if specks.any() and not specks.all():
        inverse = fill(inverse, specks)
        cuts = jumps(inverse, deviation, least)
    return inverse, cuts


def denoise(inverse: Array, deviation: Array, cuts: Mask) -> Array:
    """Smooth as much as the noise calls for, which for exact data is not at all."""
    return grid.diffuse(inverse, ~cuts, rounds=min(30, int(np.median(deviation) / CLEAN)))


def _running_median(rows: Array) -> Array:
    # SciPy's fast median takes only one long row.
    reach = RAMP_WINDOW // 2
    padded = np.pad(rows, ((0, 0), (reach, reach)), mode="wrap")
    medians: Array = ndimage.median_filter(padded.ravel(), RAMP_WINDOW)
    return medians.reshape(padded.shape)[:, reach:-reach]
