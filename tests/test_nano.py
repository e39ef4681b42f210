"""The bundled model: small, honest about itself, and really trained."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
from diffusers import FluxPipeline

from omnix_sdk import Panorama, Pipeline, Scene, equirect, images, metrics, photo
from omnix_sdk.model.checkpoint import BUNDLED
from omnix_sdk.training.evaluate import HELD_OUT, perception_scores, seam_ratios
from omnix_sdk.training.raycast import render
from omnix_sdk.training.rooms import make_room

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


def test_it_beats_the_mean_map_on_rooms_that_it_never_saw(nano):
    scores = perception_scores(nano, rooms=8)
    for name in "distance", "normal", "normal, with camera rays":
        assert scores[name][0] < scores[name][1] / 2
    for name in "albedo", "roughness", "semantic":
        assert scores[name][0] > scores[name][1]


def test_its_distance_is_a_pure_scale_of_the_true_one(nano):
    offsets = []
    for seed in range(HELD_OUT, HELD_OUT + 8):
        room = render(make_room(seed), equirect.rays(128))
        predicted = nano.perceive(room["rgb"], "distance", progress=False).distance
        _, offset = np.polyfit(room["distance"].ravel(), predicted.ravel(), 1)
        offsets.append(offset)
    assert abs(np.mean(offsets)) < 0.04


def test_the_seam_is_like_any_other_column(nano):
    assert np.mean(seam_ratios(nano, rooms=16)) < 1.15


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
    given = photo.project_photo(images.read_image(EXAMPLES / "room.jpg"), 90, 128)
    _, seen = equirect.photo_positions(128, 90, 4 / 3)
    assert metrics.psnr(panorama.rgb[seen] / 255, given[seen]) > 22
    assert Path("out/demo/sheet.png").exists()
    assert 2.2 < scene.report().size[1] < 5
    assert not scene.calibration.notes
