"""Choose the export that fits a job, or say why none does and how to make one."""

import shlex
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import torch

from omnix_runtimes.manifest import MANIFEST, Manifest, probe_name
from omnix_sdk import devices
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike
from omnix_sdk.model.adapters import fingerprints
from omnix_sdk.model.checkpoint import BUNDLED, RELEASED_ADAPTERS, RELEASED_BASE, Checkpoint
from omnix_sdk.tasks import Task


class Export(NamedTuple):
    folder: Path
    manifest: Manifest


class UnfitError(Exception):
    """Why an export cannot serve, as the end of a sentence that starts with its name."""


class Catalogue:
    """The exports in a folder. `files_of` lists what a runtime loads, or raises `UnfitError`."""

    def __init__(
        self,
        engines: PathLike,
        checkpoint: Checkpoint,
        dtype: torch.dtype,
        files_of: Callable[[Manifest], list[str]],
        flags: list[str],
    ) -> None:
        root = Path(engines).expanduser()
        # One export's own folder may be given, to choose among several.
        single = (root / MANIFEST).is_file()
        folders = [root] if single else sorted(x.parent for x in root.glob(f"*/{MANIFEST}"))
        self._exports = [Export(folder.resolve(), Manifest.open(folder)) for folder in folders]
        self._out = root.parent if single else root
        self._checkpoint, self._dtype = checkpoint, devices.dtype_name(dtype)
        self._files_of, self._flags = files_of, flags
        if not self._exports:
            command = self.command("all", checkpoint.settings.height, None)
            raise OmniXError(f"There is no export in {root}. Check the path, or run: {command}")

    def find(self, task: Task, height: int) -> Export:
        exports = [export for export in self._exports if task.name in export.manifest.tasks]
        # FP8 comes last: it is used only where nothing more exact was exported.
        exports.sort(key=lambda x: (x.manifest.precision == "fp8", x.manifest.dtype != self._dtype))
        reasons = []
        for export in exports:
            try:
                self._check(export, task, height)
            except UnfitError as reason:
                reasons.append(f"{export.folder.name} {reason}")
            else:
                return export
        cause = "; ".join(reasons) or "it was not exported"
        command = self.command(task.name, height, exports[0].manifest if exports else None)
        raise OmniXError(f"No export in {self._out} can run {task.name}: {cause}. Run: {command}")

    def command(self, task: str, height: int, like: Manifest | None) -> str:
        """The command that makes a fitting export, as near to `like` as it can be."""
        words = ["omnix-export", "--task", task, *self._flags, *self._model_options()]
        low, high = like.heights if like else (0, 0)
        words += [
            "--height",
            f"{low}:{high}" if low < high and low <= height <= high else str(height),
        ]
        words += ["--precision", like.dtype if like and self._precise(like) else self._dtype]
        words += ["--shared"] if like and like.ranks else []
        return shlex.join([*words, "--out", str(self._out)])

    def _check(self, export: Export, task: Task, height: int) -> None:
        folder, manifest = export
        low, high = manifest.heights
        if (manifest.base, manifest.text_length) != self._base:
            raise UnfitError("was made from another base")
        if manifest.tasks[task.name] != fingerprints(self._checkpoint.source_of(task), task):
            raise UnfitError("was made from other adapters")
        if not low <= height <= high:
            span = f"heights {low} to {high}" if low < high else f"height {low}"
            raise UnfitError(f"takes {span}, not {height}")
        if not self._precise(manifest):
            raise UnfitError(f"is in {manifest.dtype}, which is less precise than {self._dtype}")
        if manifest.graphs == "unfinished":
            raise UnfitError("is unfinished")
        for name in probe_name(task.name), *self._files_of(manifest):
            if not manifest.is_whole(folder, name):
                raise UnfitError(f"has a missing or truncated {name}")

    def _precise(self, manifest: Manifest) -> bool:
        return manifest.dtype in ("float32", self._dtype)

    @cached_property
    def _base(self) -> tuple[str, int]:
        return self._checkpoint.transformer.fingerprint(), self._checkpoint.settings.text_length

    def _model_options(self) -> list[str]:
        base, adapters = (
            self._checkpoint.base.name,
            [x.name for x in self._checkpoint.adapter_sources],
        )
        for name, folder in BUNDLED.items():
            if {Path(x).parent for x in (base, *adapters)} == {folder}:
                return ["--model", name]
        released = (base, adapters) == (RELEASED_BASE, [RELEASED_ADAPTERS])
        return (
            []
            if released
            else ["--base", base, *(word for x in adapters for word in ("--adapters", x))]
        )
