from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from benchmarks.analytic import World, cast
from omnix_sdk import Scene, equirect
from tests.consumers.conftest import ROOT, TOOLS, run

BLENDER, WATTS = TOOLS / "bin/python", 100


def with_ripples(normal, rays):
    """Normals that leave the surface's by up to 20 degrees, as only a normal map can show."""
    return equirect.normalise(normal + 0.2 * np.sin(12 * rays[..., [1, 2, 0]]))


@pytest.mark.parametrize("offset", [(0.4, 0.5, 0.3), (-0.5, -0.2, 0.1)])
def test_cycles_under_a_moved_light_agrees_with_lambert(offset, tmp_path):
    world = World(43)
    exact = world.exact(512)
    normal = with_ripples(exact.normal, equirect.rays(512))
    matte = {"roughness": np.ones((4, 8)), "metallic": np.zeros((4, 8))}
    panorama = replace(exact, normal=normal, **matte)
    scene = Scene.from_panorama(panorama, max_triangles=20_000, calibrate=False)
    scene.save(tmp_path / "room.glb")
    script = Path(__file__).with_name("render_panorama.py")
    run(BLENDER, script, tmp_path / "room.glb", tmp_path / "x.npy", *scene.origin + offset, WATTS)

    rays = equirect.rays(128)
    true = world.maps(rays)
    to_lamp = offset - rays * true["distance"][..., None]
    albedo = ((true["albedo"] + 0.055) / 1.055) ** 2.4

    reach = np.linalg.norm(to_lamp, axis=-1)
    unblocked = cast(scene.mesh, scene.origin + offset, -to_lamp / reach[..., None]).distance
    lit = np.abs(unblocked - reach) < 0.02

    def error_with(normal):
        light = (normal * to_lamp).sum(-1).clip(1e-3) / reach**3
        expected = albedo.mean(axis=-1) * light * WATTS / (4 * np.pi**2)
        return np.abs(np.load(tmp_path / "x.npy").mean(axis=-1) / expected - 1)[lit]

    error = error_with(with_ripples(true["normal"], rays))
    print(f"median {np.median(error):.4f}, within 10%: {np.mean(error < 0.1):.3f}")
    assert np.median(error) < 0.03
    assert np.mean(error < 0.1) > 0.9  # the rest lies on edges, or in grazing light
    assert lit.mean() > 0.8
    assert np.median(error_with(true["normal"])) > 2 * np.median(error)


@pytest.mark.parametrize(("motion", "name"), [("walk", "outdoors"), ("relight", "exact")])
def test_the_example_renders_well_lit_frames_that_differ(scenes, motion, name, tmp_path):
    scenes[name].save(tmp_path / "room.glb")
    example = ROOT / "examples/render_in_blender.py"
    run(BLENDER, example, motion, tmp_path / "room.glb", tmp_path, "--frames", 2, "--width", 96)
    first, second = (np.array(Image.open(tmp_path / f"00{n}.png"), float)[..., :3] for n in (0, 1))
    assert 50 < first.mean() < 220
    assert np.abs(first - second).mean() > 1
