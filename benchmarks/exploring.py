"""Completion and exploration on held-out procedural scenes: `python -m benchmarks.exploring`."""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
import trimesh
from scipy import ndimage

from omnix_sdk import Panorama, Pipeline, Scene, blending, equirect, images, metrics
from omnix_sdk.maps import as_fields
from omnix_sdk.scene.grid import Array, Mask
from omnix_sdk.tasks import PANO2DEPTH
from omnix_sdk.training import streams
from omnix_sdk.training.data.sample import Sample
from omnix_sdk.training.procedural import make_scene, render
from omnix_sdk.training.procedural.raycast import Geometry
from omnix_sdk.training.procedural.world import Room

Scores = dict[str, float]
RAYS = equirect.spread_rays(50_000)
CELL, BALL = 0.1, 0.05  # metres


def rooms(count: int) -> Iterator[Room]:
    """Indoor scenes of the test split, seen square on, so that frames differ by a shift."""
    scenes = (make_scene("test", index) for index in range(10 * count))
    indoor = (room for room in scenes if room.shell[0].label != "sky")
    for _, room in zip(range(count), indoor, strict=False):
        yield replace(room, yaw=0.0, lean=0.0)


def exact(room: Room, rows: int) -> Panorama:
    maps = render(room, equirect.rays(rows))
    del maps["semantic"]
    return Panorama(maps.pop("rgb"), **as_fields(maps), metric=True)


def true_distance(room: Room, position: Array, rays: Array) -> Array:
    """From a position in the frame of the room's `Scene`."""
    origin = torch.tensor(position + np.array(room.camera) * (1, 0, 1), dtype=torch.float32)
    return Geometry(room, origin.device).cast(origin, torch.tensor(rays.T))[0].numpy()


def free_positions(room: Room, count: int) -> Array:
    """At eye height, 1 to 4 m from the camera and in its sight."""
    rng, eye = np.random.default_rng(0), np.array([0, room.camera[1], 0], np.float32)
    rays = equirect.normalise(rng.normal(size=(2000, 3)) * (1, 0, 1))
    lengths = rng.uniform(1, 4, len(rays))
    spots = (eye + rays * lengths[:, None])[lengths < true_distance(room, eye, rays) - 0.3]
    clear = (x for x in spots if true_distance(room, x, RAYS[::50]).min() > 0.25)
    return np.array([spot for _, spot in zip(range(count), clear, strict=False)])


def cast(scene: Scene, origins: Array, rays: Array) -> tuple[Array, Array]:
    """By trimesh: each ray's length, infinite for a miss or a back face, and if it met a guess."""
    parts = [trimesh.Trimesh(x.vertices, x.faces, process=False) for x in scene.meshes.values()]
    solid = trimesh.util.concatenate(parts)
    origins, rays = (np.array(x, float) for x in np.broadcast_arrays(origins, rays))
    face = solid.ray.intersects_first(origins, rays)
    normal = solid.face_normals[face]
    closing = (normal * rays).sum(axis=1)
    length = (normal * (solid.triangles[face, 0] - origins)).sum(axis=1) / closing.clip(max=-1e-12)
    own = sum(len(part.mesh.faces) for part in scene.parts if part.view is scene)
    return np.where((face >= 0) & (closing < 0), length, np.inf), face >= own


def walk(pipe: Pipeline, room: Room, steps: int) -> Scores:
    scene = first = Scene.from_panorama(exact(room, 512))
    spots, found = free_positions(room, steps), defaultdict(list)
    for spot in spots:
        start = time.perf_counter()
        view = scene.render(spot)
        seconds = time.perf_counter() - start
        completed = pipe.complete(view, progress=False)
        start = time.perf_counter()
        scene = scene.fuse(spot, completed, view.unknown)
        found["seconds to render and fuse"].append(seconds + time.perf_counter() - start)
        holes, after = np.isinf(cast(first, spot, RAYS)[0]), cast(scene, spot, RAYS)[0]
        found["rays that miss, before"].append(holes.mean())
        found["rays that miss, after"].append(np.isinf(after).mean())
        true = true_distance(room, spot, RAYS)
        floor = holes & (np.abs(spot[1] + RAYS[:, 1] * true) < 0.02)
        if floor.any():
            height = spot[1] + RAYS[floor, 1] * after[floor]
            found["hidden floor within 2 cm"].append((np.abs(height) < 0.02).mean())
    scores = {name: float(np.mean(values)) for name, values in found.items()}
    missed = [np.isinf(cast(scene, spot, RAYS)[0]).mean() for spot in spots]
    (was, _), (now, guessed) = (cast(x, scene.origin, RAYS) for x in (first, scene))
    return scores | {
        "rays that miss, worst step": max(found["rays that miss, after"]),
        "rays that miss, worst position at the end": max(missed),
        "first view that meets a guess at the end": guessed.mean(),
        "first view moved by over 1% at the end": (np.abs(now / was - 1) > 0.01).mean(),
    }


def free_floor(room: Room) -> tuple[Array, Mask]:
    """A grid of ball centres, and those that a ball can truly roll to from under the camera."""
    x, z = (np.arange(CELL / 2, room.size[axis], CELL) - room.camera[axis] for axis in (0, 2))
    centres = np.stack(np.broadcast_arrays(x[:, None], BALL + 0.03, z), axis=-1)
    free = np.ones(centres.shape[:2], bool)
    for solid in room.solids:
        half, middle = np.subtract(solid.high, solid.low) / 2, np.add(solid.high, solid.low) / 2
        offsets = centres + np.array(room.camera) * (1, 0, 1) - middle
        local = offsets @ equirect.rotation(-np.degrees(solid.yaw), 0)
        free &= np.linalg.norm((np.abs(local) - half).clip(0), axis=-1) > BALL
    free[[0, -1]] = free[:, [0, -1]] = False
    return centres, reachable(centres, free)


