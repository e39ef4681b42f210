"""A textured mesh in metres."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from omnix_sdk import limits
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike, atomic_path, check_writable
from omnix_sdk.panorama import Panorama, PanoramaLike, as_panorama
from omnix_sdk.scene.calibrate import calibrate
from omnix_sdk.scene.glb import write_glb
from omnix_sdk.scene.mesh import Mesh, triangulate

CAMERA_HEIGHT = 1.6
MAX_TRIANGLES = 100_000
WRITERS = {".glb": write_glb}


@dataclass(frozen=True, repr=False, eq=False)
class Scene:
    """+Y is up, and the floor lies at y = 0."""

    mesh: Mesh
    origin: Floats  # where the panorama's camera stands
    panorama: Panorama  # with its distance in metres

    @classmethod
    def from_panorama(
        cls,
        panorama: PanoramaLike,
        *,
        camera_height: float = CAMERA_HEIGHT,
        max_triangles: int = MAX_TRIANGLES,
    ) -> "Scene":
        """Lift a panorama that has distance. `camera_height`, in metres, scales a relative one."""
        limits.check(camera_height=camera_height, max_triangles=max_triangles)
        calibrated, height = calibrate(as_panorama(panorama), camera_height)
        origin = np.array([0, height, 0], np.float32)
        mesh = triangulate(calibrated.maps["distance"], origin, max_triangles)
        return cls(mesh, origin, calibrated)

    def save(self, path: PathLike, *, unlit: bool = False) -> None:
        """Write the format that the suffix names. `unlit` shows the panorama as it was shot."""
        check_destination(path)
        with atomic_path(path) as draft:
            WRITERS[Path(path).suffix.lower()](draft, self.mesh, self.panorama, unlit)

    def __repr__(self) -> str:
        size = " x ".join(f"{side:.1f}" for side in np.ptp(self.mesh.vertices, axis=0))
        return f"Scene({len(self.mesh.faces):,} triangles, {size} m)"


def check_destination(path: PathLike) -> None:
    """Raise now whatever saving a scene at `path` would."""
    if Path(path).suffix.lower() not in WRITERS:
        raise OmniXError(f"Cannot write a scene as {path}. End the name in {', '.join(WRITERS)}.")
    check_writable(path, folder=False)
