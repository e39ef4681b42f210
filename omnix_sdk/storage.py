"""The panorama folder format. `docs/formats.md` describes it."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omnix_sdk import previews, sphere_files
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import atomic_path, check_writable, scratch_in
from omnix_sdk.map_files import read_array
from omnix_sdk.maps import CHANNELS, as_fields, is_own_map

VERSION = 1
MANIFEST, RGB, SHEET = "panorama.json", "rgb.png", "sheet.png"
_FIELDS = {"version": int, "maps": list, "metric": bool, "history": list}


def read_folder(folder: Path) -> dict[str, Any]:
    """The arguments of `Panorama` for a saved folder."""
    manifest = _read_manifest(folder)
    maps = {name: read_array(folder / f"{name}.npy") for name in manifest["maps"]}
    return {
        "rgb": folder / RGB,
        "metric": manifest["metric"],
        "history": manifest["history"],
    } | as_fields(maps)


def check_folder(folder: Path, maps: Iterable[str]) -> set[str]:
    """Refuse to overwrite files that are not a saved panorama's; return those that are."""
    check_writable(folder, folder=True)
    ours = _file_names(_read_manifest(folder)["maps"]) if (folder / MANIFEST).exists() else set()
    for name in sorted(_file_names(maps) - ours):
        if (folder / name).exists():
            raise OmniXError(
                f"{folder / name} is not part of a saved panorama and would be overwritten. "
                "Choose another folder."
            )
    return ours


def write_folder(
    folder: Path,
    rgb: NDArray[Any],
    unknown: NDArray[Any] | None,
    maps: Mapping[str, NDArray[Any]],
    **fields: Any,
) -> None:
    """Nothing in `folder` changes until every file is complete, and its other files stay."""
    stale = check_folder(folder, maps) - _file_names(maps)
    manifest = {"format": "omnix-panorama", "version": VERSION, "maps": list(maps), **fields}

    def fill(draft: Path) -> None:
        pictures = {name: previews.preview(name, x) for name, x in maps.items()}
        sphere_files.write(draft / RGB, rgb, unknown)
        for name, values in maps.items():
            pictures[name].save(draft / _preview_name(name), compress_level=1)
            np.save(draft / f"{name}.npy", values, allow_pickle=False)
        previews.contact_sheet({"rgb": rgb} | pictures).save(draft / SHEET, compress_level=1)
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")

    if not folder.exists():
        with atomic_path(folder) as draft:
            draft.mkdir()
            fill(draft)
        return
    with scratch_in(folder, folder) as draft:
        fill(draft)
        for file in sorted(draft.iterdir(), key=lambda file: file.name == MANIFEST):
            file.replace(folder / file.name)
        for name in stale:
            (folder / name).unlink(missing_ok=True)


def _preview_name(name: str) -> str:
    return f"{name}.preview.png"


def _file_names(maps: Iterable[str]) -> set[str]:
    return {MANIFEST, RGB, SHEET}.union(*((f"{name}.npy", _preview_name(name)) for name in maps))


def _read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.exists():
        raise OmniXError(f"{folder} has no {MANIFEST}. Give an image or a saved panorama's folder.")
    try:
        manifest = dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError) as error:
        raise OmniXError(f"Cannot read {path} as a JSON object: {one_line(error)}.") from error
    for name, kind in _FIELDS.items():
        if not isinstance(manifest.get(name), kind):
            raise OmniXError(f"{path} is damaged: {name!r} must be of type {kind.__name__}.")
        if manifest["version"] > VERSION:
            raise OmniXError(
                f"{path} has format version {manifest['version']}. Upgrade omnix-sdk to open it."
            )
    if unknown := [
        name for name in manifest["maps"] if not (str(name) in CHANNELS or is_own_map(name))
    ]:
        raise OmniXError(f"{path} is damaged: it lists the unknown map {unknown[0]!r}.")
    return manifest
