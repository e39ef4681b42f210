"""Kernels for x86 CPUs. They are custom operators, so that `torch.compile` leaves them whole.

PyTorch sends float32 matrix products to MKL, which leaves half of an AMD core's width unused.
oneDNN ships in the same wheel and chooses its code by instruction set, at the same precision.
"""

import torch
from torch import Tensor

from omnix_sdk.model.dit import STOCK_KERNELS, Kernels

CAPABILITY = torch.backends.cpu.get_cpu_capability()
AVAILABLE = CAPABILITY in ("AVX2", "AVX512") and torch._C._has_mkldnn
# Queries per piece of attention: few enough for their scores to stay in the cache.
QUERY_CHUNK = 256
# With fewer keys, the loop in `attention` costs more than it saves.
MIN_KEYS = 1024


def kernels_for(device: torch.device, dtype: torch.dtype) -> Kernels:
    """These kernels where they are faster, and otherwise PyTorch's own."""
    if device.type == "cpu" and dtype == torch.float32 and AVAILABLE and CAPABILITY == "AVX512":
        return Kernels(linear, attention)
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
    packed = torch.ops.onednn.qlinear_prepack(weight, [codes[..., 0].numel(), codes.shape[-1]])
    zeros = torch.zeros_like(scales, dtype=torch.long)
    result: Tensor = torch.ops.onednn.qlinear_pointwise(
        codes, 1.0, 0, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
    )
    return result


def _blank_product(x: Tensor, weight: Tensor, _: Tensor | None) -> Tensor:
    return x.new_empty(*x.shape[:-1], len(weight), dtype=torch.float32)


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
_opaque_linear.register_fake(_blank_product)
_opaque_int8.register_fake(_blank_product)
_chunked_attention.register_fake(lambda query, _, __: query.new_empty(query.transpose(1, 2).shape))
