"""From noise to a picture: the schedule, the Euler loop and the seam."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from tqdm.auto import tqdm

from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.model.checkpoint import Checkpoint, Shift
from omnix_sdk.model.latents import PATCH, SEAM_COLUMNS, blend_seam, close_seam, pack, unpack, widen
from omnix_sdk.model.stem import Stem, rotary_table
from omnix_sdk.model.text import Embedding, TextEncoders
from omnix_sdk.model.vae import STRIDE, VAE
from omnix_sdk.model.weights import touches
from omnix_sdk.runtime import Runtime, Step
from omnix_sdk.tasks import PANORAMA_TAG, Task

DECODE_COLUMNS = 2  # latent columns that are repeated for the VAE's sake

Velocity = Callable[[int, Tensor], Tensor]  # the step's index and the noisy latent, to velocity


class Run(NamedTuple):
    """The settings that every model verb takes."""

    height: int
    steps: int
    seed: int
    progress: bool


def token_grid(task: Task, height: int) -> tuple[int, int]:
    """The rows and columns of one stream's image tokens."""
    rows = height // STRIDE
    return rows // PATCH, (2 * rows + SEAM_COLUMNS if task.panoramic else rows) // PATCH


def noise_levels(steps: int, tokens: int, shift: Shift) -> tuple[float, ...]:
    """From 1 down to 0. The more tokens a stream has, the longer they stay high."""
    slope = (shift.max_shift - shift.base_shift) / (
        shift.max_image_seq_len - shift.base_image_seq_len
    )
    odds = math.exp(shift.base_shift + slope * (tokens - shift.base_image_seq_len))
    return tuple(odds * t / (odds * t + 1 - t) for t in np.linspace(1, 0, steps + 1).tolist())


def euler(velocity: Velocity, latent: Tensor, sigmas: Sequence[float], seam: int) -> Tensor:
    """Follow the flow through `sigmas`, keeping the two sides of the seam in agreement."""
    for index, (sigma, following) in enumerate(pairwise(sigmas)):
        latent = blend_seam(latent + (following - sigma) * velocity(index, latent), seam)
    return latent


class Sampler:
    """Runs a checkpoint's tasks on a runtime. Latents stay in float32 throughout."""

    def __init__(
        self, checkpoint: Checkpoint, runtime: Runtime, device: torch.device, dtype: torch.dtype
    ) -> None:
        self.checkpoint, self.runtime, self.device, self.dtype = checkpoint, runtime, device, dtype
        self.text = TextEncoders(checkpoint.base, checkpoint.settings.text_length, device, dtype)
        self.embed = lru_cache(maxsize=8)(self._embed)
        self._last_modulation: tuple[object, tuple[Tensor, Tensor]] | None = None

    @cached_property
    def vae(self) -> VAE:
        return VAE.load(self.checkpoint.base, self.device)

    def encode(self, picture: Floats) -> Tensor:
        """A condition's latent, from H x W x 3 in [0, 1]."""
        return self.vae.encode(picture[None])

    def sample(self, task: Task, conditions: Sequence[Tensor], prompt: str, run: Run) -> Tensor:
        """The target's latent: a panorama, or a square image for plain FLUX."""
        rows = run.height // STRIDE
        columns, seam = (2 * rows, SEAM_COLUMNS) if task.panoramic else (rows, 0)
        # The released sampler draws noise for every stream, and a seed must mean the same here.
        shape = len(task.streams), self.checkpoint.layout.in_channels // PATCH**2, rows, columns
        generator = torch.Generator().manual_seed(run.seed)
        noise = torch.randn(shape, generator=generator, dtype=torch.float32, device="cpu")
        latent = widen(noise[-1:].to(self.device), seam)

        grid = token_grid(task, run.height)
        sigmas = noise_levels(run.steps, math.prod(grid), self.checkpoint.shift)
        clean = [pack(widen(condition, seam)) for condition in conditions]
        embedding = self.embed(prompt)
        stem = Stem(
            self.checkpoint.layout,
            self.checkpoint.reader(self.device, torch.float32),
            self.checkpoint.adapters(task),
        )
        text = stem.embed_text(embedding.tokens).to(self.dtype)
        rotary = rotary_table(self.checkpoint.layout, text.shape[2], *grid).to(self.device)
        modulation, head_rows = self._modulation(task, stem, prompt, sigmas)
        modulation = modulation.expand(len(task.streams), -1, -1, -1)

        def velocity(index: int, latent: Tensor) -> Tensor:
            image = stem.embed_image([*clean, pack(latent)]).to(self.dtype)
            hidden = self.runtime(task, Step(image, text, modulation[:, index, None], rotary))
            bar.update()
            return unpack(stem.velocity(hidden, head_rows[index, None]), rows)

        with tqdm(desc=task.name, total=run.steps, disable=not run.progress) as bar:
            return close_seam(euler(velocity, latent, sigmas, seam), seam)

    def decode(self, task: Task, latent: Tensor) -> Floats:
        """The target's picture, as H x W x 3 in [0, 1]."""
        seam = DECODE_COLUMNS if task.panoramic else 0
        picture = close_seam(self.vae.decode(widen(latent, seam)), seam * STRIDE)[0]
        if not picture.isfinite().all():
            raise OmniXError(f"{task.name} gave NaN or infinity. Check the weights for damage.")
        return picture.clamp(0, 1).movedim(0, -1).contiguous().cpu().numpy()

    def predict(self, task: Task, conditions: Sequence[Tensor], prompt: str, run: Run) -> Floats:
        """`sample`, then `decode`."""
        return self.decode(task, self.sample(task, conditions, prompt, run))

    def _embed(self, prompt: str) -> Embedding:
        embedding = self.text.encode(prompt)
        if prompt == PANORAMA_TAG:  # Perception has no other prompt, so T5 can leave.
            self.text.unload()
        return embedding

    def _modulation(
        self, task: Task, stem: Stem, prompt: str, sigmas: tuple[float, ...]
    ) -> tuple[Tensor, Tensor]:
        """All steps' modulation at once. Tasks whose LoRAs leave it alone share one result."""
        adapters, layout = self.checkpoint.adapters(task), self.checkpoint.layout
        key = prompt, sigmas, task if touches(adapters, layout.modulation_path) else None
        last = self._last_modulation
        if last is None or last[0] != key:
            levels = torch.tensor(sigmas[:-1], dtype=torch.float32, device=self.device)
            blocks, head = stem.modulation(levels, self.embed(prompt).pooled)
            last = self._last_modulation = key, (blocks.to(self.dtype), head.clone())
        return last[1]
