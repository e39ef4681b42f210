import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

from benchmarks.analytic import World
from omnix_sdk import OmniXError, Panorama, Scene, equirect, metrics
from omnix_sdk.scene.formats.container import Container
from omnix_sdk.scene.materials import add_detail

RAYS = equirect.rays(128)
WORLD = World(301)
ROOM = replace(WORLD.exact(128), rgb=(RAYS + 1) / 2, history=[{"verb": "generate", "seed": 3}])
SAVED = Path(__file__).parent / "data/saved"


@pytest.fixture(scope="module")
def scene():
    distance = np.select(
        [RAYS[..., 2] < -0.95, RAYS[..., 1] > 0.95], [np.inf, np.nan], ROOM.distance
    )
    panorama = replace(ROOM, distance=distance, semantic=ROOM.albedo)
    return Scene.from_panorama(panorama, max_triangles=5000)


@pytest.mark.parametrize("name", ["room.glb", "room.obj", "-my room\n#1.OBJ", "room.ply"])
def test_each_colour_lies_where_it_was_seen(scene, name, tmp_path):
    scene.save(tmp_path / name, unlit=True)
    meshes = trimesh.load_scene(tmp_path / name, process=False).geometry.values()
    assert sum(len(mesh.faces) for mesh in meshes) == (
        len(scene.mesh.faces) if name == "room.ply" else scene.report().triangles
    )
    for mesh in meshes:
        if name == "room.ply":
            colours = mesh.visual.vertex_colors[:, :3]
        else:
            material, (u, v) = mesh.visual.material, mesh.visual.uv.T
            texture = np.asarray(getattr(material, "baseColorTexture", None) or material.image)
            colours = texture[np.rint((1 - v) * 127).astype(int), np.rint(u * 255).astype(int)]
        seen = equirect.normalise(mesh.vertices - scene.origin)
        np.testing.assert_allclose(colours / 127.5 - 1, seen, atol=0.1)


def test_points_are_the_known_pixels(scene, tmp_path):
    scene.save(tmp_path / "room.ply", points=True)
    cloud, known = trimesh.load(tmp_path / "room.ply"), np.isfinite(scene.panorama.distance)
    expected = RAYS[known] * ROOM.distance[known, None] + scene.origin
    np.testing.assert_allclose(cloud.vertices, expected, atol=1e-5)
    np.testing.assert_array_equal(cloud.colors[:, :3], ROOM.rgb[known])


def test_the_glb_carries_materials_a_camera_and_a_light(tmp_path):
    paint = {"albedo": np.full((128, 256, 3), (0.2, 0.4, 0.6)), "metallic": np.full((4, 8), 0.2)}
    scene = Scene.from_panorama(replace(ROOM, **paint, roughness=np.full((8, 16), 0.8)))
    scene.save(tmp_path / "room.glb")
    (mesh,) = trimesh.load_scene(tmp_path / "room.glb").geometry.values()
    material = mesh.visual.material
    assert material.baseColorTexture.getpixel((1, 1)) == pytest.approx((51, 102, 153), abs=1)
    assert material.metallicRoughnessTexture.getpixel((1, 1))[1:] == (204, 51)
    # The normals are the mesh's own, so in tangent space they point straight out.
    assert np.median(material.normalTexture, axis=(0, 1)).tolist() == [128, 128, 255]
    tree = Container.open(tmp_path / "room.glb").tree
    assert [node["name"] for node in tree["nodes"]] == ["surface", "camera", "light"]
    assert tree["nodes"][1]["translation"] == scene.origin.tolist()


def test_without_albedo_the_photo_is_not_lit_again(tmp_path):
    Scene.from_panorama(replace(ROOM, albedo=None)).save(tmp_path / "room.glb")
    (material,) = Container.open(tmp_path / "room.glb").tree["materials"]
    assert "KHR_materials_unlit" in material["extensions"]


