from dataclasses import replace

import numpy as np
import pytest
import trimesh

from benchmarks.analytic import World
from benchmarks.exploring import RAYS, cast, exact, free_positions, rooms, true_distance
from omnix_sdk import OmniXError, Scene, equirect
from omnix_sdk.scene.colliders import colliders
from tests.conftest import QUICK

ROOM = next(rooms(1))
SPOTS = free_positions(ROOM, 3)


@pytest.fixture(scope="module")
def scene():
    return Scene.from_panorama(exact(ROOM, 256), max_triangles=20_000)


@pytest.fixture(scope="module")
def explored(scene, nano):
    for spot in SPOTS:
        scene = nano.explore(scene, spot, progress=False)
    return scene


def test_a_render_shows_the_true_room_where_it_has_no_hole(scene):
    view = scene.render(SPOTS[0], height=128)
    true = exact(replace(ROOM, camera=tuple(SPOTS[0] + np.multiply(ROOM.camera, (1, 0, 1)))), 128)
    seen = ~view.unknown
    assert 0.8 < seen.mean() < 0.99
    assert view.maps.keys() == true.maps.keys()
    assert np.isnan(view.distance[~seen]).all()
    for name, values in view.maps.items():
        assert np.percentile(np.abs(values - true.maps[name])[seen], 85) < 0.03


def test_exploring_closes_the_holes_and_leaves_the_first_view(scene, explored):
    assert not scene.guesses
    for spot in SPOTS:
        assert np.isinf(cast(scene, spot, RAYS)[0]).mean() > 0.01
        assert np.isinf(cast(explored, spot, RAYS)[0]).mean() < 0.002
    (was, _), (now, guessed) = (cast(x, scene.origin, RAYS) for x in (scene, explored))
    assert guessed.mean() < 0.01
    # Outlines may grow by a pixel, but no guess shows through a surface that it lies along.
    assert (guessed & (now > 0.99 * was)).mean() < 0.001


def test_a_guess_of_nothing_but_floor_adds_no_collider(scene):
    view, below = scene.render(SPOTS[0]), equirect.rays(512)[..., 1] < -0.98
    fused = scene.fuse(SPOTS[0], view, below)
    tops, triangles = colliders(fused).seen[1]
    assert (len(tops), len(triangles)) == (0, 0)


def test_the_floor_goes_on_flat_behind_furniture(scene, explored):
    spot = SPOTS[0]
    floor = np.abs(spot[1] + RAYS[:, 1] * true_distance(ROOM, spot, RAYS)) < 0.02
    rays = RAYS[floor & np.isinf(cast(scene, spot, RAYS)[0])]
    assert (np.abs(spot[1] + rays[:, 1] * cast(explored, spot, rays)[0]) < 0.02).mean() > 0.8


def test_even_a_wild_guess_stays_out_of_space_that_was_seen_empty(scene):
    view = scene.render(SPOTS[0])
    wild = replace(view, distance=np.nan_to_num(view.distance, nan=0.7), normal=-equirect.rays(512))
    fused = scene.fuse(SPOTS[0], wild, view.unknown)
    assert cast(fused, scene.origin, RAYS)[1].mean() < 0.01
    assert np.isinf(cast(fused, SPOTS[0], RAYS)[0]).mean() < 0.002


def test_outdoors_the_sky_stays_sky(nano):
    scene = Scene.from_panorama(World(3, outdoors=True).exact(128), max_triangles=10_000)
    spot = scene.origin + np.array([3, 0, 2])
    view = nano.explore(scene, spot, progress=False).render(spot)
    assert view.unknown.mean() < 0.002 < scene.render(spot).unknown.mean()
    assert np.isinf(view.distance[:40]).all()


@pytest.mark.parametrize("position", [(0, -0.5, 0), (40, 1, 0), (0, 9, 0), (0, 0.001, 0)])
def test_a_position_in_or_behind_a_wall_is_refused(scene, tiny, position):
    with pytest.raises(OmniXError, match="inside or behind"):
        tiny.explore(scene, position, **QUICK)


@pytest.mark.parametrize("position", [(1, 2), "here", (0, np.nan, 0), None])
def test_a_position_needs_three_numbers(scene, position):
    with pytest.raises(OmniXError, match=r"\(x, y, z\)"):
        scene.render(position)


def test_viewpoints_uncover_floor_within_the_budget(scene, nano):
    result = nano.reconstruct(exact(ROOM, 128), viewpoints=2, max_triangles=8000, progress=False)
    report = result.report()
    assert len(result.guesses) == 2
    assert 0 < report.guessed < report.triangles <= 8000
    assert report.unseen_floor < scene.report().unseen_floor
    assert "are guessed" in result._repr_html_()


def test_a_fused_scene_reopens_and_can_be_explored_further(explored, tmp_path, tiny):
    explored.save(tmp_path / "room.glb")
    opened = Scene.open(tmp_path / "room.glb")
    np.testing.assert_equal(opened.meshes, explored.meshes)
    np.testing.assert_array_equal(opened.guesses[1].filled, explored.guesses[1].filled)
    assert len(tiny.explore(opened, free_positions(ROOM, 5)[-1], **QUICK).guesses) == 4


@pytest.mark.parametrize("suffix", [".glb", ".obj", ".ply"])
def test_writers_keep_and_mark_the_guesses(explored, tmp_path, suffix):
    explored.save(path := tmp_path / f"room{suffix}")
    assert len(trimesh.load_mesh(path, process=False).faces) == explored.report().triangles
    assert b"guessed" in path.read_bytes()
