"""Measure approximations against the exact path, on the user's own weights: `omnix tune`."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from omnix_sdk import metrics
from omnix_sdk.equirect import Floats
from omnix_sdk.pipeline import Pipeline
from omnix_sdk.presets import PRESETS, Budget, Preset

Work = Callable[[], Mapping[str, Floats]]  # one call of a verb, and the maps that it gives


class Trial(NamedTuple):
    preset: Preset
    seconds: float  # for one call
    errors: dict[str, float]  # by map: AbsRel, degrees or PSNR

    def fits(self, budget: Budget) -> bool:
        most = {"distance": budget.abs_rel, "normal": budget.degrees}
        return all(
            x <= most[name] if name in most else x >= budget.psnr for name, x in self.errors.items()
        )


def candidates(steps: int, parts: frozenset[str]) -> list[Preset]:
    """Each part alone, the named presets, and ever fewer evaluations with and without the rest."""
    fast, counts = PRESETS["fast"], [n for n in (20, 14, 10, 8, 6, 4, 2, 1) if n < steps]
    singly = [Preset(**{name: value}) for name, value in fast.parts.items()]  # type: ignore[arg-type]
    fewer = [Preset(steps=n) for n in counts] + [Preset(evaluations=n) for n in counts[:-1]]
    mixed = [replace(fast, steps=x.steps, evaluations=x.evaluations) for x in fewer]
    presets = (x.only(parts) for x in [*PRESETS.values(), *singly, *fewer, *mixed])
    needed = (replace(x, evaluations=None) if (x.evaluations or 0) >= steps else x for x in presets)
    # Quantising reloads the weights, so it happens once.
    return sorted(dict.fromkeys(needed), key=lambda preset: preset.quantize)


def trials(pipe: Pipeline, presets: Sequence[Preset], works: Sequence[Work]) -> Iterator[Trial]:
    """The first preset is the reference. Each is warmed up by one call that is not timed."""
    own, reference = pipe.sampler.preset, None
    try:
        for preset in presets:
            pipe.sampler.preset = preset
            works[0]()
            start = time.perf_counter()
            results = [work() for work in works]
            seconds = (time.perf_counter() - start) / len(works)
            reference = reference or results
            pairs = list(zip(results, reference, strict=True))
            errors = {
                name: fmean(_error(name, x[name], y[name]) for x, y in pairs) for name in results[0]
            }
            yield Trial(preset, seconds, errors)
    finally:
        pipe.sampler.preset = own


def row(trial: Trial, exact: Trial) -> str:
    errors = " | ".join(f"{x:.3g}" for x in trial.errors.values())
    speed_up = exact.seconds / trial.seconds
    return f"| {trial.preset} | {trial.seconds:.3f} | {speed_up:.2f}x | {errors} |"


def heading(names: Sequence[str]) -> str:
    units = [
        f"{x}, { ({'distance': 'AbsRel', 'normal': 'degrees'}.get(x, 'PSNR')) }" for x in names
    ]
    return f"| Setting | Seconds | Speed-up | {' | '.join(units)} |\n{'|---' * (3 + len(units))}|"


def _error(name: str, result: Floats, reference: Floats) -> float:
    return next(iter(metrics.compare(name, result, reference).values()), math.nan)
