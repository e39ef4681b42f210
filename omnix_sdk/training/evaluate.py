"""Score a pipeline on a data set, in the paper's metrics: `omnix eval`."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

import numpy as np
from tqdm.auto import tqdm

from omnix_sdk import Panorama, Pipeline, maps, metrics
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.tasks import task_named
from omnix_sdk.training.data.sample import Dataset, Sample

Scores = dict[str, dict[str, float]]  # by map, then by metric


@dataclass(frozen=True)
class Evaluation:
    """Each score is a mean over samples. The mean map ignores the image, and so is the bar."""

    data: str
    samples: int
    alignment: str
    model: Scores
    mean_map: Scores

    def as_json(self) -> dict[str, Any]:
        return {"format": "omnix-evaluation", "version": 1, **asdict(self)}

    def __str__(self) -> str:
        lines = [
            f"{self.samples} samples of {self.data}. Distance is aligned by {self.alignment}.\n",
            "| Map | Metric | Model | Mean map |\n|---|---|---|---|",
        ]
        for name, scores in self.model.items():
            for metric, value in scores.items():
                bar = self.mean_map.get(name, {}).get(metric)
                lines.append(
                    f"| {name} | {metric} | {value:.3f} | {'' if bar is None else f'{bar:.3f}'} |"
                )
        return "\n".join(lines)


def evaluate(
    pipe: Pipeline,
    dataset: Dataset,
    names: Sequence[str] | None = None,
    *,
    limit: int | None = None,
    alignment: str = "median",
    task: str | None = None,
    camera_rays: bool = False,
    lpips: Callable[[Floats, Floats], float] | None = None,
    height: int | None = None,
    steps: int | None = None,
    seed: int = 0,
    progress: bool = False,
) -> Evaluation:
    """By default on every standard map that the data has. Invalid pixels and sky are left out."""
    entries = dataset.entries[:limit]
    present = frozenset().union(*(entry.maps for entry in entries))
    names = task_named(task).maps if task else names or [x for x in maps.CHANNELS if x in present]
    if absent := [x for x in names if x not in present] or ["any map"] * (not names):
        raise OmniXError(
            f"{dataset.name} has no truth for {absent[0]}. Add it, or choose other maps."
        )
    indices = [index for index, entry in enumerate(entries) if entry.maps.intersection(names)]
    rows = height or pipe.sampler.checkpoint.settings.height
    settings: dict[str, Any] = {
        "height": rows,
        "steps": steps,
        "seed": seed,
        "progress": False,
        "task": task,
    }

    def score(
        predicted: Mapping[str, Floats], sample: Sample, into: dict[Any, list[float]]
    ) -> None:
        for name in (x for x in names if x in sample.maps and x in predicted):
            true = _scored(name, sample)
            scores = metrics.compare(name, predicted[name], true, alignment)
            if lpips and "PSNR" in scores:
                scores["LPIPS"] = lpips(predicted[name], true)
            for metric, value in scores.items():
                into[name, metric].append(value)

    model, bar, mean = (
        defaultdict[Any, list[float]](list),
        defaultdict[Any, list[float]](list),
        _MeanMap(),
    )
    for index in tqdm(indices, "Evaluating", disable=not progress):
        sample = dataset.load(index, rows)
        wanted = None if task else [x for x in names if x in sample.maps]
        rgb = np.nan_to_num(sample.maps["rgb"], nan=0.5)
        if not sample.panoramic:
            score(pipe.perceive_photo(rgb, wanted, **settings), sample, model)
            continue
        needed = (
            (x for stream in task_named(task).conditions for x in maps.held_by(stream))
            if task
            else ()
        )
        given = {
            x: np.nan_to_num(sample.maps[x]) for x in needed if x != "rgb" and x in sample.maps
        }
        source = Panorama(rgb, **maps.as_fields(given))
        score(
            pipe.perceive(source, wanted, camera_rays=camera_rays, **settings).maps, sample, model
        )
        mean.add(sample)
    for index in indices if mean.maps else ():
        if (sample := dataset.load(index, rows)).panoramic:
            score(mean.maps, sample, bar)
    return Evaluation(dataset.name, len(indices), alignment, _means(model), _means(bar))


def _scored(name: str, sample: Sample) -> Floats:
    true = sample.maps[name]
    if name == "normal" and "distance" in sample.maps:
        return np.where(np.isinf(sample.maps["distance"])[..., None], np.nan, true)
    return true


def _means(values: Mapping[tuple[str, str], list[float]]) -> Scores:
    scores: Scores = {}
    for (name, metric), each in values.items():
        scores.setdefault(name, {})[metric] = fmean(each)
    return scores


class _MeanMap:
    def __init__(self) -> None:
        self._sums: dict[str, Any] = defaultdict(float)
        self._counts: dict[str, Any] = defaultdict(float)

    def add(self, sample: Sample) -> None:
        for name, values in sample.maps.items():
            valid = np.isfinite(values)
            scale = np.median(values[valid]) if name == "distance" and valid.any() else 1
            self._sums[name] += np.where(valid, values / scale, 0)
            self._counts[name] += valid.astype(np.float32)

    @property
    def maps(self) -> dict[str, Floats]:
        return {name: total / self._counts[name].clip(1) for name, total in self._sums.items()}
