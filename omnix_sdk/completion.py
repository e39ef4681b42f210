"""Fill a panorama's colours, and then its maps by guided perception."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor

from omnix_sdk import blending, images, maps, masks
from omnix_sdk.equirect import Floats
from omnix_sdk.masks import Mask
from omnix_sdk.model.vae import STRIDE
from omnix_sdk.sampling import Known, Run, Sampler
from omnix_sdk.scene import grid
from omnix_sdk.tasks import PANORAMA_TAG, Task


class Completer:
    """`hidden` is what the model may not see, and `wanted` the part of that which is replaced."""

    def __init__(self, sampler: Sampler, run: Run, hidden: Mask, wanted: Mask) -> None:
        self._sampler, self._run, self._hidden, self._wanted = sampler, run, hidden, wanted
        self._shape = run.height, 2 * run.height
        self.kept_scale = True  # unless no distance was left to align to

    def colours(self, task: Task, rgb: images.Bytes, prompt: str) -> images.Bytes:
        # Greying first, at full size, keeps what lay under the mask out of the resized picture.
        greyed = Image.fromarray(rgb)
        greyed.paste(images.MID_GREY, mask=Image.fromarray(self._hidden))
        small = greyed.resize(self._shape[::-1], Image.Resampling.BOX)
        picture = images.to_unit(np.asarray(small), "rgb")
        predicted = self._predict(
            task, {}, picture, masks.resized(self._hidden, self._shape), prompt
        )
        return self.pasted("rgb", rgb, predicted)

    def maps(
        self, task: Task, rgb: Tensor, given: Mapping[str, Floats], metric: bool
    ) -> dict[str, Floats]:
        """The `given` maps, all of one task, completed to go with the latent `rgb`."""
        small, hidden = {}, np.zeros(self._shape, bool)
        for name, values in given.items():
            unseen = masks.resized(self._hidden, values.shape)
            unseen |= np.isnan(np.atleast_3d(values)).any(axis=-1) | (
                name == "distance" and values == 0
            )
            self.kept_scale &= name != "distance" or bool(np.isfinite(values[~unseen]).any())
            hidden |= masks.resized(unseen, self._shape)
            small[name] = grid.nearest(values, self._run.height)
        for values in small.values():
            values[hidden] = np.nan
        absent = {name: np.zeros(self._shape, np.float32) for name in maps.held_by(task.target)}
        distance = small.get("distance")
        if (
            distance is not None
            and not metric
            and not (np.nan_to_num(distance, posinf=0) > 1).any()
        ):
            picture = maps.grey(distance.clip(max=1))  # the model's own scale
        else:
            picture = maps.encode(task.target, absent | small)
        predicted = self._predict(task, {"rgb": rgb}, picture, hidden, PANORAMA_TAG)
        decoded = maps.decode(task.target, predicted)
        return {name: self.pasted(name, values, decoded[name]) for name, values in given.items()}

    def pasted(self, name: str, given: NDArray[Any], predicted: Floats) -> NDArray[Any]:
        hidden, wanted = self._hidden, self._wanted
        if hidden.shape != given.shape[:2]:
            hidden, wanted = (masks.resized(x, given.shape) for x in (hidden, wanted))
        result, rows = given.copy(), blending.band_of(hidden)
        filled = blending.joined(name, given, predicted, hidden)
        result[rows][wanted[rows]] = filled[wanted[rows][hidden[rows]]]
        return result

    def _predict(
        self, task: Task, latents: dict[str, Tensor], picture: Floats, hidden: Mask, prompt: str
    ) -> Floats:
        sampler = self._sampler

        def condition(stream: str) -> Tensor:
            if stream in latents:
                return latents[stream]
            shown = maps.encode_mask(hidden) if stream == "mask" else maps.grey_out(picture, hidden)
            return sampler.encode(shown)

        # The VAE sees past a cell's edge, so the hole is given a likely colour rather than grey.
        smooth = blending.continued(picture, ~hidden).clip(0, 1)
        cells = ~masks.resized(hidden, tuple(side // STRIDE for side in self._shape))
        known = Known(sampler.encode(smooth), torch.from_numpy(cells).to(sampler.device))
        conditions = [condition(stream) for stream in task.conditions]
        return sampler.predict(task, conditions, prompt, self._run, known)[0]
