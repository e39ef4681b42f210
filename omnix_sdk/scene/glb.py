"""Write a mesh and its panorama's materials as binary glTF."""

from pathlib import Path
from typing import Any

from PIL import Image

from omnix_sdk import images
from omnix_sdk.panorama import Panorama
from omnix_sdk.scene.mesh import Mesh

MAX_TEXTURE_HEIGHT = 2048
UNLIT = "KHR_materials_unlit"


def write_glb(path: Path, mesh: Mesh, panorama: Panorama, unlit: bool) -> None:
    import trimesh

    # Without albedo the only colours have the light baked in, and must not be lit again.
    unlit = unlit or panorama.albedo is None
    material = trimesh.visual.material.PBRMaterial(name="panorama", **_material(panorama, unlit))
    # trimesh counts v from the bottom.
    visual = trimesh.visual.TextureVisuals(uv=mesh.uv * (1, -1) + (0, 1), material=material)
    surface = trimesh.Trimesh(
        mesh.vertices, mesh.faces, vertex_normals=mesh.normals, visual=visual, process=False
    )

    def finish(tree: dict[str, Any]) -> None:
        # Wrap around the seam, but not from pole to pole.
        tree["samplers"] = [{"wrapS": 10497, "wrapT": 33071}]
        for texture in tree["textures"]:
            texture["sampler"] = 0
        if unlit:
            tree["materials"][0]["extensions"] = {UNLIT: {}}
            tree["extensionsUsed"] = [UNLIT]

    scene = trimesh.Scene({"panorama": surface})
    path.write_bytes(scene.export(file_type="glb", include_normals=True, tree_postprocessor=finish))


def _material(panorama: Panorama, unlit: bool) -> dict[str, Any]:
    def texture(name: str, height: int) -> Image.Image:
        height = min(height, MAX_TEXTURE_HEIGHT)
        return images.resize(panorama.picture(name), 2 * height, height)

    colours = "rgb" if unlit else "albedo"
    material: dict[str, Any] = {
        "baseColorTexture": texture(colours, len(getattr(panorama, colours))),
        "roughnessFactor": 1.0,
        "metallicFactor": float(not unlit and panorama.metallic is not None),
    }
    finishes = {name: x for name, x in panorama.maps.items() if name in ("roughness", "metallic")}
    if finishes and not unlit:
        channels = {name: texture(name, max(map(len, finishes.values()))) for name in finishes}
        white = Image.new("L", next(iter(channels.values())).size, 255)
        # glTF reads roughness from green and metallic from blue.
        packed = [white, channels.get("roughness", white), channels.get("metallic", white)]
        material["metallicRoughnessTexture"] = Image.merge("RGB", packed)
    return material
