"""A panorama's colours as one image file that 360° viewers open."""

from pathlib import Path
from typing import Any

from PIL import Image, PngImagePlugin, TiffImagePlugin

from omnix_sdk import gpano
from omnix_sdk.errors import OmniXError
from omnix_sdk.images import Bytes
from omnix_sdk.masks import Mask

FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
MAX_WEBP = 16383


def write(path: Path, rgb: Bytes, unknown: Mask | None, compression: int = 3) -> None:
    """Only the pixels and our own tags are written, so no GPS position or other EXIF leaks.

    What is unknown becomes transparent; a JPEG is cropped to what is known.
    """
    image, kind = Image.fromarray(rgb), FORMATS[path.suffix.lower()]
    size, box = image.size, (0, 0, *image.size)
    if unknown is not None and kind != "JPEG":
        image.putalpha(Image.fromarray(~unknown))
    elif unknown is not None and unknown.any():
        box = Image.fromarray(~unknown).getbbox() or box
        if unknown[box[1] : box[3], box[0] : box[2]].any():
            raise OmniXError(f"{path.name} cannot mark this panorama's unknown pixels. Use PNG.")
        image = image.crop(box)
    if kind == "WEBP" and image.width > MAX_WEBP:
        raise OmniXError(f"WebP holds at most {MAX_WEBP} columns. Use PNG or JPEG.")
    xmp, text = gpano.packet(size, box), PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", xmp)
    options: dict[str, dict[str, Any]] = {
        "PNG": {"pnginfo": text, "compress_level": compression},
        "JPEG": {"xmp": xmp, "quality": 95},
        "WEBP": {"xmp": xmp, "lossless": True},
        "TIFF": {"tiffinfo": {TiffImagePlugin.XMP: xmp}},
    }
    image.save(path, kind, **options[kind])
