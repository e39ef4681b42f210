"""Large float32 products by Strassen's algorithm, in Winograd's form: 7 half-size ones for 8.

Nothing is approximated, but sums are taken in another order and round some ten times as much.
"""

import math
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

# A level trades arithmetic for memory traffic, and only the arithmetic speeds up with more cores.
SHORTEST_HALF_PER_THREAD = 250
MOST_LEVELS = 2
THREADS = torch.get_num_threads()


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`F.linear`, by this algorithm where it pays."""
    outputs, inputs = weight.shape
    shortest = min(x.numel() // inputs, outputs, inputs)
    levels = sum(
        shortest >> level >= SHORTEST_HALF_PER_THREAD * THREADS
        and math.gcd(outputs, inputs) % 2**level == 0
        for level in range(1, MOST_LEVELS + 1)
    )
    if not levels or bias is None:
        return F.linear(x, weight, bias)
    result: Tensor = in_levels(x, weight, bias, levels)
    return result


@torch.library.custom_op("omnix::strassen", mutates_args=())
def in_levels(x: Tensor, weight: Tensor, bias: Tensor, levels: int) -> Tensor:
    rows, (outputs, inputs) = x.reshape(-1, x.shape[-1]), weight.shape
    # MKL is faster with a small product for each thread than with all threads on one.
    shares = math.gcd(THREADS, outputs >> levels)
    m, n = len(rows) >> levels << levels, outputs // shares  # Any further rows get a plain product.

    def tiled(depth: int) -> Tensor:
        """Room for a product, in which each quarter, and each of its own, is contiguous."""
        return x.new_empty(*[2, 2] * depth, shares, m >> levels, n >> levels)

    scratch = [
        (
            x.new_empty(m >> k, inputs >> k),
            x.new_empty(shares, n >> k, inputs >> k),
            tiled(levels - k),
        )
        for k in range(1, levels + 1)
    ]
    product = _multiply(rows[:m], weight.reshape(shares, n, inputs), tiled(levels), scratch)
    axes = range(product.ndim)  # Gather those that make up the rows, then the columns.
    product = product.permute(*axes[:-3:2], -2, -3, *axes[1:-3:2], -1)

    result = x.new_empty(len(rows), outputs)
    torch.add(product, bias.view(product.shape[levels + 1 :]), out=result[:m].view_as(product))
    torch.addmm(bias, rows[m:], weight.T, out=result[m:])
    return result.view(*x.shape[:-1], outputs)


in_levels.register_fake(lambda x, weight, *_: x.new_empty(*x.shape[:-1], len(weight)))


def _multiply(a: Tensor, b: Tensor, c: Tensor, scratch: Sequence[Sequence[Tensor]]) -> Tensor:
    """c = a @ b.mT"""
    if not scratch:
        return torch.bmm(a.expand(len(b), -1, -1), b.mT, out=c)
    (s, t, p), *deeper = scratch
    a11, a12, a21, a22 = _quarters(a)
    b11, b21, b12, b22 = _quarters(b)
    (c11, c12), (c21, c22) = c

    _multiply(torch.sub(a11, a21, out=s), torch.sub(b22, b12, out=t), c21, deeper)
    _multiply(torch.add(a21, a22, out=s), torch.sub(b12, b11, out=t), c22, deeper)
    _multiply(s.sub_(a11), torch.sub(b22, t, out=t), c12, deeper)
    c12 += _multiply(a11, b11, c11, deeper)
    c21 += c12
    c12 += c22
    c22 += c21
    c12 += _multiply(torch.sub(a12, s, out=s), b22, p, deeper)
    c21 -= _multiply(a22, t.sub_(b21), p, deeper)
    c11 += _multiply(a12, b21, p, deeper)
    return c


def _quarters(matrix: Tensor) -> list[Tensor]:
    return [quarter for half in matrix.chunk(2, dim=-2) for quarter in half.chunk(2, dim=-1)]
