"""Handles, knobs and wheels: matching each other, and sitting on something."""

from collections.abc import Callable
from statistics import fmean, median

from ..asset import layout as ids
from ..asset.faces import Face
from .draft import CLEARANCE, INWARD, Draft
from .pack import ACROSS, UP, Bounds, Tile, inset, separate

_SPACING = 0.004
_FLUSH = 0.003


def _clamp(value: float, low: float, high: float) -> float:
    return max(min(value, high), low)


def _usual(tiles: list[Tile], measure: Callable[[Tile], float]) -> float:
    """The median among the pinned tiles, or else among all."""
    return median(map(measure, [tile for tile in tiles if tile.held] or tiles))


def _long(tile: Tile) -> float:
    return max(tile.size(ACROSS), tile.size(UP))


def _short(tile: Tile) -> float:
    return min(tile.size(ACROSS), tile.size(UP))


def arrange_wheels(draft: Draft, face: Face, wheels: list[Tile]) -> None:
    """Equal wheels in pairs under the body."""
    body = draft.body(face)
    width, depth = body[1][ACROSS] - body[0][ACROSS], body[1][UP] - body[0][UP]
    columns = (len(wheels) + 1) // 2
    diameter = min(_clamp(_usual(wheels, lambda t: t.size(INWARD)), 0.04, 0.12), 0.3 * depth)
    tread = min(_clamp(_usual(wheels, _short), 0.3 * diameter, 0.5 * diameter), 0.4 * width / columns)
    reach = [width / 2 - tread / 2 - 0.014, depth / 2 - diameter / 2 - 0.004]
    row = sorted(wheels, key=lambda tile: tile.centre(ACROSS))
    for column in range(columns):
        pair = sorted(row[2 * column : 2 * column + 2], key=lambda tile: tile.centre(UP))
        across = 2 * column / (columns - 1) - 1 if columns > 1 else 0
        for order, tile in enumerate(pair):
            offsets = across * reach[0], (2 * order - 1) * reach[1] * (len(pair) - 1)
            sideways = draft.aimed[tile.index] and abs(draft.layout.direction[tile.index, 1]) > 0.7
            for axis, offset, size in zip(
                (ACROSS, UP), offsets, (diameter, tread) if sideways else (tread, diameter), strict=True
            ):
                tile.centre_on(axis, (body[0][axis] + body[1][axis]) / 2 + offset, size)
            tile.span(INWARD, body[0][INWARD] - diameter - 2 * CLEARANCE, body[0][INWARD] - 2 * CLEARANCE)
            _onto_pivot(draft, tile)
    separate(wheels, body)


def arrange_controls(draft: Draft, face: Face, fittings: list[Tile], fronts: list[Tile]) -> None:
    """Knobs and handles on the body itself, clear of the fronts."""
    body = draft.body(face)
    _match_knobs(draft, fittings)
    for along, level in ((ACROSS, UP), (UP, ACROSS)):
        _straighten(fittings, along, level)
    _mount(draft, fittings, inset(body, 0.006), body[0][INWARD], [tile.frozen() for tile in fronts])


def _match_knobs(draft: Draft, tiles: list[Tile]) -> None:
    knobs = [tile for tile in tiles if draft.label[tile.index] != ids.HANDLE]
    usual = _usual(knobs, lambda t: (_long(t) + _short(t)) / 2) if knobs else 0.0
    for tile in knobs:
        own = (_long(tile) + _short(tile)) / 2
        diameter = _clamp(usual if 0.7 < own / usual < 1.4 or len(knobs) > 2 else own, 0.022, 0.2)
        for axis in (ACROSS, UP):
            tile.centre_on(axis, tile.centre(axis), diameter)
        tile.centre_on(INWARD, tile.centre(INWARD), _clamp(0.55 * diameter, 0.016, 0.045))


def _straighten(tiles: list[Tile], along: int, level: int) -> None:
    """Fittings that nearly form a row come into line, evenly spaced or mirrored where they nearly are."""
    if len(tiles) < 2 or max(t.centre(level) for t in tiles) - min(t.centre(level) for t in tiles) > 1.2 * _usual(
        tiles, _long
    ):
        return
    row, line = sorted(tiles, key=lambda tile: tile.centre(along)), _usual(tiles, lambda tile: tile.centre(level))
    places = [tile.centre(along) for tile in row]
    middle = (places[0] + places[-1]) / 2
    step = max((places[-1] - places[0]) / (len(row) - 1), 1.45 * max(tile.size(along) for tile in row))
    wanted = [middle + step * (k - (len(row) - 1) / 2) for k in range(len(row))]
    half = len(row) // 2
    if len(row) > 2 and len(row) % 2 == 0 and places[half] - places[half - 1] > 1.5 * step:
        inner = (places[half] - places[half - 1]) / 2
        step = max((places[-1] - middle - inner) / (half - 1), 1.45 * max(tile.size(along) for tile in row))
        inner = places[-1] - middle - step * (half - 1)
        if inner > step / 2:
            wanted = sorted(middle + sign * (inner + step * k) for sign in (-1, 1) for k in range(half))
    for tile, place in zip(row, wanted, strict=True):
        tile.centre_on(level, line)
        tile.centre_on(along, place)


