import numpy as np
import pytest
import torch

from omnix_sdk import Pipeline, equirect, maps, metrics, tasks
from omnix_sdk.model import dit
from omnix_sdk.model.layout import Layout
from omnix_sdk.training import flow, loop
from omnix_sdk.training.nano import SHARES, Recipe, train
from omnix_sdk.training.raycast import render
from omnix_sdk.training.rooms import make_room
from tests.conftest import QUICK


def test_the_recipe_writes_an_ordinary_checkpoint(tmp_path):
    recipe = Recipe(
        vae_rooms=1,
        vae_steps=2,
        rooms=2,
        plain_rooms=3,
        clip_steps=2,
        steps=8,
        batch=1,
        compiled=False,
    )
    train(tmp_path / "model", tmp_path / "work", recipe, torch.device("cpu"))
    pipe = Pipeline.from_pretrained(tmp_path / "model", device="cpu")
    result = pipe.perceive(pipe.generate("a red office", **QUICK), maps.CHANNELS, **QUICK)
    assert result.maps.keys() == maps.CHANNELS.keys()
    assert SHARES.keys() == set(tasks.TASKS)


def test_training_lowers_the_flow_loss(tmp_path):
    torch.manual_seed(0)
    layout = Layout(1, 1, 2, 32, 64, 8, 8, True, (4, 14, 14))
    base = {key: tensor.requires_grad_() for key, tensor in flow.fresh_base(layout).items()}
    adapters = [flow.fresh_adapter(layout, {"x_embedder": 4}) for _ in range(2)]
    latents, prompt = [torch.randn(2, 16, 4, 8)] * 2, (torch.randn(2, 3, 8), torch.randn(2, 8))
    losses = []

    def loss_at(step):
        options = {"panoramic": True, "kernels": dit.Kernels(attention=flow.matmul_attention)}
        loss = flow.flow_loss(layout, base, adapters, latents, prompt, torch.ones(2), **options)
        losses.append(loss.item())
        return "flow", loss

    loop.optimise(
        base, lambda k: "blocks" in k, loss_at, steps=100, rate=0.03, state_file=tmp_path / "s"
    )
    assert losses[-1] < 0.6 * losses[0]


def test_a_stopped_run_continues_from_its_last_save(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SAVE_EVERY", 2)
    seen = []

    def run(stop_at):
        weights = {
            "w": torch.ones(2, 2, requires_grad=True),
            "b": torch.ones(2, requires_grad=True),
        }

        def loss_at(step):
            seen.append((step, weights["b"][0].item()))
            if step == stop_at:
                raise KeyboardInterrupt
            return "sum", (weights["w"] + weights["b"]).sum()

        loop.optimise(weights, bool, loss_at, steps=5, rate=1, state_file=tmp_path / "state")

    with pytest.raises(KeyboardInterrupt):
        run(stop_at=3)
    run(stop_at=None)
    assert [step for step, _ in seen] == [0, 1, 2, 3, 2, 3, 4]
    assert seen[4] == seen[2]


@pytest.mark.parametrize("seed", range(4))
def test_a_room_s_distance_and_normals_describe_one_surface(seed):
    rays = equirect.rays(128)
    room = render(make_room(seed), rays)
    points = rays * room["distance"][..., None]
    across, down = points[:-1, 1:] - points[:-1, :-1], points[1:, :-1] - points[:-1, :-1]
    agreement = (equirect.normalise(np.cross(down, across)) * room["normal"][:-1, :-1]).sum(-1)
    assert np.mean(agreement > 0.999) > 0.9
    assert points[..., 1].min() == pytest.approx(-make_room(seed).camera[1], abs=1e-4)


@pytest.mark.parametrize("stream", ["depth", "normal", "pbr", "albedo", "semantic"])
def test_decoding_undoes_encoding_and_distance_is_only_scaled(stream):
    room = render(make_room(0), equirect.rays(16))
    for name, values in maps.decode(stream, maps.encode(stream, room)).items():
        scale = room["distance"].max() if name == "distance" else 1
        np.testing.assert_allclose(values * scale, room[name], atol=1e-5)


def test_metrics_match_worked_examples():
    assert metrics.abs_rel(np.array([3, 4, 8]), np.array([1, 2, 4])) == pytest.approx(0.5 / 3)
    assert metrics.mean_angle(np.eye(3)[:2], np.eye(3)[[0, 0]]) == pytest.approx(45)
    assert metrics.psnr(np.full(4, 0.1), np.zeros(4)) == pytest.approx(20)
    assert metrics.seam_ratio(np.arange(4.0).reshape(1, 4, 1)) == pytest.approx(3)
