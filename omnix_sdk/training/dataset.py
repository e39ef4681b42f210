"""The latents of every stream, for a run of procedural rooms."""

import numpy as np
import torch
from torch import Tensor
from tqdm.auto import tqdm

from omnix_sdk import equirect, maps
from omnix_sdk.model.vae import STRIDE, VAE
from omnix_sdk.training.raycast import render
from omnix_sdk.training.rooms import make_room

WRAP_CELLS = 2
MAP_STREAMS = ("depth", "normal", "albedo", "pbr", "semantic")


@torch.no_grad()
def encode_rooms(vae: VAE, count: int, height: int, device: torch.device) -> dict[str, Tensor]:
    """By stream, the latents of the rooms with seeds below `count`."""
    rays = equirect.rays(height)
    camray = vae.encode(maps.encode_vectors(rays)[None])
    latents: dict[str, Tensor] = {"camray": camray.half().cpu().contiguous()}
    with torch.autocast(device.type, torch.bfloat16):
        for seed in tqdm(range(count), "Encoding rooms", disable=None):
            for stream, latent in _encode_room(vae, seed, rays).items():
                if stream not in latents:
                    latents[stream] = torch.empty(count, *latent.shape, dtype=torch.float16)
                latents[stream][seed] = latent
    return latents


def _encode_room(vae: VAE, seed: int, rays: equirect.Floats) -> dict[str, Tensor]:
    room, height, rng = make_room(seed), len(rays), np.random.default_rng([seed, 1])
    rendered = render(room, rays)
    photo = render(room, equirect.photo_rays(height, height, 90))["rgb"]
    lens = (90, 1) if rng.random() < 0.5 else (rng.uniform(50, 110), rng.uniform(0.7, 1.8))
    _, seen = equirect.photo_positions(height, *lens)
    masked = np.where(seen[..., None], rendered["rgb"], np.float32(0.5))
    rgb, masked_rgb = vae.encode(np.stack([rendered["rgb"], masked]))

    # Targets are encoded with their wrap-around in view, so the model learns no seam.
    targets = np.stack([rendered["rgb"], *(maps.encode(name, rendered) for name in MAP_STREAMS)])
    margins = (0, 0), (0, 0), (WRAP_CELLS * STRIDE,) * 2, (0, 0)
    wrapped = vae.encode(np.pad(targets, margins, mode="wrap"))[..., WRAP_CELLS:-WRAP_CELLS]
    return {
        "image": vae.encode(photo[None])[0],
        "rgb": rgb,
        "masked_rgb": masked_rgb,
        **dict(zip(("filled_rgb", *MAP_STREAMS), wrapped, strict=True)),
    }
