from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
import torch

from benchmarks.speed.shapes import SHAPES, write_random_model
from omnix_sdk import devices
from omnix_sdk.model.layout import Layout

Timer = Callable[..., Any]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--shape", choices=list(SHAPES), default="ci")
    parser.addoption("--heights", type=int, nargs="+", help="default: the shape's own")
    parser.addoption("--device")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    shape = SHAPES[metafunc.config.getoption("shape")]
    if "layout" in metafunc.fixturenames:
        metafunc.parametrize("layout", shape.layouts, ids=lambda x: f"{x.depth}blocks")
    if "height" in metafunc.fixturenames:
        metafunc.parametrize("height", metafunc.config.getoption("heights") or shape.heights)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # Our CPU steps leave a grown heap, which would spare the baseline its usual page faults.
    items.sort(key=lambda item: "baseline" not in item.name)


@pytest.fixture(scope="session")
def device(request: pytest.FixtureRequest) -> torch.device:
    return devices.choose_device(request.config.getoption("device"))


@pytest.fixture
def model(layout: Layout, device: torch.device, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.getbasetemp() / f"model-{layout.depth}"
    if not folder.exists():
        write_random_model(folder, layout, device)
    return folder


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory: pytest.TempPathFactory) -> Any:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMNIX_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def timed(benchmark: Any, request: pytest.FixtureRequest, device: torch.device) -> Timer:
    """Times `work` as one contender in a group; the other keywords go into the report."""

    def run(
        group: str, contender: str, work: Callable[[], Any], rounds: int | None = None, **facts: Any
    ) -> Any:
        def finished() -> Any:
            result = work()
            if device.type != "cpu":
                torch.accelerator.synchronize(device)
            return result

        rounds = rounds or SHAPES[request.config.getoption("shape")].rounds
        benchmark.group = group
        benchmark.extra_info.update(facts, contender=contender)
        if device.type == "cuda":
            torch.cuda.synchronize(device)
            torch.cuda.reset_peak_memory_stats(device)
        with torch.inference_mode():
            result = benchmark.pedantic(finished, rounds=rounds)
        if device.type == "cuda":
            benchmark.extra_info["peak_gb"] = torch.cuda.max_memory_allocated(device) / 1e9
        return result

    return run


def pytest_benchmark_update_machine_info(
    config: pytest.Config, machine_info: dict[str, Any]
) -> None:
    if (device := devices.choose_device(config.getoption("device"))).type == "cuda":
        machine_info["gpu"] = torch.cuda.get_device_name(device)
