"""Indoor scenes: a furnished room, with others behind its doorways."""

import math

import numpy as np

from omnix_sdk.training.procedural.chance import Chance
from omnix_sdk.training.procedural.furniture import PIECES, block, moved
from omnix_sdk.training.procedural.placing import Area, Placer
from omnix_sdk.training.procedural.rooms import FLOORS
from omnix_sdk.training.procedural.world import (
    BALL,
    BOX,
    COLOURS,
    CYLINDER,
    Lamp,
    Material,
    Room,
    Solid,
)

# What stands at the walls, and what stands free.
ROOMS = {
    "kitchen": ("counter, counter, fridge, chest, shelves", "dining set, chair, chest"),
    "bedroom": ("bed, wardrobe, chest, chest, table, television", "armchair, chair, things"),
    "living room": (
        "sofa, television, shelves, chest, armchair, floor lamp, plant",
        "coffee table, sofa, armchair, dining set",
    ),
    "office": ("table, table, shelves, wardrobe, chest, plant", "chair, table, chair, things"),
}
UNSEEN_ROOMS = {
    "attic": ("bed, chest, chest, sofa", "things, things, armchair"),
    "warehouse": ("crates, crates, shelves, crates, crates", "crates, crates, crates, things"),
}
WALL = 0.07  # half of a partition's thickness


def make_home(kind: str, seed: int) -> Room:
    return _Builder(kind, Chance(seed, 1)).room


