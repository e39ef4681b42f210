"""A scene as a panorama from a new position."""

from typing import TYPE_CHECKING, Any

import numpy as np

from omnix_sdk import equirect
from omnix_sdk.errors import OmniXError
from omnix_sdk.maps import as_fields
from omnix_sdk.panorama import Panorama
from omnix_sdk.scene.caster import Caster
from omnix_sdk.scene.grid import Array
from omnix_sdk.scene.space import Space

if TYPE_CHECKING:
    from omnix_sdk.scene.scene import Scene

CLEARANCE = 0.02  # metres from any surface
# Unseen space may be free. These shares of the view tell when it is not.
MOST_BEHIND, LEAST_SEEN = 0.2, 0.3


def render(scene: "Scene", position: Array, rows: int) -> Panorama:
    caster, rays = Caster(scene), equirect.rays(rows)
    _check_free(scene, caster, position)
    hits = caster.cast(position, rays)
    holes, found = hits.holes, dict[str, Array]()
    for index, view in enumerate(scene.views):
        shown = (hits.view == index) & ~holes
        points = position + rays[shown] * hits.distance[shown, None]
        u, v = equirect.position_of((points - view.origin) @ view.rotation)
        for name, values in view.panorama.arrays.items():
            if name not in found:
                blank = np.nan if name in ("distance", "normal") else 0.5
                found[name] = np.full(holes.shape + values.shape[2:], blank).astype(values.dtype)
            if name == "normal":
                found[name][shown] = equirect.sample(values, u, v, smooth=False) @ view.rotation.T
            elif name != "distance":
                found[name][shown] = equirect.sample(values, u, v, smooth=name != "semantic")
    found["distance"] = np.select([holes, hits.sky], [np.nan, np.inf], hits.distance)
    history = [*scene.panorama.history, {"verb": "render", "position": position.tolist()}]
    return Panorama(
        found.pop("rgb"), **as_fields(found), unknown=holes, metric=True, history=history
    )


def read_position(position: Any) -> Array:
    try:
        with np.errstate(over="ignore"):
            return np.asarray_chkfinite(position, np.float32).reshape(3)
    except (TypeError, ValueError) as error:
        raise OmniXError(f"A position is (x, y, z) in metres, not {position!r}.") from error


def _check_free(scene: "Scene", caster: Caster, position: Array) -> None:
    rays, space = equirect.spread_rays(2000), Space(scene)
    hits = caster.cast(position, rays)
    enclosed = hits.behind.mean() > MOST_BEHIND or hits.holes.mean() > 1 - LEAST_SEEN
    doubtful = enclosed or space.is_outside(position)
    if hits.distance.min() < CLEARANCE or (doubtful and not space.seen_empty(position)):
        where, origin = (", ".join(f"{x:.2f}" for x in point) for point in (position, scene.origin))
        raise OmniXError(
            f"The position ({where}) is inside or behind a wall, the floor or an object. "
            f"Choose one in open space; the first camera stood at ({origin})."
        )
