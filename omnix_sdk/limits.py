"""What each numeric setting may be. No torch here, so commands can refuse a value at once."""

from numbers import Integral, Real
from typing import Any, NamedTuple

from omnix_sdk.errors import OmniXError


class Range(NamedTuple):
    """From `low` to `high`, in whole multiples of `step` if there is one."""

    low: float
    high: float
    step: int | None = None


RANGES = {
    "height": Range(32, 2048, 16),
    "steps": Range(1, 1000, 1),
    "seed": Range(0, 2**64 - 1, 1),
    "fov": Range(1, 170),
    "camera_height": Range(0.01, 1000),
    "max_triangles": Range(100, 10_000_000, 1),
}


def check(**settings: Any) -> None:
    """Refuse a setting outside its range."""
    for name, value in settings.items():
        low, high, step = RANGES[name]
        numeric = isinstance(value, Integral if step else Real) and not isinstance(value, bool)
        if numeric and low <= value <= high and not (step and value % step):
            continue
        kind = {None: "a number", 1: "a whole number"}.get(step, f"a multiple of {step}")
        raise OmniXError(f"{name} must be {kind} from {low} to {high}, not {value!r}.")
