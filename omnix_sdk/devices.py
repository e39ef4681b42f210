"""Choosing and checking the device and precision."""

import importlib
import importlib.util
import re
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from omnix_sdk.errors import OmniXError

ACCELERATORS = ("cuda", "npu", "mps")  # in order of preference
DTYPES = {"float32": torch.float32, "bfloat16": torch.bfloat16}


def choose_device(wanted: str | torch.device | None) -> torch.device:
    """The device asked for, or else the best one present."""
    if wanted is None:
        return torch.device(next((kind for kind in ACCELERATORS if _count(kind)), "cpu"))
    kind, colon, index = str(wanted).partition(":")
    if kind not in (*ACCELERATORS, "cpu") or (colon and not index.isdecimal()):
        raise OmniXError(f"Unknown device {str(wanted)!r}. Use cpu, cuda, cuda:N, npu or mps.")
    if int(index or 0) >= _count(kind):
        raise OmniXError(
            f"The device {wanted} is not available. Use {' or '.join(map(str, present()))}, "
            "or install the driver and the PyTorch build for it."
        )
    return torch.device(kind, int(index)) if index else torch.device(kind)


def present() -> list[torch.device]:
    numbered = [torch.device(kind, n) for kind in ACCELERATORS for n in range(_count(kind))]
    return [*numbered, torch.device("cpu")]


def choose_dtype(wanted: str | torch.dtype | None, device: torch.device) -> torch.dtype:
    """The precision asked for, or else bfloat16 on an accelerator and float32 on a CPU."""
    if wanted is None:
        return torch.float32 if device.type == "cpu" else torch.bfloat16
    name = dtype_name(wanted)
    if name not in DTYPES:
        cause = "FLUX overflows in float16" if name == "float16" else f"Unknown dtype {name!r}"
        raise OmniXError(f"{cause}. Use {' or '.join(DTYPES)}.")
    return DTYPES[name]


@contextmanager
def memory_advice(device: torch.device, height: int) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        # Only CUDA and NPUs have an exception of their own for it.
        exhausted = re.search("out of memory|can't allocate memory", str(error))
        if not (exhausted or isinstance(error, torch.OutOfMemoryError | MemoryError)):
            raise
        raise OmniXError(
            f"{device} ran out of memory at height {height}. Close other programs on it, lower "
            "the height, give a smaller `memory` so that more blocks are streamed, or use the "
            "balanced preset, whose weights take half the room."
        ) from error


def dtype_name(dtype: str | torch.dtype) -> str:
    return str(dtype).removeprefix("torch.")


def _count(kind: str) -> int:
    if kind == "cpu":
        return 1
    if kind == "npu" and importlib.util.find_spec("torch_npu"):
        importlib.import_module("torch_npu")  # registers torch.npu
    backend = getattr(torch, kind, None)
    return int(backend.device_count()) if backend and backend.is_available() else 0
