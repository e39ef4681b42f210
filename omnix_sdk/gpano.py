"""Google's Photo Sphere tags, which say where on the sphere an image lies."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from omnix_sdk import equirect, limits
from omnix_sdk.errors import OmniXError

NAMESPACE = "http://ns.google.com/photos/1.0/panorama/"
SLACK = 0.02
BAND_PIXELS = 2**18


class Placement(NamedTuple):
    """The share of the sphere's width and height that an image covers, and its tilt in degrees."""

    left: float
    top: float
    width: float
    height: float
    pitch: float
    roll: float

    @property
    def aspect(self) -> float:
        return 2 * self.width / self.height

    @property
    def rotation(self) -> equirect.Floats:
        return equirect.rotation(0, self.pitch, self.roll)

    def apply(self, values: NDArray[Any], blank: float, smooth: bool = True) -> NDArray[Any]:
        """The image's pixels on the whole, level sphere, with `blank` where it does not reach."""
        rows, columns = values.shape[:2]
        if min(self.width, self.height) < 1:
            full = round(columns / self.width)
            limits.check_size("The whole panorama", full, full // 2)
            sphere = np.full(
                (max(rows, round(full / 2)), full, *values.shape[2:]), blank, values.dtype
            )
            top = min(round(self.top * len(sphere)), len(sphere) - rows)
            sphere[top : top + rows, :columns] = values
            values = np.roll(sphere, round(self.left * full), axis=1) if self.left else sphere
        return self._level(values, smooth) if self.pitch or self.roll else values

    def _level(self, values: NDArray[Any], smooth: bool) -> NDArray[Any]:
        (rows, columns), level = values.shape[:2], np.empty_like(values)
        u, v = (((np.arange(n) + 0.5) / n).astype(np.float32) for n in (columns, rows))
        for band in np.array_split(np.arange(rows), rows * columns // BAND_PIXELS + 1):
            rays = equirect.direction(u[None], v[band, None]) @ self.rotation
            level[band] = equirect.sample(values, *equirect.position_of(rays), smooth)
        return level


def tags_of(image: Image.Image) -> dict[str, str]:
    """The image's XMP properties, whether they are written as attributes or as elements."""

    def leaves(node: object) -> Iterator[tuple[str, str]]:
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):  # type: ignore[arg-type]
            if isinstance(value, dict | list):
                yield from leaves(value)
            elif isinstance(value, str):
                yield str(key), value.strip()

    if NAMESPACE not in str(image.info.get("xmp", "")):
        return {}
    try:
        return dict(leaves(image.getxmp()))
    except (SyntaxError, ValueError) as error:
        raise OmniXError(
            f"The image's panorama tags are damaged ({error}). Remove its XMP."
        ) from error


def placement_of(image: Image.Image, name: str) -> Placement | None:
    """None for a whole and level sphere. Sizes count as ratios, since they go stale."""
    tags = tags_of(image)
    if tags.get("ProjectionType", "equirectangular").lower() != "equirectangular":
        raise OmniXError(f"{name} is {tags['ProjectionType']}. Convert it to equirectangular.")

    def number(tag: str, default: float) -> float:
        try:
            return float(np.asarray_chkfinite(float(tags.get(tag) or default)))
        except ValueError as error:
            raise OmniXError(f"GPano:{tag} in {name} is {tags[tag]!r}. Give a number.") from error

    width = number("CroppedAreaImageWidthPixels", image.width)
    height = number("CroppedAreaImageHeightPixels", width * image.height / image.width)
    full_width = number("FullPanoWidthPixels", width)
    full_height = number(
        "FullPanoHeightPixels", full_width / 2 if "FullPanoWidthPixels" in tags else height
    )
    left, top = number("CroppedAreaLeftPixels", 0), number("CroppedAreaTopPixels", 0)
    tilt = number("PosePitchDegrees", 0), number("PoseRollDegrees", 0)
    if width >= full_width and abs(full_height - height) <= 2:
        return Placement(0, 0, 1, 1, *tilt) if any(tilt) else None
    fits = 0 < width <= full_width and height > 0 and 0 <= top <= full_height - height + 2
    if not fits or not all(
        abs(ratio - 1) < SLACK
        for ratio in (width / height * image.height / image.width, full_width / full_height / 2)
    ):
        raise OmniXError(
            f"{name} is {image.width} x {image.height}, but its GPano tags describe {width:g} x "
            f"{height:g} of {full_width:g} x {full_height:g}. Correct the tags, or remove them."
        )
    shares = left / full_width, top / full_height, width / full_width, height / full_height
    return Placement(*shares, *tilt)


def packet(size: tuple[int, int], box: tuple[int, int, int, int]) -> bytes:
    """XMP for an image that is the `box` of a level sphere of that size."""
    left, top, right, bottom = box
    tags = {
        "ProjectionType": "equirectangular",
        "UsePanoramaViewer": True,
        "FullPanoWidthPixels": size[0],
        "FullPanoHeightPixels": size[1],
        "CroppedAreaImageWidthPixels": right - left,
        "CroppedAreaImageHeightPixels": bottom - top,
        "CroppedAreaLeftPixels": left,
        "CroppedAreaTopPixels": top,
    }
    attributes = " ".join(f'GPano:{name}="{value}"' for name, value in tags.items())
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description rdf:about="" xmlns:GPano="{NAMESPACE}" {attributes}/>'
        "</rdf:RDF></x:xmpmeta>"
    ).encode()
