"""The memory plan: by arithmetic for the real model, and by running it for the miniature one."""

import numpy as np
import pytest
import torch

from omnix_runtimes.store import Store
from omnix_sdk import Pipeline, memory, tasks
from omnix_sdk.model.checkpoint import Settings
from omnix_sdk.model.layout import Layout
from omnix_sdk.model.text import Embedding
from omnix_sdk.presets import PRESETS
from omnix_sdk.sampling import Known, Run
from tests.conftest import PANORAMA, PARITY, QUICK

META = torch.device("meta")


def plan(gigabytes, preset="exact", height=512):
    return memory.plan(
        Layout(), Settings(), gigabytes * 1e9, torch.bfloat16, PRESETS[preset], height
    )


@pytest.mark.parametrize(
    ("gigabytes", "preset", "resident", "merge", "keep_text"),
    [
        (140, "exact", True, True, True),
        (48, "exact", True, False, True),
        (22, "exact", True, False, False),
        (12, "exact", False, False, False),
        (12, "balanced", True, False, False),
    ],
)
def test_the_real_model_s_plans(gigabytes, preset, resident, merge, keep_text):
    chosen = plan(gigabytes, preset)
    assert (chosen.resident == 57, chosen.merge, chosen.keep_text) == (resident, merge, keep_text)
    assert chosen.least <= gigabytes * 1e9


def test_a_greater_height_leaves_room_for_fewer_blocks():
    assert 0 < plan(22, height=1024).resident < plan(22).resident


@pytest.mark.parametrize("preset", ["exact", "fast"])
def test_streaming_changes_no_result_and_is_announced(preset, caplog):
    results = [
        Pipeline.from_pretrained(PARITY, preset=preset, memory=gigabytes, device="cpu").perceive(
            PANORAMA, ["albedo", "semantic"], **QUICK | {"steps": 2}
        )
        for gigabytes in (None, 0.001)
    ]
    np.testing.assert_allclose(results[0].semantic, results[1].semantic, atol=1e-4)
    assert "blocks streamed" in caplog.text


def test_only_the_planned_blocks_and_adapters_stay(tiny):
    checkpoint = tiny.sampler.checkpoint
    chosen = memory.Plan(1, checkpoint.layout.depth, False, 0, False, 0, 0)
    store = Store(checkpoint, META, torch.bfloat16, chosen, quantized=False)
    for task in tasks.PANO2DEPTH, tasks.PANO2NORMAL:
        first = store.resident(task)
    assert (len(first.image), len(first.single)) == (1, 0)
    assert tasks.PANO2DEPTH not in store


def test_the_loop_never_waits_for_the_device(tiny):
    """Reading any value of a meta tensor on the host is an error."""
    pipe = Pipeline.from_pretrained(PARITY, device="cpu")
    runtime = type(pipe.sampler.runtime)(pipe.sampler.checkpoint, META, torch.bfloat16)
    sampler = type(pipe.sampler)(pipe.sampler.checkpoint, runtime, META, torch.bfloat16)
    embedding = Embedding.to(tiny.sampler.constants.embed(""), META)
    sampler.constants.embed = lambda _: embedding
    latent = torch.empty(1, 16, 4, 8, device=META)
    known = Known(latent, torch.empty(4, 8, dtype=torch.bool, device=META))
    assert (
        sampler.sample(tasks.PANO2DEPTH, [latent], "", Run(32, 3, 0, False), known).shape
        == latent.shape
    )
