import subprocess
import sys

import numpy as np
import pytest
import trimesh

from omnix_sdk import Panorama, Scene
from tests.conftest import PANORAMA, PARITY, PHOTO, QUICK, SHARED, needs_shared, omnix

TINY = ["--base", PARITY / "flux", "--adapters", PARITY / "adapters", "--device", "cpu"]
TINY += ["--height", 32, "--steps", 1]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_three_commands_chain_and_agree_with_python(tiny, capsys):
    assert omnix("generate", "a hall", "--image", PHOTO, "--fov", 70, "--seed", 3, *TINY) == 0
    assert omnix("perceive", "panorama", "--maps", "distance,semantic", "normal", *TINY) == 0
    assert (
        omnix("reconstruct", "panorama-maps", "-o", "a/room.glb", "--max-triangles", 400, *TINY)
        == 0
    )
    assert capsys.readouterr().out.split() == ["panorama", "panorama-maps", "a/room.glb"]
    generated = tiny.generate("a hall", PHOTO, fov=70, seed=3, **QUICK)
    expected = tiny.perceive(generated, ["distance", "semantic", "normal"], **QUICK)
    np.testing.assert_equal(Panorama.open("panorama-maps").maps, expected.maps)
    assert 300 < Scene.open("a/room.glb").report().triangles <= 400


def test_measured_distance_keeps_its_scale():
    np.save("depth.npy", np.full((64, 128), 7.0))
    assert omnix("reconstruct", PANORAMA, "--distance", "depth.npy", *TINY) == 0
    np.testing.assert_allclose(trimesh.load_mesh("panorama.glb").extents, 14, rtol=0.01)


def test_measured_distance_needs_no_model(monkeypatch, capsys):
    monkeypatch.setattr("omnix_sdk.loading.Checkpoint", None)
    np.save("depth.npy", np.full((64, 128), 7.0))
    given = PANORAMA, "--distance", "depth.npy", "--no-perceive"
    assert omnix("reconstruct", *given, "-o", "room.ply", "--points") == 0
    assert len(trimesh.load("room.ply").vertices) == 64 * 128
    assert "14.00 m" in capsys.readouterr().err


def test_a_default_output_replaces_nothing(tmp_path):
    (tmp_path / "panorama.glb").write_text("mine")
    assert omnix("reconstruct", PANORAMA, *TINY) == 0
    assert (tmp_path / "panorama.glb").read_text() == "mine"
    assert (tmp_path / "panorama-2.glb").exists()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["perceive", "absent.jpg"], "no file absent.jpg"),
        (["generate", "--image", "absent.jpg"], "no file absent.jpg"),
        (["reconstruct", PARITY / "README.md"], "README.md is not an image"),
        (["perceive", PARITY], "no panorama.json"),
        (["perceive", PANORAMA, "--maps", "depht"], "Unknown map 'depht'"),
        (["generate", "a hall", "--height", 100], "multiple of 16"),
        (["generate", "a hall", "--height", "tall"], "--height"),
        (["reconstruct", PHOTO], "twice as wide"),
        (["perceive", PANORAMA, "--device", "cuda:99"], "cuda:99 is not available"),
        (["perceive", PANORAMA, "--dtype", "float16"], "overflows"),
        (["perceive", PANORAMA, "-o", "maps.png"], "lose the maps"),
        (["generate", "a hall", "-o", PHOTO / "inside"], "is a file"),
        (["reconstruct", PANORAMA, "-o", "room.fbx"], ".glb"),
        (["reconstruct", PANORAMA, "--camera-height", -1], "camera_height"),
        (["reconstruct", PANORAMA, "--points"], ".ply"),
        (["generate", "--photo", PHOTO, "left"], "up to three angles"),
        (["generate", "--image", PANORAMA], "like a 360° panorama"),
        (["complete", PANORAMA], "--mask or --tripod"),
        (["complete", PANORAMA, "--mask", PHOTO], "same aspect ratio"),
        (["perceive", PANORAMA, "--preset", "quick"], "Unknown preset 'quick'"),
        (["reconstruct", PANORAMA, "--viewpoints", 4, "--max-triangles", 500], "at least 2000"),
        (["view", "absent.glb"], "absent.glb"),
        (["batch", "absent", "-o", "out"], "no file or folder absent"),
        (["tune", PHOTO], "twice as wide"),
        (["train", "--task", "pano2Depth", "--data", "procedural", "-o", "a"], "Unknown task"),
        (["eval", "--data", "absent"], "no folder absent"),
        (["generate"], "nothing to generate"),
        ([], "COMMAND"),
    ],
)
def test_bad_input_gives_one_line_before_any_model_loads(
    args, cause, capsys, monkeypatch, tmp_path
):
    monkeypatch.setattr("omnix_sdk.loading.Checkpoint", None)
    assert omnix(*args) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(tmp_path.iterdir())


def test_the_process_exits_with_the_error():
    command = [sys.executable, "-m", "omnix_sdk", "perceive", "absent.jpg"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)


@needs_shared
def test_a_camera_s_panorama_becomes_a_scene():
    assert omnix("reconstruct", SHARED / "inputs/camera-resized.jpg", "--model", "nano") == 0
    assert 2 < trimesh.load_mesh("camera-resized.glb").extents[1] < 10


def test_help_and_the_import_load_nothing_heavy():
    script = """
import contextlib, sys, omnix_sdk.cli
with contextlib.suppress(SystemExit):
    omnix_sdk.cli.main(["--help"])
print({"torch", "ray", "pxr", "tensorrt", "tensorrt_rtx", "scipy"} & sys.modules.keys())
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout.endswith("set()\n")


def test_several_photos_and_the_tripod():
    photos = "--photo", PHOTO, 0, "--photo", PHOTO, -120, -10, 60
    assert omnix("generate", "a hall", *photos, *TINY) == 0
    assert omnix("complete", "panorama", "--tripod", 45, *TINY) == 0
    before, after = Panorama.open("panorama"), Panorama.open("panorama-complete")
    assert after.history[0]["photos"][1] == {"yaw": -120, "pitch": -10, "fov": 60}
    np.testing.assert_array_equal(after.rgb[:24], before.rgb[:24])
    assert (after.rgb[24:] != before.rgb[24:]).any()


def test_the_doctor_names_devices_runtimes_and_plans(capsys):
    assert omnix("doctor", "--model", "nano") == 0
    report = capsys.readouterr().out
    assert all(x in report for x in ("GB free", "onnxruntime 1.", "all blocks resident"))
