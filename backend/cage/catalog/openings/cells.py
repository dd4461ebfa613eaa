"""Each leaf's share of an opening, and how it meets its neighbours."""

import numpy as np

from ...asset import boxes
from ...asset.faces import ACROSS, INWARD, LEFT, LOWER, RIGHT, UP, UPPER, Edge
from ...asset.fronts import OPEN, Cell, Grid, cells, joined
from ...asset.layout import FIXED, PRISMATIC, Array, Layout
from ..arrangement import celled, read_grid, with_grid
from .framing import GAP, PLANE, Framing, folded, leaves_on, opposite, other_axis, swing_room

EDGES = (LEFT, RIGHT, LOWER, UPPER)
_GRAZES = (0.15, 0.3, 0.45)  # of the smallest leaf: sampled ones that overlap by less lie beside each other
_LEVEL = 1e-6


def gridded(layout: Layout, outline: Array) -> Layout:
    """A copy with a grid that has all the frame's leaves. One that folds has the box of all that fold with it."""
    result, leaves = layout.copy(), leaves_on(layout, layout.root)
    result.box[leaves] = [boxes.around(layout.box[folded(layout, index)]) for index in leaves]
    if layout.brief.grid and set(leaves) <= set(celled(layout)):
        return result
    rough, smallest = {index: result.box[index] for index in leaves}, result.extent[leaves][:, PLANE].min()
    read = next(filter(None, (read_grid(rough, outline, graze * smallest) for graze in _GRAZES)), None)
    row = joined(False, [Cell(str(index)) for index in sorted(leaves, key=lambda index: result.centre[index, ACROSS])])
    grid = (read and _closed(read[0])) or row
    result.cell[:] = np.nan
    with_grid(result, grid, [int(cell.word) for cell in cells(grid)])
    return result


def _closed(grid: Grid) -> Grid | None:
    """Without its niches."""
    if isinstance(grid, Cell):
        return None if grid.word == OPEN else grid
    inner = list(filter(None, map(_closed, grid.cells)))
    return joined(grid.down, inner) if inner else None


class Cells:
    """`places` tile `outline`. `hinges` has the edge that each hinged leaf turns on."""

    def __init__(
        self, layout: Layout, pins: Layout, framing: Framing, outline: Array, places: dict[int, Array],
        hinges: dict[int, Edge],
    ) -> None:  # fmt: skip
        self.layout, self.pins, self.framing = layout, pins, framing
        self.outline, self.places, self.hinges = outline, places, hinges
        self.leading: dict[int, Edge] = {}  # the edge that each sliding leaf moves towards
        self.passes: dict[int, int] = {}  # the leaf that it passes, unless it slides into the wall
        for index in sorted(places, key=lambda index: not pins.aimed[index]):
            if layout.joint[index] == PRISMATIC:
                self.leading[index] = max(EDGES, key=lambda edge: self._appeal(index, edge))
                if (mate := self._passable(index, self.leading[index])) is not None:
                    self.passes[index] = mate
        self.rear = self._rear()

    def mate(self, index: int, edge: Edge) -> int | None:
        """The leaf that shares the whole of an edge."""
        own, along = self.places[index], other_axis(edge)
        for other, place in self.places.items():
            if abs(place[opposite(edge)] - own[edge]) < _LEVEL and np.abs(place - own)[:, along].max() < _LEVEL:
                return other
        return None

    def is_outer(self, index: int, edge: Edge) -> bool:
        return bool(abs(self.places[index][edge] - self.outline[edge]) < _LEVEL)

    def _passable(self, index: int, edge: Edge) -> int | None:
        mate = self.mate(index, edge)
        return None if mate in self.hinges else mate

    def _appeal(self, index: int, edge: Edge) -> tuple[float, ...]:
        """How well it suits a leaf to slide towards an edge."""
        layout, mate, travel = self.layout, self._passable(index, edge), self.pins.travel[index]
        sense = travel if self.pins.aimed[index] else layout.travel[index]
        sampled = -edge.inward * layout.direction[index, edge.axis] * (-1 if sense < 0 else 1)
        if self.pins.aimed[index]:
            return (sampled,)
        is_level = edge.axis == ACROSS or (mate is not None and not self.framing.is_doorway)
        in_line = mate is not None and (mate not in self.leading or self.leading[mate].axis == edge.axis)
        if mate is None or not in_line:
            return is_level, False, self.is_outer(index, edge), sampled
        on_axis = abs(layout.direction[index, edge.axis]) >= abs(layout.direction[index, other_axis(edge)])
        return is_level, True, self.passes.get(mate) == index, on_axis, layout.joint[mate] == FIXED, sampled

    def passed_by(self, index: int) -> list[int]:
        return [other for other, passed in self.passes.items() if passed == index]

    def _rear(self) -> set[int]:
        """The leaves on the rear track: fixed ones first, and of two sashes the upper."""
        layout, rear = self.layout, set[int]()

        def claim(index: int) -> tuple[float, ...]:
            depth = layout.centre[index, INWARD]
            if self.pins.boxed[index]:
                return (2 if depth > layout.centre[self.passed_by(index), INWARD].mean() else -1,)
            return layout.joint[index] == FIXED, len(self.passed_by(index)), self.places[index][0, UP], depth

        for index in sorted(set(self.passes.values()), key=claim, reverse=True):
            if not rear.intersection([*self.passed_by(index), self.passes.get(index)]):
                rear.add(index)
        return rear

    def margins(self, index: int, thickness: float) -> Array:
        """How far each side of a leaf's box lies within its place: signed so that they can be added."""
        found = np.zeros((2, 3))
        for edge in EDGES:
            gap, mate = GAP, self.mate(index, edge)
            if self.hinges.get(index) == opposite(edge):
                width = float(np.ptp(self.places[index][:, edge.axis]))
                gap = swing_room(width, thickness, len(folded(self.layout, index)))
            if mate is not None and (self.passes.get(index) == mate or self.passes.get(mate) == index):
                gap = -min(self.framing.stile_of(self.places[each], False) for each in (index, mate)) / 2
            elif mate is not None and self._meets(index, edge) and self._meets(mate, opposite(edge)):
                gap -= GAP / 3 * (gap == GAP)
            elif not self.is_outer(index, edge):
                gap += self.framing.mullion / 2
            found[edge] = edge.inward * gap
        return found

    def _meets(self, index: int, edge: Edge) -> bool:
        """Whether an edge can shut on another leaf, with no mullion: as in a pair, or in a stable door."""
        if edge.axis == UP:
            return self.framing.is_doorway and self.hinges.get(index) in (LEFT, RIGHT)
        return opposite(edge) in (self.hinges.get(index), self.leading.get(index))
