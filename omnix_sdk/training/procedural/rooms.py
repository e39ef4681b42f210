"""Box rooms: simple enough to check geometry against, and for a small model to learn to draw."""

from dataclasses import replace

import numpy as np

from omnix_sdk.training.procedural.chance import Chance
from omnix_sdk.training.procedural.world import COLOURS, Lamp, Material, Room, Solid

KINDS = {
    "kitchen": ("counter", "counter", "fridge", "table"),
    "bedroom": ("bed", "wardrobe", "chest"),
    "living room": ("sofa", "sofa", "chest", "table"),
    "office": ("table", "table", "wardrobe", "chest"),
}
EXPOSURES = {"bright": (0.95, 1.35), "dark": (0.16, 0.4)}
FLOORS = ("wooden", "tiled", "carpeted")


def make_room(seed: int) -> Room:
    """The room of that seed."""
    return _Builder(seed).room


def make_plain_room(seed: int) -> Room:
    """The same room without patterns, under a white ceiling, and mostly seen square on.

    A small model can learn to draw these. Given the full variety, it draws blots.
    """
    room = make_room(seed)
    shell = [material._replace(contrast=0.0) for material in room.shell]
    shell[3] = shell[3]._replace(colour=COLOURS["white"])
    boxes = [box._replace(material=box.material._replace(contrast=0.0)) for box in room.solids]
    yaw = room.yaw if seed % 8 == 7 else round(room.yaw / (np.pi / 2)) * np.pi / 2
    return replace(room, shell=tuple(shell), solids=boxes, yaw=yaw)


