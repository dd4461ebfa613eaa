"""Between a grid of fronts and their boxes on the front of a carcass."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import numpy as np

from ..asset.faces import ACROSS, UP
from ..asset.fronts import OPEN, Cell, Grid, Place, Split, cells, joined, places, span
from ..asset.layout import Array, Layout, words

_LEAST_NICHE = 0.13
_GRAZE = 0.004  # fronts that overlap by less still lie beside each other
_LEAST_CELL = 0.01
_SHARES = (0.2, 5.0)  # the least and the most of its even share that a cell gets
_ALIKE = {ACROSS: 1.45, UP: 1.25}  # like neighbours whose sizes differ by less become equal
Bounds = list[list[float]]


def _axis(grid: Split) -> int:
    return UP if grid.down else ACROSS


def _rising(grid: Split) -> tuple[Grid, ...]:
    """Its cells in the order of their coordinate."""
    return grid.cells[::-1] if grid.down else grid.cells


def read_grid(boxes: Mapping[int, Array], outline: Array, graze: float = _GRAZE) -> tuple[Grid, list[int]] | None:
    """The grid that fronts form within an outline, with a niche for each wide gap, and the fronts in its order.

    Its words are the fronts' numbers. None if no straight cuts part them.
    """
    grid = _cut({index: box.tolist() for index, box in boxes.items()}, outline.tolist(), graze) if boxes else None
    return grid and (grid, [int(cell.word) for cell in cells(grid) if cell.word != OPEN])


def _cut(boxes: dict[int, Bounds], outline: Bounds, graze: float) -> Grid | None:
    for axis in (UP, ACROSS):
        strips: list[tuple[float, float, dict[int, Bounds]]] = []
        end = outline[0][axis]
        for index, box in sorted(boxes.items(), key=lambda entry: entry[1][0][axis]):
            low, high = box[0][axis], box[1][axis]
            if strips and low < end - graze:
                strips[-1] = strips[-1][0], max(high, end), strips[-1][2] | {index: box}
            else:
                strips += [(end, low, {})] * (low - end > _LEAST_NICHE) + [(low, high, {index: box})]
            end = strips[-1][1]
        strips += [(end, outline[1][axis], {})] * (outline[1][axis] - end > _LEAST_NICHE)
        if len(strips) > 1:
            found = [_cut(own, _with(outline, axis, *ends), graze) if own else Cell(OPEN) for *ends, own in strips]
            whole = [grid for grid in found if grid]
            return joined(axis == UP, whole[::-1] if axis == UP else whole) if len(whole) == len(found) else None
    return Cell(str(*boxes)) if len(boxes) == 1 else None


def _with(bounds: Bounds, axis: int, *ends: float) -> Bounds:
    return [
        [end if k == axis else value for k, value in enumerate(side)] for side, end in zip(bounds, ends, strict=True)
    ]


def celled(layout: Layout) -> list[int]:
    """The parts that have a cell in the layout's grid."""
    return np.flatnonzero(~np.isnan(layout.cell[:, 0])).tolist()


