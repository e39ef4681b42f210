"""Maps from arrays and files."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omnix_sdk import equirect, hdr, images, limits
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import PathLike
from omnix_sdk.maps import CHANNELS

MapLike = NDArray[Any] | PathLike
UNITS = {"m": 1.0, "cm": 0.01, "mm": 0.001}
MAX_METRES = 1e6  # renderers write larger numbers for sky
HALF_MAX = 65504.0


def read_map(name: str, source: MapLike, unit: str | float | None = None) -> Floats:
    """A new float32 array of any aspect ratio. `unit` is distance's: a name, or in metres."""
    from_file = isinstance(source, str | os.PathLike)
    values = (
        _read_file(name, Path(source))
        if isinstance(source, str | os.PathLike)
        else np.asarray(source)
    )
    channels = CHANNELS.get(name, (3,))
    if name not in CHANNELS and values.ndim == 2:
        values = np.stack([values] * 3, axis=-1)
    if values.ndim < 2 or values.shape[2:] != channels:
        wanted = " x ".join(["H", "W", *map(str, channels)])
        raise OmniXError(f"{name} must be an array of {wanted}, not of shape {values.shape}.")
    limits.check_size(name, values.shape[1], values.shape[0])
    if name == "distance":
        return _distance(values, unit, from_file)
    if name != "normal":
        return images.to_unit(values, name)
    if values.dtype.kind != "f":
        raise OmniXError(f"normal is {values.dtype}, which leaves its unit open. Give floats.")
    return np.array(values, np.float32, order="C")


def read_array(path: PathLike) -> NDArray[Any]:
    try:
        # Mapping the file lets its shape be checked before any of it is read.
        return np.lib.format.open_memmap(Path(path), mode="r")
    except (OSError, ValueError) as error:
        raise OmniXError(f"Cannot read {path}: {one_line(error)}.") from error


def metres_in(unit: str | float) -> float:
    try:
        metres = UNITS.get(str(unit).lower()) or float(unit)
    except (TypeError, ValueError):
        metres = 0
    if not 0 < metres < np.inf:
        raise OmniXError(f"Unknown unit {unit!r}. Give m, cm, mm, or the metres in one unit.")
    return metres


def _read_file(name: str, path: Path) -> NDArray[Any]:
    suffix, scalar = path.suffix.lower(), CHANNELS.get(name) == ()
    if suffix == ".npy":
        values = read_array(path)
    elif suffix in hdr.SUFFIXES and name == "normal":
        values = hdr.read_channels(path, tuple("XYZ"), tuple("RGB"))
    elif suffix in hdr.SUFFIXES and scalar:
        values = hdr.read_channels(path, ("Z",), ("DEPTH",), ("V",), tuple("RGB"), ("Y",))
    elif name == "distance":
        values = images.read_raw(path)
        if values.dtype == np.uint8:
            raise OmniXError(
                f"{path} has only 8 bits. Give distance as EXR, NPY or 16-bit grey PNG."
            )
    elif name == "normal":
        values = 2 * images.to_unit(images.read_raw(path, "RGB"), name) - 1
        length = np.linalg.norm(values, axis=-1, keepdims=True)
        values = np.where(np.abs(length - 1) < 0.5, equirect.normalise(values), np.nan)
    else:
        values = images.read_raw(path, "RGB") if scalar else np.asarray(images.read_image(path))
    if scalar and values.shape[2:] in ((1,), (3,)):
        if not np.array_equal(values[..., 0], values[..., -1], equal_nan=True):
            raise OmniXError(f"{path} has colours, but {name} is one number. Save it as grey.")
        values = values[..., 0]
    return values


def _distance(values: NDArray[Any], unit: str | float | None, from_file: bool) -> Floats:
    whole = values.dtype.kind in "iu"
    if values.dtype.kind != "f" and (unit is None or not whole):
        raise OmniXError(
            f"distance is {values.dtype}, which leaves its unit open. Give floats, or state "
            "distance_unit (--distance-unit), such as mm."
        )
    if (values < 0).any():
        raise OmniXError("distance has negative values. Mark unknown pixels with NaN.")
    with np.errstate(over="ignore"):
        distance = np.array(values, np.float32, order="C")
    distance *= np.float32(1 if unit is None else metres_in(unit))
    if from_file or whole:
        sentinel = np.iinfo(values.dtype).max if whole else HALF_MAX
        distance[(values == sentinel) | (distance > MAX_METRES)] = np.inf
        distance[distance == 0] = np.nan
    return distance
