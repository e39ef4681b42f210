"""Reading pictures as upright 8-bit sRGB, and resizing them."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from omnix_sdk import hdr, limits
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import PathLike

ImageLike = PathLike | Image.Image | NDArray[Any]
Bytes = NDArray[np.uint8]

FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "AVIF", "BMP", "GIF", "HEIF")
SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".png",
    ".webp",
    ".tif",
    ".tiff",
    ".avif",
    ".bmp",
    ".gif",
    ".heic",
    ".heif",
    *hdr.SUFFIXES,
)
MAX_ASPECT = 4
MID_GREY = (128, 128, 128)


def read_image(source: ImageLike) -> Image.Image:
    """An RGB image that keeps its EXIF. Transparency becomes mid-grey, the model's "unseen"."""
    return read_with_alpha(source)[0]


def read_with_alpha(source: ImageLike) -> tuple[Image.Image, NDArray[np.bool_] | None]:
    """As `read_image`, and the pixels that are more transparent than not, if there are any."""
    if isinstance(source, str | os.PathLike) and Path(source).suffix.lower() in hdr.SUFFIXES:
        source = hdr.read_colours(Path(source))
    if isinstance(source, np.ndarray):
        return _to_srgb(_from_array(source))
    if isinstance(source, Image.Image):
        with _decoding("the image"):
            return _to_srgb(_upright(source, "The image"))
    if not isinstance(source, str | os.PathLike):
        raise OmniXError(f"Give a path, a PIL image or an array, not {type(source).__name__}.")
    with _opened(source) as image:
        return _to_srgb(image)


def read_raw(path: PathLike, mode: str | None = None) -> NDArray[Any]:
    """A file's numbers, with no colour profile applied. 8-bit ones are converted to `mode`."""
    with _opened(path) as image:
        return np.asarray(image.convert(mode) if mode and image.mode[0] not in "IF" else image)


def working_size(width: int, height: int, rows: int) -> tuple[int, int]:
    """The size at which the model sees an ordinary photo."""
    if not 1 / MAX_ASPECT <= width / height <= MAX_ASPECT:
        raise OmniXError(f"The image is {width} x {height}. Crop it to within {MAX_ASPECT}:1.")
    return max(1, round(width / height * rows / 16)) * 16, rows


def nearest(values: NDArray[Any], width: int, height: int) -> NDArray[Any]:
    """Resize without mixing pixels."""
    y, x = (
        (2 * np.arange(n) + 1) * values.shape[axis] // (2 * n)
        for axis, n in enumerate((height, width))
    )
    return np.asarray(values[y[:, None], x])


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
def _opened(path: PathLike) -> Iterator[Image.Image]:
    if "HEIF" not in Image.OPEN:
        import pi_heif

        pi_heif.register_heif_opener()
    with _decoding(os.fspath(path)), Image.open(path, formats=FORMATS) as image:
        yield _upright(image, os.fspath(path))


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
            f"{name} is not an image that can be read. Use one of {', '.join(FORMATS)}, HDR, EXR."
        ) from error
    except (
        EOFError,
        OSError,
        SyntaxError,
        ValueError,
        Image.DecompressionBombError,
        ImageCms.PyCMSError,
    ) as error:
        raise OmniXError(f"Cannot read {name}: {one_line(error)}") from error


def _upright(image: Image.Image, name: str) -> Image.Image:
    limits.check_size(name, *image.size)
    return ImageOps.exif_transpose(image)


def _from_array(array: NDArray[Any]) -> Image.Image:
    if array.ndim < 2 or array.shape[2:] not in ((), (1,), (3,), (4,)):
        raise OmniXError(
            f"An image array must be H x W with 1, 3 or 4 channels, not {array.shape}."
        )
    limits.check_size("The image", array.shape[1], array.shape[0])
    pixels = array if array.dtype == np.uint8 else to_bytes(to_unit(array, "The image"))
    return Image.fromarray(pixels[..., 0] if pixels.shape[2:] == (1,) else pixels)


def _to_srgb(image: Image.Image) -> tuple[Image.Image, NDArray[np.bool_] | None]:
    info = dict(image.info)
    if image.mode.startswith(("I", "F")):  # Pillow would clip these instead of scaling them.
        image = _from_array(np.asarray(image))
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if profile := info.pop("icc_profile", None):
        image = _apply_profile(image, ImageCms.getOpenProfile(io.BytesIO(profile)))
    if image.mode != "RGB":
        image = image.convert("RGB")
    transparent = (
        None if alpha is None or np.asarray(alpha).min() >= 128 else np.asarray(alpha) < 128
    )
    if transparent is not None:
        image.paste(MID_GREY, mask=Image.fromarray(transparent))
    info.pop("transparency", None)
    image.info = info
    return image, transparent


def _apply_profile(image: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    mode = "CMYK" if image.mode == "CMYK" else Image.getmodebase(image.mode).replace("P", "RGB")
    # A profile for other channels is left over from a conversion; viewers ignore it too.
    if profile.profile.xcolor_space.strip() != mode.replace("L", "GRAY"):
        return image
    srgb = ImageCms.createProfile("sRGB")
    return ImageCms.profileToProfile(image.convert(mode), profile, srgb, outputMode="RGB") or image
