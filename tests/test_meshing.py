from dataclasses import replace

import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from benchmarks.analytic import World, cast, score, score_against_itself
from omnix_sdk import OmniXError, Panorama, Scene, equirect
from omnix_sdk.scene.grid import dot

LOW, HIGH, EYE = np.array([-2.0, 0, -3.5]), np.array([3.0, 2.7, 1.5]), np.array([0, 1.4, 0])
RAYS = equirect.rays(128)
METRES = np.maximum((LOW - EYE) / RAYS, (HIGH - EYE) / RAYS).min(axis=-1)
BOX = Panorama((RAYS + 1) / 2, distance=METRES, metric=True)


def solid(scene):
    return trimesh.Trimesh(scene.mesh.vertices, scene.mesh.faces)


def facing(scene):
    """The cosine between each face's normal and the way to the camera."""
    mesh = solid(scene)
    return dot(mesh.face_normals, equirect.normalise(scene.origin - mesh.triangles_center))


@pytest.mark.parametrize("seed", [101, 102, 103])
def test_an_exact_room_comes_back_exactly(seed):
    world = World(seed)
    scene = Scene.from_panorama(world.exact(512), max_triangles=20_000)
    errors = score(scene, world)
    assert len(scene.mesh.faces) <= 20_000
    assert errors["mean error, mm"] < 2
    assert errors["normals, degrees"] < 1
    assert errors["rays that miss"] < 1e-4
    assert errors["texture drift, pixels"] < 0.5
    assert errors["floor within 1 cm"] > 0.99


@pytest.mark.parametrize("budget", [100, 999, 5000])
def test_the_mesh_is_closed_faces_inwards_and_uses_its_budget(budget):
    scene = Scene.from_panorama(BOX, max_triangles=budget)
    assert 0.9 * budget < len(scene.mesh.faces) <= budget
    assert solid(scene).is_watertight
    assert solid(scene).is_winding_consistent
    assert (facing(scene) > 0).all()
    np.testing.assert_allclose(solid(scene).bounds, [LOW, HIGH], atol=0.02)


def test_normals_are_smooth_on_curves_and_hard_at_creases():
    world = World(104)
    scene = Scene.from_panorama(world.exact(256), max_triangles=20_000)
    mesh, local = scene.mesh, scene.mesh.vertices - scene.origin
    outwards = (local - world.ball) / world.radius
    on_ball = (np.abs(np.linalg.norm(outwards, axis=1) - 1) < 0.01) & (dot(outwards, local) < -0.5)
    assert np.median(dot(mesh.normals, outwards)[on_ball]) > np.cos(np.radians(2))
    assert len(np.unique(mesh.vertices[on_ball], axis=0)) > 0.95 * on_ball.sum()
    box = Scene.from_panorama(BOX, max_triangles=2000).mesh
    assert np.mean(np.abs(box.normals).max(axis=1) > 0.999) > 0.97


@pytest.mark.parametrize("blur", [0, 0.7, 1.2])
def test_a_depth_edge_gets_no_sheet_no_flying_pixel_and_no_crack(blur):
    rays = equirect.rays(256)
    distance = np.where(rays[..., 2] > 0.8, 1.0, 3.0)  # a disc across the seam
    distance = ndimage.gaussian_filter(distance, blur, mode=("nearest", "wrap"))
    scene = Scene.from_panorama(replace(BOX, distance=distance), max_triangles=5000)
    lengths = np.linalg.norm(scene.mesh.vertices - scene.origin, axis=1)
    assert not ((lengths > 1.2) & (lengths < 2.7)).any()
    assert np.ptp(lengths[scene.mesh.faces], axis=1).max() < 0.3
    assert np.isnan(cast(scene.mesh, scene.origin, equirect.rays(300)).distance).mean() < 1e-4


def test_a_noisy_scan_is_smoothed_and_its_dropouts_bridged():
    world = World(105)
    panorama = world.scanned(512)
    scene = Scene.from_panorama(panorama, max_triangles=20_000)
    errors = score_against_itself(scene, panorama.distance)
    assert errors["AbsRel"] < 0.01
    assert errors["known pixels missed"] < 0.01
    assert score(scene, world)["AbsRel"] < 0.002
    np.testing.assert_array_equal(scene.panorama.distance, panorama.distance)


@pytest.mark.parametrize("gap", [np.inf, 1e10, 1000.0, np.nan, 0.0])
def test_sky_is_only_a_backdrop_and_unknown_pixels_give_nothing(gap):
    scene = Scene.from_panorama(replace(BOX, distance=np.where(RAYS[..., 1] > 0, gap, METRES)))
    assert scene.mesh.vertices[:, 1].max() == pytest.approx(EYE[1], abs=0.01)
    report = scene.report()
    assert (report.sky, report.unknown) == pytest.approx((0.5, 0) if gap > 0 else (0, 0.5))
    assert bool(scene.backdrop) == (gap > 0)
    if scene.backdrop:
        assert (
            cast(scene.backdrop, scene.origin, RAYS[:64]).distance.min() > METRES[64].max() * 0.99
        )


def test_open_ground_reaches_the_horizon():
    world = World(106, outdoors=True)
    errors = score(Scene.from_panorama(world.exact(512), max_triangles=20_000), world)
    assert errors["AbsRel"] < 0.003
    assert errors["rays that miss"] < 0.005


@pytest.mark.parametrize("rows", [333, 600])
def test_any_size_of_map_works(rows):
    world = World(107)
    assert score(Scene.from_panorama(world.exact(rows)), world)["AbsRel"] < 0.003


@given(st.integers(1, 40), st.integers(100, 3000), st.booleans(), st.integers(0, 999))
def test_noise_gives_a_finite_mesh_within_budget(rows, budget, metric, seed):
    rng = np.random.default_rng(seed)
    distance = rng.choice([1, 1, 1, 3, 9, np.nan, np.inf], (rows, 2 * rows))
    distance[rows // 2 :] = 1 + rng.random() * rng.random(2 * rows)
    normal = rng.normal(size=(rows, 2 * rows, 3))
    panorama = replace(BOX, distance=distance, normal=normal, metric=metric)
    scene = Scene.from_panorama(panorama, max_triangles=budget)
    assert scene.report().triangles <= budget
    assert all(np.isfinite(x).all() for mesh in scene.meshes.values() for x in mesh)
    assert (facing(scene) > -1e-3).all()


@pytest.mark.parametrize(
    ("panorama", "options", "message"),
    [
        (replace(BOX, distance=None), {}, "no distance"),
        (replace(BOX, distance=METRES * np.nan), {}, "no surface"),
        (replace(BOX, distance=METRES * np.inf, metric=False), {}, "no surface"),
        (BOX, {"camera_height": 0}, "camera_height"),
        (BOX, {"camera_height": None}, "camera_height"),
        (BOX, {"max_triangles": 5}, "max_triangles"),
    ],
)
def test_bad_input_is_refused(panorama, options, message):
    with pytest.raises(OmniXError, match=message):
        Scene.from_panorama(panorama, **options)
