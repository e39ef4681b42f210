"""Named sets of approximations. `exact`, the default, has none."""

import json
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import NamedTuple

from omnix_sdk import limits
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import PathLike, atomic_path

VERSION = 1
SAMPLER_PARTS = frozenset(["steps", "evaluations"])  # Every runtime gets these.


@dataclass(frozen=True)
class Preset:
    """Each field is a part that can be chosen singly; its default leaves the result exact."""

    steps: int | None = None  # at most so many, unless a verb is given its own
    evaluations: int | None = None  # run the model at so many of the steps; extrapolate between
    quantize: bool = False  # linear layers in FP8 where the GPU has it, and otherwise in INT8
    refresh_every: int = 1  # recompute the condition streams at every so many evaluations
    merge_padding: int = 1  # compute one token for so many of the prompt's padding tokens

    def __post_init__(self) -> None:
        parts = self.parts
        if not isinstance(parts.pop("quantize", True), bool):
            raise OmniXError(f"quantize must be true or false, not {self.quantize!r}.")
        limits.check(**parts)

    @property
    def parts(self) -> dict[str, object]:
        """The fields that are switched on."""
        return {
            x.name: getattr(self, x.name)
            for x in fields(self)
            if getattr(self, x.name) != x.default
        }

    def only(self, parts: frozenset[str]) -> "Preset":
        return replace(self, **{x.name: x.default for x in fields(self) if x.name not in parts})  # type: ignore[arg-type]

    def save(self, path: PathLike) -> None:
        content = {"format": "omnix-preset", "version": VERSION, **asdict(self)}
        with atomic_path(path) as draft:
            draft.write_text(json.dumps(content, indent=2) + "\n")

    @classmethod
    def open(cls, path: PathLike) -> "Preset":
        try:
            content = dict(json.loads(Path(path).read_bytes()))
            if content.pop("format", None) != "omnix-preset":
                raise ValueError('its "format" is not "omnix-preset"')
            if (version := content.pop("version", None)) != VERSION:
                raise ValueError(
                    f"it has format version {version!r}, not {VERSION}; upgrade omnix-sdk"
                )
            return cls(**content)
        except (OSError, TypeError, ValueError, OmniXError) as error:
            raise OmniXError(f"Cannot read the preset {path}: {one_line(error)}") from error

    def __str__(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.parts.items()) or "exact"


class Budget(NamedTuple):
    """How far from the exact result a preset may be."""

    abs_rel: float = 0.02
    degrees: float = 2.0
    psnr: float = 32.0


PRESETS = {
    "exact": Preset(),
    "balanced": Preset(evaluations=14, quantize=True),
    "fast": Preset(evaluations=8, quantize=True, refresh_every=2, merge_padding=16),
}
PresetLike = Preset | PathLike


def as_preset(source: PresetLike) -> Preset:
    if isinstance(source, Preset):
        return source
    if str(source) in PRESETS:
        return PRESETS[str(source)]
    if not Path(str(source)).is_file():
        raise OmniXError(
            f"Unknown preset {str(source)!r}. Give {', '.join(PRESETS)} or a file from omnix tune."
        )
    return Preset.open(source)
