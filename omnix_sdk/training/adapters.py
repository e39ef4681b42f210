"""Train one task's adapters on a frozen base: `omnix train`."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path

import torch
from accelerate import PartialState
from torch import Tensor
from torch.utils.checkpoint import checkpoint as recompute

from omnix_sdk import devices, images, previews
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import atomic_path
from omnix_sdk.model import adapters as adapter_files
from omnix_sdk.model import cost, dit, weights
from omnix_sdk.model.checkpoint import Checkpoint
from omnix_sdk.model.tensors import save_tensors
from omnix_sdk.sampling import Run, Sampler
from omnix_sdk.tasks import task_named
from omnix_sdk.training import flow
from omnix_sdk.training.cache import Cache
from omnix_sdk.training.data import open_dataset
from omnix_sdk.training.data.captions import Captioned
from omnix_sdk.training.lessons import Lesson
from omnix_sdk.training.loop import Loop
from omnix_sdk.training.request import Request

VERSION = 1
WORK = "training"
# A run may go on with other values of these, since they do not change its weights.
FREE_TO_CHANGE = "out", "steps", "micro_batch", "checkpointing", "save_every", "validation"


def train(
    request: Request, checkpoint: Checkpoint, device: torch.device, dtype: torch.dtype
) -> Path:
    """Returns the adapters' folder. Under `accelerate launch`, every process calls this."""
    processes = PartialState(cpu=device.type == "cpu")
    if processes.num_processes > 1 and device.type != "cpu":
        device = processes.device
    request = replace(
        request,
        batch=request.batch or processes.num_processes,
        height=request.height or checkpoint.settings.height,
    )
    with devices.memory_advice(device, request.height or 0):
        _Trainer(request, checkpoint, device, dtype, processes).run()
    return request.out


