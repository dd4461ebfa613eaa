"""A dial or an arrow on the selected part that opens its joint."""

import math
from typing import Any

import bpy
from mathutils import Matrix, Vector

from ..rig import find


def _mover(context: Any) -> Any:
    """The nearest object at or above the selection that has a joint, so that a handle opens its door."""
    obj = context.view_layer.objects.active
    obj = obj if obj and obj.select_get() and find.root_of(obj) else None
    while obj and find.JOINT not in obj:
        obj = obj.parent
    return obj


def _joint(obj: Any) -> Any:
    return find.asset_of(find.root_of(obj)).part(obj.get(find.PIVOT, obj.get(find.PART))).joint


class CAGE_GGT_joint(bpy.types.GizmoGroup):
    bl_label, bl_space_type, bl_region_type, bl_options = "CAGE Joint", "VIEW_3D", "WINDOW", {"3D", "PERSISTENT"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.mode == "OBJECT" and _mover(context) is not None

    def setup(self, _context: Any) -> None:
        self.dial, self.arrow = self.gizmos.new("GIZMO_GT_dial_3d"), self.gizmos.new("GIZMO_GT_arrow_3d")
        for gizmo in (self.dial, self.arrow):
            gizmo.color, gizmo.color_highlight, gizmo.alpha, gizmo.line_width = (
                (1.0, 0.75, 0.2),
                (1.0, 1.0, 0.7),
                0.9,
                3,
            )
            gizmo.use_draw_modal = True
            if hasattr(gizmo, "use_undo"):  # newer Blenders only
                gizmo.use_undo = True
            gizmo.target_set_handler("offset", get=lambda: self._read(), set=lambda value: self._write(value))

    @staticmethod
    def _factor(obj: Any) -> float:
        """Gizmo units for one unit of the control. Blender's dial counts clockwise."""
        turns = _joint(obj).type in ("revolute", "continuous")
        return -math.pi / 180 if turns else float(find.root_of(obj)[find.UNIT] * obj.matrix_world.median_scale)

    def _read(self) -> float:
        obj = _mover(bpy.context)
        return obj[find.JOINT] * self._factor(obj) if obj else 0.0

    def _write(self, value: float) -> None:
        if obj := _mover(bpy.context):
            limits = obj.id_properties_ui(find.JOINT).as_dict()
            obj[find.JOINT] = min(max(value / self._factor(obj), limits["min"]), limits["max"])
            obj.update_tag()

    def draw_prepare(self, context: Any) -> None:
        obj = _mover(context)
        if obj is None or self.dial.is_modal or self.arrow.is_modal:
            return
        joint = _joint(obj)
        turns = joint.type in ("revolute", "continuous")
        axis = ((obj.parent.matrix_world @ obj.matrix_parent_inverse).to_3x3() @ Vector(joint.direction)).normalized()
        place = obj.matrix_world.translation - axis * (0 if turns else self._read())
        self.dial.matrix_basis = self.arrow.matrix_basis = (
            Matrix.Translation(place) @ axis.to_track_quat("Z").to_matrix().to_4x4()
        )
        self.dial.hide, self.arrow.hide = not turns, turns


CLASSES = (CAGE_GGT_joint,)
