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
from omnix_sdk.strips import each_strip, in_strips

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
LANCZOS_REACH = 3  # pixels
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
            limits.check_size("The image", *source.size)
            return _to_srgb(ImageOps.exif_transpose(source))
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


def resize(source: Image.Image | Bytes, width: int, height: int) -> Image.Image:
    """Resize with a filter, so that fine detail does not alias."""
    rows, columns = source.shape[:2] if isinstance(source, np.ndarray) else source.size[::-1]
    scale = rows / height
    reach = LANCZOS_REACH * max(1, scale) + 1

    def resized(strip: slice) -> Bytes:
        top, bottom = strip.start * scale, min(rows, strip.stop * scale)
        first, last = max(0, int(top - reach)), min(rows, int(bottom + reach))
        if isinstance(source, np.ndarray):
            part = Image.fromarray(source[first:last])
        else:
            part = source.crop((0, first, columns, last))
        size, box = (width, strip.stop - strip.start), (0, top - first, columns, bottom - first)
        return np.asarray(part.resize(size, Image.Resampling.LANCZOS, box, reducing_gap=3.0))

    strips = each_strip(resized, height, columns * scale, at_least=8 * LANCZOS_REACH)
    return Image.fromarray(np.concatenate(list(strips)))


def pixels_of(image: Image.Image) -> Bytes:
    """An RGB image as a new array. `np.array` would copy all of it three times."""
    pixels = np.empty((image.height, image.width, 3), np.uint8)

    def copy(rows: slice) -> None:
        pixels[rows] = np.asarray(image.crop((0, rows.start, image.width, rows.stop)))

    in_strips(copy, image.height, image.width)
    return pixels


@contextmanager
def _opened(path: PathLike) -> Iterator[Image.Image]:
    if "HEIF" not in Image.OPEN:
        import pi_heif

        pi_heif.register_heif_opener()
    with _decoding(os.fspath(path)), Image.open(path, formats=FORMATS) as image:
        limits.check_size(os.fspath(path), *image.size)
        ImageOps.exif_transpose(image, in_place=True)
        yield image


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