def _mount(draft: Draft, tiles: list[Tile], region: Bounds, surface: float, obstacles: list[Tile]) -> None:
    for tile in tiles:
        gap = CLEARANCE / 2 * (draft.joint[tile.index] != ids.FIXED)
        tile.span(INWARD, surface - gap - tile.size(INWARD), surface - gap)
        _onto_pivot(draft, tile)
        tile.grow(_SPACING)
    separate(tiles + obstacles, region)
    for tile in tiles:
        tile.grow(-_SPACING)
        if draft.joint[tile.index] in (ids.CONTINUOUS, ids.SCREW):
            diameter = _short(tile)
            for axis in (ACROSS, UP):
                tile.centre_on(axis, tile.centre(axis), diameter)


def _onto_pivot(draft: Draft, tile: Tile) -> None:
    """Centre a turning fitting on its pinned axis."""
    if draft.pivoted[tile.index] and draft.joint[tile.index] not in (ids.FIXED, ids.PRISMATIC):
        frame = draft.faces[tile.index].frame
        along = int(abs(frame @ draft.layout.direction[tile.index]).argmax())
        for axis in {0, 1, 2} - {along}:
            tile.centre_on(axis, float((frame @ draft.layout.origin[tile.index])[axis]))
            tile.held |= {(0, axis), (1, axis)}


def arrange_mounted(draft: Draft) -> None:
    """Everything that sits on or in another moving part, parents first."""
    parents = [draft.tiles[i] for i in draft.layout.subtree(draft.root)[1:] if draft.children(i)]
    for parent in parents:
        if draft.parent[parent.index] == draft.root:
            _follow(draft, parent)
    _match_handles(
        draft, [t for p in parents if draft.parent[p.index] == draft.root and not p.rigid for t in _pulls(draft, p)]
    )
    for parent in parents:
        if draft.parent[parent.index] != draft.root:
            _follow(draft, parent)
        tiles = draft.children(parent.index)
        inner = [t for t in tiles if draft.label[t.index] in (ids.TRAY, ids.SHELF) and not parent.rigid]
        outer = [tile for tile in tiles if tile not in inner]
        _match_knobs(draft, [tile for tile in outer if tile.rigid])
        for tile in outer:
            tile.centre_on(
                INWARD, tile.centre(INWARD), _clamp(tile.size(INWARD), _FLUSH, 0.055) if tile.rigid else 0.018
            )
        _mount(draft, outer, inset(parent.box, 0.004 * (not parent.rigid)), parent.box[0][INWARD], [])
        _stow(draft, inner, parent)


def _follow(draft: Draft, parent: Tile) -> None:
    """Children keep their relative places on a parent that has moved."""
    old = draft.sampled[parent.index]
    for tile in draft.children(parent.index):
        for axis in (ACROSS, UP):
            share = _clamp((tile.centre(axis) - old[0][axis]) / (old[1][axis] - old[0][axis]), 0, 1)
            tile.centre_on(axis, parent.box[0][axis] + share * parent.size(axis))


def _stow(draft: Draft, tiles: list[Tile], parent: Tile) -> None:
    """Bins on the back of a door, and trays inside a drawer."""
    near, far = parent.box[0][INWARD], parent.box[1][INWARD]
    on_door = draft.panel[parent.index]
    room = inset(parent.box, 0.06 if on_door else 0.029)
    for tile in tiles:
        tile.rigid = True
        tile.span(INWARD, *((far, far + 0.08) if on_door else (near + 0.021, far - 0.015)))
    separate(tiles, room)


def _pulls(draft: Draft, parent: Tile) -> list[Tile]:
    return [
        t
        for t in draft.children(parent.index)
        if draft.label[t.index] == ids.HANDLE and draft.joint[t.index] == ids.FIXED
    ]


