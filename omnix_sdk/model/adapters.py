"""OmniX's adapter files: one LoRA per task and stream, in peft's key format."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from omnix_sdk.errors import OmniXError
from omnix_sdk.model.dit import LoRA
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.sources import Source
from omnix_sdk.model.tensors import TensorFiles
from omnix_sdk.model.weights import Adapter
from omnix_sdk.tasks import Task


def file_names(task: Task) -> list[str]:
    """Where a task's adapters lie, in the order of its streams."""
    return [f"{task.folder}/{stream}/pytorch_lora_weights.safetensors" for stream in task.streams]


def to_tensors(adapter: Adapter) -> dict[str, Tensor]:
    """An adapter under the keys of its file."""
    return {
        key: tensor
        for layer, lora in adapter.items()
        for key, tensor in zip(_keys(layer), lora, strict=True)
    }


def load_adapters(source: Source, task: Task, layout: Layout) -> list[Adapter]:
    """One adapter per stream."""
    if task.folder is None:
        return [{}]
    paths = _paths(source, task)
    for name, path in zip(file_names(task), paths, strict=True):
        if not path.is_file():
            cure = "Leave camera rays off, or give" if "camray" in task.streams else "Give"
            raise OmniXError(
                f"{source.name} lacks the task {task.name}: there is no {name}. "
                f"{cure} adapters that include it."
            )
    return [_AdapterFile(path, layout) for path in paths]


def has_adapters(source: Source, task: Task) -> bool:
    return task.folder is None or all(path.is_file() for path in _paths(source, task))


def fingerprints(source: Source, task: Task) -> list[str]:
    paths = _paths(source, task) if task.folder else []
    return [TensorFiles(str(path), [path]).fingerprint() for path in paths]


def _paths(source: Source, task: Task) -> list[Path]:
    root = source.fetch(*file_names(task))
    return [root / name for name in file_names(task)]


def _keys(layer: str) -> tuple[str, str]:
    return f"transformer.{layer}.lora_A.weight", f"transformer.{layer}.lora_B.weight"


class _AdapterFile(Mapping[str, LoRA]):
    """Checked on opening and read on demand, so that only the runtime holds the weights.

    The file's keys say which layers it adapts, and at which ranks.
    """

    def __init__(self, path: Path, layout: Layout) -> None:
        self._files = files = TensorFiles(str(path), [path])
        self._keys = {
            layer: _keys(layer) for layer in layout.linears if files.shapes.keys() & _keys(layer)
        }
        expected = {}
        for layer, (down, up) in self._keys.items():
            outputs, inputs = layout.linears[layer]
            rank = files.shapes[down][:1] if down in files.shapes else files.shapes[up][1:]
            expected[down], expected[up] = (*rank, inputs), (outputs, *rank)
        files.check(expected)
        if not expected:
            raise OmniXError(f"{path} holds no LoRA weights. Download it again.")

    def __getitem__(self, layer: str) -> LoRA:
        read = partial(self._files.read, device=torch.device("cpu"), dtype=torch.float32)
        return LoRA(*map(read, self._keys[layer]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
