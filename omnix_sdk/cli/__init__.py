"""The `omnix` command. Each subcommand checks its input and output before it loads a model."""

import argparse
from collections.abc import Sequence

from omnix_sdk import console, limits
from omnix_sdk.cli import learning, tools, verbs
from omnix_sdk.cli.options import Commands
from omnix_sdk.presets import as_preset


def main(argv: Sequence[str] | None = None) -> int:
    parser = console.Parser(prog="omnix", description="From a photo or a prompt to a 3D scene.")
    commands = Commands(parser)
    for module in verbs, tools, learning:
        module.add_commands(commands)
    return console.run(parser, _dispatch, argv)


def _dispatch(args: argparse.Namespace) -> object:
    given = {name: value for name, value in vars(args).items() if value is not None}
    limits.check(**{name: given[name] for name in limits.RANGES if name in given})
    as_preset(given.get("preset", "exact"))
    return args.run(args)
