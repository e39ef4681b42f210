"""Outdoor scenes: ground under a sky, among buildings, cars and trees."""

import math

from omnix_sdk.training.procedural.chance import Chance
from omnix_sdk.training.procedural.furniture import PIECES, Piece, block, foliage, moved
from omnix_sdk.training.procedural.placing import Area, Placer
from omnix_sdk.training.procedural.world import CYLINDER, Lamp, Material, Room, Solid

SITES, UNSEEN_SITES = ("courtyard", "garden"), ("forest",)
SIDE = 120.0  # metres of ground, with the camera at its centre


def make_site(kind: str, seed: int) -> Room:
    c, middle = Chance(seed, 2), SIDE / 2
    weather = c.pick("sunny", "sunny", "cloudy")
    tone = c.hue((0.56, 0.62), (0.25, 0.6) if weather == "sunny" else (0, 0.12), 0.75, 0.97)
    sky = Material("sky", tone, 1, glow=1, grain=c.between(0.02, 0.2), grain_size=(30, 12, 30))
    soil = c.hue((0.08, 0.3), (0.3, 0.65), 0.3, 0.6)
    ground = c.flooring("tiled") if kind == "courtyard" else c.cloth("floor", soil)
    bearing, sun = c.between(0, 2 * math.pi), c.between(0.5, 0.9) if weather == "sunny" else 0.15
    position = middle + 45 * math.sin(bearing), c.between(25, 55), middle + 45 * math.cos(bearing)
    room = Room(
        (SIDE, middle, SIDE),
        camera=(middle, c.between(1.3, 1.9), middle),
        yaw=c.between(0, 2 * math.pi),
        shell=(sky, sky, ground._replace(roughness=0.85), sky, sky, sky),
        caption=f"a {weather} {kind}",
        light=c.glowing(c.between(0.8, 1.15), c.between(-0.04, 0.06)),
        ambient=0.85 - 0.6 * sun,
        lamps=[Lamp(position, c.glowing(sun, 0.08), falloff=0, shadows=True)],
        optics=c.optics(),
    )
    reach = [c.between(2.5, 7) * (2 if kind == "forest" else 1) for _ in range(4)]
    area = Area(middle - reach[0], middle - reach[1], middle + reach[2], middle + reach[3])
    if kind != "forest":
        room.solids += _enclosure(c, area, built=0.85 if kind == "courtyard" else 0.3)
    placer = Placer(c, room)
    for _ in c.count(*{"courtyard": (0, 2), "garden": (2, 5), "forest": (25, 40)}[kind]):
        placer.anywhere(_tree(c), area)
    for _ in c.count(1, 5):
        if kind == "courtyard":
            placer.anywhere(_car(c) if c.odds(0.4) else PIECES[c.pick("plant", "table")](c), area)
        else:
            placer.anywhere(foliage(c, c.between(0.7, 1.8), 4), area)
    return room


def _enclosure(c: Chance, area: Area, built: float) -> list[Solid]:
    """Two buildings or hedges along each side."""
    solids = []
    for side in range(4):
        start, end = (area.z0 - 4, area.z1 + 4) if side % 2 == 0 else (area.x0 - 4, area.x1 + 4)
        joint = c.between(start + 4, end - 4)
        for first, last in (start, joint), (joint, end):
            height, material = c.between(2, 3), foliage(c, 2, 1)[0].material
            if c.odds(built):
                storey = c.between(1.2, 2.8)
                height, material = c.between(3, 9), c.plaster("wall", c.colour())
                material = material._replace(cell=(storey, 1.5, storey), contrast=0.2, joints=0.4)
            near = area[side] + (-4 - c.between(0, 1) if side < 2 else c.between(0, 1))
            low, high = (near, 0, first), (near + 4, height, last)
            solids.append(Solid(*((low[::-1], high[::-1]) if side % 2 else (low, high)), material))
    return solids


def _tree(c: Chance) -> Piece:
    crown, height, girth = c.between(1.8, 3.5), c.between(2, 4), c.between(0.15, 0.5)
    bark = c.wood("plant", c.hue((0.05, 0.1), (0.2, 0.5), 0.2, 0.45))
    trunk = block(girth, height + crown / 2, girth, bark, shape=CYLINDER)
    return moved(trunk, crown / 2, 0, crown / 2) + moved(foliage(c, crown, 6), 0, height, 0)


def _car(c: Chance) -> Piece:
    paint, dark = Material("car", c.colour(), 0.2, 0.7), Material("car", (0.1, 0.11, 0.13), 0.15)
    body = moved(block(4.1, 0.65, 1.7, paint), 0, 0.25, 0) + moved(
        block(2.2, 0.5, 1.5, dark), 0.8, 0.9, 0.1
    )
    axle = block(0.6, 0.6, 1.74, dark)
    return body + moved(axle, 0.5, 0, 0) + moved(axle, 3, 0, 0)
