"""A batch on Ray Data, with one model for each GPU."""

import logging
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from unittest.mock import patch

from omnix_sdk.batch.items import Item
from omnix_sdk.batch.worker import Outcome, Recipe, Worker
from omnix_sdk.errors import OmniXError, one_line

ITEMS_PER_TASK = 8
RETRIES = 5  # of a task whose worker died


class _Actor:
    def __init__(self, recipe: Recipe, out: str) -> None:
        self._arguments, self._worker = (recipe, out), list[Worker]()

    def __call__(self, columns: Mapping[str, Any]) -> dict[str, list[str]]:
        # Loading here lets a wrong model reach the driver as the error that it is.
        self._worker = self._worker or [Worker(*self._arguments)]
        items = map(Item, *(map(str, columns[name]) for name in Item._fields))
        outcomes = list(self._worker[0].work_through(items))
        return {name: [getattr(x, name) for x in outcomes] for name in Outcome._fields}


def run_on_ray(
    items: Sequence[Item], recipe: Recipe, out: str, address: str | None, workers: int | None
) -> Iterator[Outcome]:
    """On the cluster at `address`, or on one that lives on this machine's loopback for the run."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    if address is None:
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # Ray's switch for loopback only
    try:
        import ray.data
    except ImportError as error:
        raise OmniXError("--ray needs Ray. Install omnix-sdk's `ray` extra.") from error

    local: dict[str, Any] = {} if address else {"num_cpus": max(workers or 1, os.cpu_count() or 1)}
    try:
        # We need no dashboard, and even when it is off its process asks cloud metadata services.
        with patch("ray._private.node.Node.start_api_server"):
            ray.init(address or "local", logging_level=logging.ERROR, log_to_driver=False, **local)
    except (ConnectionError, ValueError) as error:
        raise OmniXError(f"Cannot reach Ray at {address}: {one_line(error)}") from error
    try:
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        # Ray has no other way yet to bound the retries.
        warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")
        ray.data.DataContext.get_current().enable_progress_bars = False
        resources = ray.cluster_resources()
        gpus = int(resources.get("GPU", 0)) * (recipe.loading.get("device") != "cpu")
        most = gpus or int(resources["CPU"])
        if (workers := workers or gpus or min(most, 2)) > most:
            raise OmniXError(
                f"The cluster has room for {most} workers, not {workers}. Ask for fewer."
            )
        tasks = min(len(items), max(workers, -(-len(items) // ITEMS_PER_TASK)))
        dataset = ray.data.from_items([item._asdict() for item in items], override_num_blocks=tasks)
        # One core each, however many workers there are, keeps rounding the same.
        outcomes = dataset.map_batches(
            _Actor,
            fn_constructor_args=(recipe, out),
            batch_size=None,
            compute=ray.data.ActorPoolStrategy(size=min(workers, tasks)),
            num_cpus=1,
            num_gpus=min(gpus, 1),
            max_task_retries=RETRIES,
        )
        for block in outcomes.iter_batches(batch_size=None, prefetch_batches=0):
            yield from map(Outcome, *(map(str, block[name]) for name in Outcome._fields))
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise OmniXError(f"Ray stopped: {cause} Run the same command again to resume.") from error
    finally:
        ray.shutdown()
