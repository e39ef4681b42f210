"""The DiT alone: a step, a map, and a change of task."""

import gc
import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from typing import Any

import pytest
import torch
from torch import Tensor

from benchmarks.speed.baseline import Baseline
from benchmarks.speed.conftest import Timer
from benchmarks.speed.report import BASELINE, LIMIT
from benchmarks.speed.shapes import OTHER_TASK, TASK, random_inputs, with_embedding
from omnix_export.cli import main as export
from omnix_runtimes import TorchRuntime, libraries, onednn
from omnix_runtimes.onnx_runtime import has_provider
from omnix_sdk import Pipeline, Preset, devices
from omnix_sdk.model import cost
from omnix_sdk.model.checkpoint import Settings, Shift
from omnix_sdk.model.layout import Layout
from omnix_sdk.presets import PRESETS
from omnix_sdk.sampling import Run, token_grid

STEPS = Settings.steps
# The full model's jobs are always compiled, so its stand-ins are too.
OURS: dict[str, dict[str, Any]] = {
    "torch": {"compile": True},
    "torch, eager": {"compile": False},
    "torch, 8 bits": {"compile": True, "preset": Preset(quantize=True)},
    "onnx": {"runtime": "onnx"},
    "tensorrt": {"runtime": "tensorrt"},
    "torch, within 12 GB": {"memory": 12},
    "torch, within 22 GB": {"memory": 22},
}


@pytest.fixture(autouse=True)
def free_memory() -> Iterator[None]:
    yield
    gc.collect()


def ours(
    model: Path, height: int, steps: int, device: torch.device, **options: Any
) -> Callable[[], Tensor]:
    """A function that denoises a latent, warmed up."""
    if "memory" in options and device.type != "cuda":
        pytest.skip("needs a CUDA device")
    if runtime := options.get("runtime"):
        options["engines"] = exported(model, runtime, height, device)
    elif device.type == "cpu":  # The full model would have no room to merge there.
        options["runtime"] = partial(TorchRuntime, merge=False, compile=options.pop("compile"))
    pipe = Pipeline.from_pretrained(model, device=device, **options)
    condition, embedding = random_inputs(pipe.sampler.checkpoint.layout, height, device)
    sampler, run = with_embedding(pipe, embedding).sampler, Run(height, steps, 0, False)
    denoise = torch.inference_mode()(partial(sampler.sample, TASK, [condition], "", run))
    denoise()
    return denoise


def exported(model: Path, runtime: str, height: int, device: torch.device) -> Path:
    trt = runtime == "tensorrt"
    has_trt = device.type == "cuda" and any(map(libraries.present, ["tensorrt", "tensorrt_rtx"]))
    if not (has_trt if trt else libraries.present("onnxruntime") and has_provider(device)):
        pytest.skip(f"{runtime} cannot run here")
    job = ["--task", TASK.name, "--height", str(height), *["--trt"] * trt]
    assert export([*job, "--model", str(model), "--out", str(model / "engines")]) == 0
    return model / "engines"


def theirs(
    model: Path, layout: Layout, device: torch.device, variant: str
) -> Callable[[int, int], Tensor]:
    """A function from the height and the number of steps to a denoised latent."""
    if variant and device.type != "cuda":
        pytest.skip("needs a CUDA device")
    if variant == "cache-dit":
        pytest.importorskip("cache_dit")
    baseline = Baseline(model, TASK, device, devices.choose_dtype(None, device), variant)
    inputs = cache(partial(random_inputs, layout, device=device))

    @torch.inference_mode()
    def denoise(height: int, steps: int) -> Tensor:
        condition, (text, pooled, _) = inputs(height)
        return baseline.denoise([condition], text, pooled, steps, Shift())

    return denoise


