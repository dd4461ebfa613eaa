"""Knobs, wheels and all that is on a front: matching each other, and sitting on something."""

from ..asset.faces import ACROSS, INWARD, UP, Face
from ..asset.layout import CONTINUOUS, FIXED, PRISMATIC, SCREW
from ..catalog.labels import Role
from ..catalog.measures import BOARD, CLEARANCE, GAP
from .draft import Draft
from .handles import FLUSH, match_handles, slim_down
from .pack import Bounds, Tile, clamp, inset, separate, usual

_SPACING, _BODY_MARGIN, _FRONT_MARGIN, _FURTHEST_OUT = 0.004, 0.006, 0.004, 0.055
_WHEELS, _WHEEL_SHARE, _TREADS, _TREAD_SHARE = (0.04, 0.12), 0.3, (0.3, 0.5), 0.4  # shares of depth, diameter and width
_WHEEL_INSET = (0.014, 0.004)  # across, and from the front
_KNOBS, _ALIKE, _KNOB_DEPTH_SHARE, _KNOB_DEPTHS = (0.022, 0.2), (0.7, 1.4), 0.55, (0.016, 0.045)
_NEARLY_A_ROW, _LEAST_STEP, _TWO_GROUPS = 1.2, 1.45, 1.5  # in diameters; the last in steps
_BIN_MARGIN, _BIN_DEPTH, _TRAY_MARGIN, _BEHIND_TRAY = 0.06, 0.08, 0.029, 0.015


def arrange_wheels(draft: Draft, face: Face, wheels: list[Tile]) -> None:
    """Equal wheels in pairs under the body."""
    body = Tile(draft.root, draft.body(face))
    width, depth, underside = body.size(ACROSS), body.size(UP), body.box[0][INWARD] - 2 * CLEARANCE
    columns = (len(wheels) + 1) // 2
    diameter = min(clamp(usual(wheels, lambda tile: tile.size(INWARD)), *_WHEELS), _WHEEL_SHARE * depth)
    tread = clamp(usual(wheels, Tile.short), _TREADS[0] * diameter, _TREADS[1] * diameter)
    tread = min(tread, _TREAD_SHARE * width / columns)
    reach = [width / 2 - tread / 2 - _WHEEL_INSET[0], depth / 2 - diameter / 2 - _WHEEL_INSET[1]]
    row = sorted(wheels, key=lambda tile: tile.centre(ACROSS))
    for column in range(columns):
        pair = sorted(row[2 * column : 2 * column + 2], key=lambda tile: tile.centre(UP))
        across = 2 * column / (columns - 1) - 1 if columns > 1 else 0
        for order, tile in enumerate(pair):
            offsets = across * reach[0], (2 * order - 1) * reach[1] * (len(pair) - 1)
            sideways = draft.aimed[tile.index] and draft.members[tile.index].axis == INWARD
            sizes = (diameter, tread) if sideways else (tread, diameter)
            for axis, offset, size in zip((ACROSS, UP), offsets, sizes, strict=True):
                tile.centre_on(axis, body.centre(axis) + offset, size)
            tile.span(INWARD, underside - diameter, underside)
            _onto_pivot(draft, tile)
    separate(wheels, body.box)


def arrange_controls(draft: Draft, face: Face, fittings: list[Tile], fronts: list[Tile]) -> None:
    """Knobs and handles on the body itself, clear of the fronts."""
    body = draft.body(face)
    region = inset(body, _BODY_MARGIN)
    _match_knobs(draft, fittings)
    slim_down([tile for tile in fittings if draft.role(tile) is Role.GRIP])
    for along, level in ((ACROSS, UP), (UP, ACROSS)):
        _straighten(fittings, along, level, inset(region, _SPACING))
    _mount(draft, fittings, region, body[0][INWARD], [tile.frozen() for tile in fronts])


def _diameter(tile: Tile) -> float:
    return (tile.long() + tile.short()) / 2


