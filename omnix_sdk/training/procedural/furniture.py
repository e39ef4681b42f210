"""Pieces of furniture. Each stands on y = 0 with its back at z = 0, and starts at x = 0."""

from collections.abc import Callable
from itertools import product

from omnix_sdk.training.procedural.chance import Chance
from omnix_sdk.training.procedural.world import BALL, BOX, CYLINDER, Material, Solid, Triple

Piece = list[Solid]


def moved(piece: Piece, x: float, y: float, z: float) -> Piece:
    def shift(point: Triple) -> Triple:
        return point[0] + x, point[1] + y, point[2] + z

    return [part._replace(low=shift(part.low), high=shift(part.high)) for part in piece]


def block(width: float, height: float, depth: float, material: Material, **pose: object) -> Piece:
    return [Solid((0, 0, 0), (width, height, depth), material, **pose)]  # type: ignore[arg-type]


def clutter(c: Chance, width: float, height: float, depth: float, most: int = 4) -> Piece:
    """Small things on a top of that size."""
    things: Piece = []
    for _ in c.count(0, most):
        side = min(c.between(0.1, 0.35), depth)
        shape, material = c.pick(BOX, CYLINDER, BALL), c.cloth("clutter")
        thing = block(side, c.between(0.08, 0.4), side, material, shape=shape, yaw=c.between(0, 3))
        things += moved(thing, c.between(0, width - side), height, c.between(0, depth - side))
    return things


def on_legs(width: float, height: float, depth: float, material: Material) -> Piece:
    piece = moved(block(width, 0.06, depth, material), 0, height - 0.06, 0)
    for x, z in product((0.02, width - 0.07), (0.02, depth - 0.07)):
        piece += moved(block(0.05, height - 0.06, 0.05, material), x, 0, z)
    return piece


def sofa(c: Chance, width: float | None = None) -> Piece:
    width, cloth = width or c.between(1.5, 2.8), c.cloth("sofa")
    arm = block(0.18, c.between(0.5, 0.68), 0.9, cloth)
    piece = block(width, 0.44, 0.88, cloth) + block(width, c.between(0.7, 0.95), 0.25, cloth)
    piece += arm + moved(arm, width - 0.18, 0, 0)
    for _ in c.count(0, int(2 * width)):
        cushion = block(0.5, 0.45, 0.25, c.pick(cloth, c.cloth("sofa")), shape=BALL)
        piece += moved(cushion, c.between(0.1, width - 0.6), 0.4, 0.2)
    if width > 2 and c.odds(0.3):
        piece += block(0.85, 0.43, 1.5, cloth)
    return piece


def bed(c: Chance) -> Piece:
    width, top, frame, cover = (
        c.between(1, 1.9),
        c.between(0.4, 0.65),
        c.wood("bed"),
        c.cloth("bed"),
    )
    pillow = block(0.7, 0.25, 0.5, c.cloth("bed"), shape=BALL)
    piece = block(width, top, 2.05, cover) + block(width, c.between(0.8, 1.4), 0.08, frame)
    piece += moved(pillow, 0.05, top - 0.05, 0.1) + moved(pillow, width - 0.75, top - 0.05, 0.1)
    throw = block(width + 0.04, top - 0.1, c.between(0.4, 0.9), c.pick(cover, c.cloth("bed")))
    return piece + moved(throw, -0.02, 0.12, 1.1)


def chair(c: Chance, material: Material | None = None) -> Piece:
    material = material or c.wood("chair")
    back = moved(block(0.45, 0.42, 0.05, material), 0, 0.46, 0)
    return on_legs(0.45, 0.46, 0.45, material) + back


def table(c: Chance, height: float = 0.75) -> Piece:
    width, depth, wood = c.between(0.9, 1.8), c.between(0.55, 0.95), c.wood("table")
    if c.odds(0.75):
        return on_legs(width, height, depth, wood) + clutter(c, width, height, depth)
    top = moved(block(depth, 0.08, depth, wood, shape=CYLINDER), 0, height - 0.08, 0)
    foot = block(depth / 3, height - 0.08, depth / 3, wood, shape=CYLINDER)
    return top + moved(foot, depth / 3, 0, depth / 3)


def dining_set(c: Chance) -> Piece:
    width, wood, seat = c.between(1.1, 2), c.wood("table"), chair(c)
    facing = [*seat[:-1], *moved(seat[-1:], 0, 0, 0.4)]
    piece = moved(on_legs(width, 0.75, 0.9, wood) + clutter(c, width, 0.75, 0.9, 2), 0, 0, 0.3)
    for x in 0.05, width - 0.5:
        piece += moved(seat, x, 0, 0) + moved(facing, x, 0, 1.05)
    return piece


def chest(c: Chance) -> Piece:
    size = c.between(0.45, 1.8), c.between(0.45, 1.1), c.between(0.35, 0.55)
    return block(*size, c.wood("cabinet")) + clutter(c, *size)


def wardrobe(c: Chance) -> Piece:
    return block(c.between(0.8, 2.6), c.between(1.8, 2.3), c.between(0.4, 0.62), c.wood("cabinet"))