class _Builder(Chance):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        kind = self.pick(*KINDS)
        self.room = self.empty_room(kind)
        self.add_fittings()
        for piece in KINDS[kind]:
            self.add_furniture(piece)
        for _ in range(self.rng.integers(3)):
            self.add_furniture(self.pick("chest", "pillar"))

    def paint(self, label: str, colour: str | None = None, roughness: float = 0.8) -> Material:
        cell = self.between(0.3, 0.9), self.between(0.2, 0.6), self.between(0.3, 0.9)
        contrast = self.between(0.05, 0.25) if self.rng.random() < 0.25 else 0.0
        shade = self.vary(COLOURS[colour or self.pick(*COLOURS)], 0.025)
        return Material(label, shade, roughness, cell=cell, contrast=contrast)

    def floor_of(self, kind: str) -> Material:
        if kind == "wooden":
            wood = self.vary((0.72, 0.53, 0.33) if self.rng.random() < 0.6 else COLOURS["brown"])
            return Material("floor", wood, 0.45, cell=(0.3, 9, 1.8), contrast=0.12)
        if kind == "tiled":
            side, tile = self.between(0.4, 0.9), COLOURS[self.pick("white", "grey", "beige")]
            return Material("floor", self.vary(tile), 0.2, cell=(side, 9, side), contrast=0.15)
        return self.paint("floor", roughness=0.95)

    def empty_room(self, kind: str) -> Room:
        size = self.between(3, 7.5), self.between(2.4, 3.6), self.between(3, 7.5)
        x, z = (side * self.between(0.25, 0.75) for side in size[::2])
        colour = self.pick(*COLOURS, "white", "white", "beige")
        mood, floor = self.pick("bright", "bright", "bright", "dark"), self.pick(*FLOORS)
        wall = self.paint("wall", colour)
        ceiling = self.paint("ceiling", "white" if self.rng.random() < 0.7 else None, 0.9)
        accent = self.paint("wall") if self.rng.random() < 0.2 else wall
        exposure, warmth = self.between(*EXPOSURES[mood]), self.between(-0.08, 0.2)
        return Room(
            size,
            camera=(x, self.between(1.2, 1.8), z),
            yaw=self.between(0, 2 * np.pi),
            shell=(wall, wall, self.floor_of(floor), ceiling, wall, accent),
            caption=f"a {mood} {kind} with {colour} walls and a {floor} floor",
            light=(exposure * (1 + warmth), exposure, exposure * (1 - warmth)),
            ambient=self.between(0.25, 0.6),
        )

    def add_fittings(self) -> None:
        width, height, depth = self.room.size
        for _ in range(self.rng.integers(1, 3)):
            sky = self.vary((0.85, 0.93, 1.0))
            pane = Material("window", sky, 0.1, cell=(0.7, 0.8, 0.7), contrast=0.06, glow=1.3)
            self.against_wall(self.between(1, 2.4), (0.03, self.between(0.3, 1), 2.2, pane))
        door = self.paint("door", self.pick("white", "brown", "brown", "grey"), 0.5)
        self.against_wall(0.9, (0.05, 0, 2.05, door))
        for _ in range(self.rng.integers(4)):
            canvas = self.paint("picture", roughness=0.6)._replace(contrast=0.35)
            self.against_wall(self.between(0.5, 1.2), (0.04, 1.3, self.between(1.8, 2.2), canvas))
        if self.rng.random() < 0.5:
            x, z = self.between(0.3, width - 2.3), self.between(0.3, depth - 2.3)
            corner = x + self.between(1.2, 2.2), 0.02, z + self.between(1.2, 2.2)
            self.room.solids.append(Solid((x, 0, z), corner, self.paint("rug", roughness=0.95)))
        lamps = self.count(1, 2)
        strength = self.glowing((1 - self.room.ambient) * 1.8 / len(lamps), warmth=0)
        for _ in lamps:
            x, z = self.between(0.7, width - 0.7), self.between(0.7, depth - 0.7)
            self.room.lamps.append(Lamp((x, height - self.between(0.5, 1.0), z), strength))
            if self.rng.random() < 0.6:
                shade = Material("lamp", COLOURS["white"], 0.5, glow=1.5)
                low, high = (x - 0.2, height - 0.08, z - 0.2), (x + 0.2, height, z + 0.2)
                self.room.solids.append(Solid(low, high, shade))

    def add_furniture(self, piece: str) -> None:
        finish = self.pick("white", "brown", "brown", "beige", "grey")
        cabinet, length = self.paint("cabinet", finish, 0.45), self.between(1.4, 2.4)
        match piece:
            case "counter":
                top = self.paint("table", self.pick("grey", "brown", "white"), 0.2)
                cupboard = (0.35, 1.5, 2.2, cabinet)
                self.against_wall(
                    length, (0.6, 0, 0.85, cabinet), (0.63, 0.85, 0.92, top), cupboard
                )
            case "fridge":
                steel = Material("appliance", self.vary((0.68, 0.7, 0.73), 0.005), 0.3, 1.0)
                self.against_wall(0.85, (0.7, 0, 1.9, steel))
            case "table":
                wood = cabinet._replace(label="table")
                self.against_wall(length - 0.3, (0.9, 0.68, 0.76, wood), (0.4, 0, 0.68, wood))
            case "bed":
                cover, frame = self.paint("bed", roughness=0.9), cabinet._replace(label="bed")
                self.against_wall(1.6, (2.0, 0, 0.55, cover), (0.1, 0.55, 1.15, frame))
            case "sofa":
                cloth = self.paint("sofa", roughness=0.9)
                self.against_wall(length, (0.9, 0, 0.45, cloth), (0.3, 0.45, 0.9, cloth))
            case "wardrobe":
                self.against_wall(length - 0.4, (0.55, 0, self.between(1.8, 2.2), cabinet))
            case "chest":
                self.against_wall(length / 2, (0.5, 0, self.between(0.5, 1.1), cabinet))
            case "pillar":
                wall = (self.between(0.3, 1.4), 0, self.room.size[1], self.room.shell[0])
                self.against_wall(self.between(0.4, 1.8), wall)

    def against_wall(self, length: float, *parts: tuple[float, float, float, Material]) -> None:
        """Stand parts of (depth, bottom, top, material) at a wall, unless they crowd the camera."""
        size, camera = self.room.size, np.array(self.room.camera)
        across = 2 * int(self.rng.integers(2))
        start, far_wall = self.between(0, size[2 - across] - length), self.rng.random() < 0.5
        boxes = []
        for depth, bottom, top, material in parts:
            near = size[across] - depth if far_wall else 0.0
            low, high = (near, bottom, start), (near + depth, top, start + length)
            if across == 2:
                low, high = low[::-1], high[::-1]
            if np.linalg.norm(camera - camera.clip(low, high)) < 0.6:
                return
            boxes.append(Solid(low, high, material))
        self.room.solids += boxes
