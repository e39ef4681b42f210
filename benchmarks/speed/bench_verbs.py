"""Whole verbs on nano, in Python and as commands, where cold start and peak memory show."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pytest
import torch

from benchmarks.process import measure
from benchmarks.speed.conftest import Timer
from benchmarks.speed.report import BASELINE
from benchmarks.speed.stock import stock_pipeline
from omnix_export.cli import main as export
from omnix_sdk import Panorama, Pipeline, equirect, masks
from omnix_sdk.training.procedural import make_scene, render

PHOTO, STEPS = Path(__file__).parents[2] / "examples/room.jpg", 28
CONTENDERS: dict[str, dict[str, str] | None] = {
    BASELINE: None,
    **{
        f"{runtime}, {preset}": {"runtime": runtime, "preset": preset}
        for runtime in ("torch", "onnx")
        for preset in ("exact", "balanced", "fast")
    },
}
VERBS = "generate", "perceive", "complete", "reconstruct"


@pytest.fixture(scope="session")
def panorama(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("input") / "room.jpg"
    Panorama(render(make_scene("test", 0), equirect.rays(512))["rgb"]).save(path)
    return path


@pytest.fixture(scope="session")
def engines(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("engines")
    wanted = "--task", "image2pano", "image2pano-fill"  # and all with as many streams
    assert export([*wanted, "--shared", "--model", "nano", "--out", str(folder)]) == 0
    return folder


def options_of(name: str, request: pytest.FixtureRequest, device: torch.device) -> dict[str, Any]:
    options = CONTENDERS[name] or {}
    if options.get("runtime") != "onnx":
        return {**options, "device": str(device)}
    if device.type != "cpu":
        pytest.skip("nano's exports are timed on a CPU")
    return {**options, "device": "cpu", "engines": request.getfixturevalue("engines")}


@pytest.mark.parametrize("name", CONTENDERS)
@pytest.mark.parametrize("verb", VERBS)
def test_in_python(
    timed: Timer,
    request: pytest.FixtureRequest,
    device: torch.device,
    panorama: Path,
    verb: str,
    name: str,
) -> None:
    load: Callable[..., Pipeline] = Pipeline.from_pretrained if CONTENDERS[name] else stock_pipeline
    pipe = load("nano", **options_of(name, request, device))
    inputs = {"generate": ("a bright room", PHOTO), "complete": (panorama, masks.tripod())}
    work = partial(getattr(pipe, verb), *inputs.get(verb, (panorama,)), progress=False)
    work(steps=1)
    timed(f"nano: {verb} in Python", name, partial(work, steps=STEPS), rounds=1)


@pytest.mark.parametrize("name", [BASELINE, "torch, exact", "torch, fast", "onnx, exact"])
@pytest.mark.parametrize("verb", VERBS)
def test_as_a_command(
    timed: Timer,
    benchmark: Any,
    request: pytest.FixtureRequest,
    device: torch.device,
    panorama: Path,
    tmp_path: Path,
    verb: str,
    name: str,
) -> None:
    inputs: dict[str, list[object]] = {
        "generate": ["a bright room", "--image", PHOTO],
        "complete": [panorama, "--tripod"],
    }
    words: list[object] = [
        "-m",
        "omnix_sdk" if CONTENDERS[name] else "benchmarks.speed.stock",
        verb,
    ]
    words += [
        *inputs.get(verb, [panorama]),
        "-o",
        tmp_path / ("out.glb" if verb == "reconstruct" else "out"),
    ]
    options = options_of(name, request, device) | {"model": "nano", "steps": STEPS}
    words += [f"--{key}={value}" for key, value in options.items()]
    run = partial(measure, [sys.executable, *map(str, words)])
    benchmark.extra_info["peak_gb"] = timed(f"nano: {verb} as a command", name, run, rounds=1).gb
