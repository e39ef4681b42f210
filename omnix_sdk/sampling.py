"""From noise to a picture: the schedule, the Euler loop and the seam."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from tqdm.auto import tqdm

from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.model.checkpoint import Checkpoint, Shift
from omnix_sdk.model.constants import Constants
from omnix_sdk.model.latents import PATCH, SEAM_COLUMNS, blend_seam, close_seam, pack, unpack, widen
from omnix_sdk.model.vae import STRIDE, VAE
from omnix_sdk.presets import PRESETS, SAMPLER_PARTS, Preset
from omnix_sdk.runtime import Job, Runtime, Step, TunedRuntime
from omnix_sdk.tasks import Task

DECODE_COLUMNS = 2  # latent columns that are repeated for the VAE's sake

Velocity = Callable[[int, Tensor], Tensor]  # the step's index and the noisy latent, to velocity
Progress = bool | Callable[[str, int, int], object]  # bars, or a call with (task, done, total)


class Run(NamedTuple):
    """The settings that every model verb takes."""

    height: int
    steps: int
    seed: int
    progress: Progress


class Known(NamedTuple):
    """The part of a target that is given."""

    latent: Tensor
    cells: Tensor  # True where it counts


def token_grid(task: Task, height: int) -> tuple[int, int]:
    """The rows and columns of one stream's image tokens."""
    rows = height // STRIDE
    return rows // PATCH, (2 * rows + SEAM_COLUMNS if task.panoramic else rows) // PATCH


def noise_levels(steps: int, tokens: int, shift: Shift) -> tuple[float, ...]:
    """From 1 down to 0."""
    return tuple(shifted(level, tokens, shift) for level in np.linspace(1, 0, steps + 1).tolist())


def shifted(level: float, tokens: int, shift: Shift) -> float:
    """The more tokens a stream has, the longer its noise stays high."""
    slope = (shift.max_shift - shift.base_shift) / (
        shift.max_image_seq_len - shift.base_image_seq_len
    )
    odds = math.exp(shift.base_shift + slope * (tokens - shift.base_image_seq_len))
    return odds * level / (odds * level + 1 - level)


def euler(
    velocity: Velocity, noise: Tensor, sigmas: Sequence[float], seam: int, known: Known | None
) -> Tensor:
    """Follow the flow through `sigmas`, keeping the two sides of the seam in agreement."""
    latent = noise
    for index, (sigma, following) in enumerate(pairwise(sigmas)):
        latent = blend_seam(latent + (following - sigma) * velocity(index, latent), seam)
        if known:
            latent = torch.where(known.cells, torch.lerp(known.latent, noise, following), latent)
    return latent


def extrapolated(velocity: Velocity, sigmas: Sequence[float], evaluations: int) -> Velocity:
    """Step caching: evaluate at evenly spread steps, and continue the last two in between."""
    chosen = set(np.linspace(0, len(sigmas) - 2, evaluations).round().tolist())
    recent: list[tuple[float, Tensor]] = []

    def estimate(index: int, latent: Tensor) -> Tensor:
        if index in chosen:
            recent[:] = *recent[-1:], (sigmas[index], velocity(index, latent))
        (earlier, first), (later, second) = recent[0], recent[-1]
        if index in chosen or earlier == later:
            return second
        return torch.lerp(first, second, (sigmas[index] - earlier) / (later - earlier))

    return estimate


class Sampler:
    """Runs a checkpoint's tasks on a runtime. Latents stay in float32 throughout."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        runtime: Runtime,
        device: torch.device,
        dtype: torch.dtype,
        preset: Preset = PRESETS["exact"],
    ) -> None:
        self.checkpoint, self.runtime, self.device, self.dtype = checkpoint, runtime, device, dtype
        self.constants = Constants(checkpoint, device, dtype)
        self.parts = SAMPLER_PARTS | (runtime.parts if isinstance(runtime, TunedRuntime) else set())
        self.preset = preset.only(self.parts)

    @cached_property
    def vae(self) -> VAE:
        return VAE.load(self.checkpoint.base, self.device)

    def encode(self, picture: Floats) -> Tensor:
        """A condition's latent, from H x W x 3 in [0, 1]."""
        return self.vae.encode(picture[None])

    def sample(
        self,
        task: Task,
        conditions: Sequence[Tensor],
        prompt: str,
        run: Run,
        known: Known | None = None,
    ) -> Tensor:
        """Each target's latent, of the conditions' size; a square one for plain FLUX."""
        rows, columns = conditions[0].shape[2:] if conditions else (run.height // STRIDE,) * 2
        seam = SEAM_COLUMNS * task.panoramic
        # The released sampler draws noise for every stream, and a seed must mean the same here.
        shape = len(task.streams), self.checkpoint.layout.in_channels // PATCH**2, rows, columns
        generator = torch.Generator().manual_seed(run.seed)
        noise = torch.randn(shape, generator=generator, dtype=torch.float32, device="cpu")
        noise = widen(noise[-task.target_count :].to(self.device), seam)

        grid = rows // PATCH, (columns + seam) // PATCH
        sigmas = noise_levels(run.steps, math.prod(grid), self.checkpoint.shift)
        clean = [pack(widen(condition, seam)) for condition in conditions]
        stem, text, modulation, head_rows, rotary = self.constants.of(task, prompt, sigmas, grid)
        evaluations = min(run.steps, self.preset.evaluations or run.steps)
        blocks: Callable[[Step], Tensor] = partial(self.runtime, task)
        if isinstance(self.runtime, TunedRuntime):
            padding = self.constants.embed(prompt).padding
            blocks = self.runtime.begin(Job(task, self.preset, evaluations, padding))

        def velocity(index: int, latent: Tensor) -> Tensor:
            image = stem.embed_image([*clean, *pack(latent)[:, None]]).to(self.dtype)
            hidden = blocks(Step(image, text, modulation[:, index, None], rotary))
            bar.update()
            if callable(run.progress):
                run.progress(task.name, index + 1, run.steps)
            return unpack(stem.velocity(hidden, head_rows[index, None]), rows)

        hide = callable(run.progress) or not run.progress
        known = known and Known(*(widen(x, seam) for x in known))
        with tqdm(desc=task.name, total=evaluations, disable=hide) as bar:
            flow = extrapolated(velocity, sigmas, evaluations)
            return close_seam(euler(flow, noise, sigmas, seam, known), seam)

    def decode(self, task: Task, latent: Tensor) -> Floats:
        """One target's picture, as H x W x 3 in [0, 1]."""
        seam = DECODE_COLUMNS * task.panoramic
        picture = close_seam(self.vae.decode(widen(latent, seam)), seam * STRIDE)[0]
        if not picture.isfinite().all():
            raise OmniXError(f"{task.name} gave NaN or infinity. Check the weights for damage.")
        return picture.clamp(0, 1).movedim(0, -1).contiguous().cpu().numpy()

    def predict(
        self,
        task: Task,
        conditions: Sequence[Tensor],
        prompt: str,
        run: Run,
        known: Known | None = None,
    ) -> list[Floats]:
        """`sample`, then `decode` each target."""
        latents = self.sample(task, conditions, prompt, run, known)
        return [self.decode(task, latent[None]) for latent in latents]
