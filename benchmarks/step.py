"""Time one DiT step beside stock diffusers with peft: `python -m benchmarks.step`.

The weights are random, at FLUX.1-dev's width, with rank-64 LoRAs on the released layers.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import torch
from diffusers import FlowMatchEulerDiscreteScheduler, FluxTransformer2DModel
from safetensors.torch import save_file
from torch import Tensor

from benchmarks.baseline import Baseline
from omnix_export.cli import main as export
from omnix_runtimes import TorchRuntime
from omnix_sdk import Pipeline, devices
from omnix_sdk.model import adapters, dit
from omnix_sdk.model.latents import PATCH, SEAM_COLUMNS, blend_seam, close_seam, pack, unpack, widen
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.text import Embedding
from omnix_sdk.model.vae import STRIDE
from omnix_sdk.runtime import RuntimeFactory
from omnix_sdk.sampling import Run
from omnix_sdk.tasks import PANO2NORMAL as TASK

RANK = 64
BASELINE = "diffusers + peft"
RUNTIMES: dict[str, RuntimeFactory] = {
    "omnix-sdk": TorchRuntime,
    "omnix-sdk, merged": partial(TorchRuntime, merge=True),
    "omnix-sdk, PyTorch's default kernels": partial(TorchRuntime, kernels=dit.STOCK_KERNELS),
}


def write_random_model(folder: Path, layout: Layout, device: torch.device) -> None:
    torch.manual_seed(0)
    with device:
        transformer = FluxTransformer2DModel(**asdict(layout))
    transformer.bfloat16().save_pretrained(folder / "flux/transformer")
    scheduler = FlowMatchEulerDiscreteScheduler(use_dynamic_shifting=True)
    scheduler.save_pretrained(folder / "flux/scheduler")
    layers = [layer for names in layout.image for layer in names.linears[1:]]
    layers += [layer for names in layout.single for layer in names.qkv]
    for name in adapters.file_names(TASK):
        adapter = {
            layer: dit.LoRA(torch.randn(RANK, inputs) / 100, torch.randn(outputs, RANK) / 100)
            for layer, (outputs, inputs) in layout.linears.items()
            if layer in layers
        }
        path = folder / "adapters" / name
        path.parent.mkdir(parents=True)
        save_file(adapters.to_tensors(adapter), path)


def contenders(
    folder: Path, layout: Layout, height: int, device: torch.device, exported: Sequence[str] = ()
) -> dict[str, Callable[[], Tensor]]:
    """Each takes the same noise through one whole step, and returns the latent."""
    rows = height // STRIDE
    noise = torch.randn(2, 16, rows, 2 * rows, generator=torch.Generator().manual_seed(0))
    noise, condition = noise[1:].to(device), torch.randn_like(noise[1:], device=device)
    embedding = Embedding(
        torch.randn(1, 512, layout.joint_attention_dim, device=device),
        torch.randn(1, layout.pooled_projection_dim, device=device),
    )
    baseline = Baseline(folder, TASK, device, devices.choose_dtype(None, device))

    def baseline_step() -> Tensor:
        wide = widen(torch.cat([condition, noise]), SEAM_COLUMNS)
        velocity = baseline.velocity(pack(wide), *embedding, sigma=1.0, rows=rows // PATCH)
        stepped = blend_seam(wide[1:] - unpack(velocity[None], rows), SEAM_COLUMNS)
        return close_seam(stepped, SEAM_COLUMNS)

    steps = {BASELINE: baseline_step}
    options: dict[str, dict[str, Any]] = {name: {"runtime": x} for name, x in RUNTIMES.items()}
    for runtime in exported:
        job = ["--task", TASK.name, "--height", str(height), *["--trt"] * (runtime == "tensorrt")]
        if export([*job, "--model", str(folder), "--out", str(folder / "engines")]):
            raise SystemExit(1)
        options[f"omnix-sdk, {runtime}"] = {"runtime": runtime, "engines": folder / "engines"}
    for name, chosen in options.items():
        sampler = Pipeline.from_pretrained(folder, device=device, **chosen).sampler
        vars(sampler)["embed"] = lambda _: embedding
        steps[name] = partial(sampler.sample, TASK, [condition], "", Run(height, 1, 0, False))
    return steps


@torch.inference_mode()
def measure(steps: dict[str, Callable[[], Tensor]], rounds: int) -> None:
    """Warm each up, then take turns, so that a drift in the machine's speed hits all alike."""
    results = {name: step().cpu() for name, step in steps.items()}
    seconds: dict[str, list[float]] = {name: [] for name in steps}
    for _ in range(rounds):
        for name, step in steps.items():
            start = time.perf_counter()
            step().cpu()
            seconds[name].append(time.perf_counter() - start)
    print(
        "| Step | Median seconds | Range | Speed-up | Largest difference |\n|---|---|---|---|---|"
    )
    for name, times in seconds.items():
        median = statistics.median(times)
        print(
            f"| {name} | {median:.3f} | {min(times):.3f} to {max(times):.3f} "
            f"| {statistics.median(seconds[BASELINE]) / median:.2f}x "
            f"| {(results[name] - results[BASELINE]).abs().max():.0e} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--double", type=int, default=1, help="double blocks; FLUX has 19")
    parser.add_argument("--single", type=int, default=2, help="single blocks; FLUX has 38")
    parser.add_argument("--height", type=int, default=512)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--device")
    parser.add_argument("--also", nargs="+", default=[], choices=["onnx", "tensorrt"])
    args = parser.parse_args()
    device = devices.choose_device(args.device)
    with tempfile.TemporaryDirectory() as scratch:
        folder, layout = Path(scratch), Layout(args.double, args.single)
        write_random_model(folder, layout, device)
        measure(contenders(folder, layout, args.height, device, args.also), args.rounds)


if __name__ == "__main__":
    main()
