"""The `omnix` command. Each verb checks its input and output before it loads a model."""

import argparse
import itertools
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from omnix_sdk import console, limits, panorama, photo, tasks
from omnix_sdk.maps import CHANNELS, DEFAULT_MAPS
from omnix_sdk.panorama import Panorama
from omnix_sdk.scene import formats, scene

if TYPE_CHECKING:
    from omnix_sdk.pipeline import Pipeline


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(_parser(), _dispatch, argv)


def _dispatch(args: argparse.Namespace) -> object:
    given = {name: value for name, value in vars(args).items() if value is not None}
    limits.check(**{name: given[name] for name in limits.RANGES if name in given})
    return args.run(args)


def _generate(args: argparse.Namespace) -> Path:
    prompt, image, _ = photo.read_request(args.prompt, args.image, args.fov)
    output = args.output or _unused("panorama")
    panorama.check_destination(output, [])
    _load(args).generate(prompt, image, fov=args.fov, **_sampling(args)).save(output)
    return output


def _perceive(args: argparse.Namespace) -> Path:
    maps = " ".join(args.maps).replace(",", " ").split()
    tasks.tasks_for(maps)
    source = Panorama.open(args.panorama)
    output = args.output or _unused(f"{args.panorama.resolve().stem}-maps")
    panorama.check_destination(output, [*source.maps, *maps])
    _load(args).perceive(source, maps, camera_rays=args.camera_rays, **_sampling(args)).save(output)
    return output


def _reconstruct(args: argparse.Namespace) -> Path:
    source = Panorama.open(args.panorama)
    if args.distance:
        source = replace(source, distance=args.distance, metric=True)
    output = args.output or _unused(args.panorama.resolve().stem, ".glb")
    options = formats.Options(args.unlit, args.points)
    formats.check_destination(output, options)
    names = "camera_height", "max_triangles", "calibrate", "refine", "level"
    shape = {name: getattr(args, name) for name in names}
    if not args.perceive or source.maps.keys() >= set(DEFAULT_MAPS):
        result = scene.Scene.from_panorama(source, **shape)
    else:
        result = _load(args).reconstruct(source, **shape, **_sampling(args))
    result.save(output, **options._asdict())
    print(result.report().table(), file=sys.stderr)  # Its notes have been logged.
    return output


def _load(args: argparse.Namespace) -> "Pipeline":
    from omnix_sdk.pipeline import Pipeline

    names = "model", "base", "adapters", "runtime", "engines", "device", "dtype"
    return Pipeline.from_pretrained(**{name: getattr(args, name) for name in names})


def _sampling(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("height", "steps", "seed", "progress")}


def _unused(stem: str, suffix: str = "") -> Path:
    """A name in the current folder, so that a default output never replaces anything."""
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in names if not (path := Path(name + suffix)).exists())


def _parser() -> argparse.ArgumentParser:
    parser = console.Parser(prog="omnix", description="From a photo or a prompt to a 3D scene.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        name: str, run: Callable[[argparse.Namespace], Path], summary: str, output: str
    ) -> Callable[..., object]:
        verb = commands.add_parser(name, help=summary, description=summary)
        verb.set_defaults(run=run)
        verb.add_argument("-o", "--output", type=Path, help=output)
        _add_model_options(verb.add_argument_group("model").add_argument)
        return verb.add_argument

    add = command(
        "generate",
        _generate,
        "make a panorama from text, a photo or both",
        "an image file or a folder (default: panorama)",
    )
    add("prompt", nargs="?", help="what the panorama shows")
    add("--image", type=Path, help="a photo to put at its centre")
    add("--fov", type=float, help="the photo's width in degrees (default: from EXIF, or 90)")

    source = {"type": Path, "help": "an equirectangular image, or a saved panorama's folder"}
    add = command(
        "perceive", _perceive, "predict a panorama's maps", "a folder (default: NAME-maps)"
    )
    add("panorama", **source)
    add(
        "--maps",
        nargs="+",
        default=DEFAULT_MAPS,
        metavar="MAP",
        help=f"any of {', '.join(CHANNELS)} (default: all but semantic)",
    )
    add("--camera-rays", action="store_true", help="condition normals on the camera's rays")

    add = command(
        "reconstruct",
        _reconstruct,
        "lift a panorama into 3D",
        f"a file ending in {', '.join(formats.WRITERS)} (default: NAME.glb)",
    )
    add("panorama", **source)
    add("--distance", type=Path, help="measured distance in metres, as a .npy file")
    add(
        "--camera-height",
        type=float,
        default=scene.CAMERA_HEIGHT,
        help="in metres; scales predicted distance (default: %(default)s)",
    )
    add("--max-triangles", type=int, default=scene.MAX_TRIANGLES, help="(default: %(default)s)")
    switch = {"action": argparse.BooleanOptionalAction}
    add("--perceive", **switch, default=True, help="predict the missing maps (default: on)")
    add("--calibrate", **switch, default=True, help="fix offset and turned normals (default: on)")
    add("--refine", **switch, help="remove bumps (default: on for predicted distance)")
    add("--level", **switch, help="make the floor horizontal (default: on for predicted distance)")
    add("--points", action="store_true", help="write a PLY as a point cloud")
    add("--unlit", action="store_true", help="show the panorama as shot, without materials")
    return parser


def _add_model_options(add: Callable[..., object]) -> None:
    console.add_checkpoint_options(add)
    add("--runtime", default="torch", help="torch, onnx or tensorrt (default: %(default)s)")
    add("--engines", type=Path, help="for onnx and tensorrt: a folder from omnix-export")
    add("--device", help="cpu, cuda, cuda:N, npu or mps (default: the best present)")
    add("--dtype", help="float32 or bfloat16 (default: bfloat16, but float32 on a CPU)")
    add("--height", type=int, help="working height, a multiple of 16 (default: the model's own)")
    add("--steps", type=int, help="denoising steps (default: the model's own)")
    add("--seed", type=int, default=0, help="(default: %(default)s)")
    console.add_progress_option(add)
