"""Safetensors files: checked by their headers, then read straight to a device."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import atomic_path
from omnix_sdk.model.sources import Source

# Narrower types need scales that a plain cast would ignore.
FLOAT_TYPES = ("F64", "F32", "F16", "BF16")
WHOLLY_HASHED = 2**20  # elements


class TensorFiles:
    """The tensors of one component, in one file or several shards."""

    def __init__(self, label: str, paths: Iterable[Path]) -> None:
        self.label = label
        self.shapes: dict[str, tuple[int, ...]] = {}
        self.types: set[str] = set()
        self._paths: dict[str, Path] = {}
        for path in paths:
            with _open(path) as file:
                for key in file.keys():  # noqa: SIM118  (not a mapping)
                    header = file.get_slice(key)
                    if key in self._paths:
                        raise OmniXError(f"{label} holds {key} in two shards. Download it again.")
                    if header.get_dtype() not in FLOAT_TYPES:
                        raise OmniXError(
                            f"{key} in {label} is {header.get_dtype()}. Use unquantised weights."
                        )
                    self.types.add(header.get_dtype())
                    self.shapes[key], self._paths[key] = tuple(header.get_shape()), path

    @classmethod
    def of_component(cls, source: Source, component: str) -> "TensorFiles":
        """Fetch a diffusers component's weights, leaving its variants and pickles behind."""
        single = f"{component}/diffusion_pytorch_model.safetensors"
        index = f"{single}.index.json"
        root = source.fetch(index)
        names = [single]
        if (root / index).exists():
            shards = source.read_json(root / index).get("weight_map", {}).values()
            names = sorted({f"{component}/{shard}" for shard in shards})
        if component == "transformer":  # the first weights to be fetched
            source.announce(*names)
        source.fetch(*names)
        return cls(f"{source.name}/{component}", [source.require(root / name) for name in names])

    def check(self, expected: Mapping[str, tuple[int, ...]]) -> None:
        """Require exactly the `expected` keys and shapes."""
        for key, shape in self.shapes.items():
            if key not in expected:
                raise self._misfit(f"its key {key} matches no layer")
            if shape != expected[key]:
                raise self._misfit(f"{key} has shape {shape} where {expected[key]} is needed")
        if missing := [key for key in expected if key not in self.shapes]:
            raise self._misfit(f"it lacks {missing[0]} ({len(missing)} missing in all)")

    def fingerprint(self) -> str:
        """A hash of the values, however they are sharded. Large tensors give some rows only."""
        digest = hashlib.sha256()
        for key, shape in sorted(self.shapes.items()):
            stride = 1 if math.prod(shape) <= WHOLLY_HASHED else max(1, shape[0] // 8)
            with _open(self._paths[key]) as file:
                digest.update(f"{key}{shape}".encode())
                digest.update(file.get_tensor(key)[::stride].float().contiguous().numpy().data)
        return digest.hexdigest()[:16]

    def _misfit(self, problem: str) -> OmniXError:
        return OmniXError(
            f"{self.label} does not fit the model: {problem}. Use files made for this model."
        )

    def read(self, *keys: str, device: torch.device, dtype: torch.dtype) -> Tensor:
        """The tensors of `keys`, joined along their first axis."""
        lengths = [self.shapes[key][0] for key in keys]
        joined = torch.empty(sum(lengths), *self.shapes[keys[0]][1:], device=device, dtype=dtype)
        for key, part in zip(keys, joined.split_with_sizes(lengths), strict=True):
            # Unmapping the file after each tensor keeps a second copy from building up in RAM.
            with _open(self._paths[key]) as file:
                part.copy_(file.get_tensor(key).to(device))
        return joined


def save_tensors(path: Path, tensors: Mapping[str, Tensor], dtype: torch.dtype) -> None:
    rounded = {key: x.detach().to("cpu", dtype).contiguous() for key, x in tensors.items()}
    with atomic_path(path) as draft:
        save_file(rounded, draft, metadata={"format": "pt"})


@contextmanager
def _open(path: Path) -> Iterator[Any]:
    try:
        with safe_open(path, framework="pt") as file:
            yield file
    except (OSError, SafetensorError) as error:
        raise OmniXError(f"Cannot read {path}: {one_line(error)}. Download it again.") from error
