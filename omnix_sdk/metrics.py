"""The paper's measures of a predicted map against the true one."""

import numpy as np

from omnix_sdk.equirect import Floats

ALIGNMENTS = "median", "affine"


def compare(
    name: str, predicted: Floats, true: Floats, alignment: str = "median"
) -> dict[str, float]:
    """Every measure for that kind of map, over the pixels where the truth is finite."""
    valid = np.isfinite(np.atleast_3d(true)).all(axis=-1)
    if name == "distance":
        valid &= true > 0
    if not valid.any():
        return {}
    predicted, true = predicted[valid], true[valid]
    if name == "distance":
        return distance_errors(aligned(predicted, true, alignment), true)
    return normal_errors(predicted, true) if name == "normal" else {"PSNR": psnr(predicted, true)}


def aligned(predicted: Floats, true: Floats, alignment: str) -> Floats:
    """Scaled to the true `median`, or with the `affine` map of least squared error."""
    if alignment == "median":
        return np.asarray(predicted * np.median(true) / max(float(np.median(predicted)), 1e-9))
    terms = np.column_stack([predicted.ravel(), np.ones(predicted.size)])
    return np.reshape(terms @ np.linalg.lstsq(terms, true.ravel())[0], predicted.shape)


def distance_errors(predicted: Floats, true: Floats) -> dict[str, float]:
    error = np.abs(predicted - true)
    return {
        "AbsRel": float(np.mean(error / true)),
        "delta-1.25": float(np.mean((predicted < 1.25 * true) & (true < 1.25 * predicted))),
        "MAE": float(error.mean()),
        "RMSE": float(np.sqrt(np.mean(error**2))),
    }


def normal_errors(predicted: Floats, true: Floats) -> dict[str, float]:
    """Angles are in degrees."""
    sine = np.linalg.norm(np.cross(predicted, true), axis=-1)
    angles = np.degrees(np.arctan2(sine, np.sum(predicted * true, axis=-1)))
    return {
        "mean angle": float(angles.mean()),
        "median angle": float(np.median(angles)),
        "under 5°": float(np.mean(angles < 5)),
        "under 30°": float(np.mean(angles < 30)),
    }


def psnr(predicted: Floats, true: Floats) -> float:
    """Peak signal-to-noise ratio in decibels, for values in [0, 1]; at most 100."""
    return float(-10 * np.log10(max(float(np.mean((predicted - true) ** 2)), 1e-10)))
