"""Doors, drawers and what lies behind them, on one face of the body."""

import math
from statistics import median

from ..asset import layout as ids
from ..asset.faces import FRONT, Face
from .draft import CLEARANCE, INWARD, Draft
from .pack import ACROSS, UP, Bounds, Tile, around, even_out, inset, line_up, mirror, separate

PANEL = 0.018
GAP = 0.003
TRACK = 0.007
# Fronts grow until they meet, but for desks, which have kneeholes, and washers, whose doors are round.
_SNAP = {ids.TABLE: 0.04, ids.WASHER: 0.0}


def plinth_height(height: float) -> float:
    """The plinth under cabinets of a pinned height, so that a row of them lines up."""
    return 0.1 if height >= 0.65 else 0.05 if height >= 0.4 else 0.02


def arrange_fronts(draft: Draft, face: Face, tiles: list[Tile]) -> list[Tile]:
    """Tidy everything but fittings. Returns the tiles that show on the face."""
    doors = [tile for tile in tiles if draft.panel[tile.index]]
    hidden = [tile for tile in tiles if tile not in doors and _is_behind(draft, tile, doors)]
    fronts = [tile for tile in tiles if tile not in hidden]
    if not fronts:
        return []
    body = draft.body(face)
    thickness = PANEL if draft.furniture or not doors else min(max(median(t.size(INWARD) for t in doors), 0.014), 0.09)
    surface = _surface(draft, fronts, body, thickness)
    _tile(draft, face, fronts, _region(draft, body, surface, thickness))
    _set_depths(draft, fronts, body, surface, thickness)
    _furnish(draft, hidden, doors, body)
    return fronts


def _is_behind(draft: Draft, tile: Tile, doors: list[Tile]) -> bool:
    hiding = [door for door in doors if tile.cover(door) > 0.05]
    share = sum(tile.cover(door) for door in hiding)
    if draft.label[tile.index] in (ids.TRAY, ids.SHELF):
        return share > 0.5 or (bool(doors) and not draft.furniture and not tile.held)
    return share > 0.8 and tile.box[0][INWARD] > max(door.box[1][INWARD] for door in hiding) + (
        -1e-6 if tile.held else 0.012
    )


def _surface(draft: Draft, fronts: list[Tile], body: Bounds, thickness: float) -> float:
    """The plane of the fronts: laid over the body, flush with it or set back."""
    true_fronts = [tile for tile in fronts if draft.label[tile.index] in (ids.DOOR, ids.DRAWER)]
    held = [tile.box[0][INWARD] for tile in true_fronts if (0, INWARD) in tile.held]
    near, proud = body[0][INWARD], body[0][INWARD] - thickness - CLEARANCE
    if held:
        return median(held)
    if not true_fronts:
        return near + 0.004
    sliding = [tile.box[0][INWARD] for tile in true_fronts if _slides_sideways(draft, tile)]
    sampled = min(sliding) if sliding else median(tile.box[0][INWARD] for tile in true_fronts)
    if draft.layout.category == ids.WASHER and len(true_fronts) == 1:
        return proud
    if sampled < near - thickness * (0.5 if draft.furniture else 0.75):
        return proud
    if not draft.furniture:
        return sampled if sampled < near - 0.25 * thickness else near
    return near if sampled < near + 0.007 else min(sampled, near + 0.15 * (body[1][INWARD] - near))


def _slides_sideways(draft: Draft, tile: Tile) -> bool:
    return draft.panel[tile.index] and draft.joint[tile.index] == ids.PRISMATIC


def _region(draft: Draft, body: Bounds, surface: float, thickness: float) -> Bounds:
    """Where fronts may lie: fronts that are set in leave room for the walls."""
    if surface < body[0][INWARD] - thickness / 2 or not draft.furniture:
        return inset(body, 0.0)
    region = inset(body, PANEL)
    if draft.layout.category == ids.TABLE:
        region[1][UP] -= 0.004
    return region


def _tile(draft: Draft, face: Face, fronts: list[Tile], region: Bounds) -> None:
    for tile in fronts:
        tile.grow(GAP / 2)
    grid = [tile for tile in fronts if draft.label[tile.index] not in (ids.TRAY, ids.SHELF)] or fronts
    outline = around(grid)
    for axis in (ACROSS, UP):
        low, high = region[0][axis], region[1][axis]
        margins = [max(outline[0][axis] - low, 0), max(high - outline[1][axis], 0)]
        if axis == ACROSS and abs(margins[0] - margins[1]) < 0.035:
            margins = [sum(margins) / 2] * 2
        margins = [
            0 if margin < 0.014 else min(margin, 0.9 * (high - low) - other)
            for margin, other in zip(margins, margins[::-1], strict=True)
        ]
        if axis == UP and _in_a_row(draft, face) and margins[0] < 0.3 * (high - low):
            floor = draft.body(face)
            margins[0] = floor[0][UP] + plinth_height(floor[1][UP] - floor[0][UP]) - low
        start, end = low + max(margins[0], 0), high - max(margins[1], 0)
        if not any(tile.held for tile in grid):
            stretch = (end - start) / (outline[1][axis] - outline[0][axis])
            for tile in grid:
                tile.span(axis, *(start + (side[axis] - outline[0][axis]) * stretch for side in tile.box))
        outline[0][axis], outline[1][axis] = start, end
    separate(grid, outline, _SNAP.get(int(draft.layout.category), math.inf))
    for axis in (ACROSS, UP):
        line_up(grid, axis, 0.025)
        even_out(grid, axis)
    mirror(grid, (region[0][ACROSS] + region[1][ACROSS]) / 2, 0.05)
    separate(fronts, region)
    for tile in fronts:
        tile.grow(-GAP / 2)


