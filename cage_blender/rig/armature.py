"""For game engines: an armature with one skinned mesh, which follows the same controls and stands in for the parts."""

import json
from collections.abc import Mapping
from typing import Any

import bmesh
import bpy
import numpy as np
from mathutils import Vector

from cage.asset.bodies import Body

from ..common import add_object, name_all
from . import drivers, find, layers, lightmaps, morphs, slots
from .nearest import Nearest
from .places import Places, frame_of, tail_of
from .renew import Renewal

BONES = "cage_bones"  # on the armature: the name of each part's bone
_BONE_LENGTH = 0.08  # metres


def objects(root: Any) -> list[Any]:
    return [obj for obj in find.members(root) if find.ARMATURE in obj]


def of_type(root: Any, kind: str) -> Any:
    """The armature, or with `MESH` its skin."""
    return next((obj for obj in objects(root) if obj.type == kind), None)


def bone_names(root: Any, rig: Any) -> dict[str, str]:
    """By part. Format 1 did not list them: there a bone has its part's name."""
    names = json.loads(rig[BONES]) if BONES in rig else {name: name for name in find.parts(root)}
    return {part: bone for part, bone in names.items() if bone in rig.data.bones}


def rename_bones(root: Any, names: Mapping[str, str]) -> None:
    """For parts that are about to get these names. A bone that the user has named keeps its name."""
    if rig := of_type(root, "ARMATURE"):
        bones = {part: rig.data.bones[bone] for part, bone in bone_names(root, rig).items()}
        if rig.data.users == 1:
            name_all({bone: names[part] for part, bone in bones.items() if part in names and bone.name == part})
        rig[BONES] = json.dumps({names.get(part, part): bone.name for part, bone in bones.items()})


def refresh(root: Any, renewal: Renewal) -> None:
    """Build, update or remove the armature, as the root's setting says. A skin that is still right is left alone."""
    old = objects(root)
    if not old and not root.cage.armature:
        return
    asset, parts, places = find.asset_of(root), find.parts(root), Places(root)
    for obj in parts.values():
        obj.hide_render, obj.display_type = root.cage.armature, "BOUNDS" if root.cage.armature else "TEXTURED"
    bodies = [body for name, body in places.bodies.items() if name in parts]
    if rig := of_type(root, "ARMATURE"):
        _take_off_bones(rig, places, staying={body.part.name for body in bodies if root.cage.armature})
    if not root.cage.armature:
        bpy.context.view_layer.update()
        for obj in reversed(old):
            renewal.remove(obj, root)
        return
    rig = rig or _add(root, f"{root.name} armature", bpy.data.armatures.new(root.name), root)
    names = _set_bones(rig, bone_names(root, rig), bodies, places)
    for body in bodies:
        drivers.drive(rig.pose.bones[names[body.part.name]], Vector(), body.part, asset, places.movers, places.unit)
    skin, data = of_type(root, "MESH"), _joined(places, bodies, parts)
    if any(obj.type == "MESH" and lightmaps.is_ours(obj.data) for obj in parts.values()):  # each fills the square
        lightmaps.add(data)
    if skin is None:
        skin = _add(root, f"{root.name} skin", bpy.data.meshes.new(root.name), rig)
        skin.modifiers.new("Armature", "ARMATURE").object = rig
        layers.stamp(skin.data)
    if not renewal.replace_if_other(skin, data, tuple(names.values())):
        _take_materials(skin, data)
    morphs.follow(skin, parts.values())


def _take_off_bones(rig: Any, places: Places, staying: set[str]) -> None:
    """What hangs from the bone of any other part goes to that part, or else to the root, and stays where it is."""
    leaving = {bone: name for name, bone in bone_names(places.root, rig).items() if name not in staying}
    for child in rig.children if leaving else ():
        if child.parent_type == "BONE" and child.parent_bone in leaving:
            part = places.movers.get(leaving[child.parent_bone], places.root)
            hung = places.closed(rig) @ tail_of(rig.data.bones[child.parent_bone]) @ child.matrix_parent_inverse
            child.parent, child.parent_type, child.parent_bone = part, "OBJECT", ""
            child.matrix_parent_inverse = places.closed(part).inverted_safe() @ hung


def recolour(root: Any) -> None:
    """Give the skin the parts' materials, and change nothing else on it."""
    if skin := of_type(root, "MESH"):
        parts, places = find.parts(root), Places(root)
        _take_materials(skin, _joined(places, [body for name, body in places.bodies.items() if name in parts], parts))


