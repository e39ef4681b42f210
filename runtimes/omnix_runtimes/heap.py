"""Let a step on the CPU reuse its own memory.

PyTorch has no caching allocator there, and glibc returns large blocks to the kernel at once.
Every activation would then fault its pages in anew, which takes a tenth of a step.
"""

import ctypes
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager

TRIM_THRESHOLD, MMAP_THRESHOLD, MMAP_MAX = -1, -3, -4  # from malloc.h
KEEPING = {TRIM_THRESHOLD: -1, MMAP_MAX: 0}
# Settings cannot be read back. These are what glibc settles on in a program with large arrays.
USUAL = {TRIM_THRESHOLD: 64 << 20, MMAP_THRESHOLD: 32 << 20, MMAP_MAX: 1 << 16}


@contextmanager
def reused() -> Iterator[None]:
    """Does nothing without glibc, or if the environment tunes malloc already."""
    tuned = "glibc.malloc" in os.getenv("GLIBC_TUNABLES", "") or any(
        name.startswith(("MALLOC_MMAP", "MALLOC_TRIM")) for name in os.environ
    )
    if tuned or platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    try:
        for setting in KEEPING.items():
            libc.mallopt(*setting)
        yield
    finally:
        for setting in USUAL.items():
            libc.mallopt(*setting)
        libc.malloc_trim(0)
