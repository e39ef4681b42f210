"""Make the probe by which an export is checked."""

import math

import torch

from omnix_export.fp8 import with_fp8
from omnix_export.stream import Stream, Transform
from omnix_runtimes.exported import fitted
from omnix_runtimes.manifest import Manifest
from omnix_runtimes.onednn import kernels_for
from omnix_runtimes.probe import Probe
from omnix_sdk import devices
from omnix_sdk.errors import OmniXError
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.dit import Step
from omnix_sdk.model.stem import Stem, rotary_table
from omnix_sdk.sampling import token_grid
from omnix_sdk.tasks import Task

FLOAT32_TOLERANCE = 1e-3
# Lower precisions may be this many times as far from float32 as PyTorch is at that precision.
LEEWAY = 3.0
MAX_TOLERANCE = 0.5  # beyond this a check would pass anything


def random_step(checkpoint: Checkpoint, manifest: Manifest, task: Task) -> Step:
    """Noise through the model's own embeddings, so that no text encoder has to load."""
    layout, cpu = checkpoint.layout, torch.device("cpu")
    generator, grid = torch.Generator().manual_seed(0), token_grid(task, manifest.heights[0])
    latents, text, pooled = (
        torch.randn(shape, generator=generator)
        for shape in [
            (manifest.streams, 1, math.prod(grid), layout.in_channels),
            (1, manifest.text_length, layout.joint_attention_dim),
            (1, layout.pooled_projection_dim),
        ]
    )
    stem = Stem(layout, checkpoint.reader(cpu, torch.float32), checkpoint.adapters(task))
    modulation, _ = stem.modulation(torch.tensor([0.7]), pooled)
    step = Step(
        stem.embed_image(latents.unbind()),
        stem.embed_text(0.15 * text),  # about as large as T5's outputs
        modulation.expand(manifest.streams, -1, -1, -1),
        rotary_table(layout, manifest.text_length, *grid),
    )
    return fitted(step, manifest, cpu)


def make_probe(
    checkpoint: Checkpoint,
    manifest: Manifest,
    task: Task,
    step: Step,
    device: torch.device,
    transform: Transform,
) -> Probe:
    def run(dtype: torch.dtype, *transforms: Transform) -> torch.Tensor:
        kernels = kernels_for(device, dtype)
        placed = Step._make([*(x.to(device, dtype) for x in step[:3]), step.rotary.to(device)])
        stream = Stream(checkpoint, manifest, task, device, dtype, *transforms)
        return stream.forward(placed, kernels._replace(linear=with_fp8(kernels.linear)))

    probe = Probe(step, run(torch.float32).cpu(), FLOAT32_TOLERANCE)
    if manifest.precision == "float32":
        return probe
    own_error = probe.error(run(devices.DTYPES[manifest.dtype], transform))
    if not own_error < MAX_TOLERANCE / 1.5:
        raise OmniXError(
            f"In {manifest.precision}, {task.name} differs from float32 by {own_error:.0%}, which "
            "is too much to be of use. Choose a higher precision."
        )
    return probe._replace(tolerance=min(LEEWAY * own_error + FLOAT32_TOLERANCE, MAX_TOLERANCE))
