"""The base learns with the released tasks' adapters; then it is frozen, and Fill adapters learn."""

import multiprocessing
import shutil
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import torch
from torch import Tensor

from omnix_sdk import tasks
from omnix_sdk.files import atomic_path
from omnix_sdk.model import adapters as adapter_files
from omnix_sdk.model import dit
from omnix_sdk.model.checkpoint import ADAPTERS_FOLDER, BASE_FOLDER, Checkpoint
from omnix_sdk.model.tensors import save_tensors
from omnix_sdk.model.weights import Adapter
from omnix_sdk.tasks import Task
from omnix_sdk.training import flow
from omnix_sdk.training.cache import Cache
from omnix_sdk.training.data.generated import PLAIN, Generated
from omnix_sdk.training.lessons import Lesson
from omnix_sdk.training.loop import Loop, muon_and_adamw, trapezoid
from omnix_sdk.training.nano import text
from omnix_sdk.training.nano.autoencoder import train_vae
from omnix_sdk.training.nano.blank import LAYOUT, SETTINGS, TRANSFORMER, write_blank

# Batches in each round, and the share of the scenes that the task sees.
PLAN = {
    tasks.PANO2DEPTH: (13, 1.0),
    tasks.PANO2NORMAL: (7, 1.0),
    tasks.PANO2ALBEDO: (3, 0.5),
    tasks.PANO2NORMAL_RAYS: (1, 0.3),
    tasks.PANO2PBR: (1, 0.2),
    tasks.PANO2SEMANTIC: (1, 0.2),
    tasks.TEXT2IMAGE: (3, 0.25),
    tasks.IMAGE2PANO: (3, 0.25),
}
FILL_PLAN = dict.fromkeys(tasks.FILL_TASKS, (1, 0.08)) | {
    tasks.IMAGE2PANO.fill: (4, 0.2),
    tasks.PANO2DEPTH.fill: (8, 0.2),
}
RATE = 1.2e-3


@dataclass(frozen=True)
class Recipe:
    start: str | None = None  # a model to go on from
    scenes: int = 6000
    steps: int = 3000
    fill_steps: int = 960
    batch: int = 12
    vae_scenes: int = 2000
    vae_steps: int = 8000
    clip_steps: int = 1500
    compiled: bool = True


def train(out: Path, work: Path, recipe: Recipe, device: torch.device) -> None:
    """Write a model folder at `out`. A stopped run continues from what it left in `work`."""
    blank, trained = work / "blank", work / "trained"
    if recipe.start is None and not blank.exists():
        state = work / "vae.safetensors"
        vae = train_vae(SETTINGS.height, recipe.vae_scenes, recipe.vae_steps, state, device)
        with atomic_path(blank) as folder:
            write_blank(folder, vae, recipe.clip_steps)
    if not trained.exists():
        _Stage(recipe.start or str(blank), work, recipe, device, fill=False).train(trained)
    _Stage(str(trained), work, recipe, device, fill=True).train(out)


