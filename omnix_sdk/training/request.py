"""What to train. The defaults are the paper's."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from omnix_sdk import limits
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import check_writable
from omnix_sdk.tasks import task_named

LAYERS = "released", "all"


@dataclass(frozen=True)
class Request:
    task: str
    data: Sequence[str]
    out: Path
    steps: int = 12_000
    rate: float = 1e-4
    batch: int | None = None  # over all processes; by default one each
    micro_batch: int = 1
    height: int | None = None
    rank: int = 64
    layers: str = "released"
    masks: int = 4  # for each sample, in tasks that have any
    seed: int = 0
    warm_start: bool = False
    checkpointing: bool = True
    save_every: int = 500
    validation: str | None = None
    captioner: str | None = None
    distance_unit: str | None = None

    def __post_init__(self) -> None:
        if task_named(self.task).folder is None:
            raise OmniXError(f"{self.task} has no adapters to train. Name another task.")
        if self.layers not in LAYERS:
            raise OmniXError(f"Unknown layers {self.layers!r}. Choose {' or '.join(LAYERS)}.")
        if isinstance(self.data, str) or not self.data:
            raise OmniXError("data must be a list of folders or procedural data sets.")
        limits.check(training_steps=self.steps)
        names = "rate", "batch", "micro_batch", "height", "rank", "masks", "seed", "save_every"
        limits.check(**{x: getattr(self, x) for x in names if getattr(self, x) is not None})
        check_writable(self.out, folder=True)
