"""Radiance and OpenEXR files: linear light, or data such as distance."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omnix_sdk import limits
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError

SUFFIXES = ".hdr", ".exr"
LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)
MIDDLE_GREY = 0.18
KNEE = 0.5  # brighter light is compressed


def read_channels(path: Path, *choices: tuple[str, ...]) -> Floats:
    """The first of `choices` whose channels the file has, in any layer; or its only channel."""
    import OpenImageIO

    if not path.is_file():
        raise OmniXError(f"There is no file {path}. Check the path.")
    file: Any = OpenImageIO.ImageInput.create(path.suffix[1:].lower())
    try:
        if not file.valid_file(str(path)) or not (file := file.open(str(path))):
            raise OmniXError(
                f"{path} is not a whole {path.suffix[1:].upper()} file. Save it again."
            )
        spec = file.spec()
        limits.check_size(str(path), spec.width, spec.height)
        names = [name.rpartition(".")[2].upper() for name in spec.channelnames]
        wanted = next((x for x in choices if all(names.count(name) == 1 for name in x)), None)
        if wanted is None and len(names) > 1:
            raise OmniXError(
                f"{path} has the channels {', '.join(spec.channelnames)}. Save one that has just "
                f"{' or '.join(''.join(x) for x in choices)}."
            )
        picks = [names.index(name) for name in wanted or names]
        pixels = file.read_image(0, 0, min(picks), max(picks) + 1, "float")
        if pixels is None:
            raise OmniXError(f"Cannot read {path}: it is truncated or damaged. {file.geterror()}")
        return np.asarray(pixels)[..., [pick - min(picks) for pick in picks]]
    finally:
        OpenImageIO.geterror()  # or it is printed at exit


def read_colours(path: Path) -> NDArray[np.uint8]:
    """As 8-bit sRGB, with alpha if there is any. Light beyond white is exposed and tone-mapped."""
    pixels = read_channels(path, tuple("RGBA"), tuple("RGB"))
    np.nan_to_num(pixels, copy=False, posinf=1e9).clip(0, 1e9, out=pixels)
    light = pixels[..., :3]
    if light.max() > 1:
        sample = light[:: len(light) // 256 + 1, :: len(light) // 256 + 1]
        levels = sample @ LUMINANCE if light.shape[2] == 3 else sample
        light *= MIDDLE_GREY / np.median(levels[levels > 0]) if levels.any() else 1
        for band in np.array_split(light, 16):
            excess = (band - KNEE).clip(0)
            band[:] = np.minimum(band, KNEE) + excess / (1 + excess / (1 - KNEE))
    for band in np.array_split(light, 16):
        band[:] = np.where(band < 0.0031308, 12.92 * band, 1.055 * band ** (1 / 2.4) - 0.055)
    pixels.clip(0, 1, out=pixels)
    pixels *= 255
    return np.rint(pixels, out=pixels).astype(np.uint8)
