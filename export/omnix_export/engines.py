"""Build a TensorRT engine from an ONNX graph, with `tensorrt` 10 or 11 or `tensorrt-rtx`."""

from pathlib import Path
from typing import Any

import torch

from omnix_export.request import GPUS
from omnix_runtimes import libraries
from omnix_runtimes.manifest import Manifest
from omnix_runtimes.tensorrt_runtime import RTX, architecture, logger
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import atomic_path

# The oldest architecture that has each precision.
OLDEST = {"float32": 75, "bfloat16": 80, "fp8": 89}
RTX_DEFAULT = list(GPUS[1:])


class Builder:
    """`tensorrt` builds for the card that is present. `tensorrt-rtx` needs none."""

    def __init__(self, gpus: list[str], precision: str) -> None:
        has_card = torch.cuda.is_available()
        full = (
            has_card and not gpus and (libraries.present("tensorrt") or not libraries.present(RTX))
        )
        library = "tensorrt" if full else RTX
        self._trt, self._is_rtx = libraries.require(library), not full
        able = [gpu for gpu in RTX_DEFAULT if int(gpu[2:]) >= OLDEST[precision]]
        self._gpus = [architecture(torch.device("cuda"))] if full else gpus or able
        for gpu in self._gpus:
            if int(gpu[2:]) < OLDEST[precision]:
                raise OmniXError(
                    f"{gpu} has no {precision}, which needs sm{OLDEST[precision]} or later. "
                    "Choose another precision."
                )
        version = self._trt.__version__
        self.record: dict[str, Any] = {"library": library, "version": version, "gpus": self._gpus}
        self.folder = "-".join([library, version, *self._gpus])

    def build(self, graph: Path, manifest: Manifest, timings: Path) -> Any:
        """The engine's bytes. `timings` carries kernel measurements from one build to the next."""
        trt = self._trt
        builder = trt.Builder(logger(trt))
        # TensorRT 11 is always strongly typed, and may have dropped the flag.
        typed = getattr(trt.NetworkDefinitionCreationFlag, "STRONGLY_TYPED", None)
        network = builder.create_network(0 if typed is None else 1 << int(typed))
        parser = trt.OnnxParser(network, logger(trt))
        if not parser.parse_from_file(str(graph)):
            problems = "; ".join(parser.get_error(n).desc() for n in range(parser.num_errors))
            raise OmniXError(f"TensorRT cannot read {graph}: {problems}")

        config = builder.create_builder_config()
        if hasattr(trt.BuilderFlag, "TF32"):  # On by default, and less precise than float32.
            config.clear_flag(trt.BuilderFlag.TF32)
        if manifest.tokens[0] < manifest.tokens[1]:
            config.add_optimization_profile(_profile(builder, network, manifest))
        if self._is_rtx:
            config.set_flag(trt.BuilderFlag.REQUIRE_USER_ALLOCATION)  # for CUDA graphs
            if self._gpus != RTX_DEFAULT:
                config.num_compute_capabilities = len(self._gpus)
                for index, gpu in enumerate(self._gpus):
                    config.set_compute_capability(
                        getattr(trt.ComputeCapability, gpu.upper()), index
                    )
        else:  # TensorRT-RTX measures nothing while it builds.
            cache = config.create_timing_cache(timings.read_bytes() if timings.exists() else b"")
            config.set_timing_cache(cache, False)

        engine = builder.build_serialized_network(network, config)
        if engine is None:
            raise OmniXError(
                f"TensorRT could not build {graph}; its log says why. If memory ran out, lower "
                "--blocks-per-group."
            )
        if not self._is_rtx:
            with atomic_path(timings) as draft:
                draft.write_bytes(config.get_timing_cache().serialize())
        return engine


def _profile(builder: Any, network: Any, manifest: Manifest) -> Any:
    """The range of each input that grows with the height, tuned for its top."""
    profile, (low, high) = builder.create_optimization_profile(), manifest.tokens
    for tensor in map(network.get_input, range(network.num_inputs)):
        if -1 in tuple(tensor.shape):
            extra = manifest.text_length if tensor.name == "rotary" else 0
            shapes = [[n + extra if x < 0 else x for x in tensor.shape] for n in (low, high, high)]
            profile.set_shape(tensor.name, *shapes)
    return profile
