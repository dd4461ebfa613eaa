"""The panel that says what to make."""

from typing import Any

import bpy
from bpy.props import EnumProperty

from cage.asset.types import Asset

from ..common import Panel, draw_text, units_per_metre
from ..graph.tree import kind_in
from . import lengths
from .tabs import TABS, CAGE_MT_cell_part

_PICTURE, _PICTURE_IN_MENU = 5.0, 5.6  # in lines of the interface
_PICTURES_SHARE = 0.42


def _sizer(graph: Any) -> Any:
    """The object that pins the size instead."""
    root = graph.parts[0] if graph.parts else None
    return (root and root.use_box and root.box_object) or (graph.use_size and graph.size_object)


def _draw_size(layout: Any, context: Any) -> None:
    from cage.asset.request import needs_units

    graph = context.scene.cage
    if sizer := _sizer(graph):
        row = layout.row()
        row.label(text=f"Size: as {sizer.name}", icon="MESH_CUBE", translate=False)
        if sizer == graph.size_object:
            row.prop(graph, "use_size", text="", icon="PINNED")
        return
    lengths.draw(layout, graph.furniture, lengths.SIZE)
    largest = max(getattr(graph.furniture, key) for key in lengths.SIZE) / units_per_metre(context.scene)
    if needs_units(Asset(size=(largest,))):
        draw_text(layout, context, f"That is {largest:g} metres. For centimetres, type {largest:g}cm", True)


class CAGE_MT_variants(bpy.types.Menu):
    """Start from a variant of this kind"""

    bl_label = "Variants"

    def draw(self, context: Any) -> None:
        for name in kind_in(context.scene.cage).presets:
            self.layout.operator("cage.preset", text=name).name = name


class CAGE_PT_furniture(Panel, bpy.types.Panel):
    bl_label = "Furniture"

    def draw_header_preset(self, _context: Any) -> None:
        row = self.layout.row(align=True)
        row.operator("cage.load_request", text="", icon="FILE_FOLDER", emboss=False)
        row.operator("cage.save_request", text="", icon="FILE_TICK", emboss=False)

    def draw(self, context: Any) -> None:
        layout, graph = self.layout, context.scene.cage
        halves = layout.split(factor=_PICTURES_SHARE)
        halves.template_icon_view(
            graph.furniture, "kind", show_labels=True, scale=_PICTURE, scale_popup=_PICTURE_IN_MENU
        )
        column = halves.column(align=True)
        column.label(text="Kind")
        row = column.row(align=True)
        row.prop(graph.furniture, "kind", text="")
        if len(kind_in(graph).presets) > 1:
            row.menu("CAGE_MT_variants", text="", icon="PRESET")
        column.separator()
        column.label(text="Style")
        column.prop(graph, "style", text="")
        _draw_size(layout, context)
        if graph.parts:
            row = layout.row()
            row.label(text=f"Part Graph lists {len(graph.parts)} parts", icon="OUTLINER")
            row.operator("cage.clear_parts", text="", icon="X", emboss=False)
        layout.separator(factor=0.5)
        row = layout.row(align=True)
        row.scale_y = 1.2
        for tab in TABS:  # one by one, so that each is as wide as its name needs
            row.prop_enum(context.window_manager, "cage_tab", tab)
        TABS[context.window_manager.cage_tab](layout, context)


CLASSES = (CAGE_MT_variants, CAGE_MT_cell_part, CAGE_PT_furniture)


def register() -> None:
    bpy.types.WindowManager.cage_tab = EnumProperty(name="Show", items=[(tab, tab, "") for tab in TABS])


def unregister() -> None:
    del bpy.types.WindowManager.cage_tab
