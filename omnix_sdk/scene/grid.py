"""An equirectangular map as a graph: each pixel links to the one below and the one to its right.

Values on links are 2 x H x W. Rightward links wrap around the seam, and the last row's downward
links lead back to their own pixels.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from omnix_sdk import images

Array = NDArray[Any]
Mask = NDArray[np.bool_]


def pitch(values: Array) -> float:
    """The angle between two rows."""
    return np.pi / len(values)


def shares(rows: int) -> Array:
    """Each pixel's share of the sphere."""
    level = np.sin((np.arange(rows) + 0.5) / rows * np.pi)
    return np.broadcast_to((level / level.sum() / (2 * rows))[:, None], (rows, 2 * rows))


def following(values: Array) -> Array:
    """The value at the far end of each link."""
    return np.stack([np.concatenate([values[1:], values[-1:]]), np.roll(values, -1, axis=1)])


def steps(values: Array) -> Array:
    """The change along each link."""
    change: Array = following(values) - values
    return change


def shifted(links: Array, by: int) -> Array:
    """For each link, the one `by` places earlier on its line; zero beyond the poles."""
    down = np.roll(links[0], by, axis=0)
    down[slice(by) if by > 0 else slice(by, None)] = 0
    return np.stack([down, np.roll(links[1], by, axis=1)])


def neighbours(values: Array) -> Array:
    """The values below, right of, above and left of each pixel."""
    return np.concatenate([following(values), following(values[::-1, ::-1])[:, ::-1, ::-1]])


def within(mask: Mask) -> Mask:
    """The links that have both ends in `mask`."""
    return np.asarray(following(mask) & mask)


def groups(count: int, first: Array, second: Array) -> Array:
    """Label `count` nodes by connected component, given the two ends of each edge."""
    edges = sparse.coo_array((np.ones(len(first), bool), (first, second)), shape=(count, count))
    return np.asarray(sparse.csgraph.connected_components(edges, directed=False)[1])


def regions(joined: Mask) -> Array:
    """Label pixels by the region that the `joined` links make."""
    index = np.arange(joined[0].size, dtype=np.int32).reshape(joined[0].shape)
    starts = np.broadcast_to(index, joined.shape)
    return groups(index.size, starts[joined], following(index)[joined]).reshape(index.shape)


def diffuse(values: Array, joined: Mask, rounds: int, where: Array | float = 1.0) -> Array:
    """Blur along the `joined` links only, and only in the pixels of `where`."""
    for _ in range(rounds):
        flow = steps(values) * joined
        values = values + (flow - shifted(flow, 1)).sum(axis=0) * np.float32(0.2) * where
    return values


def nearest(values: Array, rows: int) -> Array:
    """Resample to `rows` x 2 `rows` without mixing pixels."""
    return images.nearest(values, 2 * rows, rows)


def bilinear(values: Array, rows: int, columns: int | None = None) -> Array:
    """Resample to `rows` x 2 `rows`, or x `columns`, around the seam."""
    for axis, count, mode in (0, rows, "clip"), (1, columns or 2 * rows, "wrap"):
        if values.shape[axis] != count:
            first, share = np.divmod((np.arange(count) + 0.5) * values.shape[axis] / count - 0.5, 1)
            pick: Any = {"axis": axis, "mode": mode}
            low, high = (values.take(first.astype(int) + k, **pick) for k in (0, 1))
            share = share.astype(np.float32).reshape(-1, *[1] * (values.ndim - axis - 1))
            values = low + share * (high - low)
    return values


def sample(mask: Mask, count: int) -> tuple[Array, Array]:
    """Rows and columns of `count` pixels of `mask`, even over the sphere and the same each time."""
    total = np.cumsum(shares(len(mask)) * mask)
    picks = np.searchsorted(total, np.random.default_rng(0).uniform(0, total[-1], count))
    rows, columns = np.divmod(picks, mask.shape[1])
    return rows, columns


def dot(first: Array, second: Array) -> Array:
    """Dot products along the last axis."""
    return np.asarray(np.einsum("...i,...i->...", first, second))
