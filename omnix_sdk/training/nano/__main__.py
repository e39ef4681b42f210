"""Train `nano`: `python -m omnix_sdk.training.nano OUT --work DIR`."""

import argparse
import logging
from pathlib import Path

import torch

from omnix_sdk.training.nano.recipe import Recipe, train


def main() -> None:
    parser = argparse.ArgumentParser(description="Train nano, with its Fill adapters.")
    parser.add_argument("out", type=Path, help="the model folder to write")
    parser.add_argument("--work", type=Path, required=True, help="folder for resumable state")
    parser.add_argument("--start", help="nano, or a folder like it (default: start from nothing)")
    parser.add_argument("--scenes", type=int, default=Recipe.scenes)
    parser.add_argument("--steps", type=int, default=Recipe.steps, help="for the base")
    parser.add_argument("--fill-steps", type=int, default=Recipe.fill_steps)
    parser.add_argument("--device", default="cpu")
    args = parser.parse_args()
    if args.out.exists():
        parser.error(f"{args.out} exists already; name a new folder")
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("omnix_sdk").setLevel(logging.INFO)
    recipe = Recipe(args.start, args.scenes, args.steps, args.fill_steps)
    train(args.out, args.work, recipe, torch.device(args.device))


if __name__ == "__main__":
    main()