class _Trainer:
    def __init__(
        self,
        request: Request,
        checkpoint: Checkpoint,
        device: torch.device,
        dtype: torch.dtype,
        processes: PartialState,
    ) -> None:
        assert request.batch
        assert request.height
        self._request, self._checkpoint, self._device, self._dtype = (
            request,
            checkpoint,
            device,
            dtype,
        )
        self._processes, self._batch, self._height = processes, request.batch, request.height
        if self._batch % processes.num_processes:
            raise OmniXError(
                f"The batch must be a multiple of the {processes.num_processes} processes."
            )
        self._task = task = task_named(request.task)
        self._work = request.out / WORK / str(task.folder)
        self._cache = Cache(request.out / WORK / "cache", checkpoint, request.height, device, dtype)
        datasets = [open_dataset(x, "train", device, request.distance_unit) for x in request.data]
        if request.captioner:
            folder = request.out / WORK / "captions"
            datasets = [Captioned(x, request.captioner, folder, device) for x in datasets]
        self._lesson = self._check = Lesson(task, datasets, request.masks)
        if request.validation:
            self._check = Lesson(
                task, [open_dataset(request.validation, "val", device, request.distance_unit)]
            )
        self._read = cache(checkpoint.reader(device, dtype))
        self._adapters = self._first_adapters()
        pairs = zip(adapter_files.file_names(task), self._adapters, strict=True)
        self._files = {name: adapter_files.to_tensors(adapter) for name, adapter in pairs}

    def run(self) -> None:
        request, processes = self._request, self._processes
        with processes.main_process_first():
            self._claim_folder()
            # All text comes first, so that no text model has to fit beside the base.
            for prompt in self._lesson.prompts() | self._check.prompts():
                self._cache.embedding(prompt)
        self._cache.text.unload()
        for dataset in self._lesson.datasets:
            if isinstance(dataset, Captioned):
                dataset.unload()

        kernels = dit.STOCK_KERNELS
        if request.checkpointing:
            kernels = kernels._replace(
                wrap=lambda block: partial(recompute, block, use_reentrant=False)
            )
        model = flow.Model(self._checkpoint.layout, self._read, kernels)
        slots = range(processes.process_index, self._batch, processes.num_processes)

        def losses_at(step: int) -> Iterator[tuple[str, Tensor]]:
            place = request.seed, step, slots, self._batch, request.micro_batch
            for batch in self._lesson.batches(self._cache, self._checkpoint.shift, *place):
                losses = flow.flow_loss(model, self._adapters, batch.to(self._device))
                yield self._task.name, losses.sum() / self._batch

        parameters = {
            f"{name}:{key}": tensor.requires_grad_()
            for name, tensors in self._files.items()
            for key, tensor in tensors.items()
        }
        optimiser = torch.optim.AdamW(parameters.values())
        state = self._work / "state.safetensors"
        loop = Loop(
            parameters, [optimiser], lambda _: request.rate, state, request.save_every, processes
        )
        loop.run(losses_at, request.steps, self._publish)
        processes.wait_for_everyone()

    def _first_adapters(self) -> list[weights.Adapter]:
        request, layout, task = self._request, self._checkpoint.layout, self._task
        layers = ["x_embedder", *cost.released_layers(layout)]
        if request.layers == "all":
            layers += [*(x for names in layout.single for x in names.linears[1:]), "proj_out"]
        known: dict[str, weights.Adapter] = {}
        if request.warm_start:
            origin = (
                task if self._checkpoint.has(task) else task_named(task.name.removesuffix("-fill"))
            )
            known = dict(zip(origin.streams, self._checkpoint.adapters(origin), strict=True))
        adapters: list[weights.Adapter] = []
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(request.seed)
            for stream in task.streams:
                like = known.get(stream) or known.get(stream.removeprefix("masked_"))
                fresh = flow.fresh_adapter(
                    layout, dict.fromkeys([*layers, *(like or ())], request.rank), like
                )
                adapters.append(
                    {
                        x: dit.LoRA._make(y.to(self._device) for y in lora)
                        for x, lora in fresh.items()
                    }
                )
        return adapters

    def _claim_folder(self) -> None:
        """Refuse to replace adapters, or to go on with a run, that other settings made."""
        samples = ascii([[x.key for x in data.entries] for data in self._lesson.datasets])
        settings = {key: x for key, x in asdict(self._request).items() if key not in FREE_TO_CHANGE}
        settings |= {
            "version": VERSION,
            "task": self._task.name,
            "data": hashlib.sha256(samples.encode()).hexdigest(),
            "base": self._checkpoint.transformer.fingerprint(),
        }
        path, folder = self._work / "run.json", self._request.out / str(self._task.folder)
        if (self._work / "state.safetensors").exists() and path.exists():
            earlier = self._checkpoint.base.read_json(path)
            if changed := [key for key in settings if settings[key] != earlier.get(key)]:
                raise OmniXError(
                    f"{self._work} holds a run with another {changed[0]}. Give the same settings "
                    "to go on with it, or choose another output folder."
                )
        elif folder.exists():
            raise OmniXError(
                f"{folder} exists and would be replaced. Choose another output folder."
            )
        else:
            with atomic_path(path) as draft:
                draft.write_text(json.dumps(settings, indent=2) + "\n")

    @torch.no_grad()
    def _publish(self, step: int) -> None:
        """Write the adapters as they stand, and a picture of what they make of one sample."""
        for name, tensors in self._files.items():
            save_tensors(self._request.out / name, tensors, torch.float32)
        task, layout = self._task, self._checkpoint.layout
        dataset, index = self._check.datasets[0], self._check.usable[0][0]
        encoded = self._cache.streams(task, dataset, index)
        task = replace(task, panoramic=bool(encoded[-1]["panoramic"]))
        blocks = weights.blocks(layout, self._read, self._adapters, merge=False)
        sampler = Sampler(
            Checkpoint(self._checkpoint.base.name, self._request.out),
            lambda task, step: dit.forward(step, blocks, targets=task.target_count),
            self._device,
            self._dtype,
        )
        sampler.constants.embed = lambda x: self._cache.embedding(x).to(self._device)  # type: ignore[method-assign,assignment]
        latents = [stream["latent"][None].to(self._device) for stream in encoded]
        run = Run(self._height, self._checkpoint.settings.steps, 0, False)
        prompt = self._check.prompt(
            dataset.caption(index) if self._check.reads_captions else "", task.panoramic
        )
        predicted = sampler.predict(task, latents[: len(task.conditions)], prompt, run)
        pictures = {
            name: sampler.decode(task, x) for name, x in zip(task.streams, latents, strict=True)
        }
        pictures |= {
            f"{name}, predicted": x for name, x in zip(task.targets, predicted, strict=True)
        }
        with atomic_path(self._work / f"step-{step:06}.png") as draft:
            previews.contact_sheet({k: images.read_image(x) for k, x in pictures.items()}).save(
                draft
            )
