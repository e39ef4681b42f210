"""What each numeric setting may be. No torch here, so commands can refuse a value at once."""

from numbers import Integral, Real
from typing import Any, NamedTuple

from omnix_sdk.errors import OmniXError


class Range(NamedTuple):
    """From `low` to `high`, in whole multiples of `step` if there is one."""

    low: float
    high: float
    step: int | None = None


MAX_PIXELS = 16384 * 8192
MIN_GUESS_TRIANGLES = 200
RANGES = {
    "height": Range(32, 2048, 16),
    "steps": Range(1, 1000, 1),
    "evaluations": Range(1, 1000, 1),
    "refresh_every": Range(1, 1000, 1),
    "merge_padding": Range(1, 512, 1),
    "memory": Range(0.001, 100_000),
    "yaw": Range(-360, 360),
    "pitch": Range(-90, 90),
    "viewpoints": Range(0, 64, 1),
    "radius": Range(0, 180),
    "port": Range(0, 65535, 1),
    "training_steps": Range(1, 10**9, 1),
    "rate": Range(1e-9, 1),
    "rank": Range(1, 1024, 1),
    **dict.fromkeys(["batch", "micro_batch", "masks", "workers"], Range(1, 65536, 1)),
    **dict.fromkeys(["save_every", "limit"], Range(1, 10**9, 1)),
    **dict.fromkeys(["max_abs_rel", "max_degrees", "min_psnr"], Range(0, 180)),
    "seed": Range(0, 2**64 - 1, 1),
    "fov": Range(1, 170),
    "camera_height": Range(0.01, 1000),
    "max_triangles": Range(100, 10_000_000, 1),
}


def check_size(name: str, width: int, height: int) -> None:
    if not 0 < width * height <= MAX_PIXELS:
        raise OmniXError(f"{name} is {width} x {height}. The limit is 1 to 16384 x 8192 pixels.")


def triangles_per_viewpoint(max_triangles: int, viewpoints: int) -> int:
    """Guessed surface gets two fifths of a scene's budget."""
    each = 2 * max_triangles // (5 * viewpoints) if viewpoints else 0
    if viewpoints and each < MIN_GUESS_TRIANGLES:
        least = 5 * viewpoints * MIN_GUESS_TRIANGLES // 2
        raise OmniXError(f"{viewpoints} viewpoints need max_triangles of at least {least}.")
    return each


def check(**settings: Any) -> None:
    """Refuse a setting outside its range."""
    for name, value in settings.items():
        low, high, step = RANGES[name]
        numeric = isinstance(value, Integral if step else Real) and not isinstance(value, bool)
        if numeric and low <= value <= high and not (step and value % step):
            continue
        kind = {None: "a number", 1: "a whole number"}.get(step, f"a multiple of {step}")
        raise OmniXError(f"{name} must be {kind} from {low} to {high}, not {value!r}.")
