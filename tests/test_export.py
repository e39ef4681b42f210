"""omnix-export, and its graphs under ONNX Runtime."""

import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import onnx
import pytest
import torch
from safetensors.torch import load_file, save_file

from omnix_export import cli, graphs
from omnix_runtimes import OnnxRuntime
from omnix_runtimes.manifest import Manifest
from omnix_sdk import OmniXError, Pipeline, maps, tasks
from omnix_sdk import cli as omnix
from omnix_sdk.model.checkpoint import Checkpoint
from tests.conftest import PANORAMA, PARITY, PHOTO, export
from tests.test_parity import CASES, close, close_at_its_scale, reference, run_case

QUICK = {"height": 64, "steps": 2, "progress": False}
DEPTH = "--task", "pano2depth"


def on_onnx(engines, model=PARITY, **options):
    return Pipeline.from_pretrained(model, runtime="onnx", engines=engines, device="cpu", **options)


@pytest.fixture
def depth(tmp_path):
    """One export of two groups, which a test may damage."""
    (folder,) = export(tmp_path / "engines", *DEPTH, "--blocks-per-group", 3)
    return folder


@pytest.mark.parametrize("options", [[], ["--shared"]], ids=["merged", "shared"])
def test_every_parity_case(options, tmp_path):
    folders = export(tmp_path, "--task", "all", "--blocks-per-group", 3, *options)
    assert len(folders) == (3 if options else 8)
    sampler = on_onnx(tmp_path).sampler
    for name in [*CASES, *reversed(CASES)]:
        latent, image = run_case(sampler, name)
        close_at_its_scale(latent, reference(name)["final_latent"])
        close(image, reference(name)["image"])


def test_every_verb_runs_on_it_with_nano(nano, tmp_path):
    wanted = "--task", "text2image", "pano2depth", "pano2normal-camray"
    assert cli.main([*wanted, "--shared", "--model", "nano", "--out", str(tmp_path)]) == 0
    settings, results = {"steps": 2, "progress": False}, []
    for pipe in nano, on_onnx(tmp_path, "nano"):
        generated = pipe.generate("a bright office", **settings)
        source = results[0][0] if results else generated
        seen = pipe.perceive(source, maps.CHANNELS, camera_rays=True, **settings)
        results.append((generated, seen, pipe.reconstruct(source, max_triangles=500, **settings)))
    expected, actual = results
    np.testing.assert_allclose(actual[0].rgb, expected[0].rgb, atol=2)
    for name, values in expected[1].maps.items():
        np.testing.assert_allclose(actual[1].maps[name], values, atol=1e-3)
    assert actual[2].report().size == pytest.approx(expected[2].report().size, rel=0.05)
    assert actual[0].history[0]["runtime"] == "OnnxRuntime"


