"""Find the large planes of a bumpy distance map, and the pixels on each."""

import numpy as np

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.facets import find_facets
from omnix_sdk.scene.floor import Plane
from omnix_sdk.scene.grid import Array, Mask

NONE = -1
SAME_PLANE = np.cos(np.radians(4))
MAX_CURVE = np.cos(np.radians(3.5))  # of a plane's normals around their mean
MAX_LEAN = np.radians(5)  # nearer than this to upright or level, a plane is made so
MAX_SAG = 0.2  # of the camera's height
MIN_SHARE = 2e-3  # of the sphere; a smaller facet can join a plane, but not found one


def find_planes(
    distance: Array, normal: Array, known: Mask, joined: Mask, floor: Plane | None
) -> tuple[list[Plane], Array]:
    """The planes, the floor first if there is one, and each pixel's index among them or `NONE`.

    `normal` should be smoothed. `joined` marks the links that cross no depth edge.
    """
    rays = equirect.rays(len(distance))
    points, shares = rays * distance[..., None], grid.shares(len(distance))
    planes, labels = [], np.full(distance.shape, NONE, np.int16)
    if floor is not None:
        floor, on_floor = _settle_floor(floor, points, normal, known, joined)
        planes.append(floor)
        labels[on_floor] = 0
    for facet in find_facets(normal, known & (labels == NONE), joined):
        plane = _plane_of(points[facet], normal[facet], shares[facet], planes, floor)
        if plane is None:
            continue
        leeway = (0.03 * distance[facet] / plane.height).clip(max=0.2)
        near = np.abs(points[facet] @ plane.gradient - 1) < leeway
        if near.mean() > 0.7:  # Flattening a part of a surface would leave a step in it.
            if not any(plane is other for other in planes):
                planes.append(plane)
            index = [plane is other for other in planes].index(True)
            labels[facet] = np.where(near, index, NONE)
    if planes:
        _extend(labels, planes, rays, distance, joined & grid.within(known))
    return planes, labels


def plane_distance(planes: list[Plane], labels: Array) -> Array:
    """The distance to each pixel's plane; NaN where it has none."""
    gradients = np.array([*(plane.gradient for plane in planes), [np.nan] * 3], np.float32)
    return 1 / grid.dot(gradients[labels], equirect.rays(len(labels)))


def _settle_floor(
    floor: Plane, points: Array, normal: Array, known: Mask, joined: Mask
) -> tuple[Plane, Mask]:
    shares, lengths = grid.shares(len(points)), np.linalg.norm(points, axis=-1)

    def pixels(plane: Plane) -> Mask:
        leeway = (0.04 + 0.01 * lengths / plane.height).clip(max=0.2)
        level = normal @ plane.normal > np.cos(np.radians(35))
        return np.asarray(known & level & (np.abs(points @ plane.gradient - 1) < leeway))

    on_floor = pixels(floor)
    if not on_floor.any():
        return floor, on_floor
    up = equirect.normalise(np.median(normal[grid.sample(on_floor, 2000)], axis=0))
    settled = Plane(up, float(np.average(-points[on_floor] @ up, weights=shares[on_floor])))
    on_floor = pixels(settled)

    # A predicted floor may sag or rise further. It is still floor until a riser or an edge.
    level = known & (normal @ up > np.cos(np.radians(12)))
    level &= np.abs(points @ settled.gradient - 1) < MAX_SAG
    regions = grid.regions(joined & grid.within(level))
    settled_share = np.bincount(regions.ravel(), on_floor.ravel()) / np.bincount(regions.ravel())
    return settled, on_floor | level & (settled_share[regions] > 0.2)


def _plane_of(
    points: Array, normals: Array, shares: Array, planes: list[Plane], floor: Plane | None
) -> Plane | None:
    """The plane that a facet lies on: one of `planes`, or a new one."""
    mean = np.average(normals, axis=0, weights=shares)
    facing = equirect.normalise(mean)
    lengths = np.linalg.norm(points, axis=1)
    for plane in planes:
        parallel = plane.normal @ facing > SAME_PLANE
        if parallel and abs(np.median((points @ plane.normal + plane.height) / lengths)) < 0.01:
            return plane
    if shares.sum() < MIN_SHARE or np.linalg.norm(mean) < MAX_CURVE:
        return None
    if floor is not None:
        rise = facing @ floor.normal
        if abs(rise) < np.sin(MAX_LEAN):
            facing = equirect.normalise(facing - rise * floor.normal)
        elif abs(rise) > np.cos(MAX_LEAN):
            facing = np.sign(rise) * floor.normal
    height = float(np.quantile(-points @ facing, 0.5, weights=shares, method="inverted_cdf"))
    edge_on = height < 0.1 * np.median(lengths)
    return None if edge_on else Plane(facing, height)


def _extend(labels: Array, planes: list[Plane], rays: Array, distance: Array, joined: Mask) -> None:
    """Grow planes over the rounded corners between them, up to the lines where they meet."""
    gradients = np.array([plane.gradient for plane in planes])
    passable = np.concatenate([joined, grid.shifted(joined, 1)])
    for round_ in range(10):
        others = grid.neighbours(labels)
        side, y, x = np.nonzero(passable & (others != NONE) & (others != labels))
        mine, theirs, ray = labels[y, x], others[side, y, x], rays[y, x]
        down, right = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])[side].T
        their_ray = rays[y + down, (x + right) % labels.shape[1]]
        difference = gradients[theirs] - gradients[mine]
        gap, their_gap = grid.dot(difference, ray), grid.dot(difference, their_ray)
        past_the_line = (gap * their_gap > 0) & (np.abs(gap) < 0.92 * np.abs(their_gap))
        misfit = np.abs(grid.dot(gradients[theirs], ray) * distance[y, x] - 1)
        take = np.where(
            mine == NONE, (misfit < 0.02) & (round_ < 3), past_the_line & (misfit < 0.1)
        )
        labels[y[take], x[take]] = theirs[take]
