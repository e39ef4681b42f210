"""Reduce a sheet to a number of triangles, by moving rays onto their neighbours.

Both sides of a depth edge move together, which a general mesh simplifier would not promise.
A point is the 4-vector (ray, inverse distance), so that its distance from any plane, and its
angle from any great circle, are linear in it. Each point sums the squares of these in a quadric.
"""

import numpy as np

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Array, Mask
from omnix_sdk.scene.sheet import Sheet, directions, twins

OUTLINE_WEIGHT = 0.05  # an outline counts as a band of surface this many radians wide
TEXTURE_WEIGHT = 1e-4
THINNEST = 0.02  # a new triangle's height over its length
ROUND_SHARE = 0.45  # of the rays, the cheapest, are considered in each round
_ROW, _COLUMN = np.triu_indices(4)


def decimate(sheet: Sheet, count: int, shown: Mask) -> Sheet:
    """At most `count` faces, unless the junctions of depth edges need more.

    `shown` marks the points whose surface matters.
    """
    rays = directions(sheet.uv)
    points = np.column_stack([rays[sheet.ray], sheet.inverse])
    monomials = points[:, _ROW] * points[:, _COLUMN] * np.where(_ROW == _COLUMN, 1, 2)
    quadrics = _quadrics(sheet, points, shown)
    rng = np.random.default_rng(0)
    while (wanted := (len(sheet.faces) - count + 1) // 2) > 0:
        edges = _Edges(sheet)
        cost = np.full(len(edges.start), np.inf)
        free, torn = edges.movable(sheet.uv), edges.torn
        cost[free] = grid.dot(quadrics[edges.near[free]], monomials[edges.far[free]])
        cost[torn] += grid.dot(quadrics[edges.other_near[torn]], monomials[edges.other_far[torn]])

        best = edges.cheapest_safe(cost, rays)
        best = best[cost[best].argsort()][: min(3 * wanted, int(ROUND_SHARE * len(best)) + 1)]
        best = best[edges.apart(edges.start[best], len(rays), rng)][:wanted]
        if len(best) < min(wanted, 0.002 * len(sheet.faces)):
            break
        moved = np.arange(len(points))
        moved[edges.near[best]] = edges.far[best]
        moved[edges.other_near[best]] = edges.other_far[best]
        (gone,) = np.nonzero(moved != np.arange(len(points)))
        np.add.at(quadrics, moved[gone], quadrics[gone])
        flattened = np.concatenate([best, edges.twin[best]]) // 3
        sheet = sheet._replace(faces=moved[np.delete(sheet.faces, flattened, axis=0)])
    return sheet


class _Edges:
    """Each face's edges, from the ray `start` to the ray `end`, opposite the ray `apex`.

    `near` and `far` are the points at those ends; the `other` ones are those across the edge.
    """

    def __init__(self, sheet: Sheet) -> None:
        corners = sheet.ray[sheet.faces]
        self.start, self.end, self.apex = (np.roll(corners, -k, axis=1).ravel() for k in range(3))
        self.near, self.far = sheet.faces.ravel(), np.roll(sheet.faces, -1, axis=1).ravel()
        self.twin = twins(corners)
        self.other_near, self.other_far = self.far[self.twin], self.near[self.twin]
        self.torn = (self.near != self.other_near) | (self.far != self.other_far)

    def movable(self, uv: Array) -> Mask:
        """Rays slide along depth edges and the seam. Junctions and the poles stay."""
        tears = np.bincount(self.start[self.torn], minlength=len(uv))[self.start]
        on_seam, at_pole = uv[:, 0] == 0, uv[:, 1] % 1 == 0
        free = (tears == 0) | (tears == 2) & (self.near != self.other_near)
        return np.asarray(free & (on_seam[self.end] | ~on_seam[self.start]) & ~at_pole[self.start])

    def cheapest_safe(self, cost: Array, rays: Array) -> Array:
        """For each ray that has one, its cheapest edge that leaves no face folded or thin."""
        cost, best = cost.copy(), np.full(len(rays), -1)
        axes = np.ascontiguousarray(rays.T)
        facing, _ = _shape(axes, self.start[::3], self.end[::3], self.apex[::3])
        edges = np.arange(len(cost))
        for _ in range(4):
            start = self.start[edges]
            lowest = np.full(len(rays), np.finfo(float).max)
            np.minimum.at(lowest, start, cost[edges])
            cheapest = edges[cost[edges] == lowest[start]]
            best[self.start[cheapest]] = cheapest
            edges = edges[best[start] >= 0]
            target, end, apex = self.end[best[self.start[edges]]], self.end[edges], self.apex[edges]
            area, longest = _shape(axes, target, end, apex)
            thin = area < np.minimum(THINNEST * longest, facing[edges // 3].clip(1e-12))
            blocked = np.zeros(len(rays), bool)
            blocked[self.start[edges[thin & (target != end) & (target != apex)]]] = True
            cost[best[blocked]], best[blocked] = np.inf, -1
            edges = edges[blocked[self.start[edges]]]
        return best[best >= 0]

    def apart(self, candidates: Array, count: int, rng: np.random.Generator) -> Mask:
        """Many of the `candidates`, of which no two are neighbours."""
        rank, chosen = np.zeros(count, np.intp), np.zeros(count, bool)
        rank[candidates] = rng.permutation(len(candidates)) + 1
        start, end = self.start, self.end
        for _ in range(3):
            open_ = (rank[start] > 0) & (rank[end] > 0)
            start, end = start[open_], end[open_]
            winners = rank > 0
            winners[start[rank[start] < rank[end]]] = False
            chosen |= winners
            rank[winners] = rank[end[winners[start]]] = 0
        return chosen[candidates]


def _shape(axes: Array, first: Array, second: Array, third: Array) -> tuple[Array, Array]:
    """Twice each face's area as the camera sees it, and its longest side squared."""
    x, y, z = origin = axes.take(first, axis=1)
    a, b = axes.take(second, axis=1) - origin, axes.take(third, axis=1) - origin
    area = x * (a[2] * b[1] - a[1] * b[2]) + y * (a[0] * b[2] - a[2] * b[0])
    area += z * (a[1] * b[0] - a[0] * b[1])
    sides = [np.einsum("ij,ij->j", side, side) for side in (a, b, a - b)]
    return area, np.maximum(np.maximum(sides[0], sides[1]), sides[2])


def _quadrics(sheet: Sheet, points: Array, shown: Mask) -> Array:
    def squares(planes: Array, weights: Array, owners: Array) -> Array:
        sums = [
            np.bincount(
                owners.ravel(),
                np.repeat(planes[:, row] * planes[:, column] * weights, owners.shape[1]),
                len(points),
            )
            for row, column in zip(_ROW, _COLUMN, strict=True)
        ]
        return np.stack(sums, axis=-1)

    rays = points[:, :3]
    first, second, third = (rays / points[:, 3:])[sheet.faces.T]
    normals = np.cross(second - first, third - first)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-300)
    heights = grid.dot(normals, first)
    area = _shape(np.ascontiguousarray(rays.T), *sheet.faces.T)[0].clip(0) / 6
    area *= np.where(shown[sheet.faces[:, 0]], 1, 1e-3)
    facing = np.abs(heights * points[sheet.faces[:, 0], 3]).clip(0.1)
    quadrics = squares(np.column_stack([normals, -heights]), area / facing, sheet.faces)

    edges = _Edges(sheet)
    ends = np.column_stack([edges.near, edges.far])[edges.torn]
    circles = np.cross(rays[ends[:, 0]], rays[ends[:, 1]])
    weights = OUTLINE_WEIGHT * np.linalg.norm(circles, axis=1) / 4
    quadrics += squares(np.pad(equirect.normalise(circles), ((0, 0), (0, 1))), weights, ends)

    # A large triangle bends its texture: more so when it is slanted, or near a pole.
    slant = np.bincount(sheet.faces.ravel(), np.repeat(area / facing**2, 3), len(points))
    weights = TEXTURE_WEIGHT * slant / (1 - rays[:, 1] ** 2).clip(1e-3)
    (spatial,) = np.nonzero(_COLUMN < 3)
    row, column = _ROW[spatial], _COLUMN[spatial]
    quadrics[:, spatial] += weights[:, None] * ((row == column) - rays[:, row] * rays[:, column])
    return quadrics
