"""The triangle mesh that a scene holds."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from omnix_sdk.equirect import Floats


class Mesh(NamedTuple):
    vertices: Floats  # V x 3
    normals: Floats  # V x 3
    tangents: Floats  # V x 3, towards the panorama's right; normal x tangent is towards its top
    uv: Floats  # V x 2, from the panorama's top left
    faces: NDArray[np.uint32]  # F x 3, counter-clockwise as the camera sees them

    def moved(self, rotation: Floats, origin: Floats) -> "Mesh":
        """Rotated about the camera, which is then put at `origin`."""
        vertices, normals, tangents = (vectors @ rotation.T for vectors in self[:3])
        return self._replace(vertices=vertices + origin, normals=normals, tangents=tangents)

    @property
    def uv_from_bottom(self) -> Floats:
        """Texture coordinates as OBJ and USD count them."""
        return np.column_stack([self.uv[:, 0], 1 - self.uv[:, 1]])


def by_area(triangles: NDArray[Any]) -> NDArray[Any]:
    """The normals of T x 3 x 3, each twice as long as its triangle's area."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
