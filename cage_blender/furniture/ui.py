"""The panels for the kind and size, the fronts, the construction and the finishes."""

from typing import Any

import bpy

from cage.asset.fronts import DOOR
from cage.asset.types import SLOTS, Asset

from ..common import Panel, draw_text, units_per_metre
from ..graph import fields
from ..graph.tree import kind_in
from ..menus import AUTO
from . import diagram, lengths
from .fronts import selected
from .operator import listed_fronts

_PICTURE, _PICTURE_IN_MENU = 5.0, 5.6  # in lines of the interface
_LABELS = 0.3  # their share of a row


def _labelled(layout: Any, text: str) -> Any:
    row = layout.split(factor=_LABELS, align=True)
    row.label(text=text)
    return row.row(align=True)


def _length(layout: Any, owner: Any, key: str, length: lengths.Length) -> None:
    pin, row, text = length.read(owner.id_data.cage), layout.row(align=True), length.name
    if isinstance(pin, list):
        row.label(text=f"{text} {pin[0]:g} to {pin[1]:g} m")
    else:
        row.prop(owner, key, text=text if pin else f"{text}, about")
    row.prop(owner, f"use_{key}", text="", icon="PINNED" if pin else "UNPINNED")


def _sizer(graph: Any) -> Any:
    """The object that pins the size instead."""
    root = graph.parts[0] if graph.parts else None
    return (root and root.use_box and root.box_object) or (graph.use_size and graph.size_object)


def _draw_size(layout: Any, context: Any) -> None:
    from cage.asset.request import needs_units

    graph, column = context.scene.cage, layout.column(align=True)
    if sizer := _sizer(graph):
        column.label(text=f"It fills {sizer.name}", icon="MESH_CUBE", translate=False)
        if sizer == graph.size_object:
            column.prop(graph, "use_size", text="Use Its Size")
        return
    for key, length in lengths.SIZE.items():
        _length(column, graph.furniture, key, length)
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
        halves = layout.split(factor=0.44)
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


class CAGE_MT_cell_part(bpy.types.Menu):
    bl_label = "Listed Part"

    def draw(self, context: Any) -> None:
        for name in listed_fronts(context.scene.cage):
            self.layout.operator("cage.assign_cell", text=name, translate=False).part = name


class CAGE_PT_fronts(Panel, bpy.types.Panel):
    bl_label = "Fronts"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(kind_in(context.scene.cage).has_fronts or fields.read(context.scene.cage, "fronts"))

    def draw(self, context: Any) -> None:
        from .problems import problem_with

        layout, graph = self.layout, context.scene.cage
        row = layout.row(align=True)
        row.prop(graph.fronts, "rows")
        row.prop(graph.fronts, "columns")
        if graph.fronts.text:
            row.operator("cage.clear_fronts", text="", icon="X")
        if found := selected(graph):
            diagram.draw(layout, context, found[0], found[1])
            self._draw_cell(graph)
        if not graph.fronts.text:
            hint = layout.row()
            hint.active = False
            hint.label(text="Any, until you set rows or columns")
            return
        layout.prop(graph.fronts, "text", text="")
        if problem := problem_with(graph):
            draw_text(layout, context, problem, True)

    def _draw_cell(self, graph: Any) -> None:
        column = self.layout.column(align=True)
        column.label(text="The selected cell")
        column.row(align=True).prop(graph.fronts, "word", expand=True)
        row = column.row(align=True)
        row.operator("cage.split_cell", text="Split", icon="SPLIT_VERTICAL").down = False
        row.operator("cage.split_cell", text="Split", icon="SPLIT_HORIZONTAL").down = True
        row.operator("cage.fill_cells", text="Set All")
        row.operator("cage.remove_cell", text="", icon="TRASH")
        row = _labelled(self.layout, "Hinge")
        row.enabled = graph.fronts.word == DOOR
        row.prop(graph.fronts, "way", text="")
        if listed_fronts(graph):
            _labelled(self.layout, "Holds").menu("CAGE_MT_cell_part")


class CAGE_PT_construction(Panel, bpy.types.Panel):
    bl_label = "Construction"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        graph, column = context.scene.cage, self.layout.column()
        made = graph.construction
        if kind_in(graph).has_fronts or made.fronts != AUTO:
            _labelled(column, "Fronts").prop(made, "fronts", expand=True)
        _labelled(column, "Support").prop(made, "support", text="")
        _labelled(column, "Handle").prop(made, "handle", text="")
        column = self.layout.column(align=True)
        for key, length in lengths.MADE.items():
            _length(column, made, key, length)


class CAGE_PT_finishes(Panel, bpy.types.Panel):
    bl_label = "Finishes"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        finishes, column = context.scene.cage.finishes, self.layout.column()
        for slot in SLOTS:
            row = _labelled(column, slot.title()).split(factor=0.72, align=True)
            row.prop(finishes, slot, text="")
            row.prop(finishes, f"{slot}_colour", text="")


CLASSES = (
    CAGE_MT_variants,
    CAGE_PT_furniture,
    CAGE_MT_cell_part,
    CAGE_PT_fronts,
    CAGE_PT_construction,
    CAGE_PT_finishes,
)
