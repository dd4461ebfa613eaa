"""The panel for the look of the active asset."""

from typing import Any

import bpy

from ..common import Panel
from . import find


class CAGE_PT_look(Panel, bpy.types.Panel):
    bl_label = "Look"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        root = find.active_root(context)
        return bool(root) and find.PIVOT not in root and find.is_local(root)

    def draw(self, context: Any) -> None:
        layout, root = self.layout, find.active_root(context)
        row = layout.row(align=True)
        row.operator_menu_enum("cage.restyle", "style", text="Swap Style")
        row.operator_menu_enum("cage.swap_mesh", "design", text="Swap Part")
        row.operator("cage.reset_mesh", text="", icon="LOOP_BACK")
        column = layout.column()
        column.use_property_split, column.use_property_decorate = True, False
        for slot in find.OWN_SLOTS:
            column.prop(root.cage, slot)
        column.prop(root.cage, "handle_object", text="Own Handle")
        if root != find.target(context):
            layout.operator("cage.edit_asset", icon="GREASEPENCIL")


CLASSES = (CAGE_PT_look,)