class _Builder:
    def __init__(self, kind: str, c: Chance) -> None:
        self.c = c
        scale = 2.2 if kind == "warehouse" else 1
        width, depth = (scale * (2.4 + 5.6 * c.between(0, 1) ** 1.4) for _ in range(2))
        self.height = scale * (2.35 + 1.3 * c.between(0, 1) ** 2)
        # Each side of the main room may have another room behind it.
        beyond = [c.between(1.2, 4) * c.odds(0.27) for _ in range(4)]
        self.main = main = Area(beyond[0], beyond[1], beyond[0] + width, beyond[1] + depth)
        self.room = self._shell(kind, (main.x1 + beyond[2], self.height, main.z1 + beyond[3]))
        self.placer = Placer(c, self.room)
        others = [self._partition(side, reach) for side, reach in enumerate(beyond) if reach]
        if kind == "attic":
            self._slope_the_ceiling()
        self._add_structure()
        self._add_lights(others)
        self._furnish(main, (ROOMS | UNSEEN_ROOMS)[kind], c.between(0.35, 1))
        for area in others:
            self._furnish(area, ROOMS[c.pick(*ROOMS)], 0.3)

    def _shell(self, kind: str, size: tuple[float, float, float]) -> Room:
        c, main = self.c, self.main
        name, floor = c.pick(*COLOURS, *["white"] * 6, "beige", "beige"), c.pick(*FLOORS, "wooden")
        mood, pale = "dark" if c.odds(0.08) else "bright", c.between(0, 0.6)
        red, green, blue = (x + pale * (0.88 - x) for x in c.vary(COLOURS[name], 0.015))
        self.wall = wall = c.plaster("wall", (red, green, blue))
        white = c.vary(COLOURS["white"], 0.01)
        ceiling = c.plaster("ceiling", c.pick(*[white] * 5, wall.colour, wall.colour, c.colour()))
        x = c.between(main.x0 + 0.7, main.x1 - 0.7) * 0.75 + (main.x0 + main.x1) / 8
        z = c.between(main.z0 + 0.7, main.z1 - 0.7) * 0.75 + (main.z0 + main.z1) / 8
        exposure = c.between(0.25, 0.5) if mood == "dark" else c.between(0.7, 1.15)
        return Room(
            size,
            camera=(x, c.between(1.1, 1.75), z),
            yaw=c.between(0, 2 * math.pi),
            shell=(wall, self._accent(), c.flooring(floor), ceiling, wall, self._accent()),
            caption=f"a {mood} {kind} with {name} walls and a {floor} floor",
            light=c.glowing(exposure, c.between(-0.04, 0.12)),
            ambient=c.between(0.35, 0.7),
            lean=c.between(-0.03, 0.03) * c.odds(0.3),
            optics=c.optics(),
        )

    def _accent(self) -> Material:
        c = self.c
        return c.pick(c.plaster("wall", c.colour()), c.wood("wall")) if c.odds(0.15) else self.wall

    def _partition(self, side: int, reach: float) -> Area:
        """Wall off one side of the main room, but for an opening; return the room behind it."""
        c, main, along_z = self.c, self.main, side % 2 == 0
        start, end = (main.z0, main.z1) if along_z else (main.x0, main.x1)
        near = main[side] + (-2 * WALL if side < 2 else 0)
        gap = min(c.pick(c.between(0.8, 1.1), c.between(1.1, 4)), end - start)
        left = c.pick(start, end - gap, *[c.between(start, end - gap)] * 2)
        lintel = c.pick(2.05, 2.05, self.height - 0.25, self.height)

        def span(first: float, last: float, bottom: float, top: float, proud: float = 0) -> Solid:
            low, high = (near - proud, bottom, first), (near + 2 * WALL + proud, top, last)
            return Solid(*((low, high) if along_z else (low[::-1], high[::-1])), material)

        material, whole = self._accent(), self.room.size[2 if along_z else 0]
        parts = [span(0, left, 0, self.height), span(left + gap, whole, 0, self.height)]
        parts.append(span(left, left + gap, lintel, self.height))
        if gap < 1.2:
            material = c.wood("door")
            parts += [span(x - 0.04, x + 0.04, 0, lintel, 0.02) for x in (left, left + gap)]
        self.room.solids += [x for x in parts if min(np.subtract(x.high, x.low)) > 1e-3]
        self.placer.reserve(*span(left, left + gap, 0, self.height, 0.5)[:2])
        first, last = (0, near) if side < 2 else (near + 2 * WALL, main[side] + reach)
        return Area(first, start, last, end) if along_z else Area(start, first, end, last)

    def _slope_the_ceiling(self) -> None:
        main, eye = self.main, self.room.camera
        for x, sign in (main.x0, 1), (main.x1, -1):
            tilt = math.atan2(self.height - 1.2, min(2.5, abs(eye[0] - x)))
            low, high = (x - 5, 1.2, 0), (x + 5, 1.3, self.room.size[2])
            self.room.solids.append(Solid(low, high, self.room.shell[3], tilt=sign * tilt))

    def _add_structure(self) -> None:
        """Chimney breasts, pillars, beams, skirting and a rug."""
        c, main, height, solids = self.c, self.main, self.height, self.room.solids
        for _ in c.count(0, 2):
            breast = block(c.between(0.3, 2.2), height, c.between(0.2, 1.5), self._accent())
            self.placer.at_wall(breast, main)
        if c.odds(0.08):
            self.placer.anywhere(
                block(0.4, height, 0.4, self.wall, shape=c.pick(BOX, CYLINDER)), main
            )
        timber = c.pick(self.room.shell[3], self.room.shell[3], c.wood("ceiling"))
        for _ in c.count(1, 3) if c.odds(0.3) else ():
            x, drop = c.pick(main.x0, c.between(main.x0, main.x1)), c.between(0.05, 0.3)
            high = x + c.between(0.05, 0.6), height, main.z1
            solids.append(Solid((x, height - drop, main.z0), high, timber))
        if c.odds(0.5):
            trim, top = c.wood("wall"), c.pick(0.08, 0.1, 0.14, 0.14, c.between(0.1, 1.1))
            width, _, depth = self.room.size
            for x, z in (0, 0), (width - 0.015, depth - 0.015):
                solids.append(Solid((x, 0, 0), (x + 0.015, top, depth), trim))
                solids.append(Solid((0, 0, z), (width, top, z + 0.015), trim))
        if c.odds(0.5):
            x, z = c.between(main.x0, main.x1 - 1.5), c.between(main.z0, main.z1 - 1.5)
            high = min(x + c.between(0.8, 3), main.x1), 0.015, min(z + c.between(0.8, 3), main.z1)
            solids.append(Solid((x, 0, z), high, c.cloth("rug"), c.pick(BOX, BOX, BOX, CYLINDER)))

    def _add_lights(self, others: list[Area]) -> None:
        c, room, main = self.c, self.room, self.main
        sources = [lamp for _ in c.count(1, 3) if (lamp := self._add_window())]
        for _ in c.count(1, 2):
            x, z = c.between(main.x0 + 0.6, main.x1 - 0.6), c.between(main.z0 + 0.6, main.z1 - 0.6)
            side, drop = c.between(0.12, 0.55), c.pick(0.03, 0.1, c.between(0.2, 0.45))
            shade = Material("lamp", c.vary(COLOURS["white"]), 0.5, glow=c.pick(0, 1.5, 3))
            fitting = block(side, drop, side, shade, shape=c.pick(BOX, CYLINDER, BALL))
            room.solids += moved(fitting, x - side / 2, self.height - drop, z - side / 2)
            colour = c.glowing(c.between(0.2, 1), c.between(0, 0.2))
            sources.append(Lamp((x, self.height - drop - c.between(0.1, 0.6), z), colour))
        share = (1 - room.ambient) * 3 / len(sources)
        for index, lamp in enumerate(sources):
            red, green, blue = (share * x for x in lamp.colour)
            room.lamps.append(lamp._replace(colour=(red, green, blue), shadows=index == 0))
        for area in others:
            centre = (area.x0 + area.x1) / 2, 1.9, (area.z0 + area.z1) / 2
            room.lamps.append(Lamp(centre, c.glowing(c.between(0, 0.7), c.between(0, 0.25)), 0.8))

    def _add_window(self) -> Lamp | None:
        c = self.c
        width, sill = c.between(0.7, 3), c.pick(0.05, c.between(0.5, 1.1), 0.9)
        tall, pane = c.between(2.05, self.height - 0.1) - sill, c.between(0.5, 1.2)
        view = Material(
            "window",
            c.vary((0.88, 0.94, 1.0), 0.03),
            0.1,
            cell=(pane, c.pick(pane, 9), pane),
            glow=c.pick(0.7, 1.2, 2, 4),
            grain=c.between(0, 0.4),
            grain_size=(0.4, 0.4, 0.4),
            tint=0.3,
            joints=c.between(0.3, 0.9),
        )
        piece = moved(
            block(width + 0.16, tall + 0.12, 0.03, c.wood("window")), 0.22, sill - 0.05, 0
        )
        piece += moved(block(width, tall, 0.04, view), 0.3, sill, 0)
        if c.odds(0.5):
            folds = c.cloth("curtain")._replace(grain=0.25, grain_size=(0.07, 4, 0.07), tint=0.0)
            curtain = block(c.between(0.35, 0.7), sill + tall + 0.08, 0.12, folds)
            piece += curtain + moved(curtain, width, 0, 0)
        pose = self.placer.at_wall(piece, self.main)
        daylight = c.glowing(c.between(0.6, 1.6), c.between(-0.1, 0.03))
        return pose and Lamp(pose.point(0.3 + width / 2, sill + tall * 0.6, 0.45), daylight)

    def _furnish(self, area: Area, kit: tuple[str, str], fullness: float) -> None:
        c, (at_walls, free) = self.c, (names.split(", ") for names in kit)
        for index, name in enumerate([*at_walls, "door", "door", *["picture"] * 4, "things"]):
            if index == 0 or c.odds(fullness):
                self.placer.at_wall(PIECES[name](c), area)
        for name in free:
            if c.odds(fullness):
                self.placer.anywhere(PIECES[name](c), area)
