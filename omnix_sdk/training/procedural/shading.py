"""Render a scene's colours and exact maps along any rays from its camera."""

import numpy as np
import torch
import torch.nn.functional as F
from scipy.spatial.transform import Rotation
from torch import Tensor

from omnix_sdk.equirect import Floats
from omnix_sdk.training.procedural.raycast import Geometry
from omnix_sdk.training.procedural.world import LABELS, Lamp, Optics, Room

GAMMA = 2.2
JOINT = 0.02  # metres
CPU = torch.device("cpu")


def render(room: Room, rays: Floats, device: torch.device = CPU) -> dict[str, Floats]:
    """`rgb` in [0, 1] and every map, with distance in metres, for H x W x 3 rays."""

    def tensor(values: object) -> Tensor:
        return torch.tensor(np.asarray(values), dtype=torch.float32, device=device)

    turn = tensor(Rotation.from_euler("xy", [room.lean, room.yaw]).as_matrix())
    geometry, camera, shape = Geometry(room, device), tensor(room.camera), rays.shape[:2]
    directions = turn @ tensor(rays).view(-1, 3).T
    distance, surface = geometry.cast(camera, directions)
    normal = geometry.normals(camera, distance * directions, surface)
    points = camera[:, None] + distance * directions

    rows = [
        (
            *(*m.colour, *LABELS[m.label], *m.cell, *m.grain_size, m.roughness, m.metallic),
            *(m.glow, m.label == "sky", m.contrast, m.grain, m.tint, m.joints),
        )
        for m in geometry.materials
    ]
    table = tensor(rows).T.gather(1, surface.expand(len(rows[0]), -1))
    colour, semantic, cell, grain_size, finish, pattern = torch.split(table, [3, 3, 3, 3, 4, 4])
    roughness, metallic, glow, sky = finish
    albedo = (colour * _pattern(points, normal, cell, grain_size, pattern)).clamp(0, 1)

    gaps = torch.minimum(points, tensor(room.size)[:, None] - points) + 9 * normal.abs()
    light = room.ambient * (1 - 0.4 * torch.exp(-3 * gaps)).prod(dim=0, keepdim=True)
    shine = torch.zeros_like(albedo)
    if room.optics:
        light = light * _ambience(room.optics, points, normal, distance.view(shape))
    for lamp in room.lamps:
        direct, towards = _lamplight(lamp, geometry, points, normal, shape)
        light = light + direct
        if room.optics:
            halfway = F.normalize(towards - directions, dim=0)
            off_mirror = 1 - (halfway * normal).sum(dim=0)
            shine += direct * torch.exp(-off_mirror * 12 / roughness) * (1 - roughness) ** 3 / 2
    exposure = tensor(room.light)[:, None]
    radiance = torch.where(glow > 0, glow, light * exposure) * albedo**GAMMA + shine * exposure
    rgb = _develop(radiance.view(3, *shape), room.optics).flatten(1)

    maps = {
        "rgb": rgb,
        "distance": distance.masked_fill(sky > 0, torch.inf),
        "normal": turn.T @ torch.where(sky > 0, -directions, normal),
        "albedo": albedo,
        "roughness": roughness,
        "metallic": metallic,
        "semantic": semantic,
    }
    return {
        name: x.movedim(-1, 0).unflatten(0, shape).contiguous().cpu().numpy()
        for name, x in maps.items()
    }


def _noise(points: Tensor) -> Tensor:
    """Three smooth random fields that vary over a unit of length."""
    lattice = torch.randn(1, 3, 24, 24, 24, generator=torch.Generator().manual_seed(0))
    places = (points / 12).T.reshape(1, 1, 1, -1, 3)
    options = {"padding_mode": "reflection", "align_corners": False}
    return F.grid_sample(lattice.to(points), places, **options).view(3, -1)  # type: ignore[arg-type]


def _pattern(points: Tensor, normal: Tensor, cell: Tensor, size: Tensor, table: Tensor) -> Tensor:
    contrast, grain, tint, joints = table
    # Stepping off the surface keeps rounding from flickering between two cells.
    places = (points + 0.003 * normal) / cell
    i, j, k = places.floor()
    phase = 2.4 * i + 4.1 * j + 3.5 * k + 0.7 * i * (i + k)
    variation = contrast * torch.sin(torch.stack([phase, 1.7 * phase, 2.3 * phase]))
    variation += grain * _noise(points / size)
    on_joint = (((places - places.floor()) * cell + normal.abs()).amin(dim=0) < JOINT) * joints
    factor: Tensor = (1 + torch.lerp(variation[:1], variation, tint)) * (1 - on_joint)
    return factor


def _ambience(optics: Optics, points: Tensor, normal: Tensor, distance: Tensor) -> Tensor:
    """Uneven bounced light, which fades where something nearer stands close by."""
    facing = 1 + points.new_tensor(optics.bounce) @ normal
    fields = _noise(points / 1.6 + optics.seed % 97)
    patches = torch.exp(optics.patchiness * torch.lerp(fields[:1], fields, 0.12))
    depth = distance.log()[None]
    recess = (depth - _blur(depth, len(distance) // 40)).clamp(0, 0.12).flatten()
    return facing * patches * (1 - 4 * optics.occlusion * recess)


def _lamplight(
    lamp: Lamp, geometry: Geometry, points: Tensor, normal: Tensor, shape: tuple[int, ...]
) -> tuple[Tensor, Tensor]:
    """What the lamp gives each point, and the direction that it comes from."""
    position = points.new_tensor(lamp.position)
    offset = position[:, None] - points
    squared = offset.square().sum(dim=0) + 1e-6
    towards = offset * squared.rsqrt()
    strength = (towards * normal).sum(dim=0).clamp(min=0) / (1 + lamp.falloff * squared)
    if lamp.shadows:  # At half size, which also softens them.
        coarse = offset.view(3, *shape)[:, ::2, ::2]
        lengths = coarse.square().sum(dim=0).sqrt()
        reach, _ = geometry.cast(position, (-coarse / lengths).flatten(1))
        lit = (reach.view_as(lengths) > lengths - 0.03).float()
        strength *= F.interpolate(lit[None, None], shape, mode="bilinear").flatten()
    return points.new_tensor(lamp.colour)[:, None] * strength, towards


def _develop(radiance: Tensor, optics: Optics | None) -> Tensor:
    """From 3 x H x W linear light to display colours."""
    if optics:
        radiance = radiance + optics.bloom * _blur(
            (radiance - 0.8).clamp(0, 3), len(radiance[0]) // 24
        )
    rgb: Tensor = (radiance / (1 + radiance.square().square()).sqrt().sqrt()) ** (1 / GAMMA)
    if optics:
        grain = torch.randn(rgb.shape, generator=torch.Generator().manual_seed(optics.seed))
        rgb = 0.6 * (rgb / 0.6) ** optics.contrast
        rgb = torch.lerp(rgb, _blur(rgb, 1), optics.softness / 2) + optics.noise * grain.to(rgb)
    return rgb.clamp(0, 1)


def _blur(picture: Tensor, reach: int) -> Tensor:
    """A box filter that wraps around the seam."""
    wide = F.pad(F.pad(picture, (reach, reach), "circular"), (0, 0, reach, reach), "replicate")
    side = 2 * reach + 1
    return wide.unfold(1, side, 1).mean(dim=-1).unfold(2, side, 1).mean(dim=-1)
