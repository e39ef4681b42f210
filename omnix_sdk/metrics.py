"""The paper's measures of a predicted map against the true one."""

import numpy as np

from omnix_sdk.equirect import Floats


def abs_rel(predicted: Floats, true: Floats) -> float:
    """Mean relative error of distance, after scaling the prediction to the true median."""
    scaled = predicted * np.median(true) / np.median(predicted)
    return float(np.mean(np.abs(scaled - true) / true))


def mean_angle(predicted: Floats, true: Floats) -> float:
    """Mean angle between normals, in degrees."""
    sine = np.linalg.norm(np.cross(predicted, true), axis=-1)
    return float(np.degrees(np.arctan2(sine, np.sum(predicted * true, axis=-1))).mean())


def psnr(predicted: Floats, true: Floats) -> float:
    """Peak signal-to-noise ratio in decibels, for values in [0, 1]; at most 100."""
    return float(-10 * np.log10(max(float(np.mean((predicted - true) ** 2)), 1e-10)))


def seam_ratio(rgb: Floats) -> float:
    """The step across the seam, over the mean step between other neighbouring columns."""
    steps = np.abs(rgb - np.roll(rgb, 1, axis=1)).mean(axis=(0, 2))
    return float(steps[0] / steps[1:].mean())
