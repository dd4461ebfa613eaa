"""The export panel."""

from typing import Any

import bpy

from ..common import Panel
from ..rig import find


class CAGE_PT_export(Panel, bpy.types.Panel):
    bl_label = "Export"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return find.active_root(context) is not None

    def draw(self, context: Any) -> None:
        self.layout.operator_menu_enum("cage.export", "format", text="Export", icon="EXPORT")
        row = self.layout.row()
        row.prop(find.active_root(context).cage, "armature")
        row.prop(find.active_root(context).cage, "lightmap")
        self.layout.operator("cage.mark_asset", text="Mark Asset")


CLASSES = (CAGE_PT_export,)
