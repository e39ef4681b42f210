"""Reading training data, and scoring against it."""

import json

import numpy as np
import pytest
import torch
import transformers
from PIL import Image
from safetensors.torch import save_file

from omnix_sdk import OmniXError, equirect, images, metrics
from omnix_sdk.training.data import open_dataset
from omnix_sdk.training.data.captions import Captioned
from omnix_sdk.training.lpips import STAGES, Lpips
from omnix_sdk.training.procedural import make_scene, render
from tests.conftest import PARITY, TINY, omnix

CPU = torch.device("cpu")
TRUE = render(make_scene("val", 0), equirect.rays(32))


def write(folder, **pictures):
    folder.mkdir(parents=True, exist_ok=True)
    for name, values in pictures.items():
        pixels = (
            (values * 1000).round().astype("u2") if name == "depth" else images.to_bytes(values)
        )
        Image.fromarray(pixels).save(folder / f"{name}.png")


def test_a_folder_of_samples_with_invalid_pixels_and_a_caption(tmp_path):
    valid = np.arange(32)[:, None].repeat(64, 1) >= 4
    write(
        tmp_path / "a",
        rgb=TRUE["rgb"],
        depth=TRUE["distance"],
        normal=(TRUE["normal"] + 1) / 2,
        roughness=TRUE["roughness"],
        valid=valid * 1.0,
    )
    (tmp_path / "a/caption.txt").write_bytes("\ufeffa café\r\nat night\r\n".encode())
    data = open_dataset(str(tmp_path), "", CPU, "mm")
    assert data.caption(0) == "a café at night"
    for name in "distance", "normal", "roughness":
        found = data.load(0, 32).maps[name]
        np.testing.assert_allclose(found[valid], TRUE[name][valid], atol=0.01)
        assert np.isnan(found[~valid]).all()
    with pytest.raises(OmniXError, match=r"rgb\.png.*distance_unit"):
        open_dataset(str(tmp_path), "", CPU).load(0, 32)


def test_structured3d_s_normals_come_into_our_frame(tmp_path):
    foreign = TRUE["normal"][..., [0, 2, 1]] * (1, -1, 1)
    folder = tmp_path / "scene_00000/2D_rendering/485142/panorama/full"
    write(folder, rgb_rawlight=TRUE["rgb"], depth=TRUE["distance"], normal=(foreign + 1) / 2)
    found = open_dataset(str(tmp_path), "", CPU).load(0, 32).maps
    np.testing.assert_allclose(found["normal"], TRUE["normal"], atol=0.01)
    np.testing.assert_allclose(found["distance"], TRUE["distance"], atol=1e-3)


def test_a_model_writes_only_the_missing_captions(tmp_path):
    tokenizer = transformers.AutoTokenizer.from_pretrained(PARITY / "flux/tokenizer")
    sizes = {
        "hidden_size": 16,
        "intermediate_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
    }
    words = {
        "vocab_size": len(tokenizer),
        "bos_token_id": 0,
        "sep_token_id": 1,
        "encoder_hidden_size": 16,
    }
    torch.manual_seed(0)
    config = transformers.BlipConfig(
        text_config=sizes | words, vision_config=sizes | {"image_size": 32}
    )
    transformers.BlipForConditionalGeneration(config).save_pretrained(tmp_path / "model")
    pictures = transformers.BlipImageProcessorPil(size={"height": 32, "width": 32})
    transformers.BlipProcessor(pictures, tokenizer).save_pretrained(tmp_path / "model")
    write(tmp_path / "data", a=TRUE["rgb"], b=TRUE["rgb"])
    (tmp_path / "data/a.txt").write_text("mine")
    data = Captioned(
        open_dataset(str(tmp_path / "data"), "", CPU),
        str(tmp_path / "model"),
        tmp_path / "kept",
        CPU,
    )
    assert data.caption(0) == "mine"
    assert [data.caption(1)] == [path.read_text() for path in (tmp_path / "kept").iterdir()] != [""]


def test_distance_metrics_match_a_worked_example():
    true, predicted = np.array([[1, 2, 4, np.nan, np.inf, 0]]), np.array([[3, 4, 8, 1, 1, 1.0]])
    expected = {"AbsRel": 0.5 / 3, "delta-1.25": 2 / 3, "MAE": 0.5 / 3, "RMSE": (0.25 / 3) ** 0.5}
    assert metrics.compare("distance", predicted, true) == pytest.approx(expected)
    assert metrics.compare("distance", 2 * true + 5, true, "affine")["RMSE"] == pytest.approx(0)


def test_other_metrics_match_worked_examples():
    angles = np.radians([[0, 10, 20, 90]])
    turned = np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=-1)
    expected = {"mean angle": 30, "median angle": 15, "under 5°": 0.25, "under 30°": 0.75}
    assert metrics.compare("normal", turned, turned[:, [0] * 4]) == pytest.approx(expected)
    assert metrics.compare(
        "roughness", np.array([[0.1, 1]]), np.array([[0, np.nan]])
    ) == pytest.approx({"PSNR": 20})


def test_lpips_matches_a_worked_example(tmp_path):
    """Each stage passes colours on, so red against green scores (2 + 3) in each of the five."""
    state = {
        "scaling_layer.shift": torch.zeros(1, 3, 1, 1),
        "scaling_layer.scale": torch.ones(1, 3, 1, 1),
    }
    for index, (name, _, _) in enumerate(STAGES):
        state[f"net.slice{name}.weight"] = torch.eye(3)[..., None, None]
        state[f"net.slice{name}.bias"] = torch.zeros(3)
        state[f"lin{index}.model.1.weight"] = torch.tensor([2.0, 3, 7]).view(1, 3, 1, 1)
    save_file(state, tmp_path / "lpips.safetensors")
    red, green = (np.tile(np.eye(3, dtype="f4")[n], (64, 64, 1)) for n in range(2))
    assert Lpips(tmp_path / "lpips.safetensors")(red, green) == pytest.approx(25)


def test_eval_prints_and_saves_the_paper_s_table(tmp_path, capsys):
    options = "--data", "procedural:ood:3", "--preset", "fast", "--align", "affine"
    assert omnix("eval", *TINY, *options, "-o", tmp_path / "scores.json") == 0
    assert "aligned by affine" in capsys.readouterr().out
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert list(scores["model"]["distance"]) == ["AbsRel", "delta-1.25", "MAE", "RMSE"]
    assert scores["mean_map"]["normal"]["mean angle"] < scores["model"]["normal"]["mean angle"]