def _match_knobs(draft: Draft, tiles: list[Tile]) -> None:
    """Only two knobs may clearly differ, as a safe's dial and its lock do."""
    knobs = [tile for tile in tiles if draft.role(tile) is not Role.GRIP]
    common = usual(knobs, _diameter) if knobs else 0.0
    for tile in knobs:
        alike = len(knobs) > 2 or _ALIKE[0] < _diameter(tile) / common < _ALIKE[1]
        diameter = clamp(common if alike else _diameter(tile), *_KNOBS)
        for axis in (ACROSS, UP):
            tile.centre_on(axis, tile.centre(axis), diameter)
        tile.centre_on(INWARD, tile.centre(INWARD), clamp(_KNOB_DEPTH_SHARE * diameter, *_KNOB_DEPTHS))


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


def _mount(draft: Draft, tiles: list[Tile], region: Bounds, surface: float, obstacles: list[Tile]) -> None:
    for tile in tiles:
        gap = CLEARANCE / 2 * (draft.joint(tile) != FIXED)
        tile.span(INWARD, surface - gap - tile.size(INWARD), surface - gap)
        _onto_pivot(draft, tile)
        tile.grow(_SPACING)
    separate(tiles + obstacles, region)
    for tile in tiles:
        tile.grow(-_SPACING)
        if draft.joint(tile) in (CONTINUOUS, SCREW):
            tile.square(ACROSS, UP)


def _onto_pivot(draft: Draft, tile: Tile) -> None:
    """Centre a turning fitting on its pinned axis."""
    if draft.pivoted[tile.index] and draft.joint(tile) not in (FIXED, PRISMATIC):
        frame = draft.members[tile.index].face.frame
        along = int(abs(frame @ draft.layout.direction[tile.index]).argmax())
        for axis in {ACROSS, INWARD, UP} - {along}:
            tile.centre_on(axis, float((frame @ draft.layout.origin[tile.index])[axis]))
            tile.held |= {(0, axis), (1, axis)}


def arrange_mounted(draft: Draft) -> None:
    """Everything that sits on or in another moving part, parents first."""
    parents = [draft.tiles[i] for i in draft.layout.subtree(draft.root)[1:] if draft.children(i)]
    uppermost = [parent for parent in parents if draft.members[parent.index].on_carcass]
    for parent in uppermost:
        _follow(draft, parent)
    match_handles(draft, [parent for parent in uppermost if not parent.rigid])
    for parent in parents:
        if parent not in uppermost:
            _follow(draft, parent)
        tiles = draft.children(parent.index)
        inner = [tile for tile in tiles if draft.role(tile) is Role.INTERIOR and not parent.rigid]
        outer = [tile for tile in tiles if tile not in inner]
        _match_knobs(draft, [tile for tile in outer if tile.rigid])
        for tile in outer:
            depth = clamp(tile.size(INWARD), FLUSH, _FURTHEST_OUT) if tile.rigid else BOARD
            tile.centre_on(INWARD, tile.centre(INWARD), depth)
        _mount(draft, outer, inset(parent.box, _FRONT_MARGIN * (not parent.rigid)), parent.box[0][INWARD], [])
        _stow(draft, inner, parent)


def _follow(draft: Draft, parent: Tile) -> None:
    """Children keep their relative places on a parent that has moved."""
    old = draft.sampled[parent.index]
    for tile in draft.children(parent.index):
        for axis in (ACROSS, UP):
            share = clamp((tile.centre(axis) - old[0][axis]) / (old[1][axis] - old[0][axis]), 0, 1)
            tile.centre_on(axis, parent.box[0][axis] + share * parent.size(axis))


def _stow(draft: Draft, tiles: list[Tile], parent: Tile) -> None:
    """Bins on the back of a door, and trays inside a drawer."""
    near, far, on_door = parent.box[0][INWARD], parent.box[1][INWARD], draft.is_flat(parent)
    for tile in tiles:
        tile.rigid = True
        tile.span(INWARD, *((far, far + _BIN_DEPTH) if on_door else (near + BOARD + GAP, far - _BEHIND_TRAY)))
    separate(tiles, inset(parent.box, _BIN_MARGIN if on_door else _TRAY_MARGIN))
