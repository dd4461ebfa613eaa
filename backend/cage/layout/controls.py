"""Knobs, buttons and levers: matching each other, in rows, and seated on a body or a front."""

import math

from ..asset.faces import ACROSS, INWARD, UP, Face
from ..asset.layout import CONTINUOUS, FIXED, PRISMATIC, REVOLUTE, SCREW
from ..catalog.labels import FRONTS, Role
from ..catalog.measures import BOARD, CLEARANCE
from .buttons import arrange_buttons
from .draft import Draft
from .handles import FLUSH, slim_down
from .pack import Bounds, Tile, around, clamp, inset, separate, usual

_SPACING, _BODY_MARGIN, _FRONT_MARGIN, _FURTHEST_OUT = 0.004, 0.006, 0.004, 0.055
_KNOBS, _ALIKE, _KNOB_DEPTH_SHARES, _KNOB_DEPTHS = (0.022, 0.2), (0.85, 1.18), (0.35, 0.75), (0.016, 0.055)
_LEVER_LENGTHS, _LEVER_GIRTH, _LEVER_REACH = (0.08, 0.2), 0.026, 0.045
_LEAST_MARGIN, _STRIP, _STRIP_SHARE, _COVERED = 0.045, 0.075, 0.25, 0.8  # the last is a share of the fronts' outline
_NEARLY_A_ROW, _LEAST_STEP, _TWO_GROUPS = 1.2, 1.45, 1.5  # in diameters; the last in steps


def make_room(draft: Draft, face: Face, fittings: list[Tile], fronts: list[Tile]) -> None:
    """Free fronts that leave the body's knobs and buttons no margin give up a strip along the top."""
    controls = [tile for tile in fittings if draft.role(tile) is Role.CONTROL and not tile.held]
    if not (controls and any(draft.role(tile) in FRONTS for tile in fronts)) or any(tile.held for tile in fronts):
        return
    body, grid = draft.body(face), around(fronts)
    margins = (abs(body[side][axis] - grid[side][axis]) for side, axis in ((0, ACROSS), (1, ACROSS), (0, UP), (1, UP)))
    covered = sum(tile.size(ACROSS) * tile.size(UP) for tile in fronts) / _area(grid)
    if max(margins) > _LEAST_MARGIN or covered < _COVERED:
        return
    bottom, line = grid[0][UP], body[1][UP] - min(_STRIP, _STRIP_SHARE * (body[1][UP] - body[0][UP]))
    for tile in fronts:
        tile.span(UP, *(bottom + (side[UP] - bottom) * (line - bottom) / (grid[1][UP] - bottom) for side in tile.box))
    for tile in controls:
        tile.centre_on(UP, (line + body[1][UP]) / 2)


def _area(bounds: Bounds) -> float:
    return max((bounds[1][ACROSS] - bounds[0][ACROSS]) * (bounds[1][UP] - bounds[0][UP]), 1e-9)


def arrange_controls(draft: Draft, face: Face, fittings: list[Tile], fronts: list[Tile]) -> None:
    """Controls and handles on the body itself, clear of the fronts."""
    body = draft.body(face)
    region = inset(body, _BODY_MARGIN)
    buttons, others = _parted(draft, fittings)
    _match_knobs(draft, others, in_row=True)
    slim_down([tile for tile in others if draft.role(tile) is Role.GRIP])
    _size_levers(draft, others)
    for along, level in ((ACROSS, UP), (UP, ACROSS)):
        _straighten(others, along, level, inset(region, _SPACING))
    _mount(draft, others, buttons, region, body[0][INWARD], [tile.frozen() for tile in fronts])


def arrange_on_part(draft: Draft, parent: Tile, tiles: list[Tile]) -> None:
    """What stands on the outside of a front, or of another fitting."""
    buttons, others = _parted(draft, tiles)
    _match_knobs(draft, [tile for tile in others if tile.rigid])
    _size_levers(draft, others)
    for tile in others:
        depth = clamp(tile.size(INWARD), FLUSH, _FURTHEST_OUT) if tile.rigid else BOARD
        tile.centre_on(INWARD, tile.centre(INWARD), depth)
    _mount(draft, others, buttons, inset(parent.box, _FRONT_MARGIN * (not parent.rigid)), parent.box[0][INWARD], [])


def _parted(draft: Draft, tiles: list[Tile]) -> tuple[list[Tile], list[Tile]]:
    """The buttons, and the rest."""
    buttons = [tile for tile in tiles if draft.role(tile) is Role.CONTROL and draft.joint(tile) == PRISMATIC]
    return buttons, [tile for tile in tiles if tile not in buttons]


def _size_levers(draft: Draft, tiles: list[Tile]) -> None:
    """Levers get one length, and a girth and reach that a hand can take."""
    levers = [tile for tile in tiles if draft.role(tile) is Role.GRIP and draft.joint(tile) == REVOLUTE]
    length = clamp(usual(levers, Tile.long), *_LEVER_LENGTHS) if levers else 0.0
    for tile in levers:
        short, long = sorted((ACROSS, UP), key=tile.size)
        for axis, size in ((long, length), (short, _LEVER_GIRTH), (INWARD, _LEVER_REACH)):
            tile.centre_on(axis, tile.centre(axis), size)


