"""Doors, drawers and what lies behind them, on one face of a carcass."""

from statistics import median

from ..asset.faces import ACROSS, FRONT, INWARD, NEAR, TOP, UP, Face
from ..asset.types import OVERLAY
from ..catalog.labels import FRONTS, SHELF, Role
from ..catalog.measures import (
    BEHIND_DRAWER,
    CLEARANCE,
    GAP,
    TRACK,
)
from ..catalog.mechanisms.drawer import is_front_only
from .draft import Draft
from .pack import Bounds, Tile, around, clamp, inset, separate
from .tiling import tile_face

_CASING_DOORS = (0.014, 0.09)  # the thinnest and the thickest
_TRAY_SETBACK, _LEAST_TRAY_SETBACK = 0.004, 0.002
_NEARLY_FLUSH, _HARDLY_PROUD, _DEEPEST_RECESS = 0.007, 0.25, 0.15  # the last two are shares of thickness and depth
_PAST_THE_SIDE = 0.7  # of the width: such a sliding door has no room within its carcass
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
    tile_face(draft, face, fronts, _region(draft, face, body, surface, thickness))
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
