"""USD and USDZ, with UsdPreviewSurface materials and static colliders. Y is up, in metres."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdLux, UsdPhysics, UsdShade, UsdUtils, Vt

from omnix_sdk.scene.colliders import colliders
from omnix_sdk.scene.formats import Options
from omnix_sdk.scene.formats.assets import jpeg, png, put_beside
from omnix_sdk.scene.grid import Array
from omnix_sdk.scene.materials import Textures, default_light, textured_parts

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

Types = Sdf.ValueTypeNames
LAMP_RADIUS = 0.05


def write(path: Path, scene: "Scene", options: Options) -> None:
    if path.suffix.lower() != ".usdz":
        _write_layer(path, scene, options)
        return
    with tempfile.TemporaryDirectory(dir=path.parent) as loose:
        layer, package = Path(loose, "scene.usdc"), Path(loose, "scene.usdz")
        _write_layer(layer, scene, options)
        if not UsdUtils.CreateNewUsdzPackage(str(layer), str(package)):
            raise OSError("USD could not pack it")
        package.replace(path)


def _write_layer(path: Path, scene: "Scene", options: Options) -> None:
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.y)
    UsdGeom.SetStageMetersPerUnit(stage, 1)
    stage.SetDefaultPrim(UsdGeom.Xform.Define(stage, "/scene").GetPrim())
    UsdGeom.Scope.Define(stage, "/scene/materials")

    for (name, mesh, _, solid), textures, lit in textured_parts(scene, options.unlit):
        shape = _mesh(stage, name, mesh.vertices, mesh.faces)
        shape.CreateNormalsAttr(Vt.Vec3fArray.FromNumpy(mesh.normals))
        shape.SetNormalsInterpolation(UsdGeom.Tokens.vertex)
        st = UsdGeom.PrimvarsAPI(shape).CreatePrimvar("st", Types.TexCoord2fArray, "vertex")
        st.Set(Vt.Vec2fArray.FromNumpy(mesh.uv_from_bottom))
        material = _material(stage, name, path, textures, lit)
        UsdShade.MaterialBindingAPI.Apply(shape.GetPrim()).Bind(material)
        if solid:
            _make_solid(shape)
    _add_guards(stage, scene)
    _add_camera_and_light(stage, scene)
    # USD reads meaning into some characters of a file's name, so give it a plain one.
    plain = path.with_name(f"layer{path.suffix.lower()}")
    if not stage.GetRootLayer().Export(str(plain)):
        raise OSError("USD could not export it")
    plain.replace(path)


def _mesh(stage: Any, name: str, vertices: Array, faces: Array) -> Any:
    shape = UsdGeom.Mesh.Define(stage, f"/scene/{name}")
    points = Vt.Vec3fArray.FromNumpy(vertices.astype(np.float32))
    shape.CreatePointsAttr(points)
    shape.CreateExtentAttr(UsdGeom.PointBased.ComputeExtent(points))
    shape.CreateFaceVertexCountsAttr(Vt.IntArray.FromNumpy(np.full(len(faces), 3, np.int32)))
    shape.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(faces.ravel().astype(np.int32)))
    shape.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
    return shape


def _make_solid(mesh: Any) -> None:
    UsdPhysics.CollisionAPI.Apply(mesh.GetPrim())
    UsdPhysics.MeshCollisionAPI.Apply(mesh.GetPrim()).CreateApproximationAttr("none")


def _add_guards(stage: Any, scene: "Scene") -> None:
    """Unseen colliders that keep things from leaving through what the camera could not see."""
    shapes = colliders(scene)
    floor = UsdGeom.Plane.Define(stage, "/scene/floor")
    floor.CreateAxisAttr(UsdGeom.Tokens.y)
    floor.AddTranslateOp().Set((0, shapes.floor, 0))
    floor.CreatePurposeAttr(UsdGeom.Tokens.guide)
    UsdPhysics.CollisionAPI.Apply(floor.GetPrim())
    if len(shapes.fence):
        corners = shapes.fence.reshape(-1, 3)
        fence = _mesh(stage, "fence", corners, np.arange(len(corners)).reshape(-1, 3))
        fence.CreatePurposeAttr(UsdGeom.Tokens.guide)
        _make_solid(fence)


def _add_camera_and_light(stage: Any, scene: "Scene") -> None:
    pose = np.eye(4)
    pose[:3, :3], pose[3, :3] = scene.rotation.T, scene.origin
    camera = UsdGeom.Camera.Define(stage, "/scene/camera")
    camera.AddTransformOp().Set(Gf.Matrix4d(pose.tolist()))
    camera.CreateFocalLengthAttr(10.5)
    camera.CreateClippingRangeAttr((0.05, 1e5))
    light = default_light(scene)
    if light.sun:
        lamp = UsdLux.DistantLight.Define(stage, "/scene/light")
        turn = Gf.Rotation(Gf.Vec3d(0, 0, -1), Gf.Vec3d(*light.direction.tolist()))
        lamp.AddOrientOp().Set(Gf.Quatf(turn.GetQuat()))
        lamp.CreateNormalizeAttr(True)
        lamp.CreateIntensityAttr(light.intensity)
    else:
        lamp = UsdLux.SphereLight.Define(stage, "/scene/light")
        # Just above the camera, which would otherwise be inside it.
        lamp.AddTranslateOp().Set(tuple((scene.origin + np.array([0, 0.1, 0])).tolist()))
        lamp.CreateRadiusAttr(LAMP_RADIUS)
        lamp.CreateIntensityAttr(light.intensity / (np.pi * LAMP_RADIUS**2))


def _material(stage: Any, name: str, path: Path, textures: Textures, lit: bool) -> Any:
    material = UsdShade.Material.Define(stage, f"/scene/materials/{name}")

    def shader(label: str, kind: str) -> Any:
        node = UsdShade.Shader.Define(stage, material.GetPath().AppendChild(label))
        node.CreateIdAttr(kind)
        return node

    surface, reader = (
        shader("surface", "UsdPreviewSurface"),
        shader("st", "UsdPrimvarReader_float2"),
    )
    reader.CreateInput("varname", Types.String).Set("st")
    st = reader.CreateOutput("result", Types.Float2)
    material.CreateSurfaceOutput().ConnectToSource(surface.CreateOutput("surface", Types.Token))

    def texture(file: str, content: bytes, space: str) -> Any:
        node = shader(Path(file).stem, "UsdUVTexture")
        node.CreateInput("file", Types.Asset).Set(
            f"./{put_beside(path, file, content, name + '_')}"
        )
        node.CreateInput("st", Types.Float2).ConnectToSource(st)
        for key, value in {"wrapS": "repeat", "wrapT": "clamp", "sourceColorSpace": space}.items():
            node.CreateInput(key, Types.Token).Set(value)
        return node

    def feed(target: str, kind: Any, node: Any, channels: str) -> None:
        output = node.CreateOutput(channels, Types.Float3 if channels == "rgb" else Types.Float)
        surface.CreateInput(target, kind).ConnectToSource(output)

    surface.CreateInput("roughness", Types.Float).Set(1.0)
    if not (lit and textures.albedo):
        surface.CreateInput("diffuseColor", Types.Color3f).Set((0, 0, 0))
        feed(
            "emissiveColor",
            Types.Color3f,
            texture("photo.jpg", jpeg(textures.photo), "sRGB"),
            "rgb",
        )
        return material
    feed("diffuseColor", Types.Color3f, texture("albedo.jpg", jpeg(textures.albedo), "sRGB"), "rgb")
    if textures.finish:
        finish = texture("finish.png", png(textures.finish), "raw")
        feed("roughness", Types.Float, finish, "g")
        feed("metallic", Types.Float, finish, "b")
    if textures.relief:
        relief = texture("normal.png", png(textures.relief), "raw")
        relief.CreateInput("scale", Types.Float4).Set((2, 2, 2, 1))
        relief.CreateInput("bias", Types.Float4).Set((-1, -1, -1, 0))
        feed("normal", Types.Normal3f, relief, "rgb")
    return material
