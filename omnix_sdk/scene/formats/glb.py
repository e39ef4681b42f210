"""Binary glTF, which also carries what `Scene.open` needs. `docs/formats.md` describes it."""

import io
import struct
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image
from scipy.spatial.transform import Rotation

from omnix_sdk import equirect, images, previews
from omnix_sdk.errors import OmniXError, one_line
from omnix_sdk.maps import as_fields
from omnix_sdk.panorama import Panorama
from omnix_sdk.scene import grid
from omnix_sdk.scene.distance import working_distance
from omnix_sdk.scene.formats import Options
from omnix_sdk.scene.formats.assets import jpeg, png
from omnix_sdk.scene.formats.container import Container
from omnix_sdk.scene.grid import Array
from omnix_sdk.scene.materials import MAX_DATA_ROWS, Textures, default_light, textured_parts
from omnix_sdk.scene.mesh import Mesh
from omnix_sdk.scene.report import Calibration

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

VERSION = 1
UNLIT, LIGHTS = "KHR_materials_unlit", "KHR_lights_punctual"
ATTRIBUTES = "POSITION", "NORMAL", "TANGENT", "TEXCOORD_0"
REPEAT, CLAMP = 10497, 33071
SKY_CODE = 65535  # in stored distance, where 0 is unknown


def write(path: Path, scene: "Scene", options: Options) -> None:
    glb, states = Container(), dict["Scene", dict[str, Any]]()
    glb.add("samplers", wrapS=REPEAT, wrapT=CLAMP)
    glb.tree["extensionsUsed"] = [LIGHTS]

    for (name, mesh, view, _), textures, lit in textured_parts(scene, options.unlit):
        state = states[view] = states.get(view) or _store_maps(glb, view, textures)
        material = _material(glb, state["pictures"], textures) if lit else _unlit(glb, state)
        arrays = *mesh[:2], np.insert(mesh.tangents, 3, 1, axis=1), mesh.uv
        primitive = {
            "attributes": dict(zip(ATTRIBUTES, map(glb.add_array, arrays), strict=True)),
            "indices": glb.add_array(mesh.faces.ravel()),
            "material": glb.add("materials", name=name, **material),
        }
        shape = glb.add("meshes", name=name, primitives=[primitive])
        glb.add("nodes", name=name, mesh=shape, extras={"guessed": view is not scene})

    lens = {"yfov": 1.2, "aspectRatio": 16 / 9, "znear": 0.05}
    glb.add(
        "nodes",
        name="camera",
        camera=glb.add("cameras", type="perspective", perspective=lens),
        translation=scene.origin.tolist(),
        rotation=Rotation.from_matrix(scene.rotation).as_quat().tolist(),
    )
    light = default_light(scene)
    lamp = {"type": "directional" if light.sun else "point", "intensity": light.intensity}
    glb.tree["extensions"] = {LIGHTS: {"lights": [{"name": "light", **lamp}]}}
    glb.add(
        "nodes",
        name="light",
        translation=scene.origin.tolist(),
        rotation=Rotation.align_vectors(light.direction, (0, 0, -1))[0].as_quat().tolist(),
        extensions={LIGHTS: {"light": 0}},
    )
    glb.tree["scene"] = glb.add("scenes", nodes=list(range(len(glb.tree["nodes"]))))
    state, *guesses = states.values()
    state |= {"version": VERSION, "guesses": guesses}
    glb.tree["asset"] = {"version": "2.0", "generator": "omnix-sdk", "extras": {"omnix": state}}
    glb.save(path)


def read(path: Path) -> list[dict[str, Any]]:
    """The fields of each view of the `Scene` that was saved at `path`."""
    try:
        glb = Container.open(path)
        state = glb.tree["asset"].get("extras", {}).get("omnix")
        if state is None:
            raise ValueError("another program wrote it")
        if state["version"] > VERSION:
            raise OmniXError(
                f"{path} has format version {state['version']}. Upgrade omnix-sdk to open it."
            )
        meshes = {mesh["name"]: _mesh(glb, mesh["primitives"][0]) for mesh in glb.tree["meshes"]}
        guesses = {f"guessed_{n}_": x for n, x in enumerate(state.get("guesses", ()), start=1)}
        return [_view(glb, x, meshes, prefix) for prefix, x in {"": state, **guesses}.items()]
    except (OSError, ValueError, LookupError, TypeError, AttributeError, struct.error) as error:
        raise OmniXError(
            f"Cannot open {path} as a scene: {one_line(error)}. Give a GLB from Scene.save."
        ) from error


