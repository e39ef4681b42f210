"""Operations on ... x channels x height x width latents: the seam, and packing into tokens."""

import torch
import torch.nn.functional as F
from torch import Tensor

PATCH = 2
SEAM_COLUMNS = 6


def widen(x: Tensor, columns: int) -> Tensor:
    """Repeat the first columns on the right, so that the model sees across the seam."""
    return torch.cat([x, x[..., :columns]], dim=-1)


def blend_seam(x: Tensor, columns: int) -> Tensor:
    """Fade a widened image's first columns in from their repeats."""
    own_share = torch.arange(columns, device=x.device) / columns
    start = torch.lerp(x[..., x.shape[-1] - columns :], x[..., :columns], own_share)
    return torch.cat([start, x[..., columns:]], dim=-1)


def close_seam(x: Tensor, columns: int) -> Tensor:
    """Undo `widen`: blend, then drop the repeats."""
    return blend_seam(x, columns)[..., : x.shape[-1] - columns]


def pack(latents: Tensor) -> Tensor:
    """B x 16 x H x W, to B x N x 64 tokens of 2 x 2 cells."""
    return F.pixel_unshuffle(latents, PATCH).flatten(2).transpose(1, 2)


def unpack(tokens: Tensor, height: int) -> Tensor:
    """The inverse of `pack`, for latents `height` cells high."""
    grid = tokens.transpose(1, 2).reshape(len(tokens), tokens.shape[2], height // PATCH, -1)
    return F.pixel_shuffle(grid, PATCH)
