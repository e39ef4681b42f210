"""Render a scene's GLB while the camera moves, or while a light circles the room.

Run it with a Python that has `bpy`:

    python examples/render_in_blender.py walk out/demo/room.glb out/walk
    python examples/render_in_blender.py relight out/demo/room.glb out/relight
"""

import argparse
import math
from pathlib import Path
from typing import Any

import bpy

RADIUS = 0.7  # metres from where the panorama was taken


def open_scene(path: Path) -> tuple[Any, Any]:
    """Set up Cycles, and return the camera and the light that the file brings."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    # Blender's default takes candela literally, which leaves its default exposure dark.
    bpy.ops.import_scene.gltf(filepath=str(path), export_import_convert_lighting_mode="COMPAT")
    scene = bpy.context.scene
    scene.camera = bpy.data.objects["camera"]
    scene.render.engine = "CYCLES"
    scene.view_settings.view_transform = "Standard"
    scene.view_settings.exposure = -0.7  # room for the light that bounces
    return scene.camera, bpy.data.objects["light"]


def render(path: Path, width: int, height: int, samples: int) -> None:
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = width, height
    scene.cycles.samples = samples
    scene.render.filepath = str(path.resolve())
    bpy.ops.render.render(write_still=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Render a scene's GLB in Cycles.")
    parser.add_argument("motion", choices=["walk", "relight"])
    parser.add_argument("scene", type=Path)
    parser.add_argument("out", type=Path, help="a folder for the frames")
    parser.add_argument("--frames", type=int, default=12)
    parser.add_argument("--width", type=int, default=640)
    args = parser.parse_args()

    camera, light = open_scene(args.scene)
    mover = camera if args.motion == "walk" else light
    x, y, z = mover.location
    for frame in range(args.frames):
        angle = 2 * math.pi * frame / args.frames
        mover.location = x + RADIUS * math.cos(angle), y + RADIUS * math.sin(angle), z
        render(args.out / f"{frame:03}.png", args.width, args.width * 9 // 16, samples=16)


if __name__ == "__main__":
    main()
