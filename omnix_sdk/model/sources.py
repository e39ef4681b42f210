"""A folder or a Hub repository, from which files are fetched only when needed."""

import json
import os
from pathlib import Path
from typing import Any

from huggingface_hub import errors, snapshot_download

from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import PathLike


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

    def fetch(self, *patterns: str) -> Path:
        """The local root, holding whichever of the source's files match `patterns`."""
        if self._folder is not None:
            return self._folder
        try:
            root = Path(
                snapshot_download(self.name, revision=self._commit, allow_patterns=list(patterns))
            )
        except errors.GatedRepoError as error:
            raise OmniXError(
                f"{self.name} is gated. Accept its licence at https://huggingface.co/{self.name}, "
                "then run `hf auth login` or set HF_TOKEN."
            ) from error
        except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
            raise OmniXError(
                f"{self.name} is neither a folder nor a Hub repository that you can read. "
                "Check the name, or run `hf auth login` if it is private."
            ) from error
        except Exception as error:  # The HTTP and Xet clients share no narrower base class.
            raise OmniXError(
                f"Cannot download {self.name}. Check the connection and free disk space, or give "
                f"a local folder. ({one_line(error)})"
            ) from error
        # Later files must come from the same commit as the first.
        self._commit = root.name
        return root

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
