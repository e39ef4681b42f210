"""The blocks in ONNX Runtime, on a CPU or CUDA, reading and writing torch's memory in place."""

from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from omnix_runtimes import chain, libraries
from omnix_runtimes.catalogue import Export, UnfitError
from omnix_runtimes.exported import Chain, ExportedRuntime
from omnix_runtimes.manifest import Manifest, weights_name
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import PathLike
from omnix_sdk.runtime import Checkpoint

PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
ELEMENT_TYPES = {torch.float32: 1, torch.bfloat16: 16}  # as in onnx.TensorProto


class OnnxRuntime(ExportedRuntime):
    def __init__(
        self, checkpoint: Checkpoint, device: torch.device, dtype: torch.dtype, *, engines: PathLike
    ) -> None:
        if not has_provider(device):
            raise OmniXError(
                f"ONNX Runtime has no provider for {device}. Use device cpu, or for CUDA install "
                "omnix-sdk's `onnx-gpu` extra in place of `onnx`."
            )
        super().__init__(checkpoint, device, dtype, engines=engines)

    def files_of(self, manifest: Manifest) -> list[str]:
        if not can_run(manifest, self.device):
            raise UnfitError(f"is in {manifest.dtype}, which ONNX Runtime cannot run on a CPU")
        return [name for graph in manifest.graph_names() for name in (graph, weights_name(graph))]

    def load(self, export: Export) -> Chain:
        folder, manifest = export
        graphs = [Session(folder / name, self.device) for name in manifest.graph_names()]
        return partial(chain.run, graphs, manifest, self.checkpoint.layout)


def has_provider(device: torch.device) -> bool:
    return PROVIDERS.get(device.type) in libraries.require("onnxruntime").get_available_providers()


def can_run(manifest: Manifest, device: torch.device) -> bool:
    return manifest.dtype == "float32" or device.type != "cpu"


class Session:
    """A `chain.Graph`."""

    def __init__(self, path: Path, device: torch.device) -> None:
        ort = libraries.require("onnxruntime")
        self._path, self._device, provider = path, device, PROVIDERS[device.type]
        self._index, settings = 0, {}
        if device.type == "cuda":
            self._index = torch.cuda.current_device() if device.index is None else device.index
            settings = {"device_id": str(self._index), "use_tf32": "0"}
        options = ort.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.log_severity_level = 4  # Errors come as exceptions.
        # Each graph would otherwise keep its own scratch memory, and spin while the next works.
        options.add_session_config_entry("session.use_env_allocators", "1")
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Its own Q/DQ fusions know only integer types.
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        try:
            _share_allocator(device.type, self._index)
            self._session = ort.InferenceSession(
                path, options, [(provider, settings)], enable_fallback=0
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base class.
            raise OmniXError(f"ONNX Runtime cannot load {path}: {one_line(error)}") from error
        if provider not in self._session.get_providers():
            raise OmniXError(
                f"ONNX Runtime could not start {provider}. Check that the CUDA and cuDNN that "
                "onnxruntime-gpu needs are installed, or use device cpu."
            )
        self._inputs = [value.name for value in self._session.get_inputs()]
        self._outputs = [value.name for value in self._session.get_outputs()]

    def __call__(self, tensors: Mapping[str, Tensor]) -> None:
        binding = self._session.io_binding()
        for bind, names in (binding.bind_input, self._inputs), (binding.bind_output, self._outputs):
            for name in names:
                x, place = tensors[name], (self._device.type, self._index)
                bind(name, *place, ELEMENT_TYPES[x.dtype], tuple(x.shape), x.data_ptr())
        if self._device.type == "cuda":  # It has its own stream, and waits for that at the end.
            torch.cuda.current_stream(self._device).synchronize()
        try:
            self._session.run_with_iobinding(binding)
        except RuntimeError as error:
            raise OmniXError(f"ONNX Runtime failed on {self._path}: {one_line(error)}") from error


@cache
def _share_allocator(kind: str, index: int) -> None:
    ort: Any = libraries.require("onnxruntime")
    arena = ort.OrtAllocatorType.ORT_ARENA_ALLOCATOR
    memory = ort.OrtMemoryInfo(kind.capitalize(), arena, index, ort.OrtMemType.DEFAULT)
    # Grow by what is asked for; doubling would waste gigabytes.
    growth = ort.OrtArenaCfg({"arena_extend_strategy": 1})
    ort.create_and_register_allocator_v2(PROVIDERS[kind], memory, {}, growth)
