"""What triangles look like from a side: their depths on a grid."""

import numpy as np

from ...asset.faces import ACROSS, FRONT, INWARD, UP, Face
from ...asset.layout import Array

CELLS = 24
_NEXT = [1, 2, 0]
_OFF_CENTRE = np.array([0.5013, 0.4979])  # so that no ray runs along an edge of a regular mesh


def spots(box: Array, cells: int = CELLS) -> Array:
    """Across and up, (cells, cells, 2), for each ray through the front of a box."""
    steps = np.stack(np.meshgrid(*[np.arange(cells)] * 2, indexing="ij"), -1)
    return box[0, ::2] + (steps + _OFF_CENTRE) / cells * (box[1, ::2] - box[0, ::2])


def over(spot: Array, areas: Array) -> Array:
    """Which spots lie before any of the boxes."""
    return ((spot[..., None, :] > areas[:, 0, ::2]) & (spot[..., None, :] < areas[:, 1, ::2])).all(-1).any(-1)


def _runs(first: Array, last: Array, cells: int) -> tuple[Array, Array]:
    """Every whole number on the grid between each pair of bounds, and the pair that it belongs to."""
    first, last = np.ceil(first.clip(0, cells)), np.floor(last.clip(-1, cells - 1))
    counts = np.maximum(last - first + 1, 0).astype(np.int64)
    owner = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owner)) + (first.astype(np.int64) - counts.cumsum() + counts)[owner], owner


def depths(triangles: Array, box: Array, cells: int = CELLS) -> Array:
    """The nearest and the furthest surface at each of the box's `spots`; inf and -inf where there is none."""
    step, corners = np.maximum(box[1] - box[0], 1e-9) / cells, np.ascontiguousarray(triangles.T)
    x, z = ((corners[axis] - box[0, axis]) / step[axis] - _OFF_CENTRE[axis // 2] for axis in (ACROSS, UP))
    twice = (x[1] - x[0]) * (z[2] - z[0]) - (x[2] - x[0]) * (z[1] - z[0])
    shows = (np.abs(twice) > 1e-9) & (np.ceil(z.min(0)).clip(0) <= z.max(0).clip(max=cells - 1))
    column, row = _runs(x.min(0), np.where(shows, x.max(0), -1), cells)
    x, y, z = x[:, row] - column, corners[INWARD][:, row], z[:, row]
    with np.errstate(divide="ignore", invalid="ignore"):  # where the column crosses each edge
        share = x / (x - x[_NEXT])
    crosses = (x > 0) != (x[_NEXT] > 0)
    y, z = (own + np.where(crosses, share, 0) * (own[_NEXT] - own) for own in (y, z))
    each = np.arange(len(row))
    low, high = (np.where(crosses, sign * z, np.inf).argmin(0) for sign in (1, -1))
    bottom, top, start = z[low, each], np.where(crosses.any(0), z[high, each], -1), y[low, each]
    level, run = _runs(bottom, top, cells)
    depth = start[run] + (level - bottom[run]) * ((y[high, each] - start) / np.maximum(top - bottom, 1e-12))[run]
    near, far, cell = np.full(cells**2, np.inf), np.full(cells**2, -np.inf), column[run] * cells + level
    np.minimum.at(near, cell, depth)
    np.maximum.at(far, cell, depth)
    return np.stack([near, far]).reshape(2, cells, cells)


def facing(triangles: Array, face: Face) -> Array:
    """Triangles of the asset's frame in that of a face."""
    return triangles if face == FRONT else (triangles.reshape(-1, 3) @ face.frame.T).reshape(-1, 3, 3)


def sunk(triangles: Array, box: Array, face: Face, cells: int = CELLS) -> Array:
    """How far the nearest surface lies behind that face of a box."""
    local = face.local(box)
    return depths(facing(triangles, face), local, cells)[0] - local[0, INWARD]