def _view(
    glb: Container, state: dict[str, Any], meshes: dict[str, Mesh], prefix: str
) -> dict[str, Any]:
    done = state["calibration"]
    return {
        "mesh": meshes[f"{prefix}surface"],
        "backdrop": meshes.get(f"{prefix}backdrop"),
        "origin": np.array(state["origin"], np.float32).reshape(3),
        "rotation": np.array(state["rotation"], np.float32).reshape(3, 3),
        "panorama": _load_maps(glb, state),
        "calibration": Calibration(**done | {"notes": tuple(done["notes"])}),
        "filled": _picture(glb, state, "filled_mask") if prefix else None,
    }


def _picture(glb: Container, state: dict[str, Any], name: str) -> Array:
    data = io.BytesIO(glb.get_bytes(state["pictures"][name]))
    return np.asarray(Image.open(data, formats=["JPEG", "PNG"]))


def _texture(glb: Container, view: int, kind: str) -> dict[str, int]:
    image = glb.add("images", bufferView=view, mimeType=f"image/{kind}")
    return {"index": glb.add("textures", sampler=0, source=image)}


def _material(glb: Container, pictures: dict[str, int], textures: Textures) -> dict[str, Any]:
    pbr: dict[str, Any] = {"baseColorTexture": _texture(glb, pictures["albedo"], "jpeg")}
    if textures.finish:
        pbr["metallicRoughnessTexture"] = _texture(glb, pictures["finish"], "png")
    else:
        pbr["metallicFactor"] = 0
    material = {"pbrMetallicRoughness": pbr}
    if textures.relief:
        material["normalTexture"] = _texture(glb, glb.add_bytes(png(textures.relief)), "png")
    return material


def _unlit(glb: Container, state: dict[str, Any]) -> dict[str, Any]:
    glb.tree["extensionsUsed"] = [LIGHTS, UNLIT]
    pbr = {"baseColorTexture": _texture(glb, state["pictures"]["rgb"], "jpeg"), "metallicFactor": 0}
    return {"pbrMetallicRoughness": pbr, "extensions": {UNLIT: {}}}


def _mesh(glb: Container, primitive: dict[str, Any]) -> Mesh:
    vertices, normals, tangents, uv = (
        glb.get_array(primitive["attributes"][x]) for x in ATTRIBUTES
    )
    faces = glb.get_array(primitive["indices"]).reshape(-1, 3)
    if faces.max() >= len(vertices):
        raise ValueError("its triangles are damaged")
    return Mesh(vertices, normals, tangents[:, :3], uv, faces)


def _store_maps(glb: Container, scene: "Scene", textures: Textures) -> dict[str, Any]:
    panorama = scene.panorama
    logs = np.log(working_distance(panorama, MAX_DATA_ROWS))
    near, far = np.percentile(logs[np.isfinite(logs)], [0, 100]).tolist()
    codes = np.nan_to_num(1.5 + (logs - near) / (far - near + 1e-6) * (SKY_CODE - 2))
    files = {
        "rgb": jpeg(textures.photo),
        "distance": png(Image.fromarray(codes.clip(0, SKY_CODE).astype(np.uint16))),
        "albedo": textures.albedo and jpeg(textures.albedo),
        "finish": textures.finish and png(textures.finish),
    }
    for name, mask in {"filled_mask": scene.filled, "unknown_mask": panorama.unknown}.items():
        if mask is not None:
            files[name] = png(Image.fromarray(mask))
    for name in panorama.maps.keys() & {"normal", "semantic", *panorama.extra}:
        values = panorama.maps[name]
        values = grid.nearest(values, min(len(values), MAX_DATA_ROWS))
        files[name] = png(previews.preview(name, values))
    return {
        "origin": scene.origin.tolist(),
        "rotation": scene.rotation.tolist(),
        "calibration": asdict(scene.calibration),
        "history": panorama.history,
        "maps": list(panorama.maps),
        "logDistanceRange": [near, far],
        "pictures": {name: glb.add_bytes(data) for name, data in sorted(files.items()) if data},
    }


def _load_maps(glb: Container, state: dict[str, Any]) -> Panorama:
    picture = partial(_picture, glb, state)

    def load(name: str) -> Array:
        if name in ("roughness", "metallic"):
            return picture("finish")[..., 1 if name == "roughness" else 2]
        if name == "normal":
            vectors = 2 * images.to_unit(picture(name), name) - 1
            unknown = (vectors == -1).all(axis=-1, keepdims=True)
            return np.where(unknown, np.nan, equirect.normalise(vectors))
        if name == "distance":
            codes, (near, far) = picture(name), state["logDistanceRange"]
            metres = np.exp(near + (codes - 1.0) / (SKY_CODE - 2) * (far - near + 1e-6))
            return np.select([codes == 0, codes == SKY_CODE], [np.nan, np.inf], metres)
        return picture(name)

    maps = {name: load(name) for name in state["maps"]}
    unknown = picture("unknown_mask") if "unknown_mask" in state["pictures"] else None
    return Panorama(
        picture("rgb"), **as_fields(maps), unknown=unknown, metric=True, history=state["history"]
    )
