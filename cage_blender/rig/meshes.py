"""Meshes to Blender and back."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from cage.asset.bodies import Body
from cage.asset.kinematics import apply
from cage.asset.layout import Array
from cage.asset.mesh import Built, Mesh, Shape
from cage.asset.ngons import left_as_triangles, polygons_of
from cage.asset.uv import with_uv_area

from . import layers, lightmaps, materials, slots
from .places import IDENTITY, bodies_by_name

COLLIDERS = "cage_colliders"
STEP = 1e-6  # metres: shapes that differ by less are the same


def shaped_bodies(built: Built) -> list[Body]:
    """Parents first."""
    found = []
    for name, body in bodies_by_name(built.asset).items():
        shape = built.shapes.get(name, Shape())
        solid = tuple(mesh for mesh in shape.meshes if len(mesh.faces))
        found.append(replace(body, shape=Shape(solid, shape.colliders)))
    return found


def anchor(body: Body) -> Array:
    """The point that a part's shape is measured from: unlike its origin, it stays when the joint is edited."""
    assert body.part.box
    return np.add(body.part.box.min, body.part.box.max) / 2 if body.parent else np.zeros(3)


def digest(body: Body) -> str:
    """Of a part's generated shape, wherever it lies and whatever its materials."""
    found, centre = 0, anchor(body)
    for mesh in body.shape.meshes:
        points = np.rint((mesh.vertices - centre) / STEP).astype(np.int32)
        found = zlib.crc32(points.tobytes() + mesh.faces.astype(np.int32).tobytes(), found)
        found = zlib.crc32(mesh.material.slot.encode(), found)
    return str(found)


def generated_materials(body: Body, palette: slots.Palette, only: Sequence[slots.Slot] | None = None) -> slots.Filling:
    """For all of a part's slots, or for `only` those that an older mesh has."""
    used = [mesh.material for mesh in body.shape.meshes]
    pairs = zip(slots.numbered([material.slot for material in used]), used, strict=True)
    return {slot: palette.material(material) for slot, material in pairs if only is None or slot in only}


def to_blender(
    body: Body,
    unit: float,
    palette: slots.Palette,
    made: str = "",
    frame: Matrix = IDENTITY,
    lightmap: bool = False,
    as_triangles: bool = False,
) -> Any:
    """One welded mesh with a slot for each material, the given normals, and its colliders as a property.

    `made` is the body's digest, if that is at hand. `frame` is that of the object that the mesh is for.
    `as_triangles` gives the faces and UVs just as they come, as rigs of format 1 have them.
    """
    data, generated = bpy.data.meshes.new(body.part.name), generated_materials(body, palette)
    if body.shape.meshes and frame == IDENTITY:
        _set_geometry(data, body.shape.meshes, body.position, unit, as_triangles)
    elif body.shape.meshes:
        pose = np.array(frame @ Matrix.Scale(unit, 4) @ Matrix.Translation(-body.position))
        _set_geometry(data, [mesh.posed(pose) for mesh in body.shape.meshes], np.zeros(3), 1.0, as_triangles)
    if lightmap and data.polygons:
        lightmaps.add(data)
    palette.fill(data, list(generated), generated, {})
    layers.stamp(data)
    data[layers.MADE] = made or digest(body)
    data[COLLIDERS] = [
        float(v)
        for c in body.shape.colliders
        for v in (*(c.box - body.position).ravel().tolist(), c.density, -1 if c.axis is None else c.axis)
    ]
    return data


def points_of(body: Body, unit: float) -> Array:
    """The vertices that `to_blender` gives with `as_triangles`."""
    data = bpy.data.meshes.new(body.part.name)
    if body.shape.meshes:
        _set_geometry(data, body.shape.meshes, body.position, unit, True)
    found = layers.points(data)
    bpy.data.meshes.remove(data)
    return found


