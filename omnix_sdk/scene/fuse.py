"""Turn the filled holes of a view into new surface that contradicts nothing already seen."""

from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from scipy import ndimage

from omnix_sdk import equirect, limits, masks
from omnix_sdk.panorama import Panorama
from omnix_sdk.scene import edges, fitting, grid, meshing
from omnix_sdk.scene.caster import Caster
from omnix_sdk.scene.grid import Array, Mask
from omnix_sdk.scene.report import Calibration
from omnix_sdk.scene.space import Space

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

OVERLAP = 2  # pixels by which new surface is tucked behind the old, so that no crack remains
TUCK = 1.003
# A guess is an object, and not the wall or floor behind it, only if it is this much nearer,
# is no smear along the line of sight, and does not face the way that wall does.
OBJECT_SHARE, STEEPEST, SAME_FACING = 0.75, 2.0, np.cos(np.radians(30))
MAJORITY = 0.6


def guess_view(
    scene: "Scene", position: Array, view: Panorama, holes: Mask, budget: int
) -> "Scene | None":
    """The holes as a scene of their own. None if there is nothing in them but sky."""
    given, settled = grid.nearest(view.maps["distance"], len(holes)), copy(view)
    normal = None if view.normal is None else grid.nearest(view.normal, len(holes))
    patch, facing = _settle(scene, position, given, normal, holes)
    if not np.isfinite(patch).any():
        return None
    settled.distance = np.where(holes, patch, given)
    if normal is not None:
        settled.normal = np.where((holes & facing.any(axis=-1))[..., None], facing, normal)
    share = max(budget - budget // 10, limits.RANGES["max_triangles"][0])  # The rest is for lining.
    mesh, backdrop = meshing.triangulate(patch, int(share), edges.PREDICTED_JUMP)
    if backdrop:  # Sky must lie behind everything, from wherever it is seen.
        far = 1.05 * max(
            np.linalg.norm(x.vertices - position, axis=1).max() for x in scene.meshes.values()
        )
        backdrop = backdrop._replace(vertices=far * equirect.normalise(backdrop.vertices))
    pose = np.eye(3, dtype=np.float32), position
    guess = replace(
        scene,
        mesh=fitting.behind_the_seen(
            scene, mesh.moved(*pose), position, OVERLAP * grid.pitch(holes)
        ),
        backdrop=backdrop and backdrop.moved(*pose),
        origin=position,
        rotation=pose[0],
        panorama=settled,
        calibration=Calibration(),
        guesses=(),
        filled=holes,
    )
    left = budget - sum(len(x.faces) for x in guess.meshes.values())
    return replace(guess, mesh=fitting.lined(scene, guess, holes, left))


def _settle(
    scene: "Scene", position: Array, given: Array, normal: Array | None, holes: Mask
) -> tuple[Array, Array]:
    """The new surface's distance, NaN where there is none; and its normal where it is flat."""
    space, region = Space(scene), masks.grown(holes, OVERLAP)
    rays, margin = equirect.rays(len(holes))[region], ~holes[region]
    sources = ndimage.distance_transform_edt(~holes, return_distances=False, return_indices=True)
    guessed = given[tuple(sources)]
    guess, (limit, facing) = guessed[region], space.to_walls(position, rays)
    hits = Caster(scene).cast(position, rays)
    lids = hits.behind & ~margin & (hits.distance < limit)  # the backs of surfaces that were seen
    limit[lids], facing[lids] = hits.distance[lids] / TUCK, -rays[lids]

    def is_hidden(lengths: Array, among: Mask) -> Mask:
        hidden = among.copy()
        hidden[among] = ~space.seen_empty(position + rays[among] * lengths[among, None])
        return hidden

    possible = is_hidden(guess, guess < limit)
    likely = possible & (guess < OBJECT_SHARE * limit) & _faces_camera(guessed)[region]
    if normal is not None:
        likely &= ~(grid.dot(normal[region], facing) > SAME_FACING)
    flat = np.isfinite(limit) & ~(possible & _majority(likely, region))
    lengths = np.where(flat, limit, guess)
    unbounded = np.isinf(limit) & np.isfinite(lengths)
    lengths[unbounded] = _out_of_sight(space, position, rays[unbounded], lengths[unbounded])

    tucked = margin & np.isfinite(given[region]) & np.isfinite(lengths)
    lengths[tucked] = np.maximum(lengths, given[region] * TUCK)[tucked]
    lengths[tucked & ~is_hidden(lengths, tucked)] = np.nan
    patch, normals = np.full_like(given, np.nan), np.zeros((*given.shape, 3), np.float32)
    patch[region], normals[region] = lengths, facing * flat[:, None]
    return patch, normals


def _majority(votes: Mask, region: Mask) -> Mask:
    """For each pixel of `region`, the verdict of its part of it, so that no shreds remain."""
    balance = np.zeros(region.shape, np.float32)
    balance[region] = votes - MAJORITY
    for _ in range(2):
        balance = ndimage.uniform_filter(balance, len(region) // 12, mode=("nearest", "wrap"))
    return np.asarray(balance[region] > 0)


def _faces_camera(distance: Array) -> Mask:
    steps = np.abs(grid.steps(np.log(distance.clip(1e-6, 1e9))))
    return np.asarray(steps.max(axis=0) < STEEPEST * grid.pitch(distance))


def _out_of_sight(space: Space, position: Array, rays: Array, lengths: Array) -> Array:
    """The lengths, changed as little as it takes to end where the first camera could not see."""
    lengths, pending = lengths.copy(), np.arange(len(lengths))
    for power in [0, *(sign * step**1.5 for step in range(1, 25) for sign in (1, -1))]:
        tried = lengths[pending] * 1.03**power
        hidden = ~space.seen_empty(position + rays[pending] * tried[:, None], views=1)
        lengths[pending[hidden]], pending = tried[hidden], pending[~hidden]
    lengths[pending] = np.inf  # All of this ray was seen to be open.
    return lengths