def test_a_large_photo_lends_the_albedo_its_grain_but_not_its_shadows():
    y, x = np.mgrid[:256, :512]
    paint = 150 + 30 * np.sin(1.9 * x) * np.sin(1.7 * y)
    photo = paint * np.where(x + y > 400, 0.4, 0.9)
    true, photo = (Image.fromarray(v.astype(np.uint8)).convert("RGB") for v in (paint, photo))
    small = true.reduce(8)
    plain, guided = (
        np.abs(np.asarray(image, float) - np.asarray(true))[..., 0]
        for image in (small.resize(true.size), add_detail(small, photo))
    )
    assert guided.mean() < plain.mean() / 3
    assert guided[np.abs(x + y - 400) < 4].mean() < 1.2 * plain.mean()


@pytest.mark.parametrize("unlit", [False, True])
def test_a_glb_opens_as_the_scene_that_was_saved(scene, unlit, tmp_path):
    scene.save(tmp_path / "room.glb", unlit=unlit)
    again = Scene.open(tmp_path / "room.glb")
    np.testing.assert_equal(again.meshes, scene.meshes)
    np.testing.assert_equal((again.origin, again.rotation), (scene.origin, scene.rotation))
    assert str(again.report()) == str(scene.report())
    before, after = scene.panorama, again.panorama
    assert (after.maps.keys(), after.history, after.metric) == (
        before.maps.keys(),
        ROOM.history,
        True,
    )
    np.testing.assert_allclose(after.distance, before.distance, rtol=1e-4)
    np.testing.assert_allclose(after.normal, before.normal, atol=0.01)
    for name in "roughness", "metallic", "semantic":
        np.testing.assert_allclose(after.maps[name], before.maps[name], atol=0.002)
    assert metrics.psnr(after.albedo, before.albedo) > 38
    assert metrics.psnr(after.rgb / 255, before.rgb / 255) > 38
    again.save(tmp_path / "room.xml")


def test_files_of_format_version_1_open_whole():
    scene, panorama = Scene.open(SAVED / "scene-1.glb"), Panorama.open(SAVED / "panorama-1")
    assert scene.report().triangles == 200
    assert len(panorama.maps) == len(scene.panorama.maps) == 6
    assert panorama.history == scene.panorama.history == [{"verb": "generate", "seed": 3}]
    np.testing.assert_allclose(scene.panorama.distance, panorama.distance, rtol=1e-4)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-100], "not a whole one"),
        (lambda data: b"hello", "Cannot open"),
        (lambda data: data.replace(b'"version": 1,', b'"version": 9,'), "Upgrade"),
        (lambda data: data.replace(b'"origin"', b'"orange"'), "origin"),
        (lambda data: trimesh.creation.box().export(file_type="glb"), "another program"),
    ],
)
def test_a_damaged_or_foreign_glb_is_refused(damage, message, tmp_path):
    (tmp_path / "room.glb").write_bytes(damage((SAVED / "scene-1.glb").read_bytes()))
    with pytest.raises(OmniXError, match=message):
        Scene.open(tmp_path / "room.glb")


def test_a_failed_save_changes_nothing(scene, tmp_path, monkeypatch):
    (tmp_path / "room.obj").write_text("mine")

    def fail(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("omnix_sdk.scene.formats.obj.rows_of", fail)
    with pytest.raises(OmniXError, match="No space"):
        scene.save(tmp_path / "room.obj")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("room.obj", "mine")]


def test_a_missing_extra_is_named(scene, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pxr", None)
    with pytest.raises(OmniXError, match="`usd` extra"):
        scene.save(tmp_path / "room.usdz")


def test_scenes_need_no_torch(tmp_path):
    ROOM.save(tmp_path)
    code = (
        "import sys; from omnix_sdk import Scene; import omnix_sdk.cli;"
        "assert 'scipy' not in sys.modules;"
        "Scene.from_panorama('.').save('room.glb'); print('torch' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert output == "False\n"
