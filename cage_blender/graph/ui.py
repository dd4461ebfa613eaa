"""The graph panel."""

from typing import Any

import bpy

from cage.asset.fronts import DOOR

from ..common import Panel
from ..menus import label_for
from . import fields, hinge, tree
from .operator import active

_ICONS = {
    "CARCASS": "MESH_CUBE",
    "DOOR": "MESH_PLANE",
    "DRAWER": "ASSET_MANAGER",
    "INTERIOR": "ALIGN_MIDDLE",
    "CONTROL": "RADIOBUT_ON",
    "SUPPORT": "MESH_CIRCLE",
    "GRIP": "REMOVE",
    "FIXTURE": "TOOL_SETTINGS",
}


class CAGE_UL_parts(bpy.types.UIList):
    def draw_item(self, _context: Any, layout: Any, _data: Any, part: Any, _icon: int, _owner: Any, _name: str) -> None:
        row = layout.row(align=True)
        if part.depth:
            row.separator(factor=2.0 * part.depth)
        row.prop(part, "title", text="", emboss=False, icon=_ICONS.get(label_for(part.label).role.name, "QUESTION"))
        if part.box_object:
            row.prop(part, "use_box", text="", emboss=False, icon="PINNED" if part.use_box else "UNPINNED")
        if part.axis_object:
            row.prop(part, "use_axis", text="", emboss=False, icon="EMPTY_SINGLE_ARROW" if part.use_axis else "DOT")


class CAGE_MT_parent(bpy.types.Menu):
    bl_label = "Parent"

    def draw(self, context: Any) -> None:
        graph = context.scene.cage
        own = tree.below(graph, active(context).name)
        for part in graph.parts:
            if part.name not in own:
                self.layout.operator("cage.set_parent", text=part.name, translate=False).parent = part.name


def _pin(layout: Any, owner: Any, kind: str) -> None:
    row = layout.row(align=True)
    row.prop(owner, f"{kind}_object")
    if getattr(owner, f"{kind}_object"):
        row.prop(owner, f"use_{kind}", text="", icon="PINNED" if getattr(owner, f"use_{kind}") else "UNPINNED")


def _loaded(layout: Any, owner: Any, whole: bool) -> None:
    shown = fields.SHOWN if whole else ("joint",) if hinge.is_all_of_joint(owner) else ()
    if keys := [key for key in fields.read(owner) or () if key not in shown]:
        row = layout.row()
        row.label(text=f"Pinned: {', '.join(keys)}", icon="FILE")
        row.operator("cage.clear_pins", text="", icon="X", emboss=False).whole = whole


class CAGE_PT_graph(Panel, bpy.types.Panel):
    bl_label = "Part Graph"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout, graph, part = self.layout, context.scene.cage, active(context)
        row = layout.row(align=True)
        row.operator_menu_enum("cage.preset", "name", text="Presets")
        row.operator("cage.quick_counts", text="Counts")
        row = layout.row(align=True)
        row.operator("cage.from_selection", icon="RESTRICT_SELECT_OFF")
        row.prop(graph, "show_pins", text="", icon="OVERLAY")
        row = layout.row()
        row.template_list("CAGE_UL_parts", "", graph, "parts", graph, "active", rows=4)
        buttons = row.column(align=True)
        buttons.operator_menu_enum("cage.add_part", "label", text="", icon="ADD")
        buttons.operator("cage.remove_part", text="", icon="REMOVE")
        buttons.operator("cage.duplicate_part", text="", icon="DUPLICATE")
        column = layout.column()
        column.use_property_split, column.use_property_decorate = True, False
        if part is None:
            column.label(
                text="The fronts make the parts" if fields.read(graph, "fronts") else "The seed draws the parts"
            )
            column.operator("cage.list_parts", icon="OUTLINER")
        elif part.parent:
            column.prop(part, "label")
            column.prop(part, "joint")
            if label_for(part.label).name == DOOR:
                column.prop(part, "hinge")
            column.prop(part, "count")
            row = column.split(factor=0.4)
            row.alignment = "RIGHT"
            row.label(text="Parent")
            row.menu("CAGE_MT_parent", text=part.parent, translate=False)
            _pin(column, part, "box")
            _pin(column, part, "axis")
        if part is None or not part.parent:
            _pin(column, *((part, "box") if part and part.box_object else (graph, "size")))
            _loaded(column, graph, True)
        if part:
            _loaded(column, part, False)


CLASSES = (CAGE_UL_parts, CAGE_MT_parent, CAGE_PT_graph)
