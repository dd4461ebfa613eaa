"""ShapeNet meshes store most faces twice, back to back, which renders as dark streaks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..asset.layout import Array, unit
from ..asset.mesh import Material, Mesh, area_vectors, distinct, from_corners, triangles_of, welded
from ..asset.shading import crease_normals

_LAYER = 4e-5


def repaired(meshes: Sequence[Mesh]) -> tuple[Mesh, ...]:
    """The meshes of one part with each face once, facing outward where it was doubled, and with clean normals."""
    triangles = triangles_of(meshes)
    uv = np.concatenate([mesh.uv[mesh.faces] for mesh in meshes])
    materials: dict[Material, int] = {}
    owner = np.concatenate(
        [np.full(len(m.faces), materials.setdefault(replace(m.material, name=""), len(materials))) for m in meshes]
    )
    first, faces = welded(triangles.reshape(-1, 3), 2e-6)
    vertices, faces = triangles.reshape(-1, 3)[first], faces.reshape(-1, 3)
    normal = area_vectors(vertices[faces])
    outward = (unit(normal) * (triangles.mean(1) - (vertices.min(0) + vertices.max(0)) / 2)).sum(1)
    order = np.argsort(-outward, kind="stable")
    order = order[np.linalg.norm(normal[order], axis=1) > 1e-14]
    keep = np.sort(order[distinct(np.sort(faces[order], 1))[0]])
    faces, uv, owner, normal = faces[keep], uv[keep], owner[keep], unit(normal[keep])
    triangles = vertices[faces] + (_layers(vertices[faces], normal, owner)[:, None] * normal)[:, None]
    normals = crease_normals(vertices, faces)
    return tuple(
        from_corners(
            triangles[rows], normals[rows], uv[rows] * bool(material.maps), replace(material, name=f"material_{number}")
        )
        for material, number in materials.items()
        if (rows := owner == number).any()
    )


def _layers(triangles: Array, normal: Array, owner: Array) -> Array:
    """How far to push faces along their normals, so that sheets that share a plane no longer coincide.

    Sheets differ in material or in the way they face. The smaller lies on top, as a decal does.
    """
    if not len(triangles):
        return np.zeros(0)
    side = np.sign(normal @ [0.53, 0.61, 0.59])
    plane = np.round(np.column_stack([normal * 200, (normal * triangles[:, 0]).sum(1) * 2e4]) * side[:, None])
    plane_of = distinct(plane)[1]
    first, sheet_of = distinct(np.column_stack([plane_of, side, owner]))
    area = np.bincount(sheet_of, np.linalg.norm(area_vectors(triangles), axis=1))
    order = np.lexsort((-area, plane_of[first]))
    planes = plane_of[first][order]
    rank = np.empty(len(order))
    rank[order] = np.arange(len(order)) - np.searchsorted(planes, planes)
    return _LAYER * np.minimum(rank, 5)[sheet_of]
