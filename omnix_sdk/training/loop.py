"""The optimisation loop that adapters, nano and its VAE share."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import torch
from accelerate import PartialState
from accelerate.utils import reduce
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.optim import AdamW, Optimizer

from omnix_sdk.errors import OmniXError
from omnix_sdk.files import atomic_path
from omnix_sdk.training.muon import Muon

log = logging.getLogger(__name__)

WARM_UP = 60


@dataclass(frozen=True)
class Loop:
    """A stopped run continues from `state_file`, to the very weights that it would have reached."""

    parameters: Mapping[str, Tensor]
    optimisers: Sequence[Optimizer]
    rate_at: Callable[[int], float]
    state_file: Path
    save_every: int = 100
    processes: PartialState | None = None

    def run(
        self,
        losses_at: Callable[[int], Iterable[tuple[str, Tensor]]],
        steps: int,
        on_save: Callable[[int], None] = lambda step: None,
    ) -> None:
        """Lower the sum of the named losses that all processes yield for a step."""
        history: dict[str, list[float]] = defaultdict(list)
        started, first = time.monotonic(), self._restore()
        if first > steps:
            raise OmniXError(f"{self.state_file} is at step {first}. Ask for at least that many.")
        for step in range(first, steps):
            totals: dict[str, float] = defaultdict(float)
            for name, loss in losses_at(step):
                torch.autograd.backward(loss)
                totals[name] += loss.item()
            self._update(step)
            for name, total in totals.items():
                history[name].append(
                    total * (self.processes.num_processes if self.processes else 1)
                )
            due = (step + 1) % self.save_every == 0 or step + 1 == steps
            if due and self._is_main:
                means = " ".join(f"{name} {fmean(x):.4f}" for name, x in sorted(history.items()))
                log.info(
                    "step %d/%d, %.0f s: %s", step + 1, steps, time.monotonic() - started, means
                )
                history.clear()
                self._save(step + 1)
                on_save(step + 1)
        if first == steps and self._is_main:  # It may have been stopped between those two.
            on_save(steps)

    @property
    def _is_main(self) -> bool:
        return self.processes is None or bool(self.processes.is_main_process)

    def _update(self, step: int) -> None:
        learning = [x for x in self.parameters.values() if x.grad is not None]
        if self.processes and self.processes.num_processes > 1:
            gradients = [x.grad for x in learning if x.grad is not None]
            total = reduce(torch.cat([x.flatten() for x in gradients]), "sum")
            for gradient, part in zip(
                gradients, total.split([x.numel() for x in gradients]), strict=True
            ):
                gradient.copy_(part.view_as(gradient))
        if not torch.nn.utils.clip_grad_norm_(learning, 1.0, foreach=True).isfinite():
            raise OmniXError(f"Training diverged at step {step + 1}. Lower the rate.")
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = self.rate_at(step)
            optimiser.step()
            optimiser.zero_grad()

    def _save(self, step: int) -> None:
        state = {"step": torch.tensor(step), **self.parameters}
        for name, parameter in self.parameters.items():
            for optimiser in self.optimisers:
                moments = optimiser.state.get(parameter, {})
                state |= {f"{name}|{key}": value for key, value in moments.items()}
        with atomic_path(self.state_file) as path:
            save_file({name: x.detach().contiguous() for name, x in state.items()}, path)

    def _restore(self) -> int:
        if not self.state_file.exists():
            return 0
        state = load_file(self.state_file)
        step = int(state.pop("step"))
        owners = {x: owner for owner in self.optimisers for x in owner.param_groups[0]["params"]}
        for key, value in state.items():
            name, _, moment = key.partition("|")
            parameter = self.parameters[name]
            if not moment:
                parameter.detach().copy_(value)
            else:
                like = torch.empty_like(parameter) if value.ndim else parameter.new_empty(())
                owners[parameter].state[parameter][moment] = like.copy_(value)
        return step


def muon_and_adamw(
    parameters: Mapping[str, Tensor], is_hidden: Callable[[str], bool]
) -> list[Optimizer]:
    """For small models: Muon on the hidden matrices, which learns about twice as fast."""
    hidden = {name: x for name, x in parameters.items() if x.ndim > 1 and is_hidden(name)}
    others = [x for name, x in parameters.items() if name not in hidden]
    adamw = AdamW(others, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    return [adamw, Muon(hidden.values())] if hidden else [adamw]


def trapezoid(rate: float, steps: int) -> Callable[[int], float]:
    """A short warm-up, then level, then down to nothing over the second half."""
    return lambda step: rate * min((step + 1) / WARM_UP, 2 * (steps - step) / steps, 1)
