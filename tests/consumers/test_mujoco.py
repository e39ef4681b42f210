import sys

import mujoco
import numpy as np
import pytest

from benchmarks.analytic import World, cast
from benchmarks.exploring import ball_fits, exact, free_floor, rooms
from omnix_sdk import Scene, equirect
from omnix_sdk.scene.formats.mjcf import TO_Z_UP
from tests.consumers.conftest import ROOT, run

RADIUS = 0.05


def with_ball(scene, folder):
    scene.save(folder / 'a "room" <1>.xml')
    world = mujoco.MjSpec.from_file(str(folder / 'a "room" <1>.xml'))
    ball = world.worldbody.add_body(name="ball")
    ball.add_freejoint()
    ball.add_geom(size=[RADIUS, 0, 0], contype=2, group=1)
    return world.compile()


def path_of(model, start, velocity=(0, 0, 0), seconds=4):
    data = mujoco.MjData(model)
    data.qpos[:3], data.qvel[:3] = start @ TO_Z_UP, velocity
    path = []
    while data.time < seconds:
        mujoco.mj_step(model, data, nstep=25)
        path.append(data.qpos[:3] @ TO_Z_UP.T)
    return np.array(path)


def test_a_dropped_ball_rests_where_it_fell(scene, tmp_path):
    model = with_ball(scene, tmp_path)
    for x, z in (0, 0), (-0.3, 0.2), (-0.2, -0.3):
        end = path_of(model, np.array([x, 1.0, z]))[-1]
        assert np.linalg.norm(end - (x, RADIUS, z)) < 0.02


def test_a_ball_rests_on_furniture(tmp_path):
    world = World(41)
    scene, rays = Scene.from_panorama(world.exact(256)), equirect.rays(256)
    maps = world.maps(rays)
    points = rays * maps["distance"][..., None] + scene.origin
    tops = points[(maps["normal"][..., 1] == 1) & (points[..., 1] > 0.3)]
    spot = np.median(
        tops[np.abs(tops[:, 1] - np.quantile(tops[:, 1], 0.5, method="lower")) < 1e-3], 0
    )
    end = path_of(with_ball(scene, tmp_path), spot + np.array([0, 0.3, 0]))[-1]
    assert np.linalg.norm(end - spot - (0, RADIUS, 0)) < 0.02


@pytest.mark.parametrize(
    ("seed", "top"), [(3_000_000, 0.02), (3_000_011, 0.55)], ids=["rug", "bed"]
)
def test_no_joint_in_a_level_top_kicks_a_ball_aside(seed, top, tmp_path):
    model = with_ball(Scene.from_panorama(World(seed).exact(256)), tmp_path)
    end = path_of(model, np.array([0, 1.0, 0]))[-1]
    assert np.linalg.norm(end - (0, top + RADIUS, 0)) < 0.02


@pytest.mark.parametrize("name", ["exact", "predicted", "scanned", "explored"])
def test_a_thrown_ball_stays_in_the_room(scenes, name, tmp_path):
    scene, rng = scenes[name], np.random.default_rng(0)
    model = with_ball(scene, tmp_path)
    low, high = scene.mesh.vertices.min(axis=0), scene.mesh.vertices.max(axis=0)
    for velocity in 8 * equirect.normalise(rng.normal(size=(20, 3))):
        path = path_of(model, scene.origin, velocity)
        assert (path > low - 0.1).all()
        assert (path < high + 0.1).all()


@pytest.mark.parametrize("name", ["window", "outdoors"])
def test_the_solids_lie_on_the_surface_and_never_in_the_sky(scenes, name, tmp_path):
    scene = scenes[name]
    model = with_ball(scene, tmp_path)
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    rays = equirect.normalise(np.random.default_rng(0).normal(size=(2000, 3)))
    solids, origin = np.eye(6, dtype=np.uint8)[3], scene.origin @ TO_Z_UP
    found = np.array(
        [mujoco.mj_ray(model, data, origin, ray, solids, 1, -1, None) for ray in rays @ TO_Z_UP]
    )
    shown = cast(scene.mesh, scene.origin, rays).distance
    sky = np.isnan(shown) & (rays[:, 1] > 0)
    assert sky.sum() > 20
    assert (found[sky] < 0).mean() > 0.95
    assert (np.abs(found / shown - 1) < 0.02)[shown < 50].mean() > 0.97


def test_exploring_puts_no_invisible_solid_on_free_floor(nano):
    room = list(rooms(6))[-1]  # A pillar's shadow leaves its guesses in long shreds.
    scene = nano.reconstruct(exact(room, 512), viewpoints=2, progress=False)
    centres, free = free_floor(room)
    assert ball_fits(scene, centres)[free].mean() > 0.96


def test_the_example_draws_the_ball_s_path(scenes, tmp_path):
    scenes["exact"].save(tmp_path / "room.glb")
    run(sys.executable, ROOT / "examples/bounce_in_mujoco.py", tmp_path / "room.glb", tmp_path)
    assert (tmp_path / "path.png").stat().st_size
