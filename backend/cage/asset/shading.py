"""Normals that are smooth over curves and sharp at creases."""

import numpy as np

from .layout import Array, unit
from .mesh import area_vectors

_CREASE = np.cos(np.radians(32))
_MOST_NEIGHBOURS = 24


def crease_normals(vertices: Array, faces: Array) -> Array:
    """Corner normals (F, 3, 3) of welded faces, weighted by area. Winding need not be consistent."""
    weighted = np.repeat(area_vectors(vertices[faces]), 3, 0)
    order = np.argsort(faces.ravel(), kind="stable")
    vertex, weighted = faces.ravel()[order], weighted[order]
    flat, total = unit(weighted), weighted.copy()
    rows = np.arange(len(vertex))
    for distance in range(1, _MOST_NEIGHBOURS):
        rows = rows[rows + distance < len(vertex)]
        rows = rows[vertex[rows] == vertex[rows + distance]]
        if not len(rows):
            break
        cos = (flat[rows] * flat[rows + distance]).sum(1)
        smooth = np.abs(cos) > _CREASE
        near, sign = rows[smooth], np.sign(cos[smooth])[:, None]
        total[near] += sign * weighted[near + distance]
        total[near + distance] += sign * weighted[near]
    normals = np.empty_like(total)
    normals[order] = unit(np.where(total.any(1, keepdims=True), total, [0.0, 0.0, 1.0]))
    return normals.reshape(-1, 3, 3)