class Arrangement:
    """A layout's grid with the boxes that its fronts have now. Those that are `held` cannot change."""

    def __init__(self, layout: Layout, boxes: Array | None = None, held: Array | None = None) -> None:
        grid, owners = layout.brief.grid, {tuple(layout.cell[index].tolist()): index for index in celled(layout)}
        assert grid
        self._boxes: list[Bounds] = (layout.box if boxes is None else boxes).tolist()
        self._held = [False] * layout.count if held is None else held.tolist()
        self._labels = layout.label.tolist()
        self._grid = self._numbered(grid, iter(places(grid)), owners)

    def _numbered(self, grid: Grid, left: Iterator[Place], owners: dict[Place, int]) -> Grid:
        """The grid with its fronts' numbers for words."""
        if isinstance(grid, Cell):
            return Cell(str(owners.get(next(left), OPEN)))
        return Split(grid.down, tuple(self._numbered(inner, left, owners) for inner in grid.cells))

    def _on_edge(self, grid: Grid, side: int, axis: int) -> list[int]:
        """The fronts along one edge."""
        if isinstance(grid, Cell):
            return [] if grid.word == OPEN else [int(grid.word)]
        inner = [_rising(grid)[-side]] if _axis(grid) == axis else grid.cells
        return [index for each in inner for index in self._on_edge(each, side, axis)]

    def is_open(self, side: int, axis: int) -> bool:
        """Whether only niches lie along an edge of the whole."""
        return not self._on_edge(self._grid, side, axis)

    def _size(self, grid: Grid, axis: int) -> tuple[float, int]:
        """What its fronts take along an axis, and how many niches come on top of that."""
        if isinstance(grid, Cell):
            box = None if grid.word == OPEN else self._boxes[int(grid.word)]
            return (box[1][axis] - box[0][axis], 0) if box else (0.0, 1)
        sizes = [self._size(inner, axis) for inner in grid.cells]
        if _axis(grid) == axis:
            return sum(size for size, _ in sizes), sum(niches for _, niches in sizes)
        closed = [size for size, niches in sizes if not niches]
        return (fmean(closed), 0) if closed else max(sizes)

    def _shape(self, grid: Grid) -> object:
        if isinstance(grid, Cell):
            return grid.word if grid.word == OPEN else self._labels[int(grid.word)]
        return grid.down, *map(self._shape, grid.cells)

    def _weights(self, grid: Split, length: float) -> list[float]:
        axis, inner = _axis(grid), _rising(grid)
        sizes, even = [self._size(each, axis) for each in inner], length / span(grid, grid.down)
        spare = (length - sum(size for size, _ in sizes)) / max(sum(niches for _, niches in sizes), 1)
        niche = max(spare, min(1.5 * _LEAST_NICHE, even))
        weights = [
            min(max(size + niches * niche, _SHARES[0] * even * span(each, grid.down)), _SHARES[1] * length)
            for each, (size, niches) in zip(inner, sizes, strict=True)
        ]
        groups: dict[object, list[list[int]]] = {}
        for k in sorted(range(len(inner)), key=weights.__getitem__):
            own = groups.setdefault(self._shape(inner[k]), [[]])
            own += [[]] * bool(own[-1] and weights[k] > _ALIKE[axis] * weights[own[-1][0]])
            own[-1].append(k)
        equal = {k: fmean(weights[j] for j in group) for own in groups.values() for group in own for k in group}
        return [equal[k] for k in range(len(inner))]

    def _lines(self, grid: Split, low: float, high: float) -> list[float]:
        """Where its cells begin and end. A held front decides the lines that it lies on."""
        axis, inner = _axis(grid), _rising(grid)
        shares, known = np.cumsum([0, *self._weights(grid, high - low)]), {0: low, len(inner): high}
        for k, pair in enumerate(pairwise(inner), 1):
            edges = [(side, index) for side in (0, 1) for index in self._on_edge(pair[1 - side], side, axis)]
            if held := [self._boxes[index][side][axis] for side, index in edges if self._held[index]]:
                known[k] = fmean(held)
        order = sorted(known)
        lines = np.interp(shares, shares[order], [known[k] for k in order])
        least = _LEAST_CELL * np.arange(len(lines))  # pins may leave no room, but a box never turns inside out
        return (np.maximum.accumulate(lines - least) + least).tolist()

    def _tiled(self, grid: Grid, outline: Bounds) -> Iterator[tuple[str, Array]]:
        if isinstance(grid, Cell):
            yield grid.word, np.array(outline)
            return
        axis = _axis(grid)
        for inner, ends in zip(
            _rising(grid), pairwise(self._lines(grid, outline[0][axis], outline[1][axis])), strict=True
        ):
            yield from self._tiled(inner, _with(outline, axis, *ends))

    def fronts(self, outline: Array) -> dict[int, Array]:
        """Each front's share of an outline, in the proportions that they have now, with no gaps between."""
        return {int(word): box for word, box in self._tiled(self._grid, outline.tolist()) if word != OPEN}

    def niches(self, outline: Array) -> list[Array]:
        return [box for word, box in self._tiled(self._grid, outline.tolist()) if word == OPEN]

    def misplaced(self, grid: Grid | None = None) -> Iterator[tuple[int, int]]:
        """Pairs of fronts of which the first should lie left of or below the second, and does not."""
        if isinstance(grid := grid or self._grid, Split):
            axis = _axis(grid)
            groups = [own for each in _rising(grid) if (own := [int(c.word) for c in cells(each) if c.word != OPEN])]
            for before, behind in pairwise(groups):
                last = max(before, key=lambda index: sum(side[axis] for side in self._boxes[index]))
                first = min(behind, key=lambda index: self._boxes[index][0][axis])
                if fmean(side[axis] for side in self._boxes[last]) > self._boxes[first][0][axis]:
                    yield last, first
            for inner in grid.cells:
                yield from self.misplaced(inner)


def fit_grid(layout: Layout, outline: Array, held: Array | None = None) -> dict[int, Array]:
    """Each front's share of an outline, as the layout's grid has it."""
    return Arrangement(layout, held=held).fronts(outline)


def with_grid(layout: Layout, grid: Grid, order: list[int]) -> None:
    """Give a layout the grid that `read_grid` found."""
    layout.briefs = words(replace(layout.brief, grid=grid))
    layout.cell[order] = [place for cell, place in zip(cells(grid), places(grid), strict=True) if cell.word != OPEN]
