"""Two approximations that leave tokens out of a step, while attention still sees a key for each.

Merged padding computes a few stand-ins for the prompt's padding, and repeats their keys. (A bias
on the keys would do the same, but rules out the fastest attention kernels.) Between refreshes,
the condition streams are not computed at all, and their last keys and values serve.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

import torch
from torch import Tensor

from omnix_sdk.model import dit
from omnix_sdk.model.dit import Blocks, Kernels, Step
from omnix_sdk.runtime import Job

CLUSTER_ROUNDS = 8


class Keys(NamedTuple):
    """How one block's attention gets its keys and values from those that were computed."""

    targets: Tensor  # the positions to take, with repeats, for the target streams
    conditions: Tensor | None  # likewise, if those streams were computed
    remembered: list[Tensor]  # and otherwise their keys and values


def with_keys(
    block: Callable[..., Any], keys: Keys, *arguments: Any, **options: Any
) -> tuple[Any, list[Tensor]]:
    """The block's result, and the keys and values of the conditions. Kernels come last."""
    kernels, memory = arguments[-1], list(keys.remembered)

    def attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        if keys.conditions is not None:
            memory.extend([key[:, :, keys.conditions], value[:, :, keys.conditions]])
        key = torch.cat([memory[0], key[:, :, keys.targets]], dim=2)
        value = torch.cat([memory[1], value[:, :, keys.targets]], dim=2)
        mixed: Tensor = kernels.attention(query, key, value)
        return mixed

    return block(*arguments[:-1], Kernels(kernels.linear, attention), **options), memory


class Shortcuts:
    """Runs one job's steps in order."""

    def __init__(self, job: Job, kernels: Kernels) -> None:
        self._job, self._kernels = job, kernels
        self._calls, self._memory = count(), list[list[Tensor]]()
        self._text: tuple[Tensor, Tensor] | None = None
        self._positions: dict[tuple[int, bool], tuple[Tensor, Tensor]] = {}

    def __call__(self, step: Step, groups: Iterable[Blocks]) -> Tensor:
        job, targets = self._job, self._job.task.target_count
        self._text = self._text or merged_padding(step.text, job.padding, job.preset.merge_padding)
        text, members = self._text
        # All text sits at position 0, so any of the table's rows for it will do.
        step = step._replace(text=text, rotary=step.rotary[:, len(members) - text.shape[2] :])
        refresh = next(self._calls) % job.preset.refresh_every == 0
        if refresh:
            self._memory.clear()
        else:
            step = Step._make([*(x[-targets:] for x in step[:3]), step.rotary])
            groups = (
                Blocks._make([each[-targets:] for each in kind] for kind in group)
                for group in groups
            )
        remembered: Iterator[list[Tensor]] = iter(self._memory)
        wrapped = self._kernels.wrap(with_keys)

        def wrap(block: Callable[..., Any]) -> Callable[..., Any]:
            conditions, own = self._locate(step, members, block is dit.double_block)
            plain = self._kernels._replace(wrap=dit.STOCK_KERNELS.wrap)

            def run(*arguments: Any, **options: Any) -> Any:
                keys = Keys(own, conditions, []) if refresh else Keys(own, None, next(remembered))
                result, memory = wrapped(block, keys, *arguments[:-1], plain, **options)
                if refresh and job.preset.refresh_every > 1:
                    self._memory.append(memory)
                return result

            return run

        return dit.forward_in_groups(step, groups, self._kernels._replace(wrap=wrap), targets)

    def _locate(self, step: Step, members: Tensor, double: bool) -> tuple[Tensor, Tensor]:
        """Where the conditions' keys and the targets' lie in the joint sequence."""
        (streams, _, tokens, _), length = step.image.shape, step.text.shape[2]
        if (streams, double) not in self._positions:
            stream = torch.arange(streams, device=members.device)[:, None]
            image = torch.arange(tokens, device=members.device)
            if double:  # every stream's text, then every stream's image
                rows = torch.cat(
                    [members + stream * length, image + streams * length + stream * tokens], 1
                )
            else:
                rows = torch.cat([members, image + length]) + stream * (length + tokens)
            split = streams - self._job.task.target_count
            self._positions[streams, double] = rows[:split].flatten(), rows[split:].flatten()
        return self._positions[streams, double]


def merged_padding(text: Tensor, padding: Tensor, ratio: int) -> tuple[Tensor, Tensor]:
    """`Step.text` with its padding clustered, and the new index of each of its old tokens."""
    length, words = len(padding), int((~padding).sum())
    if ratio == 1 or words == length:
        return text, torch.arange(length, device=text.device)
    # Rounding up leaves few distinct shapes for a compiler to meet.
    unit = -(-length // ratio)
    kept = min(
        length, -(-words // unit) * unit + (words % unit == 0 or words % unit > unit // 4) * unit
    )
    pads = text.movedim(2, 0).flatten(1).float()[padding]
    clusters = kept - words
    labels = torch.arange(len(pads), device=text.device) * clusters // len(pads)
    for _ in range(CLUSTER_ROUNDS):
        labels = torch.cdist(pads, _averaging(labels, clusters) @ pads).argmin(dim=1)
    members = torch.cumsum(~padding, 0) - 1
    members[padding] = words + labels
    return (_averaging(members, kept) @ text.float()).to(text.dtype), members


def _averaging(labels: Tensor, count: int) -> Tensor:
    member = (labels == torch.arange(count, device=labels.device)[:, None]).float()
    return member / member.sum(dim=1, keepdim=True).clamp(min=1)
