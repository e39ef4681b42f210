"""Accuracy and cost of `Scene.from_panorama` on analytic rooms: `python -m benchmarks.scenes`."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.analytic import World, score, score_against_itself
from omnix_sdk import Scene

ROWS = 512
BUDGETS = {"exact": 20_000, "predicted": 100_000, "scanned": 100_000}


def measure(kind: str, seed: int, folder: Path) -> dict[str, float]:
    world = World(seed)
    panorama = getattr(world, kind)(ROWS)
    start = time.process_time()
    scene = Scene.from_panorama(panorama, camera_height=world.eye, max_triangles=BUDGETS[kind])
    scene.save(folder / "scene.glb")
    cost = {
        "CPU seconds": time.process_time() - start,
        "GLB, MB": (folder / "scene.glb").stat().st_size / 1e6,
    }
    if kind == "scanned":
        return score_against_itself(scene, panorama.distance) | cost
    return score(scene, world) | cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=2_000_000)
    args = parser.parse_args()
    print("| Input | Measure | Mean | Range |\n|---|---|---|---|")
    for kind in BUDGETS:
        seeds = range(args.first_seed, args.first_seed + args.rooms)
        with tempfile.TemporaryDirectory() as scratch:
            results = [measure(kind, seed, Path(scratch)) for seed in seeds]
        for name in results[0]:
            values = np.array([result[name] for result in results])
            span = f"{values.min():.3g} to {values.max():.3g}"
            print(f"| {kind} | {name} | {values.mean():.3g} | {span} |")


if __name__ == "__main__":
    main()
