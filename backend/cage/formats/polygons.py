"""Polygons as triangles that cover the same surface."""

import numpy as np
from manifold3d import triangulate

from ..asset.kinematics import perpendicular
from ..asset.layout import Array, unit
from ..asset.mesh import area_vectors

_FLIPPED = -1e-9  # of a polygon's area


def triangulated(points: Array, counts: Array) -> Array:
    """Rows (triangles, 3) of `points`, which lists the corners of polygons that have `counts` each.

    A fan from the first corner covers a polygon unless one of its triangles faces the other way. Those are cut anew.
    """
    if counts.max() == 3:
        return np.arange(len(points)).reshape(-1, 3)
    starts, fans = np.cumsum(counts) - counts, np.cumsum(counts - 2) - (counts - 2)
    owner = np.repeat(np.arange(len(counts)), counts - 2)
    second = np.arange(len(owner)) + 2 * owner + 1
    triangles = np.stack([starts[owner], second, second + 1], 1)
    areas = area_vectors(points[triangles])
    normals = np.add.reduceat(areas, fans)
    flipped = (areas * normals[owner]).sum(1) < _FLIPPED * (normals * normals).sum(1)[owner]
    for polygon in np.unique(owner[flipped]):
        start, count = starts[polygon], counts[polygon]
        outline = points[start : start + count] @ perpendicular(unit(normals[polygon]))[:, :2]
        triangles[fans[polygon] : fans[polygon] + count - 2] = start + triangulate([outline])
    return triangles
