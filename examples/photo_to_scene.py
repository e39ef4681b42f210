"""From a photo to a panorama, its maps and a 3D scene, offline, with the bundled model."""

from pathlib import Path

from omnix_sdk import Pipeline

photo, out = Path(__file__).with_name("room.jpg"), Path("out/demo")

pipe = Pipeline.from_pretrained("nano")
pano = pipe.generate("a bright living room with a wooden floor", image=photo, seed=2)
pano = pipe.perceive(pano)
scene = pipe.reconstruct(pano)

pano.save(out)
scene.save(out / "room.glb")
print(f"Panorama: {out / 'rgb.png'}\nMaps:     {out / 'sheet.png'}\nScene:    {out / 'room.glb'}")
