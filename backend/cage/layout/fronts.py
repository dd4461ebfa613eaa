"""Doors, drawers and what lies behind them, on one face of a carcass."""

import math
from statistics import median

import numpy as np

from ..asset.faces import ACROSS, FRONT, INWARD, NEAR, TOP, UP, Face
from ..asset.types import LEGS, NONE, OVERLAY, PLINTH
from ..catalog.arrangement import Arrangement, celled
from ..catalog.kinds import USUAL, kind_of
from ..catalog.labels import FITTINGS, FRONTS, SHELF, Role
from ..catalog.measures import (
    BEHIND_DRAWER,
    BOARD,
    CLEARANCE,
    GAP,
    TALLEST_DRAWER,
    TALLEST_LEGS,
    TALLEST_PLINTH,
    TRACK,
    foot_height,
)
from ..catalog.mechanisms.drawer import is_front_only
from .draft import Draft, Stance
from .pack import Bounds, Tile, around, clamp, even_out, inset, line_up, mirror, separate

_CASING_DOORS = (0.014, 0.09)  # the thinnest and the thickest
_TRAY_SETBACK, _LEAST_TRAY_SETBACK = 0.004, 0.002
_NEARLY_FLUSH, _HARDLY_PROUD, _DEEPEST_RECESS = 0.007, 0.25, 0.15  # the last two are shares of thickness and depth
_NEARLY_CENTRED, _NO_MARGIN, _WIDEST_MARGINS = 0.035, 0.014, 0.9
_PAST_THE_SIDE = 0.7  # of the width: such a sliding door has no room within its carcass
_SHALLOW = 1.65  # times the height of a top row
_UNDER_TABLE = 0.1
_TALLEST_FOOT = 0.26
_UNDER_CASING: dict[str | None, float] = {LEGS: 0.05, PLINTH: 0.1}  # shares of the height
_NEARLY_IN_LINE, _NEARLY_SYMMETRIC = 0.025, 0.05
_FULL_SHARE, _SHALLOWEST_SHARE, _SHALLOWEST = 0.85, 0.35, 0.03  # of drawers
# Behind doors: the room that is left to their edges, a wall, an open and a closed door, handles and the back.
_TO_EDGE, _TO_WALL, _TO_OPEN_DOOR, _TO_DOOR, _FOR_HANDLES, _TO_BACK = 0.024, 0.006, 0.012, 0.016, 0.045, 0.035
_RACK_SHARE, _THINNEST_RACK, _SHALLOWEST_RACK, _RACK_SNAP = 0.7, 0.014, 0.02, 0.02


def arrange_fronts(draft: Draft, face: Face, tiles: list[Tile]) -> list[Tile]:
    """Tidy everything but fittings. Returns the tiles that show on the face."""
    fronts = [tile for tile in tiles if tile.index not in draft.structure.hidden]
    if not fronts:
        return []
    body, doors = draft.body(face), [tile.size(INWARD) for tile in tiles if draft.is_flat(tile)]
    thickness = (
        draft.construction.board if draft.construction.of_boards or not doors else clamp(median(doors), *_CASING_DOORS)
    )
    surface = _surface(draft, face, fronts, body, thickness)
    _tile(draft, face, fronts, _region(draft, face, body, surface, thickness))
    _set_depths(draft, fronts, body, surface, thickness)
    for bay in draft.structure.bays if len(fronts) < len(tiles) else ():
        if bay.face == face and (contents := [draft.tiles[i] for i in bay.contents if i not in draft.shelves]):
            _furnish(draft, contents, [draft.tiles[i] for i in bay.fronts], body)
    return fronts


def _surface(draft: Draft, face: Face, tiles: list[Tile], body: Bounds, thickness: float) -> float:
    """The plane of the fronts: laid over the body, flush with it or set back."""
    fronts, made = [tile for tile in tiles if draft.role(tile) in FRONTS], draft.construction
    held = [tile.box[0][INWARD] for tile in fronts if NEAR in tile.held]
    near, proud = body[0][INWARD], body[0][INWARD] - thickness - CLEARANCE
    if held:
        return median(held)
    if not fronts:
        return near + _TRAY_SETBACK
    sliding = [tile.box[0][INWARD] for tile in fronts if draft.is_tracked(tile)]
    sampled = min(sliding) if sliding else median(tile.box[0][INWARD] for tile in fronts)
    asked = draft.layout.brief.made.fronts if face == FRONT else OVERLAY if face == TOP and made.lids_cover else None
    stands_out = sampled < near - thickness * made.proud_from
    width = body[1][ACROSS] - body[0][ACROSS]
    passes_side = any(draft.is_tracked(tile) and tile.size(ACROSS) > _PAST_THE_SIDE * width for tile in fronts)
    if passes_side or asked == OVERLAY or (stands_out and not asked):
        return proud
    if asked and not made.drop_leaves:
        return near
    if not made.of_boards:
        return sampled if sampled < near - _HARDLY_PROUD * thickness else near
    return near if sampled < near + _NEARLY_FLUSH else min(sampled, near + _DEEPEST_RECESS * (body[1][INWARD] - near))


