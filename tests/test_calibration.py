from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from benchmarks.analytic import World, cast, score
from omnix_sdk import Panorama, Scene, equirect, maps, metrics
from tests.conftest import SHARED, needs_shared

ROWS = 256
RAYS = equirect.rays(ROWS)


def lift(world, panorama, **options):
    return Scene.from_panorama(panorama, camera_height=world.eye, max_triangles=20_000, **options)


def relative(panorama, distance):
    return replace(panorama, distance=distance / distance.max(), metric=False)


@pytest.mark.parametrize(("seed", "turn"), [(201, 0), (202, 60), (203, -135), (204, 180)])
def test_offset_turn_bumps_and_saturation_are_undone(seed, turn):
    world = World(seed)
    panorama = world.predicted(ROWS, turn)
    before = deepcopy(panorama.maps)
    scene, true = lift(world, panorama), world.exact(ROWS)
    errors = score(scene, world)
    assert errors["AbsRel"] < 0.02
    assert errors["normals, degrees"] < 3
    assert errors["floor within 1 cm"] > 0.95
    assert abs((scene.calibration.normal_turn - turn + 180) % 360 - 180) < 2
    assert np.abs(scene.panorama.distance / true.distance - 1).mean() < 0.02
    assert metrics.normal_errors(scene.panorama.normal, true.normal)["mean angle"] < 3
    assert scene.panorama.metric
    assert not panorama.metric
    np.testing.assert_equal(panorama.maps, before)


def test_without_normals_the_floor_s_flatness_gives_the_offset():
    world = World(205)
    exact = world.exact(ROWS)
    shifted = replace(relative(exact, exact.distance - 0.7), normal=None)
    assert score(lift(world, shifted), world)["AbsRel"] < 0.01
    assert score(lift(world, shifted, calibrate=False), world)["AbsRel"] > 0.05
    bumpy = replace(world.predicted(ROWS), normal=None)
    assert score(lift(world, bumpy), world)["floor within 1 cm"] > 0.95


def test_refinement_flattens_walls_and_leaves_a_ball_round():
    world = World(206)
    panorama = world.predicted(ROWS)
    scene, rough = lift(world, panorama), lift(world, panorama, refine=False)
    assert score(scene, world)["normals, degrees"] < score(rough, world)["normals, degrees"] / 3
    true = world.maps(RAYS)
    radii = np.linalg.norm(RAYS * true["distance"][..., None] - world.ball, axis=-1)
    ball = np.abs(radii - world.radius) < 1e-4
    found = cast(scene.mesh, scene.origin, RAYS[ball] @ scene.rotation.T).normal
    assert metrics.normal_errors(found, true["normal"][ball])["mean angle"] < 5


