"""Binary PLY with the colours as shot and no backdrop. Y is up, in metres."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from omnix_sdk import equirect, images
from omnix_sdk.scene import grid
from omnix_sdk.scene.distance import working_distance
from omnix_sdk.scene.formats import Options
from omnix_sdk.scene.grid import Array

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

MAX_POINT_ROWS = 2048
PROPERTIES = {
    "position": "x y z",
    "normal": "nx ny nz",
    "colour": "red green blue",
    "guessed": "guessed",
}


def write(path: Path, scene: "Scene", options: Options) -> None:
    views = [(_points if options.points else _vertices)(view) for view in scene.views]
    counts = [len(view["position"]) for view in views]
    columns = {name: np.concatenate([view[name] for view in views]) for name in views[0]}
    if scene.guesses:
        columns["guessed"] = np.arange(sum(counts))[:, None] >= counts[0]
    types = {
        x: ("float", "<f4") if x in ("position", "normal") else ("uchar", "u1") for x in columns
    }
    vertices = np.empty(
        sum(counts), [(x, code, columns[x].shape[1:]) for x, (_, code) in types.items()]
    )
    header = ["ply", "format binary_little_endian 1.0", "comment metres, Y up"]
    header.append(f"element vertex {len(vertices)}")
    for name, values in columns.items():
        vertices[name] = values
        header += [f"property {types[name][0]} {axis}" for axis in PROPERTIES[name].split()]
    body = vertices.tobytes()
    if not options.points:
        corners = np.concatenate(
            [x.mesh.faces + sum(counts[:n]) for n, x in enumerate(scene.views)]
        )
        faces = np.empty(len(corners), [("sides", "u1"), ("corners", "<i4", 3)])
        faces["sides"], faces["corners"] = 3, corners
        header += [f"element face {len(faces)}", "property list uchar int vertex_indices"]
        body += faces.tobytes()
    path.write_bytes("\n".join([*header, "end_header\n"]).encode() + body)


def _vertices(scene: "Scene") -> dict[str, Array]:
    mesh, rgb = scene.mesh, scene.panorama.rgb
    # A vertex on a depth edge lies between two colours; its faces' centres do not.
    u, v = mesh.uv[mesh.faces].mean(axis=1).T
    seen = rgb[(v * rgb.shape[0]).astype(int), (u * rgb.shape[1]).astype(int) % rgb.shape[1]]
    sums = [np.bincount(mesh.faces.ravel(), np.repeat(channel, 3)) for channel in seen.T]
    colour = np.rint(np.stack(sums, axis=-1) / np.bincount(mesh.faces.ravel())[:, None])
    return {"position": mesh.vertices, "normal": mesh.normals, "colour": colour}


def _points(scene: "Scene") -> dict[str, Array]:
    """One for each pixel with a distance."""
    distance = working_distance(scene.panorama, MAX_POINT_ROWS)
    rows, known = len(distance), np.isfinite(distance)
    if scene.filled is not None:
        known &= grid.nearest(scene.filled, rows)
    local = equirect.rays(rows)[known] * distance[known, None]
    columns = {"position": local @ scene.rotation.T + scene.origin}
    if scene.panorama.normal is not None:
        normals = np.nan_to_num(grid.nearest(scene.panorama.normal, rows)[known])
        columns["normal"] = normals @ scene.rotation.T
    photo = images.resize(scene.panorama.picture(), 2 * rows, rows)
    return columns | {"colour": np.asarray(photo)[known]}
