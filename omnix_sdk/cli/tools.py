"""`omnix view`, `batch`, `tune` and `doctor`."""

import argparse
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from omnix_sdk import images
from omnix_sdk.cli import options
from omnix_sdk.cli.options import LOADING, SHAPING, load, picked, unused
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.files import check_writable
from omnix_sdk.panorama import Panorama
from omnix_sdk.presets import Budget, as_preset
from omnix_sdk.scene import formats


def add_commands(commands: options.Commands) -> None:
    add = commands.add("view", _view, "look at a panorama or walk through a scene, in a browser")
    add("path", type=Path, help="an equirectangular image, a saved panorama's folder, or a GLB")
    add("--port", type=int, default=0, help="on 127.0.0.1 (default: a free one)")
    add(
        "--browser",
        **options.SWITCH,
        default=sys.stdout.isatty(),
        help="(default: on in a terminal)",
    )

    add = commands.add("batch", _batch, "run a verb on many inputs; run it again to resume")
    add("inputs", nargs="+", help="images, folders of them, or .txt lists: paths or fsspec URLs")
    add("-o", "--output", required=True, help="a folder or an fsspec URL")
    add("--verb", choices=["perceive", "reconstruct", "generate"], help="(default: perceive)")
    add("--prompts", action="store_true", help="the inputs are lists of prompts to generate from")
    add("--prompt", help="for generate from photos: what the panoramas show")
    add("--fov", type=float, help="for generate: the photos' width in degrees")
    add("--format", default="glb", choices=[x[1:] for x in formats.WRITERS], help="of scenes")
    add("--ray", nargs="?", const="", metavar="ADDRESS", help="use Ray: here, or on that cluster")
    add("--workers", type=int, help="for Ray (default: one for each GPU, or two on CPUs)")
    options.add_map_options(add)
    options.add_shaping_options(add)

    add = commands.add("tune", _tune, "find the fastest preset within an error budget")
    add("panoramas", nargs="+", type=Path, help="a few like those that you will use")
    add("-o", "--output", type=Path, help="the preset's file (default: preset.json)")
    options.add_map_options(add)
    add("--prompt", help="also measure generation, from this text")
    budget = Budget()
    add(
        "--max-abs-rel",
        type=float,
        default=budget.abs_rel,
        help="of distance (default: %(default)s)",
    )
    add(
        "--max-degrees",
        type=float,
        default=budget.degrees,
        help="of normals (default: %(default)s)",
    )
    add("--min-psnr", type=float, default=budget.psnr, help="of the rest (default: %(default)s)")

    commands.add(
        "doctor", _doctor, "check devices, runtimes, memory and downloads", runs_model=False
    )


def _view(args: argparse.Namespace) -> str:
    import webbrowser

    from omnix_sdk.viewer import Server, Session

    settings = picked(args, ["height", "steps", "seed"])
    with Server(Session(args.path, partial(load, args), settings), args.port) as server:
        print(f"{server.url} (Ctrl-C stops it)", flush=True)
        if args.browser:
            webbrowser.open(server.url)
        server.serve_forever()
    return server.url


def _batch(args: argparse.Namespace) -> str:
    from omnix_sdk import batch

    verb = args.verb or ("generate" if args.prompts else "perceive")
    if args.prompts and (verb != "generate" or args.prompt or args.fov):
        raise OmniXError(
            "--prompts generates from text alone. Leave out --verb, --prompt and --fov."
        )
    if args.workers and args.ray is None:
        raise OmniXError("--workers counts Ray's workers. Add --ray, or leave it out.")
    settings = (
        picked(args, ["height", "steps", "seed"])
        | {
            "perceive": options.wanted_maps(args),
            "reconstruct": picked(args, [*SHAPING, "viewpoints"]),
            "generate": {} if args.prompts else picked(args, ["prompt", "fov"]),
        }[verb]
    )
    loading: dict[str, Any] = picked(args, LOADING) | {"preset": as_preset(args.preset)}
    # Ray's workers have another working folder.
    for key in "model", "base", "engines":
        loading[key] = loading[key] and _absolute(loading[key])
    loading["adapters"] = args.adapters and [_absolute(x) for x in args.adapters]
    suffix = f".{args.format}" if verb == "reconstruct" else ""
    ray = None if args.ray is None else batch.Ray(args.ray or None, args.workers)
    recipe = batch.Recipe(verb, args.prompts, loading, settings, suffix)
    made, kept, failed = batch.run(args.inputs, args.output, recipe, ray, args.progress)
    summary = f"{args.output}: {made} made, {kept} kept from before"
    if failed:
        raise OmniXError(f"{summary}, and {len(failed)} failed. Mend those and run it again.")
    return summary


def _absolute(location: str | Path) -> str:
    return str(
        Path(location).resolve() if location != "nano" and Path(location).exists() else location
    )


def _tune(args: argparse.Namespace) -> Path:
    wanted, panoramas = options.wanted_maps(args), list(map(Panorama.open, args.panoramas))
    output = args.output or unused("preset", ".json")
    check_writable(output, folder=False)
    from omnix_sdk import tuning

    pipe, settings = load(args), picked(args, ["height", "seed"])
    settings["progress"] = False
    if args.steps:
        pipe.sampler.checkpoint.settings = replace(
            pipe.sampler.checkpoint.settings, steps=args.steps, perception_steps=0
        )

    own = pipe.sampler.checkpoint.settings
    # Shrinking a large panorama would be timed with every setting.
    rows = args.height or own.height
    panoramas = [
        replace(x, rgb=images.pixels_of(images.resize(x.rgb, 2 * rows, rows))) for x in panoramas
    ]

    def work(panorama: Panorama) -> dict[str, Floats]:
        result = pipe.perceive(panorama, **wanted, **settings)
        found = {name: result.maps[name] for name in result.history[-1]["maps"]}
        if args.prompt:
            found["generated"] = images.to_unit(pipe.generate(args.prompt, **settings).rgb, "rgb")
        return found

    steps = own.steps if args.prompt else own.perception_steps or own.steps
    presets = tuning.candidates(steps, pipe.sampler.parts)
    trials: list[tuning.Trial] = []
    for trial in tuning.trials(pipe, presets, [partial(work, x) for x in panoramas]):
        if not trials:
            print(tuning.heading(list(trial.errors)))
        trials.append(trial)
        print(tuning.row(trial, trials[0]), flush=True)
    budget = Budget(args.max_abs_rel, args.max_degrees, args.min_psnr)
    best = min([trials[0], *(x for x in trials if x.fits(budget))], key=lambda x: x.seconds)
    # The measured steps go with it, so that it means the same without --steps.
    replace(best.preset, steps=best.preset.steps or args.steps).save(output)
    print(f"\nThe fastest within the budget is {best.preset}. Give this file as --preset:")
    return output


def _doctor(args: argparse.Namespace) -> str:
    from omnix_sdk.doctor import examine

    findings = examine(**picked(args, ["model", "base", "adapters", "device", "dtype"]))
    return "\n".join(f"{subject:<22} {finding}" for subject, finding in findings)
