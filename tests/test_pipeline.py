from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import numpy as np
import psutil
import pytest
import torch
from PIL import Image
from safetensors.torch import load, save_file

from omnix_runtimes import TorchRuntime
from omnix_sdk import OmniXError, Panorama, Pipeline
from omnix_sdk.maps import CHANNELS, DEFAULT_MAPS
from omnix_sdk.model.text import TextEncoders
from tests.conftest import PANORAMA, PARITY, PHOTO, QUICK


@pytest.mark.parametrize("size", [(1001, 500), (20, 10), (64, 32)])
def test_maps_come_at_the_working_size_and_rgb_at_its_own(tiny, size):
    image = Image.open(PANORAMA).resize(size)
    result = tiny.perceive(image, **QUICK)
    np.testing.assert_array_equal(result.rgb, image)
    assert tuple(result.maps) == DEFAULT_MAPS
    assert {(x.shape[:2], x.dtype.name) for x in result.maps.values()} == {((32, 64), "float32")}


def test_perceive_keeps_other_maps_and_leaves_its_argument_alone(tiny):
    source = Panorama(PANORAMA, distance=np.full((8, 16), 3.0), metric=True)
    before = deepcopy(vars(source))
    result = tiny.perceive(source, ["roughness"], **QUICK)
    assert (list(result.maps), result.metric) == (["distance", "roughness"], True)
    assert not tiny.perceive(source, ["distance"], **QUICK).metric
    np.testing.assert_equal(vars(source), before)


@pytest.mark.parametrize(
    "inputs", [{"prompt": "a hall"}, {"image": PHOTO}, {"prompt": "a", "image": PHOTO}]
)
def test_the_recorded_seed_reproduces_a_result(tiny, inputs):
    state = torch.get_rng_state()
    first = tiny.generate(**inputs, seed=None, **QUICK)
    seed = first.history[0]["seed"]
    np.testing.assert_array_equal(tiny.generate(**inputs, seed=seed, **QUICK).rgb, first.rgb)
    assert (tiny.generate(**inputs, seed=seed + 1, **QUICK).rgb != first.rgb).any()
    assert torch.equal(torch.get_rng_state(), state)


def test_the_record_names_the_model_but_not_where_it_lies(tiny):
    assert tiny.generate("a hall", **QUICK).history[0]["model"] == "parity"


def test_reconstruct_perceives_only_what_is_missing(tiny):
    source = tiny.perceive(tiny.generate("a hall", **QUICK), ["distance", "metallic"], **QUICK)
    scene = tiny.reconstruct(source, camera_height=1.2, max_triangles=500, seed=5, **QUICK)
    records = scene.panorama.history
    assert [record["verb"] for record in records] == ["generate", "perceive", "perceive"]
    assert (records[2]["maps"], records[2]["seed"]) == (["normal", "albedo", "roughness"], 5)
    assert scene.origin[1] == pytest.approx(1.2)
    assert len(scene.mesh.faces) <= 500


def test_a_runtime_of_one_s_own_sees_each_step_once(tiny):
    calls = []

    def factory(*args):
        runtime = TorchRuntime(*args)
        return lambda task, step: calls.append(task.name) or runtime(task, step)

    pipe = Pipeline.from_pretrained(PARITY, runtime=factory, device="cpu")
    pipe.perceive(PANORAMA, ["roughness", "metallic"], height=32, steps=3, progress=False)
    assert calls == ["pano2pbr"] * 3


def test_threads_share_one_pipeline(tiny):
    def call(seed):
        return tiny.perceive(PANORAMA, list(CHANNELS)[seed % 6], seed=seed, **QUICK).maps

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(call, range(12)))
    np.testing.assert_equal(together, list(map(call, range(12))))


@pytest.mark.parametrize("failure", [KeyboardInterrupt, ValueError])
def test_it_is_usable_after_an_interruption(failure):
    def interrupt(task, done, total):
        if done == 2:
            raise failure

    settings = {"height": 32, "steps": 4, "progress": False}
    pipe, fresh = (Pipeline.from_pretrained(PARITY, preset="fast") for _ in range(2))
    with pytest.raises(failure):
        pipe.generate("a hall", **settings | {"progress": interrupt})
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(pipe.generate, "a hall", **settings).result(60)
    np.testing.assert_array_equal(result.rgb, fresh.generate("a hall", **settings).rgb)


def test_memory_stays_flat_over_500_calls():
    pipe, sizes = Pipeline.from_pretrained(PARITY, device="cpu"), []
    for call in range(500):
        if call % 5:
            pipe.perceive(PANORAMA, list(CHANNELS)[call % 6], seed=call, **QUICK)
        else:
            pipe.generate(f"hall {call}", PHOTO, **QUICK)
        sizes.append(psutil.Process().memory_info().rss)
    assert sizes[-1] - sizes[100] < 10e6


def test_a_second_pipeline_perceives_without_the_text_encoders(tiny, monkeypatch, tmp_path):
    monkeypatch.setenv("OMNIX_CACHE", str(tmp_path))

    def perceive():
        return Pipeline.from_pretrained(PARITY).perceive(PANORAMA, "albedo", **QUICK).albedo

    first = perceive()
    (stored,) = tmp_path.rglob("*.safetensors")
    stored.write_bytes(stored.read_bytes()[:100])
    np.testing.assert_array_equal(perceive(), first)
    monkeypatch.setattr(TextEncoders, "encode", None)
    np.testing.assert_array_equal(perceive(), first)


def test_a_changed_text_encoder_is_not_served_from_the_cache(model_copy):
    def perceive():
        return Pipeline.from_pretrained(model_copy).perceive(PANORAMA, "albedo", **QUICK).albedo

    before, path = perceive(), model_copy / "flux/text_encoder_2/model.safetensors"
    save_file({key: -x for key, x in load(path.read_bytes()).items()}, path)
    assert (perceive() != before).any()


def test_progress_can_be_turned_off(capsys):
    pipe = Pipeline.from_pretrained(PARITY)
    pipe.perceive(PANORAMA, "albedo", **QUICK)
    assert capsys.readouterr() == ("", "")
    pipe.perceive(PANORAMA, "albedo", height=32, steps=2)
    assert "pano2albedo: 100%" in capsys.readouterr().err


def test_running_out_of_memory_gives_advice():
    def exhausted(task, step):
        raise torch.OutOfMemoryError

    with pytest.raises(OmniXError, match="lower the height"):
        Pipeline.from_pretrained(PARITY, runtime=lambda *_: exhausted).generate("a", **QUICK)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prompt": " "}, "nothing to generate"),
        ({"prompt": PHOTO}, "must be text"),
        ({"prompt": "kitchen " * 600}, "too long"),
        ({"fov": 60}, "describes a photo"),
        ({"image": PHOTO, "fov": 180}, "fov must be"),
        ({"image": PHOTO, "fov": float("nan")}, "fov must be"),
        ({"height": 100}, "multiple of 16"),
        ({"height": 1 << 20}, "to 2048"),
        ({"steps": 0}, "steps"),
        ({"steps": 2.5}, "whole number"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_requests_are_refused(tiny, options, message):
    with pytest.raises(OmniXError, match=message):
        tiny.generate(**{"prompt": "a hall", **QUICK, **options})


@pytest.mark.parametrize(("maps", "message"), [(["depth"], "'depth'.*distance"), ([], "No map")])
def test_bad_maps_are_refused(tiny, maps, message):
    with pytest.raises(OmniXError, match=message):
        tiny.perceive(PANORAMA, maps, **QUICK)