def _match_handles(draft: Draft, handles: list[Tile]) -> None:
    """One girth and reach for all; one length and place for handles on like fronts."""
    if not handles:
        return
    girth, length = _clamp(_usual(handles, _short), 0.012, 0.036), _usual(handles, _long)
    reach, dots = _clamp(_usual(handles, lambda t: t.size(INWARD)), 0.024, 0.05), length < 1.9 * girth
    groups: dict[tuple[bool, bool, int, object], list[Tile]] = {}
    for tile in handles:
        front = draft.tiles[draft.parent[tile.index]]
        sliding = draft.panel[front.index] and draft.joint[front.index] == ids.PRISMATIC
        sideways = sliding or draft.hinges.get(front.index, (0, UP))[1] == ACROSS
        level = (round(front.box[0][UP], 2), round(front.box[1][UP], 2)) if sideways else draft.hinges.get(front.index)
        groups.setdefault((sideways, sliding, len(_pulls(draft, front)), level), []).append(tile)
    for (sideways, sliding, count, _), group in groups.items():
        own = _usual(group, _long)
        own = girth if dots else max(length if 0.55 < own / length < 1.8 else own, 0.07)
        size = (max(own, 0.026), max(girth, 0.026)) if dots else (own, girth)
        (_place_at_edge if sideways else _place_level)(draft, group, *size, count)
        for tile in group:
            tile.centre_on(INWARD, tile.centre(INWARD), _FLUSH if sliding else reach)


def _place_level(draft: Draft, group: list[Tile], length: float, girth: float, count: int) -> None:
    """On drawers and flaps: centred across, and midway up or a fixed way from an edge."""
    fronts = {tile: draft.tiles[draft.parent[tile.index]] for tile in group}
    share = _usual(group, lambda t: (t.centre(UP) - fronts[t].box[0][UP]) / fronts[t].size(UP))
    hinge = draft.hinges.get(fronts[group[0]].index)
    side = 1 - hinge[0] if hinge else 1
    margin = _clamp(_usual(group, lambda t: abs(fronts[t].box[side][UP] - t.centre(UP))), 0.02 + girth / 2, 0.07)
    fitting = min(front.size(ACROSS) for front in fronts.values())
    orders = _orders(draft, fronts, ACROSS)
    for tile, front in fronts.items():
        room = (fitting if front.size(ACROSS) < 1.5 * fitting else front.size(ACROSS)) * (
            0.86 if count == 1 else 0.62 / count
        )
        tile.centre_on(UP, front.centre(UP), min(girth, 0.5 * front.size(UP)))
        if (hinge or share > 0.6) and front.size(UP) > 2 * margin:
            tile.centre_on(UP, front.box[side][UP] + (1 - 2 * side) * margin)
        tile.centre_on(
            ACROSS, front.box[0][ACROSS] + (orders[tile] + 0.5) / count * front.size(ACROSS), min(length, room)
        )


def _orders(draft: Draft, fronts: dict[Tile, Tile], axis: int) -> dict[Tile, int]:
    """Each handle's rank among those of its front."""
    return {
        tile: sorted(_pulls(draft, front), key=lambda t: t.centre(axis)).index(tile) for tile, front in fronts.items()
    }


def _place_at_edge(draft: Draft, group: list[Tile], length: float, girth: float, count: int) -> None:
    """On side doors: at the free edge, all at one height."""
    fronts = {tile: draft.tiles[draft.parent[tile.index]] for tile in group}
    upright = count > 1 or fmean(t.size(UP) / t.size(ACROSS) for t in group) > 0.8
    door = min(fronts.values(), key=lambda front: front.size(ACROSS))
    length = min(length, 0.8 * door.size(UP) / count**1.4 if upright else 0.4 * door.size(ACROSS))
    width, height = (girth, length) if upright else (length, girth)
    margin = _usual(group, lambda t: min(abs(t.box[side][ACROSS] - fronts[t].box[side][ACROSS]) for side in (0, 1)))
    margin = min(_clamp(margin, 0.018, 0.05), 0.12 * door.size(ACROSS))
    edge = min(0.03, 0.1 * door.size(UP)) + height / 2
    level = _clamp(_usual(group, lambda t: t.centre(UP)), door.box[0][UP] + edge, door.box[1][UP] - edge)
    level = door.centre(UP) if abs(level - door.centre(UP)) < 0.07 * door.size(UP) else level
    orders = _orders(draft, fronts, UP)
    middle = sum(side[ACROSS] for side in draft.body(draft.faces[door.index])) / 2
    for tile, front in fronts.items():
        side = 1 - draft.hinges[front.index][0] if front.index in draft.hinges else int(front.centre(ACROSS) > middle)
        tile.centre_on(ACROSS, front.box[side][ACROSS] + (1 - 2 * side) * (margin + width / 2), width)
        tile.centre_on(
            UP, level if count == 1 else front.box[0][UP] + (orders[tile] + 0.5) / count * front.size(UP), height
        )
