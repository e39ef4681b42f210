"""Join a prediction to the known pixels around it, so that the border does not show."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from omnix_sdk import equirect, images, masks
from omnix_sdk.equirect import Floats
from omnix_sdk.masks import Mask
from omnix_sdk.scene import grid

SATURATED = 0.96  # of the model's distance; this much is sky, where there is sky to continue
FAR_WEIGHT = 0.02  # in aligning distance, of a known pixel that is not near the hole


def membrane(values: Floats, known: Mask) -> Floats:
    """H x W values, continued smoothly from the `known` ones over the whole sphere."""
    if known.all() or not known.any():
        return np.where(known, values, np.float32(0))
    values = np.where(known, values, np.float32(0))
    weight = _halved(known.astype(np.float32))
    coarse = membrane(_halved(values) / weight.clip(1e-6), weight > 0)
    values = np.where(known, values, _enlarged(coarse, values.shape))
    band = band_of(~known)
    part, free = values[band], ~known[band]
    for _ in range(6):
        around = np.roll(part, 1, axis=1)
        around[:, :-1] += part[:, 1:]
        around[:, -1] += part[:, 0]
        around[1:] += part[:-1]
        around[:-1] += part[1:]
        around[0] += part[0]
        around[-1] += part[-1]
        np.multiply(around, 0.25, out=part, where=free)
    # A pole is one point, and must have one value.
    for row in 0, -1:
        if len(values) > 2 and not known[row].any():
            values[row] = values[row].mean()
    return values


def continued(picture: Floats, known: Mask) -> Floats:
    """`membrane` for each channel."""
    return np.stack([membrane(x, known) for x in np.moveaxis(picture, -1, 0)], axis=-1)


def joined(name: str, given: Floats, predicted: Floats, hidden: Mask) -> Floats:
    """The prediction's values for the `hidden` pixels of `given`, which are themselves not read."""
    if name == "distance":
        return _joined_distance(given, predicted, hidden)
    if name == "normal":
        coarse, usable = _at_size_of(predicted, given, hidden)
        predicted = predicted @ _turn(predicted[usable], coarse[usable]).T
    band, top = band_of(hidden), 255 if given.dtype == np.uint8 else 1
    layers, smalls = np.atleast_3d(given[band]), np.atleast_3d(predicted) * np.float32(top)
    known = ~hidden[band] & np.isfinite(layers[..., 0])

    def fill(channel: int) -> Floats:
        guess = _enlarged(smalls[..., channel], hidden.shape, band)
        return np.asarray(guess + membrane(layers[..., channel] - guess, known))[hidden[band]]

    with ThreadPoolExecutor(min(3, os.cpu_count() or 1)) as pool:
        channels = list(pool.map(fill, range(smalls.shape[-1])))
    filled = np.stack(channels, axis=-1).reshape(-1, *given.shape[2:])
    if name == "normal":
        return equirect.normalise(filled)
    return np.rint(filled.clip(0, top)) if top > 1 else filled.clip(0, 1)


def _joined_distance(given: Floats, predicted: Floats, hidden: Mask) -> Floats:
    """Aligned in scale and offset to the known distance around the hole, then to its very rim."""
    band, measured = band_of(hidden), ~hidden & np.isfinite(given) & (given > 0)
    large, hole = _enlarged(predicted, hidden.shape, band), hidden[band]
    if not measured.any():
        return large[hole]
    coarse, usable = _at_size_of(predicted, given, ~measured)
    near = masks.grown(masks.resized(hidden, predicted.shape), len(predicted) // 16 + 1)
    if (usable & (predicted < SATURATED)).any():
        usable &= predicted < SATURATED
    weights = np.where(near[usable], 1, FAR_WEIGHT)
    scale, offset = _affine(predicted[usable], coarse[usable], weights)
    least = 0.2 * given.min(where=measured, initial=np.inf)
    guess = (large * np.float32(scale) + np.float32(offset)).clip(least)
    ratio = np.log(np.where(measured[band], given[band], guess) / guess)
    filled = (guess * np.exp(membrane(ratio, measured[band])))[hole]
    if np.isposinf(given).any(where=~hidden):
        filled[large[hole] > SATURATED] = np.inf
    return np.asarray(filled)


def _at_size_of(predicted: Floats, given: Floats, hidden: Mask) -> tuple[Floats, Mask]:
    """The given map at the prediction's size, and where it may be used."""
    coarse, unseen = (images.nearest(x, *predicted.shape[1::-1]) for x in (given, hidden))
    return coarse, ~unseen & np.isfinite(np.atleast_3d(coarse)).all(axis=-1)


def band_of(hidden: Mask) -> slice:
    """The rows that have a hidden pixel, and their neighbours. No others need work."""
    (rows,) = np.nonzero(hidden.any(axis=1))
    return slice(max(0, rows[0] - 1), rows[-1] + 2)


def _enlarged(values: Floats, shape: tuple[int, ...], band: slice = slice(None)) -> Floats:
    tall = grid.bilinear(values, shape[0], values.shape[1])[band]
    return grid.bilinear(tall, len(tall), shape[1])


def _affine(x: Floats, y: Floats, weights: Floats) -> tuple[float, float]:
    """A robust line through (x, y), in relative error. Without a clear slope it is a ratio."""
    if not len(x):
        return 1.0, 0.0
    ratio = float(np.median(y)) / max(float(np.median(x)), 1e-6)
    line = np.array([ratio, 0.0])
    terms = np.column_stack([x, np.ones_like(x)]) / y[:, None]
    for _ in range(5):
        trust = np.sqrt(weights / (np.abs(terms @ line - 1) + 0.02))
        line = np.linalg.lstsq(terms * trust[:, None], trust)[0]
    return (float(line[0]), float(line[1])) if ratio / 4 < line[0] < ratio * 4 else (ratio, 0.0)


def _turn(predicted: Floats, given: Floats) -> Floats:
    """The rotation about the vertical that takes the model's normals to the given ones."""
    agreement = np.vdot(*(v[:, 0] + 1j * v[:, 2] for v in (predicted, given)))
    return equirect.rotation(float(np.angle(agreement, deg=True)), 0)


def _halved(values: Floats) -> Floats:
    """Sums of 2 x 2."""
    rows = values[::2].copy()
    rows[: len(values) // 2] += values[1::2]
    sums = rows[:, ::2].copy()
    sums[:, : rows.shape[1] // 2] += rows[:, 1::2]
    return sums
