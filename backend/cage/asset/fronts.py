"""The `fronts` of a request: an arrangement as text, and as a tree of rows and stacks."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..errors import CageError
from .rules import choose
from .types import Part

DOOR, DRAWER, OPEN, PANEL = WORDS = ("door", "drawer", "open", "panel")
SLIDING, FOLDING = "sliding", "folding"
WAYS = ("left", "right", "top", "bottom", SLIDING, FOLDING)  # the edge that a door turns on, or how else it opens
_TOKENS = re.compile(r"[()/]|[^\s()/]+")
_DEEPEST, _MOST_CELLS = 12, 256
Place = tuple[float, float, float, float]  # left, right, bottom and top, from 0 to 1


class Cell(NamedTuple):
    word: str  # one of WORDS, or a part's name
    way: str | None = None


class Split(NamedTuple):
    down: bool  # a stack from top to bottom; otherwise a row from left to right
    cells: tuple["Cell | Split", ...]


Grid = Cell | Split


def joined(down: bool, cells: list[Grid]) -> Grid:
    """A row or stack. One cell stands for itself."""
    return cells[0] if len(cells) == 1 else Split(down, tuple(cells))


def parse(text: str) -> Grid:
    tokens = _TOKENS.findall(text)[::-1]
    if sum(token not in "()/" for token in tokens) > _MOST_CELLS:
        raise CageError(f"has more than {_MOST_CELLS} cells")
    grid = _stack(tokens, 0)
    if tokens:
        raise CageError("a ')' closes nothing")
    return grid


def _stack(tokens: list[str], depth: int) -> Grid:
    if depth > _DEEPEST:
        raise CageError(f"brackets nest at most {_DEEPEST} deep")
    rows: list[list[Grid]] = [[]]
    while tokens and tokens[-1] != ")":
        token = tokens.pop()
        if token == "/":
            rows.append([])
        elif token == "(":
            rows[-1].append(_stack(tokens, depth + 1))
            if not tokens:
                raise CageError("a '(' is never closed")
            tokens.pop()
        else:
            word, colon, way = token.partition(":")
            if colon and not way:
                raise CageError(f"{token!r} needs one of {', '.join(WAYS)} straight after the colon")
            rows[-1].append(Cell(word, choose(way, WAYS) if colon else None))
    if not all(rows):
        raise CageError("a row is empty; `open` leaves a niche")
    return joined(True, [joined(False, row) for row in rows])


def write(grid: Grid) -> str:
    """The text that `parse` reads as this grid."""
    if isinstance(grid, Cell):
        return ":".join(filter(None, grid))
    bare = (isinstance(cell, Cell) or (grid.down and not cell.down) for cell in grid.cells)
    texts = (write(cell) if plain else f"({write(cell)})" for cell, plain in zip(grid.cells, bare, strict=True))
    return (" / " if grid.down else " ").join(texts)


def cells(grid: Grid) -> Iterator[Cell]:
    """In the order of the text."""
    if isinstance(grid, Cell):
        yield grid
    else:
        for inner in grid.cells:
            yield from cells(inner)


def span(grid: Grid, down: bool) -> int:
    """How many cells high, or wide, it is."""
    if isinstance(grid, Cell):
        return 1
    spans = [span(inner, down) for inner in grid.cells]
    return sum(spans) if grid.down == down else max(spans)


@lru_cache(1024)
def places(grid: Grid, within: Place = (0.0, 1.0, 0.0, 1.0)) -> tuple[Place, ...]:
    """Where each of `cells` would lie if all were about one size."""
    if isinstance(grid, Cell):
        return (within,)
    (left, right, bottom, top), total, start, found = within, span(grid, grid.down), 0.0, list[Place]()
    for inner in grid.cells:
        end = start + span(inner, grid.down) / total
        in_row = left + start * (right - left), left + end * (right - left), bottom, top
        in_stack = left, right, top - end * (top - bottom), top - start * (top - bottom)
        found += places(inner, in_stack if grid.down else in_row)
        start = end
    return tuple(found)


def claims(grid: Grid, parts: Sequence[Part]) -> list[str | None]:
    """The listed part in each of `cells`: the one that it names, or the root's next with its word for a label."""
    root = next(part.name for part in parts if part.parent is None)
    own, words = [part for part in parts if part.parent == root], [cell.word for cell in cells(grid)]
    named = {part.name for part in own} & set(words) - set(WORDS)
    spare = [part for part in own if part.name not in named and _may_show(part)]
    pools = {word: iter([part.name for part in spare if (part.label or part.name) == word]) for word in WORDS}
    return [
        word if word in named else next(pools[word], None) if word in pools and word != OPEN else None for word in words
    ]


def _may_show(part: Part) -> bool:
    """Not a drawer that waits for doors, nor a door on another side."""
    if part.label != DOOR:
        return not part.after
    width, depth, height = (
        (high - low for low, high in zip(part.box.min, part.box.max, strict=True)) if part.box else (0, 0, 0)
    )
    return depth <= min(width, height)
