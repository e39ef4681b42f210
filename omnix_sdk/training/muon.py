"""Muon, in float32. PyTorch's own works in bfloat16, which most CPUs only emulate."""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM, WEIGHT_DECAY = 0.95, 0.02
QUINTIC = 3.4445, -4.7750, 2.0315  # Newton-Schulz coefficients, by Keller Jordan


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum, about as far as AdamW would."""

    def __init__(self, parameters: Iterable[Tensor]) -> None:
        super().__init__(parameters, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weight in (x for x in group["params"] if x.grad is not None):
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            update = weight.grad.lerp(momentum, MOMENTUM).flatten(1)
            size = 0.2 * max(update.shape) ** 0.5
            update = _flattened(update.T).T if len(update) > len(update.T) else _flattened(update)
            weight.mul_(1 - group["lr"] * WEIGHT_DECAY)
            weight.sub_(update.reshape(weight.shape), alpha=group["lr"] * size)


def _flattened(wide: Tensor) -> Tensor:
    """The same singular vectors, with singular values near 1."""
    linear, cubic, fifth = QUINTIC
    wide = wide / wide.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = wide @ wide.T
        wide = torch.addmm(
            wide, torch.addmm(gram, gram, gram, beta=cubic, alpha=fifth), wide, beta=linear
        )
    return wide
