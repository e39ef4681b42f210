"""Latents and prompt embeddings, computed at first use and kept on disk."""

import hashlib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file
from scipy import ndimage
from torch import Tensor

from omnix_sdk.equirect import Floats
from omnix_sdk.files import atomic_path
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.tensors import TensorFiles
from omnix_sdk.model.text import Embedding, TextEncoders
from omnix_sdk.model.vae import STRIDE, VAE
from omnix_sdk.tasks import Task
from omnix_sdk.training import streams
from omnix_sdk.training.data.sample import Dataset, Sample

VERSION = 1
WRAP_CELLS = 2

Encoded = dict[str, Tensor]  # `latent`, `valid` for each of its cells, and `panoramic`


class Cache:
    def __init__(
        self,
        folder: Path,
        checkpoint: Checkpoint,
        height: int,
        device: torch.device,
        dtype: torch.dtype,
    ) -> None:
        self._folder, self._checkpoint, self._device = folder, checkpoint, device
        self._height, self._vae_print = (
            height,
            TensorFiles.of_component(checkpoint.base, "vae").fingerprint(),
        )
        self.text = TextEncoders(checkpoint.base, checkpoint.settings.text_length, device, dtype)
        self._last: tuple[str, Sample] | None = None

    @cached_property
    def _vae(self) -> VAE:
        return VAE.load(self._checkpoint.base, self._device, channels_last=True)

    def streams(self, task: Task, dataset: Dataset, index: int, variant: int = 0) -> list[Encoded]:
        """Each stream of the task. `variant` picks among a sample's masks."""
        return [load_file(path) for path in self.prepare(task, dataset, index, variant)]

    def prepare(self, task: Task, dataset: Dataset, index: int, variant: int = 0) -> list[Path]:
        key, paths, hidden = dataset.entries[index].key, [], None
        masking = key, variant, "mask" in task.streams
        for stream in task.streams:
            masked, is_target = streams.is_masked(stream), stream in task.targets
            paths.append(self._path(masking if masked else key, stream, is_target, self._height))
            if not paths[-1].exists():
                if self._last is None or self._last[0] != key:
                    self._last = key, dataset.load(index, self._height)
                sample = self._last[1]
                if masked and hidden is None:
                    rng = np.random.default_rng(int(_digest(masking), 16))
                    hidden = streams.draw_mask(task, sample, rng)
                picture = streams.picture(stream, sample, hidden if masked else None)
                panoramic = sample.panoramic and task.panoramic
                encoded = self._encode(picture, wrap=is_target and panoramic)
                _save(paths[-1], encoded | {"panoramic": torch.tensor(panoramic)})
        return paths

    @torch.no_grad()
    def embedding(self, prompt: str) -> Embedding:
        path = self._path(self.text.identity, prompt)
        if not path.exists():
            self.text.check(prompt)
            _save(path, self.text.encode(prompt)._asdict())
        return Embedding(**load_file(path))

    @torch.no_grad()
    def _encode(self, picture: Floats, wrap: bool) -> Encoded:
        invalid = np.isnan(picture).any(axis=-1)
        if invalid.any():  # Continue the valid pixels, so that the VAE sees no false edge.
            nearest = ndimage.distance_transform_edt(invalid, None, False, return_indices=True)
            picture = np.nan_to_num(picture[tuple(nearest)], nan=0.5)
        # With its wrap-around in view, a target teaches no seam.
        margin = WRAP_CELLS * wrap
        wide = np.pad(picture, ((0, 0), (margin * STRIDE,) * 2, (0, 0)), mode="wrap")
        latent = self._vae.encode(wide[None])[0, ..., margin : -margin or None]
        valid = F.max_pool2d(torch.from_numpy(invalid)[None].float(), STRIDE) == 0
        return {"latent": latent, "valid": valid}

    def _path(self, *identity: object) -> Path:
        name = _digest(VERSION, self._vae_print, *identity)
        return self._folder / name[:2] / f"{name}.safetensors"


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _save(path: Path, tensors: Mapping[str, Tensor]) -> None:
    with atomic_path(path) as draft:
        save_file({name: x.cpu().contiguous() for name, x in tensors.items()}, draft)
