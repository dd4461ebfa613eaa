"""For game engines: an armature with one skinned mesh, which follows the same controls and stands in for the parts."""

from typing import Any

import bmesh
import bpy
from mathutils import Matrix, Vector

from cage.asset.bodies import Body, bodies_of

from . import drivers, find
from .read import closed_matrix

MARK = "cage_armature"


def objects(root: Any) -> list[Any]:
    return [obj for obj in find.members(root) if MARK in obj]


def refresh(root: Any) -> None:
    """Build, rebuild or remove the armature, as the root's setting says."""
    old = objects(root)
    if not old and not root.cage.armature:
        return
    bpy.data.batch_remove([*old, *(obj.data for obj in old if obj.data.users == 1)])
    asset, parts = find.asset_of(root), find.parts(root)
    for obj in parts.values():
        obj.hide_render, obj.display_type = root.cage.armature, "BOUNDS" if root.cage.armature else "TEXTURED"
    if not root.cage.armature:
        return
    bodies, unit = [body for body in bodies_of(asset) if body.part.name in parts], root[find.UNIT]
    rig = _add(root, f"{root.name} armature", bpy.data.armatures.new(root.name), root)
    names = _bones(rig, bodies, unit)
    skin = _add(root, f"{root.name} skin", _joined(root, bodies, parts), rig)
    for body in bodies:
        skin.vertex_groups.new(name=names[body.index])
        drivers.drive(rig.pose.bones[names[body.index]], Vector(), body.part, asset, find.movers(root), unit)
    skin.modifiers.new("Armature", "ARMATURE").object = rig


def _add(root: Any, name: str, data: Any, parent: Any) -> Any:
    obj = bpy.data.objects.new(name, data)
    obj[MARK], obj.parent = True, parent
    root.users_collection[0].objects.link(obj)
    return obj


def _bones(rig: Any, bodies: list[Body], unit: float) -> dict[int, str]:
    """Bones point along +Y, so their axes are the asset's."""
    layer, names = bpy.context.view_layer, dict[int, str]()
    layer.update()
    active, layer.objects.active = layer.objects.active, rig
    bpy.ops.object.mode_set(mode="EDIT")
    for body in bodies:
        bone = rig.data.edit_bones.new(body.part.name)
        bone.head = Vector(body.position) * unit
        bone.tail = bone.head + Vector((0, 0.08 * unit, 0))
        bone.parent = rig.data.edit_bones.get(names.get(body.parent.index, "")) if body.parent else None
        names[body.index] = bone.name
    bpy.ops.object.mode_set(mode="OBJECT")
    layer.objects.active = active
    return names


def _joined(root: Any, bodies: list[Body], parts: dict[str, Any]) -> Any:
    joined, data, normals = bmesh.new(), bpy.data.meshes.new(root.name), []
    joined.verts.layers.deform.verify()
    for group, body in enumerate(bodies):
        obj, (vertices, faces) = parts[body.part.name], (len(joined.verts), len(joined.faces))
        piece = bpy.data.meshes.new_from_object(obj.evaluated_get(bpy.context.evaluated_depsgraph_get()))
        matrix = Matrix(closed_matrix(root, obj, body))
        turn = matrix.to_3x3().inverted_safe().transposed()
        normals += [(turn @ normal.vector).normalized() for normal in piece.corner_normals]
        piece.transform(matrix)
        if "custom_normal" in piece.attributes:
            piece.attributes.remove(piece.attributes["custom_normal"])
        joined.from_mesh(piece)
        used = [slot.material for slot in obj.material_slots] or [None]
        for material in used:
            if material not in data.materials[:]:
                data.materials.append(material)
        slots, weights = [data.materials[:].index(material) for material in used], joined.verts.layers.deform.active
        for vertex in list(joined.verts)[vertices:]:
            vertex[weights].clear()
            vertex[weights][group] = 1.0
        for face in list(joined.faces)[faces:]:
            face.material_index, face.smooth = slots[min(face.material_index, len(slots) - 1)], True
        bpy.data.meshes.remove(piece)
    joined.to_mesh(data)
    joined.free()
    data.normals_split_custom_set(normals)
    return data
