"""Peak RAM, time and disk of `omnix-export` at real width: `python -m benchmarks.export --trt`.

Options that it does not know go to the exporter. It runs on Linux only.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from omnix_sdk.model.layout import Layout

FULL_DEPTH = Layout().depth


def write_model(folder: Path, depth: int) -> None:
    import torch

    from benchmarks.speed.shapes import write_random_model

    write_random_model(folder, Layout(depth // 3, depth - depth // 3), torch.device("cpu"))


def measure(folder: Path, depth: int, options: list[str]) -> tuple[float, float, float]:
    """Peak gigabytes of RAM, seconds, and gigabytes written."""
    # A child starts with its parent's peak, so this process must never hold the model.
    writer = multiprocessing.Process(target=write_model, args=(folder, depth))
    writer.start()
    writer.join()
    command = [sys.executable, "-m", "omnix_export", "--task", "pano2normal", *options]
    start = time.perf_counter()
    child = subprocess.Popen([*command, "--model", folder, "--out", folder / "out"], stdout=2)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit("The export failed.")
    written = sum(file.stat().st_size for file in (folder / "out").rglob("*"))
    return usage.ru_maxrss * 1024 / 1e9, time.perf_counter() - start, written / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--depths", type=int, nargs="+", default=[12, 18], help="a third are double"
    )
    args, options = parser.parse_known_args()
    print("| Blocks | Peak RAM, GB | Seconds | Disk, GB |\n|---|---|---|---|")
    for depth in args.depths:
        with tempfile.TemporaryDirectory() as scratch:
            memory, seconds, disk = measure(Path(scratch), depth, options)
        print(f"| {depth} | {memory:.1f} | {seconds:.0f} | {disk:.1f} |", flush=True)
    scale = FULL_DEPTH / depth
    print(f"| {FULL_DEPTH}, in proportion | | {seconds * scale:.0f} | {disk * scale:.0f} |")


if __name__ == "__main__":
    main()
