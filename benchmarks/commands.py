"""Every command on small and large input, as whole processes: `python -m benchmarks.commands`."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from PIL import Image

from benchmarks.process import Usage, measure
from omnix_sdk import equirect, images
from omnix_sdk.training.procedural import make_scene, render

SIZES = {"small": (1024, 512), "large": (16384, 8192), "photo": (800, 600), "shot": (8000, 6000)}
FOLDERS = {"few": ("small", 4), "many": ("small", 100), "huge": ("large", 3)}
TRAIN = "train --task pano2depth --rank 8 -o OUT --data"
# What is timed, the sizes of its two inputs, and the two commands. OUT is a new name each time.
CASES = [
    ("`generate` from a photo", "800 x 600; 8000 x 6000",
     "generate --image photo.jpg -o OUT.jpg", "generate --image shot.jpg -o OUT.jpg"),
    ("`generate` from text", "128 rows; 512 rows",
     "generate kitchen -o OUT.jpg", "generate kitchen --height 512 -o OUT.jpg"),
    ("`perceive`", "1K; 16K", "perceive small.jpg -o small", "perceive large.jpg -o large"),
    ("`complete --tripod`", "1K; 16K",
     "complete small.jpg --tripod -o OUT.jpg", "complete large.jpg --tripod -o OUT.jpg"),
    ("`reconstruct`", "1K; 16K",
     "reconstruct small.jpg -o small.glb", "reconstruct large.jpg -o large.glb"),
    ("`reconstruct`, with the maps", "1K; 16K",
     "reconstruct small -o OUT.glb", "reconstruct large -o OUT.glb"),
    ("`view` a panorama, to its picture", "1K; 16K", "view small.jpg", "view large.jpg"),
    ("`view` a scene, to its picture", "1K; 16K", "view small.glb", "view large.glb"),
    ("`batch`", "4 of 1K; 100 of 1K", "batch few -o OUT", "batch many -o OUT"),
    ("`batch --verb reconstruct`", "4 of 1K; 3 of 16K",
     "batch few --verb reconstruct -o OUT", "batch huge --verb reconstruct -o OUT"),
    ("`batch --ray`", "4 of 1K; 100 of 1K", "batch few -o OUT --ray", "batch many -o OUT --ray"),
    ("`tune --maps distance --steps 8`", "1K; 16K",
     "tune small.jpg --maps distance --steps 8 -o OUT",
     "tune large.jpg --maps distance --steps 8 -o OUT"),
    ("`train`", "10 steps; 200 steps",
     f"{TRAIN} procedural:train:10 --steps 10", f"{TRAIN} procedural:train:200 --steps 200"),
    ("`eval`", "4 scenes; 100 scenes",
     "eval --data procedural:test:4", "eval --data procedural:test:100"),
]  # fmt: skip


def write_inputs(folder: Path) -> None:
    """A room with a camera's grain, which decides how fast files are coded."""
    room = Image.fromarray(
        images.to_bytes(render(make_scene("test", 1), equirect.rays(512))["rgb"])
    )
    for name, size in SIZES.items():
        grain = Image.effect_noise(size, 64).convert("RGB")
        Image.blend(room.resize(size), grain, 0.05).save(folder / f"{name}.jpg", quality=92)
    for name, (source, count) in FOLDERS.items():
        (folder / name).mkdir()
        for index in range(count):
            os.link(folder / f"{source}.jpg", folder / name / f"{index}.jpg")


def fetch_picture(viewer: "subprocess.Popen[str]") -> None:
    assert viewer.stdout
    url = viewer.stdout.readline().split()[0]
    build_opener(ProxyHandler({})).open(f"{url}maps/rgb").read()


def run(line: str, folder: Path) -> Usage:
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        words = shlex.split(line.replace("OUT", f"{Path(scratch).name}/out"))
        command = [sys.executable, "-m", "omnix_sdk", *words, "--model", "nano"]
        return measure(command, folder, fetch_picture if words[0] == "view" else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the rows that have one of these")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["OMNIX_CACHE"] = f"{scratch}/cache"
        write_inputs(folder := Path(scratch))
        for warming in "perceive small.jpg -o OUT", CASES[0][2]:
            run(warming, folder)
        print("| Command | Small; large | Seconds | Peak GB |\n|---|---|---|---|")
        for name, sizes, *lines in CASES:
            if not args.words or any(word in name for word in args.words):
                small, large = (run(line, folder) for line in lines)
                seconds = f"{small.seconds:.1f}; {large.seconds:.1f}"
                print(
                    f"| {name} | {sizes} | {seconds} | {small.gb:.1f}; {large.gb:.1f} |", flush=True
                )


if __name__ == "__main__":
    main()
