"""Edits to an arrangement of fronts. Cells count in the order of its text."""

from collections.abc import Callable
from itertools import count

from cage.asset.fronts import Cell, Grid, Split, joined

Copy = Callable[[Cell], Cell]  # gives a cell like this one; a listed part can have only one


def mapped(grid: Grid, change: Callable[[Cell], Grid | None]) -> Grid | None:
    """With every cell changed. None removes one, and is the result if none is left."""
    if isinstance(grid, Cell):
        return change(grid)
    kept = [changed for inner in grid.cells if (changed := mapped(inner, change))]
    return joined(grid.down, kept) if kept else None


def with_cell(grid: Grid, index: int, new: Grid | None) -> Grid | None:
    numbers = count()
    changed = mapped(grid, lambda cell: new if next(numbers) == index else cell)
    return changed if isinstance(new, Cell) else changed and _flat(changed)


def _flat(grid: Grid) -> Grid:
    """A row within a row is one row."""
    if isinstance(grid, Cell):
        return grid
    return Split(grid.down, tuple(cell for inner in grid.cells for cell in along(_flat(inner), grid.down)))


def along(grid: Grid, down: bool) -> tuple[Grid, ...]:
    """Its rows from the top, or its columns from the left."""
    return grid.cells if isinstance(grid, Split) and grid.down == down else (grid,)


def columns(grid: Grid) -> int:
    return max(len(along(row, False)) for row in along(grid, True))


def with_rows(grid: Grid, number: int, copy: Copy) -> Grid:
    """Rows leave from the bottom, and new ones are like the last."""
    return _resized(grid, True, number, copy)


def with_columns(grid: Grid, number: int, copy: Copy) -> Grid:
    """Every row gets that many."""
    return _flat(joined(True, [_resized(row, False, number, copy) for row in along(grid, True)]))


def _resized(grid: Grid, down: bool, number: int, copy: Copy) -> Grid:
    entries = along(grid, down)
    more = mapped(entries[-1], copy)
    assert more
    return joined(down, [*entries, *[more] * number][:number])
