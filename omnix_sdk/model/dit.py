"""The multi-stream DiT (the paper's Separate-Adapter), as a pure function of tensors.

Each stream is a whole FLUX sequence, text then image, and passes through the base weights plus
its own LoRA. Streams meet only in attention, where every query sees every stream's keys.
The last stream is the target, or the last few in a joint task.

Shapes: S streams, B batch, T text tokens, N image tokens, D width, H heads of size E.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

EPSILON = 1e-6
DOUBLE_ROWS = 12  # shift, scale and gate, for attention and MLP, for image and text
SINGLE_ROWS = 3


class LoRA(NamedTuple):
    down: Tensor  # rank x inputs
    up: Tensor  # outputs x rank


class Linear(NamedTuple):
    """Layers of equal size, fused along their outputs, each with an unmerged LoRA or None."""

    weight: Tensor
    bias: Tensor
    loras: tuple[LoRA | None, ...]


class Branch(NamedTuple):
    """One block's weights for one run of tokens."""

    qkv: Linear
    query_norm: Tensor
    key_norm: Tensor
    mlp_in: Linear
    outputs: tuple[Linear, ...]  # attention's and the MLP's; a single block has one for both


class Blocks(NamedTuple):
    """A task's weights, indexed by block and then by stream."""

    text: Sequence[Sequence[Branch]]
    image: Sequence[Sequence[Branch]]
    single: Sequence[Sequence[Branch]]


class Step(NamedTuple):
    """What the blocks need for one evaluation."""

    image: Tensor  # S x B x N x D
    text: Tensor  # S x B x T x D, or 1 x B x T x D if no LoRA tells the streams' text apart
    modulation: Tensor  # S x B x rows x D, in the order of the blocks
    rotary: Tensor  # 2 x (T + N) x E/2: cosines and sines, in float32


class Kernels(NamedTuple):
    """The operations that take the time. A runtime may bring faster ones."""

    linear: Callable[..., Tensor] = F.linear
    attention: Callable[[Tensor, Tensor, Tensor], Tensor] = F.scaled_dot_product_attention
    # Applied to each block function, for instance `torch.compile`.
    wrap: Callable[[Any], Any] = lambda block: block


STOCK_KERNELS = Kernels()
Heads = tuple[Tensor, Tensor, Tensor]  # queries, keys and values, each B x tokens x H x E


def forward(
    step: Step, blocks: Blocks, kernels: Kernels = STOCK_KERNELS, targets: int = 1
) -> Tensor:
    """Run the blocks to the model's last; return the targets' image tokens, joined along B."""
    _, outputs = _run(step, blocks, kernels, targets)
    return torch.cat(outputs) if targets > 1 else outputs[0]


def advance(step: Step, blocks: Blocks, kernels: Kernels = STOCK_KERNELS) -> tuple[Tensor, Tensor]:
    """Run a span of earlier blocks, and return `Step.image` and `Step.text` for the next."""
    texts, images = _run(step, blocks, kernels, targets=0)
    return torch.stack(images), torch.stack(texts)


def forward_in_groups(
    step: Step, groups: Iterable[Blocks], kernels: Kernels = STOCK_KERNELS, targets: int = 1
) -> Tensor:
    """`forward`, for consecutive groups of blocks that need not be in memory together."""
    for blocks in groups:
        rows = DOUBLE_ROWS * len(blocks.image) + SINGLE_ROWS * len(blocks.single)
        if rows == step.modulation.shape[2]:
            return forward(step, blocks, kernels, targets)
        share = step._replace(modulation=step.modulation[:, :, :rows])
        step = Step(*advance(share, blocks, kernels), step.modulation[:, :, rows:], step.rotary)
        del blocks  # before the next group loads
    raise ValueError("The groups end before the model does.")


def _run(
    step: Step, blocks: Blocks, kernels: Kernels, targets: int
) -> tuple[list[Tensor], list[Tensor]]:
    double, single = kernels.wrap(double_block), kernels.wrap(single_block)
    sizes = [DOUBLE_ROWS] * len(blocks.image) + [SINGLE_ROWS] * len(blocks.single)
    modulation = iter(step.modulation.split_with_sizes(sizes, dim=2))
    texts, images = list(step.text.unbind()), list(step.image.unbind())
    length = step.text.shape[2]

    for weights in zip(blocks.text, blocks.image, strict=True):
        texts, images = double(texts, images, *weights, next(modulation), step.rotary, kernels)
    if not blocks.single:
        return texts, images

    texts *= len(images) // len(texts)
    streams = [torch.cat(pair, dim=1) for pair in zip(texts, images, strict=True)]
    for branches in blocks.single[: -1 if targets else None]:
        streams = single(streams, branches, next(modulation), step.rotary, kernels)
    if targets:
        last = blocks.single[-1], next(modulation), step.rotary, kernels
        return [], single(streams, *last, targets=targets, start=length)
    return [x[:, :length] for x in streams], [x[:, length:] for x in streams]


