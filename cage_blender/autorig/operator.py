"""Predicting joints for the selected objects, and choosing among the guesses."""

import copy
from typing import Any

import bpy
from bpy.props import IntProperty, StringProperty
from mathutils import Matrix, Vector

from cage.errors import CageError

from ..backend.job import Job
from ..common import SOLID, select_only, units_per_metre
from ..rig import find
from ..rig.provenance import guesses_of


class CAGE_OT_rig(Job, bpy.types.Operator):
    """Find how the selected objects open, and rig them. They must be the separate parts of one upright thing"""

    bl_idname, bl_label = "cage.rig", "Rig Selected"
    activity = "Rigging"

    def ask(self, context: Any) -> tuple[str, dict[str, Any]]:
        from .actions import geometry

        context.view_layer.update()
        objects = {obj.name: obj for obj in context.selected_objects if obj.type in SOLID}
        for obj in objects.values():
            if find.root_of(obj):
                raise CageError(f"{obj.name} is already part of a rig")
        if len(objects) < 2:
            raise CageError("select two or more objects; split a single mesh with Mesh > Separate > By Loose Parts")
        corners = [obj.matrix_world @ Vector(corner) for obj in objects.values() for corner in obj.bound_box]
        self._origin = Vector((*(sum(corners, Vector()) / len(corners))[:2], min(corner.z for corner in corners)))
        self._matrices = {name: Matrix.Translation(-self._origin) @ obj.matrix_world for name, obj in objects.items()}
        return "rig", {"parts": geometry(objects, self._matrices, units_per_metre(context.scene))}

    def take(self, context: Any, item: Any) -> None:
        from .actions import attach, inherit_parent, new_pivot

        objects = {part.name: context.scene.objects.get(part.name) for part in item.parts}
        if None in objects.values():
            raise CageError("an object was renamed or deleted meanwhile; rig again")
        unit = units_per_metre(context.scene)
        root = new_pivot(objects[item.root.name], f"{item.root.name} rig", 0.3 * max(item.size) * unit)
        root.location, root[find.UNIT], root[find.PIVOT] = self._origin, unit, item.root.name
        inherit_parent(context, root, [objects[item.root.name], *objects.values()])
        attach(context, item, objects, self._matrices, root)
        select_only(context, find.ours(root))


class CAGE_OT_choose_guess(Job, bpy.types.Operator):
    """Use this joint instead"""

    bl_idname, bl_label = "cage.choose_guess", "Choose Joint"
    activity = "Rigging"
    part: StringProperty(name="Part")
    number: IntProperty(name="Guess", min=0)

    def ask(self, context: Any) -> tuple[str, dict[str, Any]]:
        from .actions import found_matrices, geometry

        root = find.require_local(find.require_root(context))
        guesses, objects = copy.deepcopy(guesses_of(find.asset_of(root))), find.parts(root)
        if guesses.keys() != objects.keys() or self.number >= len(
            guesses[self.part]["joints"] if self.part in guesses else ()
        ):
            raise CageError("there is no such guess, or the rig's parts have changed")
        guesses[self.part]["chosen"], self._name = self.number, root.name
        return "rig", {"parts": geometry(objects, found_matrices(objects), root[find.UNIT]), "guesses": guesses}

    def take(self, context: Any, item: Any) -> None:
        from .actions import attach, found_matrices

        if root := context.scene.objects.get(self._name):
            objects = find.parts(root)
            attach(context, item, objects, found_matrices(objects), root)


CLASSES = (CAGE_OT_rig, CAGE_OT_choose_guess)
