"""Samples on disk, in our own layout or in Structured3D's. `docs/training.md` describes both."""

from collections.abc import Sequence
from itertools import permutations, product
from pathlib import Path

import numpy as np

from omnix_sdk import Panorama, equirect, gpano, images, maps, masks, storage
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import read_lines, stamp
from omnix_sdk.map_files import read_map
from omnix_sdk.scene import grid
from omnix_sdk.training.data.sample import Entry, Sample

Files = dict[str, Path]  # by map; also `rgb`, and maybe `valid` and `caption`
NOT_MAPS = "rgb", "valid", "caption"


class Folders:
    def __init__(
        self, name: str, samples: Sequence[Files], unit: str | None, foreign_normals: bool = False
    ) -> None:
        self.name, self._samples, self._unit, self._foreign = name, samples, unit, foreign_normals
        self.entries = [
            Entry(
                ascii([unit, *(stamp(path) for key, path in files.items() if key != "caption")]),
                frozenset(files) - {"valid", "caption"},
            )
            for files in samples
        ]

    def caption(self, index: int) -> str:
        path = self._samples[index].get("caption")
        return " ".join(read_lines(path.read_bytes(), str(path))) if path else ""

    def load(self, index: int, height: int) -> Sample:
        try:
            return self._load(self._samples[index], height)
        except OmniXError as error:
            raise OmniXError(f"In the sample of {self._samples[index]['rgb']}: {error}") from error

    def _load(self, files: Files, height: int) -> Sample:
        image, invalid = images.read_with_alpha(files["rgb"])
        paths = {name: path for name, path in files.items() if name not in NOT_MAPS}
        panoramic = "ProjectionType" in gpano.tags_of(image) or equirect.has_aspect(*image.size, 2)
        if panoramic:
            whole = Panorama(files["rgb"], **maps.as_fields(paths), distance_unit=self._unit)
            image, invalid, given, size = (
                whole.picture(),
                whole.unknown,
                whole.maps,
                (2 * height, height),
            )
        else:
            given = {name: read_map(name, path, self._unit) for name, path in paths.items()}
            size = images.working_size(*image.size, height)
        for name, values in given.items():
            if not equirect.has_aspect(values.shape[1], len(values), image.width / image.height):
                raise OmniXError(
                    f"{paths[name].name} is not shaped like the image. Crop them alike."
                )

        found = {name: images.nearest(values, *size) for name, values in given.items()}
        found["rgb"] = images.to_unit(np.asarray(images.resize(image, *size)), "rgb")
        if invalid is not None:
            for values in found.values():
                values[masks.resized(invalid, size[::-1])] = np.nan
        if "valid" in files:
            valid = np.asarray(images.read_image(files["valid"])).max(axis=-1) > 0
            for name in given:
                found[name][masks.resized(~valid, size[::-1])] = np.nan
        if "distance" in found:
            found["distance"][found["distance"] == 0] = np.nan
        if self._foreign and "normal" in found:
            found["normal"] = _in_our_frame(found["normal"], found["distance"])
        return Sample(found, panoramic)


def user_samples(root: Path) -> list[Files]:
    samples = []
    for path in [root] if any(root.glob("rgb.*")) else sorted(root.glob("[!.]*")):
        if path.is_dir() and "rgb" in (files := _files_in(path)):
            samples.append(files)
        elif path.suffix.lower() in images.SUFFIXES:
            caption = path.with_suffix(".txt")
            samples.append({"rgb": path} | ({"caption": caption} if caption.exists() else {}))
    return samples


def structured3d_samples(root: Path) -> list[Files]:
    """The fully furnished panoramas under their raw light."""
    samples = []
    for path in sorted(root.glob("scene_*/2D_rendering/*/panorama/full/rgb_rawlight.png")):
        names = {
            "distance": "depth",
            "normal": "normal",
            "albedo": "albedo",
            "semantic": "semantic",
        }
        files = {key: path.with_name(f"{name}.png") for key, name in names.items()}
        files = {key: file for key, file in files.items() if file.exists()}
        if "distance" not in files:  # Without it, their frame cannot be told.
            files.pop("normal", None)
        samples.append({"rgb": path, **files})
    return samples


def _files_in(folder: Path) -> Files:
    files: Files = {}
    for path in sorted(folder.glob("[!.]*")):
        name, suffix = path.stem.lower().replace("depth", "distance"), path.suffix.lower()
        readable = suffix == ".txt" if name == "caption" else suffix in (*images.SUFFIXES, ".npy")
        named = name in (*NOT_MAPS, *maps.CHANNELS) or maps.is_own_map(name)
        if readable and named and path.name != storage.SHEET:
            if name in files:
                raise OmniXError(f"{folder} has both {files[name].name} and {path.name}. Keep one.")
            files[name] = path
    return files


def _in_our_frame(normal: Floats, distance: Floats) -> Floats:
    """With its axes swapped and flipped in whichever way agrees best with the distance."""
    with np.errstate(invalid="ignore"):
        down, right = grid.steps(equirect.rays(len(distance)) * distance[..., None])
        measured = np.nan_to_num(equirect.normalise(np.cross(down, right)))
    agreement = np.einsum("hwi,hwj->ij", measured, np.nan_to_num(normal))
    signs = np.array(list(product((1, -1), repeat=3)), np.float32)
    frames = [
        np.eye(3, dtype="f4")[list(order)] * sign
        for order in permutations(range(3))
        for sign in signs
    ]
    return np.asarray(normal @ max(frames, key=lambda frame: (frame * agreement).sum()).T)
