"""The GPU's 8-bit weights, as far as a CPU can run them."""

import os
import sys

from tests.consumers.conftest import ROOT, TOOLS, run

SCRIPT = """
import torch
from omnix_runtimes.quantize import by_torchao, with_int8

torch.manual_seed(0)
x, weight, bias = (torch.randn(shape).bfloat16() for shape in [(1, 32, 64), (48, 64), (48,)])
linear = with_int8(torch.nn.functional.linear)
exact = linear(x, weight, bias).float()
with torch.inference_mode():
    for fp8 in False, True:
        quantized = by_torchao(weight, fp8).cpu().to("cpu", non_blocking=True)
        print(float(torch.dist(linear(x, quantized, bias).float(), exact) / exact.norm()))
"""


def test_int8_and_fp8_products_are_near_the_true_ones():
    # Kept apart, since diffusers imports torchao wherever it is installed, which takes seconds.
    environment = os.environ | {"PYTHONPATH": str(TOOLS / "torchao")}
    int8, fp8 = map(float, run(sys.executable, "-c", SCRIPT, env=environment, cwd=ROOT).split())
    assert 0 < int8 < 0.03
    assert 0 < fp8 < 0.08
