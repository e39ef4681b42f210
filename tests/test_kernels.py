"""The CPU kernels, which only layers far larger than the parity model's would reach."""

import platform
import resource

import pytest
import torch
import torch.nn.functional as F

from omnix_runtimes import TorchRuntime, heap, int8_attention, onednn, strassen
from omnix_sdk import Pipeline, Preset
from omnix_sdk.model.dit import Kernels
from tests.conftest import PANORAMA, PARITY, QUICK

needs_x86 = pytest.mark.skipif(not onednn.AVAILABLE, reason="needs an x86 CPU")


def error(found, expected):
    return float((found - expected).norm() / expected.norm())


@pytest.mark.parametrize("levels", [1, 2])
@pytest.mark.parametrize(("rows", "outputs"), [((1, 64), 96), ((3, 37), 20), ((1, 3), 8)])
def test_strassen_s_product_is_exact(rows, outputs, levels):
    torch.manual_seed(0)
    x, weight, bias = torch.randn(*rows, 44), torch.randn(outputs, 44), torch.randn(outputs)
    expected = F.linear(x.double(), weight.double(), bias.double())
    assert error(strassen.in_levels(x, weight, bias, levels), expected) < 2e-6


def test_a_massive_token_reaches_the_others_far_below_bfloat16_s_rounding():
    torch.manual_seed(0)
    x, weight, bias = torch.randn(64, 3072), torch.randn(64, 3072), torch.zeros(64)
    x[0, 5] = 3000
    expected = F.linear(x.double(), weight.double())
    found = strassen.in_levels(x, weight, bias, 2)
    assert max(map(error, found, expected)) < 2**-8 / 10


def test_the_model_gives_the_same_maps_by_strassen_s_products(tiny, monkeypatch):
    levels, whole = [], strassen.in_levels
    monkeypatch.setattr(strassen, "SHORTEST_HALF_PER_THREAD", 0)
    monkeypatch.setattr(strassen, "in_levels", lambda *x: levels.append(x[-1]) or whole(*x))
    pipe = Pipeline.from_pretrained(
        PARITY, device="cpu", runtime=lambda *x: TorchRuntime(*x, kernels=Kernels(strassen.linear))
    )
    found, expected = (x.perceive(PANORAMA, "albedo", **QUICK).albedo for x in (pipe, tiny))
    assert 2 in levels
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)


def attention_inputs():
    torch.manual_seed(0)
    return (torch.randn(2, n, 3, 64).transpose(1, 2) for n in (500, 3000, 3000))


@needs_x86
def test_chunked_attention_is_exact():
    query, key, value = attention_inputs()
    expected = F.scaled_dot_product_attention(query.double(), key.double(), value.double())
    torch.testing.assert_close(onednn.attention(query, key, value), expected.float())


@needs_x86
@pytest.mark.parametrize("case", ["plain", "outlying channel", "sink", "constant"])
def test_int8_attention_is_near_the_true_one(case):
    query, key, value = attention_inputs()
    if case == "outlying channel":
        query[..., 0], key[..., 0] = query[..., 0] / 30, key[..., 0] * 30 + 100
    if case == "sink":  # One key has half of the weight, and no other a whole code.
        query[..., 0], key[..., 0], key[:, :, 1, 0] = 8, 0, 8.5
        value[:, :, 1] = -1
        value += 0.5
    if case == "constant":
        query, key, value = (torch.ones_like(x) for x in (query, key, value))
    expected = F.scaled_dot_product_attention(query, key, value)
    found = int8_attention.attention(query, key, value)
    # Beside a sink, dither's noise alone is sqrt(255) of 510 codes; rounding would keep only it.
    assert (found - expected).square().mean().sqrt() < (0.05 if case == "sink" else 0.0015)


@needs_x86
def test_compiled_8_bit_blocks_use_it_and_stay_near_the_exact_result(tiny, monkeypatch):
    monkeypatch.setattr(int8_attention, "MIN_KEYS", 0)
    options = {"device": "cpu", "preset": Preset(quantize=True)}
    pipes = [tiny, *(Pipeline.from_pretrained(PARITY, compile=x, **options) for x in (False, True))]
    with torch.compiler.set_stance(force_backend="aot_eager"):
        exact, linears, both = (
            torch.tensor(x.perceive(PANORAMA, "albedo", **QUICK).albedo) for x in pipes
        )
    assert not torch.equal(both, linears)
    assert error(both, exact) < 1.5 * error(linears, exact)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc")
def test_freed_memory_is_reused_and_then_returned():
    def faults():
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        torch.ones(200 << 20, dtype=torch.uint8)
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    with heap.reused():
        within = min(faults() for _ in range(12))
    assert within < faults() / 10