def test_a_range_of_heights(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(graphs, "SCORES_BYTES", 1)  # attention a head at a time, as at full size
    export(tmp_path, *DEPTH, "--height", "32:96", "--blocks-per-group", 3)
    pipe = on_onnx(tmp_path)
    for height in 96, 32, 48:
        job = {**QUICK, "height": height}
        ours, theirs = (x.perceive(PANORAMA, "distance", **job).distance for x in (pipe, tiny))
        np.testing.assert_allclose(ours, theirs, atol=1e-4)
    with pytest.raises(OmniXError, match="heights 32 to 96, not 112"):
        pipe.perceive(PANORAMA, "distance", height=112)


@pytest.mark.parametrize("options", [[], ["--shared"]], ids=["merged", "shared"])
def test_fp8_is_explicit_near_and_recorded(tiny, options, tmp_path):
    task = "--task", "pano2normal", "--blocks-per-group", 3
    (folder,) = export(tmp_path, *task, "--precision", "fp8", "--calibration", PANORAMA, *options)
    operations = {node.op_type for node in onnx.load(folder / "00.onnx").graph.node}
    assert {"QuantizeLinear", "DequantizeLinear"} <= operations
    rounded, exact = (x.perceive(PANORAMA, "normal", **QUICK) for x in (on_onnx(tmp_path), tiny))
    assert 1e-4 < np.abs(rounded.normal - exact.normal).mean() < 0.1
    assert rounded.history[0]["dtype"] == "fp8"
    export(tmp_path, *task, *options)
    assert on_onnx(tmp_path).perceive(PANORAMA, "normal", **QUICK).history[0]["dtype"] == "float32"


def test_the_command_line_runs_it_without_reading_pytorch_s_blocks(depth, tmp_path, monkeypatch):
    read, keys = Checkpoint.reader, []

    def noting(*arguments):
        return lambda *wanted: keys.extend(wanted) or read(*arguments)(*wanted)

    monkeypatch.setattr(Checkpoint, "reader", noting)
    command = ["perceive", PANORAMA, "--maps", "distance", "-o", tmp_path / "out", "--steps", 1]
    command += ["--model", PARITY, "--height", 64, "--runtime", "onnx", "--engines", depth]
    assert omnix.main([*map(str, command), "--device", "cpu"]) == 0
    assert "x_embedder.weight" in keys
    assert not [key for key in keys if "attn" in key or "ff" in key or "proj_mlp" in key]


def test_the_manifest_says_what_it_is_and_no_file_says_where_it_was_made(depth):
    content = json.loads((depth / "manifest.json").read_text())
    assert (content["version"], content["streams"], content["precision"]) == (1, 2, "float32")
    assert (content["heights"], content["tokens"], content["bounds"]) == (
        [64] * 2,
        [44] * 2,
        [0, 3, 5],
    )
    assert content["graphs"] == "verified"
    assert content["libraries"]["torch"].startswith(torch.__version__[:4])
    assert not [file for file in depth.iterdir() if b"dit.py" in file.read_bytes()]


def change(path, key):
    tensors = load_file(path)
    next(x for name, x in tensors.items() if key in name).view(-1)[5] += 0.5
    save_file(tensors, path)


def truncate(path):
    path.write_bytes(path.read_bytes()[:-9])


@pytest.mark.parametrize(
    ("spoil", "job", "cause"),
    [
        (None, {"maps": "albedo"}, "pano2albedo: it was not exported"),
        (None, {"height": 32}, "takes height 64, not 32"),
        (
            lambda m, _: change(next(m.glob("flux/transformer/*.safetensors")), "to_q"),
            {},
            "another base",
        ),
        (
            lambda m, _: change(next(m.glob("adapters/rgb_to_depth/*/*")), "lora_B"),
            {},
            "other adapters",
        ),
        (lambda _, folder: truncate(folder / "01.onnx.data"), {}, "truncated 01.onnx.data"),
        (lambda _, folder: (folder / "00.onnx").unlink(), {}, "missing or truncated 00.onnx"),
    ],
)
def test_a_misfit_is_refused_with_a_command_that_mends_it(depth, model_copy, spoil, job, cause):
    if spoil:
        spoil(model_copy, depth)
    job = {"maps": "distance", **QUICK, **job}
    with pytest.raises(OmniXError, match=cause) as refusal:
        on_onnx(depth.parent, model_copy).perceive(PANORAMA, **job)
    program, *arguments = shlex.split(str(refusal.value).split("Run: ")[1])
    assert (program, cli.main(arguments)) == ("omnix-export", 0)
    assert on_onnx(depth.parent, model_copy).perceive(PANORAMA, **job).maps


def test_a_missing_task_is_refused_before_any_other_runs(depth, monkeypatch):
    monkeypatch.setattr(OnnxRuntime, "load", None)
    with pytest.raises(OmniXError, match="--task pano2normal"):
        on_onnx(depth).perceive(PANORAMA, ["distance", "normal"], **QUICK)


def test_the_same_weights_in_shards_fit(depth, sharded_model):
    assert on_onnx(depth, sharded_model).perceive(PANORAMA, "distance", **QUICK).maps


@pytest.mark.parametrize("value", [0.0, np.nan])
def test_the_self_check_refuses_wrong_results_every_time(depth, value):
    weights = np.fromfile(depth / "00.onnx.data", np.float32)
    weights[len(weights) // 2 :][:20_000] = value
    weights.tofile(depth / "00.onnx.data")
    pipe = on_onnx(depth)
    for _ in range(2):
        with pytest.raises(OmniXError, match="failed its self-check"):
            pipe.perceive(PANORAMA, "distance", **QUICK)


def test_the_exporter_refuses_graphs_that_are_wrong(tmp_path, monkeypatch, capsys):
    write = graphs.write_graph

    def swap_streams(path, blocks, *rest):
        write(path, blocks._replace(single=[block[::-1] for block in blocks.single]), *rest)

    monkeypatch.setattr(graphs, "write_graph", swap_streams)
    assert cli.main([*DEPTH, "--model", str(PARITY), "--height", "64", "--out", str(tmp_path)]) == 1
    assert "failed its self-check" in capsys.readouterr().err
    with pytest.raises(OmniXError, match="is unfinished"):
        on_onnx(tmp_path).perceive(PANORAMA, "distance", **QUICK)


def test_a_killed_export_resumes(tiny, tmp_path):
    options = *DEPTH, "--blocks-per-group", "1"
    command = [sys.executable, "-m", "omnix_export", *options, "--height", "64"]
    process = subprocess.Popen([*command, "--model", PARITY, "--out", tmp_path])
    while not list(tmp_path.glob("*/01.onnx")):
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.SIGKILL)
    process.wait()
    (first,) = tmp_path.glob("*/00.onnx")
    written = first.stat().st_mtime_ns
    with pytest.raises(OmniXError, match="is unfinished"):
        on_onnx(tmp_path).perceive(PANORAMA, "distance", **QUICK)

    export(tmp_path, *options)
    assert first.stat().st_mtime_ns == written
    assert not list(tmp_path.rglob(".*"))
    ours, theirs = (x.perceive(PANORAMA, "distance", **QUICK) for x in (on_onnx(tmp_path), tiny))
    np.testing.assert_allclose(ours.distance, theirs.distance, atol=1e-4)


def test_disk_space_is_checked_first_and_estimated_well(depth, tmp_path, monkeypatch, capsys):
    size = sum(size for name, size in Manifest.open(depth).files.items() if name[-5:] != ".onnx")
    arguments = [*DEPTH, "--model", str(PARITY), "--height", "64", "--out", str(tmp_path / "new")]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0.9 * size))
    assert cli.main(arguments) == 1
    assert "are free" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1.5 * size))
    assert cli.main(arguments) == 0


