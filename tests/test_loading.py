import json
import math
import re
import shutil

import numpy as np
import pytest
import torch
from diffusers import FluxTransformer2DModel
from safetensors.torch import load_file, save_file

from omnix_runtimes import TorchRuntime
from omnix_sdk import OmniXError, Pipeline, tasks
from omnix_sdk.model import adapters
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.stem import Stem, rotary_table
from omnix_sdk.runtime import Step
from tests.conftest import PANORAMA, PARITY, QUICK

TRANSFORMER = "flux/transformer/diffusion_pytorch_model.safetensors"
ADAPTER = "adapters/rgb_to_depth/depth/pytorch_lora_weights.safetensors"
VAE = "flux/vae/diffusion_pytorch_model.safetensors"
T5 = "flux/text_encoder_2/model.safetensors"
TO_Q = "transformer.transformer_blocks.0.attn.to_q"
FLUX_DEV_CONFIG = {
    "attention_head_dim": 128,
    "guidance_embeds": True,
    "in_channels": 64,
    "joint_attention_dim": 4096,
    "num_attention_heads": 24,
    "num_layers": 19,
    "num_single_layers": 38,
    "patch_size": 1,
    "pooled_projection_dim": 768,
}


def distance(model):
    pipe = Pipeline.from_pretrained(model, device="cpu")
    return pipe.perceive(PANORAMA, "distance", **QUICK).distance


def write_hollow(path, shapes):
    """A bfloat16 safetensors file whose data is a hole, and takes no disk."""
    header, end = {}, 0
    for key, shape in shapes.items():
        start, end = end, end + 2 * math.prod(shape)
        header[key] = {"dtype": "BF16", "shape": shape, "data_offsets": [start, end]}
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(len(text).to_bytes(8, "little") + text)
        file.truncate(8 + len(text) + end)


def test_the_real_configuration_runs_on_meta_tensors(tmp_path):
    with torch.device("meta"):
        state = FluxTransformer2DModel(**FLUX_DEV_CONFIG).state_dict()
    assert sum(tensor.numel() for tensor in state.values()) == 11_901_408_320
    folder, weight_map = tmp_path / "transformer", {}
    for number, keys in enumerate(np.array_split(list(state), 3), start=1):
        shard = f"diffusion_pytorch_model-{number:05}-of-00003.safetensors"
        write_hollow(folder / shard, {key: state[key].shape for key in keys})
        weight_map |= dict.fromkeys(keys, shard)
    index = folder / "diffusion_pytorch_model.safetensors.index.json"
    index.write_text(json.dumps({"weight_map": weight_map}))
    (folder / "config.json").write_text(json.dumps(FLUX_DEV_CONFIG))
    shutil.copytree(PARITY / "flux/scheduler", tmp_path / "scheduler")
    lora, task = {}, tasks.PANO2DEPTH
    for key, weight in state.items():
        if match := re.fullmatch(r"(.*\.(to_[qkv]|to_out.0|ff.net.0.proj|ff.net.2))\.weight", key):
            lora[f"transformer.{match[1]}.lora_A.weight"] = 64, weight.shape[1]
            lora[f"transformer.{match[1]}.lora_B.weight"] = weight.shape[0], 64
    assert len(lora) == 456
    for name in adapters.file_names(task):
        write_hollow(tmp_path / name, lora)

    checkpoint, meta = Checkpoint(tmp_path, tmp_path), torch.device("meta")
    assert (checkpoint.settings.height, checkpoint.settings.steps) == (512, 28)
    stem = Stem(
        checkpoint.layout, checkpoint.reader(meta, torch.float32), checkpoint.adapters(task)
    )
    modulation, head = stem.modulation(torch.ones(1, device=meta), torch.ones(1, 768, device=meta))
    step = Step(
        stem.embed_image(torch.ones(2, 1, 32 * 67, 64, device=meta)).bfloat16(),
        stem.embed_text(torch.ones(1, 512, 4096, device=meta)).bfloat16(),
        modulation.expand(2, -1, -1, -1).bfloat16(),
        rotary_table(checkpoint.layout, 512, 32, 67).to(meta),
    )
    hidden = TorchRuntime(checkpoint, meta, torch.bfloat16)(task, step)
    assert stem.velocity(hidden, head).shape == (1, 32 * 67, 64)


def test_shards_give_the_same_result(sharded_model):
    np.testing.assert_array_equal(distance(sharded_model), distance(PARITY))


def test_a_missing_shard_is_named(sharded_model):
    shard = next(sharded_model.glob("flux/transformer/*00002-of-*"))
    shard.unlink()
    with pytest.raises(OmniXError, match=shard.name):
        Pipeline.from_pretrained(sharded_model)


