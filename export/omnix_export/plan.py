"""From a request to the manifests of the exports that fulfil it."""

import hashlib
import json
import math
from collections import defaultdict
from dataclasses import asdict

import torch

from omnix_export.request import Request
from omnix_export.stream import block_parameters
from omnix_runtimes.manifest import Manifest, Ranks
from omnix_sdk import Panorama
from omnix_sdk.model import adapters, weights
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.sampling import token_grid
from omnix_sdk.tasks import TASKS, Task, task_named

GROUP_BYTES = 2 * 2**30
FUSED_ATTENTION = 23  # the first opset that has it; TensorRT cannot build it in float32
BYTES = {"float32": 4, "bfloat16": 2, "fp8": 1}


def plan(request: Request, checkpoint: Checkpoint) -> dict[str, Manifest]:
    """By the name of its folder, which differs for exports that differ in any way."""
    base, digest = checkpoint.transformer.fingerprint(), hashlib.sha256()
    for path in request.calibration:
        digest.update(Panorama.open(path).rgb.data)
    calibration = digest.hexdigest()[:16] if request.calibration else ""
    dtype = _dtype(request, checkpoint)
    heights = request.heights or (checkpoint.settings.height,) * 2

    manifests = {}
    for tasks in _sets_of_tasks(request, checkpoint):
        first, layout = tasks[0], checkpoint.layout
        every = [adapter for task in tasks for adapter in checkpoint.adapters(task)]
        manifest = Manifest(
            tasks={t.name: adapters.fingerprints(checkpoint.source_of(t), t) for t in tasks},
            streams=len(first.streams),
            base=base,
            heights=list(heights),
            tokens=[math.prod(token_grid(first, height)) for height in heights],
            text_length=checkpoint.settings.text_length,
            text_copies=len(first.streams) if weights.touches(every, layout.text_path) else 1,
            width=layout.width,
            precision=request.precision or dtype,
            dtype=dtype,
            opset=20 if dtype == "float32" else FUSED_ATTENTION,
            bounds=[],
            ranks=_ranks(tasks, checkpoint) if request.shared else [],
            calibration=calibration,
        )
        sizes = [count * BYTES[dtype] for count in block_parameters(checkpoint, manifest)]
        manifest.bounds = _bounds(sizes, request.blocks_per_group)
        identity = hashlib.sha256(json.dumps(asdict(manifest)).encode()).hexdigest()[:8]
        name = f"shared{manifest.streams}" if request.shared else first.name
        size = "to".join(map(str, sorted(set(heights))))
        manifests[f"{name}-{size}-{manifest.precision}-{identity}"] = manifest
    return manifests


def _sets_of_tasks(request: Request, checkpoint: Checkpoint) -> list[list[Task]]:
    named = [task_named(name) for name in request.tasks if name != "all"]
    for task in named:
        checkpoint.adapters(task)
    forms = set(map(_form, named)) if request.shared else set()
    sets = defaultdict(list)
    for task in dict.fromkeys([*TASKS, *named]):
        implied = "all" in request.tasks or _form(task) in forms
        if task in named or (implied and checkpoint.has(task)):
            sets[_form(task) if request.shared else task].append(task)
    return list(sets.values())


def _form(task: Task) -> tuple[int, int]:
    """Tasks of one form can share an export."""
    return len(task.streams), task.target_count


def _dtype(request: Request, checkpoint: Checkpoint) -> str:
    """FP8 is only for the linear layers, so it leaves the rest at the default."""
    if request.precision and request.precision != "fp8":
        return request.precision
    for_gpu = request.trt or torch.cuda.is_available()
    return "bfloat16" if for_gpu and checkpoint.transformer.types == {"BF16"} else "float32"


def _ranks(tasks: list[Task], checkpoint: Checkpoint) -> Ranks:
    """Room for the LoRAs of every one of the tasks."""
    ranks: Ranks = [{} for _ in tasks[0].streams]
    for task in tasks:
        for room, adapter in zip(ranks, checkpoint.adapters(task), strict=True):
            for layer, lora in adapter.items():
                room[layer] = max(room.get(layer, 0), len(lora.down))
    return ranks


def _bounds(sizes: list[int], blocks_per_group: int | None) -> list[int]:
    if blocks_per_group:
        return [*range(0, len(sizes), blocks_per_group), len(sizes)]
    bounds = [0]
    for index in range(1, len(sizes)):
        if sum(sizes[bounds[-1] : index + 1]) > GROUP_BYTES:
            bounds.append(index)
    return [*bounds, len(sizes)]
