"""MuJoCo's MJCF. Z is up, in metres.

MuJoCo collides with a mesh's convex hull, which for a room is solid throughout. So the textured
mesh is only shown, and the collision is a floor plane and many convex prisms.
"""

from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np

from omnix_sdk.scene.colliders import colliders
from omnix_sdk.scene.formats import Options
from omnix_sdk.scene.formats.assets import plain_stem, png, put_beside, rows_of
from omnix_sdk.scene.grid import Array
from omnix_sdk.scene.materials import default_light, textured_parts
from omnix_sdk.scene.solids import convex_solids

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

TO_Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])  # from the right of a row vector
HIDDEN = "3"  # the group that MuJoCo's viewer leaves out


def write(path: Path, scene: "Scene", options: Options) -> None:
    root = Element("mujoco", model=plain_stem(path))
    assets, world = SubElement(root, "asset"), SubElement(root, "worldbody")
    _add_looks(assets, world, path, scene, options.unlit)

    shapes = colliders(scene)
    place = {"pos": f"0 0 {shapes.floor:.5f}", "size": "0 0 1", "group": HIDDEN}
    SubElement(world, "geom", place, name="omnix_floor", type="plane")
    for index, solid in enumerate(convex_solids(scene, shapes)):
        name = f"omnix_solid_{index}"
        SubElement(assets, "mesh", name=name, vertex=_numbers(solid @ TO_Z_UP), inertia="shell")
        SubElement(world, "geom", type="mesh", mesh=name, group=HIDDEN)

    origin, light = _numbers(scene.origin @ TO_Z_UP), default_light(scene)
    axes = _numbers(scene.rotation.T[:2] @ TO_Z_UP)
    SubElement(world, "camera", name="omnix_camera", pos=origin, xyaxes=axes, fovy="70")
    beam = {
        "dir": _numbers(light.direction @ TO_Z_UP),
        "directional": "true",
        "castshadow": "false",
    }
    SubElement(world, "light", beam, pos=origin, ambient="0.3 0.3 0.3", diffuse="0.4 0.4 0.4")
    indent(root)
    ElementTree(root).write(path, encoding="utf-8")


def _add_looks(assets: Element, world: Element, path: Path, scene: "Scene", unlit: bool) -> None:
    for (part, mesh, _, _), textures, lit in textured_parts(scene, unlit):
        if len(mesh.vertices) < 4:  # MuJoCo refuses a smaller mesh.
            continue
        name = f"omnix_{part}"
        colours = textures.albedo if lit and textures.albedo else textures.photo
        file = put_beside(path, f"{part}.png", png(colours))
        SubElement(assets, "texture", name=name, type="2d", file=file)
        SubElement(assets, "material", name=name, texture=name, emission="0" if lit else "1")
        arrays = {
            "vertex": _numbers(mesh.vertices @ TO_Z_UP),
            "normal": _numbers(mesh.normals @ TO_Z_UP),
            "texcoord": _numbers(mesh.uv),
            "face": rows_of("%d ", mesh.faces.ravel()),
        }
        SubElement(assets, "mesh", arrays, name=name, inertia="shell")
        shown_only = {"contype": "0", "conaffinity": "0", "group": "2"}
        SubElement(world, "geom", shown_only, name=name, type="mesh", mesh=name, material=name)


def _numbers(values: Array) -> str:
    return rows_of("%.5f ", values.ravel()).strip()
