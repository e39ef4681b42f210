"""The procedural scenes, and the masks drawn from them."""

from dataclasses import replace

import numpy as np
import pytest

from omnix_sdk import equirect, maps
from omnix_sdk.training import streams
from omnix_sdk.training.procedural import make_scene, render
from omnix_sdk.training.procedural.rooms import make_room
from omnix_sdk.training.procedural.world import BALL, CYLINDER, Solid


@pytest.mark.parametrize("seed", range(4))
def test_a_room_s_distance_and_normals_describe_one_surface(seed):
    rays = equirect.rays(128)
    room = render(make_room(seed), rays)
    points = rays * room["distance"][..., None]
    across, down = points[:-1, 1:] - points[:-1, :-1], points[1:, :-1] - points[:-1, :-1]
    agreement = (equirect.normalise(np.cross(down, across)) * room["normal"][:-1, :-1]).sum(-1)
    assert np.mean(agreement > 0.999) > 0.9
    assert points[..., 1].min() == pytest.approx(-make_room(seed).camera[1], abs=1e-4)


@pytest.mark.parametrize("stream", ["depth", "normal", "pbr", "albedo", "semantic"])
def test_decoding_undoes_encoding_and_distance_is_only_scaled(stream):
    room = render(make_room(0), equirect.rays(16))
    for name, values in maps.decode(stream, maps.encode(stream, room)).items():
        scale = maps.distance_range(room["distance"]) if name == "distance" else 1
        np.testing.assert_allclose(values * scale, room[name], atol=1e-5)


@pytest.mark.parametrize(("split", "index"), [("train", 0), ("train", 4), ("ood", 0), ("ood", 2)])
def test_scenes_are_seeded_and_their_maps_agree(split, index):
    rays = equirect.rays(128)
    scene = render(make_scene(split, index), rays)
    np.testing.assert_equal(render(make_scene(split, index), rays), scene)
    assert scene.keys() == {"rgb", *maps.CHANNELS}
    points = rays * scene["distance"].clip(max=1e3)[..., None]
    across, down = points[:-1, 1:] - points[:-1, :-1], points[1:, :-1] - points[:-1, :-1]
    agreement = (equirect.normalise(np.cross(down, across)) * scene["normal"][:-1, :-1]).sum(-1)
    assert np.mean(agreement > 0.98) > 0.85


def test_splits_share_no_scene_and_unseen_kinds_stay_unseen():
    scenes = {
        x: [make_scene(x, index) for index in range(40)] for x in ("train", "val", "test", "ood")
    }
    assert len({scene.yaw for each in scenes.values() for scene in each}) == 160
    for split, each in scenes.items():
        unseen = [any(kind in x.caption for kind in ("attic", "warehouse", "forest")) for x in each]
        assert set(unseen) == {split == "ood"}
        assert 0 < sum(x.shell[0].label == "sky" for x in each) < 20


@pytest.mark.parametrize(
    ("shape", "rise", "expected"), [(BALL, 0, 0.5), (CYLINDER, 0.4, 0.5 * 1.16**0.5)]
)
def test_round_solids_are_where_they_should_be(shape, rise, expected):
    room = replace(make_room(0), camera=(0.5, 1, 1.5), yaw=0.0)
    room.solids = [Solid((1, 0.5, 1), (2, 1.5, 2), room.shell[0], shape, yaw=0.7)]
    hit = render(room, equirect.normalise(np.array([[[1, rise, 0]]])))
    assert hit["distance"].item() == pytest.approx(expected, abs=1e-5)
    np.testing.assert_allclose(hit["normal"][0, 0], (-1, 0, 0), atol=1e-4)


def test_an_occlusion_mask_is_the_shadow_of_what_stands_between():
    rays, distance = equirect.rays(64), np.full((64, 128), 4, np.float32)
    distance[rays[..., 2] < -0.97] = 1.5
    hidden = streams.occlusion(distance, np.array([1, 0, 0], np.float32))
    assert 0.005 < hidden.mean() < 0.1
    assert (rays[hidden & (distance == 4)][:, 0] < 0.05).all()
    assert not streams.occlusion(distance, np.zeros(3, np.float32)).any()
