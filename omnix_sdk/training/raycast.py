"""Render a procedural room and its exact maps along any rays from its camera."""

import numpy as np
from numpy.typing import NDArray

from omnix_sdk.equirect import Floats
from omnix_sdk.training.rooms import LABELS, Room

GAMMA = 2.2


def render(room: Room, rays: Floats) -> dict[str, Floats]:
    """`rgb` in [0, 1] and every map, with distance in metres, for H x W x 3 rays."""
    cos, sin = np.cos(room.yaw), np.sin(room.yaw)
    turn = np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]], np.float32)
    # Vectors are 3 x N from here on, which numpy handles several times faster than N x 3.
    directions = turn @ rays.reshape(-1, 3).T
    distance, axis, surface = _intersect(room, directions)
    normal = (axis == np.arange(3)[:, None]) * -np.sign(directions)
    points = _column(room.camera) + distance * directions

    materials = [*room.shell, *(box.material for box in room.boxes)]
    table = np.array(
        [
            (*m.colour, *LABELS[m.label], *m.cell, m.roughness, m.metallic, m.contrast, m.glow)
            for m in materials
        ],
        np.float32,
    )
    colour, semantic, cell, scalars = np.split(table.T.take(surface, axis=1), [3, 6, 9])
    roughness, metallic, contrast, glow = scalars

    # Stepping off the surface keeps rounding from flickering between two cells.
    i, j, k = np.floor((points + 0.003 * normal) / cell)
    pattern = np.sin(2.4 * i + 4.1 * j + 3.5 * k + 0.7 * i * (i + k))
    albedo = (colour * (1 + contrast * pattern)).clip(0, 1)
    light = _irradiance(room, points, normal) * _column(room.light)
    radiance = albedo**GAMMA * np.where(glow > 0, glow, light)
    rgb = (radiance / (1 + radiance**4) ** 0.25) ** (1 / GAMMA)

    maps = {
        "rgb": rgb,
        "distance": distance,
        "normal": turn.T @ normal,
        "albedo": albedo,
        "roughness": roughness,
        "metallic": metallic,
        "semantic": semantic,
    }
    return {
        name: np.ascontiguousarray(values.T, np.float32).reshape(rays.shape[:2] + values.shape[:-1])
        for name, values in maps.items()
    }


def _column(values: tuple[float, ...]) -> Floats:
    return np.array(values, np.float32)[:, None]


def _intersect(room: Room, directions: Floats) -> tuple[Floats, NDArray[np.intp], NDArray[np.intp]]:
    """For each ray: its length, the axis of the face it meets, and that face's material."""
    camera = _column(room.camera)
    inverse = 1 / np.where(directions == 0, 1e-12, directions)
    exits = np.maximum(-camera * inverse, (_column(room.size) - camera) * inverse)
    distance, axis = exits.min(axis=0), exits.argmin(axis=0)
    surface = 2 * axis + (np.take_along_axis(directions, axis[None], 0)[0] > 0)
    for index, box in enumerate(room.boxes, start=len(room.shell)):
        low, high = (_column(box.low) - camera) * inverse, (_column(box.high) - camera) * inverse
        entries = np.minimum(low, high)
        entry, leave = entries.max(axis=0), np.maximum(low, high).min(axis=0)
        (hit,) = np.nonzero((entry > 0) & (entry < leave) & (entry < distance))
        distance[hit], axis[hit], surface[hit] = entry[hit], entries[:, hit].argmax(axis=0), index
    return distance, axis, surface


def _irradiance(room: Room, points: Floats, normal: Floats) -> Floats:
    """Ambient light that fades into the room's corners, plus its lamps, without shadows."""
    gaps = np.minimum(points, _column(room.size) - points) + 9 * np.abs(normal)
    light: Floats = room.ambient * (1 - 0.4 * np.exp(-3 * gaps)).prod(axis=0)
    for lamp in room.lamps:
        offset = _column(lamp) - points
        squared = (offset * offset).sum(axis=0)
        facing = ((offset * normal).sum(axis=0) / np.sqrt(squared + 1e-6)).clip(0)
        light += (1 - room.ambient) * 1.8 / len(room.lamps) * facing / (1 + 0.12 * squared)
    return light
