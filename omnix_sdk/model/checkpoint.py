"""A FLUX checkpoint in diffusers' folder format, together with OmniX adapters."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import torch

from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike
from omnix_sdk.model.adapters import has_adapters, load_adapters
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.sources import Source
from omnix_sdk.model.tensors import TensorFiles
from omnix_sdk.model.weights import Adapter, Read
from omnix_sdk.tasks import Task

RELEASED_BASE = "black-forest-labs/FLUX.1-dev"
RELEASED_ADAPTERS = "KevinHuang/OmniX"
BUNDLED = {"nano": Path(__file__).parents[1] / "nano"}
BASE_FOLDER, ADAPTERS_FOLDER = "flux", "adapters"
SETTINGS_FILE = "omnix.json"
SETTINGS_VERSION = 1

Locations = PathLike | Sequence[PathLike]
Config = TypeVar("Config", "Settings", "Shift", Layout)


@dataclass(frozen=True)
class Settings:
    """What a base may state in `omnix.json`; the defaults are the released model's."""

    version: int = SETTINGS_VERSION
    height: int = 512
    steps: int = 28
    perception_steps: int = 0  # if they differ from `steps`
    text_length: int = 512
    notice: str = ""


@dataclass(frozen=True)
class Shift:
    """The fields of `scheduler_config.json` that say how noise levels move with image size."""

    base_image_seq_len: int = 256
    max_image_seq_len: int = 4096
    base_shift: float = 0.5
    max_shift: float = 1.15
    use_dynamic_shifting: bool = True


class Checkpoint:
    """Opening one checks the transformer's files; tensors are read on demand."""

    def __init__(self, base: PathLike, adapters: Locations, name: str | None = None) -> None:
        self.base, self.adapter_sources = Source(base), list(map(Source, _listed(adapters)))
        self.name = name or " + ".join(x.public_name for x in (self.base, *self.adapter_sources))
        layout, shift = "transformer/config.json", "scheduler/scheduler_config.json"
        root = self.base.fetch(layout, shift, SETTINGS_FILE)
        self.layout = self._config(Layout, root / layout)
        self.shift = self._config(Shift, root / shift)
        stated = root / SETTINGS_FILE
        self.settings = self._config(Settings, stated) if stated.exists() else Settings()
        self._check_supported()
        self.transformer = TensorFiles.of_component(self.base, "transformer")
        self.transformer.check(self.layout.shapes)
        self._adapters: dict[Task, list[Adapter]] = {}
        self._present: dict[Task, bool] = {}

    @classmethod
    def locate(
        cls, model: PathLike | None, base: PathLike | None, adapters: Locations | None
    ) -> "Checkpoint":
        name = None if model is None else Path(model).expanduser().resolve().name
        return cls(*locations(model, base, adapters), name)

    def reader(self, device: torch.device, dtype: torch.dtype) -> Read:
        """Reads the transformer's tensors from disk, anew at each call."""
        return partial(self.transformer.read, device=device, dtype=dtype)

    def adapters(self, task: Task) -> list[Adapter]:
        """One adapter per stream, fetched and checked at first use."""
        if task not in self._adapters:
            self._adapters[task] = load_adapters(self.source_of(task), task, self.layout)
        return self._adapters[task]

    def has(self, task: Task) -> bool:
        if task not in self._present:
            self._present[task] = has_adapters(self.source_of(task), task)
        return self._present[task]

    def source_of(self, task: Task) -> Source:
        """The first source of adapters that has the task, or else the last."""
        *others, last = self.adapter_sources
        return next((source for source in others if has_adapters(source, task)), last)

    def _config(self, kind: type[Config], path: Path) -> Config:
        stated = self.base.read_json(path)
        values: dict[str, Any] = {}
        for field in fields(kind):
            value = stated.get(field.name, field.default)
            values[field.name] = value = tuple(value) if isinstance(value, list) else value
            wanted = int | float if field.type is float else type(field.default)
            if not isinstance(value, wanted):
                raise OmniXError(
                    f"{field.name} in {path} is {value!r}; it needs a value like {field.default!r}."
                )
        return kind(**values)

    def _check_supported(self) -> None:
        if self.settings.version > SETTINGS_VERSION:
            raise OmniXError(
                f"{SETTINGS_FILE} in {self.base.name} has version {self.settings.version}. "
                "Upgrade omnix-sdk to load it."
            )
        if not self.shift.use_dynamic_shifting or self.layout.num_single_layers < 1:
            raise OmniXError(
                f"{self.base.name} is not built like FLUX.1-dev, with dynamic shifting and "
                "single blocks. Give a base that is."
            )


def locations(
    model: PathLike | None, base: PathLike | None, adapters: Locations | None
) -> tuple[PathLike, list[PathLike]]:
    """Of a bundled model or a folder that holds both parts; or of each, released by default."""

    def part(location: PathLike, folder: str) -> PathLike:
        return BUNDLED[location] / folder if location in BUNDLED else location

    if model is None:
        parts = [
            part(x, ADAPTERS_FOLDER)
            for x in _listed(RELEASED_ADAPTERS if adapters is None else adapters)
        ]
        return part(RELEASED_BASE if base is None else base, BASE_FOLDER), parts
    if base is not None or adapters is not None:
        raise OmniXError(
            "Give either a model, or a base and adapters, but not both. nano can be a base."
        )
    folder = BUNDLED.get(str(model), Path(model).expanduser())
    if not (folder / BASE_FOLDER).is_dir():
        raise OmniXError(
            f"Unknown model {str(model)!r}. Give nano or a folder that holds {BASE_FOLDER}/ "
            f"and {ADAPTERS_FOLDER}/, or name a base and adapters instead."
        )
    return folder / BASE_FOLDER, [folder / ADAPTERS_FOLDER]


def _listed(given: Locations) -> list[PathLike]:
    return [given] if isinstance(given, str | os.PathLike) else list(given) or [RELEASED_ADAPTERS]
