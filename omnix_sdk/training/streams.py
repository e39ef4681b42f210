"""From a sample to the picture of any stream, with the masks that Fill adapters learn from."""

import numpy as np
from scipy import ndimage

from omnix_sdk import equirect, maps, photo
from omnix_sdk.equirect import Floats
from omnix_sdk.errors import OmniXError
from omnix_sdk.scene import grid
from omnix_sdk.scene.grid import Mask
from omnix_sdk.tasks import Task
from omnix_sdk.training.data.sample import Sample

MASK_ROWS = 64
SHIFT_STEPS = 24


def maps_needed(task: Task) -> set[str]:
    """What a sample must have for the task."""
    plain = {name.removeprefix("masked_").removeprefix("filled_") for name in task.streams}
    plain = {{"image": "rgb", "camray": "rgb", "mask": "rgb"}.get(name, name) for name in plain}
    return {name for stream in plain for name in maps.held_by(stream)}


def is_masked(stream: str) -> bool:
    return stream == "mask" or stream.startswith("masked_")


def picture(stream: str, sample: Sample, hidden: Mask | None) -> Floats:
    """H x W x 3 in [0, 1], and NaN where the sample is invalid. `hidden` is for masked streams."""
    rgb = sample.maps["rgb"]
    if stream in ("camray", "image") and not sample.panoramic:
        if stream == "camray":
            raise OmniXError("Camera rays need panoramas. Leave the other images out of the data.")
        return rgb
    if stream == "camray":
        return maps.encode_vectors(equirect.rays(len(rgb)))
    if stream == "image":
        rays = equirect.photo_rays(len(rgb), len(rgb), photo.DEFAULT_FOV)
        return equirect.sample(rgb, *equirect.position_of(rays))
    if hidden is not None and stream == "mask":
        return maps.encode_mask(hidden)
    whole = maps.encode(stream.removeprefix("masked_").removeprefix("filled_"), sample.maps)
    return whole if hidden is None else maps.grey_out(whole, hidden)


def draw_mask(task: Task, sample: Sample, rng: np.random.Generator) -> Mask:
    """What the task's masked streams hide."""
    rows, columns = sample.maps["rgb"].shape[:2]
    if not sample.panoramic:
        blobs = ndimage.gaussian_filter(rng.normal(size=(rows, columns)), rows / 12)
        return np.asarray(blobs > np.quantile(blobs, rng.uniform(0.6, 0.95)))
    if "mask" not in task.streams:  # all but a photo
        lens = (90, 1) if rng.random() < 0.5 else (rng.uniform(50, 110), rng.uniform(0.7, 1.8))
        return ~equirect.photo_positions(rows, *lens)[1]
    hidden = np.zeros((rows, columns), bool)
    if "distance" in sample.maps and rng.random() < 0.8:
        coarse = grid.nearest(sample.maps["distance"], min(rows, MASK_ROWS))
        hidden = grid.nearest(occlusion(coarse, _free_position(coarse, rng)), rows)
    if hidden.mean() < 0.02:  # A tripod, a cropped pole, or a thing to remove.
        centre = [(0, -1, 0), (0, 1, 0), rng.normal(size=3), rng.normal(size=3)][rng.integers(4)]
        hidden |= equirect.rays(rows) @ equirect.normalise(np.array(centre)) > rng.uniform(
            0.7, 0.96
        )
    return hidden


def occlusion(distance: Floats, position: Floats) -> Mask:
    """The pixels that cannot be seen from `position`: the holes of a view that came from there."""
    rows = len(distance)
    points = equirect.rays(rows) * np.where(np.isfinite(distance), distance, 1e3)[..., None]
    hidden = np.zeros(distance.shape, bool)
    for share in (np.arange(1, SHIFT_STEPS) / SHIFT_STEPS) ** 1.5:
        passing = points + np.float32(share) * (position - points)
        limit = distance[equirect.pixel_of(passing, rows)] * (1 + 2 * grid.pitch(distance))
        hidden |= grid.dot(passing, passing) > limit**2
    return hidden


def _free_position(distance: Floats, rng: np.random.Generator) -> Floats:
    """Near the camera's own height, and part of the way to a surface."""
    row = len(distance) // 2 + rng.integers(-2, 4, 4)
    column = rng.integers(distance.shape[1], size=4)
    typical = np.nanmedian(np.minimum(distance, 1e3))
    reach = np.nan_to_num(distance[row, column]).clip(max=3 * typical)
    best = reach.argmax()
    ray = equirect.rays(len(distance))[row[best], column[best]]
    return np.asarray(ray * reach[best] * rng.uniform(0.4, 0.9), np.float32)
