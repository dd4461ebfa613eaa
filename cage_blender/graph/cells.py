"""The graph's `fronts`, and the cells in it that name a listed part."""

from contextlib import suppress
from typing import Any

from cage.asset import fronts
from cage.asset.fronts import Cell, Grid
from cage.errors import CageError

from . import fields
from .grid import mapped


def read(graph: Any) -> Grid | None:
    """None also for a text that is no arrangement, which Generate and the panel report."""
    with suppress(CageError):
        return fronts.parse(fields.read(graph, "fronts") or "")
    return None


def write(graph: Any, grid: Grid | None) -> None:
    fields.write(graph, "fronts", to=grid and fronts.write(grid))


def is_word(name: str) -> bool:
    """Whether a cell can name a part that is called this."""
    with suppress(CageError):
        return name not in fronts.WORDS and fronts.parse(name) == Cell(name)
    return False


def named(cell: Cell, name: str, label: str | None) -> Cell:
    """The cell of a part that is now called this. Under a name that no cell can hold, it says what the part is."""
    if is_word(name):
        return cell._replace(word=name)
    return Cell(label) if label and label in (fronts.DRAWER, fronts.PANEL) else Cell(fronts.DOOR, cell.way)


def _label(graph: Any, name: str) -> str | None:
    return graph.parts[name].label if name in graph.parts else None


def unnamed(graph: Any, cell: Cell) -> Cell:
    """The word for what a cell holds."""
    return cell if cell.word in fronts.WORDS else named(cell, "", _label(graph, cell.word))


def rename(graph: Any, old: str, new: str) -> None:
    """Call it while the part still has its old name."""
    grid = read(graph)
    if grid and is_word(old) and any(cell.word == old for cell in fronts.cells(grid)):
        write(graph, mapped(grid, lambda cell: named(cell, new, _label(graph, old)) if cell.word == old else cell))
