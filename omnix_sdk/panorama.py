"""A 360° picture and its maps."""

import os
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from omnix_sdk import equirect, gpano, images, limits, masks, previews, sphere_files, storage
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike, atomic_path, check_writable
from omnix_sdk.map_files import MapLike, read_map
from omnix_sdk.maps import CHANNELS, is_own_map

NOT_A_SPHERE = (
    "If it is an ordinary photo, use generate to make a panorama from it. "
    "If it is cropped, pad it with transparent pixels."
)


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
    extra: dict[str, Floats]  # maps of adapters that the user trained, each H x W x 3
    unknown: masks.Mask | None  # where `rgb` shows nothing, and is mid-grey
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
        extra: Mapping[str, MapLike] | None = None,
        unknown: masks.MaskLike | None = None,
        metric: bool = False,
        distance_unit: str | float | None = None,
        history: Iterable[dict[str, Any]] = (),
    ) -> None:
        self.rgb, self.unknown, placement = _read_sphere(rgb)
        if unknown is not None:
            marked = masks.read_mask(unknown, self.rgb.shape)
            self.unknown = marked if self.unknown is None else marked | self.unknown
        if self.unknown is not None:
            self.rgb[self.unknown] = images.MID_GREY

        def read(name: str, source: MapLike) -> Floats:
            return _on_sphere(name, read_map(name, source, distance_unit), placement)

        given = distance, normal, albedo, roughness, metallic, semantic
        for name, source in zip(CHANNELS, given, strict=True):
            setattr(self, name, None if source is None else read(name, source))
        if wrong := [name for name in extra or () if not is_own_map(name)]:
            raise OmniXError(f"{wrong[0]!r} cannot name a map. Use a new word of small letters.")
        self.extra = {name: read(name, source) for name, source in (extra or {}).items()}
        self.metric = bool(metric) or distance_unit is not None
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
                sphere_files.write(draft, self.rgb, self.unknown)
        else:
            fields = {"metric": self.metric, "history": self.history}
            storage.write_folder(Path(path), self.rgb, self.unknown, self.maps, **fields)

    @property
    def maps(self) -> dict[str, Floats]:
        """The maps that are present, by name."""
        present = (name for name in CHANNELS if getattr(self, name) is not None)
        return {name: getattr(self, name) for name in present} | self.extra

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """The colours as `rgb`, and the maps."""
        return {"rgb": self.rgb, **self.maps}

    def picture(self, name: str = "rgb") -> Image.Image:
        """The colours, or one map, as an image to look at."""
        arrays = self.arrays
        if name not in arrays:
            raise OmniXError(f"This panorama has no {name!r}. It has {', '.join(arrays)}.")
        return previews.preview(name, arrays[name])

    def contact_sheet(self) -> Image.Image:
        """The colours and every map, labelled, in one image."""
        return previews.contact_sheet({name: self.picture(name) for name in self.arrays})

    def __repr__(self) -> str:
        height, width = self.rgb.shape[:2]
        return f"Panorama({width} x {height}, maps={list(self.maps)}, metric={self.metric})"

    def _repr_png_(self) -> bytes | None:
        return self.contact_sheet()._repr_png_()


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
    return Path(path).suffix.lower() in sphere_files.FORMATS


def _read_sphere(
    source: images.ImageLike,
) -> tuple[images.Bytes, masks.Mask | None, gpano.Placement | None]:
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "The image"
    if isinstance(source, np.ndarray) and source.dtype == np.uint8 and source.shape[2:] == (3,):
        # Every verb's result comes this way, and a large one would take seconds through Pillow.
        limits.check_size(name, source.shape[1], len(source))
        _check_aspect(name, source.shape[1], len(source), NOT_A_SPHERE)
        return np.array(source, order="C"), None, None
    image, unknown = images.read_with_alpha(source)
    if (placement := gpano.placement_of(image, name)) is None:
        _check_aspect(name, *image.size, NOT_A_SPHERE)
        return images.pixels_of(image), unknown, None
    unknown = np.zeros(image.size[::-1], bool) if unknown is None else unknown
    unknown = placement.apply(unknown, True, smooth=False)
    rgb = placement.apply(images.pixels_of(image), images.MID_GREY[0])
    _check_aspect(name, rgb.shape[1], rgb.shape[0], "Correct its GPano tags.")
    return rgb, unknown if unknown.any() else None, placement


def _on_sphere(name: str, values: Floats, placement: gpano.Placement | None) -> Floats:
    """A map that is shaped like the image's file lies where that does."""
    if placement and equirect.has_aspect(values.shape[1], values.shape[0], placement.aspect):
        values = placement.apply(values, np.nan if name in ("distance", "normal") else 0.5, False)
        if name == "normal":
            values = values @ placement.rotation.T
    _check_aspect(name, values.shape[1], values.shape[0], "Give a map of the whole sphere.")
    return values


def _check_aspect(name: str, width: int, height: int, cure: str) -> None:
    if not equirect.has_aspect(width, height, 2):
        raise OmniXError(
            f"{name} is {width} x {height}, but a full 360° panorama is twice as wide as it is "
            f"high. {cure}"
        )
