"""The user's own materials and handle on a generated asset."""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from cage.asset.bodies import BodyTree
from cage.asset.faces import part_faces
from cage.asset.mesh import Built

from . import find, materials, meshes
from .prop import OWN_SLOTS

_GENERATED = "cage_generated"  # on a mesh or handle: what to go back to when the user's choice is cleared


def _slots(data: Any) -> list[str]:
    return str(data.get(meshes.SLOTS, "")).split(",")


def replace_mesh(obj: Any, data: Any) -> None:
    """Give a part a new mesh.

    Materials that the user put in its slots move over; a mesh they edited stays in the file.
    """
    old = obj.data
    own = {slot: m for slot, m in zip(_slots(old), old.materials, strict=False) if m and materials.KEY not in m}
    data[_GENERATED] = {str(index): material for index, material in enumerate(data.materials)}
    for index, slot in enumerate(_slots(data)[: len(data.materials)]):
        data.materials[index] = own.get(slot, data.materials[index])
    obj.data = data
    hidden = obj.pop(_GENERATED, None)
    old.use_fake_user |= meshes.CHECK in old and not meshes.is_untouched(old)
    name = old.name
    bpy.data.batch_remove([unused for unused in {old, hidden} if unused and not unused.users])
    data.name = name


def apply_all(root: Any) -> None:
    for slot in OWN_SLOTS:
        if getattr(root.cage, slot):
            apply_material(root, slot)
    if root.cage.handle_object:
        apply_handle(root)


def apply_material(root: Any, slot: str) -> None:
    for obj in find.parts(root).values():
        for index in (i for i, name in enumerate(_slots(obj.data)) if name == slot and i < len(obj.data.materials)):
            if obj.data.users > 1:
                obj.data = obj.data.copy()
            if _GENERATED not in obj.data:
                obj.data[_GENERATED] = {str(i): material for i, material in enumerate(obj.data.materials)}
            obj.data.materials[index] = getattr(root.cage, slot) or obj.data[_GENERATED].get(str(index))


def apply_handle(root: Any) -> None:
    """Place the user's object on each handle's spot at its own size. It is modelled facing -Y."""
    scene, objects, source = BodyTree(Built(find.asset_of(root))), find.parts(root), root.cage.handle_object
    faces, unit = part_faces(scene.layout), root[find.UNIT]
    for body in scene.bodies:
        obj = objects.get(body.part.name)
        if body.part.label != "handle" or obj is None or obj == source:
            continue
        replaced = obj.data
        generated = obj.pop(_GENERATED, replaced)
        obj.data = generated
        if source:
            face = faces[body.index]
            obj.data, obj[_GENERATED] = (
                _placed(source, face.local(scene.layout.box[body.index] - body.position) * unit),
                generated,
            )
            obj.data.transform(Matrix(face.frame.T).to_4x4())
        if not replaced.users:
            bpy.data.meshes.remove(replaced)


def _placed(source: Any, box: np.ndarray) -> Any:
    data = bpy.data.meshes.new_from_object(source.evaluated_get(bpy.context.evaluated_depsgraph_get()))
    shaped = source.matrix_world.to_3x3().to_4x4()
    data.transform(shaped)
    if shaped.is_negative:
        data.flip_normals()
    points = np.array([vertex.co for vertex in data.vertices] or [(0, 0, 0)])
    own, wanted = np.ptp(points, axis=0), box[1] - box[0]
    upright = abs(wanted[0] - wanted[2]) > 0.2 * wanted.max() and (own[0] > own[2]) != (wanted[0] > wanted[2])
    back = Vector(
        (
            (points[:, 0].min() + points[:, 0].max()) / 2,
            points[:, 1].max(),
            (points[:, 2].min() + points[:, 2].max()) / 2,
        )
    )
    seat = Vector((box[:, 0].mean(), box[1, 1], box[:, 2].mean()))
    data.transform(Matrix.Translation(seat) @ Matrix.Rotation(np.pi / 2 * upright, 4, "Y") @ Matrix.Translation(-back))
    return data
