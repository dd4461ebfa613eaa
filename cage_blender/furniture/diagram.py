"""The fronts as a diagram of buttons, in about the piece's proportions."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from cage.asset import fronts
from cage.asset.fronts import Cell, Grid

# In lines of the interface.
_LOWEST, _TALLEST, _PANEL_MARGINS, _PADDING, _LETTER, _ICON = 3.0, 7.0, 2.2, 0.5, 0.33, 1.0
_LINE_PIXELS = 20
# An arrow points at the hinge.
_ICONS = {
    fronts.DOOR: "MESH_PLANE",
    fronts.DRAWER: "REMOVE",
    fronts.OPEN: "SELECT_SET",
    fronts.PANEL: "SNAP_FACE",
    "left": "TRIA_LEFT_BAR",
    "right": "TRIA_RIGHT_BAR",
    "top": "TRIA_UP_BAR",
    "bottom": "TRIA_DOWN_BAR",
    fronts.SLIDING: "ARROW_LEFTRIGHT",
    fronts.FOLDING: "LINCURVE",
}


def draw(layout: Any, context: Any, grid: Grid, active: int) -> None:
    piece, line = context.scene.cage.furniture, _LINE_PIXELS * context.preferences.system.ui_scale
    width = context.region.width / line - _PANEL_MARGINS
    height = max(min(max(width * piece.height / piece.width, _LOWEST), _TALLEST), fronts.span(grid, True))
    _draw(layout.column(align=True), grid, width, height, count(), active)


def _draw(layout: Any, grid: Grid, width: float, height: float, numbers: Iterator[int], active: int) -> None:
    if isinstance(grid, Cell):
        _button(layout, grid, width, height, next(numbers), active)
        return
    spans = [fronts.span(inner, grid.down) for inner in grid.cells]
    rooms = [layout.column(align=True) for _ in spans] if grid.down else _side_by_side(layout, spans)
    for room, inner, span in zip(rooms, grid.cells, spans, strict=True):
        share = span / sum(spans)
        _draw(room, inner, *((width, height * share) if grid.down else (width * share, height)), numbers, active)


def _side_by_side(layout: Any, spans: list[int]) -> list[Any]:
    """Blender's split gives its first column a share, and the others the rest in equal parts."""
    split = layout.split(factor=spans[0] / sum(spans), align=True)
    if len(set(spans[1:])) == 1:
        return [split.column(align=True) for _ in spans]
    return [split.column(align=True), *_side_by_side(split, spans[1:])]


def _button(layout: Any, cell: Cell, width: float, height: float, number: int, active: int) -> None:
    """With as much of its icon and word as there is room for."""
    text = cell.word.title() if cell.word in fronts.WORDS else cell.word
    fits = width > _PADDING + _LETTER * len(text) + _ICON * bool(cell.way)
    icon = "NONE" if fits and not cell.way else _ICONS.get(cell.way or cell.word, "OBJECT_DATA")
    shown = {"text": text if fits else "", "icon": icon}
    layout.scale_y = height
    layout.operator("cage.select_cell", depress=number == active, translate=False, **shown).index = number
