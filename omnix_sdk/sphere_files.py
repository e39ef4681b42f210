"""A panorama's colours as one image file that 360° viewers open."""

import struct
import zlib
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, PngImagePlugin, TiffImagePlugin

from omnix_sdk import gpano
from omnix_sdk.errors import OmniXError
from omnix_sdk.images import Bytes
from omnix_sdk.masks import Mask
from omnix_sdk.strips import each_strip

FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
MAX_WEBP = 16383
PNG_UP, ZLIB_HEADER = 2, b"\x78\x01"


def write(path: Path, rgb: Bytes, unknown: Mask | None) -> None:
    """Only the pixels and our own tags are written, so no GPS position or other EXIF leaks.

    What is unknown becomes transparent; a JPEG is cropped to what is known.
    """
    if (kind := FORMATS[path.suffix.lower()]) == "PNG":
        return _write_png(path, rgb, unknown)
    image = Image.fromarray(rgb)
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
    xmp = gpano.packet(size, box)
    options: dict[str, dict[str, Any]] = {
        "JPEG": {"xmp": xmp, "quality": 95},
        "WEBP": {"xmp": xmp, "lossless": True},
        "TIFF": {"tiffinfo": {TiffImagePlugin.XMP: xmp}},
    }
    image.save(path, kind, **options[kind])


def _write_png(path: Path, rgb: Bytes, unknown: Mask | None) -> None:
    """Pillow tries each filter on each row, on one core: ten seconds at the largest size."""
    height, width = rgb.shape[:2]

    def deflated(rows: slice) -> tuple[bytes, Bytes]:
        wide = slice(max(0, rows.start - 1), rows.stop)
        alpha = [] if unknown is None else [~unknown[wide, :, None] * np.uint8(255)]
        lines = np.concatenate([rgb[wide], *alpha], axis=-1).reshape(len(rgb[wide]), -1)
        filtered = np.full((len(lines), 1 + lines.shape[1]), PNG_UP, np.uint8)
        filtered[0, 1:], filtered[1:, 1:] = lines[0], lines[1:] - lines[:-1]
        filtered = filtered[rows.start - wide.start :]
        packer = zlib.compressobj(1, wbits=-15, strategy=zlib.Z_RLE)
        ending = zlib.Z_FINISH if rows.stop == height else zlib.Z_SYNC_FLUSH
        return packer.compress(filtered.data) + packer.flush(ending), filtered

    with path.open("wb") as file:
        put, checksum = partial(PngImagePlugin.putchunk, file), zlib.adler32(b"")
        file.write(b"\x89PNG\r\n\x1a\n")
        put(b"IHDR", struct.pack(">IIBB3x", width, height, 8, 2 if unknown is None else 6))
        xmp = gpano.packet((width, height), (0, 0, width, height))
        put(b"iTXt", b"XML:com.adobe.xmp", bytes(5), xmp)
        put(b"IDAT", ZLIB_HEADER)
        for data, filtered in each_strip(deflated, height, width):
            put(b"IDAT", data)
            checksum = zlib.adler32(filtered.data, checksum)
        put(b"IDAT", struct.pack(">I", checksum))
        put(b"IEND")
