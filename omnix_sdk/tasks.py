"""What the model can do: each task is a set of streams with one LoRA apiece."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from omnix_sdk.errors import OmniXError
from omnix_sdk.maps import held_by, is_stream_name

PANORAMA_TAG = "[EQUIRECTANGULAR]"


def tagged(text: str) -> str:
    """The prompt for drawing a panorama. As in the released program, the space always stays."""
    return f"{PANORAMA_TAG} {text}"


@dataclass(frozen=True)
class Task:
    """`streams` lists the conditions, then the targets. Without a `folder` it is plain FLUX."""

    name: str
    folder: str | None
    streams: tuple[str, ...]
    target_count: int = 1
    panoramic: bool = True

    @property
    def conditions(self) -> tuple[str, ...]:
        return self.streams[: -self.target_count]

    @property
    def targets(self) -> tuple[str, ...]:
        return self.streams[-self.target_count :]

    @property
    def target(self) -> str:
        return self.streams[-1]

    @property
    def maps(self) -> list[str]:
        """The names of the maps that a perception task predicts."""
        if "mask" in self.streams or self.target in ("image", "filled_rgb", "rgb"):
            raise OmniXError(f"{self.name} is not a perception task. Use generate or complete.")
        return [name for target in self.targets for name in held_by(target)]

    @property
    def fill(self) -> "Task":
        """The paper's OmniX-Fill version, which also sees the masked targets and the mask."""
        masked = [f"masked_{name}" for name in self.targets if name != "filled_rgb"]
        streams = (*self.conditions, *masked, "mask", *self.targets)
        return Task(f"{self.name}-fill", f"{self.folder}_fill", streams, self.target_count)


def perception(conditions: Sequence[str], targets: Sequence[str]) -> Task:
    """The task from some maps to others, under the paper's name if it has one."""
    folder = "_".join([*conditions, "to", *targets])
    suffix = {"rgb": "", "rgb camray": "-camray"}.get(" ".join(conditions))
    plain = suffix is not None and len(targets) == 1 and targets[0] not in ("roughness", "metallic")
    name = f"pano2{targets[0]}{suffix}" if plain else folder
    return Task(name, folder, (*conditions, *targets), len(targets))


TEXT2IMAGE = Task("text2image", None, ("image",), panoramic=False)
IMAGE2PANO = Task("image2pano", "image_to_pano", ("masked_rgb", "filled_rgb"))
PANO2DEPTH, PANO2NORMAL, PANO2ALBEDO, PANO2PBR, PANO2SEMANTIC = (
    perception(["rgb"], [target]) for target in ("depth", "normal", "albedo", "pbr", "semantic")
)
PANO2NORMAL_RAYS = perception(["rgb", "camray"], ["normal"])

TASK_OF_MAP = {
    "distance": PANO2DEPTH,
    "normal": PANO2NORMAL,
    "albedo": PANO2ALBEDO,
    "roughness": PANO2PBR,
    "metallic": PANO2PBR,
    "semantic": PANO2SEMANTIC,
}
RELEASED_TASKS = (TEXT2IMAGE, IMAGE2PANO, *dict.fromkeys(TASK_OF_MAP.values()), PANO2NORMAL_RAYS)
FILL_TASKS = tuple(task.fill for task in RELEASED_TASKS[1:-1])
TASKS = RELEASED_TASKS + FILL_TASKS


def task_named(name: str) -> Task:
    """One of the paper's names, `pano2<map>[-camray]`, or a folder's: `rgb_to_depth_normal`.

    Any of them but `text2image` may end in `-fill`.
    """
    plain, fills = re.subn("[-_]fill$", "", str(name))
    plain = re.sub("^pano2(roughness|metallic)", "pano2pbr", plain)
    plain = re.sub("^pano2(.*)-camray$", r"rgb_camray_to_\1", plain)
    plain = re.sub("^pano2", "rgb_to_", plain)
    given, _, wanted = (part.split("_") for part in plain.partition("_to_"))
    streams = given + wanted
    if plain in (IMAGE2PANO.name, IMAGE2PANO.folder):
        task = IMAGE2PANO
    elif name == TEXT2IMAGE.name:
        task = TEXT2IMAGE
    elif (
        all(map(is_stream_name, streams))
        and len({*streams}) == len(streams)
        and "camray" not in wanted
    ):
        task = perception(given, wanted)
    else:
        raise OmniXError(
            f"Unknown task {name!r}. Choose from {', '.join(x.name for x in RELEASED_TASKS)}, add "
            "-fill to one, or name the streams, as in rgb_to_depth_normal."
        )
    return task.fill if fills else task


def tasks_for(
    maps: Iterable[str], camera_rays: bool = False, own: Iterable[str] = ()
) -> dict[Task, list[str]]:
    """The tasks that predict `maps`, each with the maps to take from it.

    `own` names further maps, for which the user has trained adapters.
    """
    known = TASK_OF_MAP | {name: perception(["rgb"], [name]) for name in own}
    tasks: dict[Task, list[str]] = {}
    for name in maps:
        if name not in known:
            raise OmniXError(f"Unknown map {name!r}. Choose from {', '.join(known)}.")
        task = PANO2NORMAL_RAYS if camera_rays and name == "normal" else known[name]
        tasks.setdefault(task, []).append(name)
    if not tasks:
        raise OmniXError(f"No map was asked for. Choose from {', '.join(known)}.")
    return tasks
