"""Engines are really built. Without a GPU, the runtime's logic runs against a stand-in."""

import shutil
import sys
from contextlib import nullcontext
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

from omnix_export import cli
from omnix_runtimes import TensorRTRuntime, cuda_graph, libraries, tensorrt_runtime
from omnix_runtimes.manifest import Manifest
from omnix_sdk import OmniXError, Pipeline
from tests.conftest import PANORAMA, PARITY, export
from tests.test_parity import CASES, close, reference, run_case

stand_in = pytest.importorskip("tests.tensorrt_stand_in", exc_type=ImportError)

QUICK = {"height": 64, "steps": 2, "progress": False}
RTX = "--trt", "--gpu", "sm89"
PRECISIONS = {"float32": [], "bfloat16": [], "fp8": ["--calibration", PANORAMA]}


@pytest.fixture
def bfloat16_model(model_copy):
    """Stored as FLUX.1-dev is, so that bfloat16 is the default and FP8's surroundings."""
    for folder in (model_copy / "adapters").iterdir():
        if folder.name not in ("rgb_to_depth", "rgb_to_normal"):
            shutil.rmtree(folder)
    (path,) = model_copy.glob("flux/transformer/*.safetensors")
    save_file({key: x.bfloat16() for key, x in load_file(path).items()}, path)
    return model_copy


@pytest.mark.parametrize("options", [[], ["--shared", "--gpu", "sm89"]], ids=["merged", "shared"])
@pytest.mark.parametrize("precision", PRECISIONS)
def test_real_engines_build(precision, options, bfloat16_model, tmp_path):
    wanted = [] if precision == "bfloat16" else ["--precision", precision, *PRECISIONS[precision]]
    task = "--task", "pano2depth", "--model", bfloat16_model, "--blocks-per-group", 3
    (folder,) = export(tmp_path / "out", *task, "--trt", *wanted, *options)
    manifest = Manifest.open(folder)
    ((name, build),) = manifest.engines.items()
    assert manifest.precision == precision
    assert manifest.dtype == ("float32" if precision == "float32" else "bfloat16")
    assert "sm89" in build["gpus"] or torch.cuda.is_available()
    for index in "00", "01":
        weights = (folder / f"{index}.onnx.data").stat().st_size
        assert (folder / name / f"{index}.engine").stat().st_size > 0.5 * weights


def test_a_card_without_fp8_or_a_missing_library_is_named(tmp_path, capsys, monkeypatch):
    arguments = ["--task", "all", "--trt", "--gpu", "8.6", "--out", str(tmp_path)]
    assert cli.main([*arguments, "--precision", "fp8", "--calibration", str(PANORAMA)]) == 1
    assert "sm86 has no fp8" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "tensorrt_rtx", None)
    assert cli.main(arguments) == 1
    assert "`tensorrt-rtx` extra" in capsys.readouterr().err


def test_it_needs_cuda(tmp_path):
    with pytest.raises(OmniXError, match="needs a CUDA device"):
        Pipeline.from_pretrained(PARITY, runtime="tensorrt", engines=tmp_path, device="cpu")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("engines")
    export(
        root, "--task", "pano2depth", "--shared", "--height", "32:64", "--blocks-per-group", 3, *RTX
    )
    return root


@pytest.fixture
def card(built, tmp_path, monkeypatch):
    """A pretended sm89, whose memory is the CPU's."""
    root = shutil.copytree(built, tmp_path / "engines")
    card = SimpleNamespace(root=root, trt=stand_in.module(root, rtx=True), gpu="sm89", captures=0)

    def capture(work, _):
        card.captures += 1
        output = work()
        return output.clone(), lambda: output.copy_(work())

    def pipeline():
        runtime = partial(TensorRTRuntime, engines=root)
        return Pipeline.from_pretrained(PARITY, runtime=runtime, device="cpu")

    stream = SimpleNamespace(cuda_stream=stand_in.STREAM)
    monkeypatch.setattr(libraries, "require", lambda _: card.trt)
    monkeypatch.setattr(tensorrt_runtime, "architecture", lambda _: card.gpu)
    monkeypatch.setattr(cuda_graph, "capture", capture)
    monkeypatch.setattr(torch.cuda, "device", nullcontext)
    monkeypatch.setattr(torch.cuda, "current_stream", lambda _: stream)
    card.pipeline = pipeline
    return card


