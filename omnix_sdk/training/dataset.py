"""The latents of every stream, for runs of procedural rooms."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from tqdm.auto import tqdm

from omnix_sdk import equirect, maps
from omnix_sdk.equirect import Floats
from omnix_sdk.model.vae import STRIDE, VAE
from omnix_sdk.training.raycast import render
from omnix_sdk.training.rooms import make_plain_room, make_room

WRAP_CELLS = 2
MAP_STREAMS = ("depth", "normal", "albedo", "pbr", "semantic")

Latents = dict[str, Tensor]  # by stream


@torch.no_grad()
def for_perception(vae: VAE, count: int, height: int, device: torch.device) -> Latents:
    """Of the rooms with seeds below `count`. They all have the same camera rays."""
    rays = equirect.rays(height)

    def encode(seed: int) -> Latents:
        rendered = render(make_room(seed), rays)
        targets = _targets(vae, np.stack([maps.encode(name, rendered) for name in MAP_STREAMS]))
        rgb = vae.encode(rendered["rgb"][None])[0]
        return {"rgb": rgb, **dict(zip(MAP_STREAMS, targets, strict=True))}

    camray = vae.encode(maps.encode_vectors(rays)[None])
    return {"camray": camray.half().cpu().contiguous(), **_collect(encode, count, device)}


@torch.no_grad()
def for_generation(vae: VAE, count: int, height: int, device: torch.device) -> Latents:
    """Of the plain rooms with seeds below `count`."""
    rays, photo_rays = equirect.rays(height), equirect.photo_rays(height, height, 90)

    def encode(seed: int) -> Latents:
        room, rng = make_plain_room(seed), np.random.default_rng([seed, 1])
        rgb, photo = (render(room, x)["rgb"][None] for x in (rays, photo_rays))
        lens = (90, 1) if rng.random() < 0.5 else (rng.uniform(50, 110), rng.uniform(0.7, 1.8))
        _, seen = equirect.photo_positions(height, *lens)
        return {
            "image": vae.encode(photo)[0],
            "masked_rgb": vae.encode(np.where(seen[..., None], rgb, np.float32(0.5)))[0],
            "filled_rgb": _targets(vae, rgb)[0],
        }

    return _collect(encode, count, device)


def _targets(vae: VAE, pictures: Floats) -> Tensor:
    """Encoded with their wrap-around in view, so that the model learns no seam."""
    margins = (0, 0), (0, 0), (WRAP_CELLS * STRIDE,) * 2, (0, 0)
    return vae.encode(np.pad(pictures, margins, mode="wrap"))[..., WRAP_CELLS:-WRAP_CELLS]


def _collect(encode: Callable[[int], Latents], count: int, device: torch.device) -> Latents:
    latents: Latents = {}
    with torch.autocast(device.type, torch.bfloat16):
        for seed in tqdm(range(count), "Encoding rooms", disable=None):
            for stream, latent in encode(seed).items():
                if stream not in latents:
                    latents[stream] = torch.empty(count, *latent.shape, dtype=torch.float16)
                latents[stream][seed] = latent
    return latents
