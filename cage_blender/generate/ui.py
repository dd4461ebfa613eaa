"""The panel that generates."""

from typing import Any

import bpy

from ..backend.operator import warm_up_once
from ..common import Panel, draw_status
from ..rig import find
from .job import is_generated
from .variations import variations


class CAGE_PT_generate(Panel, bpy.types.Panel):
    bl_label = "Generate"

    def draw(self, context: Any) -> None:
        warm_up_once()
        layout, graph = self.layout, context.scene.cage
        row = layout.row(align=True)
        row.scale_y = row.scale_x = 1.4
        row.operator("cage.generate", icon="PLAY")
        row.operator("cage.generate", text="", icon="FILE_REFRESH").reroll = True
        row.operator("cage.generate", text="", icon="ADD").new = True
        row = layout.row()
        row = row.split(factor=0.74)
        pair = row.split(factor=0.64, align=True)
        pair.operator("cage.variations")
        pair.prop(graph, "variations", text="")
        row.prop(graph, "live", toggle=True)
        row = layout.row()
        row.prop(graph, "seed")
        row.prop(graph, "source", text="")
        row, obj = layout.row(), context.view_layer.objects.active
        if variations(context):
            row.operator("cage.keep_variation", icon="CHECKMARK")
        elif obj and find.PART in obj and obj.parent and is_generated(find.root_of(obj)):
            row.prop(
                obj.cage, "locked", text=f"Lock {obj[find.PART]}", icon="LOCKED" if obj.cage.locked else "UNLOCKED"
            )
        else:  # the row stays, so that the panels below do not jump
            row.active = False
            row.label(
                text="Select a part to lock it" if find.target(context) else "Generate adds an asset at the 3D cursor"
            )
        draw_status(layout, context)


CLASSES = (CAGE_PT_generate,)
