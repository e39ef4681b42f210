"""The GPU's INT8 weights, on a CPU. torchao makes FP8 ones only on a GPU."""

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
    quantized = by_torchao(weight, fp8=False).cpu().to("cpu")
    print(float(torch.dist(linear(x, quantized, bias).float(), exact) / exact.norm()))
"""


def test_int8_products_are_near_the_true_ones():
    # Kept apart, since diffusers imports torchao wherever it is installed, which takes seconds.
    environment = os.environ | {"PYTHONPATH": str(TOOLS / "torchao")}
    assert 0 < float(run(sys.executable, "-c", SCRIPT, env=environment, cwd=ROOT)) < 0.03
