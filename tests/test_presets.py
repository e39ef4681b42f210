"""Approximations: each does what it says, and nothing when it has nothing to leave out."""

import json
from functools import partial

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from omnix_runtimes import TorchRuntime, onednn, quantize, shortcuts
from omnix_sdk import OmniXError, Pipeline, Preset, tasks
from omnix_sdk.model import dit
from omnix_sdk.presets import PRESETS
from omnix_sdk.runtime import Job
from omnix_sdk.sampling import extrapolated
from tests.conftest import PANORAMA, PARITY, omnix
from tests.test_dit import blocks_of, random_step

SMALL = {"height": 32, "progress": False}
needs_x86 = pytest.mark.skipif(not onednn.AVAILABLE, reason="needs an x86 CPU")


def counted(preset):
    """A pipeline on a runtime of one's own, and the list of its calls."""
    calls = []

    def factory(*args):
        runtime = TorchRuntime(*args)
        return lambda task, step: calls.append(task) or runtime(task, step)

    return Pipeline.from_pretrained(PARITY, runtime=factory, preset=preset, device="cpu"), calls


def test_a_runtime_says_which_parts_it_applies(caplog):
    pipe, calls = counted("fast")
    record = pipe.perceive(PANORAMA, "albedo", **SMALL).history[0]
    assert len(calls) >= 8
    assert record["approximations"].keys() <= {"steps", "evaluations"}
    assert "but not quantize" in caplog.text


def test_explicit_steps_override_a_preset_s():
    pipe, calls = counted(Preset(steps=3))
    pipe.perceive(PANORAMA, "albedo", **SMALL)
    pipe.perceive(PANORAMA, "albedo", steps=5, **SMALL)
    assert len(calls) == 3 + 5


def test_step_caching_continues_a_straight_line_exactly():
    sigmas, asked = np.linspace(1, 0, 11) ** 2, []
    flow = extrapolated(lambda i, _: asked.append(i) or torch.tensor(3 * sigmas[i] + 1), sigmas, 4)
    values = [flow(index, None).item() for index in range(10)]
    assert asked == [0, 3, 6, 9]
    assert values[3:] == pytest.approx(3 * sigmas[3:10] + 1)


@pytest.mark.parametrize(
    "task",
    [tasks.PANO2DEPTH, tasks.PANO2SEMANTIC, tasks.PANO2NORMAL_RAYS, tasks.TEXT2IMAGE],
    ids=lambda x: x.name,
)
def test_shortcuts_are_exact_while_padding_is_uniform_and_nothing_changes(tiny, task):
    blocks, streams = blocks_of(tiny, task), len(task.streams)
    step = random_step(tiny.sampler.checkpoint.layout)
    padding, pick = torch.arange(5) >= 1, torch.arange(streams) % 2
    text = step.text[:, :, [0, 1, 1, 1, 1]].expand(len(blocks.text[0]), -1, -1, -1)
    step = dit.Step(
        step.image[pick], text, step.modulation[:1].expand(streams, -1, -1, -1), step.rotary
    )
    rows = []
    kernels = dit.Kernels(
        attention=lambda q, k, v: rows.append(q.shape[2]) or F.scaled_dot_product_attention(q, k, v)
    )
    run = shortcuts.Shortcuts(
        Job(task, Preset(refresh_every=2, merge_padding=5), 3, padding), kernels
    )
    for _ in range(3):
        torch.testing.assert_close(
            run(step, [blocks]), dit.forward(step, blocks), atol=1e-4, rtol=0
        )
    depth = len(rows) // 3
    assert (rows[depth - 2], rows[2 * depth - 2], rows[3 * depth - 2]) == (
        streams * 8,
        8,
        streams * 8,
    )


@pytest.mark.parametrize("words", [1, 10, 32, 33, 300, 500, 512])
def test_merging_padding_keeps_every_word(words):
    text = torch.randn(2, 1, 512, 8, generator=torch.Generator().manual_seed(0))
    merged, members = shortcuts.merged_padding(text, torch.arange(512) >= words, 16)
    torch.testing.assert_close(merged[:, :, members][:, :, :words], text[:, :, :words])
    assert merged.shape[2] <= min(512, words + 64)


