"""TensorRT without a GPU: the real module's signatures, with ONNX Runtime doing the arithmetic.

Any attribute that the real class lacks, or any call that fits none of its overloads, fails.
"""

import ctypes
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnxruntime
import tensorrt_rtx as real

TYPES = {
    "str": str,
    "tuple": tuple,
    "list": list,
    "bool": bool,
    "SupportsInt": int,
    "Buffer": bytes,
}


def fits(method, arguments):
    for signature in re.findall(rf"{method.__name__}\(self: [\w.]+(.*)\) ->", method.__doc__):
        parameters = re.findall(r", \w+: ([\w.:]+)( = )?", signature)
        required = sum(not default for _, default in parameters)
        names = [re.split("[.:]", name)[-1] for name, _ in parameters]
        if required <= len(arguments) <= len(names) and all(
            isinstance(x, TYPES.get(name) or getattr(real, name)) or type(x).__name__ == name
            for x, name in zip(arguments, names, strict=False)
        ):
            return True
    return False


class Checked:
    """Stands in for the real class of the same name."""

    def __getattribute__(self, name):
        own = object.__getattribute__(self, name)
        if name.startswith("_"):
            return own
        original = getattr(getattr(real, type(self).__name__), name)
        if not callable(original):
            return own

        def call(*arguments):
            assert fits(original, arguments), f"{name}{arguments} fits no overload"
            return own(*arguments)

        return call

    def __setattr__(self, name, value):
        assert name.startswith("_") or getattr(getattr(real, type(self).__name__), name).fset
        object.__setattr__(self, name, value)


class Runtime(Checked):
    def __init__(self, root, logger, contexts):
        assert isinstance(logger, real.ILogger)
        self._root, self._contexts = root, contexts

    def deserialize_cuda_engine(self, data):
        for path in Path(self._root).rglob("*.engine"):
            if path.read_bytes() == data and data.strip(b"\0"):
                return ICudaEngine(path.parents[1] / f"{path.stem}.onnx", self._contexts)
        return None


class ICudaEngine(Checked):
    def __init__(self, graph, contexts):
        self._session, self._contexts = onnxruntime.InferenceSession(graph), contexts
        self._inputs = {x.name: x.shape for x in self._session.get_inputs()}
        self._names = [*self._inputs, *(x.name for x in self._session.get_outputs())]
        self._workspace = 1000 * (1 + int(graph.stem))

    num_io_tensors = property(lambda self: len(self._names))
    device_memory_size_v2 = property(lambda self: self._workspace)

    def get_tensor_name(self, index):
        return self._names[index]

    def get_tensor_mode(self, name):
        return real.TensorIOMode.INPUT if name in self._inputs else real.TensorIOMode.OUTPUT

    def create_runtime_config(self):
        return IRuntimeConfig()

    def create_execution_context(self, how):
        assert (
            getattr(how, "_strategy", how) == real.ExecutionContextAllocationStrategy.USER_MANAGED
        )
        self._contexts.append(IExecutionContext(self))
        return self._contexts[-1]


class IRuntimeConfig(Checked):
    def set_execution_context_allocation_strategy(self, strategy):
        self._strategy = strategy

    def create_runtime_cache(self):
        return IRuntimeCache()

    def set_runtime_cache(self, cache):
        return True


class IRuntimeCache(Checked):
    def serialize(self):
        return b"kernels"

    def deserialize(self, data):
        return data == b"kernels"


class IExecutionContext(Checked):
    def __init__(self, engine):
        self._engine, self._shapes, self._addresses, self._memory = engine, {}, {}, None
        self._works = True

    def set_device_memory(self, address, size):
        assert size >= self._engine._workspace
        self._memory = address

    def set_input_shape(self, name, shape):
        self._shapes[name] = shape
        declared = self._engine._inputs[name]
        return all(isinstance(x, str) or x == n for x, n in zip(declared, shape, strict=True))

    def set_tensor_address(self, name, address):
        self._addresses[name] = address
        return name in self._engine._names

    def execute_async_v3(self, stream):
        assert self._memory
        assert stream == STREAM
        inputs = {name: self._view(name, self._shapes[name]) for name in self._engine._inputs}
        outputs = self._engine._session.run(None, inputs)
        for name, values in zip(self._engine._names[len(inputs) :], outputs, strict=True):
            self._view(name, values.shape)[:] = values
        return self._works

    def _view(self, name, shape):
        pointer = ctypes.cast(self._addresses[name], ctypes.POINTER(ctypes.c_float))
        return np.ctypeslib.as_array(pointer, shape)


STREAM = 0x5EED


def module(root, rtx):
    """The stand-in for the engines under `root`. Without `rtx` it lacks what only RTX has."""
    contexts = []
    names = ["Logger", "TensorIOMode", "ExecutionContextAllocationStrategy", "__version__"]
    names += ["IRuntimeCache", "DynamicShapesKernelSpecializationStrategy"] * rtx
    members = {name: getattr(real, name) for name in names}
    members |= {"contexts": contexts, "Runtime": lambda logger: Runtime(root, logger, contexts)}
    return type("StandIn", (SimpleNamespace,), {"__hash__": object.__hash__})(**members)
