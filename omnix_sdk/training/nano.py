"""Train `nano` from nothing: `python -m omnix_sdk.training.nano OUT --work DIR`."""

import argparse
import json
import logging
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from omnix_sdk import tasks
from omnix_sdk.files import atomic_path
from omnix_sdk.model import adapters as adapter_files
from omnix_sdk.model import checkpoint, dit
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.vae import VAE
from omnix_sdk.model.weights import Adapter
from omnix_sdk.training import dataset, flow, text
from omnix_sdk.training.autoencoder import train_vae
from omnix_sdk.training.loop import optimise
from omnix_sdk.training.rooms import make_room

LAYOUT = Layout(
    num_layers=1,
    num_single_layers=6,
    num_attention_heads=4,
    attention_head_dim=48,
    joint_attention_dim=text.WIDTH,
    pooled_projection_dim=text.WIDTH,
    axes_dims_rope=(4, 22, 22),
)
SETTINGS = checkpoint.Settings(
    height=128,
    steps=8,
    text_length=text.LENGTH,
    notice="nano is a toy for trying the API; it is not the paper's model.",
)
# A room's layout and colours are settled at high noise, and only there does the prompt matter.
# So training and sampling both dwell on it.
NOISE_ODDS = 4.0
PURE_NOISE, PURE_NOISE_FOR_TEXT = 0.1, 0.5  # shares of the samples
# Batches in each round. Generation is the hardest task, and gets the most.
SHARES = {
    tasks.TEXT2IMAGE: 14,
    tasks.IMAGE2PANO: 11,
    tasks.PANO2DEPTH: 3,
    tasks.PANO2NORMAL: 2,
    tasks.PANO2NORMAL_RAYS: 1,
    tasks.PANO2ALBEDO: 1,
    tasks.PANO2PBR: 1,
    tasks.PANO2SEMANTIC: 1,
}


@dataclass(frozen=True)
class Recipe:
    vae_rooms: int = 2000
    vae_steps: int = 8000
    rooms: int = 14_000
    plain_rooms: int = 8000
    clip_steps: int = 1500
    steps: int = 15_000
    batch: int = 12
    compiled: bool = True


def train(out: Path, work: Path, recipe: Recipe, device: torch.device) -> None:
    """Write a model folder at `out`. A stopped run continues from what it left in `work`."""
    vae = train_vae(
        SETTINGS.height,
        recipe.vae_rooms,
        recipe.vae_steps,
        work / "vae.safetensors",
        device,
    )
    latents: dataset.Latents = {}
    counts = {dataset.for_perception: recipe.rooms, dataset.for_generation: recipe.plain_rooms}
    for encode, count in counts.items():
        file = work / f"{encode.__name__}.safetensors"
        if not file.exists():
            with atomic_path(file) as path:
                save_file(encode(VAE(vae), count, SETTINGS.height, device), path)
        latents |= load_file(file)

    torch.manual_seed(0)
    with device:
        model = _Trainee()
    model.fit(latents, recipe, work / "dit.safetensors")
    with atomic_path(out) as folder:
        vae.half().to(memory_format=torch.contiguous_format)
        vae.save_pretrained(folder / checkpoint.BASE_FOLDER / "vae")
        model.save(folder)


