"""Between pictures and FLUX latents, always in float32 so that distance keeps its precision.

The layers bear the names of diffusers' `AutoencoderKL`, whose import would double a cold start.
"""

from collections import OrderedDict
from dataclasses import dataclass, fields
from itertools import pairwise

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.model.sources import Source
from omnix_sdk.model.tensors import TensorFiles

STRIDE = 8  # pixels per latent cell
EPSILON = 1e-6


@dataclass(frozen=True)
class Config:
    """The fields of `vae/config.json`, with diffusers' defaults."""

    block_out_channels: tuple[int, ...] = (64,)
    layers_per_block: int = 1
    latent_channels: int = 4
    norm_num_groups: int = 32
    mid_block_add_attention: bool = True
    use_quant_conv: bool = True
    use_post_quant_conv: bool = True
    act_fn: str = "silu"
    scaling_factor: float = 0.18215
    shift_factor: float | None = None


class VAE(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self._scale, self._shift = config.scaling_factor, config.shift_factor or 0.0
        widths, latent = list(config.block_out_channels), config.latent_channels
        groups, depth = config.norm_num_groups, config.layers_per_block

        def head(width: int, outputs: int) -> dict[str, nn.Module]:
            norm = nn.GroupNorm(groups, width, EPSILON)
            return {"conv_norm_out": norm, "act": nn.SiLU(), "conv_out": _conv(width, outputs)}

        self.encoder = _chain(
            conv_in=_conv(3, widths[0]),
            down_blocks=_levels(widths, depth, groups, "downsamplers", _Halve),
            mid_block=_Middle(widths[-1], groups, config.mid_block_add_attention),
            **head(widths[-1], 2 * latent),
        )
        self.decoder = _chain(
            conv_in=_conv(latent, widths[-1]),
            mid_block=_Middle(widths[-1], groups, config.mid_block_add_attention),
            up_blocks=_levels(widths[::-1], depth + 1, groups, "upsamplers", _Double),
            **head(widths[0], 3),
        )
        self.quant_conv = _mixer(2 * latent, 2 * latent, config.use_quant_conv)
        self.post_quant_conv = _mixer(latent, latent, config.use_post_quant_conv)

    @classmethod
    def load(cls, source: Source, device: torch.device, channels_last: bool = False) -> "VAE":
        """`channels_last` is faster on a CPU, and a little less precise."""
        name = "vae/config.json"
        given = source.read_json(source.fetch(name) / name)
        config = Config(**{x.name: given[x.name] for x in fields(Config) if x.name in given})
        if config.act_fn != "silu" or 2 ** (len(config.block_out_channels) - 1) != STRIDE:
            raise OmniXError(f"{source.name}/vae is not like FLUX's: SiLU, and {STRIDE}x smaller.")
        with torch.device("meta"):
            vae = cls(config)
        files = TensorFiles.of_component(source, "vae")
        files.check({key: tuple(value.shape) for key, value in vae.state_dict().items()})
        state = {key: files.read(key, device=device, dtype=torch.float32) for key in files.shapes}
        for key in (key for key in state if channels_last and state[key].ndim == 4):
            state[key] = state[key].to(memory_format=torch.channels_last)
        vae.load_state_dict(state, assign=True)
        return vae.requires_grad_(False)

    def encode(self, pictures: Floats) -> Tensor:
        """B x H x W x 3 in [0, 1], to the posterior's mean as B x 16 x H/8 x W/8."""
        pixels = torch.tensor(pictures, device=next(self.parameters()).device).movedim(-1, 1)
        # Group norm loses precision on channels-last tensors, enough to break parity.
        moments: Tensor = self.quant_conv(self.encoder(2 * pixels.contiguous() - 1))
        return (moments.chunk(2, dim=1)[0] - self._shift) * self._scale

    def decode(self, latents: Tensor) -> Tensor:
        """The inverse of `encode`, as B x 3 x H x W and not yet clipped to [0, 1]."""
        pixels: Tensor = self.decoder(self.post_quant_conv(latents / self._scale + self._shift))
        return (pixels + 1) / 2


class _Resnet(nn.Module):
    def __init__(self, inputs: int, outputs: int, groups: int) -> None:
        super().__init__()
        self.norm1, self.conv1 = nn.GroupNorm(groups, inputs, EPSILON), _conv(inputs, outputs)
        self.norm2, self.conv2 = nn.GroupNorm(groups, outputs, EPSILON), _conv(outputs, outputs)
        self.conv_shortcut = _mixer(inputs, outputs, inputs != outputs)

    def forward(self, x: Tensor) -> Tensor:
        hidden = self.conv1(F.silu(self.norm1(x), inplace=True))
        update: Tensor = self.conv2(F.silu(self.norm2(hidden), inplace=True))
        return update.add_(self.conv_shortcut(x))


class _Attention(nn.Module):
    def __init__(self, width: int, groups: int) -> None:
        super().__init__()
        self.group_norm = nn.GroupNorm(groups, width, EPSILON)
        self.to_q, self.to_k, self.to_v = (nn.Linear(width, width) for _ in range(3))
        self.to_out = nn.Sequential(nn.Linear(width, width))

    def forward(self, x: Tensor) -> Tensor:
        tokens = self.group_norm(x).flatten(2).mT[:, None]  # one head
        query, key, value = (layer(tokens) for layer in (self.to_q, self.to_k, self.to_v))
        update: Tensor = self.to_out(F.scaled_dot_product_attention(query, key, value))
        return x + update.mT.reshape(x.shape)


class _Middle(nn.Module):
    def __init__(self, width: int, groups: int, attends: bool) -> None:
        super().__init__()
        self.resnets = nn.ModuleList(_Resnet(width, width, groups) for _ in range(2))
        self.attentions = nn.Sequential(_Attention(width, groups) if attends else nn.Identity())

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = self.resnets[1](self.attentions(self.resnets[0](x)))
        return result


class _Halve(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.conv = nn.Conv2d(width, width, 3, stride=2)

    def forward(self, x: Tensor) -> Tensor:
        return self.conv.forward(F.pad(x, (0, 1, 0, 1)))


class _Double(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.conv = _conv(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return self.conv.forward(F.interpolate(x, scale_factor=2))


def _levels(
    widths: list[int], depth: int, groups: int, name: str, resize: type[nn.Module]
) -> nn.Module:
    """Resnets at each width, with a change of size between the widths."""
    levels = nn.Sequential()
    for inputs, width in pairwise([widths[0], *widths]):
        resnets = (_Resnet(width if index else inputs, width, groups) for index in range(depth))
        layers = {name: nn.Sequential(resize(width))} if len(levels) < len(widths) - 1 else {}
        levels.append(_chain(resnets=nn.Sequential(*resnets), **layers))
    return levels


def _conv(inputs: int, outputs: int) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, 3, padding=1)


def _mixer(inputs: int, outputs: int, present: bool) -> nn.Module:
    return nn.Conv2d(inputs, outputs, 1) if present else nn.Identity()


def _chain(**layers: nn.Module) -> nn.Module:
    return nn.Sequential(OrderedDict(layers))
