"""The paper's ablations on nano's frozen base, at equal budgets: `python -m benchmarks.structures`.

Shared-Branch joins the condition to the target along the channels of one stream. Shared-Adapter
has a stream for each, but one LoRA. Neither exists outside this file.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from omnix_sdk import Pipeline, maps, metrics
from omnix_sdk.model import dit
from omnix_sdk.model.latents import SEAM_COLUMNS, pack, widen
from omnix_sdk.sampling import euler, noise_levels
from omnix_sdk.tasks import PANORAMA_TAG, task_named
from omnix_sdk.training import flow
from omnix_sdk.training.cache import Cache
from omnix_sdk.training.data.generated import Generated
from omnix_sdk.training.lessons import Lesson
from omnix_sdk.training.loop import Loop, muon_and_adamw, trapezoid

BRANCH, SHARED, SEPARATE = "Shared-Branch", "Shared-Adapter", "Separate-Adapter"
RUNS = [
    *(("pano2albedo", structure) for structure in (BRANCH, SHARED, SEPARATE)),
    *(
        (x, SEPARATE)
        for x in ("pano2normal", "pano2normal-camray", "pano2depth", "rgb_to_depth_normal")
    ),
]
CPU = torch.device("cpu")
HEIGHT, BATCH, RANK, RATE, SAMPLING_STEPS = 64, 8, 8, 5e-3, 2


class Trial:
    def __init__(self, pipe: Pipeline, latents: Cache, name: str, structure: str) -> None:
        self._sampler, self._latents, self._task = pipe.sampler, latents, task_named(name)
        self._layout = layout = pipe.sampler.checkpoint.layout
        self._read = cache(pipe.sampler.checkpoint.reader(CPU, torch.float32))
        layers = [x for names in layout.image + layout.single for x in names.linears[1:]]
        ranks = dict.fromkeys(layers, RANK) | {"x_embedder": 32, "proj_out": 32}
        torch.manual_seed(0)
        streams = 1 if structure == BRANCH else len(self._task.streams)
        own = [
            flow.fresh_adapter(layout, ranks)
            for _ in range(streams if structure == SEPARATE else 1)
        ]
        self._adapters = own * (streams // len(own))
        self._channels = (
            torch.zeros(layout.width, layout.in_channels) if structure == BRANCH else None
        )
        tensors = [x for adapter in own for lora in adapter.values() for x in lora]
        tensors += [] if self._channels is None else [self._channels]
        self._parameters = {str(index): x.requires_grad_() for index, x in enumerate(tensors)}

    def train(self, scenes: Generated, steps: int, state: Path) -> None:
        lesson, shift = Lesson(self._task, [scenes], pure_noise=0.4), self._sampler.checkpoint.shift

        def losses_at(step: int) -> Iterator[tuple[str, Tensor]]:
            for batch in lesson.batches(self._latents, shift, 0, step, range(BATCH), BATCH, BATCH):
                model, batch = self._arranged(batch)
                yield self._task.name, flow.flow_loss(model, self._adapters, batch).mean()

        optimisers = muon_and_adamw(self._parameters, lambda _: False)
        Loop(self._parameters, optimisers, trapezoid(RATE, steps), state, steps).run(
            losses_at, steps
        )

    @torch.no_grad()
    def scores(self, scenes: Generated) -> dict[str, float]:
        task, count = self._task, len(scenes.entries)
        encoded = [self._latents.streams(task, scenes, index) for index in range(count)]
        latents = torch.stack([torch.stack([x["latent"] for x in streams]) for streams in encoded])
        conditions = latents[:, : -task.target_count]
        prompt = [x.expand(count, *x.shape[1:]) for x in self._latents.embedding(PANORAMA_TAG)[:2]]
        sigmas = noise_levels(SAMPLING_STEPS, 0, self._sampler.checkpoint.shift)

        def velocity(index: int, x: Tensor) -> Tensor:
            levels = torch.full((count,), sigmas[index])
            model, batch = self._arranged(
                flow.Batch(True, torch.cat([conditions, x], 1), x, x, levels, *prompt)
            )
            return flow.velocity(model, self._adapters, batch)[..., :-SEAM_COLUMNS]

        found = defaultdict(list)
        noise = torch.randn_like(latents[:, -task.target_count :])
        for index, targets in enumerate(euler(velocity, noise, sigmas, 0, None)):
            true = scenes.load(index, HEIGHT).maps
            for stream, latent in zip(task.targets, targets, strict=True):
                for name, values in maps.decode(
                    stream, self._sampler.decode(task, latent[None])
                ).items():
                    metric, value = next(iter(metrics.compare(name, values, true[name]).items()))
                    found[f"{name} {metric}"].append(value)
        return {name: float(np.mean(values)) for name, values in found.items()}

    def _arranged(self, batch: flow.Batch) -> tuple[flow.Model, flow.Batch]:
        read = self._read
        if self._channels is not None:
            # More input channels add a term to the embedding, just as its bias does.
            term = pack(widen(batch.latents[:, 0], SEAM_COLUMNS)) @ self._channels.T
            batch = batch._replace(latents=batch.latents[:, 1:])
            read = cache(
                lambda *keys: (
                    self._read(*keys) + term if keys == ("x_embedder.bias",) else self._read(*keys)
                )
            )
        return flow.Model(self._layout, read, dit.Kernels(attention=flow.matmul_attention)), batch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="nano")
    parser.add_argument("--steps", type=int, default=150)
    parser.add_argument("--scenes", type=int, default=300)
    args = parser.parse_args()
    pipe = Pipeline.from_pretrained(args.model, device=CPU)
    seen, held_out = Generated("train", args.scenes, CPU), Generated("test", 32, CPU)
    print("| Task | Structure | Held-out scores |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        latents = Cache(Path(scratch), pipe.sampler.checkpoint, HEIGHT, CPU, torch.float32)
        for index in range(args.scenes):  # so that each scene is rendered once
            for name, _ in RUNS:
                latents.prepare(task_named(name), seen, index)
        for name, structure in RUNS:
            trial = Trial(pipe, latents, name, structure)
            trial.train(seen, args.steps, Path(scratch, name + structure))
            scores = ", ".join(
                f"{key} {value:.3g}" for key, value in trial.scores(held_out).items()
            )
            print(f"| `{name}` | {structure} | {scores} |", flush=True)


if __name__ == "__main__":
    main()
