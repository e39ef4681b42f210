"""nano's shape, and the model folder that a run from nothing starts with."""

import json
import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from omnix_sdk.model import checkpoint
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.tensors import save_tensors
from omnix_sdk.training import flow
from omnix_sdk.training.nano import text
from omnix_sdk.training.procedural.rooms import make_room

LAYOUT = Layout(
    num_layers=1,
    num_single_layers=6,
    num_attention_heads=4,
    attention_head_dim=48,
    joint_attention_dim=text.WIDTH,
    pooled_projection_dim=text.WIDTH,
    axes_dims_rope=(4, 22, 22),
)
SETTINGS = checkpoint.Settings(
    height=128,
    steps=8,
    perception_steps=2,  # More steps add detail that is sharper but less often right.
    text_length=text.LENGTH,
    notice="nano is a toy for trying the API; it is not the paper's model.",
)
# A room's layout and colours are settled at high noise, so training and sampling dwell on it.
NOISE_ODDS = 4.0
TRANSFORMER = "transformer/diffusion_pytorch_model.safetensors"


def write_blank(folder: Path, vae: Any, clip_steps: int) -> None:
    """A trained VAE and CLIP, a random T5 and transformer, and no adapters."""
    torch.manual_seed(0)
    base = folder / checkpoint.BASE_FOLDER
    (folder / checkpoint.ADAPTERS_FOLDER).mkdir(parents=True)
    vae.half().to(memory_format=torch.contiguous_format).save_pretrained(base / "vae")
    encoders = text.TextModels()
    encoders.teach_clip([make_room(seed).caption for seed in range(clip_steps)], clip_steps)
    encoders.save(base)
    save_tensors(base / TRANSFORMER, flow.fresh_base(LAYOUT), torch.bfloat16)

    scheduler, transformer = "FlowMatchEulerDiscreteScheduler", "FluxTransformer2DModel"
    shift = checkpoint.Shift(base_shift=math.log(NOISE_ODDS), max_shift=math.log(NOISE_ODDS))
    _save_json(base / "transformer/config.json", _class_name=transformer, **asdict(LAYOUT))
    _save_json(base / "scheduler/scheduler_config.json", _class_name=scheduler, **asdict(shift))
    _save_json(base / checkpoint.SETTINGS_FILE, **asdict(SETTINGS))
    _save_json(
        base / "model_index.json",
        _class_name="FluxPipeline",
        scheduler=["diffusers", scheduler],
        text_encoder=["transformers", "CLIPTextModel"],
        text_encoder_2=["transformers", "T5EncoderModel"],
        tokenizer=["transformers", "PreTrainedTokenizerFast"],
        tokenizer_2=["transformers", "PreTrainedTokenizerFast"],
        transformer=["diffusers", transformer],
        vae=["diffusers", "AutoencoderKL"],
    )


def _save_json(path: Path, **content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, indent=2) + "\n")
