"""LPIPS (Zhang et al., 2018) on AlexNet, from weights that the user brings as safetensors."""

from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F

from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.model.tensors import TensorFiles

# Each convolution's name in the `lpips` package, its stride, and whether pooling comes first.
STAGES = (
    ("1.0", 4, False),
    ("2.3", 1, True),
    ("3.6", 1, True),
    ("4.8", 1, False),
    ("5.10", 1, False),
)


class Lpips:
    def __init__(self, path: Path) -> None:
        files = TensorFiles(str(path), [path])
        keys = [f"net.slice{name}.{kind}" for name, _, _ in STAGES for kind in ("weight", "bias")]
        keys += [
            *(f"lin{n}.model.1.weight" for n in range(5)),
            "scaling_layer.shift",
            "scaling_layer.scale",
        ]
        if missing := [key for key in keys if key not in files.shapes]:
            raise OmniXError(f"{path} lacks {missing[0]}. Give the state of lpips.LPIPS('alex').")
        self._weights = {
            x: files.read(x, device=torch.device("cpu"), dtype=torch.float32) for x in keys
        }

    def __call__(self, predicted: Floats, true: Floats) -> float:
        """For whole maps in [0, 1]. Where the truth is NaN, the two are made to agree."""
        weights, total = self._weights, 0.0
        pair = np.stack(
            [np.atleast_3d(x) for x in (predicted, np.where(np.isnan(true), predicted, true))]
        )
        x = 2 * torch.from_numpy(pair).movedim(-1, 1) - 1
        x = (x - weights["scaling_layer.shift"]) / weights["scaling_layer.scale"]
        for index, (name, stride, pools) in enumerate(STAGES):
            kernel, bias = (weights[f"net.slice{name}.{kind}"] for kind in ("weight", "bias"))
            x = F.max_pool2d(x, 3, 2) if pools else x
            x = F.conv2d(x, kernel, bias, stride, min(2, kernel.shape[-1] // 2)).relu()
            first, second = F.normalize(x, dim=1, eps=1e-10)
            total += float(
                F.conv2d((first - second) ** 2, weights[f"lin{index}.model.1.weight"]).mean()
            )
        return total
