"""How much of a face its fronts take, and how they share it."""

import math

import numpy as np

from ..asset.faces import ACROSS, FRONT, TOP, UP, Face
from ..asset.types import LEGS, NONE, PLINTH
from ..catalog.arrangement import Arrangement, celled
from ..catalog.kinds import USUAL, kind_of
from ..catalog.labels import FITTINGS, Role
from ..catalog.measures import (
    BOARD,
    GAP,
    TALLEST_DRAWER,
    TALLEST_LEGS,
    TALLEST_PLINTH,
    foot_height,
)
from .draft import Draft, Stance
from .pack import Bounds, Tile, around, even_out, line_up, mirror, separate

_NEARLY_CENTRED, _NO_MARGIN, _WIDEST_MARGINS = 0.035, 0.014, 0.9
_SHALLOW = 1.65  # times the height of a top row
_UNDER_TABLE = 0.1
_TALLEST_FOOT = 0.26
_UNDER_CASING: dict[str | None, float] = {LEGS: 0.05, PLINTH: 0.1}  # shares of the height
_NEARLY_IN_LINE, _NEARLY_SYMMETRIC = 0.025, 0.05


def tile_face(draft: Draft, face: Face, fronts: list[Tile], region: Bounds) -> None:
    for tile in fronts:
        tile.grow(draft.construction.gap / 2)
    grid = [tile for tile in fronts if draft.role(tile) is not Role.INTERIOR] or fronts
    outline, arrangement = around(grid), _arrangement(draft) if face == FRONT else None
    fills = _fills(draft, face, grid)
    for axis in (ACROSS, UP):
        start, end = _within_margins(outline, region, axis)
        if fills:
            start, end = _filling(draft, face, axis, (start, end), region)
        if arrangement:
            start, end = (
                region[side][axis] if arrangement.is_open(side, axis) else own for side, own in enumerate((start, end))
            )
        if axis == UP and face == FRONT:
            start = _foot_line(draft, grid, start, end, region, fills, bool(arrangement and arrangement.is_open(0, UP)))
        if not (arrangement or any(tile.held for tile in grid)):
            stretch = (end - start) / (outline[1][axis] - outline[0][axis])
            for tile in grid:
                tile.span(axis, *(start + (side[axis] - outline[0][axis]) * stretch for side in tile.box))
        outline[0][axis], outline[1][axis] = start, end
    if arrangement:
        for index, share in arrangement.fronts(np.array(outline)).items():
            for axis in (ACROSS, UP):
                draft.tiles[index].span(axis, *share[:, axis].tolist())
    else:
        separate(grid, outline, draft.construction.snap)
    for axis in (ACROSS, UP):
        line_up(grid, axis, _NEARLY_IN_LINE)
        if not arrangement:
            even_out(grid, axis)
    if face == FRONT and draft.construction.top_row:
        _standard_top_row(draft, grid, outline[1][UP])
    mirror(grid, (region[0][ACROSS] + region[1][ACROSS]) / 2, _NEARLY_SYMMETRIC)
    separate(fronts, region)
    for tile in fronts:
        tile.grow(-draft.construction.gap / 2)


def _standard_top_row(draft: Draft, grid: list[Tile], top: float) -> None:
    height = draft.construction.top_row
    shallow = [
        tile for tile in grid if math.isclose(tile.box[1][UP], top, abs_tol=GAP) and tile.size(UP) < _SHALLOW * height
    ]
    if any(tile.held for tile in grid):
        return
    lines = {round(tile.box[0][UP], 6) for tile in shallow}
    edges = [(tile, side) for tile in grid for side in (0, 1) if round(tile.box[side][UP], 6) in lines]
    if all(tile.box[0][UP] < top - _SHALLOW * height for tile, side in edges if side) and len(grid) > len(shallow):
        for tile, side in edges:
            tile.put(side, UP, top - height)


def _arrangement(draft: Draft) -> Arrangement | None:
    if not celled(draft.layout):
        return None
    return Arrangement(draft.layout, np.array([tile.box for tile in draft.tiles]), np.array(draft.boxed))


