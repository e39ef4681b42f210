"""In Blender: SCENE OUT.npy X Y Z WATTS renders direct light from a lamp at that glTF position."""

import math
import sys
from pathlib import Path

import bpy
import numpy as np

source, out = map(Path, sys.argv[1:3])
x, y, z, watts = map(float, sys.argv[3:])

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=str(source))
scene, light = bpy.context.scene, bpy.data.objects["light"]
light.location, light.data.energy, light.data.shadow_soft_size = (x, -z, y), watts, 0
# Without the gloss that every glTF material has, what is left is Lambert's law.
shader = bpy.data.materials["surface"].node_tree.nodes["Principled BSDF"]
shader.inputs["Specular IOR Level"].default_value = 0
scene.camera = bpy.data.objects["camera"]
scene.camera.data.type, scene.camera.data.panorama_type = "PANO", "EQUIRECTANGULAR"
scene.camera.data.latitude_min, scene.camera.data.latitude_max = -math.pi / 2, math.pi / 2
scene.render.engine = "CYCLES"
scene.cycles.max_bounces, scene.cycles.samples, scene.cycles.use_denoising = 0, 8, False
scene.cycles.filter_width = 0.01
scene.render.resolution_x, scene.render.resolution_y = 256, 128
scene.render.image_settings.file_format = "OPEN_EXR"
scene.render.filepath = str(out.with_suffix(".exr"))
bpy.ops.render.render(write_still=True)
pixels = bpy.data.images.load(scene.render.filepath).pixels[:]
np.save(out, np.reshape(pixels, (128, 256, 4))[::-1, :, :3])
