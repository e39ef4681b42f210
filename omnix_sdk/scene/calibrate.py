"""Bring a panorama's distance and normals into metres and into agreement, and stand it upright."""

import logging
from copy import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omnix_sdk import equirect
from omnix_sdk.panorama import Panorama
from omnix_sdk.scene import grid
from omnix_sdk.scene.agreement import agree
from omnix_sdk.scene.distance import working_distance
from omnix_sdk.scene.floor import find_floor, flattening_offset
from omnix_sdk.scene.grid import Array
from omnix_sdk.scene.refine import refine
from omnix_sdk.scene.report import Calibration
from omnix_sdk.scene.saturation import find_saturated

log = logging.getLogger(__name__)

UP = np.array([0.0, 1.0, 0.0])
ASSUMED_HEIGHT = "The camera is assumed to be level, at camera_height above y = 0."


class Choices(NamedTuple):
    camera_height: float
    calibrate: bool
    refine: bool
    level: bool


class Calibrated(NamedTuple):
    panorama: Panorama
    distance: Array  # at the working size
    origin: Array
    rotation: Array
    record: Calibration


def calibrate(panorama: Panorama, rows: int, choices: Choices) -> Calibrated:
    distance, relative = working_distance(panorama, rows), not panorama.metric
    clipped = np.zeros(distance.shape, bool)
    if relative:
        sky, clipped = find_saturated(distance)
        distance[sky] = np.inf
    normal = None
    if panorama.normal is not None:
        normal = equirect.normalise(np.nan_to_num(grid.bilinear(panorama.normal, len(distance))))

    record = Calibration()
    changes: dict[str, Array | None] = {}
    if choices.calibrate:
        record, normal, turned = _reconcile(np.where(clipped, np.nan, distance), normal, relative)
        distance = np.maximum(distance + record.offset, 1e-3 * _median(distance), dtype=np.float32)
        if turned:
            changes["normal"] = normal
    if choices.refine:
        distance, normal, floor, planes = refine(distance, normal, clipped)
        record = replace(record, refined=True, planes=planes)
        changes |= {} if normal is None else {"normal": normal}
    else:
        floor = find_floor(distance)

    rotation, height = np.eye(3), choices.camera_height
    if floor is None:
        drop, note = _assumed_drop(distance, height) if relative else (height, ASSUMED_HEIGHT)
        record = replace(record, notes=(*record.notes, f"No floor was found. {note}"))
    elif choices.level:
        drop, rotation = floor.height, Rotation.align_vectors(UP, floor.normal)[0].as_matrix()
    else:
        drop = floor.height / floor.normal[1]
    if relative:
        record = replace(record, scale=float(height / drop))
        distance = distance * np.float32(record.scale)
    if relative or choices.refine:
        changes["distance"] = distance
    for note in record.notes:
        log.warning(note)
    result = copy(panorama)  # shares the maps that did not change, which may be huge
    vars(result).update(changes, metric=True, history=list(panorama.history))
    return Calibrated(result, distance, UP * drop * record.scale, rotation, record)


def _reconcile(
    distance: Array, normal: Array | None, relative: bool
) -> tuple[Calibration, Array | None, bool]:
    """The record so far, the normals if they can be trusted, and whether they were turned."""
    agreement = None if normal is None else agree(distance, normal, find_offset=relative)
    if normal is not None and agreement is not None:
        record = Calibration(offset=agreement.offset, normal_turn=float(np.degrees(agreement.turn)))
        turned = not np.allclose(agreement.rotation, np.eye(3))
        return record, _rotated(normal, agreement.rotation), turned
    notes = () if normal is None else ("The normals contradict the distance, so it ignores them.",)
    offset = flattening_offset(distance) if relative else 0.0
    return Calibration(offset=offset, notes=notes), None, False


def _rotated(normal: Array, rotation: Array) -> Array:
    """Rotate the normals, and only then flip those that face away from the camera."""
    normal = normal @ rotation.T.astype(np.float32)
    normal[grid.dot(normal, equirect.rays(len(normal))) > 0.2] *= -1
    return normal


def _assumed_drop(distance: Array, height: float) -> tuple[float, str]:
    """What stands in for the camera's height above the floor, in the distance's unit."""
    picks = grid.sample(np.isfinite(distance), 2000)
    lowest = np.percentile(-equirect.rays(len(distance))[picks][:, 1] * distance[picks], 98)
    if lowest > 0.1 * _median(distance):
        return float(lowest), f"The lowest surface is assumed to lie {height:g} m below the camera."
    return _median(distance) / 2, f"The median distance is assumed to be {2 * height:g} m."


def _median(distance: Array) -> float:
    return float(np.median(distance[np.isfinite(distance)]))
