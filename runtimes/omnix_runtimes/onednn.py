"""Kernels for x86 CPUs. They are custom operators, so that `torch.compile` leaves them whole.

PyTorch sends float32 matrix products to MKL, which leaves half of an AMD core's width unused.
oneDNN ships in the same wheel and chooses its code by instruction set, at the same precision.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from omnix_runtimes import strassen
from omnix_sdk.model.dit import STOCK_KERNELS, Kernels

CAPABILITY = torch.backends.cpu.get_cpu_capability()
AVAILABLE = CAPABILITY in ("AVX2", "AVX512") and torch._C._has_mkldnn
# Queries per piece of attention: few enough for their scores to stay in the cache.
QUERY_CHUNK = 256
# With fewer keys, the loop in `attention` costs more than it saves.
MIN_KEYS = 1024
# Without VNNI, two products are added in 16 bits, which only 7-bit weights cannot overflow.
WEIGHT_LEVELS = 127 if torch.cpu._is_vnni_supported() else 63
SMALLEST_PEAK = 1e-12


def kernels_for(device: torch.device, dtype: torch.dtype) -> Kernels:
    """These kernels where they are faster, and otherwise PyTorch's own."""
    if device.type == "cpu" and dtype == torch.float32 and AVAILABLE:
        return Kernels(linear, attention) if CAPABILITY == "AVX512" else Kernels(strassen.linear)
    return STOCK_KERNELS


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    result: Tensor = (
        _opaque_linear(x, weight, bias)
        if torch.compiler.is_compiling()
        else _linear(x, weight, bias)
    )
    return result


def attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Exact attention on B x H x tokens x E."""
    if key.shape[2] < MIN_KEYS:
        return STOCK_KERNELS.attention(query, key, value)
    mixed: Tensor = _chunked_attention(query, key, value)
    return mixed.transpose(1, 2)


class Int8Weight(NamedTuple):
    values: Tensor
    scales: Tensor
    sums: Tensor  # of each output's weights


def int8_weight(weight: Tensor) -> Int8Weight:
    scales = weight.float().abs().amax(dim=1).clamp(min=SMALLEST_PEAK) / WEIGHT_LEVELS
    values = (weight / scales[:, None]).round_()
    return Int8Weight(values.to(torch.int8).contiguous(), scales, values.sum(dim=1) * scales)


def int8_layer(
    weight: Tensor, scales: Tensor, bias: Tensor | None = None
) -> Callable[[Tensor], Tensor]:
    """A function from uint8 rows to their product with the weight, in float32."""
    packed = torch.ops.onednn.qlinear_prepack(weight, None)
    zeros, product = torch.zeros_like(scales, dtype=torch.long), torch.ops.onednn.qlinear_pointwise
    return lambda codes: product(
        codes, 1.0, 0, packed, scales, zeros, bias, 1.0, 0, torch.float32, "none", [], ""
    )


def int8_product(codes: Tensor, weight: Tensor, scales: Tensor) -> Tensor:
    """uint8 rows times int8 weights with their scales, in float32."""
    result: Tensor = (_opaque_int8 if torch.compiler.is_compiling() else _int8)(
        codes, weight, scales
    )
    return result


def _linear(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    result: Tensor = torch.ops.mkldnn._linear_pointwise(x, weight, bias, "none", [], "")
    return result


def _int8(codes: Tensor, weight: Tensor, scales: Tensor) -> Tensor:
    # Packing anew costs little beside the product, and keeps weights ordinary tensors.
    return int8_layer(weight, scales)(codes)


@torch.library.custom_op("omnix::attention", mutates_args=())
def _chunked_attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """A head and a chunk of queries at a time, as B x tokens x H x E."""
    batch, heads, length, size = query.shape
    result = query.new_empty(batch, length, heads, size)
    for b in range(batch):
        for h in range(heads):
            keys, values = (key[b, h] * size**-0.5).contiguous(), value[b, h].T.contiguous()
            for start in range(0, length, QUERY_CHUNK):
                rows = slice(start, start + QUERY_CHUNK)
                result[b, rows, h] = linear(linear(query[b, h, rows], keys).softmax(dim=-1), values)
    return result


_opaque_linear = torch.library.custom_op("omnix::linear", _linear, mutates_args=())
_opaque_int8 = torch.library.custom_op("omnix::int8_product", _int8, mutates_args=())
_opaque_linear.register_fake(lambda x, weight, _: x.new_empty(*x.shape[:-1], len(weight)))
_opaque_int8.register_fake(lambda x, _, scales: scales.new_empty(*x.shape[:-1], len(scales)))
_chunked_attention.register_fake(lambda query, _, __: query.new_empty(query.transpose(1, 2).shape))
