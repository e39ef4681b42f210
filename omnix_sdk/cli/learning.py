"""`omnix train` and `omnix eval`."""

import argparse
import json
import logging
from dataclasses import fields
from pathlib import Path

from omnix_sdk import metrics
from omnix_sdk.cli import options
from omnix_sdk.cli.options import SAMPLING, SWITCH, load, picked
from omnix_sdk.files import atomic_path, check_writable

DATA = "a folder of samples, Structured3D's, or procedural[:SPLIT[:COUNT]]"


def add_commands(commands: options.Commands) -> None:
    summary = "train a task's adapters; run it again to resume"
    add = commands.add("train", _train, summary, runs_model=False)
    add("--task", required=True, help="such as pano2depth, pano2depth-fill or rgb_to_depth_normal")
    add("--data", required=True, nargs="+", action="extend", help=f"each is {DATA}")
    add(
        "-o", "--output", "--out", dest="out", type=Path, required=True, help="the adapters' folder"
    )
    add("--steps", dest="training_steps", type=int, help="(default: 12000)")
    add("--rate", type=float, help="AdamW's, which never decays (default: 1e-4)")
    add("--batch", type=int, help="over all processes (default: one each)")
    add("--micro-batch", type=int, help="samples in memory at a time (default: 1)")
    add("--height", type=int, help="(default: the base's own)")
    add("--rank", type=int, help="(default: 64)")
    add("--layers", help="released, or all linear layers of the image path (default: released)")
    add("--masks", type=int, help="for each sample, in tasks that have masks (default: 4)")
    add("--seed", type=int, help="(default: 0)")
    add(
        "--warm-start", **SWITCH, help="start from the model's adapters for the task (default: off)"
    )
    add("--checkpointing", **SWITCH, help="recompute activations to save memory (default: on)")
    add("--save-every", type=int, help="steps between adapters and pictures (default: 500)")
    add("--validation", help="data for the pictures (default: the training data)")
    add("--captioner", help="a transformers model that writes the missing captions")
    options.add_unit_option(add)

    add = commands.add("eval", _evaluate, "score a model in the paper's metrics")
    add("--data", default="procedural:test:100", help=f"{DATA} (default: %(default)s)")
    add("-o", "--output", type=Path, help="also write the scores as JSON")
    add("--limit", type=int, help="score only the first so many samples")
    add("--align", choices=metrics.ALIGNMENTS, default="median", help="distance (default: median)")
    add("--lpips", type=Path, help="LPIPS's AlexNet weights, as safetensors")
    options.add_map_options(add, default="all that the data has")
    options.add_unit_option(add)


def _train(args: argparse.Namespace) -> Path:
    from omnix_sdk.training.request import Request

    given = vars(args) | {"steps": args.training_steps}
    request = Request(
        **{x.name: given[x.name] for x in fields(Request) if given[x.name] is not None}
    )
    from omnix_sdk import devices
    from omnix_sdk.model.checkpoint import Checkpoint
    from omnix_sdk.training.adapters import train

    progress = logging.getLogger("omnix_sdk.training")
    progress.setLevel(logging.INFO)
    logging.basicConfig(format="%(message)s")
    device = devices.choose_device(args.device)
    checkpoint = Checkpoint.locate(args.model, args.base, args.adapters)
    return train(request, checkpoint, device, devices.choose_dtype(args.dtype, device))


def _evaluate(args: argparse.Namespace) -> object:
    wanted = options.wanted_maps(args)
    if args.output:
        check_writable(args.output, folder=False)
    from omnix_sdk import devices
    from omnix_sdk.training.data import open_dataset
    from omnix_sdk.training.evaluate import evaluate
    from omnix_sdk.training.lpips import Lpips

    dataset = open_dataset(
        args.data, "test", devices.choose_device(args.device), args.distance_unit
    )
    lpips, names = args.lpips and Lpips(args.lpips), wanted.pop("maps")
    settings = picked(args, [*SAMPLING, "limit"]) | wanted
    result = evaluate(load(args), dataset, names, alignment=args.align, lpips=lpips, **settings)
    if args.output:
        with atomic_path(args.output) as draft:
            draft.write_text(json.dumps(result.as_json(), indent=2) + "\n")
    return result