def _fills(draft: Draft, face: Face, grid: list[Tile]) -> bool:
    """Whether the fronts take all of their face: lids do, and those of a grid or of a kind that has no niches."""
    made = draft.construction
    if not made.plinth or any(draft.boxed[tile.index] for tile in grid):
        return False
    if face != FRONT:
        return face == TOP and all(map(draft.is_flat, grid)) and not any(tile.held for tile in grid)
    others = [member for member in draft.members if member.parent == draft.root and member.role is not Role.SUPPORT]
    needs_room = any(m.face == TOP or (m.face == FRONT and m.role in FITTINGS) for m in others)
    needs_room |= bool(draft.shelves) and not any(map(draft.is_flat, grid))
    return not needs_room and (not made.niches or draft.pins.brief.grid is not None)


def _filling(draft: Draft, face: Face, axis: int, ends: tuple[float, float], region: Bounds) -> tuple[float, float]:
    """The ends of fronts that fill their face. They keep a narrow frame, unless a request says how they sit."""
    made, brief, (start, end) = draft.construction, draft.pins.brief, ends
    low, high = region[0][axis], region[1][axis]
    is_exact = face == TOP or brief.grid or brief.made.fronts
    if not is_exact and max((start - low) * (axis == ACROSS), high - end) <= made.widest_frame:
        return ends
    if axis == ACROSS or face == TOP:
        return low, high
    return start, min(high, draft.body(face)[1][UP] - made.board * made.has_top)


def _within_margins(outline: Bounds, region: Bounds, axis: int) -> tuple[float, float]:
    """Where the grid begins and ends. Margins that are nearly equal become so, and narrow ones vanish."""
    low, high = region[0][axis], region[1][axis]
    margins = [max(outline[0][axis] - low, 0), max(high - outline[1][axis], 0)]
    if axis == ACROSS and abs(margins[0] - margins[1]) < _NEARLY_CENTRED:
        margins = [sum(margins) / 2] * 2
    before, behind = (
        0 if margin < _NO_MARGIN else max(min(margin, _WIDEST_MARGINS * (high - low) - other), 0)
        for margin, other in zip(margins, margins[::-1], strict=True)
    )
    return low + before, high - behind


def _foot_line(
    draft: Draft, grid: list[Tile], start: float, end: float, region: Bounds, fills: bool, is_open: bool
) -> float:
    """Where the height or the support is pinned, fronts come down to the foot, so that a row of cabinets lines up.

    Drawers that would grow too tall keep a niche below them, which stands on the same foot. `is_open` says that
    the grid ends in niches.
    """
    made, (bottom, top) = draft.construction, (side[UP] for side in draft.body(FRONT))
    support = NONE if draft.stance is Stance.RAISED else draft.layout.brief.made.support
    if any(draft.boxed[tile.index] for tile in draft.children(draft.root)):
        return start
    if made.drop_leaves and (draft.pins.kind or support == LEGS):
        return max(start, bottom + _UNDER_TABLE * (support in (None, LEGS)))
    if not made.plinth:
        return max(start, bottom + _UNDER_CASING.get(support, 0) * (top - bottom)) if not made.of_boards else start
    if not (support or is_open or (fills and start - bottom > _TALLEST_FOOT)) and math.isnan(draft.pins.size[UP]):
        return start
    if not (support or is_open) and draft.layout.kind and TALLEST_PLINTH + BOARD < start - bottom < _TALLEST_FOOT:
        support = LEGS if kind_of(draft.layout) is not USUAL else None
    if is_open and support == LEGS:  # below a niche, nothing shows how high they are
        support = PLINTH
    rail = (region[0][UP] - bottom) * (support in (LEGS, PLINTH))
    line = max(bottom + foot_height(support, top - bottom) + rail, region[0][UP])
    outline = around(grid)
    stretch = (end - line) / (outline[1][UP] - outline[0][UP])
    too_tall = any(not draft.is_flat(tile) and stretch * tile.size(UP) > TALLEST_DRAWER for tile in grid)
    return start if too_tall and not fills and start - bottom > TALLEST_LEGS + BOARD else line
