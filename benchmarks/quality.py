"""What each approximation costs on nano, beside fewer steps: `python -m benchmarks.quality`."""

import argparse
import math
from dataclasses import replace
from functools import cache, partial
from statistics import fmean
from unittest.mock import patch

import torch

from omnix_runtimes import int8_attention
from omnix_sdk import Pipeline, Preset, equirect, images, metrics, tuning
from omnix_sdk.equirect import Floats
from omnix_sdk.model.checkpoint import Settings
from omnix_sdk.presets import PRESETS
from omnix_sdk.sampling import token_grid
from omnix_sdk.tasks import PANO2DEPTH
from omnix_sdk.training.data.generated import Generated
from omnix_sdk.training.procedural import render
from omnix_sdk.training.procedural.rooms import make_plain_room

STEPS, MAPS = Settings.steps, ("distance", "normal", "albedo")
HELD_OUT = 1_000_000  # the first seed of the plain rooms
QUANTIZED_STEP = 0.65  # of an exact one, as timed at real width
PARTS = [
    Preset(quantize=True),
    Preset(evaluations=14),
    Preset(evaluations=8),
    Preset(refresh_every=2),
    Preset(merge_padding=16),
]


def share_of_time(preset: Preset) -> float:
    """At FLUX's size, from the tokens and evaluations that it leaves."""
    image, text = math.prod(token_grid(PANO2DEPTH, Settings.height)), Settings.text_length
    tokens = (image + text / preset.merge_padding) / (image + text)
    step = tokens * (QUANTIZED_STEP if preset.quantize else 1)
    calls = preset.evaluations or preset.steps or STEPS
    return step * (calls + math.ceil(calls / preset.refresh_every)) / 2 / STEPS


# nano's sequences are too short to get the 8-bit attention that FLUX's would.
@patch.object(int8_attention, "where_faster", lambda _: int8_attention.attention)
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="nano")
    parser.add_argument("--split", default="test")
    parser.add_argument("--scenes", type=int, default=8)
    args = parser.parse_args()
    pipe, scenes = (
        Pipeline.from_pretrained(args.model),
        Generated(args.split, args.scenes, torch.device("cpu")),
    )
    checkpoint = pipe.sampler.checkpoint
    checkpoint.settings = own = replace(checkpoint.settings, steps=STEPS, perception_steps=0)
    truths = [scenes.load(index, own.height).maps for index in range(args.scenes)]

    @cache
    def results(preset: Preset, index: int) -> dict[str, Floats]:
        room = make_plain_room(HELD_OUT + index)
        photo = render(room, equirect.photo_rays(own.height, own.height, 90))["rgb"]
        generated = pipe.generate(room.caption, photo, seed=index, progress=False).rgb
        perceived = pipe.perceive(truths[index]["rgb"], MAPS, seed=index, progress=False).maps
        return perceived | {"generated": images.to_unit(generated, "rgb")}

    def held_out(preset: Preset, name: str) -> float:
        scores = (
            metrics.compare(name, results(preset, n)[name], x[name]) for n, x in enumerate(truths)
        )
        return fmean(next(iter(each.values())) for each in scores)

    exact, chosen = PRESETS["exact"], [*PARTS, PRESETS["balanced"], PRESETS["fast"]]
    rivals = [Preset(steps=round(STEPS * share_of_time(x))) for x in chosen]
    presets = [exact, *(x for pair in zip(chosen, rivals, strict=True) for x in pair)]
    works = [partial(lambda n: results(pipe.sampler.preset, n), n) for n in range(args.scenes)]
    units = "Distance, AbsRel | Normals, degrees | Albedo, PSNR | Generation, PSNR"
    print(f"| Setting | Time at FLUX's size | {units} | Held-out scores |")
    print("|---" * 7 + "|")
    for preset, _, errors in tuning.trials(pipe, presets, works):
        changes = ", ".join(f"{held_out(preset, x) / held_out(exact, x) - 1:+.1%}" for x in MAPS)
        deviations = " | ".join(f"{x:.3g}" for x in errors.values())
        print(f"| {preset} | {share_of_time(preset):.2f} | {deviations} | {changes} |", flush=True)


if __name__ == "__main__":
    main()
