"""What the model can do: each task is a set of streams with one LoRA apiece."""

from collections.abc import Iterable
from dataclasses import dataclass

from omnix_sdk.errors import OmniXError

PANORAMA_TAG = "[EQUIRECTANGULAR]"


@dataclass(frozen=True)
class Task:
    """`streams` lists the conditions, then the target. Without a `folder` it is plain FLUX."""

    name: str
    folder: str | None
    streams: tuple[str, ...]

    @property
    def target(self) -> str:
        return self.streams[-1]

    @property
    def panoramic(self) -> bool:
        return self.folder is not None


TEXT2IMAGE = Task("text2image", None, ("image",))
IMAGE2PANO = Task("image2pano", "image_to_pano", ("masked_rgb", "filled_rgb"))
PANO2DEPTH = Task("pano2depth", "rgb_to_depth", ("rgb", "depth"))
PANO2NORMAL = Task("pano2normal", "rgb_to_normal", ("rgb", "normal"))
PANO2NORMAL_RAYS = Task("pano2normal-camray", "rgb_camray_to_normal", ("rgb", "camray", "normal"))
PANO2ALBEDO = Task("pano2albedo", "rgb_to_albedo", ("rgb", "albedo"))
PANO2PBR = Task("pano2pbr", "rgb_to_pbr", ("rgb", "pbr"))
PANO2SEMANTIC = Task("pano2semantic", "rgb_to_semantic", ("rgb", "semantic"))

TASK_OF_MAP = {
    "distance": PANO2DEPTH,
    "normal": PANO2NORMAL,
    "albedo": PANO2ALBEDO,
    "roughness": PANO2PBR,
    "metallic": PANO2PBR,
    "semantic": PANO2SEMANTIC,
}
TASKS = (TEXT2IMAGE, IMAGE2PANO, *dict.fromkeys(TASK_OF_MAP.values()), PANO2NORMAL_RAYS)
TASK_OF_NAME = {task.name: task for task in TASKS} | dict.fromkeys(
    ["pano2roughness", "pano2metallic"], PANO2PBR
)


def tasks_for(maps: Iterable[str], camera_rays: bool = False) -> dict[Task, list[str]]:
    """The tasks that predict `maps`, each with the maps to take from it."""
    tasks: dict[Task, list[str]] = {}
    for name in maps:
        if name not in TASK_OF_MAP:
            raise OmniXError(f"Unknown map {name!r}. Choose from {', '.join(TASK_OF_MAP)}.")
        task = PANO2NORMAL_RAYS if camera_rays and name == "normal" else TASK_OF_MAP[name]
        tasks.setdefault(task, []).append(name)
    if not tasks:
        raise OmniXError(f"No map was asked for. Choose from {', '.join(TASK_OF_MAP)}.")
    return tasks