def _in_a_row(draft: Draft, face: Face) -> bool:
    sized = not math.isnan(draft.pins.size[2]) and not any(
        draft.boxed[tile.index] for tile in draft.children(draft.root)
    )
    return sized and face == FRONT and bool(draft.layout.category == ids.STORAGE)


def _set_depths(draft: Draft, fronts: list[Tile], body: Bounds, surface: float, thickness: float) -> None:
    deep = [tile for tile in fronts if not draft.panel[tile.index]]
    back = body[1][INWARD] - 0.022
    far = (
        min(max(median(tile.box[1][INWARD] for tile in deep), surface + 0.35 * (back - surface)), back)
        if deep
        else back
    )
    sliding = sorted((tile for tile in fronts if _slides_sideways(draft, tile)), key=lambda tile: tile.centre(ACROSS))
    for tile in fronts:
        near = tile.box[0][INWARD] if (0, INWARD) in tile.held else surface
        if tile in sliding:
            row = [other for other in sliding if other.shared(tile, UP) > 0]
            if len(row) > 1:
                near += (thickness + TRACK) * (row.index(tile) % 2)
            elif any(other is not tile and other.shared(tile, UP) > 0 for other in fronts):
                near -= thickness + TRACK
        if draft.label[tile.index] in (ids.TRAY, ids.SHELF):
            near = max(near, body[0][INWARD] + 0.002)
        tile.span(INWARD, near, near + thickness if draft.panel[tile.index] else max(far, near + 0.03))
        _round_off(draft, tile)


def _round_off(draft: Draft, tile: Tile) -> None:
    """A turntable is as deep as it is wide."""
    if draft.joint[tile.index] == ids.CONTINUOUS and draft.label[tile.index] in (ids.TRAY, ids.SHELF):
        diameter = min(tile.size(ACROSS), tile.size(INWARD))
        for axis in (ACROSS, INWARD):
            tile.centre_on(axis, tile.centre(axis), diameter)


def _furnish(draft: Draft, hidden: list[Tile], doors: list[Tile], body: Bounds) -> None:
    """Fit racks, trays and inner drawers to the opening that their doors leave when open."""
    rooms: list[tuple[set[Tile], list[Tile]]] = []
    for tile in hidden:
        nearest = max(doors, key=lambda door: (tile.cover(door), door.size(ACROSS) * door.size(UP)))
        own = {nearest} | {
            door
            for door in doors
            if tile.cover(door) > 0.25 and door.shared(nearest, UP) > 0 and _pairs(draft, door, nearest)
        }
        members = [tile]
        for room in [room for room in rooms if room[0] & own]:
            rooms.remove(room)
            own, members = own | room[0], room[1] + members
        rooms.append((own, members))
    for own, members in rooms:
        front = around(list(own))
        opening = inset(front, 0.024)
        for door in own:
            if door.index in draft.hinges:
                side, axis = draft.hinges[door.index]
                edge = door.box[side][axis] + (1 - 2 * side) * (door.size(INWARD) + 0.012)
                opening[side][axis] = (max, min)[side](opening[side][axis], edge)
        for tile in members:
            tile.rigid = draft.label[tile.index] != ids.DRAWER
            tile.grow(GAP / 2)
            if draft.joint[tile.index] != ids.CONTINUOUS and not any(
                o is not tile and o.shared(tile, ACROSS) < 0 for o in members
            ):
                tile.span(ACROSS, opening[0][ACROSS], opening[1][ACROSS])
            if draft.label[tile.index] != ids.DRAWER:
                tile.centre_on(
                    UP,
                    tile.centre(UP),
                    max(min(tile.size(UP), 0.7 * (opening[1][UP] - opening[0][UP]) / len(members)), 0.014),
                )
        separate(members, opening, 0.02)
        near = (
            max(front[1][INWARD], body[0][INWARD]) + 0.016 + 0.045 * any(draft.children(tile.index) for tile in members)
        )
        for tile in members:
            tile.grow(-GAP / 2)
            tile.span(INWARD, near, max(body[1][INWARD] - 0.035, near + 0.02))
            _round_off(draft, tile)


def _pairs(draft: Draft, door: Tile, other: Tile) -> bool:
    """Whether two doors meet at their free edges, so that nothing stands between them when open."""
    left, right = sorted((door, other), key=lambda tile: tile.centre(ACROSS))
    return draft.hinges.get(left.index) != (1, ACROSS) and draft.hinges.get(right.index) != (0, ACROSS)
