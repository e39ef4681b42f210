"""Reading pictures as upright 8-bit sRGB, and resizing them."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import PathLike

ImageLike = PathLike | Image.Image | NDArray[Any]
Bytes = NDArray[np.uint8]

FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "AVIF", "BMP", "GIF")
MAX_PIXELS = 16384 * 8192
MID_GREY = (128, 128, 128)


def read_image(source: ImageLike) -> Image.Image:
    """An RGB image that keeps its EXIF. Transparency becomes mid-grey, the model's "unseen"."""
    if isinstance(source, np.ndarray):
        return _to_srgb(_from_array(source))
    if isinstance(source, Image.Image):
        with _decoding("the image"):
            return _to_srgb(_upright(source))
    if not isinstance(source, str | os.PathLike):
        raise OmniXError(f"Give a path, a PIL image or an array, not {type(source).__name__}.")
    with _decoding(os.fspath(source)), Image.open(source, formats=FORMATS) as image:
        return _to_srgb(_upright(image))


def check_size(name: str, width: int, height: int) -> None:
    if not 0 < width * height <= MAX_PIXELS:
        raise OmniXError(f"{name} is {width} x {height}. The limit is 1 to 16384 x 8192 pixels.")


def to_unit(array: NDArray[Any], name: str) -> Floats:
    """uint8, uint16 or floats in [0, 1], as a new float32 array in [0, 1]."""
    if array.dtype.kind == "u" and array.itemsize <= 2:
        return array.astype(np.float32) / np.float32(np.iinfo(array.dtype).max)
    if array.dtype.kind not in "fb":
        raise OmniXError(f"{name} is {array.dtype}. Give uint8, uint16 or floats in [0, 1].")
    if not (array.min() >= -1e-3 and array.max() <= 1 + 1e-3):
        raise OmniXError(
            f"{name} runs from {array.min():g} to {array.max():g}. Floats must lie in [0, 1]."
        )
    return array.astype(np.float32).clip(0, 1)


def to_bytes(picture: Floats) -> Bytes:
    """Round floats in [0, 1] to 8 bits."""
    return np.asarray(np.rint(np.nan_to_num(picture).clip(0, 1) * 255), np.uint8)


def resize(image: Image.Image, width: int, height: int) -> Image.Image:
    """Resize with a filter, so that fine detail does not alias."""
    return image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=3.0)


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    try:
        # Our own limit lies between Pillow's warning and its error.
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            yield
    except FileNotFoundError as error:
        raise OmniXError(f"There is no file {name}. Check the path.") from error
    except UnidentifiedImageError as error:
        raise OmniXError(
            f"{name} is not an image that can be read. Use one of {', '.join(FORMATS)}."
        ) from error
    except (
        OSError,
        SyntaxError,
        ValueError,
        Image.DecompressionBombError,
        ImageCms.PyCMSError,
    ) as error:
        raise OmniXError(f"Cannot read {name}: {one_line(error)}") from error


def _upright(image: Image.Image) -> Image.Image:
    check_size("The image", *image.size)
    return ImageOps.exif_transpose(image)


def _from_array(array: NDArray[Any]) -> Image.Image:
    if array.ndim < 2 or array.shape[2:] not in ((), (1,), (3,), (4,)):
        raise OmniXError(
            f"An image array must be H x W with 1, 3 or 4 channels, not {array.shape}."
        )
    check_size("The image", array.shape[1], array.shape[0])
    pixels = array if array.dtype == np.uint8 else to_bytes(to_unit(array, "The image"))
    return Image.fromarray(pixels[..., 0] if pixels.shape[2:] == (1,) else pixels)


def _to_srgb(image: Image.Image) -> Image.Image:
    info = dict(image.info)
    if image.mode.startswith(("I", "F")):  # Pillow would clip these instead of scaling them.
        image = _from_array(np.asarray(image))
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if profile := info.pop("icc_profile", None):
        image = _apply_profile(image, ImageCms.getOpenProfile(io.BytesIO(profile)))
    if image.mode != "RGB":
        image = image.convert("RGB")
    if alpha is not None:
        image = Image.composite(image, Image.new("RGB", image.size, MID_GREY), alpha)
    info.pop("transparency", None)
    image.info = info
    return image


def _apply_profile(image: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    mode = "CMYK" if image.mode == "CMYK" else Image.getmodebase(image.mode).replace("P", "RGB")
    # A profile for other channels is left over from a conversion; viewers ignore it too.
    if profile.profile.xcolor_space.strip() != mode.replace("L", "GRAY"):
        return image
    srgb = ImageCms.createProfile("sRGB")
    return ImageCms.profileToProfile(image.convert(mode), profile, srgb, outputMode="RGB") or image
