"""Binary glTF's layout: a JSON tree, and one buffer that it points into."""

import json
import struct
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from omnix_sdk.scene.grid import Array

_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")
_COMPONENTS = {"<f4": 5126, "<u4": 5125}
_VERTICES, _INDICES = 34962, 34963


class Container:
    def __init__(self) -> None:
        self.tree: dict[str, Any] = defaultdict(list)
        self._buffer = bytearray()

    def add(self, section: str, **entry: Any) -> int:
        self.tree[section].append(entry)
        return len(self.tree[section]) - 1

    def add_bytes(self, content: bytes, **fields: Any) -> int:
        offset = len(self._buffer)
        self._buffer += content + bytes(-len(content) % 4)
        return self.add(
            "bufferViews", buffer=0, byteOffset=offset, byteLength=len(content), **fields
        )

    def add_array(self, values: Array) -> int:
        """N x 2 to N x 4 floats, or N indices."""
        indices = values.ndim == 1
        values = values.astype("<u4" if indices else "<f4")
        return self.add(
            "accessors",
            bufferView=self.add_bytes(values.tobytes(), target=_INDICES if indices else _VERTICES),
            componentType=_COMPONENTS[values.dtype.str],
            count=len(values),
            type="SCALAR" if indices else f"VEC{values.shape[1]}",
            min=np.atleast_1d(values.min(axis=0)).tolist(),
            max=np.atleast_1d(values.max(axis=0)).tolist(),
        )

    def get_bytes(self, index: int) -> bytearray:
        view = self.tree["bufferViews"][index]
        return self._buffer[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]

    def get_array(self, index: int) -> Array:
        accessor = self.tree["accessors"][index]
        kind = {code: name for name, code in _COMPONENTS.items()}[accessor["componentType"]]
        values = np.frombuffer(self.get_bytes(accessor["bufferView"]), kind)
        return values.reshape(accessor["count"], -1)

    def save(self, path: Path) -> None:
        text = json.dumps({**self.tree, "buffers": [{"byteLength": len(self._buffer)}]}).encode()
        text += b" " * (-len(text) % 4)
        size = _HEADER.size + 2 * _CHUNK.size + len(text) + len(self._buffer)
        with path.open("wb") as file:
            file.write(_HEADER.pack(b"glTF", 2, size) + _CHUNK.pack(len(text), b"JSON") + text)
            file.write(_CHUNK.pack(len(self._buffer), b"BIN\0") + self._buffer)

    @classmethod
    def open(cls, path: Path) -> "Container":
        """Raises `ValueError` or `struct.error` for anything but a whole GLB."""
        container = cls()
        with path.open("rb") as file:
            magic, _, size = _HEADER.unpack(file.read(_HEADER.size))
            if magic != b"glTF" or size != path.stat().st_size:
                raise ValueError("it is not a GLB, or not a whole one")
            length, _ = _CHUNK.unpack(file.read(_CHUNK.size))
            container.tree = dict(json.loads(file.read(min(length, size))))
            container._buffer = bytearray(file.read())[_CHUNK.size :]
        return container
