"""Score a model on rooms that it never saw: `python -m omnix_sdk.training.evaluate`."""

import argparse
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from omnix_sdk import Pipeline, equirect, maps, metrics
from omnix_sdk.equirect import Floats
from omnix_sdk.training.raycast import render
from omnix_sdk.training.rooms import make_room

HELD_OUT = 1_000_000  # the first seed; training uses seeds from 0
MEAN_MAP_ROOMS = 200
METRICS: dict[str, Callable[[Floats, Floats], float]] = {
    "distance": metrics.abs_rel,
    "normal": metrics.mean_angle,
    "albedo": metrics.psnr,
    "roughness": metrics.psnr,
    "semantic": metrics.psnr,
}


def mean_maps(height: int) -> dict[str, Floats]:
    """The guess that ignores the image: each map, averaged over training rooms."""
    rays = equirect.rays(height)
    totals: dict[str, Any] = dict.fromkeys(METRICS, 0)
    for seed in range(MEAN_MAP_ROOMS):
        room = render(make_room(seed), rays)
        room["distance"] /= np.median(room["distance"])
        totals = {name: total + room[name] for name, total in totals.items()}
    return {name: total / MEAN_MAP_ROOMS for name, total in totals.items()}


def perception_scores(
    pipe: Pipeline, rooms: int, steps: int | None = None, first_seed: int = HELD_OUT
) -> dict[str, tuple[float, float]]:
    """By map, the model's mean score and the mean map's."""
    height = pipe.sampler.checkpoint.settings.height
    guess, rays = mean_maps(height), equirect.rays(height)
    scores: dict[str, list[list[float]]] = {}

    def note(label: str, name: str, predicted: Mapping[str, Floats], true: Floats) -> None:
        pair = [METRICS[name](source[name], true) for source in (predicted, guess)]
        scores.setdefault(label, []).append(pair)

    for seed in range(first_seed, first_seed + rooms):
        room = render(make_room(seed), rays)
        settings: dict[str, Any] = {"steps": steps, "seed": seed, "progress": False}
        predicted = pipe.perceive(room["rgb"], maps.CHANNELS, **settings).maps
        for name in METRICS:
            note(name, name, predicted, room[name])
        with_rays = pipe.perceive(room["rgb"], "normal", camera_rays=True, **settings).maps
        note("normal, with camera rays", "normal", with_rays, room["normal"])
    return {label: tuple(np.mean(pairs, axis=0).tolist()) for label, pairs in scores.items()}


def seam_ratios(pipe: Pipeline, rooms: int, steps: int | None = None) -> list[float]:
    """`metrics.seam_ratio` of panoramas made from held-out captions."""
    panoramas = (
        pipe.generate(make_room(seed).caption, steps=steps, seed=seed, progress=False)
        for seed in range(HELD_OUT, HELD_OUT + rooms)
    )
    return [metrics.seam_ratio(panorama.rgb.astype(np.float32)) for panorama in panoramas]


def main() -> None:
    parser = argparse.ArgumentParser(description="Score a model on held-out procedural rooms.")
    parser.add_argument("--model", default="nano")
    parser.add_argument("--rooms", type=int, default=100)
    parser.add_argument("--steps", type=int)
    args = parser.parse_args()
    pipe = Pipeline.from_pretrained(args.model)
    print("| Map | Model | Mean map |\n|---|---|---|")
    for label, (model, guess) in perception_scores(pipe, args.rooms, args.steps).items():
        print(f"| {label} | {model:.3f} | {guess:.3f} |")
    ratios = seam_ratios(pipe, args.rooms, args.steps)
    print(f"\nSeam ratio: mean {np.mean(ratios):.2f}, median {np.median(ratios):.2f}")


if __name__ == "__main__":
    main()
