"""Knobs, buttons and levers: matching each other, in rows, and seated on a body or a front."""

from ..asset.faces import ACROSS, INWARD, UP, Face
from ..asset.layout import CONTINUOUS, FIXED, PRISMATIC, SCREW
from ..catalog.labels import Role
from ..catalog.measures import BOARD, CLEARANCE
from .draft import Draft
from .handles import FLUSH, slim_down
from .pack import Bounds, Tile, clamp, inset, separate, usual

_SPACING, _BODY_MARGIN, _FRONT_MARGIN, _FURTHEST_OUT = 0.004, 0.006, 0.004, 0.055
_KNOBS, _ALIKE, _KNOB_DEPTH_SHARE, _KNOB_DEPTHS = (0.022, 0.2), (0.7, 1.4), 0.55, (0.016, 0.045)
_NEARLY_A_ROW, _LEAST_STEP, _TWO_GROUPS = 1.2, 1.45, 1.5  # in diameters; the last in steps


def arrange_controls(draft: Draft, face: Face, fittings: list[Tile], fronts: list[Tile]) -> None:
    """Knobs and handles on the body itself, clear of the fronts."""
    body = draft.body(face)
    region = inset(body, _BODY_MARGIN)
    _match_knobs(draft, fittings)
    slim_down([tile for tile in fittings if draft.role(tile) is Role.GRIP])
    for along, level in ((ACROSS, UP), (UP, ACROSS)):
        _straighten(fittings, along, level, inset(region, _SPACING))
    _mount(draft, fittings, region, body[0][INWARD], [tile.frozen() for tile in fronts])


def arrange_on_part(draft: Draft, parent: Tile, tiles: list[Tile]) -> None:
    """What stands on the outside of a front, or of another fitting."""
    _match_knobs(draft, [tile for tile in tiles if tile.rigid])
    for tile in tiles:
        depth = clamp(tile.size(INWARD), FLUSH, _FURTHEST_OUT) if tile.rigid else BOARD
        tile.centre_on(INWARD, tile.centre(INWARD), depth)
    _mount(draft, tiles, inset(parent.box, _FRONT_MARGIN * (not parent.rigid)), parent.box[0][INWARD], [])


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
        onto_pivot(draft, tile)
        tile.grow(_SPACING)
    separate(tiles + obstacles, region)
    for tile in tiles:
        tile.grow(-_SPACING)
        if draft.joint(tile) in (CONTINUOUS, SCREW):
            tile.square(ACROSS, UP)


def onto_pivot(draft: Draft, tile: Tile) -> None:
    """Centre a turning fitting on its pinned axis."""
    if draft.pivoted[tile.index] and draft.joint(tile) not in (FIXED, PRISMATIC):
        frame = draft.members[tile.index].face.frame
        along = int(abs(frame @ draft.layout.direction[tile.index]).argmax())
        for axis in {ACROSS, INWARD, UP} - {along}:
            tile.centre_on(axis, float((frame @ draft.layout.origin[tile.index])[axis]))
            tile.held |= {(0, axis), (1, axis)}
