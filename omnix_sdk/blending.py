"""Join a prediction to the known pixels around it, so that the border does not show."""

import numpy as np

from omnix_sdk import equirect, masks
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
    values = np.where(known, values, enlarged(coarse, values.shape))
    (holes,) = np.nonzero(~known.all(axis=1))
    band = slice(max(0, holes[0] - 1), holes[-1] + 2)
    part, free = values[band], ~known[band]
    for _ in range(6):
        tall = np.concatenate([part[:1], part, part[-1:]])
        around = tall[:-2] + tall[2:] + np.roll(part, 1, axis=1) + np.roll(part, -1, axis=1)
        np.copyto(part, around / 4, where=free)
    # A pole is one point, and must have one value.
    for row in 0, -1:
        if len(values) > 2 and not known[row].any():
            values[row] = values[row].mean()
    return values


def enlarged(values: Floats, shape: tuple[int, ...]) -> Floats:
    return grid.bilinear(values, shape[0], shape[1])


def continued(picture: Floats, known: Mask) -> Floats:
    """`membrane` for each channel."""
    return np.stack([membrane(x, known) for x in np.moveaxis(picture, -1, 0)], axis=-1)


def joined(name: str, given: Floats, predicted: Floats, hidden: Mask) -> Floats:
    """The prediction's values for the `hidden` pixels of `given`, which are themselves not read."""
    if name == "distance":
        return _joined_distance(given, enlarged(predicted, hidden.shape), hidden)
    layers, guesses = np.atleast_3d(given), np.atleast_3d(predicted)
    known, top = ~hidden, 255 if given.dtype == np.uint8 else 1
    if name == "normal":
        known = known & np.isfinite(given).all(axis=-1)
        rows = min(len(given), len(predicted))
        trusted = ~masks.resized(~known, (rows, 2 * rows))
        guesses = predicted @ _turn(*(grid.nearest(x, rows)[trusted] for x in (predicted, given))).T
    channels = []
    for channel in range(layers.shape[2]):
        guess = enlarged(guesses[..., channel], hidden.shape) * np.float32(top)
        channels.append((guess + membrane(layers[..., channel] - guess, known))[hidden])
    filled = np.stack(channels, axis=-1).reshape(-1, *given.shape[2:])
    if name == "normal":
        return equirect.normalise(filled)
    return np.rint(filled.clip(0, top)) if top > 1 else filled.clip(0, 1)


def _joined_distance(given: Floats, predicted: Floats, hidden: Mask) -> Floats:
    """Aligned in scale and offset to the known distance around the hole, then to its very rim."""
    measured = ~hidden & np.isfinite(given) & (given > 0)
    if not measured.any():
        return predicted[hidden]
    stride = len(given) // 256 + 1
    x, y = predicted[::stride, ::stride], given[::stride, ::stride]
    hole, usable = hidden[::stride, ::stride], measured[::stride, ::stride]
    near = masks.grown(hole, len(hole) // 16 + 1)
    usable = usable & (x < SATURATED) if (usable & (x < SATURATED)).any() else usable
    scale, offset = _affine(x[usable], y[usable], np.where(near, 1, FAR_WEIGHT)[usable])
    guess = (predicted * np.float32(scale) + np.float32(offset)).clip(0.2 * given[measured].min())
    ratio = np.log(np.where(measured, given, guess) / guess)
    filled = (guess * np.exp(membrane(ratio, measured)))[hidden]
    if np.isposinf(given[~hidden]).any():
        filled[predicted[hidden] > SATURATED] = np.inf
    return np.asarray(filled)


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
    for axis in 0, 1:
        values = np.add.reduceat(values, np.arange(0, values.shape[axis], 2), axis)
    return values
