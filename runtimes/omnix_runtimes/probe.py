"""The self-check: a stored step, and what PyTorch made of it in float32."""

from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.model.dit import Step


class Probe(NamedTuple):
    step: Step
    expected: Tensor
    tolerance: float

    def error(self, output: Tensor) -> float:
        """Relative to the change that the blocks make, so that doing nothing scores 1."""
        change = self.expected - self.step.image[-len(self.expected) :, 0].float()
        return float(torch.dist(output.float().cpu(), self.expected) / torch.norm(change))

    def check(self, output: Tensor, subject: str, cure: str) -> None:
        error = self.error(output)
        if not error <= self.tolerance:  # also if it is NaN
            raise OmniXError(
                f"{subject} failed its self-check: it differs from PyTorch by {error:.2g}, where "
                f"{self.tolerance:.2g} is allowed. {cure}"
            )

    def save(self, path: Path) -> None:
        tensors = {"expected": self.expected, "tolerance": torch.tensor(self.tolerance)}
        save_file({k: x.contiguous() for k, x in (self.step._asdict() | tensors).items()}, path)

    @classmethod
    def open(cls, path: Path) -> "Probe":
        try:
            tensors = load_file(path)
            step = Step(*(tensors[name] for name in Step._fields))
            return cls(step, tensors["expected"], float(tensors["tolerance"]))
        except (OSError, SafetensorError, KeyError) as error:
            raise OmniXError(
                f"Cannot read {path}: {one_line(error)}. Delete it and run omnix-export again."
            ) from error
