"""All that is the same at every step of a task, computed once and kept while it is of use."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor

from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.stem import Stem, rotary_table
from omnix_sdk.model.text import Embedding, TextEncoders
from omnix_sdk.model.weights import touches
from omnix_sdk.tasks import PANORAMA_TAG, Task, tagged

Value = TypeVar("Value")
KEPT = {"embedding": 4, "stem": 16, "text": 8, "modulation": 8, "rotary": 4}
MODULATION_BYTES = 2**27


class Fixed(NamedTuple):
    stem: Stem
    text: Tensor
    modulation: Tensor  # with a row of the batch for each step
    head_rows: Tensor
    rotary: Tensor


class Constants:
    """Tasks share a result wherever their LoRAs leave its layers alone."""

    def __init__(self, checkpoint: Checkpoint, device: torch.device, dtype: torch.dtype) -> None:
        self._checkpoint, self._device, self._dtype = checkpoint, device, dtype
        self.text = TextEncoders(checkpoint.base, checkpoint.settings.text_length, device, dtype)
        self._kept: dict[str, OrderedDict[Hashable, Any]] = {kind: OrderedDict() for kind in KEPT}

    def embed(self, prompt: str) -> Embedding:
        # Without words of the user's, T5 need only ever be loaded once.
        encode = self.text.encode_once if prompt in (PANORAMA_TAG, tagged("")) else self.text.encode
        return self._keep("embedding", prompt, lambda: encode(prompt))

    def of(
        self, task: Task, prompt: str, sigmas: tuple[float, ...], grid: tuple[int, int]
    ) -> Fixed:
        layout, adapters = self._checkpoint.layout, self._checkpoint.adapters(task)
        read = self._checkpoint.reader(self._device, torch.float32)
        stem = self._keep("stem", task, lambda: Stem(layout, read, adapters, task.target_count))

        def embed_text() -> Tensor:
            return stem.embed_text(self.embed(prompt).tokens).to(self._dtype)

        def modulate() -> tuple[Tensor, Tensor]:
            kept = self._kept["modulation"]
            if sum(rows.nbytes for rows, _ in kept.values()) > MODULATION_BYTES:
                kept.clear()
            levels = torch.tensor(sigmas[:-1], dtype=torch.float32, device=self._device)
            rows, head = stem.modulation(levels, self.embed(prompt).pooled)
            return rows.to(self._dtype), head.clone()

        def rotate() -> Tensor:
            return rotary_table(layout, text.shape[2], *grid).to(self._device)

        owner = task if touches(adapters, layout.text_path) else None
        text = self._keep("text", (prompt, owner), embed_text)
        owner = task if touches(adapters, layout.modulation_path) else None
        rows, head = self._keep("modulation", (prompt, sigmas, owner, task.target_count), modulate)
        rotary = self._keep("rotary", grid, rotate)
        return Fixed(stem, text, rows.expand(len(adapters), -1, -1, -1), head, rotary)

    def _keep(self, kind: str, key: Hashable, make: Callable[[], Value]) -> Value:
        kept = self._kept[kind]
        value: Value = kept.pop(key) if key in kept else make()
        kept[key] = value
        if len(kept) > KEPT[kind]:
            kept.popitem(last=False)
        return value
