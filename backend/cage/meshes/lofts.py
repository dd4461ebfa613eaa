"""Solids that are skinned over a row of outlines."""

import numpy as np
from manifold3d import Manifold, Mesh64, OpType

from ..asset.layout import Array, unit
from ..asset.mesh import area_vectors
from ..asset.shading import crease_normals


def lofted(rings: Array, holes: Array) -> tuple[Array, Array]:
    """Triangles and corner normals of the skin over rings (R, P, 3), less box-shaped holes."""
    count, points = rings.shape[:2]
    vertices, fan = rings.reshape(-1, 3), np.arange(1, points - 1)
    a = np.arange((count - 1) * points)
    b = a - a % points + (a + 1) % points
    cap = np.stack([0 * fan, fan, fan + 1], 1)
    sides = np.stack([a, b, b + points], 1), np.stack([a, b + points, a + points], 1)
    last = (count - 1) * points
    if np.array_equal(rings[0], rings[-1]):
        vertices, faces = vertices[:last], np.concatenate(sides) % last
    else:
        faces = np.concatenate([*sides, cap[:, ::-1], cap + last])
    if (area_vectors(vertices[faces]) * (vertices[faces[:, 0]] - vertices[0])).sum() < 0:
        faces = faces[:, ::-1]
    if len(holes):
        whole = Manifold(Mesh64(np.ascontiguousarray(vertices), np.ascontiguousarray(faces, np.uint64)))
        cutters = [Manifold.cube(tuple(high - low)).translate(tuple(low)) for low, high in holes]
        solid = Manifold.batch_boolean([whole, *cutters], OpType.Subtract).to_mesh64()
        vertices, faces = np.array(solid.vert_properties), np.array(solid.tri_verts, int)
    faces = faces[np.linalg.norm(area_vectors(vertices[faces]), axis=1) > 1e-14]
    flat = unit(area_vectors(vertices[faces]))[:, None]
    return vertices[faces], np.where(np.abs(flat[..., 2:]) > 1 - 1e-9, flat, crease_normals(vertices, faces))
