"""A folder or a Hub repository, from which files are fetched only when needed."""

import json
import logging
import os
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download

from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import PathLike, stamp
from omnix_sdk.model import downloads

log = logging.getLogger(__name__)


class Source:
    def __init__(self, location: PathLike) -> None:
        self.name = os.fspath(location)
        folder = Path(location).expanduser()
        self._folder = folder.resolve() if folder.is_dir() else None
        self._commit: str | None = None
        if self._folder is None and not isinstance(location, str):
            raise OmniXError(f"There is no folder {self.name}. Check the path.")

    @property
    def public_name(self) -> str:
        """For files that get shared: it does not give away where on the disk a folder lies."""
        return self._folder.name if self._folder else self.name

    @property
    def is_local(self) -> bool:
        return self._folder is not None

    def announce(self, *names: str) -> None:
        """Say what a download will take, if one of those files is still missing."""
        if not self.is_local and not all(downloads.is_cached(self.name, x) for x in names):
            log.warning("Downloading %s: %s", self.name, downloads.notice(self.name))

    def fetch(self, *patterns: str) -> Path:
        """The local root, holding whichever of the source's files match `patterns`."""
        if self._folder is not None:
            return self._folder
        with downloads.explained(self.name):
            root = Path(
                snapshot_download(self.name, revision=self._commit, allow_patterns=list(patterns))
            )
        # Later files must come from the same commit as the first.
        self._commit = root.name
        return root

    def state_of(self, *folders: str) -> list[object]:
        """Changes whenever a file in `folders` does. Nothing is fetched for it."""
        if self._folder is None:
            return [self.name, self._commit]
        paths = sorted(path for name in folders for path in (self._folder / name).glob("*"))
        return [stamp(path) for path in paths]

    def require(self, path: Path) -> Path:
        if not path.is_file():
            raise OmniXError(
                f"{self.name} has no {path.parent.name}/{path.name}. Give a complete FLUX "
                "checkpoint in diffusers' folder format, with safetensors weights."
            )
        return path

    def read_json(self, path: Path) -> dict[str, Any]:
        try:
            content = json.loads(self.require(path).read_bytes())
        except (OSError, ValueError) as error:
            raise OmniXError(f"Cannot read {path} as JSON: {one_line(error)}.") from error
        if not isinstance(content, dict):
            raise OmniXError(f"{path} must hold a JSON object.")
        return content
