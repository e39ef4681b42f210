"""`omnix generate`, `perceive`, `complete` and `reconstruct`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from omnix_sdk import limits, masks, panorama, photo, tasks
from omnix_sdk.cli import options
from omnix_sdk.cli.options import PANORAMA, SAMPLING, SHAPING, SWITCH, load, picked, unused
from omnix_sdk.errors import OmniXError
from omnix_sdk.maps import DEFAULT_MAPS
from omnix_sdk.panorama import Panorama
from omnix_sdk.scene import Scene, formats


def add_commands(commands: options.Commands) -> None:
    add = commands.add("generate", _generate, "make a panorama from text, photos or both")
    add("prompt", nargs="?", help="what the panorama shows")
    add("-o", "--output", type=Path, help="an image file or a folder (default: panorama)")
    add("--image", type=Path, help="a photo to put at its centre")
    add(
        "--photo",
        nargs="+",
        action="append",
        default=[],
        metavar="FILE YAW [PITCH [FOV]]",
        help="a photo and where it looks, in degrees rightwards and upwards; repeat it for more",
    )
    add("--fov", type=float, help="a photo's width in degrees (default: from EXIF, or 90)")

    add = commands.add("perceive", _perceive, "predict a panorama's maps")
    add("panorama", **PANORAMA)
    add("-o", "--output", type=Path, help="a folder (default: NAME-maps)")
    options.add_map_options(add)

    add = commands.add("complete", _complete, "fill a region of a panorama and of its maps")
    add("panorama", **PANORAMA)
    add("-o", "--output", type=Path, help="an image file or a folder (default: NAME-complete)")
    add("--mask", type=Path, help="white or transparent where to fill (default: what is unknown)")
    tripod = {"type": float, "nargs": "?", "const": masks.TRIPOD_RADIUS, "dest": "radius"}
    add("--tripod", **tripod, help="fill so many degrees around straight down (default: %(const)s)")
    add("--prompt", help="what the panorama shows")
    add("--fill-adapters", **SWITCH, help="(default: used where the model has them)")

    add = commands.add("reconstruct", _reconstruct, "lift a panorama into 3D")
    add("panorama", **PANORAMA)
    add(
        "-o",
        "--output",
        type=Path,
        help=f"ending in {', '.join(formats.WRITERS)} (default: NAME.glb)",
    )
    add("--distance", type=Path, help="measured distance along the ray: EXR, NPY or 16-bit PNG")
    options.add_unit_option(add)
    options.add_shaping_options(add)
    add("--perceive", **SWITCH, default=True, help="predict the missing maps (default: on)")
    add("--points", action="store_true", help="write a PLY as a point cloud")
    add("--unlit", action="store_true", help="show the panorama as shot, without materials")


def _generate(args: argparse.Namespace) -> Path:
    photos = [photo.Photo(args.image)] * bool(args.image) + [_photo(*words) for words in args.photo]
    prompt, shots = photo.read_request(args.prompt, photos or None, args.fov)
    output = args.output or unused("panorama")
    panorama.check_destination(output, [])
    photos = [photo.Photo(*shot) for shot in shots]
    load(args).generate(prompt, photos or None, **picked(args, SAMPLING)).save(output)
    return output


def _photo(file: str, *angles: str) -> photo.Photo:
    try:
        return photo.Photo(Path(file), *map(float, angles))
    except (TypeError, ValueError) as error:
        raise OmniXError(
            f"--photo takes a file and up to three angles, not {' '.join(angles)!r}. "
            "Put the prompt before it."
        ) from error


def _perceive(args: argparse.Namespace) -> Path:
    wanted, source = options.wanted_maps(args), Panorama.open(args.panorama)
    output = args.output or unused(f"{args.panorama.resolve().stem}-maps")
    names = tasks.task_named(args.task).maps if args.task else wanted["maps"] or DEFAULT_MAPS
    panorama.check_destination(output, [*source.maps, *names])
    load(args).perceive(source, **wanted, **picked(args, SAMPLING)).save(output)
    return output


def _complete(args: argparse.Namespace) -> Path:
    source = Panorama.open(args.panorama)
    given = [args.mask] * bool(args.mask) + ([masks.tripod(args.radius)] if args.radius else [])
    if not given and source.unknown is None:
        raise OmniXError(f"No part of {args.panorama} is unknown. Give --mask or --tripod.")
    regions = [masks.read_mask(x, source.rgb.shape) for x in given]
    mask = regions[0] | regions[-1] if regions else None
    output = args.output or unused(f"{args.panorama.resolve().stem}-complete")
    panorama.check_destination(output, source.maps)
    settings = picked(args, [*SAMPLING, "prompt", "fill_adapters"])
    load(args).complete(source, mask, **settings).save(output)
    return output


def _reconstruct(args: argparse.Namespace) -> Path:
    if args.distance_unit and not args.distance:
        raise OmniXError("--distance-unit describes --distance. Give both, or neither.")
    measured = {"distance": args.distance, "distance_unit": args.distance_unit, "metric": True}
    if not args.distance:
        source = Panorama.open(args.panorama)
    elif args.panorama.is_dir():
        source = replace(Panorama.open(args.panorama), **measured)
    else:
        source = Panorama(args.panorama, **measured)
    output = args.output or unused(args.panorama.resolve().stem, ".glb")
    writing, shape = formats.Options(args.unlit, args.points), picked(args, SHAPING)
    formats.check_destination(output, writing)
    limits.triangles_per_viewpoint(args.max_triangles, args.viewpoints)
    if args.viewpoints and not args.perceive:
        raise OmniXError("--viewpoints needs the model. Leave out --no-perceive.")
    if not args.viewpoints and (not args.perceive or source.maps.keys() >= set(DEFAULT_MAPS)):
        result = Scene.from_panorama(source, **shape)
    else:
        result = load(args).reconstruct(source, **shape, **picked(args, [*SAMPLING, "viewpoints"]))
    result.save(output, **writing._asdict())
    print(result.report().table(), file=sys.stderr)  # Its notes have been logged.
    return output