def _take_materials(skin: Any, joined: Any) -> None:
    """From a mesh that was joined just now, and is then dropped. Slots that the user filled stay, with their faces."""
    data, palette = slots.make_single_user(skin), slots.Palette()
    by_hand = palette.by_hand(data) if slots.GENERATED in data else {}
    generated = slots.generated_of(joined)
    order = slots.slots_of(joined)
    order += [slot for slot in by_hand if slot not in order]
    own = np.array([*(order.index(slot) if slot in by_hand else -1 for slot in slots.slots_of(data)), -1])
    found, untouched = own.take(layers.face_slots(data), mode="clip"), layers.FACE_SLOTS not in layers.changed(data)
    if data.polygons and joined.polygons:
        found = np.where(found < 0, Nearest(joined, data).carried(layers.face_slots(joined), "FACE"), found)
    while len(data.materials) > len(order):
        data.materials.pop()
    palette.fill(data, order, generated, by_hand)
    layers.put(data, layers.FACE_SLOTS, "INT", "FACE", found)
    if untouched:
        layers.restamp(data, layers.FACE_SLOTS)
    bpy.data.meshes.remove(joined)


def _add(root: Any, name: str, data: Any, parent: Any) -> Any:
    obj = add_object(name, data, root.users_collection)
    obj[find.ARMATURE], obj.parent, obj.matrix_parent_inverse = True, parent, frame_of(parent)
    return obj


def _set_bones(rig: Any, old: dict[str, str], bodies: list[Body], places: Places) -> dict[str, str]:
    """Bones point along +Y, so their axes are the asset's. Those that the user added stay."""
    layer, names, hidden = bpy.context.view_layer, dict[str, str](), rig.hide_viewport
    rig.hide_viewport = False  # a disabled object has no Edit Mode
    layer.update()
    if rig.data.users > 1:
        rig.data = rig.data.copy()
    active, layer.objects.active = layer.objects.active, rig
    bpy.ops.object.mode_set(mode="EDIT")
    bones = rig.data.edit_bones
    for name in old.keys() - {body.part.name for body in bodies}:
        for path in drivers.PATHS:
            rig.pose.bones[old[name]].driver_remove(path)
        bones.remove(bones[old[name]])
    for body in bodies:
        name = body.part.name
        bone = bones[old[name]] if name in old else bones.new(name)
        bone.head = places.placed(places.movers.get(name, places.root)).translation
        bone.tail = bone.head + Vector((0, _BONE_LENGTH * places.unit, 0))
        if body.parent:
            bone.parent = bones.get(names.get(body.parent.part.name, ""))
        names[name] = bone.name
    bpy.ops.object.mode_set(mode="OBJECT")
    layer.objects.active, rig.hide_viewport, rig[BONES] = active, hidden, json.dumps(names)
    return names


def _joined(places: Places, bodies: list[Body], parts: dict[str, Any]) -> Any:
    joined, data, normals = bmesh.new(), bpy.data.meshes.new(places.root.name), []
    joined.verts.layers.deform.verify()
    shapes = list[morphs.Morph]()
    for group, body in enumerate(bodies):
        obj, (vertices, faces) = parts[body.part.name], (len(joined.verts), len(joined.faces))
        piece, moves = morphs.evaluated(obj)
        matrix = places.closed(obj)
        shapes += [morphs.Morph(obj, key, vertices, move @ np.array(matrix.to_3x3()).T) for key, move in moves.items()]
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
        indices, weights = [data.materials[:].index(material) for material in used], joined.verts.layers.deform.active
        for vertex in list(joined.verts)[vertices:]:
            vertex[weights].clear()
            vertex[weights][group] = 1.0
        for face in list(joined.faces)[faces:]:
            face.material_index, face.smooth = indices[min(face.material_index, len(indices) - 1)], True
        bpy.data.meshes.remove(piece)
    joined.to_mesh(data)
    joined.free()
    data.normals_split_custom_set(normals)
    slots.follow(data)
    morphs.add(data, shapes)
    if coloured := next((obj.data for obj in parts.values() if getattr(obj.data, "color_attributes", None)), None):
        data.attributes.active_color_name = coloured.attributes.active_color_name
        data.attributes.default_color_name = coloured.attributes.default_color_name
    return data
