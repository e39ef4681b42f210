"""Runtimes that evaluate the DiT's blocks for `omnix_sdk.Pipeline`."""

from omnix_runtimes.onnx_runtime import OnnxRuntime
from omnix_runtimes.pytorch import TorchRuntime
from omnix_runtimes.tensorrt_runtime import TensorRTRuntime

__all__ = ["OnnxRuntime", "TensorRTRuntime", "TorchRuntime"]
