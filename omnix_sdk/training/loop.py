"""The optimisation loop that the VAE and the DiT share."""

import logging
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from omnix_sdk.files import atomic_path

log = logging.getLogger(__name__)

SAVE_EVERY = 200
WARM_UP = 100
DECAY_SHARE = 0.5


def optimise(
    parameters: Mapping[str, Tensor],
    is_hidden: Callable[[str], bool],
    loss_at: Callable[[int], tuple[str, Tensor]],
    *,
    steps: int,
    rate: float,
    state_file: Path,
) -> None:
    """Lower the named loss that `loss_at(step)` returns, in place.

    Hidden matrices use Muon and the rest AdamW. A run continues from the weights in
    `state_file`, with fresh optimiser moments.
    """
    first = _restore(parameters, state_file)
    hidden = {name: p for name, p in parameters.items() if p.ndim > 1 and is_hidden(name)}
    matrices = [_as_matrix(p.detach()) for p in hidden.values()]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(
            [p for name, p in parameters.items() if name not in hidden],
            betas=(0.9, 0.98),
            weight_decay=0.0,
            fused=True,
        ),
    ]
    losses: dict[str, list[float]] = {}
    started = time.monotonic()
    for step in range(first, steps):
        torch.manual_seed(step)
        kind, loss = loss_at(step)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(parameters.values(), 1.0, foreach=True)
        for matrix, parameter in zip(matrices, hidden.values(), strict=True):
            matrix.grad = None if parameter.grad is None else _as_matrix(parameter.grad)
        ramp = min((step - first + 1) / WARM_UP, (steps - step) / (DECAY_SHARE * steps), 1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * ramp
            optimiser.step()
        for parameter in parameters.values():
            parameter.grad = None

        losses.setdefault(kind, []).append(loss.item())
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == steps:
            means = " ".join(f"{k} {sum(v) / len(v):.4f}" for k, v in sorted(losses.items()))
            log.info("step %d/%d, %.0f s: %s", step + 1, steps, time.monotonic() - started, means)
            losses.clear()
            state = {name: p.detach().contiguous() for name, p in parameters.items()}
            with atomic_path(state_file) as path:
                save_file({**state, "step": torch.tensor(step + 1)}, path)


def _as_matrix(weight: Tensor) -> Tensor:
    """A 2-D view for Muon; convolution weights must be channels-last."""
    return weight.movedim(1, -1).view(len(weight), -1)


def _restore(parameters: Mapping[str, Tensor], state_file: Path) -> int:
    if not state_file.exists():
        return 0
    state = load_file(state_file)
    for name, parameter in parameters.items():
        parameter.detach().copy_(state[name])
    return int(state["step"])
