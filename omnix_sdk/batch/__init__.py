"""One verb over many inputs: `omnix batch`."""

import logging
from dataclasses import asdict
from typing import NamedTuple

from tqdm.auto import tqdm

from omnix_sdk.batch.cluster import run_on_ray
from omnix_sdk.batch.items import find_items
from omnix_sdk.batch.outputs import Outputs
from omnix_sdk.batch.worker import Outcome, Recipe, Worker
from omnix_sdk.presets import as_preset

__all__ = ["Ray", "Recipe", "Summary", "run"]

log = logging.getLogger(__name__)


class Summary(NamedTuple):
    made: int
    kept: int  # from an earlier run
    failed: list[Outcome]


class Ray(NamedTuple):
    address: str | None
    workers: int | None


def run(inputs: list[str], out: str, recipe: Recipe, ray: Ray | None, progress: bool) -> Summary:
    """Whatever an earlier run with the same recipe finished is kept."""
    items, outputs = find_items(inputs, recipe.prompts), Outputs(out, recipe.suffix)
    model = {key: str(recipe.loading[key]) for key in ("model", "base", "adapters", "dtype")}
    preset = asdict(as_preset(recipe.loading["preset"]))
    outputs.claim(
        {"verb": recipe.verb, "format": recipe.suffix, "preset": preset, **model, **recipe.options}
    )
    left, failed = [item for item in items if not outputs.is_done(item)], []
    if left:
        outcomes = (
            run_on_ray(left, recipe, outputs.url, *ray)
            if ray
            else Worker(recipe, outputs.url).work_through(left)
        )
        for outcome in tqdm(outcomes, recipe.verb, len(left), disable=not progress):
            if outcome.error:
                log.warning("Failed: %s: %s", outcome.source.removeprefix("file://"), outcome.error)
                failed.append(outcome)
    outputs.sweep()
    return Summary(len(left) - len(failed), len(items) - len(left), failed)
