"""The `omnix-export` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from omnix_export.request import GPUS, PRECISIONS, Request
from omnix_sdk import console
from omnix_sdk.errors import OmniXError
from omnix_sdk.storage import MANIFEST
from omnix_sdk.tasks import RELEASED_TASKS, TASKS, task_named

NAMES = ", ".join(task.name for task in RELEASED_TASKS)


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(_parser(), _export, argv)


def _export(args: argparse.Namespace) -> str:
    for name in args.task:
        if name != "all" and task_named(name) not in TASKS and not console.has_own_adapters(args):
            raise OmniXError(f"Unknown task {name!r}. Choose all, or any of {NAMES}.")
    request = Request(
        tasks=args.task,
        out=args.out,
        heights=args.height,
        precision=args.precision,
        calibration=[path for given in args.calibration for path in _panoramas_in(given)],
        shared=args.shared,
        trt=args.trt,
        gpus=sorted({f"sm{name.lower().strip('sm_').replace('.', '')}" for name in args.gpu}),
        blocks_per_group=args.blocks_per_group,
        progress=args.progress,
    )
    from omnix_export.exporter import export

    return "\n".join(export(request, args.model, args.base, args.adapters))


def _panoramas_in(path: Path) -> list[Path]:
    if not path.is_dir() or (path / MANIFEST).exists():
        return [path]
    return sorted(path.glob("[!.]*")) or [path]


def heights(text: str) -> tuple[int, int]:
    low, _, high = text.partition(":")
    return int(low), int(high or low)


def _parser() -> argparse.ArgumentParser:
    summary = "Export the DiT for the onnx and tensorrt runtimes. Run it again to resume."
    parser = console.Parser(prog="omnix-export", description=summary)
    add = parser.add_argument
    many: dict[str, Any] = {"action": "extend", "nargs": "+"}
    add("--task", **many, required=True, help=f"all, or any of {NAMES}, or NAME-fill")
    add("--out", type=Path, default=Path("engines"), help="a folder (default: %(default)s)")
    add("--trt", action="store_true", help="go on from ONNX to TensorRT engines")
    add("--shared", action="store_true", help="one export for all tasks with as many streams")
    add("--height", type=heights, help="a height, or LOW:HIGH (default: the model's own)")
    add("--precision", "--dtype", help=f"{', '.join(PRECISIONS)} (default: the checkpoint's own)")
    add("--calibration", **many, type=Path, default=[], help="for fp8: panoramas, or their folder")
    add("--gpu", **many, default=[], help=f"for tensorrt-rtx: any of {', '.join(GPUS)}")
    add("--blocks-per-group", type=int, help="fewer need less RAM (default: 2 GiB of weights)")
    console.add_progress_option(add)
    console.add_checkpoint_options(parser.add_argument_group("model").add_argument)
    return parser
