"""Rectangles on one face: parting them, lining them up and evening them out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import fmean, median

from ..asset.faces import ACROSS, UP

_LEAST_RIGID, _LEAST_KEPT = 0.7, 0.35  # shares of its size that a cut leaves to a fitting, and to any other tile
_MOST_MOVED = 0.3  # of its size: no edge moves further to meet a line, or to make a margin
_PINNED_OVERLAP = 0.004  # pinned tiles that overlap by less can still be parted
_ALIKE = (0.8, 1.25)
Bounds = list[list[float]]  # [min, max], each [across, inward, up]


@dataclass(eq=False)
class Tile:
    """A part's box in the frame of its face. `held` lists the (side, axis) coordinates that must not move."""

    index: int
    box: Bounds
    held: set[tuple[int, int]] = field(default_factory=set)
    rigid: bool = False  # moves rather than shrinks

    def size(self, axis: int) -> float:
        return self.box[1][axis] - self.box[0][axis]

    def centre(self, axis: int) -> float:
        return (self.box[0][axis] + self.box[1][axis]) / 2

    def long(self) -> float:
        return max(self.size(ACROSS), self.size(UP))

    def short(self) -> float:
        return min(self.size(ACROSS), self.size(UP))

    def put(self, side: int, axis: int, value: float) -> None:
        if (side, axis) not in self.held:
            self.box[side][axis] = value

    def span(self, axis: int, low: float, high: float) -> None:
        self.put(0, axis, low)
        self.put(1, axis, high)

    def centre_on(self, axis: int, centre: float, size: float | None = None) -> None:
        half = (self.size(axis) if size is None else size) / 2
        self.span(axis, centre - half, centre + half)

    def square(self, *axes: int) -> None:
        """Shrink to one size on these axes."""
        size = min(map(self.size, axes))
        for axis in axes:
            self.centre_on(axis, self.centre(axis), size)

    def grow(self, by: float) -> None:
        """Change all four edges, held or not; growing and shrinking again leaves them as they were."""
        for axis in (ACROSS, UP):
            self.box[0][axis] -= by
            self.box[1][axis] += by

    def shared(self, other: "Tile", axis: int) -> float:
        return min(self.box[1][axis], other.box[1][axis]) - max(self.box[0][axis], other.box[0][axis])

    def frozen(self) -> "Tile":
        return Tile(self.index, [list(side) for side in self.box], set(EVERYTHING))


EVERYTHING = frozenset((side, axis) for side in (0, 1) for axis in range(3))


def clamp(value: float, low: float, high: float) -> float:
    return max(min(value, high), low)


def usual(tiles: list[Tile], measure: Callable[[Tile], float]) -> float:
    """The median among the pinned tiles, or else among all."""
    return median(map(measure, [tile for tile in tiles if tile.held] or tiles))


def around(tiles: list[Tile]) -> Bounds:
    return [[pick(tile.box[side][axis] for tile in tiles) for axis in range(3)] for side, pick in enumerate((min, max))]


def inset(bounds: Bounds, by: float) -> Bounds:
    tile = Tile(-1, [list(side) for side in bounds])
    tile.grow(-min(by, _MOST_MOVED * tile.size(ACROSS), _MOST_MOVED * tile.size(UP)))
    return tile.box


def separate(tiles: list[Tile], region: Bounds, snap: float = 0.0) -> None:
    """Cut the region again and again where the tiles cross the cut least, until each has a cell of its own.

    A tile is trimmed or moved into its cell, and grows to any edge of it that lies within `snap`.
    """
    cut = _best_cut(tiles, region, snap) if len(tiles) > 1 else None
    if cut is None:
        for tile in tiles:
            _settle(tile, region, snap)
        return
    axis, position, sides = cut
    for side, members in enumerate(sides):
        cell = [list(region[0]), list(region[1])]
        cell[1 - side][axis] = position
        separate(members, cell, snap)