class _Trainee:
    """The base, every adapter and the text encoders, which all learn together."""

    def __init__(self) -> None:
        branches = LAYOUT.image + LAYOUT.single
        ranks = {layer: 8 for names in branches for layer in names.linears[1:]}
        ranks |= {"x_embedder": 32, "proj_out": 32, LAYOUT.embedders["timestep"][1]: 8}
        self.text = text.TextModels()
        self.base = flow.fresh_base(LAYOUT)
        self.adapters: dict[tasks.Task, list[Adapter]] = {
            task: [flow.fresh_adapter(LAYOUT, ranks if task.folder else {}) for _ in task.streams]
            for task in tasks.TASKS
        }

    def adapter_files(self) -> dict[str, dict[str, Tensor]]:
        return {
            name: adapter_files.to_tensors(adapter)
            for task, adapters in self.adapters.items()
            for name, adapter in zip(adapter_files.file_names(task), adapters, strict=True)
            if adapter
        }

    def fit(self, latents: Mapping[str, Tensor], recipe: Recipe, state_file: Path) -> None:
        device = self.text.t5.device
        captions = [make_room(seed).caption for seed in range(recipe.plain_rooms)]
        self.text.teach_clip(captions, recipe.clip_steps)
        spread = [((i + 0.5) / n, task) for task, n in SHARES.items() for i in range(n)]
        rota = [task for _, task in sorted(spread, key=lambda entry: entry[0])]
        kernels = dit.Kernels(
            attention=flow.matmul_attention,
            wrap=cache(partial(torch.compile, dynamic=False, disable=not recipe.compiled)),
        )

        def loss_at(step: int) -> tuple[str, Tensor]:
            task = rota[step % len(rota)]
            rooms = torch.randint(len(latents[task.target]), (recipe.batch,))
            streams = [latents[name][rooms % len(latents[name])] for name in task.streams]
            pure = PURE_NOISE if task.panoramic else PURE_NOISE_FOR_TEXT
            levels = (torch.arange(recipe.batch) + torch.rand(recipe.batch)) / recipe.batch
            levels = (levels / (1 - pure)).clamp(max=1)
            sigmas = NOISE_ODDS * levels / (NOISE_ODDS * levels + 1 - levels)
            return task.name, flow.flow_loss(
                LAYOUT,
                self.base,
                self.adapters[task],
                [stream.to(device, torch.float32) for stream in streams],
                self.text(
                    [text.prompt_for(task, captions[room % len(captions)]) for room in rooms]
                ),
                sigmas.to(device),
                panoramic=task.panoramic,
                kernels=kernels,
            )

        parameters = {**self.base, **dict(self.text.t5.named_parameters("t5"))}
        for name, tensors in self.adapter_files().items():
            parameters |= {f"{name}:{key}": tensor for key, tensor in tensors.items()}
        optimise(
            {name: tensor.requires_grad_() for name, tensor in parameters.items()},
            lambda name: name in self.base and "blocks" in name and "norm" not in name,
            loss_at,
            steps=recipe.steps,
            rate=1.5e-3,
            state_file=state_file,
        )

    def save(self, folder: Path) -> None:
        base = folder / checkpoint.BASE_FOLDER
        self.text.save(base)
        _save_tensors(base / "transformer/diffusion_pytorch_model.safetensors", self.base)
        for name, tensors in self.adapter_files().items():
            _save_tensors(folder / checkpoint.ADAPTERS_FOLDER / name, tensors)
        scheduler, transformer = "FlowMatchEulerDiscreteScheduler", "FluxTransformer2DModel"
        _save_json(base / "transformer/config.json", _class_name=transformer, **asdict(LAYOUT))
        shift = math.log(NOISE_ODDS)
        _save_json(
            base / "scheduler/scheduler_config.json",
            _class_name=scheduler,
            **asdict(checkpoint.Shift(base_shift=shift, max_shift=shift)),
        )
        _save_json(base / checkpoint.SETTINGS_FILE, **asdict(SETTINGS))
        _save_json(
            base / "model_index.json",
            _class_name="FluxPipeline",
            scheduler=["diffusers", scheduler],
            text_encoder=["transformers", "CLIPTextModel"],
            text_encoder_2=["transformers", "T5EncoderModel"],
            tokenizer=["transformers", "PreTrainedTokenizerFast"],
            tokenizer_2=["transformers", "PreTrainedTokenizerFast"],
            transformer=["diffusers", transformer],
            vae=["diffusers", "AutoencoderKL"],
        )


def _save_tensors(path: Path, tensors: Mapping[str, Tensor]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    rounded = {key: tensor.detach().bfloat16() for key, tensor in tensors.items()}
    save_file(rounded, path, metadata={"format": "pt"})


def _save_json(path: Path, **content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train nano from nothing.")
    parser.add_argument("out", type=Path, help="the model folder to write")
    parser.add_argument("--work", type=Path, required=True, help="folder for resumable state")
    parser.add_argument("--steps", type=int, default=Recipe.steps, help="steps for the DiT")
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    if arguments.out.exists():
        parser.error(f"{arguments.out} exists already; name a new folder")
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("omnix_sdk").setLevel(logging.INFO)
    recipe = Recipe(steps=arguments.steps)
    train(arguments.out, arguments.work, recipe, torch.device(arguments.device))


if __name__ == "__main__":
    main()
