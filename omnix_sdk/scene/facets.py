"""Facets: connected runs of pixels whose normals face the same way."""

import numpy as np
from scipy import ndimage

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Array, Mask

Facet = tuple[Array, Array]  # rows and columns

MAX_DIRECTIONS = 16
SPREAD = np.radians(8)
MIN_SHARE = 1e-4  # of the sphere
CONTRADICTION = np.cos(np.radians(15))  # bumps alone seldom tilt a whole facet this far
MIN_OVERRULED = 1e-3  # of the sphere, not counting the rim
RIM = 3  # pixels


def find_facets(normal: Array, free: Mask, joined: Mask) -> list[Facet]:
    """The facets among the `free` pixels, the largest first."""
    if not free.any():
        return []
    ways, _ = _directions(normal[grid.sample(free, 2000)], SPREAD / 2, MAX_DIRECTIONS)
    match = normal @ ways.T
    member = free & (match.max(axis=-1) > np.cos(SPREAD))
    regions = grid.regions(joined & grid.within(member) & (grid.steps(match.argmax(axis=-1)) == 0))
    sizes = np.bincount(regions.ravel(), (grid.shares(len(normal)) * member).ravel())
    large = np.where(sizes[regions] > MIN_SHARE, regions, -1)
    found = ndimage.value_indices(large, ignore_value=-1)
    return [found[region] for region in sorted(found, key=lambda region: -sizes[region])]


def overrule(normal: Array, facets: list[Facet], measured: Array) -> Array:
    """Turn each facet's normals to the distance's own, `measured`, where the two plainly differ.

    The model may turn one wall's normals further than another's, or call a sloped ceiling level.
    """
    normal, shares, rays = normal.copy(), grid.shares(len(normal)), equirect.rays(len(normal))
    labels = np.zeros(shares.shape, np.int32)
    for label, facet in enumerate(facets, start=1):
        labels[facet] = label
    # Near a facet's rim the distance is rounded, and says little about its direction.
    window = {"size": 2 * RIM + 1, "mode": ("nearest", "wrap")}
    inner = ndimage.minimum_filter(labels, **window) == ndimage.maximum_filter(labels, **window)
    for facet in facets:
        if shares[facet][inner[facet]].sum() < MIN_OVERRULED:
            continue
        claimed, seen = equirect.normalise(normal[facet].mean(axis=0)), measured[facet]
        sure = seen[inner[facet]]
        ways, support = _directions(sure[:: len(sure) // 300 + 1], SPREAD, 3)
        edge_on = -ways @ equirect.normalise(rays[facet].mean(axis=0)) < 0.2
        ways = ways[(support > 0.25) & ~edge_on]
        if (ways @ claimed < CONTRADICTION).any():
            changes = (ways - claimed) * (ways @ claimed < CONTRADICTION)[:, None]
            normal[facet] += changes[(seen @ ways.T).argmax(axis=1)]
    return equirect.normalise(normal)


def _directions(normals: Array, radius: float, most: int) -> tuple[Array, Array]:
    """The commonest directions, and the share of `normals` within `radius` of each."""
    closeness, left = normals @ normals.T, np.ones(len(normals), bool)
    alike = closeness > np.cos(radius)
    sums: list[Array] = []
    counts = []
    while len(sums) < most and left.any():
        mode = np.where(left, alike[:, left].sum(axis=1), -1).argmax()
        sums.append(normals[alike[mode] & left].sum(axis=0))
        counts.append((alike[mode] & left).sum())
        left &= closeness[mode] < np.cos(2 * radius)
        left[mode] = False
    return equirect.normalise(np.array(sums)), np.array(counts) / len(normals)