def _best_cut(
    tiles: list[Tile], region: Bounds, snap: float
) -> tuple[int, float, tuple[list[Tile], list[Tile]]] | None:
    best, lowest = None, float("inf")
    for axis in (ACROSS, UP):
        row = sorted(tiles, key=lambda tile: tile.centre(axis))
        start, end = region[0][axis], region[1][axis]
        needs = [tile.size(axis) * (_LEAST_RIGID if tile.rigid else _LEAST_KEPT) for tile in row]
        ends = list(accumulate(((t.box[1][axis], t.size(axis)) for t in row), max))
        starts = list(accumulate(((t.box[0][axis], t.size(axis)) for t in reversed(row)), min))[::-1]
        floors = list(
            accumulate(
                (t.box[1][axis] if (1, axis) in t.held else start + n for t, n in zip(row, needs, strict=True)), max
            )
        )
        ceilings = [t.box[0][axis] if (0, axis) in t.held else end - n for t, n in zip(row, needs, strict=True)]
        ceilings = list(accumulate(reversed(ceilings), min))[::-1]
        for k in range(1, len(row)):
            (last, before), (first, behind) = ends[k - 1], starts[k]
            if floors[k - 1] > ceilings[k] + _PINNED_OVERLAP:
                continue
            position = min(max((last + first) / 2, floors[k - 1]), ceilings[k])
            if 0 < first - last < snap:  # a free tile comes all the way to a pinned neighbour
                position = last if floors[k - 1] == last else first if ceilings[k] == first else position
            crossing = max(last - position, 0) / (before + 1e-9) + max(position - first, 0) / (behind + 1e-9)
            # Ties go to the widest gap, then to the middle of the row.
            cost = crossing + 1e-3 * (last - first) + 1e-7 * abs(2 * k - len(row))
            if cost < lowest:
                best, lowest = (axis, position, (row[:k], row[k:])), cost
    return best


def _settle(tile: Tile, cell: Bounds, snap: float) -> None:
    for axis in (ACROSS, UP):
        low, high, size = cell[0][axis], cell[1][axis], tile.size(axis)
        if tile.rigid or tile.shared(Tile(-1, cell), axis) < _LEAST_KEPT * size:
            size = min(size, high - low)
            tile.centre_on(axis, min(max(tile.centre(axis), low + size / 2), high - size / 2), size)
        reach = 0.0 if tile.rigid else snap if snap == float("inf") else min(snap, _MOST_MOVED * size)
        if tile.box[0][axis] < low + reach:
            tile.put(0, axis, low)
        if tile.box[1][axis] > high - reach:
            tile.put(1, axis, high)


def line_up(tiles: list[Tile], axis: int, tolerance: float) -> None:
    """Edges that nearly agree come to share a line. Their order is kept, so no overlap arises."""
    edges = sorted(((tile.box[side][axis], tile, side) for tile in tiles for side in (0, 1)), key=lambda edge: edge[0])
    groups: list[list[tuple[float, Tile, int]]] = []
    for edge in edges:
        group = groups[-1] if groups else []
        limit = min(tolerance, _MOST_MOVED * min(tile.size(axis) for _, tile, _ in [*group, edge]))
        if group and (edge[0] - group[0][0] < limit or edge[0] - group[-1][0] < 1e-9):
            group.append(edge)
        else:
            groups.append([edge])
    for group in groups:
        held = [value for value, tile, side in group if (side, axis) in tile.held]
        line = fmean(held or [value for value, _, _ in group])
        for _, tile, side in group:
            tile.put(side, axis, line)


def even_out(tiles: list[Tile], axis: int) -> None:
    """Neighbours in a row or column that are nearly of one size become so."""
    other, rows = ACROSS + UP - axis, dict[tuple[float, float], list[Tile]]()
    for tile in sorted(tiles, key=lambda tile: tile.centre(axis)):
        rows.setdefault((round(tile.box[0][other], 6), round(tile.box[1][other], 6)), []).append(tile)
    settled = {round(tile.box[side][axis], 6) for tile in tiles for side in (0, 1) if (side, axis) in tile.held}
    for row in sorted(rows.values(), key=len, reverse=True):
        runs = [[row[0]]]
        for before, tile in pairwise(row):
            alike = _ALIKE[0] < tile.size(axis) / max(fmean(t.size(axis) for t in runs[-1]), 1e-9) < _ALIKE[1]
            line = round(tile.box[0][axis], 6)
            if alike and line == round(before.box[1][axis], 6) and line not in settled:
                runs[-1].append(tile)
            else:
                runs.append([tile])
        for run in (run for run in runs if len(run) > 1):
            low, high = run[0].box[0][axis], run[-1].box[1][axis]
            moves = {round(tile.box[0][axis], 6): low + (high - low) * k / len(run) for k, tile in enumerate(run)}
            for tile in tiles:
                for side in (0, 1):
                    tile.put(side, axis, moves.get(round(tile.box[side][axis], 6), tile.box[side][axis]))
            settled |= {round(value, 6) for value in (*moves.values(), high)}


def mirror(tiles: list[Tile], middle: float, tolerance: float) -> None:
    """Make an arrangement that is nearly symmetric about `middle` exactly so."""
    lines = sorted({round(tile.box[side][ACROSS], 7) for tile in tiles for side in (0, 1)})
    if any(tile.held for tile in tiles) or any(
        abs(a + b - 2 * middle) > tolerance for a, b in zip(lines, lines[::-1], strict=True)
    ):
        return
    moves = {a: middle + (a - b) / 2 for a, b in zip(lines, lines[::-1], strict=True)}
    for tile in tiles:
        tile.span(ACROSS, *(moves[round(side[ACROSS], 7)] for side in tile.box))
