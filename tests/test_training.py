import shutil
import socket
import subprocess
import sys
import time

import numpy as np
import pytest
import torch
from diffusers import FluxPipeline
from PIL import Image
from safetensors.torch import load_file

from omnix_sdk import Panorama, Pipeline, maps, tasks
from omnix_sdk.model import dit
from omnix_sdk.training import flow
from omnix_sdk.training.data import open_dataset
from omnix_sdk.training.evaluate import evaluate
from omnix_sdk.training.lessons import Lesson
from omnix_sdk.training.nano.recipe import Recipe, train
from tests.conftest import PANORAMA, PARITY, PHOTO, QUICK, export, omnix

CPU = torch.device("cpu")
SMALL = ["--model", PARITY, "--height", 32, "--rank", 4, "--device", "cpu"]
DEPTH = ["train", *SMALL, "--task", "pano2depth", "--data", "procedural:train:6", "--rate", 1e-3]


def weights(folder):
    files = sorted(folder.glob("*/*/pytorch_lora_weights.safetensors"))
    assert files
    return [load_file(file) for file in files]


def trained(out, task, data="procedural:train:2", *options):
    assert (
        omnix("train", *SMALL, "--task", task, "--data", data, "--steps", 2, "-o", out, *options)
        == 0
    )
    return Pipeline.from_pretrained(base=PARITY / "flux", adapters=[out, PARITY / "adapters"])


def test_a_new_map_needs_only_data_and_training_lowers_its_held_out_error(tmp_path):
    scenes = open_dataset("procedural:train:24", "train", CPU)
    for index in range(24):
        rgb = scenes.load(index, 32).maps["rgb"]
        Panorama(rgb, extra={"negative": 1 - rgb}).save(
            tmp_path / ("test" if index < 6 else "train") / str(index)
        )
    words = ["train", "--model", "nano", "--task", "pano2negative", "--data", tmp_path / "train"]
    words += ["--height", 32, "--rank", 8, "--layers", "all", "--rate", 3e-3, "--no-checkpointing"]
    scores = []
    for steps in 1, 80:
        assert (
            omnix(
                *words, "--batch", 4, "--micro-batch", 4, "--steps", steps, "-o", tmp_path / "out"
            )
            == 0
        )
        pipe = Pipeline.from_pretrained(base="nano", adapters=tmp_path / "out")
        result = evaluate(
            pipe, open_dataset(str(tmp_path / "test"), "", CPU), ["negative"], height=32
        )
        scores.append(result.model["negative"]["PSNR"])
    assert scores[1] > scores[0] + 2
    assert (tmp_path / "out/training/rgb_to_negative/step-000080.png").exists()


def test_a_killed_run_resumes_to_the_same_weights(tmp_path):
    words = [*DEPTH, "--steps", 40, "--save-every", 7, "-o"]
    run = subprocess.Popen([sys.executable, "-m", "omnix_sdk", *map(str, [*words, tmp_path / "a"])])
    while not list(tmp_path.glob("a/training/*/state.safetensors")):
        assert run.poll() is None
        time.sleep(0.01)
    run.kill()
    run.wait()
    assert load_file(tmp_path / "a/training/rgb_to_depth/state.safetensors")["step"] < 40
    assert omnix(*words, tmp_path / "a") == omnix(*words, tmp_path / "b", "--no-checkpointing") == 0
    torch.testing.assert_close(weights(tmp_path / "a"), weights(tmp_path / "b"), atol=0, rtol=0)


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")
def test_two_processes_agree_with_one(tmp_path, monkeypatch):
    words = [*DEPTH, "--steps", 4, "--batch", 4, "-o"]
    assert omnix(*words, tmp_path / "one", "--micro-batch", 4) == 0
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    group = {
        "MASTER_ADDR": "127.0.0.1",
        "MASTER_PORT": port,
        "WORLD_SIZE": 2,
        "GLOO_SOCKET_IFNAME": "lo",
    }
    runs = []
    for rank in range(2):
        for name, value in (
            group | {"RANK": rank, "LOCAL_RANK": rank, "OMP_NUM_THREADS": 1}
        ).items():
            monkeypatch.setenv(name, str(value))
        runs.append(
            subprocess.Popen(
                [sys.executable, "-m", "omnix_sdk", *map(str, [*words, tmp_path / "two"])]
            )
        )
    assert [run.wait(300) for run in runs] == [0, 0]
    torch.testing.assert_close(
        weights(tmp_path / "two"), weights(tmp_path / "one"), atol=5e-5, rtol=0
    )


def test_nothing_is_replaced_or_continued_under_other_settings(tmp_path, capsys):
    shutil.copytree(PARITY / "adapters/rgb_to_depth", tmp_path / "theirs/rgb_to_depth")
    assert omnix(*DEPTH, "--steps", 1, "-o", tmp_path / "theirs") == 1
    assert omnix(*DEPTH, "--steps", 1, "-o", tmp_path / "mine") == 0
    assert omnix(*DEPTH, "--steps", 2, "--seed", 1, "-o", tmp_path / "mine") == 1
    errors = capsys.readouterr().err
    assert "would be replaced" in errors
    assert "another seed" in errors


