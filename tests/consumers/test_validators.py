import json

import numpy as np
import pytest
from pxr import Usd, UsdGeom, UsdPhysics, UsdUtils, UsdValidation

from tests.consumers.conftest import TOOLS, run

VALIDATE = """
require("gltf-validator")
  .validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[1])))
  .then((report) => console.log(JSON.stringify(report.issues)));
"""


@pytest.mark.parametrize("unlit", [False, True])
def test_khronos_finds_no_error_or_warning(scene, unlit, tmp_path):
    scene.save(tmp_path / "scene.glb", unlit=unlit)
    issues = json.loads(run("node", "-e", VALIDATE, tmp_path / "scene.glb", cwd=TOOLS))
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"][:5]


@pytest.mark.parametrize("name", ["scene.usdz", "scene.usda", "my [1] scène@.usd"])
def test_usd_s_validators_pass(scene, name, tmp_path):
    scene.save(tmp_path / name)
    stage = Usd.Stage.Open(str(tmp_path / name))
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    errors = UsdValidation.ValidationContext(validators).Validate(stage)
    assert validators
    assert [error.GetMessage() for error in errors] == []
    assert UsdUtils.ComputeAllDependencies(str(tmp_path / name))[2] == []


def test_usd_states_its_frame_and_collides_with_all_but_the_sky(scenes, tmp_path):
    scenes["window"].save(tmp_path / "scene.usdc")
    stage = Usd.Stage.Open(str(tmp_path / "scene.usdc"))
    assert (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) == ("Y", 1)
    solid = {prim.GetName() for prim in stage.Traverse() if prim.HasAPI(UsdPhysics.CollisionAPI)}
    assert solid == {"surface", "floor", "fence"}
    assert stage.GetPrimAtPath("/scene/backdrop")
    points = UsdGeom.Mesh.Get(stage, "/scene/surface").GetPointsAttr().Get()
    np.testing.assert_array_equal(points, scenes["window"].mesh.vertices)
