"""The models that are timed. All but nano have random weights and rank-64 LoRAs."""

from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import torch

from omnix_sdk import Pipeline, tasks
from omnix_sdk.model import adapters, cost, dit
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.tensors import save_tensors
from omnix_sdk.model.text import Embedding
from omnix_sdk.model.vae import STRIDE

RANK = 64
TASK, OTHER_TASK = tasks.PANO2NORMAL, tasks.PANO2DEPTH
FULL = Layout()
TAG_TOKENS = 10  # about what T5 makes of perception's prompt


class Shape(NamedTuple):
    """With two layouts, times are projected along the line through them to FLUX's depth."""

    layouts: tuple[Layout, ...]
    heights: tuple[int, ...]
    rounds: int


def _narrow(depth: int) -> Layout:
    return Layout(depth, 2 * depth, num_attention_heads=4, joint_attention_dim=512)


SHAPES = {
    "ci": Shape((_narrow(1), _narrow(2)), (256,), 3),
    "wide": Shape((Layout(1, 2), Layout(2, 4)), (256, 512, 1024), 2),
    "full": Shape((FULL,), (256, 512, 1024), 10),
}


def write_random_model(folder: Path, layout: Layout, device: torch.device) -> None:
    from diffusers import FlowMatchEulerDiscreteScheduler, FluxTransformer2DModel

    torch.manual_seed(0)
    with torch.device("meta"):
        transformer = FluxTransformer2DModel(**asdict(layout)).bfloat16()
    for name, weight in transformer.to_empty(device=device).named_parameters():
        spread = (3 * weight.shape[-1]) ** -0.5
        weight.data.uniform_(-spread, spread).add_("attn.norm" in name)
    transformer.save_pretrained(folder / "flux/transformer")
    scheduler = FlowMatchEulerDiscreteScheduler(use_dynamic_shifting=True)
    scheduler.save_pretrained(folder / "flux/scheduler")
    for name in adapters.file_names(TASK) + adapters.file_names(OTHER_TASK):
        adapter = {
            layer: dit.LoRA(torch.randn(RANK, inputs) / 100, torch.randn(outputs, RANK) / 100)
            for layer in cost.released_layers(layout)
            for outputs, inputs in [layout.linears[layer]]
        }
        save_tensors(folder / "adapters" / name, adapters.to_tensors(adapter), torch.bfloat16)


def random_inputs(
    layout: Layout, height: int, device: torch.device
) -> tuple[torch.Tensor, Embedding]:
    """A condition's latent and a prompt's embedding, since random models have no encoders."""
    generator, rows = torch.Generator().manual_seed(1), height // STRIDE
    shapes = (
        (1, 16, rows, 2 * rows),
        (1, 512, layout.joint_attention_dim),
        (1, layout.pooled_projection_dim),
    )
    latent, text, pooled = (torch.randn(x, generator=generator).to(device) for x in shapes)
    return latent, Embedding(text, pooled, torch.arange(512, device=device) >= TAG_TOKENS)


def with_embedding(pipe: Pipeline, embedding: Embedding) -> Pipeline:
    vars(pipe.sampler.constants)["embed"] = lambda _: embedding
    return pipe
