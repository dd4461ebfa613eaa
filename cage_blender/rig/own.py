"""The user's own materials and handle on a generated asset."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from cage.asset.bodies import BodyTree
from cage.asset.mesh import Built
from cage.catalog.kinds import structure_of
from cage.catalog.labels import Role

from . import find, layers, lightmaps, materials, meshes, slots
from .places import frame_of
from .renew import Renewal

_HIDDEN = "cage_generated"  # on a handle: the mesh to go back to when the user's handle is cleared


@contextmanager
def generated_mesh(obj: Any) -> Iterator[None]:
    """Meanwhile, a part that shows the user's handle has its generated mesh."""
    shown, hidden = obj.data, obj.pop(_HIDDEN, None)
    if hidden:
        obj.data = hidden
    try:
        yield
    finally:
        if hidden:
            obj[_HIDDEN], obj.data = obj.data, shown


def transform_hidden(obj: Any, matrix: Matrix) -> None:
    """Transform the generated mesh of a part that shows the user's handle."""
    if _HIDDEN in obj:
        with generated_mesh(obj):
            meshes.transform(obj, matrix)


def apply_material(root: Any, role: str) -> None:
    """Fill the slots of a role with the panel's material, or else with the generated one."""
    for obj in find.parts(root).values():
        with generated_mesh(obj):
            for index in (index for index, slot in enumerate(slots.slots_of(obj.data)) if slot[0] == role):
                data = slots.make_single_user(obj)
                if slots.GENERATED not in data:  # from format 1
                    data[slots.GENERATED] = {str(i): material for i, material in enumerate(data.materials)}
                generated = data[slots.GENERATED].get(str(index))
                data.materials[index] = getattr(root.cage, role) or generated
                if slots.LOOKS in data:
                    looks = data[slots.LOOKS].split(",")
                    data[slots.LOOKS] = ",".join([*looks[:index], materials.look(generated), *looks[index + 1 :]])


def apply_handle(root: Any, renewal: Renewal) -> None:
    """Place the user's object on each handle's spot at its own size. It is modelled facing -Y."""
    scene, objects, source = BodyTree(Built(find.asset_of(root))), find.parts(root), root.cage.handle_object
    members, unit = structure_of(scene.layout).members, root[find.UNIT]
    for body in scene.bodies:
        obj = objects.get(body.part.name)
        if members[body.index].role is not Role.GRIP or obj is None or obj == source:
            continue
        if source is None:
            if hidden := obj.pop(_HIDDEN, None):
                renewal.hand_over(obj, hidden)
            continue
        face = members[body.index].face
        data = _placed(source, face.local(scene.layout.box[body.index] - body.position) * unit)
        data.transform(frame_of(obj) @ Matrix(face.frame.T).to_4x4())
        if frame_of(obj).is_negative:
            data.flip_normals()
        slots.follow(data)
        if renewal.lightmap and lightmaps.is_wanted(data):
            lightmaps.add(data)
        if _HIDDEN not in obj:
            obj[_HIDDEN], obj.data = obj.data, data
            renewal.replace_if_other(obj, data)
        elif not renewal.replace_if_other(obj, data):
            renewal.palette.refill(obj, slots.generated_of(data))
            bpy.data.meshes.remove(data)


def _placed(source: Any, box: np.ndarray) -> Any:
    data = bpy.data.meshes.new_from_object(source.evaluated_get(bpy.context.evaluated_depsgraph_get()))
    for key in [*data.keys()]:
        del data[key]
    for index, held in enumerate(source.material_slots[: len(data.materials)]):
        data.materials[index] = held.material
    shaped = source.matrix_world.to_3x3().to_4x4()
    data.transform(shaped)
    if shaped.is_negative:
        data.flip_normals()
    points = layers.points(data) if data.vertices else np.zeros((1, 3))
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
