"""Cast rays at a scene's meshes."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene

from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Array, Mask

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene


class Hits(NamedTuple):
    distance: Array  # infinite where a ray meets nothing
    view: Array  # the index among `Scene.views` of the mesh that it met
    face: Array  # counted through `Scene.parts`
    sky: Mask
    behind: Mask  # it met the back of a surface, whose other side nobody has seen

    @property
    def holes(self) -> Mask:
        return np.asarray(np.isinf(self.distance) | self.behind)


class Caster:
    def __init__(self, scene: "Scene") -> None:
        self._embree, parts = EmbreeScene(robust=True), scene.parts
        for part in parts:
            TriangleMesh(
                self._embree, part.mesh.vertices.astype("f4"), part.mesh.faces.astype("i4")
            )
        # A miss has the index -1.
        self._view = np.array([*(scene.views.index(part.view) for part in parts), -1])
        self._first_face = np.cumsum([0, *(len(part.mesh.faces) for part in parts)])
        self._sky = np.array([*(not part.solid for part in parts), False])

    def cast(self, origins: Array, rays: Array) -> Hits:
        flat = (np.array(x, "f4").reshape(-1, 3) for x in np.broadcast_arrays(origins, rays))
        starts, directions = flat
        found = self._embree.run(starts, directions, output=1)
        part = found["geomID"]
        behind = (part >= 0) & (
            grid.dot(np.where(part[:, None] >= 0, found["Ng"], 0), directions) > 0
        )
        distance = np.where(part >= 0, found["tfar"], np.inf)
        shape = np.broadcast_shapes(origins.shape, rays.shape)[:-1]
        face = self._first_face[part] + found["primID"]
        columns = distance, self._view[part], face, self._sky[part] & ~behind, behind
        return Hits._make(x.reshape(shape) for x in columns)
