"""Throw a ball into a scene in MuJoCo, and draw its path on the panorama.

python examples/bounce_in_mujoco.py out/demo/room.glb out/ball
"""

import sys
from pathlib import Path

import mujoco
import numpy as np
from PIL import ImageDraw

from omnix_sdk import Scene, equirect

RADIUS = 0.08

scene, out = Scene.open(sys.argv[1]), Path(sys.argv[2])
scene.save(out / "room.xml")

world = mujoco.MjSpec.from_file(str(out / "room.xml"))
ball = world.worldbody.add_body(pos=[0, 0.4, scene.origin[1] - 0.2])
ball.add_freejoint()
ball.add_geom(size=[RADIUS, 0, 0], solref=[-20_000, -20], priority=1)  # stiff and lively
model = world.compile()
data = mujoco.MjData(model)
data.qvel[:3] = 2.0, 2.5, 1.0

picture = scene.panorama.picture().resize((1024, 512))
while data.time < 4:
    mujoco.mj_step(model, data, nstep=10)
    x, y, z = data.qpos[:3]  # MuJoCo's Z is up
    offset = (np.array([x, z, -y]) - scene.origin) @ scene.rotation
    row, column = equirect.pixel_of(offset, picture.height)
    size = 0.3 * RADIUS / float(np.linalg.norm(offset)) * picture.height / np.pi
    ImageDraw.Draw(picture).circle((int(column), int(row)), size, "orangered", "white")
picture.save(out / "path.png")
print(f"After 4 s the ball is at {data.qpos[:3].round(2)}. Its path: {out / 'path.png'}")
