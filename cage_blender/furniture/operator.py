"""Operators on the cells of the fronts."""

from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty

from cage.asset import fronts
from cage.asset.fronts import DOOR, Cell, Grid, Split
from cage.errors import CageError, about

from ..common import Action
from ..graph import cells, grid, tree
from ..menus import label_for
from .fronts import arrange, selected


def listed_fronts(graph: Any) -> list[str]:
    """The listed parts that a cell can name."""
    from cage.catalog.labels import FRONTS

    on_root = (part for part in graph.parts if part.depth == 1 and cells.is_word(part.name))
    return [part.name for part in on_root if label_for(part.label).role in FRONTS]


class CellAction(Action):
    names_a_part = False

    @classmethod
    def poll(cls, context: Any) -> bool:
        return selected(context.scene.cage) is not None

    def run(self, context: Any) -> None:
        graph = context.scene.cage
        found = selected(graph)
        assert found
        if changed := self.change(graph, *found):
            with about("fronts"):
                fronts.parse(fronts.write(changed))  # it has limits
        (cells.write if self.names_a_part else arrange)(graph, changed)

    def change(self, graph: Any, whole: Grid, index: int, cell: Cell) -> Grid | None:
        raise NotImplementedError


class CAGE_OT_select_cell(Action, bpy.types.Operator):
    """Select this cell, to set or split it"""

    bl_idname, bl_label, bl_options = "cage.select_cell", "Select Cell", {"UNDO", "INTERNAL"}
    index: IntProperty(min=0)

    def run(self, context: Any) -> None:
        context.scene.cage.fronts.active = self.index


class CAGE_OT_split_cell(CellAction, bpy.types.Operator):
    """Split the selected cell"""

    bl_idname, bl_label = "cage.split_cell", "Split Cell"
    down: BoolProperty(options={"SKIP_SAVE"}, description="One above the other, not side by side")

    @classmethod
    def description(cls, _context: Any, properties: Any) -> str:
        return f"Split the selected cell in two, {'one above the other' if properties.down else 'side by side'}"

    def change(self, graph: Any, whole: Grid, index: int, cell: Cell) -> Grid | None:
        return grid.with_cell(whole, index, Split(self.down, (cell, cells.unnamed(graph, cell))))


class CAGE_OT_remove_cell(CellAction, bpy.types.Operator):
    """Remove the selected cell. Its neighbours take its room"""

    bl_idname, bl_label = "cage.remove_cell", "Remove Cell"

    def change(self, graph: Any, whole: Grid, index: int, cell: Cell) -> Grid | None:
        return grid.with_cell(whole, index, None)


class CAGE_OT_fill_cells(CellAction, bpy.types.Operator):
    """Make every cell like the selected one"""

    bl_idname, bl_label = "cage.fill_cells", "Fill Cells"

    def change(self, graph: Any, whole: Grid, index: int, cell: Cell) -> Grid | None:
        filled = grid.mapped(whole, lambda _: cells.unnamed(graph, cell))
        return filled and grid.with_cell(filled, index, cell)


class CAGE_OT_assign_cell(CellAction, bpy.types.Operator):
    """Put this part of the graph in the selected cell"""

    bl_idname, bl_label = "cage.assign_cell", "Put Part in Cell"
    names_a_part = True
    part: StringProperty(name="Part")

    def change(self, graph: Any, whole: Grid, index: int, cell: Cell) -> Grid | None:
        if self.part not in listed_fronts(graph):
            raise CageError(f"the graph has no front {self.part!r} on its body")
        way = cell.way if cells.unnamed(graph, Cell(self.part)).word == DOOR else None
        left = grid.mapped(whole, lambda other: cells.unnamed(graph, other) if other.word == self.part else other)
        return left and grid.with_cell(left, index, Cell(self.part, way))


class CAGE_OT_clear_fronts(Action, bpy.types.Operator):
    """Leave the fronts to the model"""

    bl_idname, bl_label = "cage.clear_fronts", "Clear Fronts"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.scene.cage.fronts.text)

    def run(self, context: Any) -> None:
        arrange(context.scene.cage, None)


class CAGE_OT_clear_parts(Action, bpy.types.Operator):
    """Empty the part graph, so that the kind and the fronts alone say which parts there are"""

    bl_idname, bl_label = "cage.clear_parts", "Clear Part Graph"

    def run(self, context: Any) -> None:
        graph = context.scene.cage
        tree.remove(graph, graph.parts.keys())


CLASSES = (
    CAGE_OT_select_cell, CAGE_OT_split_cell, CAGE_OT_remove_cell, CAGE_OT_fill_cells, CAGE_OT_assign_cell,
    CAGE_OT_clear_fronts, CAGE_OT_clear_parts,
)  # fmt: skip
