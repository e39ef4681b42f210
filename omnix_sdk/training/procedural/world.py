"""What a procedural scene is made of."""

from dataclasses import dataclass, field
from typing import NamedTuple

Triple = tuple[float, float, float]

COLOURS: dict[str, Triple] = {
    "white": (0.90, 0.89, 0.86),
    "beige": (0.82, 0.73, 0.59),
    "grey": (0.56, 0.57, 0.58),
    "blue": (0.33, 0.50, 0.78),
    "green": (0.38, 0.63, 0.41),
    "red": (0.72, 0.25, 0.22),
    "yellow": (0.89, 0.79, 0.35),
    "brown": (0.47, 0.32, 0.20),
}
LABELS: dict[str, Triple] = {
    "wall": (0.6, 0.6, 0.6),
    "floor": (0.5, 0.3, 0.1),
    "ceiling": (0.9, 0.9, 0.7),
    "window": (0.2, 0.8, 1.0),
    "door": (0.1, 0.7, 0.2),
    "picture": (1.0, 0.2, 0.7),
    "rug": (1.0, 0.6, 0.1),
    "lamp": (1.0, 1.0, 0.1),
    "cabinet": (0.6, 0.2, 0.9),
    "table": (0.9, 0.1, 0.1),
    "sofa": (0.1, 0.2, 0.9),
    "bed": (0.1, 0.5, 0.5),
    "appliance": (0.1, 0.1, 0.2),
    "chair": (0.9, 0.5, 0.5),
    "curtain": (0.6, 0.8, 0.9),
    "plant": (0.4, 0.9, 0.3),
    "clutter": (0.4, 0.1, 0.4),
    "car": (0.3, 0.4, 0.6),
    "sky": (0.7, 0.9, 1.0),
}
# A shape is its bounding box, rounded along these axes.
BOX, CYLINDER, BALL = (0, 0, 0), (1, 0, 1), (1, 1, 1)


class Material(NamedTuple):
    """A colour, varied by `contrast` over cells of size `cell` and by `grain` within them."""

    label: str
    colour: Triple
    roughness: float
    metallic: float = 0.0
    cell: Triple = (9.0, 9.0, 9.0)  # metres
    contrast: float = 0.0
    glow: float = 0.0
    grain: float = 0.0
    grain_size: Triple = (1.0, 1.0, 1.0)
    tint: float = 0.0  # how far the variation changes hue as well as brightness
    joints: float = 0.0  # darkness of the lines between cells


class Solid(NamedTuple):
    """It fills `low` to `high`, and is then tilted about z and turned about y, at its centre."""

    low: Triple
    high: Triple
    material: Material
    shape: tuple[int, int, int] = BOX
    yaw: float = 0.0
    tilt: float = 0.0


class Lamp(NamedTuple):
    position: Triple
    colour: Triple  # times its strength
    falloff: float = 0.12  # per square metre; the sun has none
    shadows: bool = False


class Optics(NamedTuple):
    """What makes a render look like a photograph."""

    seed: int
    bounce: Triple  # ambient light is stronger on surfaces that face this way
    patchiness: float  # of the ambient light
    occlusion: float
    contrast: float
    bloom: float
    softness: float
    noise: float


@dataclass
class Room:
    """The space from the origin to `size`, seen from `camera` turned by `yaw` radians."""

    size: Triple
    camera: Triple
    yaw: float
    shell: tuple[Material, ...]  # at the low, then the high end of x, y and z; it may be sky
    caption: str
    light: Triple  # exposure times white balance
    ambient: float
    solids: list[Solid] = field(default_factory=list)
    lamps: list[Lamp] = field(default_factory=list)
    lean: float = 0.0  # radians by which the camera is off level
    optics: Optics | None = None
