"""Texture coordinates for faces that have none, and the directions in which they run."""

from dataclasses import replace

import numpy as np

from .layout import Array, unit
from .mesh import Mesh, cross

_LEAST_DENSITY = 1e-3  # of the map's area to the face's own, where UVs are in metres
_LEAST_AREA = 1e-12  # on a texture that was made for the mesh
_PATCH = 5e-4  # of such a texture: about one pixel
_TIE_BREAK = np.array([1.0002, 1.0001, 1.0])  # so that faces at 45 degrees agree on an axis


def dot(first: Array, second: Array) -> Array:
    return np.einsum("ij,ij->i", first, second)


def sides(values: Array, faces: Array) -> tuple[Array, Array]:
    """The change in the vertices' values from each triangle's first corner to its second, and to its third."""
    start, second, third = values.take(faces.T, 0)
    return second - start, third - start


def turning(first: Array, second: Array) -> Array:
    """The cross product of vectors in a plane."""
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def facing_axis(normals: Array) -> Array:
    return (np.abs(normals) * _TIE_BREAK).argmax(1)


def with_uv_area(mesh: Mesh) -> Mesh:
    """Faces whose UVs lie on a line are projected along the axis that they face.

    That is in metres, unless the texture was made for the mesh: then each gets a patch of the colour that it had.
    """
    normals, on_map = cross(*sides(mesh.vertices, mesh.faces)), turning(*sides(mesh.uv, mesh.faces)) ** 2
    fitted = mesh.material.has_fitted_maps
    bare = on_map < (_LEAST_AREA**2 if fitted else _LEAST_DENSITY**2 * dot(normals, normals))
    if not bare.any():
        return mesh
    corners, axis = mesh.faces[bare], facing_axis(normals[bare])
    longest_first = np.argsort(-np.ptp(mesh.vertices, axis=0), kind="stable").tolist()
    planes = np.array([[other for other in longest_first if other != facing] for facing in range(3)])
    if fitted:
        flat = mesh.vertices[corners[..., None], planes[axis][:, None]]
        flat = (flat - flat.mean(1, keepdims=True)) / (np.ptp(flat, axis=1, keepdims=True) + _LEAST_AREA)
        source, new = corners.ravel(), np.arange(corners.size)
        uv = (mesh.uv[corners].mean(1, keepdims=True) + _PATCH * flat).reshape(-1, 2)
    else:
        keys, new = np.unique((3 * corners + axis[:, None]).ravel(), return_inverse=True)
        source = keys // 3
        uv = mesh.vertices[source[:, None], planes[keys % 3]]
    faces = mesh.faces.copy()
    faces[bare] = len(mesh.vertices) + new.reshape(-1, 3)
    rows, used = np.concatenate([np.arange(len(mesh.vertices)), source]), np.bincount(faces.ravel()) > 0
    kept = np.flatnonzero(used)
    return replace(
        mesh,
        vertices=mesh.vertices[rows[kept]],
        faces=(np.cumsum(used) - 1)[faces],
        normals=mesh.normals[rows[kept]],
        uv=np.concatenate([mesh.uv, uv])[kept],
    )


def directions(edges: tuple[Array, Array], on_map: tuple[Array, Array]) -> tuple[Array, Array]:
    """For triangles, from their `sides` in space and on the map: unit vectors along which u grows, and v."""
    (first, second), (a, b) = edges, on_map
    sense = np.sign(turning(a, b))[:, None]
    return unit(sense * (first * b[:, 1:] - second * a[:, 1:])), unit(sense * (second * a[:, :1] - first * b[:, :1]))


def tangents(mesh: Mesh) -> Array:
    """For each vertex, as in glTF: where u grows on its largest face, and on which side of that v does."""
    edges = sides(mesh.vertices, mesh.faces)
    along_u, along_v = directions(edges, sides(mesh.uv, mesh.faces))
    areas, largest = cross(*edges), np.zeros(len(mesh.vertices), np.int64)
    order = np.argsort(dot(areas, areas))
    largest[mesh.faces[order].ravel()] = np.repeat(order, 3)
    normals = mesh.normals
    across = cross(normals, along_u[largest])
    if (lost := dot(across, across) < _LEAST_AREA).any():
        across[lost] = cross(normals[lost], np.eye(3)[np.abs(normals[lost]).argmin(1)])
    return np.column_stack([unit(cross(across, normals)), np.where(dot(across, along_v[largest]) < 0, -1.0, 1.0)])