def test_all_skips_a_task_that_the_checkpoint_lacks(model_copy, tmp_path, capsys):
    for task in tasks.RELEASED_TASKS[1:]:
        if task != tasks.PANO2PBR:
            shutil.rmtree(model_copy / "adapters" / task.folder)
    folders = export(tmp_path / "out", "--task", "all", "pano2metallic", "--model", model_copy)
    assert sorted(folder.name.split("-")[0] for folder in folders) == ["pano2pbr", "text2image"]
    assert cli.main([*DEPTH, "--model", str(model_copy), "--out", str(tmp_path / "out")]) == 1
    assert "lacks the task pano2depth" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--task", "pano2cat"], "Unknown task"),
        (["--precision", "float16"], "overflows"),
        (["--precision", "int4"], "Unknown precision"),
        (["--precision", "fp8"], "--calibration"),
        (["--precision", "fp8", "--calibration", PHOTO], "twice as wide"),
        (["--height", "100"], "multiple of 16"),
        (["--height", "512:256"], "backwards"),
        (["--height", "tall"], "--height"),
        (["--gpu", "sm89"], "--trt"),
        (["--trt", "--gpu", "sm90"], "Unknown GPU"),
        (["--out", PHOTO], "is a file"),
    ],
)
def test_bad_input_gives_one_line_before_any_model_loads(options, cause, tmp_path, capsys):
    with pytest.raises(SystemExit, match=r"[12]"):
        sys.exit(cli.main(list(map(str, [*DEPTH, "--out", tmp_path / "out", *options]))))
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text.replace('"version": 1', '"version": 2'), "Upgrade"),
        (lambda text: text.replace('"streams": 2', '"streams": "2"'), "streams must be"),
        (lambda text: text[:50], "Cannot read"),
    ],
)
def test_a_newer_or_damaged_manifest_is_refused(depth, edit, message):
    (depth / "manifest.json").write_text(edit((depth / "manifest.json").read_text()))
    with pytest.raises(OmniXError, match=message):
        on_onnx(depth)


def test_nothing_falls_back(tiny, depth, tmp_path, monkeypatch):
    with pytest.raises(OmniXError, match=r"no export in .* omnix-export --task all"):
        on_onnx(tmp_path / "absent")
    export(tmp_path / "half", *DEPTH, "--precision", "bfloat16")
    with pytest.raises(OmniXError, match=r"less precise .* --precision float32"):
        on_onnx(tmp_path / "half").perceive(PANORAMA, "distance", **QUICK)
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(OmniXError, match="`onnx-gpu` extra"):
        OnnxRuntime(tiny.sampler.checkpoint, torch.device("cuda"), torch.float32, engines=depth)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(OmniXError, match="`onnx` or `onnx-gpu` extra"):
        on_onnx(depth)
