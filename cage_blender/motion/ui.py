"""The panel with a slider for each joint."""

from typing import Any

import bpy

from cage.errors import CageError

from ..common import Panel
from ..rig import find


class CAGE_PT_motion(Panel, bpy.types.Panel):
    bl_label = "Motion"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return find.active_root(context) is not None

    def draw(self, context: Any) -> None:
        layout, root = self.layout, find.active_root(context)
        try:
            asset = find.asset_of(root)
        except CageError as error:
            layout.label(text=str(error), icon="ERROR")
            return
        row = layout.row(align=True)
        row.operator("cage.animate", icon="ANIM").order = "TOGETHER"
        row.operator("cage.animate", text="In Sequence").order = "SEQUENCE"
        layout.prop(root, f'["{find.OPEN}"]', text="Open All", slider=True)
        column, movers = layout.column(align=True), find.movers(root)
        for part in asset.parts:
            if find.JOINT in movers.get(part.name, ()):
                unit = "°" if part.joint.type in ("revolute", "continuous") else "m"
                column.prop(
                    movers[part.name], f'["{find.JOINT}"]', text=f"{part.name} ({unit})", slider=True, translate=False
                )
        layout.operator("cage.edit_joint", icon="CON_ROTLIMIT")


CLASSES = (CAGE_PT_motion,)
