"""Replay a chain as one CUDA graph."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor

from omnix_runtimes.exported import Chain
from omnix_sdk.model.dit import Step


class Replayed:
    """A `Chain`. It keeps one capture, since a change of shape spoils TensorRT's earlier ones."""

    def __init__(self, run: Chain, device: torch.device) -> None:
        self._run, self._device = run, device
        self._captured: tuple[Step, Mapping[str, Tensor], Callable[[], Tensor]] | None = None

    def __call__(self, step: Step, loras: Mapping[str, Tensor]) -> Tensor:
        if self._captured:
            fixed, fixed_loras, replay = self._captured
            if fixed_loras is loras and fixed.image.shape == step.image.shape:
                for buffer, value in zip(fixed, step, strict=True):
                    buffer.copy_(value)
                return replay().clone()
        self._captured = None
        inputs = Step._make(x.clone(memory_format=torch.contiguous_format) for x in step)
        result, replay = capture(lambda: self._run(inputs, loras), self._device)
        self._captured = inputs, loras, replay
        return result


def capture(
    work: Callable[[], Tensor], device: torch.device
) -> tuple[Tensor, Callable[[], Tensor]]:
    """The result of `work`, and a function that redoes its kernels on the same memory."""
    with torch.cuda.device(device):
        side, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()  # type: ignore[no-untyped-call]
        side.wait_stream(torch.cuda.current_stream())
        # TensorRT defers some set-up to the first run at a shape, which a capture cannot hold.
        with torch.cuda.stream(side):
            first = work()
        side.synchronize()
        result = first.clone()
        with torch.cuda.graph(graph, stream=side, capture_error_mode="thread_local"):
            output = work()

    def replay() -> Tensor:
        with torch.cuda.device(device):
            graph.replay()
        return output

    return result, replay
