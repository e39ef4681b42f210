"""The outputs of the authors' program on a miniature checkpoint. Never loosen these."""

import json
import random
from functools import partial

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from omnix_runtimes import TorchRuntime
from omnix_sdk import Panorama, Pipeline, equirect, maps, tasks
from omnix_sdk.model.checkpoint import Shift
from omnix_sdk.model.stem import Stem
from omnix_sdk.sampling import Run, noise_levels
from tests.conftest import PANORAMA, PARITY

TOLERANCE = 1e-4
CASES = json.loads((PARITY / "cases/cases.json").read_text())
TASKS = {task.folder or "text_to_image": task for task in tasks.RELEASED_TASKS}

close = partial(torch.testing.assert_close, atol=TOLERANCE, rtol=0)


def close_at_its_scale(actual, expected):
    """For the tensors on the way to the image, which reach about 5 where it reaches 1."""
    scale = expected.abs().max().clamp(min=1)
    close(actual / scale, expected / scale)


def reference(name):
    return load_file(PARITY / f"cases/{name}.safetensors")


def prompt_of(name):
    tag = [tasks.PANORAMA_TAG] * TASKS[name].panoramic
    return " ".join([*tag, CASES[name].get("prompt", "")]).strip()


def load(merge, **options):
    runtime = partial(TorchRuntime, merge=merge)
    return Pipeline.from_pretrained(PARITY, runtime=runtime, **{"device": "cpu", **options})


@torch.inference_mode()
def run_case(sampler, name):
    """The final latent and the image of a case."""
    task, case = TASKS[name], CASES[name]
    pictures = {
        "rgb": Panorama.open(PANORAMA).rgb.astype(np.float32) / 255,
        "camray": maps.encode_vectors(equirect.rays(64)),
        "masked_rgb": reference("image_to_pano")["masked_panorama"].numpy(),
    }
    conditions = [sampler.encode(pictures[stream]) for stream in task.streams[:-1]]
    run = Run(64, case["steps"], case["seed"], progress=False)
    latent = sampler.sample(task, conditions, prompt_of(name), run)
    return latent[0].cpu(), torch.from_numpy(sampler.decode(task, latent))


def test_every_task_has_a_case():
    assert CASES.keys() == TASKS.keys()


@pytest.mark.parametrize("order", range(3))
@pytest.mark.parametrize("merge", [False, True])
def test_every_case_in_any_order(merge, order):
    sampler = load(merge).sampler
    for name in random.Random(order).sample(2 * list(CASES), 2 * len(CASES)):
        latent, image = run_case(sampler, name)
        close_at_its_scale(latent, reference(name)["final_latent"])
        close(image, reference(name)["image"])


@pytest.mark.parametrize("name", CASES)
def test_first_step(tiny, name, monkeypatch):
    expected, seen = reference(name), {}
    embed_image, velocity = Stem.embed_image, Stem.velocity

    def note_tokens(stem, tokens):
        seen.setdefault("packed_in", torch.cat(tokens))
        return embed_image(stem, tokens)

    def note_velocity(*args):
        result = velocity(*args)
        seen.setdefault("velocity", result[0])
        return result

    monkeypatch.setattr(Stem, "embed_image", note_tokens)
    monkeypatch.setattr(Stem, "velocity", note_velocity)
    run_case(tiny.sampler, name)
    seen["text"], seen["pooled"], _ = (x[0] for x in tiny.sampler.constants.embed(prompt_of(name)))
    seen["sigmas"] = torch.tensor(noise_levels(4, len(expected["velocity"]), Shift())[:-1])
    close_at_its_scale(seen["velocity"], expected["velocity"])
    for key in "packed_in", "text", "pooled", "sigmas":
        close(seen[key], expected[key])


def normals(image):
    front, up, left = np.moveaxis(2 * image - 1, -1, 0)
    return np.stack([-left, up, -front], axis=-1)


@pytest.mark.parametrize(
    ("name", "map_name", "from_image"),
    [
        ("rgb_to_depth", "distance", lambda image: image.mean(axis=-1)),
        ("rgb_to_normal", "normal", normals),
        ("rgb_camray_to_normal", "normal", normals),
        ("rgb_to_albedo", "albedo", lambda image: image),
        ("rgb_to_pbr", "roughness", lambda image: image[..., 0]),
        ("rgb_to_pbr", "metallic", lambda image: image[..., 1]),
        ("rgb_to_semantic", "semantic", lambda image: image),
    ],
)
def test_perceive_returns_the_decoded_prediction(tiny, name, map_name, from_image):
    settings = {"height": 64, "steps": 4, "seed": CASES[name]["seed"], "progress": False}
    result = tiny.perceive(PANORAMA, ["albedo", map_name], camera_rays="camray" in name, **settings)
    expected = from_image(reference(name)["image"].numpy())
    actual = result.maps[map_name]
    if map_name == "normal":  # Random weights give short vectors; compare them at that length.
        actual = actual * np.linalg.norm(expected, axis=-1, keepdims=True)
    np.testing.assert_allclose(actual, expected, atol=TOLERANCE, rtol=0)


def test_generate_from_text_continues_the_square_image(tiny):
    case = CASES["text_to_image"]
    settings = {"height": 64, "steps": 4, "seed": case["seed"], "progress": False}
    square = reference("text_to_image")["image"].numpy()
    expected = tiny.generate(case["prompt"], square, fov=90, **settings)
    np.testing.assert_allclose(tiny.generate(case["prompt"], **settings).rgb, expected.rgb, atol=1)


def test_generate_from_the_projected_photo(tiny, monkeypatch):
    case, expected = CASES["image_to_pano"], reference("image_to_pano")
    masked = expected["masked_panorama"].numpy()
    monkeypatch.setattr("omnix_sdk.photo.project_photos", lambda *_: masked)
    image = PARITY / "cases" / case["input"]
    result = tiny.generate(case["prompt"], image, height=64, steps=4, seed=case["seed"])
    np.testing.assert_allclose(result.rgb / 255, expected["image"], atol=0.5 / 255 + TOLERANCE)


@pytest.mark.parametrize("merge", [False, True])
def test_bfloat16_stays_near_and_keeps_float32_maps(merge):
    latent, image = run_case(load(merge, dtype="bfloat16").sampler, "rgb_to_semantic")
    assert latent.dtype == image.dtype == torch.float32
    assert 0 < (image - reference("rgb_to_semantic")["image"]).abs().mean() < 0.005


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("merge", [False, True])
def test_every_case_on_cuda(merge, monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    exact, default = load(merge, device="cuda", dtype="float32"), load(merge, device="cuda")
    for name in CASES:
        expected = reference(name)["image"]
        close(run_case(exact.sampler, name)[1], expected)
        assert (run_case(default.sampler, name)[1] - expected).abs().mean() < 0.005
