"""The arrangement of fronts as properties: its rows and columns, and the cell that is selected."""

from collections import Counter
from functools import partial
from random import Random
from typing import Any

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from cage.asset import fronts
from cage.asset.fronts import DOOR, DRAWER, OPEN, PANEL, WAYS, WORDS, Cell, Grid

from .. import menus
from ..graph import cells, fields, grid, tree
from ..graph.tree import kind_in

_MOST = 12  # rows, and columns
_SAMPLES = 16  # of a kind, which tell its usual front
_ABOUT = {DOOR: "A door", DRAWER: "A drawer", OPEN: "An open niche", PANEL: "A front that is fixed"}
_WAYS = (None, *WAYS)


def selected(graph: Any) -> tuple[Grid, int, Cell] | None:
    """The arrangement, and the number and content of its selected cell."""
    if not (whole := cells.read(graph)):
        return None
    found = list(fronts.cells(whole))
    index = min(graph.fronts.active, len(found) - 1)
    return whole, index, found[index]


def arrange(graph: Any, whole: Grid | None) -> None:
    tree.unlist_preset(graph)
    cells.write(graph, whole)


def _first(graph: Any) -> Grid:
    """What rows and columns multiply: the arrangement, or else the front that the kind has most of, if any."""
    if whole := cells.read(graph):
        return whole
    sample = kind_in(graph).sample
    assert sample
    made = Counter(row.label.name for seed in range(_SAMPLES) for row in sample(Random(seed)).rows)
    word = max(DOOR, DRAWER, key=made.__getitem__)
    return Cell(word if 2 * made[word] > _SAMPLES else OPEN)


def _resize(change: Any, owner: Any, number: int) -> None:
    graph = owner.id_data.cage
    arrange(graph, change(_first(graph), number, partial(cells.unnamed, graph)) if number else None)


def _rows(owner: Any) -> int:
    whole = cells.read(owner.id_data.cage)
    return len(grid.along(whole, True)) if whole else 0


def _columns(owner: Any) -> int:
    whole = cells.read(owner.id_data.cage)
    return grid.columns(whole) if whole else 0


def _word(owner: Any) -> int:
    found = selected(graph := owner.id_data.cage)
    return WORDS.index(cells.unnamed(graph, found[2]).word) if found else 0


def _set_word(owner: Any, number: int) -> None:
    if found := selected(graph := owner.id_data.cage):
        whole, index, cell = found
        arrange(graph, grid.with_cell(whole, index, Cell(WORDS[number], cell.way if WORDS[number] == DOOR else None)))


def _way(owner: Any) -> int:
    found = selected(owner.id_data.cage)
    return _WAYS.index(found[2].way) if found else 0


def _set_way(owner: Any, number: int) -> None:
    if found := selected(graph := owner.id_data.cage):
        whole, index, cell = found
        word = cell.word if cells.unnamed(graph, cell).word == DOOR else DOOR
        arrange(graph, grid.with_cell(whole, index, Cell(word, _WAYS[number])))


def _set_text(owner: Any, text: str) -> None:
    tree.unlist_preset(owner.id_data.cage)
    fields.write(owner.id_data.cage, "fronts", to=text.strip())


class CageFronts(bpy.types.PropertyGroup):
    active: IntProperty(name="Cell", min=0, description="The selected cell, in reading order")
    rows: IntProperty(
        name="Rows",
        description="New rows are like the last. 0 leaves the fronts to the model",
        min=0,
        max=_MOST,
        options=set(),
        get=_rows,
        set=lambda owner, number: _resize(grid.with_rows, owner, number),
    )
    columns: IntProperty(
        name="Columns",
        description="Give every row this many cells. 0 leaves the fronts to the model",
        min=0,
        max=_MOST,
        options=set(),
        get=_columns,
        set=lambda owner, number: _resize(grid.with_columns, owner, number),
    )
    word: EnumProperty(
        name="Cell",
        items=[(word, word.title(), _ABOUT[word]) for word in WORDS],
        options=set(),
        get=_word,
        set=_set_word,
    )
    way: EnumProperty(
        name="Hinge",
        description="The edge that the door turns on, or how else it opens",
        items=menus.entries(menus.in_order(WAYS)),
        options=set(),
        get=_way,
        set=_set_way,
    )
    text: StringProperty(
        name="Fronts",
        description="The same as text. A space runs to the right, / stacks downwards, and brackets nest",
        options=set(),
        get=lambda owner: fields.read(owner.id_data.cage, "fronts") or "",
        set=_set_text,
    )
