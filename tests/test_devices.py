import sys
from types import SimpleNamespace

import pytest
import torch

from omnix_sdk import OmniXError, devices


def pretend(monkeypatch, **counts):
    for kind in "cuda", "mps":
        backend, count = getattr(torch, kind), counts.get(kind, 0)
        monkeypatch.setattr(backend, "is_available", lambda count=count: count > 0)
        monkeypatch.setattr(backend, "device_count", lambda count=count: count)


@pytest.mark.parametrize(
    ("counts", "kind", "dtype"),
    [
        ({}, "cpu", torch.float32),
        ({"mps": 1}, "mps", torch.bfloat16),
        ({"cuda": 2, "mps": 1}, "cuda", torch.bfloat16),
    ],
)
def test_the_best_device_is_chosen(monkeypatch, counts, kind, dtype):
    pretend(monkeypatch, **counts)
    device = devices.choose_device(None)
    assert (device.type, devices.choose_dtype(None, device)) == (kind, dtype)


def test_an_npu_is_found_through_torch_npu(monkeypatch, tmp_path):
    pretend(monkeypatch, mps=1)
    (tmp_path / "torch_npu.py").write_text("import torch\ntorch.npu.is_available = lambda: True")
    monkeypatch.syspath_prepend(tmp_path)
    npu = SimpleNamespace(is_available=lambda: False, device_count=lambda: 1)
    monkeypatch.setattr(torch, "npu", npu, raising=False)
    # Only the real torch_npu teaches `torch.device` its name.
    monkeypatch.setattr(torch, "device", str)
    assert devices.choose_device(None) == "npu"
    del sys.modules["torch_npu"]


@pytest.mark.parametrize("device", ["cuda:1", "mps", "npu", "tpu", "cuda:x", "cuda:-1", ""])
def test_a_device_that_is_not_there_is_named(monkeypatch, device):
    pretend(monkeypatch, cuda=1)
    with pytest.raises(OmniXError, match=f"device '?{device}"):
        devices.choose_device(device)
