"""Recover distance's offset and the normals' turn, from how well the two then agree.

A line between two points of one plane is at right angles to its normal. A wrong offset bends
the plane, and a wrong turn tilts the normal, so either shows in that angle.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from omnix_sdk import equirect
from omnix_sdk.scene import grid
from omnix_sdk.scene.floor import offsets_to_try
from omnix_sdk.scene.grid import Array

PAIRS, MIN_PAIRS = 3000, 200
SPAN = 0.05, 0.8  # radians between the pixels of a pair
TURNS = np.radians(np.arange(0, 360, 10))
# Errors in either map can suggest a smaller rotation than these.
MIN_TURN, MIN_TILT = np.radians([2, 1.5])
MAX_MISFIT = np.sin(np.radians(12))


class Agreement(NamedTuple):
    offset: float
    turn: float  # radians about +Y
    rotation: Array  # for the normals: the turn, and any tilt


def agree(distance: Array, normal: Array, *, find_offset: bool) -> Agreement | None:
    """None if no offset and rotation make the normals describe this distance."""
    rays, lengths, normals = _pairs(distance, normal)
    if len(normals) < MIN_PAIRS:
        return None
    offsets = offsets_to_try(lengths) if find_offset else np.zeros(1)

    def chords(offset: float) -> Array:
        first, second = rays * (lengths + offset)[..., None]
        return np.asarray(
            (second - first) / np.linalg.norm(second - first, axis=1)[:, None].clip(1e-12)
        )

    turned = normals @ Rotation.from_euler("y", TURNS[:, None]).as_matrix().swapaxes(1, 2)
    misfits = np.einsum("opi,tpi->otp", np.stack([chords(x) for x in offsets]), turned)
    # Half a turn fits the chords equally well, but shows the camera the walls' backs.
    costs = np.log1p((misfits / 0.1) ** 2).mean(axis=2) + (grid.dot(turned, rays[0]) > 0.1).mean(1)
    row, column = np.unravel_index(costs.argmin(), costs.shape)
    if costs[row, column] > 0.9 * costs[row, 0] - 0.005:  # no walls, or no turn to speak of
        column = np.intp(0)

    unit = float(np.median(lengths + offsets[row]))

    def misfit(guess: Array) -> Array:
        turn, pitch, roll, offset = guess
        angles = grid.dot(chords(offset * unit * find_offset), _rotate(turn, pitch, roll, normals))
        return np.append(angles, 0.1 * (guess - start))  # holds what the scene leaves open

    start = np.array([TURNS[column], 0, 0, offsets[row] / unit])
    fit = least_squares(misfit, start, loss="cauchy", f_scale=0.03)
    if np.median(np.abs(fit.fun)) > MAX_MISFIT:
        return None
    turn, pitch, roll, offset = fit.x
    turn = (turn + np.pi) % (2 * np.pi) - np.pi
    turn = turn if abs(turn) > MIN_TURN else 0.0
    tilt = np.array([pitch, roll]) * (np.hypot(pitch, roll) > MIN_TILT)
    rotation = _rotate(turn, tilt[0], tilt[1], np.eye(3)).T
    return Agreement(float(offset * unit * find_offset), float(turn), rotation)


def _rotate(turn: float, pitch: float, roll: float, vectors: Array) -> Array:
    rotation = Rotation.from_rotvec([pitch, 0, roll]) * Rotation.from_rotvec([0, turn, 0])
    return np.asarray(vectors @ rotation.as_matrix().T)


def _pairs(distance: Array, normal: Array) -> tuple[Array, Array, Array]:
    """Rays and lengths as 2 x P, for pairs of pixels whose normals match, and those normals."""
    rays, rng = equirect.rays(len(distance)), np.random.default_rng(1)
    first = grid.sample(np.isfinite(distance), 3 * PAIRS)
    aside = equirect.normalise(np.cross(rays[first], rng.normal(size=(3 * PAIRS, 3))))
    reach = np.tan(rng.uniform(*SPAN, (3 * PAIRS, 1)))
    second = equirect.pixel_of(rays[first] + reach * aside, len(distance))
    alike = (grid.dot(normal[first], normal[second]) > 0.985) & np.isfinite(distance[second])
    rows, columns = np.stack([first, second], axis=1)[..., np.nonzero(alike)[0][:PAIRS]]
    normals = equirect.normalise(normal[rows, columns].sum(axis=0)).astype(float)
    return rays[rows, columns].astype(float), distance[rows, columns].astype(float), normals