def test_normals_that_are_wrong_on_one_wall_give_way_to_the_distance():
    world = World(207)
    exact = world.exact(ROWS)
    wall = (exact.normal @ exact.normal[ROWS // 2 - 10, 0]) > 0.999
    turned = exact.normal @ Rotation.from_euler("y", 40, degrees=True).as_matrix()
    normal = np.where(wall[..., None], turned, exact.normal)
    scene = lift(world, replace(relative(exact, exact.distance), normal=normal))
    assert np.median(np.sum(scene.panorama.normal * exact.normal, axis=-1)[wall]) > 0.999
    assert score(scene, world)["AbsRel"] < 0.01


def test_meaningless_normals_are_ignored_and_that_is_said():
    world = World(208)
    exact = world.exact(ROWS)
    scene = lift(world, replace(relative(exact, exact.distance), normal=np.roll(RAYS, 99, axis=0)))
    assert "contradict" in str(scene.report())
    assert score(scene, world)["AbsRel"] < 0.01


@pytest.mark.parametrize(("metric", "level"), [(False, None), (True, None), (True, True)])
def test_a_tilted_camera_is_levelled_unless_the_input_is_metric(metric, level):
    world, tilt = World(209), Rotation.from_rotvec([5, 0, -4], degrees=True).as_matrix()
    seen = world.maps(RAYS @ tilt.T)
    panorama = Panorama(seen["rgb"], distance=seen["distance"], normal=seen["normal"] @ tilt)
    scene = lift(world, replace(panorama, metric=metric), level=level)
    levelled = level or not metric
    np.testing.assert_allclose(scene.rotation, tilt if levelled else np.eye(3), atol=2e-3)
    assert Rotation.from_matrix(scene.rotation).as_rotvec()[1] == pytest.approx(0, abs=1e-6)
    assert scene.calibration.scale == (1 if metric else pytest.approx(1, abs=0.01))
    assert scene.origin[1] == pytest.approx(world.eye / (1 if levelled else tilt[1, 1]), abs=2e-3)


@pytest.mark.parametrize(("drop", "dip"), [(0.2, 0.92), (0.7, 0.65)], ids=["tripod", "table"])
def test_what_stands_under_the_camera_is_not_taken_for_the_floor(drop, dip):
    world = World(210)
    exact = world.exact(ROWS)
    distance = np.where(RAYS[..., 1] < -dip, -drop / RAYS[..., 1], exact.distance)
    scene = Scene.from_panorama(replace(exact, distance=distance), max_triangles=2000)
    assert scene.origin[1] == pytest.approx(world.eye, abs=2e-3)


@pytest.mark.parametrize("metric", [False, True])
def test_where_there_is_no_floor_the_assumption_is_said(metric, caplog):
    exact = World(211).exact(ROWS)
    distance = np.where(RAYS[..., 1] > 0, exact.distance, np.nan)
    scene = Scene.from_panorama(replace(exact, distance=distance, metric=metric), camera_height=1.3)
    assert scene.origin[1] == pytest.approx(1.3)
    assert "No floor was found" in str(scene.report())
    assert "assumed" in caplog.text


def test_a_saturated_window_is_backdrop_but_a_wall_through_a_doorway_is_not():
    world = World(212)
    exact, opening = world.exact(ROWS), (RAYS[..., 2] < -0.97) & (RAYS[..., 1] > 0)
    window = lift(world, relative(exact, np.where(opening, 20, exact.distance)))
    assert np.isposinf(window.panorama.distance[opening]).all()
    assert np.isfinite(window.panorama.distance[~opening]).all()
    doorway = lift(world, relative(exact, np.where(opening, -20 / RAYS[..., 2], exact.distance)))
    assert doorway.backdrop is None


def test_predicted_sky_becomes_the_backdrop():
    world = World(213, outdoors=True)
    scene = lift(world, world.predicted(ROWS))
    sky = np.isposinf(world.exact(ROWS).distance)
    assert np.isposinf(scene.panorama.distance[sky]).mean() > 0.999
    assert score(scene, world)["AbsRel"] < 0.02


@needs_shared
@pytest.mark.parametrize(
    ("name", "offset", "turn"),
    [("apartment", (-0.03, 0.03), (30, 90)), ("living-room", (0.1, 0.15), (-5, 5))],
)
def test_the_released_model_s_scenes_get_a_flat_floor_and_upright_walls(name, offset, turn):
    folder = SHARED / "released-outputs" / name
    distance = np.asarray(Image.open(folder / "distance.png")) / 65535
    encoded = np.asarray(Image.open(folder / "normal.png"), np.float32) / 255
    normal = maps.decode("normal", encoded)["normal"]
    scene = Scene.from_panorama(Panorama(folder / "rgb.png", distance=distance, normal=normal))
    assert offset[0] <= scene.calibration.offset <= offset[1]
    assert turn[0] <= scene.calibration.normal_turn <= turn[1]

    rays = RAYS @ scene.rotation.T
    hits = cast(scene.mesh, scene.origin, rays)
    heights = scene.origin[1] + rays[..., 1] * hits.distance
    floor = (normal[..., 1] > 0.95) & (heights < 0.25)
    lean = np.degrees(np.arcsin(np.abs(hits.normal[np.abs(normal[..., 1]) < 0.1][:, 1])))
    print(f"floor within 1 cm {np.mean(abs(heights[floor]) < 0.01)}, lean {np.nanmedian(lean)}")
    assert np.mean(np.abs(heights[floor]) < 0.01) > 0.95
    assert np.nanmedian(lean) < 3
