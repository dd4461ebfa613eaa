"""The tabs of the Furniture panel. One shows at a time, so that Generate stays on the screen."""

from typing import Any

import bpy

from cage.asset.fronts import DOOR
from cage.asset.types import SLOTS

from ..common import draw_text
from ..graph.tree import kind_in
from ..menus import AUTO
from . import diagram, lengths
from .fronts import selected
from .operator import listed_fronts

_LABELS, _FINISH = 0.3, 0.72  # their shares of a row


def _labelled(layout: Any, text: str) -> Any:
    row = layout.split(factor=_LABELS, align=True)
    row.label(text=text)
    return row.row(align=True)


def _hint(layout: Any, text: str) -> None:
    row = layout.row()
    row.active = False
    row.label(text=text)


class CAGE_MT_cell_part(bpy.types.Menu):
    """Put a part of the Part Graph in the selected cell"""

    bl_label = "Listed Part"

    def draw(self, context: Any) -> None:
        for name in listed_fronts(context.scene.cage):
            self.layout.operator("cage.assign_cell", text=name, translate=False).part = name


def _draw_cell(layout: Any, graph: Any) -> None:
    column = layout.column(align=True)
    column.label(text="The selected cell")
    column.row(align=True).prop(graph.fronts, "word", expand=True)
    row = column.row(align=True)
    row.operator("cage.split_cell", text="Split", icon="SPLIT_VERTICAL").down = False
    row.operator("cage.split_cell", text="Split", icon="SPLIT_HORIZONTAL").down = True
    row.operator("cage.fill_cells", text="Set All")
    row.operator("cage.remove_cell", text="", icon="TRASH")
    row = _labelled(layout, "Hinge")
    row.enabled = graph.fronts.word == DOOR
    row.prop(graph.fronts, "way", text="")
    if listed_fronts(graph):
        _labelled(layout, "Holds").menu("CAGE_MT_cell_part")


def draw_fronts(layout: Any, context: Any) -> None:
    from .problems import problem_with

    graph = context.scene.cage
    if not (kind_in(graph).has_fronts or graph.fronts.text):
        _hint(layout, "This kind has no fronts to arrange")
        return
    row = layout.row(align=True)
    row.prop(graph.fronts, "rows")
    row.prop(graph.fronts, "columns")
    row.operator("cage.clear_fronts", text="", icon="X")
    if not graph.fronts.text:
        _hint(layout, "Any, until you set rows or columns")
        return
    if found := selected(graph):
        diagram.draw(layout, context, found[0], found[1])
        _draw_cell(layout, graph)
    layout.prop(graph.fronts, "text", text="")
    if problem := problem_with(graph):
        draw_text(layout, context, problem, True)


def draw_construction(layout: Any, context: Any) -> None:
    graph, column = context.scene.cage, layout.column()
    made = graph.construction
    if kind_in(graph).has_fronts or made.fronts != AUTO:
        _labelled(column, "Fronts").prop(made, "fronts", expand=True)
    _labelled(column, "Support").prop(made, "support", text="")
    _labelled(column, "Handle").prop(made, "handle", text="")
    _labelled(column, "Detail").prop(graph.furniture, "detail", expand=True)
    if not kind_in(graph).fit or made.use_board or made.use_gap:
        lengths.draw(layout, made, lengths.MADE)


def draw_finishes(layout: Any, context: Any) -> None:
    finishes, column = context.scene.cage.finishes, layout.column()
    for slot in SLOTS:
        row = _labelled(column, slot.title()).split(factor=_FINISH, align=True)
        row.prop(finishes, slot, text="")
        row.prop(finishes, f"{slot}_colour", text="")


TABS = {"Fronts": draw_fronts, "Construction": draw_construction, "Finishes": draw_finishes}
