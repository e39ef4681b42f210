"""Conversion between maps and the three-channel pictures, in [0, 1], that the model works on."""

from collections.abc import Mapping

import numpy as np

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

# The model stores a vector as (front, up, left), which is (-z, y, -x) in our frame.
_SIGNS = np.array([-1, 1, -1], np.float32)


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
        case _:
            return {stream: picture}


def encode(stream: str, maps: Mapping[str, Floats]) -> Floats:
    """The inverse of `decode`. Distance is scaled so that the farthest point is 1."""
    match stream:
        case "depth":
            return np.stack([maps["distance"] / maps["distance"].max()] * 3, axis=-1)
        case "normal":
            return encode_vectors(maps["normal"])
        case "pbr":
            roughness = maps["roughness"]
            return np.stack([roughness, maps["metallic"], np.zeros_like(roughness)], axis=-1)
        case _:
            return maps[stream]