def _set_geometry(data: Any, meshes: Sequence[Mesh], origin: Array, unit: float, as_triangles: bool) -> None:
    meshes = meshes if as_triangles else [with_uv_area(mesh) for mesh in meshes]
    offsets = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    faces = np.concatenate([mesh.faces + offset for mesh, offset in zip(meshes, offsets, strict=False)])
    slot = np.repeat(np.arange(len(meshes), dtype=np.int32), [len(mesh.faces) for mesh in meshes])
    points, normals, uv = (
        np.concatenate([getattr(mesh, field) for mesh in meshes]) for field in ("vertices", "normals", "uv")
    )
    loose = np.array([not mesh.material.has_fitted_maps for mesh in meshes])[slot]
    made = left_as_triangles(points, faces) if as_triangles else polygons_of(points, faces, normals, loose)
    corners = faces.ravel()[made.loops]
    data.vertices.add(len(made.vertices))
    data.loops.add(len(corners))
    data.polygons.add(len(made.starts))
    layers.put(data, "position", "FLOAT_VECTOR", "POINT", (points[made.vertices] - origin) * unit)
    layers.put(data, ".corner_vert", "INT", "CORNER", made.corners)
    data.polygons.foreach_set("loop_start", made.starts.astype(np.int32))
    layers.put(data, layers.FACE_SLOTS, "INT", "FACE", slot[made.loops[made.starts] // 3])
    data.uv_layers.new(name=layers.UV_MAP).uv.foreach_set("vector", uv.take(corners, 0).astype(np.float32).ravel())
    data.update(calc_edges=True)
    _set_normals(data, normals.take(corners, 0).astype(np.float32))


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
        points = layers.get(data.vertices, "co", 3).astype(float)
        found: Sequence[Mesh]
        if looks:
            found = _by_material(obj, data, points)
        else:
            faces = layers.get(data.loop_triangles, "vertices", 3, np.int32)
            found = [
                Mesh(points, faces, np.zeros_like(points), np.zeros((len(points), 2)), materials.from_blender(None))
            ]
        return tuple(mesh.posed(matrix) for mesh in found) if np.linalg.det(matrix) else ()
    finally:
        evaluated.to_mesh_clear()


def _by_material(obj: Any, data: Any, points: Array) -> list[Mesh]:
    from cage.asset.mesh import from_corners

    loops, indices = (
        layers.get(data.loop_triangles, "loops", 3, np.int32),
        layers.get(data.loop_triangles, "material_index", 1, np.int32)[:, 0],
    )
    triangles, normals = (
        points[layers.get(data.loops, "vertex_index", 1, np.int32)[loops, 0]],
        layers.get(data.corner_normals, "vector", 3)[loops],
    )
    uv = (
        layers.get(data.uv_layers.active.uv, "vector", 2)[loops]
        if data.uv_layers.active
        else np.zeros((*loops.shape, 2))
    )
    used = [slot.material for slot in obj.material_slots] or [None]
    return [
        from_corners(
            triangles[indices == k],
            normals[indices == k],
            uv[indices == k],
            materials.from_blender(used[min(k, len(used) - 1)]),
        )
        for k in np.unique(indices)
    ]


def transform(obj: Any, matrix: Matrix) -> None:
    """Transform a part's mesh within its object. That is no edit of the user's."""
    if obj.type != "MESH":
        return
    data = slots.make_single_user(obj)
    untouched, edited = layers.is_untouched(data), layers.changed(data) if matrix.is_negative else set()
    data.transform(matrix, shape_keys=True)
    if matrix.is_negative:
        data.flip_normals()
        for name in layers.changed(data) - edited - {layers.SHAPE}:
            layers.restamp(data, name)
    if untouched:
        layers.stamp_points(data)
    elif layers.REST in data.attributes:
        layers.set_rest(data, apply(np.array(matrix), layers.rest(data)))


def move_rest(obj: Any, matrix: Matrix, is_exact: bool) -> None:
    """Declare a transform that a mesh has had to be no edit. `is_exact`: it accounts for every vertex."""
    data = slots.make_single_user(obj)
    rest = layers.rest(data)
    if is_exact and data.get(layers.CHECK) == layers.checksum_of(rest):
        layers.stamp_points(data)
    else:
        layers.set_rest(data, apply(np.array(matrix), rest))


def shift_colliders(obj: Any, by: Array) -> None:
    """They lie in the part's frame, in metres."""
    if obj.type == "MESH" and COLLIDERS in obj.data:
        obj.data[COLLIDERS] = (np.reshape(obj.data[COLLIDERS], (-1, 8)) + [*by, *by, 0, 0]).ravel().tolist()
