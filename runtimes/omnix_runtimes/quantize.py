"""Linear layers in eight bits, with a scale for each token and for each output."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor

from omnix_runtimes import libraries, onednn

SMALLEST_PEAK = 1e-12


class Int8Weight(NamedTuple):
    values: Tensor
    scales: Tensor
    sums: Tensor  # of each output's weights


def precision_on(device: torch.device) -> str | None:
    """What `quantize` means there, if anything."""
    if device.type == "cuda":
        return "fp8" if torch.cuda.get_device_capability(device) >= (8, 9) else "int8"
    return "int8" if device.type == "cpu" and onednn.AVAILABLE else None


def quantized(weight: Tensor) -> Any:
    """A weight for the function that `with_int8` returns."""
    if weight.device.type != "cpu":
        return by_torchao(weight, precision_on(weight.device) == "fp8")
    # Without VNNI, two products are added in 16 bits, which only 7-bit weights cannot overflow.
    levels = 127 if torch.cpu._is_vnni_supported() else 63
    scales = weight.float().abs().amax(dim=1).clamp(min=SMALLEST_PEAK) / levels
    values = (weight / scales[:, None]).round_()
    return Int8Weight(values.to(torch.int8), scales, values.sum(dim=1) * scales)


def by_torchao(weight: Tensor, fp8: bool) -> Tensor:
    """A tensor that `F.linear` takes. On a CPU without VNNI it is far slower than float32."""
    ao = libraries.require("torchao.quantization")

    config = (
        ao.Float8DynamicActivationFloat8WeightConfig
        if fp8
        else ao.Int8DynamicActivationInt8WeightConfig
    )
    layer = torch.nn.Linear(weight.shape[1], len(weight), bias=False, device="meta")
    layer.weight = torch.nn.Parameter(weight, requires_grad=False)
    ao.quantize_(layer, config(granularity=ao.PerRow(), set_inductor_config=False))
    return layer.weight


def with_int8(plain: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def linear(x: Tensor, weight: Tensor | Int8Weight, bias: Tensor | None = None) -> Tensor:
        if not isinstance(weight, Int8Weight):
            return plain(x, weight, bias)
        assert bias is not None
        # Each token's own range: after GELU, half of a symmetric one would be wasted.
        low, high = x.amin(dim=-1, keepdim=True).float(), x.amax(dim=-1, keepdim=True).float()
        step = (high - low).clamp(min=SMALLEST_PEAK) / 255
        codes = torch.addcmul(0.5 - low / step, x, 1 / step).to(torch.uint8)
        product = onednn.int8_product(codes, weight.values, weight.scales)
        return torch.addcmul(bias, low, weight.sums).addcmul_(product, step).to(x.dtype)

    return linear
