"""The time and peak memory of a whole process, on Linux."""

import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

# A child starts with its parent's peak, so a small process in between does the measuring.
GO_BETWEEN = (
    "import resource, subprocess, sys; status = subprocess.call(sys.argv[1:]); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(status)"
)


class Usage(NamedTuple):
    seconds: float
    gb: float  # of its largest process


def measure(
    command: Sequence[str],
    folder: Path | None = None,
    client: Callable[["subprocess.Popen[str]"], None] | None = None,
) -> Usage:
    """A server is timed until its `client` returns, and then stopped."""
    start, words = time.perf_counter(), [sys.executable, "-c", GO_BETWEEN, *command]
    pipe = subprocess.PIPE
    with subprocess.Popen(words, cwd=folder, stdout=pipe, stderr=pipe, text=True) as process:
        if client:
            try:
                client(process)
            finally:
                seconds = time.perf_counter() - start
                for child in psutil.Process(process.pid).children():
                    child.send_signal(signal.SIGTERM)
        output, errors = process.communicate()
    if not client:
        seconds = time.perf_counter() - start
        if process.returncode:
            raise RuntimeError(f"{command} failed: {errors}")
    return Usage(seconds, int(output.split()[-1]) * 1024 / 1e9)
