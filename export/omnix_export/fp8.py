"""FP8 linear layers as explicit Q/DQ: a scale per output for weights, and one for their input."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.utils import _pytree as pytree

from omnix_sdk.model.dit import Blocks, Linear

FP8 = torch.float8_e4m3fn
LARGEST = torch.finfo(FP8).max
HEADROOM = 1.5  # for inputs beyond those that calibration saw


class Quantised(NamedTuple):
    """Stands in for a `Linear.weight`."""

    values: Tensor
    scales: Tensor
    input_scale: Tensor


def base_weights(index: int, block: Blocks) -> Iterator[tuple[str, Tensor]]:
    """Each of a block's base matrices once, under a name that is unique in the model."""
    layers = [x for x in pytree.tree_leaves(block, _is_linear) if _is_linear(x)]
    for number, weight in enumerate({id(x.weight): x.weight for x in layers}.values()):
        yield f"{index}.{number}", weight


def quantise(peaks: Mapping[str, float], index: int, block: Blocks) -> Blocks:
    """A `stream.Transform`, given the largest input that each matrix met."""
    replacements = {}
    for name, weight in base_weights(index, block):
        scales = (weight.abs().amax(dim=1).clamp(min=1e-12) / LARGEST).to(weight.dtype)
        values = _round(weight.float() / scales.float()[:, None])
        input_scale = weight.new_tensor(max(peaks[name], 1e-12) * HEADROOM / LARGEST)
        replacements[id(weight)] = Quantised(values, scales, input_scale)
    quantised: Blocks = pytree.tree_map(lambda leaf: replacements.get(id(leaf), leaf), block)
    return quantised


def with_fp8(linear: Callable[..., Tensor] = F.linear) -> Callable[..., Tensor]:
    """A `Kernels.linear` that also takes quantised weights."""

    def apply(x: Tensor, weight: Tensor | Quantised, bias: Tensor | None = None) -> Tensor:
        if isinstance(weight, Quantised):
            x = _dequantise(_quantise(x, weight.input_scale), weight.input_scale)
            weight = _dequantise(weight.values, weight.scales)
        return linear(x, weight, bias)

    return apply


def _quantise(x: Tensor, scale: Tensor) -> Tensor:
    if torch.onnx.is_in_onnx_export():
        inputs = x, scale, torch.zeros((), dtype=FP8)
        return torch.onnx.ops.symbolic("QuantizeLinear", inputs, dtype=FP8, shape=x.shape)
    return _round(x.float() / scale.float())


def _dequantise(x: Tensor, scale: Tensor) -> Tensor:
    """With one scale, or one for each row."""
    if torch.onnx.is_in_onnx_export():
        result: dict[str, Any] = {"dtype": scale.dtype, "shape": x.shape}
        return torch.onnx.ops.symbolic("DequantizeLinear", (x, scale), {"axis": 0}, **result)
    return x.to(scale.dtype) * scale[..., None]


def _round(x: Tensor) -> Tensor:
    return x.clamp(-LARGEST, LARGEST).to(FP8)


def _is_linear(node: object) -> bool:
    return isinstance(node, Linear)
