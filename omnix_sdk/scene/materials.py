"""A scene's textures and its default light."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from omnix_sdk import equirect, images, previews
from omnix_sdk.scene import grid
from omnix_sdk.scene.coverage import OUTDOORS, Coverage
from omnix_sdk.scene.grid import Array
from omnix_sdk.scene.mesh import Mesh
from omnix_sdk.strips import in_strips

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Part, Scene

MAX_COLOUR_ROWS, MAX_DATA_ROWS = 4096, 1024
# A normal that strays further from the mesh's belongs to the surface next door.
RELIEF_FADE = np.cos(np.radians([50, 35]))


class Textures:
    """Equirectangular images, each made at first use. One is None if its maps are absent."""

    def __init__(self, scene: "Scene", unlit: bool) -> None:
        self._scene, self._panorama = scene, scene.panorama
        # Without albedo the only colours have the light baked in, and must not be lit again.
        self.lit = not unlit and scene.panorama.albedo is not None

    @cached_property
    def photo(self) -> Image.Image:
        return self._picture("rgb", min(len(self._panorama.rgb), MAX_COLOUR_ROWS))

    @cached_property
    def albedo(self) -> Image.Image | None:
        if self._panorama.albedo is None:
            return None
        albedo = self._picture("albedo", min(len(self._panorama.albedo), MAX_COLOUR_ROWS))
        return add_detail(albedo, self.photo) if self.photo.height > albedo.height else albedo

    @cached_property
    def finish(self) -> Image.Image | None:
        """Roughness in green and metallic in blue, as glTF packs them."""
        maps = {k: x for k, x in self._panorama.maps.items() if k in ("roughness", "metallic")}
        if not maps:
            return None
        rows = min(max(map(len, maps.values())), MAX_DATA_ROWS)
        white, black = (Image.new("L", (2 * rows, rows), level) for level in (255, 0))
        given = {name: self._picture(name, rows) for name in maps}
        return Image.merge(
            "RGB", [white, given.get("roughness", white), given.get("metallic", black)]
        )

    @cached_property
    def relief(self) -> Image.Image | None:
        """The tangent-space normal map, with green pointing up the image."""
        if self._panorama.normal is None:
            return None
        rows = int(np.clip(len(self._panorama.normal), 256, MAX_DATA_ROWS))
        normal = np.nan_to_num(grid.bilinear(self._panorama.normal, rows))
        normal = equirect.normalise(normal @ self._scene.rotation.T)
        local = np.stack([grid.dot(normal, axis) for axis in _frames(self._scene.mesh, rows)], -1)
        local[..., :2] *= np.interp(local[..., 2:], RELIEF_FADE, (0, 1))
        local[..., 2] = np.sqrt(1 - grid.dot(local[..., :2], local[..., :2]).clip(max=1))
        # The margin keeps a flat surface from flickering between 127 and 128.
        return Image.fromarray(images.to_bytes((local + 1) / 2 + 0.49 / 255))

    def _picture(self, name: str, rows: int) -> Image.Image:
        return previews.preview(name, self._panorama.arrays[name], rows)


def textured_parts(scene: "Scene", unlit: bool) -> Iterator[tuple["Part", Textures, bool]]:
    """Each part with its view's textures, and whether light falls on it."""
    textures = {view: Textures(view, unlit) for view in scene.views}
    for part in scene.parts:
        yield part, textures[part.view], textures[part.view].lit and part.solid


class Light(NamedTuple):
    """A lamp at the camera or a sun, strong enough to show the albedo about as it is."""

    sun: bool
    intensity: float  # candela for the lamp, lux for the sun
    direction: Array = np.array([-0.36, -0.8, -0.48])  # the sun's, from over the camera's shoulder


def default_light(scene: "Scene") -> Light:
    view = Coverage(scene)
    if view.sky > OUTDOORS:
        return Light(sun=True, intensity=np.pi)
    return Light(sun=False, intensity=np.pi * view.typical_distance() ** 2)


def add_detail(albedo: Image.Image, photo: Image.Image) -> Image.Image:
    """Enlarge albedo to the photo's size, guided by it.

    Where the small photo has contrast, the albedo shows how much of that is paint and not
    shadow. Where it has none, finer detail is taken for paint.
    """

    def mean(values: Array) -> Array:
        return np.asarray(ndimage.uniform_filter(values, 5, mode=("nearest", "wrap")))

    def enlarged(values: Array, rows: slice) -> Array:
        margin = 2  # columns from across the seam, and rows from beyond the strip
        top, bottom = (x * albedo.height / photo.height for x in (rows.start, rows.stop))
        first = max(0, int(top) - margin)
        part, top, bottom = values[first : int(bottom) + margin], top - first, bottom - first
        wide = Image.fromarray(np.pad(part, ((0, 0), (margin, margin)), "wrap"))
        size = photo.width, rows.stop - rows.start
        box = margin, top, margin + albedo.width, bottom
        return np.asarray(wide.resize(size, Image.Resampling.BILINEAR, box))

    def detailed(paint: Image.Image, fine: Image.Image) -> Image.Image:
        levels, colour = np.array(fine), np.asarray(paint, np.float32)
        small = np.asarray(fine.convert("F").resize(albedo.size, Image.Resampling.BOX))
        variance = mean(small * small) - mean(small) ** 2
        covariance = mean(small * colour) - mean(small) * mean(colour)
        doubt = 4.0**2  # grey levels of contrast, squared, below which the ratio decides
        gain = (covariance + doubt * mean(colour) / (mean(small) + 4)) / (variance.clip(0) + doubt)
        gain = gain.clip(0, 3)

        def repaint(rows: slice) -> None:
            detail = (levels[rows] - enlarged(small, rows)) * enlarged(gain, rows)
            levels[rows] = (enlarged(colour, rows) + detail + 0.5).clip(0, 255)

        in_strips(repaint, photo.height, photo.width)
        return Image.fromarray(levels)

    return Image.merge("RGB", list(map(detailed, albedo.split(), photo.split())))


def _frames(mesh: Mesh, rows: int) -> tuple[Array, Array, Array]:
    """The tangent, bitangent and normal that a renderer will have at each texel."""
    corners = mesh.uv[mesh.faces] * np.array([2 * rows, rows], np.float32)
    canvas = Image.new("I", (2 * rows, rows))
    draw = ImageDraw.Draw(canvas)
    # Pillow includes a polygon's border, so let the large faces, whose frames are surest, win.
    sides = corners[:, 1:] - corners[:, :1]
    order = np.abs(np.linalg.det(sides)).argsort()
    for face, outline in zip(order.tolist(), corners[order].reshape(-1, 6).tolist(), strict=True):
        draw.polygon(outline, face)
    face = np.asarray(canvas)

    offsets = np.indices(face.shape[::-1], np.float32).T + 0.5 - corners[face, 0]
    shares = np.einsum("hwi,hwij->hwj", offsets, np.linalg.pinv(sides)[face]).clip(0, 1)
    weights = np.concatenate([(1 - shares.sum(axis=-1, keepdims=True)).clip(0), shares], axis=-1)
    tangent, normal = (
        equirect.normalise(np.einsum("hwk,hwki->hwi", weights, vectors[mesh.faces][face]))
        for vectors in (mesh.tangents, mesh.normals)
    )
    return tangent, np.cross(normal, tangent), normal
