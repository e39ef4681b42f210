"""Scenes whose true shape is known, the faults that real input has, and a ray caster."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import trimesh
from scipy import ndimage
from scipy.spatial.transform import Rotation

from omnix_sdk import Panorama, Scene, equirect
from omnix_sdk.maps import as_fields
from omnix_sdk.scene.grid import Array, dot
from omnix_sdk.scene.mesh import Mesh
from omnix_sdk.training.procedural import render
from omnix_sdk.training.procedural.rooms import make_room
from omnix_sdk.training.procedural.world import Solid

HORIZON = 150.0  # metres; outdoors, anything farther is sky


class World:
    """A furnished room with a large ball in it, or blocks on open ground."""

    def __init__(self, seed: int, outdoors: bool = False) -> None:
        self.room, self.rng = make_room(seed), np.random.default_rng(seed)
        self.eye = self.room.camera[1]
        self.ball, self.radius = np.array([0.5, 0.3 - self.eye, -0.5]), 0.3
        if outdoors:
            angles = self.rng.uniform(0, 2 * np.pi, 8)
            spots = 200 + self.rng.uniform(8, 20, 8) * [np.cos(angles), np.sin(angles)]
            blocks = [
                Solid((x - 2, 0, z - 2), (x + 2, self.rng.uniform(2, 8), z + 2), self.room.shell[0])
                for x, z in spots.T
            ]
            site = {"size": (400, 200, 400), "camera": (200, self.eye, 200), "solids": blocks}
            self.room = replace(self.room, **site)  # type: ignore[arg-type]

    def maps(self, rays: Array) -> dict[str, Array]:
        maps = render(self.room, rays.astype(np.float32))
        along = rays @ self.ball
        inside = self.radius**2 - self.ball @ self.ball + along**2
        entry = along - np.sqrt(inside.clip(0))
        hit = (inside > 0) & (entry > 0) & (entry < maps["distance"])
        maps["distance"][hit] = entry[hit]
        maps["normal"][hit] = (rays[hit] * entry[hit, None] - self.ball) / self.radius
        maps["distance"][maps["distance"] > HORIZON] = np.inf
        return maps

    def exact(self, rows: int) -> Panorama:
        maps = self.maps(equirect.rays(rows))
        del maps["semantic"]
        return Panorama(maps.pop("rgb"), **as_fields(maps), metric=True)

    def predicted(self, rows: int, turn: float | None = None) -> Panorama:
        """An unknown scale and offset, 1.5% bumps, a saturated far end and turned normals."""
        exact, rays = self.exact(rows), equirect.rays(rows)
        metres = exact.maps["distance"]
        waves = np.sin(rays @ self.rng.normal(0, 4, (3, 12)) + self.rng.uniform(0, 7, 12)).sum(-1)
        near = self.rng.uniform(0.2, 0.8) * metres.min()
        far = np.percentile(metres[np.isfinite(metres)], 96)
        distance = ((metres * (1 + 0.015 * waves / waves.std()) - near) / (far - near)).clip(max=1)
        turn = self.rng.uniform(-180, 180) if turn is None else turn
        normal = exact.maps["normal"] @ Rotation.from_euler("y", turn, degrees=True).as_matrix()
        return replace(exact, distance=distance, normal=normal, metric=False)

    def scanned(self, rows: int) -> Panorama:
        """In metres, with 0.5% noise, stray readings, dropouts and larger holes."""
        exact = self.exact(rows)
        shape = rows, 2 * rows
        distance = exact.maps["distance"] * self.rng.normal(1, 0.005, shape)
        distance[self.rng.random(shape) < 0.001] *= 1.5
        blotches = ndimage.gaussian_filter(self.rng.normal(size=shape), rows / 80, mode="wrap")
        distance[(self.rng.random(shape) < 0.05) | (blotches > 1.8 * blotches.std())] = np.nan
        return Panorama(exact.rgb, distance=distance, metric=True)


class Hits(NamedTuple):
    """For each ray; NaN where it met nothing."""

    distance: Array
    normal: Array
    uv: Array


def cast(mesh: Mesh, origin: Array, rays: Array) -> Hits:
    solid = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
    flat = rays.reshape(-1, 3).astype(float)
    face = solid.ray.intersects_first(np.broadcast_to(origin, flat.shape), flat)
    normal = np.where(face[:, None] < 0, np.nan, solid.face_normals[face])
    distance = dot(normal, solid.triangles[face, 0] - origin) / dot(normal, flat)
    points = origin + flat * distance[:, None]
    weights = trimesh.triangles.points_to_barycentric(solid.triangles[face], points)
    uv = (mesh.uv[mesh.faces[face]] * weights[..., None]).sum(axis=1)
    return Hits(*(x.reshape(rays.shape[:-1] + x.shape[1:]) for x in (distance, normal, uv)))


def score(scene: Scene, world: World) -> dict[str, float]:
    """Errors along 40,000 random rays from the camera, where the true surface is finite."""
    rays = equirect.normalise(np.random.default_rng(0).normal(size=(200, 200, 3)).astype("f4"))
    hits, true = cast(scene.mesh, scene.origin, rays @ scene.rotation.T), world.maps(rays)
    solid = np.isfinite(true["distance"])
    rays, metres, normal = rays[solid], true["distance"][solid], true["normal"][solid]
    distance, found, uv = (values[solid] for values in hits)
    heights = scene.origin[1] + (rays @ scene.rotation[1]) * distance
    floor = np.abs(rays[:, 1] * metres + world.eye) < 1e-3
    drift = np.linalg.norm(equirect.direction(*uv.T) - rays, axis=1) * 512 / np.pi
    angles = np.degrees(np.arccos(dot(found @ scene.rotation, normal).clip(-1, 1)))
    return {
        "mean error, mm": float(1000 * np.nanmean(np.abs(distance - metres))),
        "AbsRel": float(np.nanmean(np.abs(distance / metres - 1))),
        "normals, degrees": float(np.nanmean(angles)),
        "rays that miss": float(np.isnan(distance).mean()),
        "floor within 1 cm": float((np.abs(heights[floor]) < 0.01).mean()),
        "texture drift, pixels": float(np.nanpercentile(drift, 99)),
    }


def score_against_itself(scene: Scene, distance: Array) -> dict[str, float]:
    """Errors against the given distance, at its known pixels."""
    known = np.isfinite(distance)
    found = cast(scene.mesh, scene.origin, equirect.rays(len(distance))[known]).distance
    return {
        "AbsRel": float(np.nanmean(np.abs(found / distance[known] - 1))),
        "known pixels missed": float(np.isnan(found).mean()),
    }
