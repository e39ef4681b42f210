"""What this machine can run, and what a model would need: `omnix doctor`."""

import platform
import shutil
from collections.abc import Iterator, Sequence
from importlib import metadata

import torch

from omnix_sdk import devices, memory
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import cache_folder
from omnix_sdk.model import downloads
from omnix_sdk.model.checkpoint import RELEASED_BASE, Checkpoint, Settings, locations
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.sources import Source
from omnix_sdk.presets import PRESETS

OPTIONAL = {
    "onnx runtime": (("onnxruntime", "onnxruntime-gpu"), "onnx"),
    "tensorrt runtime": (("tensorrt", "tensorrt-rtx"), "tensorrt"),
    "FP8 and INT8 on a GPU": (("torchao",), "quantize"),
    "batch --ray": (("ray",), "ray"),
    "USD": (("usd-core",), "usd"),
}


def examine(
    model: str | None,
    base: str | None,
    adapters: Sequence[str] | None,
    device: str | None,
    dtype: str | None,
) -> Iterator[tuple[str, str]]:
    """Findings, by subject. No weights are downloaded."""
    chosen = devices.choose_device(device)
    precision = devices.choose_dtype(dtype, chosen)
    yield "Python", f"{platform.python_version()} on {platform.system()} {platform.machine()}"
    yield "torch runtime", torch.__version__
    for subject, (packages, extra) in OPTIONAL.items():
        yield subject, _installed(packages) or f"not installed; the `{extra}` extra brings it"
    yield "Compiler", shutil.which("g++") or shutil.which("gcc") or "none, so blocks run eagerly"
    for each in devices.present():
        name = torch.cuda.get_device_name(each) if each.type == "cuda" else each.type.upper()
        yield str(each), f"{name}, {memory.free_memory(each) / memory.GB:.1f} GB free"
    yield "Chosen", f"{chosen} in {devices.dtype_name(precision)}"
    yield "Cache", str(cache_folder())

    base_location, adapter_locations = locations(model, base, adapters)
    sources = {"Base": Source(base_location)} | {
        f"Adapters {n}": Source(x) for n, x in enumerate(adapter_locations, 1)
    }
    for subject, source in sources.items():
        try:
            state = "a folder" if source.is_local else downloads.describe(source.name)
            yield subject, f"{source.name}: {state}"
        except OmniXError as error:
            yield subject, str(error)

    layout, settings = Layout(), Settings()
    if sources["Base"].is_local:
        checkpoint = Checkpoint(base_location, base_location)
        layout, settings = checkpoint.layout, checkpoint.settings
    elif base_location != RELEASED_BASE:
        yield "Memory plans", "for a base of FLUX.1-dev's size"
    for name, preset in PRESETS.items():
        plan = memory.plan(
            layout,
            settings,
            memory.free_memory(chosen),
            precision,
            preset,
            settings.height,
            chosen.type == "cuda",
        )
        yield f"Plan for {name}", str(plan)


def _installed(packages: Sequence[str]) -> str:
    found = (x for name in packages for x in metadata.distributions(name=name))
    return ", ".join(f"{x.name} {x.version}" for x in found)
