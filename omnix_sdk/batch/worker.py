"""One model, working through items."""

import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from fsspec.implementations.local import LocalFileSystem

from omnix_sdk.batch.items import Item, locate
from omnix_sdk.batch.outputs import Outputs
from omnix_sdk.errors import OmniXError, one_line

IN_FLIGHT = 3  # one being read, one at the model, and one being written


@dataclass(frozen=True)
class Recipe:
    """What is done to every item. Each gets the same seed, as it would from a single command."""

    verb: str
    prompts: bool  # the items are prompts and not files
    loading: dict[str, Any]  # for `Pipeline.from_pretrained`
    options: dict[str, Any]  # for the verb
    suffix: str


class Outcome(NamedTuple):
    source: str
    error: str  # empty for success


class Worker:
    def __init__(self, recipe: Recipe, out: str) -> None:
        from omnix_sdk.pipeline import Pipeline

        self._recipe, self._outputs = recipe, Outputs(out, recipe.suffix)
        self._pipe = Pipeline.from_pretrained(**recipe.loading)

    def work_through(self, items: Iterable[Item]) -> Iterator[Outcome]:
        """Threads take turns at the model, so files and meshing overlap with it."""
        pool = ThreadPoolExecutor(IN_FLIGHT)
        try:
            yield from pool.map(self._attempt, items)
        finally:
            pool.shutdown(cancel_futures=True)

    def _attempt(self, item: Item) -> Outcome:
        try:
            if not self._outputs.is_done(item):  # A killed worker may have got this far.
                result = self._run(item)
                with self._outputs.writing(item) as draft:
                    result.save(draft)
        except Exception as error:  # Whatever one file does, the others go on.
            kind = "" if isinstance(error, OmniXError) else f"{type(error).__name__}: "
            return Outcome(item.source, kind + one_line(error))
        return Outcome(item.source, "")

    def _run(self, item: Item) -> Any:
        recipe = self._recipe
        verb, options = getattr(self._pipe, recipe.verb), recipe.options | {"progress": False}
        if recipe.prompts:
            return verb(item.source, **options)
        with _local_copy(item.source) as path:
            return (
                verb(image=path, **options) if recipe.verb == "generate" else verb(path, **options)
            )


@contextmanager
def _local_copy(url: str) -> Iterator[Path]:
    system, path = locate(url)
    if isinstance(system, LocalFileSystem):
        yield Path(path)
        return
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, Path(path).name)
        system.get(path, str(copy), recursive=True)
        yield copy
