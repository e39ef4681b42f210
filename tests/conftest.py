import shutil
from pathlib import Path

import pytest
from diffusers import FluxTransformer2DModel
from hypothesis import settings
from transformers import T5EncoderModel

from omnix_export import cli
from omnix_sdk import Pipeline
from omnix_sdk.cli import main as omnix_main

settings.register_profile("quick", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("quick")

PARITY = Path(__file__).parent / "data/parity"
SHARED = Path(__file__).parents[2] / "shared"
PANORAMA, PHOTO = PARITY / "cases/panorama.png", PARITY / "cases/photo.png"
QUICK = {"height": 32, "steps": 1, "progress": False}

TINY = ["--model", PARITY, "--device", "cpu", "--height", 32, "--steps", 1]

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def omnix(*args):
    """Run the omnix command in this process; return its exit status."""
    try:
        return omnix_main([str(arg) for arg in args])
    except SystemExit as stop:
        return stop.code


def export(out, *options):
    """Run omnix-export, by default on the parity checkpoint; return every export in `out`."""
    arguments = "--model", PARITY, "--height", 64, "--out", out, *options
    assert cli.main(list(map(str, arguments))) == 0
    return sorted(path.parent for path in out.glob("*/manifest.json"))


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMNIX_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def tiny():
    """The parity checkpoint: random weights in the released format."""
    return Pipeline.from_pretrained(PARITY, device="cpu")


@pytest.fixture(scope="session")
def nano():
    return Pipeline.from_pretrained("nano", device="cpu")


@pytest.fixture
def model_copy(tmp_path):
    """A copy of the parity checkpoint that a test may damage."""
    return shutil.copytree(PARITY, tmp_path / "model", ignore=shutil.ignore_patterns("cases"))


@pytest.fixture
def sharded_model(model_copy):
    """The same weights with the transformer and T5 in shards, as FLUX.1-dev has them."""
    for kind, name in (FluxTransformer2DModel, "transformer"), (T5EncoderModel, "text_encoder_2"):
        shutil.rmtree(model_copy / "flux" / name)
        size = "800KB" if name == "transformer" else "60KB"
        model = kind.from_pretrained(PARITY / "flux" / name)
        model.save_pretrained(model_copy / "flux" / name, max_shard_size=size)
    return model_copy
