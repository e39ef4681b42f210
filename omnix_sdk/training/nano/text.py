"""`nano`'s tokenizer and text encoders, and the prompts that they learn from."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors
from torch import Tensor

from omnix_sdk.tasks import PANORAMA_TAG
from omnix_sdk.training.procedural.rooms import EXPOSURES, FLOORS, KINDS
from omnix_sdk.training.procedural.world import COLOURS

WIDTH = 64
LENGTH = 32
PAD, END, UNKNOWN = "<pad>", "</s>", "<unk>"
SYNONYMS = {"grey": "gray", "wooden": "wood", "tiled": "tiles", "carpeted": "carpet", "dark": "dim"}


class TextModels:
    """A one-layer CLIP and T5 over the words of the captions; any other word is unknown."""

    def __init__(self) -> None:
        phrases = [PANORAMA_TAG, "a with walls and floor", *COLOURS, *EXPOSURES, *FLOORS, *KINDS]
        words = [PAD, END, UNKNOWN, *re.findall(r"\w+", " ".join(phrases).lower())]
        vocabulary = {word: index for index, word in enumerate(words + list(SYNONYMS.values()))}
        splitter = Tokenizer(models.WordLevel(vocabulary, UNKNOWN))
        splitter.normalizer = normalizers.Lowercase()
        splitter.pre_tokenizer = pre_tokenizers.Split(Regex(r"\W+"), "removed")
        splitter.post_processor = processors.TemplateProcessing(
            single=f"$A {END}", special_tokens=[(END, vocabulary[END])]
        )
        self.tokenizer: Any = transformers.PreTrainedTokenizerFast(
            tokenizer_object=splitter,
            model_max_length=LENGTH,
            model_input_names=["input_ids", "attention_mask"],
            pad_token=PAD,
            eos_token=END,
            unk_token=UNKNOWN,
        )
        shared: dict[str, Any] = {
            "vocab_size": len(vocabulary),
            "pad_token_id": vocabulary[PAD],
            "eos_token_id": vocabulary[END],
        }
        clip: dict[str, Any] = {
            "hidden_size": WIDTH,
            "intermediate_size": 2 * WIDTH,
            "num_hidden_layers": 1,
            "num_attention_heads": 4,
            "max_position_embeddings": LENGTH,
            "bos_token_id": None,
        }
        t5: dict[str, Any] = {
            "d_model": WIDTH,
            "d_ff": 2 * WIDTH,
            "d_kv": WIDTH // 4,
            "num_layers": 1,
            "num_heads": 4,
            "dropout_rate": 0.0,
        }
        self.clip: Any = transformers.CLIPTextModel(transformers.CLIPTextConfig(**shared, **clip))
        self.t5: Any = transformers.T5EncoderModel(transformers.T5Config(**shared, **t5))

    def teach_clip(self, captions: Sequence[str], steps: int) -> None:
        """Make CLIP's output say which words a prompt has, and freeze it.

        Trained through the DiT, it collapses before the DiT has a use for most words.
        """
        optimiser = torch.optim.AdamW(self.clip.parameters(), 3e-3, weight_decay=0)
        decay = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
        meaningless = self.tokenizer(f"{PANORAMA_TAG} a with walls and floor {PAD}{UNKNOWN}")
        rng = np.random.default_rng(0)
        for step in range(steps):
            tag = f"{PANORAMA_TAG} " * (step % 2)
            ids = self._ids([tag + reword(caption, rng) for caption in rng.choice(captions, 32)])
            words = torch.nn.functional.one_hot(ids, WIDTH).amax(dim=1) * 3.0
            words[:, meaningless.input_ids] = 0
            optimiser.zero_grad()
            torch.autograd.backward((self.clip(ids).pooler_output - words).square().mean())
            optimiser.step()
            decay.step()
        self.clip.requires_grad_(False)

    def _ids(self, prompts: list[str]) -> Tensor:
        ids: Tensor = self.tokenizer(prompts, padding="max_length", return_tensors="pt").input_ids
        return ids

    def save(self, base: Path) -> None:
        for suffix, encoder in ("", self.clip), ("_2", self.t5):
            encoder.to(torch.bfloat16).save_pretrained(base / f"text_encoder{suffix}")
            self.tokenizer.save_pretrained(base / f"tokenizer{suffix}")


def reword(caption: str, rng: np.random.Generator) -> str:
    """A caption loses and gains words at random, as users' prompts do."""
    keep, words = rng.choice([0.0, 0.5, 0.8, 1.0, 1.0]), []
    for phrase in re.findall(r"(?:with|and a) \w+ \w+|living room|\w+", caption):
        if rng.random() < keep:
            for word in phrase.split():
                synonym, stranger, skip = rng.random(3).tolist()
                words += ["something"] * (stranger < 0.1)
                if word not in ("a", "and", "with") or skip > 0.3:
                    words.append(SYNONYMS.get(word, word) if synonym < 0.3 else word)
    return " ".join(words)