def shelves(c: Chance) -> Piece:
    width, levels, wood = c.between(0.7, 1.8), c.count(3, 5), c.wood("cabinet")
    side = block(0.04, 0.42 * len(levels), 0.35, wood)
    piece = side + moved(side, width - 0.04, 0, 0)
    for level in levels:
        books = c.cloth("clutter")._replace(cell=(0.08, 0.42, 0.08), contrast=0.45, tint=0.6)
        piece += moved(block(width, 0.04, 0.35, wood), 0, 0.42 * level + 0.38, 0)
        piece += moved(block(c.between(0.2, width), 0.28, 0.25, books), 0, 0.42 * level, 0)
    return piece


def counter(c: Chance) -> Piece:
    width, wood = c.between(1.5, 3.2), c.wood("cabinet")
    piece = block(width, 0.86, 0.58, wood) + clutter(c, width, 0.91, 0.5, 6)
    piece += moved(block(width, 0.05, 0.62, c.wood("table")), 0, 0.86, 0)
    piece += moved(block(0.6, 0.6, 0.6, c.metal("appliance")), c.between(0, width - 0.6), 0.2, 0)
    if c.odds(0.75):
        piece += moved(
            block(width, 0.55, 0.02, c.flooring("tiled")._replace(label="wall")), 0, 0.9, 0
        )
        piece += moved(block(width, c.between(0.6, 0.9), 0.34, wood), 0, 1.45, 0)
    return piece


def television(c: Chance) -> Piece:
    width, dark = c.between(0.9, 1.5), c.between(0.04, 0.14)
    screen = block(width, 0.57 * width, 0.06, Material("appliance", (dark, dark, dark), 0.15))
    stand = block(width + 0.5, 0.45, 0.42, c.wood("cabinet"))
    return stand + moved(screen, 0.25, c.between(0.5, 1), 0.02)


def foliage(c: Chance, size: float, clumps: int) -> Piece:
    """Leaves that fill a cube of that size."""
    green, grain = c.hue((0.17, 0.36), (0.35, 0.75), 0.22, 0.55), size / 8
    leaves = Material("plant", green, 0.7, grain=0.4, grain_size=(grain, grain, grain), tint=0.2)
    piece: Piece = []
    for _ in range(clumps):
        sides = [size * c.between(0.3, 0.65) for _ in range(3)]
        clump = block(sides[0], sides[1], sides[2], leaves, shape=BALL)
        piece += moved(clump, *(c.between(0, size - side) for side in sides))
    return piece


def plant(c: Chance) -> Piece:
    size, stem = c.between(0.5, 0.9), c.between(0.3, 0.9)
    pot = block(0.28, stem + 0.1, 0.28, c.cloth("clutter"), shape=CYLINDER)
    return moved(pot, size / 2 - 0.14, 0, size / 2 - 0.14) + moved(foliage(c, size, 5), 0, stem, 0)


def floor_lamp(c: Chance) -> Piece:
    height, glow = c.between(1.1, 1.6), c.pick(0, 1.4)
    shade = block(
        0.4, 0.3, 0.4, Material("lamp", (0.9, 0.85, 0.72), 0.6, glow=glow), shape=CYLINDER
    )
    return moved(block(0.04, height, 0.04, c.metal("lamp")), 0.18, 0, 0.18) + moved(
        shade, 0, height, 0
    )


def picture(c: Chance) -> Piece:
    width, height = c.between(0.3, 1.3), c.between(0.35, 0.9)
    art = c.cloth("picture")._replace(grain=0.5, grain_size=(0.2, 0.2, 0.2), tint=0.7)
    frame = block(width + 0.1, height + 0.1, 0.03, c.wood("picture"))
    piece = frame + moved(block(width, height, 0.035, art), 0.05, 0.05, 0)
    return moved(piece, 0, c.between(1.1, 1.4), 0)


def door(c: Chance) -> Piece:
    leaf = c.wood("door")
    frame = block(1.02, 2.12, 0.03, c.pick(leaf, c.wood("door")))
    return frame + moved(block(0.86, 2.03, 0.045, leaf), 0.08, 0, 0)


def crates(c: Chance) -> Piece:
    return block(c.between(0.8, 2.5), c.between(0.6, 3), 1.1, c.wood("clutter"))


PIECES: dict[str, Callable[[Chance], Piece]] = {
    "armchair": lambda c: sofa(c, 0.9),
    "coffee table": lambda c: table(c, 0.42),
    "fridge": lambda c: block(0.7, 1.85, 0.68, c.pick(c.metal, c.wood)("appliance")),
    "things": lambda c: clutter(c, 0.9, 0, 0.6) + block(0.35, 0.3, 0.3, c.cloth("clutter")),
    **{
        make.__name__.replace("_", " "): make
        for make in (
            *(sofa, bed, chair, table, dining_set, chest, wardrobe, shelves, counter),
            *(television, plant, floor_lamp, picture, door, crates),
        )
    },
}
