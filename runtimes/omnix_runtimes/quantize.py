"""Linear layers in eight bits, with a scale for each token and for each output."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from omnix_runtimes import int8_attention, libraries, onednn
from omnix_runtimes.onednn import SMALLEST_PEAK, Int8Weight
from omnix_sdk.model.dit import Kernels


def precision_on(device: torch.device) -> str | None:
    """What `quantize` means there, if anything."""
    if device.type == "cuda":
        return "fp8" if torch.cuda.get_device_capability(device) >= (8, 9) else "int8"
    return "int8" if device.type == "cpu" and onednn.AVAILABLE else None


def kernels(plain: Kernels, device: torch.device) -> Kernels:
    """The kernels that go with `quantized` weights."""
    if device.type != "cpu":
        return plain
    return Kernels(with_int8(plain.linear), int8_attention.where_faster(plain.attention))


def quantized(weight: Tensor) -> Any:
    if weight.device.type != "cpu":
        return by_torchao(weight, precision_on(weight.device) == "fp8")
    return onednn.int8_weight(weight)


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
