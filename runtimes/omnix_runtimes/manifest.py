"""What an export is and what it fits. `docs/formats.md` describes the folder."""

import json
from dataclasses import asdict, dataclass, field, fields
from itertools import pairwise
from pathlib import Path
from typing import Any, get_origin

from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import atomic_path
from omnix_sdk.tasks import task_named

VERSION = 1
MANIFEST = "manifest.json"

Ranks = list[dict[str, int]]  # by stream, then by layer


@dataclass
class Manifest:
    """One chain of graphs: a task's with its LoRAs merged, or several tasks' that take theirs."""

    tasks: dict[str, list[str]]  # by name, the fingerprint of each stream's adapter
    streams: int
    base: str  # the transformer's fingerprint
    heights: list[int]  # the least and the most
    tokens: list[int]  # a stream's image tokens at those heights
    text_length: int
    text_copies: int  # 1 if no LoRA tells the streams' text apart
    width: int
    precision: str
    dtype: str  # of the graphs' inputs and outputs
    opset: int
    bounds: list[int]  # each group's first block, then the number of blocks
    ranks: Ranks  # of the LoRA inputs; empty if they are merged
    calibration: str  # the fingerprint of FP8's panoramas
    # The rest fills in as the export proceeds.
    libraries: dict[str, str] = field(default_factory=dict)
    files: dict[str, int] = field(default_factory=dict)  # the size of each finished one
    graphs: str = "unfinished"  # then "verified", or "unverified" if nothing could run them
    engines: dict[str, dict[str, Any]] = field(default_factory=dict)  # by folder

    @property
    def groups(self) -> list[range]:
        return [range(*ends) for ends in pairwise(self.bounds)]

    @property
    def targets(self) -> int:
        return task_named(next(iter(self.tasks))).target_count

    def graph_names(self) -> list[str]:
        return [f"{index:02}.onnx" for index in range(len(self.groups))]

    def engine_names(self, folder: str) -> list[str]:
        return [f"{folder}/{index:02}.engine" for index in range(len(self.groups))]

    def is_whole(self, folder: Path, name: str) -> bool:
        return (folder / name).is_file() and (folder / name).stat().st_size == self.files.get(name)

    def save(self, folder: Path) -> None:
        content = {"format": "omnix-export", "version": VERSION, **asdict(self)}
        with atomic_path(folder / MANIFEST) as draft:
            draft.write_text(json.dumps(content, indent=2) + "\n")

    @classmethod
    def open(cls, folder: Path) -> "Manifest":
        path = folder / MANIFEST
        try:
            content = json.loads(path.read_bytes())
            if content["version"] > VERSION:
                raise OmniXError(
                    f"{path} has format version {content['version']}. Upgrade omnix-sdk to use it."
                )
            for entry in fields(cls):
                kind: Any = get_origin(entry.type) or entry.type
                if not isinstance(content[entry.name], kind):
                    raise TypeError(f"{entry.name} must be of type {kind.__name__}")
            return cls(**{entry.name: content[entry.name] for entry in fields(cls)})
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise OmniXError(
                f"Cannot read {path}: {one_line(error)}. Delete its folder and export it again."
            ) from error


def weights_name(graph: str) -> str:
    return f"{graph}.data"


def probe_name(task: str) -> str:
    return f"probe-{task}.safetensors"
