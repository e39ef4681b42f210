"""Importing the optional libraries, with errors that name the extra that brings each."""

import importlib
import importlib.util
from typing import Any

from omnix_sdk.errors import OmniXError, one_line

EXTRAS = {
    "onnxruntime": "`onnx` or `onnx-gpu`",
    "onnxscript": "`onnx`",
    "torchao.quantization": "`quantize`",
    "tensorrt": "`tensorrt`",
    "tensorrt_rtx": "`tensorrt-rtx`",
}


def present(module: str) -> bool:
    return importlib.util.find_spec(module) is not None


def require(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except (ImportError, OSError) as error:
        raise OmniXError(
            f"Cannot import {module}: {one_line(error)}. "
            f"Install omnix-sdk's {EXTRAS[module]} extra."
        ) from error
