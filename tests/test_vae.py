"""Our VAE against diffusers'."""

import json

import pytest
import torch
from diffusers import AutoencoderKL

from omnix_sdk import OmniXError
from omnix_sdk.model.sources import Source
from omnix_sdk.model.vae import VAE
from tests.conftest import PARITY

CPU = torch.device("cpu")
LEVELS = {
    "down_block_types": ["DownEncoderBlock2D"] * 4,
    "up_block_types": ["UpDecoderBlock2D"] * 4,
}
FLUX = {"layers_per_block": 2, "use_quant_conv": False, "use_post_quant_conv": False}


@pytest.mark.parametrize(
    "options", [FLUX | {"shift_factor": 0.1}, {"mid_block_add_attention": False}]
)
@torch.no_grad()
def test_it_agrees_with_diffusers(tmp_path, options):
    torch.manual_seed(0)
    stock = AutoencoderKL(block_out_channels=(32, 64, 96, 96), **LEVELS, **options)
    stock.save_pretrained(tmp_path / "vae")
    vae, pictures = VAE.load(Source(tmp_path), CPU), torch.rand(2, 32, 48, 3)
    mean = stock.encode(2 * pictures.movedim(-1, 1).contiguous() - 1).latent_dist.mean
    latents = (mean - options.get("shift_factor", 0)) * stock.config.scaling_factor
    torch.testing.assert_close(vae.encode(pictures.numpy()), latents)
    torch.testing.assert_close(vae.decode(latents), (stock.decode(mean).sample + 1) / 2)


def test_another_kind_is_refused(tmp_path):
    config = json.loads((PARITY / "flux/vae/config.json").read_text()) | {"act_fn": "relu"}
    (tmp_path / "vae").mkdir()
    (tmp_path / "vae/config.json").write_text(json.dumps(config))
    with pytest.raises(OmniXError, match="not like FLUX's"):
        VAE.load(Source(tmp_path), CPU)
