"""What the `omnix` and `omnix-export` commands share."""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from omnix_sdk.errors import OmniXError, one_line


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog.split()[0]}: error: {message}. See {self.prog} --help.\n")


def run(
    parser: argparse.ArgumentParser,
    action: Callable[[argparse.Namespace], object],
    argv: Sequence[str] | None,
) -> int:
    """Print the action's result, or its error on one line, and return the exit status."""
    try:
        print(action(parser.parse_args(argv)))
    except OmniXError as error:
        print(f"{parser.prog}: error: {one_line(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def add_checkpoint_options(add: Callable[..., object]) -> None:
    add("--model", help="nano, or a folder with flux/ and adapters/ (default: the released model)")
    add("--base", help="a FLUX checkpoint: a folder, a Hub id or nano")
    add(
        "--adapters",
        action="append",
        help="a folder or a Hub id; of several, the first that has a task",
    )


def has_own_adapters(args: argparse.Namespace) -> bool:
    """Only then can a task or a map that we do not know be anything but a typing mistake."""
    return bool(args.adapters) or args.model not in (None, "nano")


def add_progress_option(add: Callable[..., object]) -> None:
    switch = {"action": argparse.BooleanOptionalAction, "default": sys.stderr.isatty()}
    add("--progress", **switch, help="(default: on in a terminal)")
