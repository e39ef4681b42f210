"""The blocks in TensorRT 10 or 11, or TensorRT-RTX, on torch's memory and stream."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from omnix_runtimes import chain, libraries
from omnix_runtimes.catalogue import Export, UnfitError
from omnix_runtimes.cuda_graph import Replayed
from omnix_runtimes.exported import Chain, ExportedRuntime
from omnix_runtimes.manifest import Manifest
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import PathLike, atomic_path
from omnix_sdk.runtime import Checkpoint

RTX = "tensorrt_rtx"


class TensorRTRuntime(ExportedRuntime):
    flags = ("--trt",)

    def __init__(
        self, checkpoint: Checkpoint, device: torch.device, dtype: torch.dtype, *, engines: PathLike
    ) -> None:
        self._gpu = architecture(device)
        super().__init__(checkpoint, device, dtype, engines=engines)

    def files_of(self, manifest: Manifest) -> list[str]:
        return manifest.engine_names(self._build(manifest))

    def load(self, export: Export) -> Chain:
        folder, manifest = export
        build = self._build(manifest)
        trt = libraries.require(manifest.engines[build]["library"])
        with torch.cuda.device(self.device):
            runtime = trt.Runtime(logger(trt))
            engines = [
                Engine(trt, runtime, folder / x, self.device) for x in self.files_of(manifest)
            ]
        # The groups run one after another, so one workspace serves them all.
        size = max(engine.workspace_size for engine in engines)
        workspace = torch.empty(size, dtype=torch.uint8, device=self.device)
        for engine in engines:
            engine.use_workspace(workspace)
        run = partial(chain.run, engines, manifest, self.checkpoint.layout)
        return Replayed(run, self.device)

    def _build(self, manifest: Manifest) -> str:
        """The folder of the engines that this card and library can run."""
        reason = "has no finished engines"
        for folder, build in manifest.engines.items():
            library, version = build["library"], build["version"]
            if self._gpu not in build["gpus"]:
                reason = f"was built for {', '.join(build['gpus'])}, but this GPU is {self._gpu}"
            elif not libraries.present(library):
                reason = f"needs omnix-sdk's {libraries.EXTRAS[library]} extra"
            elif (installed := libraries.require(library).__version__) != version:
                reason = f"was built with {library} {version}, but {installed} is installed"
            else:
                return folder
        raise UnfitError(reason)


def architecture(device: torch.device) -> str:
    if device.type != "cuda":
        raise OmniXError(
            f"TensorRT needs a CUDA device, not {device}. Use the onnx or torch runtime."
        )
    return "sm{}{}".format(*torch.cuda.get_device_capability(device))


@cache
def logger(trt: Any) -> Any:
    """TensorRT keeps the first logger that it is given for the life of the process."""
    return trt.Logger(trt.Logger.ERROR)


class Engine:
    """A `chain.Graph` that enqueues on torch's current stream."""

    def __init__(self, trt: Any, runtime: Any, path: Path, device: torch.device) -> None:
        self._path, self._device, self._runtime = (
            path,
            device,
            runtime,
        )  # It must outlive the engine.
        self._engine = engine = runtime.deserialize_cuda_engine(path.read_bytes())
        self._require(engine, "load")
        own_memory = trt.ExecutionContextAllocationStrategy.USER_MANAGED
        self._kernels = None
        if hasattr(trt, "IRuntimeCache"):
            self._config = config = engine.create_runtime_config()
            config.set_execution_context_allocation_strategy(own_memory)
            # A capture would otherwise keep the slow kernels that stand in during compilation.
            eager = trt.DynamicShapesKernelSpecializationStrategy.EAGER
            config.dynamic_shapes_kernel_specialization_strategy = eager
            self._kernels = config.create_runtime_cache()
            with suppress(OSError):
                self._kernels.deserialize(path.with_suffix(".cache").read_bytes())
            config.set_runtime_cache(self._kernels)
            self._context = engine.create_execution_context(config)
        else:
            self._context = engine.create_execution_context(own_memory)
        self._require(self._context, "start")
        names = map(engine.get_tensor_name, range(engine.num_io_tensors))
        self._is_input = {x: engine.get_tensor_mode(x) == trt.TensorIOMode.INPUT for x in names}
        self._shapes: dict[str, tuple[int, ...]] = {}
        self.workspace_size = int(engine.device_memory_size_v2)

    def use_workspace(self, workspace: Tensor) -> None:
        self._workspace = workspace
        self._context.set_device_memory(workspace.data_ptr(), len(workspace))

    def __call__(self, tensors: Mapping[str, Tensor]) -> None:
        shapes = {name: tuple(tensors[name].shape) for name in self._is_input}
        is_new = shapes != self._shapes
        for name, is_input in self._is_input.items():
            if is_new and is_input:
                self._shapes = {}
                accepted = self._context.set_input_shape(name, shapes[name])
                self._require(accepted, f"give the shape {shapes[name]} to {name} in")
            bound = self._context.set_tensor_address(name, tensors[name].data_ptr())
            self._require(bound, f"bind {name} in")
        stream = torch.cuda.current_stream(self._device).cuda_stream
        self._require(self._context.execute_async_v3(stream), "run")
        self._shapes = shapes
        if is_new and self._kernels:
            # The cache only saves time, so a read-only folder is no error.
            with suppress(OmniXError), atomic_path(self._path.with_suffix(".cache")) as draft:
                draft.write_bytes(self._kernels.serialize())

    def _require(self, outcome: object, action: str) -> None:
        if outcome is None or outcome is False:
            raise OmniXError(
                f"TensorRT could not {action} {self._path}; its log says why. Free the GPU's "
                "memory, or delete that file and run omnix-export again."
            )
