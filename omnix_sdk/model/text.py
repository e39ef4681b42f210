"""Prompts to embeddings, through CLIP and T5."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, NamedTuple

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save_file
from torch import Tensor

from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.files import atomic_path, cache_folder
from omnix_sdk.model.sources import Source

CACHE_VERSION = 1
VOCABULARIES = "tokenizer.json", "vocab.json", "spiece.model"
PARTS = "text_encoder", "text_encoder_2", "tokenizer", "tokenizer_2"


class Embedding(NamedTuple):
    tokens: Tensor  # 1 x length x T5's width
    pooled: Tensor  # 1 x CLIP's width
    padding: Tensor  # for each of T5's tokens, whether it is padding

    def to(self, device: torch.device) -> "Embedding":
        return Embedding._make(x.to(device) for x in self)


class TextEncoders:
    """Each part is fetched and loaded at its first use."""

    def __init__(self, source: Source, length: int, device: torch.device, dtype: torch.dtype):
        self._source, self._length, self._device, self._dtype = source, length, device, dtype
        self.keep = True  # on the device; otherwise they pass through it, and leave after a prompt
        self._encoders: tuple[Any, Any] | None = None

    def check(self, prompt: str) -> None:
        """Refuse a prompt whose end T5 would never see."""
        # No real prompt is this long, and tokenising one would take its time.
        excess = len(prompt) > 100 * self._length
        if excess or len(self._tokenizers[1](prompt, verbose=False).input_ids) > self._length:
            raise OmniXError(
                f"The prompt is too long: this model reads {self._length} tokens. Shorten it."
            )

    @torch.no_grad()
    def encode(self, prompt: str) -> Embedding:
        """As in FLUX: no attention masks, and CLIP reads only as much as fits."""
        encoders = self._encoders = self._encoders or (
            self._load_encoder("text_encoder", "CLIPTextModel"),
            self._load_encoder("text_encoder_2", "T5EncoderModel"),
        )
        lengths = encoders[0].config.max_position_embeddings, self._length
        options = {"padding": "max_length", "truncation": True, "return_tensors": "pt"}
        ids = [
            tokenizer(prompt, max_length=length, **options).input_ids.to(self._device)
            for tokenizer, length in zip(self._tokenizers, lengths, strict=True)
        ]
        clip, t5 = (encoder(x) for encoder, x in zip(encoders, ids, strict=True))
        if not self.keep:
            self.unload()
        padding = ids[1][0] == self._tokenizers[1].pad_token_id
        return Embedding(t5.last_hidden_state.float(), clip.pooler_output.float(), padding)

    def encode_once(self, prompt: str) -> Embedding:
        """`encode`, through the user's cache folder, so that later processes load no encoder."""
        name = hashlib.sha256(ascii((CACHE_VERSION, self.identity, prompt)).encode()).hexdigest()
        path = cache_folder() / "prompts" / f"{name[:32]}.safetensors"
        with suppress(OSError, SafetensorError, TypeError):
            return Embedding(**load(path.read_bytes())).to(self._device)
        embedding = self.encode(prompt)
        self.unload()
        with suppress(OmniXError), atomic_path(path) as draft:  # The folder may be read-only.
            save_file({key: x.cpu().contiguous() for key, x in embedding._asdict().items()}, draft)
        return embedding

    @cached_property
    def identity(self) -> tuple[object, ...]:
        """Changes with anything that an embedding depends on, but for the prompt."""
        return self._source.state_of(*PARTS), self._length, str(self._dtype), self._device.type

    def unload(self) -> None:
        """Free the encoders' memory until the next prompt."""
        self._encoders = None

    @cached_property
    def _tokenizers(self) -> list[Any]:
        from transformers import AutoTokenizer

        root = self._source.fetch("tokenizer/*", "tokenizer_2/*")
        tokenizers = []
        for name in "tokenizer", "tokenizer_2":
            self._source.require(root / name / "tokenizer_config.json")
            # Without one, transformers builds a tokenizer that knows no words.
            if not any((root / name / file).exists() for file in VOCABULARIES):
                self._source.require(root / name / VOCABULARIES[0])
            with self._loading(name):
                tokenizers.append(AutoTokenizer.from_pretrained(root / name, local_files_only=True))
        return tokenizers

    def _load_encoder(self, name: str, class_name: str) -> Any:
        import transformers

        files = "config.json", "model.safetensors", "model.safetensors.index.json"
        patterns = (f"{name}/{file}" for file in (*files, "model-*-of-*.safetensors"))
        folder = self._source.fetch(*patterns) / name
        self._source.require(folder / "config.json")
        with self._loading(name):
            encoder, report = getattr(transformers, class_name).from_pretrained(
                folder,
                dtype=self._dtype,
                device_map=self._device if self.keep else "cpu",
                use_safetensors=True,
                local_files_only=True,
                output_loading_info=True,
                ignore_mismatched_sizes=True,  # so that they are named below
            )
        for problem in "missing_keys", "unexpected_keys", "mismatched_keys":
            if report[problem]:
                raise OmniXError(
                    f"{self._source.name}/{name} does not fit its config: it has "
                    f"{problem.replace('_', ' ')}, such as {min(report[problem])}."
                )
        if not self.keep and self._device.type != "cpu":
            from accelerate import cpu_offload

            return cpu_offload(encoder, self._device)
        return encoder

    @contextmanager
    def _loading(self, name: str) -> Iterator[None]:
        """Turn transformers' errors into ours, and keep its reports and bars off the screen."""
        from transformers.utils import logging

        verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            yield
        except torch.OutOfMemoryError:
            raise
        except Exception as error:  # `tokenizers` raises nothing narrower.
            raise OmniXError(
                f"Cannot load {self._source.name}/{name}: {one_line(error)}"
            ) from error
        finally:
            logging.set_verbosity(verbosity)
            if bars:
                logging.enable_progress_bar()
