"""Scenes in the programs that they are for. `make consumers` installs those and runs these."""

import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from benchmarks.analytic import World
from omnix_sdk import Scene, equirect

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".venv/consumers"


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="session")
def scenes(nano):
    room, rays = World(41), equirect.rays(256)
    window = (rays[..., 2] < -0.9) & (rays[..., 1] > 0)
    exact = room.exact(256)
    panoramas = {
        "exact": exact,
        "predicted": room.predicted(256),
        "scanned": room.scanned(256),
        "window": replace(exact, distance=np.where(window, np.inf, exact.distance)),
        "outdoors": World(42, outdoors=True).exact(256),
    }
    options = {"camera_height": room.eye, "max_triangles": 20_000}
    scenes = {name: Scene.from_panorama(x, **options) for name, x in panoramas.items()}
    return scenes | {"explored": nano.reconstruct(exact, viewpoints=2, progress=False, **options)}


@pytest.fixture(params=["exact", "predicted", "scanned", "window", "outdoors", "explored"])
def scene(request, scenes):
    return scenes[request.param]
