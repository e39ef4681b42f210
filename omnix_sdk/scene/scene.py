"""A textured mesh in metres.

The steps of making one need SciPy, which is slow to import, so they load at first use.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from omnix_sdk import limits
from omnix_sdk.equirect import Floats
from omnix_sdk.files import PathLike
from omnix_sdk.panorama import Panorama, PanoramaLike, as_panorama
from omnix_sdk.scene import formats
from omnix_sdk.scene.mesh import Mesh
from omnix_sdk.scene.report import Calibration, Report

CAMERA_HEIGHT = 1.6
MAX_TRIANGLES = 100_000
FINE_BUDGET = 400_000  # more triangles than this can use a map 1024 high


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

        return cls(**glb.read(Path(path)))

    def save(self, path: PathLike, *, unlit: bool = False, points: bool = False) -> None:
        """Write the format that the suffix names.

        `unlit` shows the panorama as it was shot. `points` makes a PLY a point cloud.
        """
        formats.write(Path(path), self, formats.Options(unlit, points))

    def report(self) -> Report:
        """Its size, what was calibrated, and what the camera could not see."""
        from omnix_sdk.scene.coverage import Coverage

        view, up = Coverage(self), self.rotation[:, 1]
        return Report(
            size=tuple(np.ptp(self.mesh.vertices, axis=0).tolist()),
            triangles=sum(len(mesh.faces) for mesh in self.meshes.values()),
            calibration=self.calibration,
            levelled=float(np.degrees(np.arctan2(np.hypot(up[0], up[2]), up[1]))),
            sky=view.sky,
            unknown=view.unknown,
            unseen_floor=view.unseen_floor(),
        )

    @property
    def meshes(self) -> dict[str, Mesh]:
        """The meshes that are present, under the names that they have in files."""
        return {"surface": self.mesh} | ({"backdrop": self.backdrop} if self.backdrop else {})

    def __repr__(self) -> str:
        size = " x ".join(f"{side:.1f}" for side in np.ptp(self.mesh.vertices, axis=0))
        return f"Scene({len(self.mesh.faces):,} triangles, {size} m)"
