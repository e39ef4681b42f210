"""Float32 kernels for x86 CPUs.

PyTorch sends float32 matrix products to MKL, which leaves half of an AMD core's width unused.
oneDNN ships in the same wheel and chooses its code by instruction set, at the same precision.
"""

import torch
from torch import Tensor

from omnix_sdk.model.dit import STOCK_KERNELS, Kernels

# Queries per piece of attention: few enough for their scores to stay in the cache.
QUERY_CHUNK = 256
# With fewer keys, the loop in `attention` costs more than it saves.
MIN_KEYS = 1024


def kernels_for(device: torch.device, dtype: torch.dtype) -> Kernels:
    """These kernels where they apply, and otherwise PyTorch's own."""
    applies = device.type == "cpu" and dtype == torch.float32
    if applies and torch.backends.cpu.get_cpu_capability() == "AVX512" and torch._C._has_mkldnn:
        return Kernels(linear, attention)
    return STOCK_KERNELS


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    result: Tensor = torch.ops.mkldnn._linear_pointwise(x, weight, bias, "none", [], "")
    return result


def attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Exact attention on B x H x tokens x E, a head and a chunk of queries at a time."""
    batch, heads, length, size = query.shape
    if key.shape[2] < MIN_KEYS:
        return STOCK_KERNELS.attention(query, key, value)
    result = query.new_empty(batch, length, heads, size).transpose(1, 2)
    for b in range(batch):
        for h in range(heads):
            keys, values = (key[b, h] * size**-0.5).contiguous(), value[b, h].T.contiguous()
            for start in range(0, length, QUERY_CHUNK):
                rows = b, h, slice(start, start + QUERY_CHUNK)
                result[rows] = linear(linear(query[rows], keys).softmax(dim=-1), values)
    return result
