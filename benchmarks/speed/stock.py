"""The verbs with the baseline in the middle: `python -m benchmarks.speed.stock VERB ...`.

It loads as the authors' program does, through diffusers' `FluxPipeline`, and encodes the prompt
again for each map. Files, masks and meshing are the SDK's own.
"""

import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from diffusers import FluxPipeline
from torch import Tensor

from benchmarks.speed.baseline import Baseline
from omnix_sdk import Pipeline, cli, devices
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.sampling import Known, Run, Sampler
from omnix_sdk.tasks import PANO2DEPTH, Task


class StockSampler(Sampler):
    def __init__(self, model: str, device: torch.device) -> None:
        checkpoint, dtype = Checkpoint.locate(model, None, None), devices.choose_dtype(None, device)
        super().__init__(checkpoint, torch.empty, device, dtype)  # type: ignore[arg-type]
        self._folder = Path(checkpoint.base.name).parent
        self._baseline, self._task = Baseline(self._folder, PANO2DEPTH, device, dtype), PANO2DEPTH

    @cached_property
    def _flux(self) -> Any:
        flux = FluxPipeline.from_pretrained(
            self._folder / "flux", transformer=None, dtype=self.dtype
        )
        return flux.to(self.device)

    def sample(
        self,
        task: Task,
        conditions: Sequence[Tensor],
        prompt: str,
        run: Run,
        known: Known | None = None,
    ) -> Tensor:
        if task != self._task:
            self._baseline.use(task)
            self._task = task
        length = self.checkpoint.settings.text_length
        text, pooled, _ = self._flux.encode_prompt(prompt, max_sequence_length=length)
        return self._baseline.denoise(
            conditions, text, pooled, run.steps, self.checkpoint.shift, known
        )


def stock_pipeline(model: str, device: str | None = None, **_: Any) -> Pipeline:
    return Pipeline(StockSampler(model, devices.choose_device(device)))


if __name__ == "__main__":
    with patch.object(Pipeline, "from_pretrained", stock_pipeline):
        sys.exit(cli.main())
