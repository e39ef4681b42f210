"""Attention with both of its products in eight bits, on an x86 CPU."""

from collections.abc import Callable
from functools import cache
from itertools import product

import torch
from torch import Tensor

from omnix_runtimes import onednn
from omnix_runtimes.onednn import SMALLEST_PEAK

MIN_KEYS, QUERY_CHUNK = 2048, 384
SAMPLE = slice(None, None, 7)  # of the tokens; any centre or balance leaves the product as it is
SQUARINGS, MOST_BALANCE = 4, 32
GOLDEN = (5**0.5 - 1) / 2

Attention = Callable[[Tensor, Tensor, Tensor], Tensor]


def where_faster(plain: Attention) -> Attention:
    """It only gains on long sequences, and with a compiler to fuse its softmax."""

    def chosen(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        gains = key.shape[2] >= MIN_KEYS and torch.compiler.is_compiling()
        return (attention if gains else plain)(query, key, value)

    return chosen


def attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    mixed: Tensor = _by_heads(query.float(), key.float(), value.float())
    return mixed.transpose(1, 2).to(query.dtype)


@torch.library.custom_op("omnix::int8_attention", mutates_args=())
def _by_heads(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """From B x H x tokens x E to B x tokens x H x E."""
    result = query.new_empty(query.transpose(1, 2).shape)
    # Most keys weigh less than one code. Dither keeps their sum, which rounding would drop.
    dither = (torch.arange(key.shape[2], dtype=torch.float64) * GOLDEN % 1).float() * 0.999
    for b, h in product(*map(range, query.shape[:2])):
        codes, score = _scoring(query[b, h], key[b, h])
        mean = value[b, h, SAMPLE].mean(dim=0)
        mix = onednn.int8_layer(*onednn.int8_weight((value[b, h] - mean).T)[:2])
        for start in range(0, len(codes), QUERY_CHUNK):
            rows = slice(start, start + QUERY_CHUNK)
            weights, total = _fused_weights()(score(codes[rows]), dither)
            torch.addcdiv(mean, mix(weights), total, out=result[b, rows, h])
    return result


_by_heads.register_fake(lambda query, *_: query.new_empty(query.transpose(1, 2).shape))


def _scoring(query: Tensor, key: Tensor) -> tuple[Tensor, Callable[[Tensor], Tensor]]:
    """One head's query codes, and the layer that takes them to scores over 2 ** SQUARINGS."""
    (query_spread, centre), (key_spread, key_centre) = (
        torch.std_mean(x[SAMPLE], dim=0) for x in (query, key)
    )
    # An outlying channel is shared between the two sides.
    balance = ((key_spread + SMALLEST_PEAK) / (query_spread + SMALLEST_PEAK)).sqrt()
    balance = balance.clamp(1 / MOST_BALANCE, MOST_BALANCE)
    query, key = (query - centre).mul_(balance), (key - key_centre).div_(balance)
    low, high = query.aminmax()
    step, unit = (high - low).clamp(min=SMALLEST_PEAK) / 255, key.shape[1] ** -0.5 / 2**SQUARINGS
    keys = onednn.int8_weight(key)
    bias = key @ (centre * balance) + low * keys.sums
    codes = query.div_(step).add_(0.5 - low / step).to(torch.uint8)
    return codes, onednn.int8_layer(keys.values, keys.scales * step * unit, bias * unit)


def _weights(scores: Tensor, dither: Tensor) -> tuple[Tensor, Tensor]:
    """Softmax as codes and their sums. A short series is precise enough, and faster than exp."""
    x = (scores - scores.amax(dim=1, keepdim=True)).clamp(min=-1.5)
    power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6)))
    for _ in range(SQUARINGS):
        power = power * power
    codes = (255 * power + dither).floor()
    return codes.to(torch.uint8), codes.sum(dim=1, keepdim=True)


@cache
def _fused_weights() -> Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]:
    return torch.compile(_weights, dynamic=True, fullgraph=True)
