"""Conversion between maps and the three-channel pictures, in [0, 1], that the model works on."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omnix_sdk.equirect import Floats, normalise

# The trailing shape of each map.
CHANNELS: dict[str, tuple[int, ...]] = {
    "distance": (),
    "normal": (3,),
    "albedo": (3,),
    "roughness": (),
    "metallic": (),
    "semantic": (3,),
}
DEFAULT_MAPS = ("distance", "normal", "albedo", "roughness", "metallic")
# Bounds on the range of encoded distance, lest one far corner take the precision of all the rest.
RANGE_IN_MEDIANS = 3.0, 5.0

# The model stores a vector as (front, up, left), which is (-z, y, -x) in our frame.
_SIGNS = np.array([-1, 1, -1], np.float32)


def is_stream_name(name: object) -> bool:
    """Whether it can be a word in a task's folder."""
    plain = isinstance(name, str) and re.fullmatch("[a-z][a-z0-9]{0,31}", name)
    return bool(plain) and name not in ("to", "fill", "mask", "distance", "image", "pano")


def is_own_map(name: object) -> bool:
    """Whether it can name a map that the released model does not have."""
    return is_stream_name(name) and name not in (
        *CHANNELS,
        "rgb",
        "camray",
        "depth",
        "pbr",
        "finish",
    )


def as_fields(maps: Mapping[str, Any]) -> dict[str, Any]:
    """Maps by name, as arguments of `Panorama`."""
    extra = {name: values for name, values in maps.items() if name not in CHANNELS}
    return {name: values for name, values in maps.items() if name in CHANNELS} | {"extra": extra}


def encode_vectors(vectors: Floats) -> Floats:
    """The picture of unit vectors: normals, or camera rays."""
    return np.asarray((vectors[..., ::-1] * _SIGNS + 1) / 2, np.float32)


def decode(stream: str, picture: Floats) -> dict[str, Floats]:
    """The maps that a target stream's picture holds."""
    match stream:
        case "depth":
            return {"distance": picture.mean(axis=-1)}
        case "normal":
            return {"normal": normalise((2 * picture[..., ::-1] - 1) * _SIGNS)}
        case "pbr":
            return {"roughness": picture[..., 0], "metallic": picture[..., 1]}
        case "roughness" | "metallic":
            return {stream: picture.mean(axis=-1)}
        case _:
            return {stream: picture}


def encode(stream: str, maps: Mapping[str, Floats]) -> Floats:
    """The inverse of `decode`. The farthest point, or a bound on it, becomes a distance of 1."""
    match stream:
        case "depth":
            return grey((maps["distance"] / distance_range(maps["distance"])).clip(max=1))
        case "normal":
            return encode_vectors(maps["normal"])
        case "pbr":
            roughness = maps["roughness"]
            return np.stack([roughness, maps["metallic"], np.zeros_like(roughness)], axis=-1)
        case _:
            return maps[stream] if maps[stream].ndim == 3 else grey(maps[stream])


def distance_range(distance: Floats) -> float:
    """The distance that is encoded as 1."""
    finite = distance[np.isfinite(distance)]
    if not finite.size:
        return 1.0
    return float(np.clip(finite.max(), *np.median(finite) * np.array(RANGE_IN_MEDIANS)))


def held_by(stream: str) -> tuple[str, ...]:
    """The names of the maps in a stream's picture."""
    return {"depth": ("distance",), "pbr": ("roughness", "metallic")}.get(stream, (stream,))


def encode_mask(hidden: NDArray[np.bool_]) -> Floats:
    """The mask stream is white where the model is to fill."""
    return grey(hidden.astype(np.float32))


def grey_out(picture: Floats, hidden: NDArray[np.bool_]) -> Floats:
    """Mid-grey is the model's "unseen"."""
    return np.where(hidden[..., None], np.float32(0.5), picture)


def grey(values: Floats) -> Floats:
    return np.stack([values] * 3, axis=-1)
