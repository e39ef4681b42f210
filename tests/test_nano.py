"""The bundled model: small, honest about itself, and really trained."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from diffusers import FluxPipeline

from omnix_sdk import Panorama, Pipeline, Scene, equirect, images, metrics, photo
from omnix_sdk.model.checkpoint import BUNDLED
from omnix_sdk.training.data import open_dataset
from omnix_sdk.training.evaluate import evaluate
from omnix_sdk.training.procedural import render
from omnix_sdk.training.procedural.rooms import make_room
from tests.conftest import PHOTO, SHARED, needs_shared

HELD_OUT = 1_000_000
SCENES = open_dataset("procedural:test:12", "", torch.device("cpu"))
EXAMPLES = Path(__file__).parents[1] / "examples"


def test_it_is_small():
    sizes = [file.stat().st_size for file in BUNDLED["nano"].rglob("*") if file.is_file()]
    assert sum(sizes) <= 20e6
    assert max(sizes) <= 15e6


def test_it_says_that_it_is_not_the_paper_s_model(caplog):
    Pipeline.from_pretrained("nano", device="cpu")
    (line,) = caplog.messages
    assert "not the paper's model" in line


def test_its_base_is_an_ordinary_flux_pipeline():
    stock = FluxPipeline.from_pretrained(BUNDLED["nano"] / "flux", dtype=torch.float32)
    settings = {"height": 128, "width": 128, "max_sequence_length": 32, "num_inference_steps": 2}
    assert stock("a red office", **settings).images[0].size == (128, 128)


def test_it_beats_the_mean_map_on_scenes_that_it_never_saw(nano):
    result = evaluate(nano, SCENES)
    for name, metric in ("distance", "AbsRel"), ("normal", "mean angle"):
        assert result.model[name][metric] < result.mean_map[name][metric] / 2
    for name in "albedo", "roughness", "semantic":
        assert result.model[name]["PSNR"] > result.mean_map[name]["PSNR"]
    with_rays = evaluate(nano, SCENES, ["normal"], camera_rays=True).model["normal"]
    assert with_rays["mean angle"] < 0.6 * result.mean_map["normal"]["mean angle"]


def test_its_distance_is_a_pure_scale_of_the_true_one(nano):
    offsets = []
    for seed in range(HELD_OUT, HELD_OUT + 8):
        room = render(make_room(seed), equirect.rays(128))
        predicted = nano.perceive(room["rgb"], "distance", progress=False).distance
        _, offset = np.polyfit(room["distance"].ravel(), predicted.ravel(), 1)
        offsets.append(offset)
    assert abs(np.mean(offsets)) < 0.04


@needs_shared
@pytest.mark.parametrize(("name", "offset"), [("apartment", 0), ("living-room", 0.125)])
def test_on_real_rooms_it_is_nearer_the_released_model_than_a_fixed_shape(nano, name, offset):
    folder = SHARED / "released-outputs" / name
    released = images.to_unit(images.read_raw(folder / "distance.png"), name)[::2, ::2]
    released = np.where(released > 0.95, np.nan, released + offset)
    released[:27] = np.nan  # A caption was painted out there.
    shapes = [SCENES.load(index, 128).maps["distance"].clip(max=10) for index in range(12)]
    fixed = np.mean([x / np.median(x) for x in shapes], axis=(0, 2))[:, None].repeat(256, 1)
    predicted = nano.perceive(folder / "rgb.png", "distance", progress=False).distance
    ours, bar = (metrics.compare("distance", x, released)["AbsRel"] for x in (predicted, fixed))
    assert ours < 0.9 * bar


def test_the_seam_is_like_any_other_column(nano):
    seeds = range(HELD_OUT, HELD_OUT + 16)
    panoramas = (nano.generate(make_room(x).caption, seed=x, progress=False) for x in seeds)
    pixels = np.stack([x.rgb for x in panoramas]).astype(np.float32)
    steps = np.abs(pixels - np.roll(pixels, 1, axis=2)).mean(axis=(1, 3))
    assert np.mean(steps[:, 0] / steps[:, 1:].mean(axis=1)) < 1.15


@pytest.mark.parametrize(("colour", "channel"), [("red", 0), ("green", 1), ("blue", 2)])
def test_the_prompt_colours_the_walls(nano, colour, channel):
    prompt = f"a bright office with {colour} walls"
    walls = [nano.generate(prompt, seed=seed, progress=False).rgb[48:72] for seed in range(2)]
    assert np.mean(walls, axis=(0, 1, 2)).argmax() == channel


def test_the_prompt_sets_the_light(nano):
    dark, bright = (nano.generate(f"a {x} bedroom", progress=False) for x in ("dark", "bright"))
    assert dark.rgb.mean() < 0.8 * bright.rgb.mean()


def test_the_demo_keeps_the_photo_and_makes_a_room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(EXAMPLES / "photo_to_scene.py"))
    panorama, scene = Panorama.open("out/demo"), Scene.open("out/demo/room.glb")
    given = photo.project_photos(photo.read_request("", EXAMPLES / "room.jpg", 90)[1], 128)
    _, seen = equirect.photo_positions(128, 90, 4 / 3)
    assert metrics.psnr(panorama.rgb[seen] / 255, given[seen]) > 22
    assert Path("out/demo/sheet.png").exists()
    assert 2.2 < scene.report().size[1] < 5
    assert not scene.calibration.notes


def test_a_second_process_without_a_prompt_imports_no_model_library():
    program = (
        "import sys; from omnix_sdk import Pipeline; pipe = Pipeline.from_pretrained('nano');"
        f"pipe.perceive(pipe.generate(image={str(PHOTO)!r}), 'distance');"
        "print(sorted({'diffusers', 'transformers', 'torch._dynamo'} & sys.modules.keys()))"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", program]) for _ in range(2))
    assert second.strip() == b"[]", first
