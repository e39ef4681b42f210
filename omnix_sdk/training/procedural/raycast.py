"""Where rays meet a scene. Vectors are 3 x N, which is several times faster than N x 3."""

import numpy as np
import torch
from scipy.spatial.transform import Rotation
from torch import Tensor

from omnix_sdk.training.procedural.world import BOX, Room

RAYS_AT_ONCE = 2**16
SURFACE_BITS = 16


class Geometry:
    """Surfaces are numbered as `materials` lists them: the shell's six, then the solids."""

    def __init__(self, room: Room, device: torch.device) -> None:
        solids = sorted(room.solids, key=lambda solid: solid.shape != BOX)
        self.materials = [*room.shell, *(solid.material for solid in solids)]
        self._boxes = sum(solid.shape == BOX for solid in solids)
        low, high = (
            np.array([(x.low, x.high) for x in solids], float).reshape(-1, 2, 3).swapaxes(0, 1)
        )
        angles = np.array([(x.tilt, x.yaw) for x in solids], float).reshape(-1, 2)
        turns = Rotation.from_euler("zy", angles).as_matrix()
        arrays = (
            room.size,
            (low + high) / 2,
            np.linalg.norm(high - low, axis=1) / 2,
            turns.swapaxes(1, 2) * 2 / (high - low)[..., None],  # to a solid's unit cube
            np.reshape([x.shape for x in solids], (-1, 3)),
        )
        self._size, self._centres, self._radii, self._to_unit, self._rounded = (
            torch.tensor(x, dtype=torch.float32, device=device) for x in arrays
        )

    def cast(self, origin: Tensor, directions: Tensor) -> tuple[Tensor, Tensor]:
        """Each unit ray's length and the surface that it ends on."""
        hits = torch.cat([self._cast(origin, x) for x in torch.split(directions, RAYS_AT_ONCE, 1)])
        return (hits >> SURFACE_BITS).int().view(torch.float32), hits & (2**SURFACE_BITS - 1)

    def normals(self, origin: Tensor, offsets: Tensor, surface: Tensor) -> Tensor:
        """At the points `origin + offsets`, which lie on `surface`."""
        axes = torch.arange(3, device=origin.device)[:, None]
        normal = (surface // 2 == axes) * (1.0 - 2 * (surface % 2))
        (rays,) = (surface >= 6).nonzero(as_tuple=True)
        solid = surface[rays] - 6
        to_unit, rounded = self._to_unit[solid], self._rounded[solid]
        point = (to_unit * (offsets.T[rays] + (origin - self._centres)[solid])[:, None]).sum(dim=2)
        flat, axis = (point.abs() * (1 - rounded)).max(dim=1, keepdim=True)
        curved = (point * rounded).norm(dim=1, keepdim=True) > flat
        outward = point * torch.where(curved, rounded, axis == axes.T)
        normal[:, rays] = torch.nn.functional.normalize((to_unit * outward[..., None]).sum(dim=1)).T
        return normal

    def _cast(self, origin: Tensor, directions: Tensor) -> Tensor:
        exits = torch.where(directions > 0, (self._size - origin)[:, None], origin[:, None])
        x, y, z = exits / directions.abs().clamp(min=1e-12)
        length = torch.minimum(x, torch.minimum(y, z))
        axis = (length != x) * (1 + (length != y))
        hits = _ranked(length, 2 * axis + (directions.gather(0, axis[None])[0] > 0))

        # Only the rays that pass through a solid's bounding sphere are tested against it.
        towards = self._centres - origin
        clear = towards.square().sum(dim=1) - self._radii**2
        least = torch.where(clear > 0, clear.sqrt(), -torch.inf)
        solid, ray = (towards @ directions > least[:, None]).nonzero().T.contiguous()
        starts = -(self._to_unit @ towards[..., None])[..., 0]
        start = _columns(starts.T, solid)
        to_unit = _columns(self._to_unit.flatten(1).T, solid).view(3, 3, -1)
        along = (to_unit * _columns(directions, ray)).sum(dim=1)
        inverse = 1 / (along + 1e-20)
        middle, half = -start * inverse, inverse.abs()
        entry, leave = (middle - half).amax(dim=0), (middle + half).amin(dim=0)

        tail = slice(int((solid < self._boxes).sum()), None)
        rounded = _columns(self._rounded.T, solid[tail])
        start, along = start[:, tail] * rounded, along[:, tail] * rounded
        speed = along.square().sum(dim=0)
        nearest = -(start * along).sum(dim=0) / speed
        chord = ((1 - (start + nearest * along).square().sum(dim=0)) / speed).sqrt()  # NaN: a miss
        entry[tail] = torch.maximum(entry[tail], nearest - chord)
        leave[tail] = torch.minimum(leave[tail], nearest + chord)
        (met,) = ((entry > 0) & (entry < leave)).nonzero(as_tuple=True)
        return hits.scatter_reduce(0, ray[met], _ranked(entry[met], solid[met] + 6), "amin")


def _columns(table: Tensor, index: Tensor) -> Tensor:
    return table.contiguous().gather(1, index.expand(len(table), -1))


def _ranked(length: Tensor, surface: Tensor) -> Tensor:
    """One integer that sorts by length, as the bits of a positive float do."""
    return length.view(torch.int32).long() << SURFACE_BITS | surface
