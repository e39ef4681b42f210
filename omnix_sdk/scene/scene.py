"""A textured mesh in metres.

The steps of making one need SciPy, which is slow to import, so they load at first use.
"""

import base64
import html
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from omnix_sdk import limits, masks
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike
from omnix_sdk.panorama import Panorama, PanoramaLike, as_panorama
from omnix_sdk.scene import formats
from omnix_sdk.scene.mesh import Mesh
from omnix_sdk.scene.report import Calibration, Report

CAMERA_HEIGHT = 1.6
MAX_TRIANGLES = 100_000
GUESS_TRIANGLES = 10_000
FINE_BUDGET = 400_000  # more triangles than this can use a map 1024 high


class Part(NamedTuple):
    """A mesh, under the name that it has in files."""

    name: str
    mesh: Mesh
    view: "Scene"  # whose panorama is its texture
    solid: bool


@dataclass(frozen=True, repr=False, eq=False)
class Scene:
    """+Y is up, and the floor lies at y = 0.

    A pixel of `panorama` lies at `origin + rotation @ (ray * distance)`.
    """

    mesh: Mesh
    backdrop: Mesh | None  # sky and far windows: shown, but never solid
    origin: Floats  # where the panorama's camera stands
    rotation: Floats  # 3 x 3, which levelled the floor
    panorama: Panorama  # with its maps calibrated, in the camera's own frame
    calibration: Calibration
    guesses: tuple["Scene", ...] = ()  # the surface that each `explore` added
    filled: masks.Mask | None = None  # in a guess: the pixels of `panorama` that were holes

    @classmethod
    def from_panorama(
        cls,
        panorama: PanoramaLike,
        *,
        camera_height: float = CAMERA_HEIGHT,
        max_triangles: int = MAX_TRIANGLES,
        calibrate: bool = True,
        refine: bool | None = None,
        level: bool | None = None,
    ) -> "Scene":
        """Lift a panorama that has distance. `camera_height`, in metres, scales a relative one.

        `calibrate` recovers a relative distance's offset and the normals' turn. `refine` removes
        bumps and `level` makes the floor horizontal; by default both apply to relative distance.
        """
        from omnix_sdk.scene import calibrate as calibration
        from omnix_sdk.scene import edges, meshing

        limits.check(camera_height=camera_height, max_triangles=max_triangles)
        panorama = as_panorama(panorama)
        refine, level = (not panorama.metric if x is None else x for x in (refine, level))
        choices = calibration.Choices(camera_height, calibrate, refine, level)
        made = calibration.calibrate(
            panorama, 1024 if max_triangles > FINE_BUDGET else 512, choices
        )
        least_jump = edges.MEASURED_JUMP if panorama.metric and not refine else edges.PREDICTED_JUMP
        mesh, backdrop = meshing.triangulate(made.distance, max_triangles, least_jump)
        pose = rotation, origin = made.rotation.astype(np.float32), made.origin.astype(np.float32)
        backdrop = backdrop and backdrop.moved(*pose)
        return cls(mesh.moved(*pose), backdrop, origin, rotation, made.panorama, made.record)

    @classmethod
    def open(cls, path: PathLike) -> "Scene":
        """Read a GLB that `save` wrote."""
        from omnix_sdk.scene.formats import glb

        first, *others = glb.read(Path(path))
        return cls(**first, guesses=tuple(cls(**fields) for fields in others))

    def save(self, path: PathLike, *, unlit: bool = False, points: bool = False) -> None:
        """Write the format that the suffix names.

        `unlit` shows the panorama as it was shot. `points` makes a PLY a point cloud.
        """
        formats.write(Path(path), self, formats.Options(unlit, points))

    def render(self, position: Sequence[float] | Floats, height: int | None = None) -> Panorama:
        """Every map as seen from `position`. The result's `unknown` marks the holes."""
        from omnix_sdk.scene import render

        if height is None:
            height = 256 if len(self.panorama.rgb) <= 128 else 512
        limits.check(height=height)
        return render.render(self, render.read_position(position), height)

    def fuse(
        self,
        position: Sequence[float] | Floats,
        view: Panorama,
        holes: masks.MaskLike | None,
        *,
        max_triangles: int = GUESS_TRIANGLES,
    ) -> "Scene":
        """With the `holes` of a render added as guessed surface. `view` has them filled."""
        from omnix_sdk.scene import fuse, render

        limits.check(max_triangles=max_triangles)
        if view.distance is None or view.maps.keys() != self.panorama.maps.keys():
            raise OmniXError("The view lacks some of the scene's maps. Complete a render of it.")
        filled, _ = masks.to_fill(holes, None, view.distance.shape)
        place = render.read_position(position)
        guess = fuse.guess_view(self, place, view, filled, max_triangles) if filled.any() else None
        return replace(self, guesses=self.guesses + ((guess,) if guess else ()))

    def best_viewpoint(self) -> Floats | None:
        """The free position from which the most is missing; None if next to nothing is."""
        from omnix_sdk.scene import viewpoints

        return viewpoints.best_viewpoint(self)

    def report(self) -> Report:
        """Its size, what was calibrated, and what the camera could not see."""
        from omnix_sdk.scene.coverage import Coverage

        view, up = Coverage(self), self.rotation[:, 1]
        return Report(
            size=tuple(np.ptp(self.corners(), axis=0).tolist()),
            triangles=sum(len(mesh.faces) for mesh in self.meshes.values()),
            calibration=self.calibration,
            levelled=float(np.degrees(np.arctan2(np.hypot(up[0], up[2]), up[1]))),
            sky=view.sky,
            unknown=view.unknown,
            unseen_floor=view.unseen_floor(),
            guessed=sum(len(x.mesh.faces) for x in self.parts if x.view is not self),
        )

    @property
    def views(self) -> tuple["Scene", ...]:
        return self, *self.guesses

    @property
    def parts(self) -> list[Part]:
        prefixes = ["", *(f"guessed_{number}_" for number in range(1, len(self.views)))]
        return [
            Part(prefix + name, mesh, view, solid=name == "surface")
            for prefix, view in zip(prefixes, self.views, strict=True)
            for name, mesh in {"surface": view.mesh, "backdrop": view.backdrop}.items()
            if mesh
        ]

    @property
    def meshes(self) -> dict[str, Mesh]:
        return {part.name: part.mesh for part in self.parts}

    def corners(self) -> Floats:
        """Of all the surface, seen or guessed."""
        return np.concatenate([view.mesh.vertices for view in self.views])

    def __repr__(self) -> str:
        size = " x ".join(f"{side:.1f}" for side in np.ptp(self.corners(), axis=0))
        return f"Scene({sum(len(view.mesh.faces) for view in self.views):,} triangles, {size} m)"

    def _repr_html_(self) -> str:
        sheet = base64.b64encode(self.panorama._repr_png_() or b"").decode()
        report = html.escape(str(self.report()))
        return f'<pre>{report}</pre><img alt="Its maps" src="data:image/png;base64,{sheet}">'
