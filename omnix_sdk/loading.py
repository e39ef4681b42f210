"""From `Pipeline.from_pretrained`'s arguments to a sampler."""

import logging
from functools import partial
from typing import Any

import torch

from omnix_sdk import devices, limits
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike
from omnix_sdk.model.checkpoint import Locations
from omnix_sdk.presets import PresetLike, as_preset
from omnix_sdk.runtime import Checkpoint, RuntimeFactory
from omnix_sdk.sampling import Sampler

log = logging.getLogger(__name__)


def load_sampler(
    model: PathLike | None,
    base: PathLike | None,
    adapters: Locations | None,
    factory: RuntimeFactory,
    device: str | torch.device | None,
    dtype: str | torch.dtype | None,
    preset: PresetLike,
) -> Sampler:
    device = devices.choose_device(device)
    dtype, wanted = devices.choose_dtype(dtype, device), as_preset(preset)
    checkpoint = Checkpoint.locate(model, base, adapters)
    if checkpoint.settings.notice:
        log.warning(checkpoint.settings.notice)
    sampler = Sampler(checkpoint, factory(checkpoint, device, dtype), device, dtype, wanted)
    if skipped := [part for part in wanted.parts if part not in sampler.parts]:
        log.warning("This runtime applies %s, but not %s.", sampler.preset, ", ".join(skipped))
    return sampler


def runtime_factory(
    runtime: str | RuntimeFactory, engines: PathLike | None, **torch_options: Any
) -> RuntimeFactory:
    from omnix_runtimes import OnnxRuntime, TensorRTRuntime, TorchRuntime

    options = {name: value for name, value in torch_options.items() if value is not None}
    if "memory" in options:
        limits.check(memory=options["memory"])
    if options and runtime != "torch":
        raise OmniXError(f"Only the torch runtime takes {' and '.join(options)}. Leave it out.")
    if runtime in ("onnx", "tensorrt"):
        if engines is None:
            raise OmniXError(f"The {runtime} runtime needs engines: a folder from omnix-export.")
        return partial(OnnxRuntime if runtime == "onnx" else TensorRTRuntime, engines=engines)
    if engines is not None:
        raise OmniXError("Only the onnx and tensorrt runtimes take engines. Name one of them.")
    if callable(runtime):
        return runtime
    if runtime != "torch":
        raise OmniXError(f"Unknown runtime {runtime!r}. Give torch, onnx, tensorrt or a factory.")
    return partial(TorchRuntime, **options)