def double_block(
    texts: list[Tensor],
    images: list[Tensor],
    text_branches: Sequence[Branch],
    image_branches: Sequence[Branch],
    modulation: Tensor,
    rotary: Tensor,
    kernels: Kernels,
) -> tuple[list[Tensor], list[Tensor]]:
    """Text and image have weights of their own; attention comes first, then the MLP."""
    copies = len(texts)
    runs, branches = [*texts, *images], [*text_branches, *image_branches]
    rows = [*modulation[:copies, :, 6:], *modulation[:, :, :6]]
    # Text sits at position 0, where the rotation does nothing.
    rotaries = [None] * copies + [rotary[:, texts[0].shape[1] :]] * len(images)

    heads = [
        _heads(modulate(x, row[:, 0:1], row[:, 1:2]), branch, table, kernels)
        for x, branch, row, table in zip(runs, branches, rows, rotaries, strict=True)
    ]
    # Text that is computed once still counts once per stream among the keys.
    seen = heads[:copies] * (len(images) // copies) + heads[copies:]
    attended = _attend([query for query, _, _ in heads], seen, kernels)

    results = []
    for x, branch, row, mixed in zip(runs, branches, rows, attended, strict=True):
        attention_out, mlp_out = branch.outputs
        x = torch.addcmul(x, row[:, 2:3], project(mixed, attention_out, kernels))
        hidden = _expand(modulate(x, row[:, 3:4], row[:, 4:5]), branch, kernels)
        results.append(torch.addcmul(x, row[:, 5:6], project(hidden, mlp_out, kernels)))
    return results[:copies], results[copies:]


def single_block(
    streams: list[Tensor],
    branches: Sequence[Branch],
    modulation: Tensor,
    rotary: Tensor,
    kernels: Kernels,
    targets: int = 0,
    start: int | None = None,
) -> list[Tensor]:
    """Text and image share weights; attention and the MLP run side by side.

    With `targets`, only so many streams, the last, get an output, for their tokens from `start` on.
    """
    rows = modulation.unbind()
    normed = [modulate(x, row[:, 0:1], row[:, 1:2]) for x, row in zip(streams, rows, strict=True)]
    heads = [_heads(x, branch, rotary, kernels) for x, branch in zip(normed, branches, strict=True)]

    wanted = range(len(streams))[-targets:]
    attended = _attend([heads[s][0][:, start:] for s in wanted], heads, kernels)

    results = []
    for s, mixed in zip(wanted, attended, strict=True):
        hidden = _expand(normed[s][:, start:], branches[s], kernels)
        update = project(torch.cat([mixed, hidden], dim=-1), branches[s].outputs[0], kernels)
        results.append(torch.addcmul(streams[s][:, start:], rows[s][:, 2:3], update))
    return results


def modulate(x: Tensor, shift: Tensor, scale: Tensor) -> Tensor:
    """Adaptive layer norm."""
    return torch.addcmul(shift, F.layer_norm(x, x.shape[-1:], eps=EPSILON), 1 + scale)


def project(x: Tensor, linear: Linear, kernels: Kernels = STOCK_KERNELS) -> Tensor:
    """Apply a layer that is not fused with others."""
    return _project_fused(x, linear, kernels)[0]


def _project_fused(x: Tensor, linear: Linear, kernels: Kernels) -> list[Tensor]:
    outputs = kernels.linear(x, linear.weight, linear.bias).chunk(len(linear.loras), dim=-1)
    return [
        y if lora is None else y + kernels.linear(kernels.linear(x, lora.down), lora.up)
        for y, lora in zip(outputs, linear.loras, strict=True)
    ]


def _expand(x: Tensor, branch: Branch, kernels: Kernels) -> Tensor:
    return F.gelu(project(x, branch.mlp_in, kernels), approximate="tanh")


def _heads(x: Tensor, branch: Branch, rotary: Tensor | None, kernels: Kernels) -> Heads:
    size = branch.query_norm.shape[0]
    query, key, value = (
        torch.unflatten(y, -1, (-1, size)) for y in _project_fused(x, branch.qkv, kernels)
    )
    query = F.rms_norm(query, (size,), branch.query_norm.to(query.dtype), EPSILON)
    key = F.rms_norm(key, (size,), branch.key_norm.to(key.dtype), EPSILON)
    if rotary is not None:
        query, key = _rotate(query, rotary), _rotate(key, rotary)
    return query, key, value


def _rotate(x: Tensor, rotary: Tensor) -> Tensor:
    cos, sin = rotary[:, :, None].unbind()
    even, odd = torch.unflatten(x, -1, (-1, 2)).unbind(-1)
    pairs = torch.stack([even * cos - odd * sin, odd * cos + even * sin], dim=-1)
    return pairs.flatten(-2).to(x.dtype)


def _attend(queries: list[Tensor], seen: list[Heads], kernels: Kernels) -> Sequence[Tensor]:
    """One attention over the joint sequence, split back into the runs of `queries`."""
    parts = queries, [key for _, key, _ in seen], [value for _, _, value in seen]
    query, key, value = (torch.cat(runs, dim=1).transpose(1, 2) for runs in parts)
    mixed = kernels.attention(query, key, value).transpose(1, 2).flatten(2)
    return mixed.split_with_sizes([run.shape[1] for run in queries], dim=1)
