"""Options that several subcommands share, and what they become."""

import argparse
import itertools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from omnix_sdk import console, tasks
from omnix_sdk.maps import CHANNELS, is_own_map
from omnix_sdk.scene import scene

if TYPE_CHECKING:
    from omnix_sdk.pipeline import Pipeline

Add = Callable[..., object]
SWITCH: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
PANORAMA: dict[str, Any] = {
    "type": Path,
    "help": "an equirectangular image, or a saved panorama's folder",
}
LOADING = (
    "model",
    "base",
    "adapters",
    "runtime",
    "engines",
    "device",
    "dtype",
    "preset",
    "memory",
    "compile",
)
SAMPLING = "height", "steps", "seed", "progress"
SHAPING = "camera_height", "max_triangles", "calibrate", "refine", "level"


class Commands:
    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self._commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(
        self,
        name: str,
        run: Callable[[argparse.Namespace], object],
        summary: str,
        runs_model: bool = True,
    ) -> Add:
        """Returns the function that adds the command's own options."""
        command = self._commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(run=run)
        add = command.add_argument_group("model").add_argument
        console.add_checkpoint_options(add)
        add("--device", help="cpu, cuda, cuda:N, npu or mps (default: the best present)")
        add("--dtype", help="float32 or bfloat16 (default: bfloat16, but float32 on a CPU)")
        if runs_model:
            _add_running_options(add)
        return command.add_argument


def _add_running_options(add: Add) -> None:
    add("--runtime", default="torch", help="torch, onnx or tensorrt (default: %(default)s)")
    add("--engines", type=Path, help="for onnx and tensorrt: a folder from omnix-export")
    add(
        "--preset",
        default="exact",
        help="exact, balanced, fast, or a file from omnix tune (default: exact)",
    )
    add("--memory", type=float, help="the most gigabytes to plan for (default: what is free)")
    add("--compile", **SWITCH, help="compile the blocks (default: when the job repays it)")
    add("--height", type=int, help="working height, a multiple of 16 (default: the model's own)")
    add("--steps", type=int, help="denoising steps (default: the model's own)")
    add("--seed", type=int, default=0, help="(default: %(default)s)")
    console.add_progress_option(add)


def add_map_options(add: Add, default: str = "all but semantic") -> None:
    add(
        "--maps",
        nargs="+",
        metavar="MAP",
        help=f"any of {', '.join(CHANNELS)} (default: {default})",
    )
    add("--camera-rays", action="store_true", help="condition normals on the camera's rays")
    add("--task", help="in place of maps, a task that you trained, such as rgb_to_depth_normal")


def add_unit_option(add: Add) -> None:
    add("--distance-unit", help="m, cm, mm, or the metres in one unit; 16-bit files need it")


def add_shaping_options(add: Add) -> None:
    add(
        "--camera-height",
        type=float,
        default=scene.CAMERA_HEIGHT,
        help="in metres; scales predicted distance (default: %(default)s)",
    )
    add("--max-triangles", type=int, default=scene.MAX_TRIANGLES, help="(default: %(default)s)")
    add("--viewpoints", type=int, default=0, help="fill what is hidden, from so many more places")
    add("--calibrate", **SWITCH, default=True, help="fix offset and turned normals (default: on)")
    add("--refine", **SWITCH, help="remove bumps (default: on for predicted distance)")
    add("--level", **SWITCH, help="make the floor horizontal (default: on for predicted distance)")


def picked(args: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(args, name) for name in names}


def wanted_maps(args: argparse.Namespace) -> dict[str, Any]:
    """The arguments of `perceive`."""
    names = args.maps and " ".join(args.maps).replace(",", " ").split()
    if args.maps:
        tasks.tasks_for(
            names, own=filter(is_own_map, names) if console.has_own_adapters(args) else ()
        )
    if args.task:
        tasks.task_named(args.task)
    return {"maps": names, "camera_rays": args.camera_rays, "task": args.task}


def load(args: argparse.Namespace) -> "Pipeline":
    from omnix_sdk.pipeline import Pipeline

    return Pipeline.from_pretrained(**picked(args, LOADING))


def unused(stem: str, suffix: str = "") -> Path:
    """A name in the current folder, so that a default output never replaces anything."""
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in names if not (path := Path(name + suffix)).exists())
