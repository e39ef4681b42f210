"""Work on a large picture in strips of rows, which stay in the cache and share out among cores."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")
PIXELS = 2**20  # in a strip
MOST_THREADS = 8


def each_strip(
    work: Callable[[slice], Result], rows: int, pixels_per_row: float, at_least: int = 1
) -> Iterator[Result]:
    """The results for consecutive slices of `rows`, each `at_least` so long but for the last."""
    step = max(at_least, int(PIXELS / pixels_per_row))
    strips = [slice(top, min(top + step, rows)) for top in range(0, rows, step)]
    if len(strips) == 1:
        yield work(strips[0])
        return
    with ThreadPoolExecutor(min(MOST_THREADS, os.cpu_count() or 1)) as pool:
        yield from pool.map(work, strips)


def in_strips(work: Callable[[slice], object], rows: int, pixels_per_row: float) -> None:
    """`each_strip`, for work that writes its own result."""
    for _ in each_strip(work, rows, pixels_per_row):
        pass