@pytest.mark.parametrize("name", ["", "compiled"])
def test_baseline_step(
    timed: Timer, model: Path, layout: Layout, height: int, device: torch.device, name: str
) -> None:
    denoise = theirs(model, layout, device, name)
    # On a CPU there is nothing to warm but the weights' pages, which a small step does.
    denoise(32 if device.type == "cpu" else height, 1)
    label = ", ".join(filter(None, [BASELINE, name]))
    timed(
        f"A step at height {height}",
        label,
        partial(denoise, height, 1),
        depth=layout.depth,
        steps=STEPS,
        map_group=f"A map at height {height}",
    )


@pytest.mark.parametrize("name", OURS)
def test_step(
    timed: Timer, model: Path, layout: Layout, height: int, device: torch.device, name: str
) -> None:
    denoise = ours(model, height, 1, device, **OURS[name])
    assert timed(f"A step at height {height}", name, denoise, depth=layout.depth).isfinite().all()


def test_limit(timed: Timer, layout: Layout, height: int, device: torch.device) -> None:
    """The baseline's counted operations, at the best rate that one large product reaches."""
    dtype = devices.choose_dtype(None, device)
    x, weight = (
        torch.randn(n, layout.width, device=device, dtype=dtype) for n in (4096, 2 * layout.width)
    )
    product = partial(onednn.kernels_for(device, dtype).linear, x, weight)
    product()
    tokens = 2 * (Settings.text_length + math.prod(token_grid(TASK, height)))
    scale = sum(cost.operations(layout, tokens)) / (2 * x.numel() * len(weight))
    timed(f"A step at height {height}", LIMIT, product, rounds=5, depth=layout.depth, scale=scale)


@pytest.mark.parametrize("preset", ["balanced", "fast"])
def test_map(
    timed: Timer, model: Path, layout: Layout, height: int, device: torch.device, preset: str
) -> None:
    """On a CPU, one cycle of refreshes is timed and scaled to all the preset's evaluations."""
    chosen = PRESETS[preset]
    steps, scale = STEPS, 1.0
    if device.type == "cpu":
        steps, scale = chosen.refresh_every, (chosen.evaluations or STEPS) / chosen.refresh_every
    denoise = ours(model, height, steps, device, preset=preset, compile=True)
    timed(
        f"A map at height {height}",
        f"torch, {preset}",
        denoise,
        depth=layout.depth,
        scale=scale,
    )


def test_cached_baseline_map(
    timed: Timer, model: Path, layout: Layout, height: int, device: torch.device
) -> None:
    denoise = theirs(model, layout, device, "cache-dit")
    denoise(height, STEPS)
    timed(
        f"A map at height {height}",
        f"{BASELINE}, cache-dit",
        partial(denoise, height, STEPS),
        rounds=1,
        depth=layout.depth,
    )


def test_change_of_task(timed: Timer, model: Path, layout: Layout, device: torch.device) -> None:
    """All that a task needs before its blocks run, once its weights are in place."""
    pipe = Pipeline.from_pretrained(model, device=device)
    sampler, tasks = (
        with_embedding(pipe, random_inputs(layout, 32, device)[1]).sampler,
        cycle([TASK, OTHER_TASK]),
    )
    sigmas = tuple(torch.linspace(1, 0, STEPS + 1).tolist())

    @torch.inference_mode()
    def change() -> None:
        task = next(tasks)
        sampler.constants.of(task, "", sigmas, token_grid(task, Settings.height))
        sampler.runtime.blocks(task)  # type: ignore[attr-defined]

    change()
    change()
    timed(f"A change of task, {layout.depth} blocks", "torch", change, rounds=10)


def test_baseline_change_of_task(
    timed: Timer, model: Path, layout: Layout, device: torch.device
) -> None:
    baseline, tasks = (
        Baseline(model, TASK, device, devices.choose_dtype(None, device)),
        cycle([OTHER_TASK, TASK]),
    )
    timed(
        f"A change of task, {layout.depth} blocks",
        BASELINE,
        lambda: baseline.use(next(tasks)),
        rounds=4,
    )
