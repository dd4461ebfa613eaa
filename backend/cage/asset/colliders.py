"""Box colliders for any mesh: they follow its panels and leave its hollows open."""

import numpy as np

from . import boxes
from .layout import Array
from .mesh import Built, Collider, Shape, surface_points, triangles_of

_CELLS = 18
_DENSITY = 450.0


def box_colliders(triangles: Array, keep_out: Array | None = None) -> tuple[Collider, ...]:
    """Merge the grid cells that the surface passes through into boxes, each shrunk to the surface within it."""
    if not len(triangles):
        return ()
    points = surface_points(triangles, 24000, np.random.default_rng(0))[0]
    low, high = boxes.around(triangles)
    thinnest = 0.004 * float(np.linalg.norm(high - low))
    shape = np.clip(np.ceil((high - low) / (high - low).max() * 1.5 * _CELLS), 1, _CELLS).astype(int)
    cells = np.minimum((points - low) / np.maximum(high - low, 1e-12) * shape, shape - 1).astype(int)
    left, owner, count = np.zeros(shape, bool), np.zeros(shape, int), 0
    left[tuple(cells.T)] = True
    while left.any():
        start = np.unravel_index(left.argmax(), left.shape)
        block = [slice(at, at + 1) for at in start]
        for axis in (2, 1, 0):
            while block[axis].stop < shape[axis] and left[(*block[:axis], block[axis].stop, *block[axis + 1 :])].all():
                block[axis] = slice(start[axis], block[axis].stop + 1)
        left[tuple(block)], owner[tuple(block)], count = False, count, count + 1
    owners = owner[tuple(cells.T)]
    order = np.argsort(owners)
    starts = np.searchsorted(owners[order], np.arange(count))
    found = np.stack([np.minimum.reduceat(points[order], starts), np.maximum.reduceat(points[order], starts)], 1)
    found = boxes.grown(found, np.maximum(thinnest - (found[:, 1:] - found[:, :1]), 0) / 2)
    found = found if keep_out is None else boxes.subtract(found, keep_out, thinnest / 4)
    return tuple(Collider(box, _DENSITY) for box in found)


def with_colliders(built: Built) -> Built:
    """Give colliders to the shapes that have none, such as those read from a GLB."""
    shapes = {
        name: Shape(s.meshes, s.colliders or box_colliders(triangles_of(s.meshes))) for name, s in built.shapes.items()
    }
    return Built(built.asset, shapes)