def reachable(centres: Array, free: Mask) -> Mask:
    labels, _ = ndimage.label(free)
    start = np.where(free, np.hypot(centres[..., 0], centres[..., 2]), np.inf).argmin()
    return np.asarray(labels == labels.flat[start])


def floor_present(scene: Scene, centres: Array) -> Mask:
    lengths, _ = cast(scene, centres.reshape(-1, 3), np.array([0, -1, 0]))
    return np.asarray(np.abs(lengths.reshape(centres.shape[:2]) - centres[..., 1]) < 0.03)


def ball_fits(scene: Scene, centres: Array) -> Mask:
    """Where MuJoCo finds no contact."""
    import mujoco

    from omnix_sdk.scene.formats.mjcf import TO_Z_UP

    with tempfile.TemporaryDirectory() as folder:
        scene.save(f"{folder}/room.xml")
        world = mujoco.MjSpec.from_file(f"{folder}/room.xml")
        ball = world.worldbody.add_body()
        ball.add_freejoint()
        ball.add_geom(size=[BALL, 0, 0])
        model = world.compile()
    data, fits = mujoco.MjData(model), np.zeros(centres.shape[:2], bool)
    for cell in np.ndindex(fits.shape):
        data.qpos[:3] = centres[cell] @ TO_Z_UP
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        fits[cell] = data.ncon == 0
    return fits


def floor_scores(pipe: Pipeline, room: Room) -> Scores:
    panorama, (centres, truly_free), scores = exact(room, 512), free_floor(room), {}
    for count in 0, 4:
        scene = pipe.reconstruct(panorama, viewpoints=count, progress=False)
        usable = reachable(centres, ball_fits(scene, centres)) & floor_present(scene, centres)
        scores[f"free floor present and reachable, {count} viewpoints"] = usable[truly_free].mean()
    return scores


def border_step(distance: Array, hidden: Mask) -> float:
    """The median relative step between neighbours on either side of the mask's border."""
    steps = [
        np.abs(np.diff(np.log(distance), axis=axis))[np.diff(hidden, axis=axis)] for axis in (0, 1)
    ]
    return float(np.median(np.concatenate(steps)))


def inpainted(true: Panorama, hidden: Mask) -> Panorama:
    """Classical inpainting: a smooth membrane over the hole."""
    given = true.arrays | {"rgb": true.rgb / np.float32(255)}
    filled = {
        k: blending.continued(np.atleast_3d(x), ~hidden).reshape(x.shape) for k, x in given.items()
    }
    return Panorama(filled.pop("rgb").clip(0, 1), **as_fields(filled))


def completion_scores(pipe: Pipeline, room: Room, seed: int, rows: int) -> Scores:
    true = replace(exact(room, rows), roughness=None, metallic=None)
    sample = Sample({"rgb": true.rgb.astype(np.float32), **true.maps}, panoramic=True)
    hidden = streams.draw_mask(PANO2DEPTH.fill, sample, np.random.default_rng(seed))
    ways = {
        "Fill adapters": pipe.complete(true, hidden, fill_adapters=True, progress=False),
        "held latents": pipe.complete(true, hidden, fill_adapters=False, progress=False),
        "inpainting": inpainted(true, hidden),
    }
    scores = {"truth: border step": border_step(true.maps["distance"], hidden)}
    for way, result in ways.items():
        pairs = {name: (x[hidden], true.maps[name][hidden]) for name, x in result.maps.items()}
        scores |= {
            f"{way}: colour PSNR": metrics.psnr(
                *(images.to_unit(x.rgb[hidden], "rgb") for x in (result, true))
            ),
            f"{way}: AbsRel": float(np.abs(np.divide(*pairs["distance"]) - 1).mean()),
            f"{way}: normals, degrees": metrics.normal_errors(*pairs["normal"])["mean angle"],
            f"{way}: albedo PSNR": metrics.psnr(*pairs["albedo"]),
            f"{way}: border step": border_step(result.maps["distance"], hidden),
        }
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="nano")
    parser.add_argument("--walks", type=int, default=3, help="rooms to take ten steps in")
    parser.add_argument("--floors", type=int, default=6, help="rooms for MuJoCo")
    parser.add_argument("--masks", type=int, default=20, help="rooms to complete")
    parser.add_argument("--rows", type=int, default=512, help="of those rooms")
    args = parser.parse_args()
    pipe = Pipeline.from_pretrained(args.model)
    print("| Measure | Mean | Range |\n|---|---|---|")
    for results in (
        (walk(pipe, room, 10) for room in rooms(args.walks)),
        (floor_scores(pipe, room) for room in rooms(args.floors)),
        (
            completion_scores(pipe, room, seed, args.rows)
            for seed, room in enumerate(rooms(args.masks))
        ),
    ):
        columns = defaultdict(list)
        for name, value in (item for scores in results for item in scores.items()):
            columns[name].append(value)
        for name, values in columns.items():
            span = f"{min(values):.4g} to {max(values):.4g}"
            print(f"| {name} | {np.mean(values):.4g} | {span} |", flush=True)


if __name__ == "__main__":
    main()
