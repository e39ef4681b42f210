"""Between pictures and FLUX latents, always in float32 so that distance keeps its precision."""

from typing import Any

import torch
from torch import Tensor

from omnix_sdk.equirect import Floats
from omnix_sdk.model.sources import Source
from omnix_sdk.model.tensors import TensorFiles

STRIDE = 8  # pixels per latent cell


class VAE:
    def __init__(self, autoencoder: Any) -> None:
        self._autoencoder = autoencoder.eval()
        self._scale: float = autoencoder.config.scaling_factor
        self._shift: float = autoencoder.config.shift_factor or 0.0

    @classmethod
    def load(cls, source: Source, device: torch.device, channels_last: bool = False) -> "VAE":
        """`channels_last` is faster on a CPU, and a little less precise."""
        from diffusers import AutoencoderKL

        name = "vae/config.json"
        config = source.read_json(source.fetch(name) / name)
        with torch.device("meta"):
            autoencoder: Any = AutoencoderKL.from_config(config)
        files = TensorFiles.of_component(source, "vae")
        files.check({key: tuple(value.shape) for key, value in autoencoder.state_dict().items()})
        state = {key: files.read(key, device=device, dtype=torch.float32) for key in files.shapes}
        autoencoder.load_state_dict(state, assign=True)
        return cls(
            autoencoder.to(memory_format=torch.channels_last) if channels_last else autoencoder
        )

    def encode(self, pictures: Floats) -> Tensor:
        """B x H x W x 3 in [0, 1], to the posterior's mean as B x 16 x H/8 x W/8."""
        pixels = torch.tensor(pictures, device=self._autoencoder.device).movedim(-1, 1)
        # Group norm loses precision on channels-last tensors, enough to break parity.
        pixels = pixels.contiguous()
        mean: Tensor = self._autoencoder.encode(2 * pixels - 1).latent_dist.mean
        return (mean.float() - self._shift) * self._scale

    def decode(self, latents: Tensor) -> Tensor:
        """The inverse of `encode`, as B x 3 x H x W and not yet clipped to [0, 1]."""
        pixels: Tensor = self._autoencoder.decode(latents / self._scale + self._shift).sample
        return (pixels + 1) / 2
