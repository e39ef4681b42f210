"""Reshape a distance map so that its slopes follow its normals."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg, splu

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Array, Mask

REACH = 0.5  # radians; normals decide the shape within this, and distance beyond it
EDGE = 2.5  # a step that misses the normals' slope by this many pixel angles is a depth edge
LOOSE = 0.01  # the weight with which a link keeps the step that it had
BLOCK = 8  # pixels along a cell of the coarse problem


def follow_normals(distance: Array, normal: Array, known: Mask, clipped: Mask) -> Array:
    """Depth edges keep their size. The `clipped` pixels have normals but no usable distance."""
    rays = equirect.rays(len(distance))
    far_rays, far_normal = grid.following(rays), grid.following(normal)
    here, there, back, ahead = (
        (-grid.dot(normals, along)).clip(0.02)
        for normals in (normal, far_normal)
        for along in (rays, far_rays)
    )
    # Each pixel's plane carries the step as far as the border between the two.
    slopes = np.log(here / (here + there) * (back + ahead) / ahead)
    misses = slopes - grid.steps(np.log(distance))

    trust = np.exp(-((misses / (EDGE * grid.pitch(distance))) ** 2))
    trust[grid.within(clipped)] = 1
    # Seen edge-on, a small error in a normal is a large one in distance.
    trust *= (np.minimum(here, ahead) / 0.3).clip(max=1) ** 2 * grid.within(known)
    weights = trust + np.where(grid.within(clipped | ~known), 1e-4, LOOSE)
    anchors = _anchors(distance) * np.where(clipped | ~known, 1e-3, 1)
    return distance * _factors(weights, trust * misses, anchors, np.zeros_like(distance))


def pull_towards(distance: Array, goal: Array, joined: Mask) -> Array:
    """Take `goal` wherever it is not NaN, and carry the surface around it along."""
    held = ~np.isnan(goal)
    weights = np.where(joined, 1.0, LOOSE)
    anchors = np.where(held, 4.0, 20 * _anchors(distance))
    wanted = np.where(held, np.log(goal / distance), 0)
    moved = distance * _factors(weights, np.zeros_like(weights), anchors, wanted)
    return np.where(held, goal, moved)


def _anchors(distance: Array) -> Array:
    shares = grid.shares(len(distance))
    return np.asarray((grid.pitch(distance) / REACH) ** 2 * shares / shares.max())


def _factors(weights: Array, pushes: Array, anchors: Array, wanted: Array) -> Array:
    """exp(x), for the x that best has steps of `pushes / weights` and values of `wanted`."""
    weights, pushes = weights.copy(), pushes.copy()
    weights[0, -1] = pushes[0, -1] = 0
    index = np.arange(anchors.size, dtype=np.int32).reshape(anchors.shape)
    ends = np.tile(index.ravel(), 2), grid.following(index).ravel()
    links = sparse.csr_array((weights.ravel(), ends), shape=(index.size,) * 2)
    diagonal = ((weights + grid.shifted(weights, 1)).sum(axis=0) + anchors).ravel()
    system = (sparse.diags_array(diagonal) - links - links.T).tocsr()
    loads = (grid.shifted(pushes, 1) - pushes).sum(axis=0) + anchors * wanted

    # Solving a coarse copy exactly removes the smooth error that iteration is slow at.
    rows, columns = np.indices(index.shape) // BLOCK
    cells = (rows * (columns.max() + 1) + columns).ravel()
    gather = sparse.csr_array((np.ones(index.size), (cells, index.ravel())))
    coarse = splu((gather @ system @ gather.T).tocsc())
    hint = LinearOperator(system.shape, lambda x: x / diagonal + coarse.solve(gather @ x)[cells])
    solution, _ = cg(system, loads.ravel(), rtol=1e-3, maxiter=100, M=hint)
    return np.asarray(np.exp(solution.clip(-2, 2)).reshape(index.shape), np.float32)
