"""The graph's `fronts`, and the cells in it that name a listed part."""

from contextlib import suppress
from typing import Any

from cage.asset import fronts
from cage.asset.fronts import Cell, Grid
from cage.errors import CageError

from ..menus import label_for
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


def unnamed(graph: Any, cell: Cell) -> Cell:
    """The word for what a cell holds."""
    if cell.word in fronts.WORDS:
        return cell
    label = label_for(graph.parts[cell.word].label).name if cell.word in graph.parts else fronts.DOOR
    return Cell(label, None) if label in (fronts.DRAWER, fronts.PANEL) else Cell(fronts.DOOR, cell.way)


def rename(graph: Any, old: str, new: str) -> None:
    """Call it while the part still has its old name. Under one that no cell can hold, its cell becomes a word."""
    grid = read(graph)
    if grid and is_word(old) and any(cell.word == old for cell in fronts.cells(grid)):

        def renamed(cell: Cell) -> Cell:
            return cell if cell.word != old else cell._replace(word=new) if is_word(new) else unnamed(graph, cell)

        write(graph, mapped(grid, renamed))
