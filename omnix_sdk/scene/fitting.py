"""Fit a guess's coarse triangles to the surface that is there already."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from omnix_sdk import equirect, masks
from omnix_sdk.scene import grid
from omnix_sdk.scene.caster import Caster
from omnix_sdk.scene.grid import Array, Mask
from omnix_sdk.scene.mesh import Mesh, by_area

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

# Places on a triangle that are checked against the seen surface, as weights of its corners.
PROBES = np.array([(a, b, 4 - a - b) for a in range(5) for b in range(5 - a)], np.float32) / 4
MARGIN, DEEPEST = 1.001, 1.03  # in distance from the first camera; any deeper is another surface
RIM_RAYS = 3
LINING = 0.9995  # of the distance to the back that it covers


def behind_the_seen(scene: "Scene", mesh: Mesh, position: Array, play: float) -> Mesh:
    """Triangles cut through the surface that they lie along, and would show from its side.

    They move away from the first camera, which cannot bring any other part into its view. From
    `position` no corner moves by more than the angle `play`, lest a crack open.
    """
    offsets, sights = mesh.vertices - scene.origin, mesh.vertices - position
    probes = PROBES @ offsets[mesh.faces]
    lengths = np.linalg.norm(probes, axis=-1)
    seen = Caster(replace(scene, guesses=())).cast(scene.origin, probes / lengths[..., None])
    ratios = MARGIN * seen.distance / lengths
    needed = ratios.max(axis=1, where=ratios < DEEPEST, initial=1) - 1
    # Vertices that were split for shading move together.
    _, point = np.unique(offsets, axis=0, return_inverse=True)
    pushes = np.zeros(len(offsets), np.float32)
    np.maximum.at(pushes, point[mesh.faces], needed[:, None])
    turning = np.linalg.norm(np.cross(offsets, sights), axis=1) / grid.dot(sights, sights)
    pushes = np.minimum(pushes[point], play / turning.clip(1e-6))
    return mesh._replace(vertices=mesh.vertices + offsets * pushes[:, None])


def lined(scene: "Scene", guess: "Scene", holes: Mask, budget: int) -> Mesh:
    """The guess's mesh, with a reversed copy of each face whose back still shows in the `holes`.

    Those are slivers, too thin to be meshed. Each copy has one colour.
    """
    fused, rays = replace(scene, guesses=(*scene.guesses, guess)), _rays_through(holes)
    hits = Caster(fused).cast(guess.origin, rays)
    solid = np.concatenate([np.full(len(x.mesh.faces), x.solid) for x in fused.parts])
    (backs,) = np.nonzero(hits.behind)
    backs = backs[solid[hits.face[backs]]]
    faces, first, counts = np.unique(hits.face[backs], return_index=True, return_counts=True)
    largest = np.argsort(-counts, kind="stable")[:budget]
    triangles = np.concatenate([x.vertices[x.faces] for x in fused.meshes.values()])[faces[largest]]
    corners = guess.origin + LINING * (triangles[:, ::-1] - guess.origin)

    normals = equirect.normalise(by_area(corners))
    tangents = equirect.normalise(corners[:, 1] - corners[:, 0])
    uv = np.column_stack(equirect.position_of(rays[backs[first[largest]]]))
    added = corners.reshape(-1, 3), *(x.repeat(3, axis=0) for x in (normals, tangents, uv))
    indices = len(guess.mesh.vertices) + np.arange(3 * len(corners)).reshape(-1, 3)
    pairs = zip(guess.mesh, (*added, indices), strict=True)
    return Mesh._make(np.concatenate([old, new.astype(old.dtype)]) for old, new in pairs)


def _rays_through(holes: Mask) -> Array:
    """One for each pixel, and more along the rims, where slivers pass between pixels."""
    rays = equirect.rays(len(holes))
    rims = rays[masks.grown(holes, 2) & masks.grown(~holes, 2)].repeat(RIM_RAYS, axis=0)
    jitter = np.random.default_rng(0).normal(0, grid.pitch(holes) / 2, rims.shape)
    return np.concatenate([rays[holes], equirect.normalise(rims + jitter)])
