"""Installed outside the checkout with only its required packages, the main job runs offline."""

import os
import sys

import pytest

from omnix_sdk import Scene
from tests.consumers.conftest import ROOT, run

PINNED = "--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job_runs(environment, source, tmp_path):
    wanted = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
        (wanted,) = tmp_path.glob("*.whl")
    run(environment / "pip", "uninstall", "--yes", "omnix-sdk")
    run(environment / "pip", "install", *PINNED, wanted)
    offline = {"cwd": tmp_path, "env": os.environ | {"HF_HUB_OFFLINE": "1", "PYTHONPATH": ""}}
    run(environment / "omnix", "generate", "a bright kitchen", "--model", "nano", **offline)
    run(
        environment / "omnix",
        "reconstruct",
        "panorama",
        "--model",
        "nano",
        "--viewpoints",
        1,
        **offline,
    )
    assert Scene.open(tmp_path / "panorama.glb").report().triangles > 1000
    assert list(
        environment.parent.glob("lib/*/site-packages/omnix_sdk/viewer/static/three/build/*.js")
    )
