"""What the writers share: encoding textures and numbers, and files beside a scene's own."""

import io
import os
import re
import zlib
from pathlib import Path

from PIL import Image

from omnix_sdk.scene.grid import Array


def jpeg(image: Image.Image) -> bytes:
    """For colours. Data, such as normals, needs `png`."""
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=95, subsampling="4:4:4")
    return buffer.getvalue()


def png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def plain_stem(path: Path) -> str:
    """The file's stem, without any character that a text format could take for syntax."""
    plain = re.sub(r"[^A-Za-z0-9_.-]|^-", "_", path.stem)
    return plain if plain == path.stem else f"{plain}_{zlib.crc32(os.fsencode(path.stem)):08x}"


def put_beside(path: Path, name: str, content: bytes, prefix: str = "") -> str:
    """Write a file into the folder that belongs to `path`; return how `path` refers to it."""
    relative = f"{plain_stem(path)}_{path.suffix[1:].lower()}_files/{prefix}{name}"
    (path.parent / relative).parent.mkdir(exist_ok=True)
    (path.parent / relative).write_bytes(content)
    return relative


def rows_of(pattern: str, values: Array) -> str:
    """`pattern` filled in once for each row."""
    return pattern * len(values) % tuple(values.ravel().tolist())
