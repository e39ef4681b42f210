"""Captions from a model, for samples that have none."""

import hashlib
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch

from omnix_sdk import images
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import atomic_path
from omnix_sdk.training.data.sample import Dataset

QUESTION = "Describe this place in one sentence."
MAX_TOKENS, HEIGHT = 40, 384


class Captioned:
    """A data set whose missing captions are written by `model`, and kept in `folder`."""

    def __init__(self, dataset: Dataset, model: str, folder: Path, device: torch.device) -> None:
        self.name, self.entries, self.load = dataset.name, dataset.entries, dataset.load
        self._dataset, self._name, self._folder, self._device = dataset, model, folder, device

    def caption(self, index: int) -> str:
        if given := self._dataset.caption(index):
            return given
        key = ascii((self._name, self.entries[index].key)).encode()
        path = self._folder / f"{hashlib.sha256(key).hexdigest()[:32]}.txt"
        if not path.exists():
            with atomic_path(path) as draft:
                draft.write_text(self._describe(index), encoding="utf-8")
        return path.read_text(encoding="utf-8")

    def unload(self) -> None:
        vars(self).pop("_model", None)

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        from transformers import AutoModelForImageTextToText, AutoProcessor

        try:
            model = AutoModelForImageTextToText.from_pretrained(self._name, use_safetensors=True)
            return AutoProcessor.from_pretrained(self._name), model.to(self._device)
        except (OSError, ValueError, ImportError) as error:
            raise OmniXError(
                f"Cannot load the captioner {self._name}: {one_line(error)}"
            ) from error

    def _describe(self, index: int) -> str:
        processor, model = self._model
        picture = images.read_image(np.nan_to_num(self.load(index, HEIGHT).maps["rgb"], nan=0.5))
        words = {}
        if getattr(processor, "chat_template", None):
            content = [{"type": "image"}, {"type": "text", "text": QUESTION}]
            chat = [{"role": "user", "content": content}]
            words["text"] = processor.apply_chat_template(chat, add_generation_prompt=True)
        inputs = processor(images=picture, **words, return_tensors="pt").to(self._device)
        tokens = model.generate(**inputs, max_new_tokens=MAX_TOKENS, do_sample=False)[0]
        asked = inputs["input_ids"].shape[1] if words else 0
        return " ".join(processor.decode(tokens[asked:], skip_special_tokens=True).split())