class _Stage:
    def __init__(self, start: str, work: Path, recipe: Recipe, device: torch.device, fill: bool):
        self._arguments = start, work, recipe, device, fill
        self._work, self._recipe, self._device, self._fill = work, recipe, device, fill
        self._checkpoint = Checkpoint.locate(start, None, None)
        self._cache = Cache(
            work / "cache", self._checkpoint, SETTINGS.height, device, torch.float32
        )
        self._plan = FILL_PLAN if fill else PLAN
        self._lessons = {task: self._lesson(task, share) for task, (_, share) in self._plan.items()}

    def train(self, out: Path) -> None:
        self._encode_everything()
        torch.manual_seed(0)
        read = self._checkpoint.reader(self._device, torch.float32)
        base = {key: read(key) for key in LAYOUT.shapes}
        with self._device:
            adapters = {task: self._first_adapters(task) for task in self._plan}
        files = {
            name: adapter_files.to_tensors(adapter)
            for task, streams in adapters.items()
            for name, adapter in zip(adapter_files.file_names(task), streams, strict=True)
            if adapter
        }
        parameters = {f"{name}:{key}": x for name, file in files.items() for key, x in file.items()}
        self._fit(base, adapters, parameters if self._fill else parameters | base)

        with atomic_path(out) as folder:
            shutil.copytree(self._checkpoint.base.fetch(), folder / BASE_FOLDER)
            if self._fill:
                shutil.copytree(
                    self._checkpoint.adapter_sources[0].fetch(), folder / ADAPTERS_FOLDER
                )
            save_tensors(folder / BASE_FOLDER / TRANSFORMER, base, torch.bfloat16)
            for name, tensors in files.items():
                save_tensors(folder / ADAPTERS_FOLDER / name, tensors, torch.bfloat16)

    def _fit(
        self,
        base: Mapping[str, Tensor],
        adapters: Mapping[Task, Sequence[Adapter]],
        parameters: Mapping[str, Tensor],
    ) -> None:
        recipe, plan = self._recipe, self._plan
        size, steps = (
            (recipe.batch // 2 + 1, recipe.fill_steps)
            if self._fill
            else (recipe.batch, recipe.steps)
        )
        spread = [((i + 0.5) / n, task) for task, (n, _) in plan.items() for i in range(n)]
        rota = [task for _, task in sorted(spread, key=lambda entry: entry[0])]
        eager = dit.Kernels(attention=flow.matmul_attention)
        compiled = eager._replace(wrap=cache(partial(torch.compile, dynamic=False)))

        def losses_at(step: int) -> Iterator[tuple[str, Tensor]]:
            task = rota[step % len(rota)]
            # Only the commonest shape repays compiling.
            kernels = compiled if recipe.compiled and len(task.streams) == 2 else eager
            read = cache(lambda *keys: torch.cat([base[key] for key in keys]))
            model = flow.Model(LAYOUT, read, kernels, merge=not self._fill)
            draw = self._lessons[task].batches
            for batch in draw(
                self._cache, self._checkpoint.shift, 0, step, range(size), size, size
            ):
                yield (
                    task.name,
                    flow.flow_loss(model, adapters[task], batch.to(self._device)).mean(),
                )

        for parameter in parameters.values():
            parameter.requires_grad_()
        hidden = {key for key in base if "blocks" in key and "norm" not in key}
        state = self._work / f"{'fill' if self._fill else 'base'}.safetensors"
        rate_at = trapezoid(RATE * (2 if self._fill else 1), steps)
        Loop(parameters, muon_and_adamw(parameters, hidden.__contains__), rate_at, state).run(
            losses_at, steps
        )

    def _lesson(self, task: Task, share: float) -> Lesson:
        # Given the full variety, so small a model draws nothing but blots.
        split = PLAIN if task in (tasks.TEXT2IMAGE, tasks.IMAGE2PANO) else "train"
        scenes = Generated(split, max(1, round(share * self._recipe.scenes)), self._device)
        pure_noise = 0.15 if task == tasks.IMAGE2PANO else 0.4
        return Lesson(task, [scenes], pure_noise=pure_noise, reword=text.reword)

    def _first_adapters(self, task: Task) -> list[Adapter]:
        """Each stream starts from the one that is most like it in the starting model."""
        if task.folder is None:
            return [{}]
        origin = tasks.task_named(task.name.removesuffix("-fill"))
        known: dict[str, Adapter] = {}
        if self._checkpoint.has(origin):
            known = dict(zip(origin.streams, self._checkpoint.adapters(origin), strict=True))
        blocks = [layer for names in LAYOUT.image + LAYOUT.single for layer in names.linears[1:]]
        adapters: list[Adapter] = []
        for stream in task.streams:
            ranks = {"x_embedder": 32, LAYOUT.embedders["timestep"][1]: 8}
            if stream in task.targets:
                ranks |= dict.fromkeys(blocks, 8) | {"proj_out": 32}
            elif stream in origin.streams:
                ranks |= dict.fromkeys(blocks, 2)
            like = known.get(stream) or known.get(stream.removeprefix("masked_"))
            adapter = flow.fresh_adapter(LAYOUT, ranks, like)
            if like is None:  # What sets the streams apart at first.
                adapter["x_embedder"].up.normal_(std=32**-0.5)
            adapters.append(adapter)
        return adapters

    def _encode_everything(self) -> None:
        """Scene by scene, so that each is rendered once; on a CPU, in a process for each core."""
        workers = torch.get_num_threads() if self._device.type == "cpu" else 1
        if workers == 1 or self._recipe.scenes < 100:
            return self.encode(0, 1)
        with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
            list(pool.map(partial(_encode_share, self._arguments, workers), range(workers)))

    def encode(self, first: int, stride: int) -> None:
        for index in range(first, self._recipe.scenes, stride):
            for task, lesson in self._lessons.items():
                if index < len(lesson.datasets[0].entries):
                    self._cache.prepare(task, lesson.datasets[0], index)


def _encode_share(
    arguments: tuple[str, Path, Recipe, torch.device, bool], workers: int, index: int
) -> None:
    torch.set_num_threads(1)
    _Stage(*arguments).encode(index, workers)
