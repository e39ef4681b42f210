"""Choose where to look from next."""

from typing import TYPE_CHECKING

import numpy as np

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.caster import Caster
from omnix_sdk.scene.grid import Array
from omnix_sdk.scene.space import Space

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

CANDIDATES, RAYS = 80, 3000
CLEARANCE = 0.25  # metres
REACH = 8.0  # metres from the first camera
FLOOR_WEIGHT = 5.0  # People and robots miss floor the most.
MIN_GAIN = 0.01  # square metres


def best_viewpoint(scene: "Scene") -> Array | None:
    space, caster, rng = Space(scene), Caster(scene), np.random.default_rng(len(scene.guesses))
    corners = scene.corners()
    low = np.maximum(corners.min(axis=0), scene.origin - REACH)
    high = np.minimum(corners.max(axis=0), scene.origin + REACH)
    spots = rng.uniform(low, high, (40 * CANDIDATES, 3)).astype(np.float32)
    spots[:, 1] = scene.origin[1] * rng.choice([1, 1, 0.4], len(spots))  # Some look under tables.
    spots = spots[space.seen_empty(spots)][: 3 * CANDIDATES]
    room = caster.cast(spots[:, None], equirect.spread_rays(200)).distance.min(
        axis=1, initial=np.inf
    )
    spots, rays = spots[room > CLEARANCE][:CANDIDATES], equirect.spread_rays(RAYS)

    def gain(spot: Array) -> float:
        """The area that is missing from there, if walls and floor go on."""
        hits = caster.cast(spot, rays)
        looks, seen = rays[hits.holes], hits.distance[hits.holes]
        lengths, normals = space.to_walls(spot, looks)
        slant = np.where(lengths < seen, -grid.dot(normals, looks), 1).clip(0.3)
        weights = np.where((normals[:, 1] > 0.9) & (lengths < seen), FLOOR_WEIGHT, 1)
        areas = np.minimum(lengths, seen).clip(max=REACH / 2) ** 2 / slant
        return float(4 * np.pi / RAYS * weights @ areas)

    gains = np.array([gain(spot) for spot in spots])
    return spots[gains.argmax()] if gains.max(initial=0) > MIN_GAIN else None
