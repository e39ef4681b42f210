"""A batch's output folder. A result counts as done once its receipt is there."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from fsspec.implementations.local import LocalFileSystem

from omnix_sdk.batch.items import Item, locate
from omnix_sdk.errors import OmniXError, one_line

VERSION = 1
OWN = ".omnix-batch"


class Outputs:
    def __init__(self, url: str, suffix: str) -> None:
        self._system, self._root = locate(url)
        self.url, self._suffix = self._system.unstrip_protocol(self._root), suffix
        self._own, self._local = f"{self._root}/{OWN}", isinstance(self._system, LocalFileSystem)

    def claim(self, settings: Mapping[str, Any]) -> None:
        """Refuse a folder that holds anything but the results of these settings."""
        system, path = self._system, f"{self._own}/settings.json"
        wanted = json.loads(json.dumps({"version": VERSION, **settings}))
        try:
            earlier = dict(json.loads(system.cat_file(path))) if system.exists(path) else wanted
            changed = [key for key in wanted if wanted[key] != earlier.get(key)]
            names = system.ls(self._root, detail=False) if system.exists(self._root) else []
            results = [x for x in names if not x.rpartition("/")[2].startswith(".")]
            if results and (changed or not system.exists(path)):
                held = f"results with another {changed[0]}" if changed else "other files"
                raise OmniXError(f"{self._root} holds {held}. Choose an empty folder.")
            system.makedirs(f"{self._own}/receipts", exist_ok=True)
            if not results:
                system.pipe_file(path, json.dumps(wanted, indent=2).encode())
        except (OSError, ValueError, TypeError) as error:
            raise OmniXError(f"Cannot use {self._root} for results: {one_line(error)}.") from error

    def is_done(self, item: Item) -> bool:
        with suppress(FileNotFoundError):
            receipt = self._system.cat_file(self._receipt(item)).decode(errors="replace")
            result = f"{self._root}/{item.name}{self._suffix}"
            return bool(receipt == item.state and self._system.exists(result))
        return False

    @contextmanager
    def writing(self, item: Item) -> Iterator[Path]:
        """Yield a local path. What is saved at and beside it then becomes the item's result."""
        drafts = Path(self._own, "drafts") if self._local else None
        if drafts:
            drafts.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=drafts, ignore_cleanup_errors=True) as scratch:
            draft = Path(scratch, "new", item.name + self._suffix)
            yield draft
            for made in sorted(draft.parent.iterdir(), key=lambda path: path == draft):
                target = f"{self._root}/{made.name}"
                if not self._local:
                    self._system.put(
                        f"{made}/" if made.is_dir() else str(made), target, recursive=True
                    )
                    continue
                if Path(target).is_dir():
                    Path(target).rename(Path(scratch, f"old-{made.name}"))
                made.replace(target)
        self._system.pipe_file(self._receipt(item), item.state.encode())

    def sweep(self) -> None:
        """Remove what killed workers left half written."""
        with suppress(OSError):
            self._system.rm(f"{self._own}/drafts", recursive=True)

    def _receipt(self, item: Item) -> str:
        return f"{self._own}/receipts/{item.name}"
