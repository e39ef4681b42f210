"""The one DiT definition: against stock diffusers, and under the tools that must accept it."""

import pytest
import torch

from benchmarks.speed.baseline import Baseline
from benchmarks.speed.stock import stock_pipeline
from omnix_runtimes import TorchRuntime
from omnix_sdk import tasks
from omnix_sdk.model import dit
from omnix_sdk.model.stem import rotary_table
from tests.conftest import PANORAMA, PARITY, QUICK
from tests.test_parity import CASES, TASKS, close_at_its_scale, reference

CPU = torch.device("cpu")


def random_step(layout, batch=1):
    torch.manual_seed(0)
    rows = dit.DOUBLE_ROWS * layout.num_layers + dit.SINGLE_ROWS * layout.num_single_layers
    shapes = (2, batch, 6), (1, batch, 5), (2, batch, rows)
    tensors = (torch.randn(*shape, layout.width) for shape in shapes)
    return dit.Step(*tensors, rotary_table(layout, 5, 2, 3))


def blocks_of(pipe, task, merge=False):
    return TorchRuntime(pipe.sampler.checkpoint, CPU, torch.float32, merge=merge).blocks(task)


@pytest.mark.parametrize("name", [name for name in CASES if TASKS[name].folder])
@torch.inference_mode()
def test_the_benchmark_s_baseline_passes_parity(name):
    case, baseline = reference(name), Baseline(PARITY, TASKS[name], CPU, torch.float32)
    velocity = baseline.velocity(case["packed_in"], case["text"], case["pooled"], 1.0, rows=4)
    close_at_its_scale(velocity, case["velocity"])


def test_the_benchmark_s_contenders_do_the_same_work(tiny):
    stock = stock_pipeline(str(PARITY), "cpu")
    settings = {"maps": ["distance", "albedo", "semantic"], **QUICK, "steps": 3}
    expected = tiny.perceive(PANORAMA, **settings).maps
    torch.testing.assert_close(
        stock.perceive(PANORAMA, **settings).maps, expected, atol=1e-4, rtol=0
    )


@pytest.mark.parametrize("merge", [False, True])
def test_it_traces_as_one_graph(tiny, merge):
    step, blocks = (
        random_step(tiny.sampler.checkpoint.layout),
        blocks_of(tiny, tasks.PANO2DEPTH, merge),
    )

    class Module(torch.nn.Module):
        def forward(self, *tensors):
            return dit.forward(dit.Step(*tensors), blocks)

    expected = dit.forward(step, blocks)
    compiled = torch.compile(dit.forward, fullgraph=True, backend="eager")
    torch.testing.assert_close(compiled(step, blocks), expected)
    torch.testing.assert_close(torch.export.export(Module(), tuple(step)).module()(*step), expected)


def test_rows_of_a_batch_do_not_mix(tiny):
    step, blocks = random_step(tiny.sampler.checkpoint.layout, 3), blocks_of(tiny, tasks.PANO2DEPTH)
    last = dit.Step(*(x[:, 2:] for x in step[:3]), step.rotary)
    torch.testing.assert_close(
        dit.forward(step, blocks)[2:], dit.forward(last, blocks), atol=1e-4, rtol=0
    )


def test_text_is_computed_once_unless_a_lora_touches_it(tiny):
    assert len(blocks_of(tiny, tasks.PANO2NORMAL_RAYS).text[0]) == 1
    assert len(blocks_of(tiny, tasks.PANO2SEMANTIC).text[0]) == 2


def test_streams_share_every_weight_that_is_not_merged(tiny):
    first, second = blocks_of(tiny, tasks.PANO2DEPTH).single[0]
    assert first.qkv.weight is second.qkv.weight
    first, second = blocks_of(tiny, tasks.PANO2DEPTH, merge=True).single[0]
    assert first.qkv.weight is not second.qkv.weight
    assert first.mlp_in.weight is second.mlp_in.weight
