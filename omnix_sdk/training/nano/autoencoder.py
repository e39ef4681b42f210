"""Train `nano`'s VAE on colour and maps alike."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from diffusers import AutoencoderKL
from torch import Tensor

from omnix_sdk import equirect, maps
from omnix_sdk.training.loop import Loop, muon_and_adamw, trapezoid
from omnix_sdk.training.procedural import make_scene, render

# How often each kind of picture is drawn.
MIX = ("rgb", "rgb", "rgb", "depth", "depth", "normal", "albedo", "semantic", "pbr")
KL_WEIGHT = 2e-4
WHOLE_IMAGE_SHARE = 0.3


def train_vae(height: int, rooms: int, steps: int, state_file: Path, device: torch.device) -> Any:
    """A trained `AutoencoderKL` whose scale and shift give latents of unit variance."""
    torch.manual_seed(0)
    vae: Any = AutoencoderKL(
        down_block_types=("DownEncoderBlock2D",) * 4,
        up_block_types=("UpDecoderBlock2D",) * 4,
        block_out_channels=(16, 32, 48, 64),
        layers_per_block=1,
        latent_channels=16,
        norm_num_groups=4,
        mid_block_add_attention=False,
        use_quant_conv=False,
        use_post_quant_conv=False,
    )
    vae.to(device, memory_format=torch.channels_last)
    pictures = torch.cat([_pictures(seed, height) for seed in range(rooms)]).to(device)

    def loss_of(batch: Tensor) -> Tensor:
        mean, log_variance = vae.encoder(batch).chunk(2, dim=1)
        decoded = vae.decoder(mean + torch.randn_like(mean) * (log_variance / 2).exp())
        divergence = (mean**2 + log_variance.exp() - log_variance - 1).mean() / 2
        loss: Tensor = (decoded - batch).abs().mean() + KL_WEIGHT * divergence
        return loss

    def losses_at(step: int) -> Iterator[tuple[str, Tensor]]:
        torch.manual_seed(step)
        # Crops learn faster, but group norm must end on the statistics of whole images.
        if step < steps * (1 - WHOLE_IMAGE_SHARE):
            batch = torch.stack([_crop(pictures, height // 2) for _ in range(12)])
        else:
            batch = pictures[torch.randint(len(pictures), (3,))]
        yield "vae", loss_of(batch.float().contiguous(memory_format=torch.channels_last))

    parameters = dict(vae.named_parameters())
    optimisers = muon_and_adamw(parameters, lambda name: "block" in name)
    Loop(parameters, optimisers, trapezoid(3e-3, steps), state_file).run(losses_at, steps)
    vae.requires_grad_(False)
    latents = vae.encode(pictures[: 8 * len(MIX)].float()).latent_dist.mean
    vae.register_to_config(
        shift_factor=latents.mean().item(), scaling_factor=1 / latents.std().item()
    )
    return vae


def _pictures(seed: int, height: int) -> Tensor:
    """Three of a room's pictures, in [-1, 1]."""
    rendered = render(make_scene("train", seed), equirect.rays(height))
    streams = [MIX[(seed + 3 * index) % len(MIX)] for index in range(3)]
    stacked = np.stack([maps.encode(stream, rendered) for stream in streams])
    return (2 * torch.from_numpy(stacked).movedim(-1, 1) - 1).half()


def _crop(pictures: Tensor, side: int) -> Tensor:
    count, _, height, width = pictures.shape
    index, top, left = (int(torch.randint(n, ())) for n in (count, height - side + 1, width - side))
    return pictures[index, :, top : top + side, left : left + side]