def _region(draft: Draft, face: Face, body: Bounds, surface: float, thickness: float) -> Bounds:
    """Where fronts may lie: fronts that are set in leave room for the walls."""
    made = draft.construction
    set_in = made.of_boards and surface >= body[0][INWARD] - thickness / 2
    region = inset(body, made.board * set_in)
    if face.axis != UP:
        region[1][UP] = min(region[1][UP], body[1][UP] - made.least_top) - made.under_top * set_in
    return region


def _tile(draft: Draft, face: Face, fronts: list[Tile], region: Bounds) -> None:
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
            start = _foot_line(draft, grid, start, end, region, fills)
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


def _foot_line(draft: Draft, grid: list[Tile], start: float, end: float, region: Bounds, fills: bool) -> float:
    """Where the height or the support is pinned, fronts come down to the foot, so that a row of cabinets lines up.

    Drawers that would grow too tall keep a niche below them, which stands on the same foot.
    """
    made, (bottom, top) = draft.construction, (side[UP] for side in draft.body(FRONT))
    support = NONE if draft.stance is Stance.RAISED else draft.layout.brief.made.support
    if any(draft.boxed[tile.index] for tile in draft.children(draft.root)):
        return start
    if made.drop_leaves and (draft.pins.kind or support == LEGS):
        return max(start, bottom + _UNDER_TABLE * (support in (None, LEGS)))
    if not made.plinth:
        return max(start, bottom + _UNDER_CASING.get(support, 0) * (top - bottom)) if not made.of_boards else start
    arrangement = _arrangement(draft)
    is_open = bool(arrangement and arrangement.is_open(0, UP))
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


def _set_depths(draft: Draft, fronts: list[Tile], body: Bounds, surface: float, thickness: float) -> None:
    deep = [t for t in fronts if not (draft.is_flat(t) or (t.held and is_front_only(draft.members[t.index])))]
    backs, far = [tile.box[1][INWARD] for tile in deep], body[1][INWARD] - BEHIND_DRAWER
    if backs:
        holds_more = any(draft.role(inner) is Role.DRAWER for tile in deep for inner in draft.children(tile.index))
        is_full = draft.construction.of_boards and (draft.pins.kind or draft.pins.brief.grid or holds_more)
        far = min(max(median(backs), surface + (_FULL_SHARE if is_full else _SHALLOWEST_SHARE) * (far - surface)), far)
    sliding = sorted(filter(draft.is_tracked, fronts), key=lambda tile: tile.centre(ACROSS))
    for tile in fronts:
        near = tile.box[0][INWARD] if NEAR in tile.held else surface
        if tile in sliding:
            row = [other for other in sliding if other.shared(tile, UP) > 0]
            if len(row) > 1:
                near += (thickness + TRACK) * (row.index(tile) % 2)
            elif any(other is not tile and other.shared(tile, UP) > 0 for other in fronts):
                near -= thickness + TRACK
        if draft.role(tile) is Role.INTERIOR:
            near = max(near, body[0][INWARD] + _LEAST_TRAY_SETBACK)
            if draft.members[tile.index].label is SHELF and draft.construction.of_boards:
                tile.span(UP, max(tile.box[0][UP], tile.box[1][UP] - draft.construction.board), tile.box[1][UP])
        tile.span(INWARD, near, near + thickness if draft.is_flat(tile) else max(far, near + _SHALLOWEST))
        _round_off(draft, tile)


def _round_off(draft: Draft, tile: Tile) -> None:
    if draft.mechanisms[tile.index].circular:
        tile.square(ACROSS, INWARD)


def _furnish(draft: Draft, contents: list[Tile], doors: list[Tile], body: Bounds) -> None:
    """Fit racks, trays and inner drawers to the opening that their doors leave when open."""
    front = around(doors)
    inside = inset(body, draft.construction.wall + _TO_WALL)
    opening = [list(map(pick, *sides)) for pick, *sides in zip((max, min), inset(front, _TO_EDGE), inside, strict=True)]
    for door in doors:
        if hinge := draft.hinges.get(door.index):
            side, axis = hinge
            edge = door.box[side][axis] + hinge.inward * (door.size(INWARD) + _TO_OPEN_DOOR)
            opening[side][axis] = (max, min)[side](opening[side][axis], edge)
    tallest = _RACK_SHARE * (opening[1][UP] - opening[0][UP]) / len(contents)
    for tile in contents:
        tile.rigid = draft.role(tile) is Role.INTERIOR
        tile.grow(GAP / 2)
        has_neighbour = any(other is not tile and other.shared(tile, ACROSS) < 0 for other in contents)
        if not (draft.mechanisms[tile.index].circular or has_neighbour):
            tile.span(ACROSS, opening[0][ACROSS], opening[1][ACROSS])
        if tile.rigid:
            tile.centre_on(UP, tile.centre(UP), clamp(tile.size(UP), _THINNEST_RACK, tallest))
    separate(contents, opening, _RACK_SNAP)
    handles = any(draft.children(tile.index) for tile in contents)
    near = max(front[1][INWARD], body[0][INWARD]) + _TO_DOOR + _FOR_HANDLES * handles
    for tile in contents:
        tile.grow(-GAP / 2)
        tile.span(INWARD, near, max(body[1][INWARD] - _TO_BACK, near + _SHALLOWEST_RACK))
        _round_off(draft, tile)
