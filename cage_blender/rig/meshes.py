"""Meshes to Blender and back."""

import zlib
from collections.abc import Sequence
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from cage.asset.layout import Array
from cage.asset.mesh import Mesh, Shape, welded

from . import materials

SLOTS, COLLIDERS, CHECK = "cage_slots", "cage_colliders", "cage_check"


def _get(items: Any, name: str, width: int, kind: type = np.float32) -> Array:
    values: Array = np.empty(len(items) * width, kind)
    items.foreach_get(name, values)
    return values.reshape(-1, width)


def is_untouched(data: Any) -> bool:
    """Whether this is a mesh of ours that has not been edited since its colliders were made."""
    return CHECK in data and data[CHECK] == checksum(data)


def checksum(data: Any) -> str:
    return str(zlib.crc32(_get(data.vertices, "co", 3).tobytes()))


def to_blender(name: str, shape: Shape, origin: Array, unit: float) -> Any:
    """One welded mesh with a slot for each material, the given normals, and its colliders as a property."""
    data, meshes = bpy.data.meshes.new(name), shape.meshes
    if not meshes:
        return data
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    corners = np.concatenate([mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)])
    slot = np.repeat(np.arange(len(meshes), dtype=np.int32), [len(mesh.faces) for mesh in meshes])
    points, normals, uv = (
        np.concatenate([getattr(mesh, field) for mesh in meshes]) for field in ("vertices", "normals", "uv")
    )
    first, joined = welded(points, 1e-7 * float(np.ptp(points, axis=0).max()))
    faces = joined[corners]
    proper = (faces != np.roll(faces, 1, 1)).all(1)
    corners, faces = corners[proper].ravel(), faces[proper]
    data.vertices.add(len(first))
    data.loops.add(faces.size)
    data.polygons.add(len(faces))
    data.vertices.foreach_set("co", ((points[first] - origin) * unit).astype(np.float32).ravel())
    data.loops.foreach_set("vertex_index", faces.astype(np.int32).ravel())
    data.polygons.foreach_set("loop_start", np.arange(0, faces.size, 3, dtype=np.int32))
    data.attributes.new("material_index", "INT", "FACE").data.foreach_set("value", slot[proper])
    data.uv_layers.new(name="UVMap").uv.foreach_set("vector", uv[corners].astype(np.float32).ravel())
    data.update(calc_edges=True)
    _set_normals(data, normals[corners].astype(np.float32))
    for mesh in meshes:
        data.materials.append(materials.to_blender(mesh.material))
    data[SLOTS], data[CHECK] = ",".join(mesh.material.slot for mesh in meshes), checksum(data)
    data[COLLIDERS] = [
        float(v)
        for c in shape.colliders
        for v in (*(c.box - origin).ravel(), c.density, -1 if c.axis is None else c.axis)
    ]
    return data


def _set_normals(data: Any, normals: Array) -> None:
    if bpy.app.version >= (4, 5):  # free normals: much faster to set
        data.set_sharp_from_angle(angle=np.radians(28))  # Cycles blends corner normals across edges that are not sharp
        data.attributes.new("custom_normal", "FLOAT_VECTOR", "CORNER").data.foreach_set("vector", normals.ravel())
    else:
        data.normals_split_custom_set(normals.tolist())


def from_blender(obj: Any, matrix: Array, looks: bool = True) -> tuple[Mesh, ...]:
    """An object's evaluated triangles under a 4x4 matrix: one mesh for each material, or without `looks` geometry
    alone.
    """
    evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    data = evaluated.to_mesh()
    try:
        if data is None or not len(data.loop_triangles):
            return ()
        points = _get(data.vertices, "co", 3).astype(float)
        found: Sequence[Mesh]
        if looks:
            found = _by_material(obj, data, points)
        else:
            faces = _get(data.loop_triangles, "vertices", 3, np.int32)
            found = [
                Mesh(points, faces, np.zeros_like(points), np.zeros((len(points), 2)), materials.from_blender(None))
            ]
        return tuple(mesh.posed(matrix) for mesh in found) if np.linalg.det(matrix) else ()
    finally:
        evaluated.to_mesh_clear()


def _by_material(obj: Any, data: Any, points: Array) -> list[Mesh]:
    from cage.asset.mesh import from_corners

    loops, slots = (
        _get(data.loop_triangles, "loops", 3, np.int32),
        _get(data.loop_triangles, "material_index", 1, np.int32)[:, 0],
    )
    triangles, normals = (
        points[_get(data.loops, "vertex_index", 1, np.int32)[loops, 0]],
        _get(data.corner_normals, "vector", 3)[loops],
    )
    uv = _get(data.uv_layers.active.uv, "vector", 2)[loops] if data.uv_layers.active else np.zeros((*loops.shape, 2))
    used = [slot.material for slot in obj.material_slots] or [None]
    return [
        from_corners(
            triangles[slots == k],
            normals[slots == k],
            uv[slots == k],
            materials.from_blender(used[min(k, len(used) - 1)]),
        )
        for k in np.unique(slots)
    ]


def shift(obj: Any, by: Array, unit: float) -> None:
    """Move a part's mesh and colliders by metres within its object, so that its origin can move the other way."""
    if obj.data.users > 1:
        obj.data = obj.data.copy()
    data = obj.data
    untouched = is_untouched(data)
    data.transform(Matrix.Translation(by * unit))
    if untouched:
        data[CHECK], data[COLLIDERS] = (
            checksum(data),
            (np.reshape(data[COLLIDERS], (-1, 8)) + [*by, *by, 0, 0]).ravel().tolist(),
        )
