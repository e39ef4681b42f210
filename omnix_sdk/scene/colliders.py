"""Shapes for physics: a floor plane, coarse triangles, and a fence where walls were hidden."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from omnix_sdk import equirect
from omnix_sdk.scene import edges, grid
from omnix_sdk.scene.coverage import OUTDOORS, Coverage
from omnix_sdk.scene.distance import working_distance
from omnix_sdk.scene.grid import Array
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
    surface: Array
    fence: Array  # a room's convex hull; empty outdoors


def colliders(scene: "Scene") -> Colliders:
    mesh, _ = triangulate(working_distance(scene.panorama, 512), TRIANGLES, edges.PREDICTED_JUMP)
    vertices = mesh.moved(scene.rotation, scene.origin).vertices.astype(float)
    lowest = np.percentile(vertices[:, 1], 0.5)
    floor = float(lowest) if lowest < -2 * TOLERANCE else 0.0
    surface, fence, view = vertices[mesh.faces], np.empty((0, 3, 3)), Coverage(scene)
    if view.sky + view.unknown < OUTDOORS:
        hull = _hull(vertices)
        fence = hull.points[hull.simplices]
        outwards = grid.dot(_by_area(fence), hull.equations[:, :3]) > 0
        fence[outwards] = fence[outwards, ::-1]
        if view.sky:
            fence = _open_windows(fence, scene, view)
        else:
            depth = -(surface @ hull.equations[:, :3].T + hull.equations[:, 3])
            surface = surface[(depth.max(axis=1) > TOLERANCE).all(axis=1)]

    def needed(triangles: Array) -> Array:
        raised = triangles[..., 1].max(axis=1) > floor + TOLERANCE
        sizeable = np.linalg.norm(_by_area(triangles), axis=1) > 2 * MIN_AREA
        return triangles.compress(raised & sizeable, axis=0)

    return Colliders(floor, _levelled(needed(surface)), needed(fence))


def prisms(triangles: Array, origin: Array, thickness: float, longest: float) -> Array:
    """Convex solids as T x 6 x 3, grown away from the camera so that they fill no seen space."""
    rays = equirect.normalise(triangles - origin)
    normals = _by_area(triangles)
    facing = np.abs(grid.dot(rays, normals[:, None])) / np.linalg.norm(normals, axis=1)[:, None]
    lengths = thickness / facing.clip(thickness / longest)
    solids = np.concatenate([triangles, triangles + rays * lengths[..., None]], axis=1)
    # Seen edge-on, a face would give a solid with no volume.
    return solids.compress(facing.min(axis=1) > 0.01, axis=0)


def _levelled(triangles: Array) -> Array:
    """Make nearly level tops exactly so, since a ball rolls off a slope of a tenth of a degree."""
    heights = triangles[..., 1].mean(axis=1)
    (tops,) = np.nonzero(equirect.normalise(_by_area(triangles))[:, 1] > NEARLY_LEVEL)
    tops = tops[heights[tops].argsort()]
    for top in np.split(tops, np.nonzero(np.diff(heights[tops]) > TOLERANCE / 4)[0] + 1):
        if len(top) and np.ptp(heights[top]) < TOLERANCE:  # A ramp stays a ramp.
            triangles[top, :, 1] = np.median(heights[top])
    return triangles


def _by_area(triangles: Array) -> Array:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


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