@pytest.mark.parametrize("rtx", [False, True], ids=["tensorrt", "tensorrt-rtx"])
def test_bindings_and_chaining_give_parity(card, rtx):
    card.trt = stand_in.module(card.root, rtx)
    sampler = card.pipeline().sampler
    names = [name for name in CASES if name not in ("text_to_image", "rgb_camray_to_normal")]
    for name in names:
        close(run_case(sampler, name)[1], reference(name)["image"])
    first, second = card.trt.contexts
    assert first._memory == second._memory
    assert card.captures == 2 * len(names)  # for each task, its probe's shape and then the job's
    assert len(list(card.root.rglob("*.cache"))) == 2 * rtx


def test_a_change_of_height_is_captured_anew(card, tiny):
    pipe = card.pipeline()
    for height in 64, 48, 64:
        job = {**QUICK, "height": height}
        ours, theirs = (x.perceive(PANORAMA, "distance", **job).distance for x in (pipe, tiny))
        np.testing.assert_allclose(ours, theirs, atol=1e-4)


def refusal(card):
    with pytest.raises(OmniXError) as caught:
        card.pipeline().perceive(PANORAMA, "distance", **QUICK)
    return str(caught.value)


def test_another_gpu_or_library_version_is_refused(card):
    card.gpu = "sm120"
    assert "built for sm89, but this GPU is sm120" in refusal(card)
    assert "omnix-export --task pano2depth --trt" in refusal(card)
    card.gpu, card.trt.__version__ = "sm89", "9.9"
    assert "but 9.9 is installed" in refusal(card)


def test_a_truncated_engine_is_refused_and_rebuilt_alone(card, monkeypatch):
    first, second = sorted(card.root.rglob("*.engine"))
    whole, written = second.read_bytes(), first.stat().st_mtime_ns
    second.write_bytes(whole[:1000])
    assert "truncated" in refusal(card)
    second.write_bytes(bytes(len(whole)))
    assert "could not load" in refusal(card)
    second.write_bytes(whole[:1000])
    monkeypatch.undo()
    options = "--shared", "--height", "32:64", "--blocks-per-group", 3
    export(card.root, "--task", "pano2depth", *options, *RTX)
    assert (first.stat().st_mtime_ns, second.stat().st_size > 1000) == (written, True)


def test_a_failed_run_is_an_error_and_the_next_one_works(card, tiny):
    pipe = card.pipeline()
    expected = pipe.perceive(PANORAMA, "distance", **QUICK).distance
    card.trt.contexts[1]._works = False
    with pytest.raises(OmniXError, match="could not run"):
        pipe.perceive(PANORAMA, "albedo", **QUICK)
    card.trt.contexts[1]._works = True
    np.testing.assert_array_equal(pipe.perceive(PANORAMA, "distance", **QUICK).distance, expected)


def test_the_stand_in_holds_calls_to_the_real_signatures():
    context = stand_in.IExecutionContext(None)
    with pytest.raises(AssertionError, match="fits no overload"):
        context.set_device_memory(123)
    with pytest.raises(AssertionError, match="fits no overload"):
        context.set_tensor_address("image", torch.zeros(1))
    with pytest.raises(AttributeError):
        context.device_memory_size = 1


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("options", [[], ["--shared"]], ids=["merged", "shared"])
@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("runtime", ["tensorrt", "onnx"])
def test_every_case_on_a_card(runtime, precision, options, tmp_path):
    if precision == "fp8" and torch.cuda.get_device_capability() < (8, 9):
        pytest.skip("this card has no FP8")
    options = [*options, "--precision", precision, *PRECISIONS[precision]]
    export(tmp_path, "--task", "all", *options, *["--trt"] * (runtime == "tensorrt"))
    dtype = "bfloat16" if precision == "bfloat16" else "float32"
    pipe = Pipeline.from_pretrained(PARITY, runtime=runtime, engines=tmp_path, dtype=dtype)
    allowed = {"float32": 1e-3, "bfloat16": 0.01, "fp8": 0.05}[precision]
    for name in CASES:
        assert (run_case(pipe.sampler, name)[1] - reference(name)["image"]).abs().mean() < allowed