@pytest.mark.parametrize(
    ("file", "key", "value"),
    [
        (TRANSFORMER, "stray.weight", torch.ones(2)),
        (TRANSFORMER, "norm_out.linear.bias", None),
        (TRANSFORMER, "x_embedder.weight", torch.ones(64, 63)),
        (TRANSFORMER, "x_embedder.weight", torch.ones(64, 64, dtype=torch.int8)),
        (ADAPTER, "transformer.transformer_blocks.9.attn.to_q.lora_A.weight", torch.ones(4, 64)),
        (ADAPTER, f"{TO_Q}.alpha", torch.tensor(8.0)),
        (ADAPTER, f"{TO_Q}.lora_A.weight", None),
        (ADAPTER, f"{TO_Q}.lora_B.weight", None),
        (ADAPTER, f"{TO_Q}.lora_A.weight", torch.ones(4, 65)),
        (ADAPTER, f"{TO_Q}.lora_B.weight", torch.ones(64, 5)),
        (VAE, "decoder.conv_in.bias", None),
        (VAE, "stray.weight", torch.ones(2)),
        (T5, "encoder.final_layer_norm.weight", None),
        (T5, "encoder.final_layer_norm.weight", torch.ones(3)),
        (T5, "stray.weight", torch.ones(2)),
    ],
)
def test_a_key_that_does_not_fit_is_named(model_copy, file, key, value):
    tensors = {**load_file(PARITY / file), key: value}
    save_file({k: v for k, v in tensors.items() if v is not None}, model_copy / file)
    with pytest.raises(OmniXError, match=key):
        distance(model_copy)


@pytest.mark.parametrize(
    "file",
    [
        TRANSFORMER,
        ADAPTER,
        VAE,
        T5,
        "flux/transformer/config.json",
        "flux/vae/config.json",
        "flux/text_encoder/config.json",
        "flux/tokenizer/vocab.json",
        "flux/tokenizer_2/tokenizer.json",
    ],
)
@pytest.mark.parametrize("damage", ["truncated", "missing"])
def test_a_damaged_file_is_located(model_copy, file, damage):
    path = model_copy / file
    if damage == "missing":
        path.unlink()
        (path.parent / "spiece.model").unlink(missing_ok=True)
    else:
        path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(OmniXError, match=path.parent.name):
        distance(model_copy)


def test_weights_that_give_nan_are_refused(model_copy):
    tensors = load_file(PARITY / ADAPTER)
    save_file({key: value * math.nan for key, value in tensors.items()}, model_copy / ADAPTER)
    with pytest.raises(OmniXError, match="NaN"):
        distance(model_copy)


def test_a_missing_task_is_named_before_any_other_runs(model_copy):
    shutil.rmtree(model_copy / "adapters/rgb_camray_to_normal")
    pipe = Pipeline.from_pretrained(model_copy, runtime=lambda *_: pytest.fail)
    with pytest.raises(OmniXError, match=r"rgb_camray_to_normal.*Leave camera rays off"):
        pipe.perceive(PANORAMA, camera_rays=True, **QUICK)


def test_a_checkpoint_states_its_own_defaults(model_copy):
    settings = {"version": 1, "height": 48, "steps": 2, "text_length": 40}
    (model_copy / "flux/omnix.json").write_text(json.dumps(settings))
    pipe = Pipeline.from_pretrained(model_copy)
    result = pipe.perceive(PANORAMA, "albedo", progress=False)
    assert (result.albedo.shape, result.history[0]["steps"]) == ((48, 96, 3), 2)
    assert pipe.sampler.constants.embed("a").tokens.shape[1] == 40


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"version": 2}', "Upgrade"), ('{"steps": "4"}', "steps"), ("[]", "object"), ("{", "JSON")],
)
def test_bad_settings_are_refused(model_copy, text, message):
    (model_copy / "flux/omnix.json").write_text(text)
    with pytest.raises(OmniXError, match=message):
        Pipeline.from_pretrained(model_copy)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "nanno"}, "Unknown model 'nanno'"),
        ({"model": "nano", "base": "other"}, "not both"),
        ({"base": PARITY / "absent"}, "no folder"),
        ({"base": "/absent/folder"}, "neither a folder"),
        ({"base": PARITY}, "transformer/config.json"),
        ({"model": PARITY, "runtime": "jax"}, "Unknown runtime"),
        ({"model": PARITY, "preset": "turbo"}, "Unknown preset"),
        ({"model": PARITY, "engines": "folder"}, "engines"),
        ({"model": PARITY, "dtype": torch.float16}, "overflows"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(OmniXError, match=message):
        Pipeline.from_pretrained(**options)
