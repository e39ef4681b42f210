"""Colliders as convex solids, for engines that know no other kind."""

from typing import TYPE_CHECKING

import numpy as np

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.colliders import Colliders
from omnix_sdk.scene.grid import Array, Mask
from omnix_sdk.scene.mesh import by_area
from omnix_sdk.scene.space import Space

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

THICK, THIN = 0.2, 0.04  # metres; thick where there is room, to stop fast bodies
FENCE, LONGEST_FENCE = 0.5, 5.0


def convex_solids(scene: "Scene", shapes: Colliders) -> list[Array]:
    """The corners of each. They grow away from their camera, and stop short of free space."""
    space, solids = Space(scene), []

    def intrudes(backs: Array, views: int | None) -> Mask:
        """For ... x corners x 3."""
        centres = backs.mean(axis=-2, keepdims=True)
        return np.asarray(space.seen_empty((backs + centres) / 2, views).any(axis=-1))

    for view, (tops, surface) in zip(scene.views, shapes.seen, strict=True):
        surface = _not_edge_on(surface, view.origin)
        thin = _prisms(surface, view.origin, THIN, 1.5 * THIN)
        if view is scene:
            thick = _prisms(surface, view.origin, THICK, 1.5 * THICK)
            slim = intrudes(thick[:, 3:], None) | _is_narrow(thick, view.origin, space)
            solids += [*np.where(slim[:, None, None], thin, thick)]
            solids += [_slab(outline, view.origin, 1.5 * THICK) for outline in tops]
        else:
            # Such a guess is the back of a seen surface, which has a solid of its own.
            solids += [*thin[~intrudes(thin[:, 3:], 1)]]
            slabs = (_slab(outline, view.origin, 1.5 * THIN) for outline in tops)
            solids += [x for x in slabs if not intrudes(x[len(x) // 2 :], 1)]
    fence = _not_edge_on(shapes.fence, scene.origin)
    return [*solids, *_prisms(fence, scene.origin, FENCE, LONGEST_FENCE)]


def _is_narrow(prisms: Array, origin: Array, space: Space) -> Mask:
    """With free space close on both sides, as a chair's leg has, a thing is hardly deep."""
    centres = prisms.mean(axis=1)
    aside = THICK / 2 * equirect.normalise(np.cross(centres - origin, (0, 1, 0)))
    return space.seen_empty(centres + aside, 1) & space.seen_empty(centres - aside, 1)


def _prisms(triangles: Array, origin: Array, thickness: float, longest: float) -> Array:
    """T x 6 x 3: each triangle, then its back."""
    lengths = thickness / _facing(triangles, origin).clip(thickness / longest)
    backs = triangles + equirect.normalise(triangles - origin) * lengths[..., None]
    return np.concatenate([triangles, backs], axis=1)


def _slab(outline: Array, origin: Array, depth: float) -> Array:
    return np.concatenate([outline, outline + depth * equirect.normalise(outline - origin)])


def _not_edge_on(triangles: Array, origin: Array) -> Array:
    """The others would give solids with no volume."""
    return triangles.compress(_facing(triangles, origin).min(axis=1) > 0.01, axis=0)


def _facing(triangles: Array, origin: Array) -> Array:
    normals = equirect.normalise(by_area(triangles))
    return np.asarray(np.abs(grid.dot(equirect.normalise(triangles - origin), normals[:, None])))