@needs_x86
@pytest.mark.parametrize("spread", ["normal", "saturating"])
def test_int8_products_are_near_the_true_ones(spread):
    torch.manual_seed(0)
    x, weight, bias = (
        torch.randn(1, 40, 256) * torch.rand(40, 1),
        torch.randn(96, 256),
        torch.randn(96),
    )
    if spread == "saturating":
        x, weight = (torch.arange(256) > 0).float().expand(1, 40, -1), torch.ones(96, 256)
    exact, near = (
        F.linear(x, weight, bias),
        quantize.with_int8(None)(x, quantize.quantized(weight), bias),
    )
    assert torch.dist(near, exact) < 0.02 * exact.norm()


@pytest.mark.parametrize("preset", ["balanced", "fast"])
def test_presets_stay_near_the_exact_result_and_are_repeatable(tiny, preset):
    pipe = Pipeline.from_pretrained(PARITY, preset=preset, device="cpu")
    exact, first, again = (
        x.perceive(PANORAMA, "albedo", **SMALL).albedo for x in (tiny, pipe, pipe)
    )
    assert 0 < np.abs(first - exact).mean() < 0.06  # Random weights are rough.
    np.testing.assert_array_equal(first, again)


@needs_x86
def test_compiled_blocks_give_the_eager_result():
    def albedo(compiled):
        kernels = dit.Kernels(onednn.linear, onednn.attention)
        runtime = partial(TorchRuntime, compile=compiled, kernels=kernels)
        pipe = Pipeline.from_pretrained(PARITY, runtime=runtime, preset="fast", device="cpu")
        return pipe.perceive(PANORAMA, "albedo", steps=2, **SMALL).albedo

    with torch.compiler.set_stance(force_backend="aot_eager"):
        np.testing.assert_allclose(albedo(True), albedo(False), atol=5e-3)


def test_a_preset_round_trips(tmp_path):
    PRESETS["fast"].save(tmp_path / "mine.json")
    assert Preset.open(tmp_path / "mine.json") == PRESETS["fast"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "upgrade"),
        ({"steps": 0}, "steps must be"),
        ({"quantize": "no"}, "true or false"),
        ({"speed": 9}, "speed"),
        ({"format": "x"}, "format"),
    ],
)
def test_a_damaged_preset_is_explained(tmp_path, change, message):
    (tmp_path / "mine.json").write_text(
        json.dumps({"format": "omnix-preset", "version": 1} | change)
    )
    with pytest.raises(OmniXError, match=message):
        Pipeline.from_pretrained(PARITY, preset=tmp_path / "mine.json")


def test_tune_saves_a_preset_within_the_budget(tiny, tmp_path, capsys):
    options = "--maps", "albedo", "--min-psnr", 40, "--height", 32, "--steps", 6
    assert omnix("tune", PANORAMA, "--model", PARITY, *options, "-o", tmp_path / "p.json") == 0
    assert "| exact |" in capsys.readouterr().out
    tuned = Pipeline.from_pretrained(PARITY, preset=tmp_path / "p.json").perceive(
        PANORAMA, "albedo", **SMALL
    )
    exact = tiny.perceive(PANORAMA, "albedo", steps=6, **SMALL)
    assert np.mean((tuned.albedo - exact.albedo) ** 2) <= 1e-4


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize(
    "options",
    [{"compile": True}, {"memory": 0.001}, {"preset": "fast"}, {"preset": "fast", "compile": True}],
)
def test_each_path_on_cuda(tiny, options):
    result = Pipeline.from_pretrained(PARITY, device="cuda", **options).perceive(PANORAMA, **SMALL)
    assert np.abs(result.albedo - tiny.perceive(PANORAMA, "albedo", **SMALL).albedo).mean() < 0.06
