"""The files that a scene can be saved as, by suffix. Each writer loads at first use."""

import importlib
import importlib.util
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from omnix_sdk.errors import OmniXError
from omnix_sdk.files import atomic_with_companions, check_writable

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

WRITERS = {
    ".glb": "glb",
    ".obj": "obj",
    ".ply": "ply",
    **dict.fromkeys([".usd", ".usda", ".usdc", ".usdz"], "usd"),
    **dict.fromkeys([".xml", ".mjcf"], "mjcf"),
}


class Options(NamedTuple):
    unlit: bool
    points: bool


def check_destination(path: Path, options: Options) -> str:
    """Raise now whatever saving a scene at `path` would; return its writer's name."""
    writer = WRITERS.get(path.suffix.lower())
    if writer is None:
        raise OmniXError(f"Cannot write a scene as {path}. End the name in {', '.join(WRITERS)}.")
    if options.points and writer != "ply":
        raise OmniXError(f"Cannot write points as {path}. End the name in .ply.")
    if writer == "usd" and importlib.util.find_spec("pxr") is None:
        raise OmniXError(f"Writing {path} needs usd-core. Install omnix-sdk's `usd` extra.")
    check_writable(path, folder=False)
    return writer


def write(path: Path, scene: "Scene", options: Options) -> None:
    writer = importlib.import_module(f"{__name__}.{check_destination(path, options)}")
    with atomic_with_companions(path) as draft:
        writer.write(draft, scene, options)
