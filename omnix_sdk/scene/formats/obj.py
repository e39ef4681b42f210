"""Wavefront OBJ with an MTL that uses the common PBR extension. Y is up, in metres."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from omnix_sdk.scene.formats import Options
from omnix_sdk.scene.formats.assets import jpeg, plain_stem, png, put_beside, rows_of
from omnix_sdk.scene.materials import Textures, textured_parts

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene


def write(path: Path, scene: "Scene", options: Options) -> None:
    library = f"{plain_stem(path)}.mtl"
    materials, geometry, first = [], [f"mtllib {library}"], 1
    for (name, mesh, _, _), textures, lit in textured_parts(scene, options.unlit):
        put = partial(put_beside, path, prefix=f"{name}_")
        materials += [f"newmtl {name}", "Kd 1 1 1", *(_lit if lit else _unlit)(put, textures), ""]
        geometry += [
            f"o {name}",
            f"usemtl {name}",
            rows_of("v %.5f %.5f %.5f\n", mesh.vertices),
            rows_of("vt %.6f %.6f\n", mesh.uv_from_bottom),
            rows_of("vn %.4f %.4f %.4f\n", mesh.normals),
            rows_of("f %d/%d/%d %d/%d/%d %d/%d/%d\n", np.repeat(mesh.faces + first, 3, axis=1)),
        ]
        first += len(mesh.vertices)
    path.with_name(library).write_text("\n".join(materials))
    path.write_text("\n".join(geometry))


def _lit(put: Callable[[str, bytes], str], textures: Textures) -> list[str]:
    assert textures.albedo
    lines = ["illum 2", f"map_Kd {put('albedo.jpg', jpeg(textures.albedo))}"]
    if textures.finish:
        _, roughness, metallic = map(png, textures.finish.split())
        lines.append(f"map_Pr {put('roughness.png', roughness)}")
        lines.append(f"map_Pm {put('metallic.png', metallic)}")
    else:
        lines += ["Pr 1", "Pm 0"]
    if textures.relief:
        relief = put("normal.png", png(textures.relief))
        lines += [f"norm {relief}", f"map_Bump {relief}"]  # Blender reads only the second
    return lines


def _unlit(put: Callable[[str, bytes], str], textures: Textures) -> list[str]:
    return ["illum 0", f"map_Kd {put('photo.jpg', jpeg(textures.photo))}"]
