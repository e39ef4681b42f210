import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import trimesh

from omnix_sdk import OmniXError, Panorama, Scene, equirect

LOW, HIGH, EYE = np.array([-2.0, 0, -3.5]), np.array([3.0, 2.7, 1.5]), np.array([0, 1.4, 0])
RAYS = equirect.rays(128)
METRES = np.maximum((LOW - EYE) / RAYS, (HIGH - EYE) / RAYS).min(axis=-1)
COLOURS = (RAYS + 1) / 2
ROOM = Panorama(COLOURS, distance=METRES, metric=True)


def solid(scene):
    return trimesh.Trimesh(scene.mesh.vertices, scene.mesh.faces)


def gltf_tree(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])


@pytest.mark.parametrize(
    ("panorama", "camera_height"),
    [(ROOM, 9.0), (Panorama(COLOURS, distance=METRES / METRES.max()), 1.4)],
    ids=["metric", "relative"],
)
def test_a_room_comes_back_in_metres_on_the_floor(panorama, camera_height):
    scene = Scene.from_panorama(panorama, camera_height=camera_height)
    np.testing.assert_allclose(scene.origin, EYE, atol=1e-3)
    np.testing.assert_allclose(scene.panorama.distance, METRES, rtol=1e-3)
    assert scene.panorama.metric
    to_wall = np.minimum(abs(scene.mesh.vertices - LOW), abs(scene.mesh.vertices - HIGH)).min(
        axis=1
    )
    assert to_wall.mean() < 0.002
    np.testing.assert_allclose(solid(scene).bounds, [LOW, HIGH], atol=0.01)


@pytest.mark.parametrize("budget", [100, 999, 20_000])
def test_the_mesh_is_closed_faces_inwards_and_fits_its_budget(budget):
    scene = Scene.from_panorama(ROOM, max_triangles=budget)
    mesh = solid(scene)
    assert 0.7 * budget < len(mesh.faces) <= budget
    assert mesh.is_watertight
    assert (((mesh.triangles_center - EYE) * mesh.face_normals).sum(axis=1) < 0).all()
    np.testing.assert_allclose(np.linalg.norm(scene.mesh.normals, axis=1), 1, atol=1e-5)


@pytest.mark.parametrize("gap", [np.inf, np.nan, 0.0])
def test_sky_and_unknown_pixels_give_no_geometry(gap):
    scene = Scene.from_panorama(replace(ROOM, distance=np.where(RAYS[..., 1] > 0, gap, METRES)))
    assert scene.mesh.vertices[:, 1].max() == pytest.approx(EYE[1], abs=0.01)


def test_a_tripod_does_not_move_the_floor():
    scene = Scene.from_panorama(replace(ROOM, distance=np.where(RAYS[..., 1] < -0.92, 0.2, METRES)))
    assert scene.origin[1] == pytest.approx(EYE[1], abs=1e-3)


def test_the_glb_puts_each_colour_where_it_was_seen(tmp_path):
    Scene.from_panorama(ROOM, max_triangles=2000).save(tmp_path / "room.glb")
    (mesh,) = trimesh.load(tmp_path / "room.glb").geometry.values()
    texture, (u, v) = np.asarray(mesh.visual.material.baseColorTexture), mesh.visual.uv.T
    seen = texture[np.rint((1 - v) * 127).astype(int), np.rint(u * 255).astype(int)] / 255
    np.testing.assert_allclose(2 * seen - 1, equirect.normalise(mesh.vertices - EYE), atol=0.04)
    assert gltf_tree(tmp_path / "room.glb")["extensionsUsed"] == ["KHR_materials_unlit"]


def test_the_glb_carries_the_materials(tmp_path):
    albedo, roughness = np.full((4, 8, 3), (0.2, 0.4, 0.6)), np.full((8, 16), 0.8)
    scene = Scene.from_panorama(
        replace(ROOM, albedo=albedo, roughness=roughness, metallic=roughness[::2, ::2] / 4)
    )
    scene.save(tmp_path / "lit.glb")
    (mesh,) = trimesh.load(tmp_path / "lit.glb").geometry.values()
    assert mesh.visual.material.baseColorTexture.getpixel((1, 1)) == (51, 102, 153)
    assert mesh.visual.material.metallicRoughnessTexture.getpixel((1, 1))[1:] == (204, 51)
    assert "extensionsUsed" not in gltf_tree(tmp_path / "lit.glb")
    scene.save(tmp_path / "unlit.glb", unlit=True)
    (mesh,) = trimesh.load(tmp_path / "unlit.glb").geometry.values()
    np.testing.assert_array_equal(mesh.visual.material.baseColorTexture, ROOM.rgb)


@pytest.mark.parametrize(
    ("panorama", "options", "message"),
    [
        (Panorama(COLOURS), {}, "no distance"),
        (replace(ROOM, distance=METRES * np.nan), {}, "no surface"),
        (Panorama(COLOURS, distance=METRES * np.nan), {}, "metric=True"),
        (ROOM, {"camera_height": 0}, "camera_height"),
        (ROOM, {"camera_height": None}, "camera_height"),
        (ROOM, {"max_triangles": 5}, "max_triangles"),
    ],
)
def test_bad_input_is_refused(panorama, options, message):
    with pytest.raises(OmniXError, match=message):
        Scene.from_panorama(panorama, **options)


def test_scenes_need_no_torch(tmp_path):
    ROOM.save(tmp_path)
    code = (
        "import sys; from omnix_sdk import Scene; import omnix_sdk.cli;"
        "Scene.from_panorama('.').save('room.glb'); print('torch' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "False\n"
    )
