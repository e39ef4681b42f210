"""A 360° picture and its maps."""

import os
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from omnix_sdk import images, previews, storage
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike, atomic_path, check_writable
from omnix_sdk.maps import CHANNELS

MapLike = NDArray[Any] | PathLike
IMAGE_OPTIONS: dict[str, dict[str, Any]] = {
    ".png": {},
    ".jpg": {"quality": 95},
    ".jpeg": {"quality": 95},
    ".webp": {"lossless": True},
    ".tif": {},
    ".tiff": {},
}


@dataclass(init=False, repr=False, eq=False)
class Panorama:
    """An equirectangular image with optional maps, which may differ from it in size.

    Arrays are copied in. `docs/api.md` gives the frame and the meaning of each map.
    """

    rgb: images.Bytes
    distance: Floats | None
    normal: Floats | None
    albedo: Floats | None
    roughness: Floats | None
    metallic: Floats | None
    semantic: Floats | None
    metric: bool
    history: list[dict[str, Any]]  # the model, settings and seed of each verb that made it

    def __init__(
        self,
        rgb: images.ImageLike,
        *,
        distance: MapLike | None = None,
        normal: MapLike | None = None,
        albedo: MapLike | None = None,
        roughness: MapLike | None = None,
        metallic: MapLike | None = None,
        semantic: MapLike | None = None,
        metric: bool = False,
        history: Iterable[dict[str, Any]] = (),
    ) -> None:
        image = images.read_image(rgb)
        _check_aspect(
            os.fspath(rgb) if isinstance(rgb, str | os.PathLike) else "The image",
            *image.size,
            cure="For an ordinary photo, use generate to make a panorama from it.",
        )
        self.rgb = np.array(image)
        given = distance, normal, albedo, roughness, metallic, semantic
        for name, values in zip(CHANNELS, given, strict=True):
            setattr(self, name, None if values is None else _read_map(name, values))
        self.metric = bool(metric)
        self.history = deepcopy(list(history))

    @classmethod
    def open(cls, path: PathLike) -> "Panorama":
        """Read an image file, or a folder written by `save`."""
        return cls(**storage.read_folder(Path(path))) if Path(path).is_dir() else cls(path)

    def save(self, path: PathLike) -> None:
        """Write a folder that holds everything, or an image file if there are no maps."""
        if _names_image(path):
            check_destination(path, self.maps)
            with atomic_path(path) as draft:
                self.picture().save(draft, **IMAGE_OPTIONS[Path(path).suffix.lower()])
        else:
            storage.write_folder(
                Path(path), self.rgb, self.maps, metric=self.metric, history=self.history
            )

    @property
    def maps(self) -> dict[str, Floats]:
        """The maps that are present, by name."""
        return {name: getattr(self, name) for name in CHANNELS if getattr(self, name) is not None}

    def picture(self, name: str = "rgb") -> Image.Image:
        """The colours, or one map, as an image to look at."""
        arrays: dict[str, NDArray[Any]] = {"rgb": self.rgb, **self.maps}
        if name not in arrays:
            raise OmniXError(f"This panorama has no {name!r}. It has {', '.join(arrays)}.")
        return previews.preview(name, arrays[name])

    def contact_sheet(self) -> Image.Image:
        """The colours and every map, labelled, in one image."""
        return previews.contact_sheet({name: self.picture(name) for name in ("rgb", *self.maps)})

    def __repr__(self) -> str:
        height, width = self.rgb.shape[:2]
        return f"Panorama({width} x {height}, maps={list(self.maps)}, metric={self.metric})"


PanoramaLike = Panorama | images.ImageLike


def as_panorama(source: PanoramaLike) -> Panorama:
    if isinstance(source, Panorama):
        return source
    return Panorama.open(source) if isinstance(source, str | os.PathLike) else Panorama(source)


def check_destination(path: PathLike, maps: Iterable[str]) -> None:
    """Raise now whatever saving a panorama with those maps at `path` would."""
    if not _names_image(path):
        storage.check_folder(Path(path), maps)
    elif list(maps):
        raise OmniXError(f"{path} is an image file and would lose the maps. Name a folder.")
    else:
        check_writable(path, folder=False)


def _names_image(path: PathLike) -> bool:
    return Path(path).suffix.lower() in IMAGE_OPTIONS


def _check_aspect(name: str, width: int, height: int, cure: str) -> None:
    # Stitchers and resizers round, so allow a little slack.
    if abs(width - 2 * height) > max(2, 0.02 * width):
        raise OmniXError(
            f"{name} is {width} x {height}, but a full 360° panorama is twice as wide as it is "
            f"high. {cure}"
        )


def _read_map(name: str, source: MapLike) -> Floats:
    if isinstance(source, str | os.PathLike):
        source = storage.read_array(source)
    values = np.asarray(source)
    if values.ndim < 2 or values.shape[2:] != CHANNELS[name]:
        wanted = " x ".join(["H", "W", *map(str, CHANNELS[name])])
        raise OmniXError(f"{name} must be an array of {wanted}, not of shape {values.shape}.")
    height, width = values.shape[:2]
    images.check_size(name, width, height)
    _check_aspect(name, width, height, cure="Give a map of the whole sphere.")
    if name not in ("distance", "normal"):
        return images.to_unit(values, name)
    if values.dtype.kind != "f":
        raise OmniXError(f"{name} is {values.dtype}, which leaves its unit open. Give floats.")
    if name == "distance" and (values < 0).any():
        raise OmniXError("distance has negative values. Mark unknown pixels with NaN.")
    return np.array(values, np.float32, order="C")
