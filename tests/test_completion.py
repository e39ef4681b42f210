import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from benchmarks.exploring import border_step, exact, rooms
from omnix_sdk import OmniXError, Panorama, Pipeline, blending, equirect, masks, tasks
from tests.conftest import PARITY, QUICK, export

ROOM = exact(next(rooms(1)), 75)
RAYS = equirect.rays(75)
MASKS = {"seam": RAYS[..., 2] > 0.85, "pole": RAYS[..., 1] < -0.8, "speck": RAYS[..., 0] > 0.9995}


@pytest.fixture(scope="module")
def with_fill(tmp_path_factory):
    """The miniature model with Fill adapters, which are copies of its others."""
    model = shutil.copytree(PARITY, tmp_path_factory.mktemp("fill") / "model")
    for task in tasks.RELEASED_TASKS[1:3]:
        for stream in task.fill.streams:
            like = stream if stream in task.streams else task.target
            shutil.copytree(
                model / "adapters" / task.folder / like,
                model / "adapters" / task.fill.folder / stream,
            )
    return model


@pytest.mark.parametrize("name", MASKS)
def test_known_pixels_return_exactly_and_hidden_ones_have_no_say(tiny, name):
    mask, scrambled = MASKS[name], replace(ROOM)
    for values in scrambled.arrays.values():
        values[mask] = 1
    result = tiny.complete(ROOM, mask, **QUICK)
    np.testing.assert_equal(tiny.complete(scrambled, mask, **QUICK).arrays, result.arrays)
    for key, values in result.arrays.items():
        np.testing.assert_array_equal(values[~mask], ROOM.arrays[key][~mask])
        assert np.isfinite(values).all()
    assert result.metric
    assert (result.distance[mask] != ROOM.distance[mask]).any()


def test_fill_adapters_are_used_where_there_are_any(with_fill):
    pipe = Pipeline.from_pretrained(with_fill, device="cpu")
    method = pipe.complete(ROOM, MASKS["seam"], **QUICK).history[-1]["method"]
    assert (method["rgb"], method["distance"], method["normal"]) == (
        "fill adapters",
        "fill adapters",
        "held latents",
    )
    with pytest.raises(OmniXError, match="lacks the task pano2normal-fill"):
        pipe.complete(ROOM, MASKS["seam"], fill_adapters=True, **QUICK)


def test_the_runtimes_agree(with_fill, tmp_path):
    export(
        tmp_path,
        "--model",
        with_fill,
        "--height",
        32,
        "--task",
        "image2pano-fill",
        "pano2depth-fill",
    )
    source = Panorama(ROOM.rgb, distance=ROOM.distance, metric=True)
    torch_result, onnx_result = (
        Pipeline.from_pretrained(with_fill, device="cpu", **options).complete(
            source, MASKS["seam"], **QUICK
        )
        for options in ({}, {"runtime": "onnx", "engines": tmp_path})
    )
    np.testing.assert_allclose(onnx_result.rgb, torch_result.rgb.astype(int), atol=1)
    np.testing.assert_allclose(onnx_result.distance, torch_result.distance, rtol=5e-3)


def test_an_empty_mask_returns_the_input_and_a_full_one_generates(tiny):
    np.testing.assert_equal(vars(tiny.complete(ROOM, np.zeros((8, 16), bool), **QUICK)), vars(ROOM))
    source = Panorama(ROOM.picture().resize((64, 32)), distance=ROOM.distance, metric=True)
    result = tiny.complete(source, np.ones((8, 16), bool), "a hall", **QUICK)
    np.testing.assert_array_equal(result.rgb, tiny.generate("a hall", **QUICK).rgb)
    assert not result.metric


def test_without_a_mask_the_unknown_region_is_filled(tiny):
    cropped = tiny.perceive(
        np.dstack([ROOM.rgb, 255 * ~MASKS["pole"]]).astype("u1"), "distance", **QUICK
    )
    assert np.isnan(cropped.distance[-1]).all()
    result = tiny.complete(cropped, **QUICK)
    assert result.unknown is None
    assert np.isfinite(result.distance).all()
    np.testing.assert_array_equal(
        tiny.complete(cropped, MASKS["speck"], **QUICK).unknown, MASKS["pole"]
    )


def test_every_form_of_a_mask_reads_alike(tmp_path):
    mask = MASKS["seam"]
    levels = mask.astype(np.uint8) * 255
    np.save(tmp_path / "a.npy", mask)
    Image.fromarray(levels).save(tmp_path / "a.jpg", quality=95)
    Image.fromarray(mask).save(tmp_path / "a.png")
    Image.fromarray(np.dstack([ROOM.rgb, ~levels])).save(tmp_path / "alpha.png")
    for form in (
        mask.astype(int),
        mask.astype("u1"),
        mask * 1.0,
        levels,
        Image.fromarray(levels),
        *tmp_path.iterdir(),
    ):
        np.testing.assert_array_equal(masks.read_mask(form, mask.shape), mask)
    with pytest.raises(OmniXError, match="same aspect ratio"):
        masks.read_mask(mask[:, :75], mask.shape)


@given(old=st.integers(1, 40), new=st.integers(1, 40), seed=st.integers(0, 99))
def test_a_resized_mask_covers_exactly_what_it_overlaps(old, new, seed):
    mask = np.random.default_rng(seed).random((1, old)) < 0.2
    expected = np.repeat(mask, new, axis=1).reshape(1, new, old).any(axis=2)
    np.testing.assert_array_equal(masks.resized(mask, (1, new)), expected)


@pytest.mark.parametrize("name", ["seam", "pole"])
def test_a_prediction_off_in_scale_offset_and_turn_is_brought_into_line(name):
    mask, turned = MASKS[name], ROOM.normal @ equirect.rotation(60, 0)
    relative = (ROOM.distance - 0.4) / 20
    np.testing.assert_allclose(
        blending.joined("distance", ROOM.distance, relative, mask), ROOM.distance[mask], rtol=1e-3
    )
    np.testing.assert_allclose(
        blending.joined("normal", ROOM.normal, turned, mask), ROOM.normal[mask], atol=1e-3
    )


def test_with_nano_the_border_does_not_show(nano):
    room = exact(next(rooms(1)), 256)
    mask = masks.tripod(40, 256) | (equirect.rays(256)[..., 2] > 0.9)
    result = nano.complete(
        Panorama(room.rgb, distance=room.distance, metric=True), mask, progress=False
    )
    assert border_step(result.distance, mask) < 0.02
    assert border_step(result.rgb[..., 1] + 1.0, mask) < 0.03
    assert np.median(np.abs(result.distance / room.distance - 1)[mask]) < 0.1