@pytest.mark.parametrize("layers", ["released", "all"])
def test_diffusers_and_peft_load_the_files(tmp_path, layers):
    trained(tmp_path, "pano2normal-camray", "procedural:train:2", "--layers", layers)
    stock, folder = (
        FluxPipeline.from_pretrained(PARITY / "flux"),
        tmp_path / "rgb_camray_to_normal/normal",
    )
    stock.load_lora_weights(
        folder, weight_name="pytorch_lora_weights.safetensors", adapter_name="a"
    )
    loaded = stock.transformer.state_dict()
    for key, tensor in load_file(folder / "pytorch_lora_weights.safetensors").items():
        assert torch.equal(
            loaded[key.removeprefix("transformer.").replace(".weight", ".a.weight")], tensor
        )


@pytest.mark.parametrize("task", ["rgb_to_depth_normal", "rgb_to_roughness_metallic"])
def test_a_joint_task_trains_and_runs_on_both_runtimes(tmp_path, task):
    result = trained(tmp_path, task, "procedural:train:2", "--rate", 0.01).perceive(
        PANORAMA, task=task, **QUICK
    )
    assert list(result.maps) == tasks.task_named(task).maps
    model = tmp_path / "model"
    shutil.copytree(PARITY / "flux", model / "flux")
    shutil.copytree(tmp_path / task, model / "adapters" / task)
    export(tmp_path / "engines", "--model", model, "--height", 32, "--task", task)
    exported = Pipeline.from_pretrained(
        model, runtime="onnx", engines=tmp_path / "engines", device="cpu"
    )
    torch.testing.assert_close(
        exported.perceive(PANORAMA, task=task, **QUICK).maps, result.maps, atol=2e-3, rtol=0
    )


def test_fill_adapters_train_and_join_the_released_ones(tmp_path):
    pipe = trained(tmp_path, "image2pano-fill", "procedural:train:2", "--warm-start")
    result = pipe.complete(pipe.perceive(PANORAMA, "albedo", **QUICK), np.eye(4, 8), **QUICK)
    assert result.history[-1]["method"] == {"rgb": "fill adapters", "albedo": "held latents"}


def test_narrow_views_train_without_seam_or_tag(tmp_path, monkeypatch):
    (tmp_path / "data/a").mkdir(parents=True)
    for name in "rgb", "albedo":
        Image.open(PHOTO).resize((48, 32)).save(tmp_path / f"data/a/{name}.png")
    seen, loss = [], flow.flow_loss
    monkeypatch.setattr(flow, "flow_loss", lambda *args: seen.append(args[2]) or loss(*args))
    pipe = trained(tmp_path / "out", "pano2albedo", tmp_path / "data")
    assert not seen[0].panoramic
    assert torch.equal(seen[0].text, pipe.sampler.constants.embed("").tokens)
    assert pipe.perceive_photo(tmp_path / "data/a/rgb.png", "albedo", **QUICK)["albedo"].shape == (
        32,
        48,
        3,
    )


def test_invalid_cells_are_left_out_of_the_loss(tiny):
    checkpoint, valid = tiny.sampler.checkpoint, torch.ones(1, 1, 1, 4, 8, dtype=torch.bool)
    model = flow.Model(checkpoint.layout, checkpoint.reader(CPU, torch.float32), dit.STOCK_KERNELS)
    valid[..., :2, :] = False
    prompt = (x.clone() for x in tiny.sampler.constants.embed("")[:2])
    batch = flow.Batch(
        True, torch.zeros(1, 2, 16, 4, 8), torch.ones(1, 1, 16, 4, 8), valid, torch.ones(1), *prompt
    )

    def loss_with(rows):
        latents = batch.latents.clone()
        latents[:, -1, :, rows] = 9
        return flow.flow_loss(
            model, checkpoint.adapters(tasks.PANO2DEPTH), batch._replace(latents=latents)
        )

    assert loss_with(slice(0)) == loss_with(slice(2)) < loss_with(slice(3))


def test_data_sets_are_drawn_equally_whatever_their_size():
    small, large = (open_dataset(f"procedural:train:{n}", "", CPU) for n in (2, 500))
    lesson = Lesson(tasks.PANO2DEPTH, [small, large])
    assert 0.45 < np.mean([lesson.picks(0, step, 0)[0] is small for step in range(1000)]) < 0.55


def test_nano_s_recipe_writes_an_ordinary_checkpoint_from_nothing(tmp_path):
    sizes = {"scenes": 2, "steps": 6, "fill_steps": 3, "batch": 1, "vae_scenes": 1, "vae_steps": 2}
    train(tmp_path / "model", tmp_path / "work", Recipe(**sizes, clip_steps=2, compiled=False), CPU)
    pipe = Pipeline.from_pretrained(tmp_path / "model", device="cpu")
    result = pipe.perceive(pipe.generate("a red office", **QUICK), maps.CHANNELS, **QUICK)
    assert result.maps.keys() == maps.CHANNELS.keys()
    assert all(map(pipe.sampler.checkpoint.has, tasks.TASKS))
