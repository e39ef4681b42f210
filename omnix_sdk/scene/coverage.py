"""How much of a scene its camera saw."""

from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial import ConvexHull

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.distance import working_distance
from omnix_sdk.scene.grid import Array

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

ROWS = 256
OUTDOORS = 0.2  # a scene with a larger share of its view open is no room


class Coverage:
    def __init__(self, scene: "Scene") -> None:
        self._scene, self.distance = scene, working_distance(scene.panorama, ROWS)
        shares = grid.shares(len(self.distance))
        self.sky = float(shares[np.isposinf(self.distance)].sum())
        self.unknown = float(shares[np.isnan(self.distance)].sum())

    def distance_towards(self, points: Array) -> Array:
        """What the camera measured in the direction of each point of the scene."""
        local = (points - self._scene.origin) @ self._scene.rotation
        return np.asarray(self.distance[equirect.pixel_of(local, len(self.distance))])

    def typical_distance(self) -> float:
        return float(np.median(self.distance[grid.sample(np.isfinite(self.distance), 1000)]))

    def unseen_floor(self) -> float:
        """The share of y = 0, within the scene's convex footprint, where no floor is."""
        hull = ConvexHull(self._scene.mesh.vertices[:, ::2], qhull_options="QJ")
        spots = np.random.default_rng(0).uniform(hull.min_bound, hull.max_bound, (5000, 2))
        spots = spots[(spots @ hull.equations[:, :2].T + hull.equations[:, 2] < 0).all(axis=1)]
        points = np.insert(spots, 1, 0, axis=1)
        seen = np.zeros(len(points), bool)
        for view in self, *map(Coverage, self._scene.guesses):
            expected = np.linalg.norm(points - view._scene.origin, axis=1)
            seen |= np.abs(view.distance_towards(points) / expected - 1) < 0.1
        return float(1 - seen.sum() / max(1, len(seen)))
