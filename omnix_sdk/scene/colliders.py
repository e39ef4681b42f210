"""Shapes for physics: a floor plane, coarse triangles, and a fence where walls were hidden."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from omnix_sdk import equirect
from omnix_sdk.errors import OmniXError
from omnix_sdk.scene import edges, grid
from omnix_sdk.scene.caster import Caster
from omnix_sdk.scene.coverage import OUTDOORS, Coverage
from omnix_sdk.scene.distance import working_distance
from omnix_sdk.scene.grid import Array
from omnix_sdk.scene.mesh import by_area
from omnix_sdk.scene.meshing import triangulate

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

TRIANGLES = 3000
TOLERANCE = 0.02  # metres; a face this close to the floor or the fence is left to them
FINEST_FENCE = 0.25  # metres; how closely the fence follows the outline of a window
MIN_AREA = 1e-5
NEARLY_LEVEL = np.cos(np.radians(3))


class Colliders(NamedTuple):
    """Triangles are T x 3 x 3 and face the camera. Sky has none."""

    floor: float  # the height of an endless plane
    seen: list[tuple[list[Array], Array]]  # by view: outlines of level, convex tops, and all else
    fence: Array  # a room's convex hull; empty outdoors


def colliders(scene: "Scene") -> Colliders:
    surfaces = [_coarse_surface(scene, working_distance(scene.panorama, 512), TRIANGLES)]
    lowest = np.percentile(np.unique(surfaces[0].reshape(-1, 3), axis=0)[:, 1], 0.5)
    floor = float(lowest) if lowest < -2 * TOLERANCE else 0.0
    surfaces += [_guessed_surface(guess, floor) for guess in scene.guesses]
    fence, first = np.empty((0, 3, 3)), Coverage(scene)
    if first.sky + first.unknown < OUTDOORS:
        hull = _hull(np.unique(np.concatenate(surfaces).reshape(-1, 3), axis=0))
        fence = hull.points[hull.simplices]
        outwards = grid.dot(by_area(fence), hull.equations[:, :3]) > 0
        fence[outwards] = fence[outwards, ::-1]
        if first.sky:
            fence = _open_windows(fence, scene, first)
        else:
            depths = (-(x @ hull.equations[:, :3].T + hull.equations[:, 3]) for x in surfaces)
            inside = [(depth.max(axis=1) > TOLERANCE).all(axis=1) for depth in depths]
            surfaces = [x[kept] for x, kept in zip(surfaces, inside, strict=True)]

    def needed(triangles: Array) -> Array:
        raised = triangles[..., 1].max(axis=1) > floor + TOLERANCE / 2
        sizeable = np.linalg.norm(by_area(triangles), axis=1) > 2 * MIN_AREA
        return triangles.compress(raised & sizeable, axis=0)

    seen = [
        _level_tops(needed(surface), view.origin, first if view is scene else Coverage(view))
        for surface, view in zip(surfaces, scene.views, strict=True)
    ]
    return Colliders(floor, seen, needed(fence))


def _coarse_surface(view: "Scene", distance: Array, budget: int) -> Array:
    try:
        mesh, _ = triangulate(distance, budget, edges.PREDICTED_JUMP)
    except OmniXError:  # A guess may be too small to outline with so few triangles.
        return np.empty((0, 3, 3))
    return np.asarray(mesh.moved(view.rotation, view.origin).vertices[mesh.faces], float)


def _guessed_surface(guess: "Scene", floor: float) -> Array:
    """What it adds to the floor."""
    assert guess.filled is not None
    distance = working_distance(guess.panorama, 512)
    heights = guess.origin[1] + equirect.rays(len(distance))[..., 1] * distance.clip(max=1e9)
    wanted = grid.nearest(guess.filled, len(distance)) & (np.abs(heights - floor) > TOLERANCE / 2)
    triangles = _coarse_surface(guess, np.where(wanted, distance, np.nan), TRIANGLES // 3)
    # A guess is ragged, and so few triangles also span the gaps between its shreds.
    probes = (1 + 3 * np.eye(3)) / 6 @ triangles - guess.origin
    lengths = np.linalg.norm(probes, axis=-1)
    shown = Caster(guess).cast(guess.origin, probes / lengths[..., None]).distance
    on_mesh = np.abs(shown - lengths) < 2 * TOLERANCE + 0.02 * lengths
    return triangles.compress(on_mesh.sum(axis=1) >= 2, axis=0)


def _level_tops(triangles: Array, origin: Array, view: Coverage) -> tuple[list[Array], Array]:
    """Exactly level convex outlines for the nearly level tops, and the triangles that remain.

    A ball rolls off a slope of a tenth of a degree, and is kicked by any joint that it lands on.
    """
    heights, outlines = triangles[..., 1].mean(axis=1), []
    (level,) = np.nonzero(equirect.normalise(by_area(triangles))[:, 1] > NEARLY_LEVEL)
    level, left = level[heights[level].argsort()], np.ones(len(triangles), bool)
    layers = np.split(level, np.nonzero(np.diff(heights[level]) > TOLERANCE / 4)[0] + 1)
    pending = [top for top in layers if len(top) and np.ptp(heights[top]) < 2 * TOLERANCE]
    while pending:
        top = pending.pop()
        corners = triangles[top].reshape(-1, 3)
        corners[:, 1] = np.median(heights[top])
        outline = corners[ConvexHull(corners[:, ::2], qhull_options="QJ").vertices]
        spots = np.random.default_rng(0).dirichlet(np.full(len(outline), 0.3), 200) @ outline
        seen_through = view.distance_towards(spots) > 1.05 * np.linalg.norm(spots - origin, axis=1)
        if seen_through.mean() > 0.05 and len(top) > 1:  # Not convex, or two things: halve it.
            along = triangles[top, :, np.ptp(corners, axis=0).argmax()].mean(axis=1)
            pending += np.array_split(top[along.argsort()], 2)
        else:
            outlines.append(outline)
            left[top] = False
    return _uncovered(outlines), triangles[left]


def _uncovered(outlines: list[Array]) -> list[Array]:
    """Without those that lie within another, whose rims would be joints in its middle."""
    hulls = [(ConvexHull(outline[:, ::2], qhull_options="QJ"), outline) for outline in outlines]
    kept: list[tuple[Array, Array]] = []
    for hull, outline in sorted(hulls, key=lambda pair: -pair[0].volume):
        level = (sides for sides, x in kept if abs(x[0, 1] - outline[0, 1]) < TOLERANCE / 4)
        if all((outline[:, ::2] @ x[:, :2].T + x[:, 2]).max() > TOLERANCE / 4 for x in level):
            kept.append((hull.equations, outline))
    return [outline for _, outline in kept]


def _hull(points: Array) -> ConvexHull:
    """The convex hull to within the tolerance, from few of its corners."""
    axes = np.array([(1, 1, 1), (1, 1, -1), (1, -1, 1), (-1, 1, 1), *np.eye(3)])
    chosen = np.unique((points @ np.concatenate([axes, -axes]).T).argmax(axis=0)).tolist()
    for _ in range(300):
        hull = ConvexHull(points[chosen], qhull_options="QJ")
        outside = (points @ hull.equations[:, :3].T + hull.equations[:, 3]).max(axis=1)
        if outside.max() < TOLERANCE / 2:
            break
        chosen.append(outside.argmax())
    return hull


def _open_windows(fence: Array, scene: "Scene", view: Coverage) -> Array:
    """Quarter the triangles that cover sky, and drop them once they are small."""
    rays = equirect.rays(len(view.distance))[grid.sample(np.isposinf(view.distance), 1000)]
    rays, kept = rays @ scene.rotation.T, []
    for _ in range(8):
        weights = rays @ np.linalg.pinv(fence - scene.origin)  # all positive inside a triangle
        covers = weights.min(axis=2).max(axis=1) > 0
        covers |= np.isposinf(view.distance_towards(fence.mean(axis=1)))
        kept.append(fence[~covers])
        sides = np.roll(fence, -1, axis=1) - fence
        large = covers & (np.linalg.norm(sides, axis=2).max(axis=1) > FINEST_FENCE)
        points = np.concatenate([fence, fence + sides / 2], axis=1)[large]
        fence = points[:, [(0, 3, 5), (1, 4, 3), (2, 5, 4), (3, 4, 5)]].reshape(-1, 3, 3)
    return np.concatenate(kept)