def _diameter(tile: Tile) -> float:
    return (tile.long() + tile.short()) / 2


def _match_knobs(draft: Draft, tiles: list[Tile], in_row: bool = False) -> None:
    """Only two knobs on a front may clearly differ, as a safe's dial and its lock do."""
    knobs = [tile for tile in tiles if draft.role(tile) is not Role.GRIP]
    if not knobs:
        return
    common = usual(knobs, _diameter)
    share = clamp(usual(knobs, lambda tile: tile.size(INWARD)) / common, *_KNOB_DEPTH_SHARES)
    for tile in knobs:
        alike = len(knobs) > 2 or in_row or _ALIKE[0] < _diameter(tile) / common < _ALIKE[1]
        diameter = clamp(common if alike else _diameter(tile), *_KNOBS)
        for axis in (ACROSS, UP):
            tile.centre_on(axis, tile.centre(axis), diameter)
        tile.centre_on(INWARD, tile.centre(INWARD), clamp(share * diameter, *_KNOB_DEPTHS))


def _straighten(tiles: list[Tile], along: int, level: int, region: Bounds) -> None:
    """Fittings that nearly form a row come into line, evenly spaced or in two mirrored groups."""
    levels = [tile.centre(level) for tile in tiles]
    if len(tiles) < 2 or max(levels) - min(levels) > _NEARLY_A_ROW * usual(tiles, Tile.long):
        return
    row, line = sorted(tiles, key=lambda tile: tile.centre(along)), usual(tiles, lambda tile: tile.centre(level))
    places, least = [tile.centre(along) for tile in row], _LEAST_STEP * max(tile.size(along) for tile in row)
    middle, half = (places[0] + places[-1]) / 2, len(row) // 2
    step = max((places[-1] - places[0]) / (len(row) - 1), least)
    wanted = [middle + step * (k - (len(row) - 1) / 2) for k in range(len(row))]
    if len(row) > 2 and len(row) % 2 == 0 and places[half] - places[half - 1] > _TWO_GROUPS * step:
        inner = (places[half] - places[half - 1]) / 2
        step = max((places[-1] - middle - inner) / (half - 1), least)
        inner = places[-1] - middle - step * (half - 1)
        if inner > step / 2:
            wanted = sorted(middle + sign * (inner + step * k) for sign in (-1, 1) for k in range(half))
    reach = (wanted[-1] - wanted[0] + row[0].size(along)) / 2  # a row that runs off the body moves as one
    shift = clamp(middle, region[0][along] + reach, region[1][along] - reach) - middle
    for tile, place in zip(row, wanted, strict=True):
        tile.centre_on(level, line)
        tile.centre_on(along, place + shift)


def _mount(
    draft: Draft, tiles: list[Tile], buttons: list[Tile], region: Bounds, surface: float, obstacles: list[Tile]
) -> None:
    """Buttons come last, and take the room that is left."""
    for tile in tiles:
        _seat(draft, tile, surface)
        onto_pivot(draft, tile)
        tile.grow(_SPACING)
    separate(tiles + obstacles + [tile.frozen() for tile in buttons if tile.held], region)
    for tile in tiles:
        tile.grow(-_SPACING)
        if draft.joint(tile) in (CONTINUOUS, SCREW):
            tile.square(ACROSS, UP)
    knobs = [tile for tile in tiles if draft.role(tile) is Role.CONTROL]
    arrange_buttons(buttons, region, obstacles + [_turning_room(draft, t) for t in tiles if t not in knobs], knobs)
    for tile in buttons:
        _seat(draft, tile, surface)


def _seat(draft: Draft, tile: Tile, surface: float) -> None:
    gap = CLEARANCE / 2 * (draft.joint(tile) != FIXED)
    tile.span(INWARD, surface - gap - tile.size(INWARD), surface - gap)


def _turning_room(draft: Draft, tile: Tile) -> Tile:
    """A level lever needs the square below it."""
    room = tile.frozen()
    if draft.joint(tile) == REVOLUTE and tile.size(ACROSS) > tile.size(UP):
        room.box[0][UP] = tile.box[1][UP] - tile.long()
    return room


def onto_pivot(draft: Draft, tile: Tile) -> None:
    """Centre a turning fitting on its pinned axis. A lever has it at one end."""
    if draft.pivoted[tile.index] and draft.joint(tile) not in (FIXED, PRISMATIC):
        frame = draft.members[tile.index].face.frame
        along = int(abs(frame @ draft.layout.direction[tile.index]).argmax())
        arm = (tile.long() - tile.short()) / 2 * (draft.joint(tile) == REVOLUTE and along == INWARD)
        long = max((ACROSS, UP), key=tile.size)
        for axis in {ACROSS, INWARD, UP} - {along}:
            pivot = float((frame @ draft.layout.origin[tile.index])[axis])
            tile.centre_on(axis, pivot + math.copysign(arm, tile.centre(axis) - pivot) * (axis == long))
            tile.held |= {(0, axis), (1, axis)}
