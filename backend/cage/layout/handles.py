"""The fixed handles of a carcass's fronts: one girth and reach for all, and one length and place on like fronts."""

from statistics import fmean

from ..asset.faces import ACROSS, INWARD, UP, UPPER, Edge
from ..asset.layout import FIXED
from ..catalog.designs.fittings import LEVEL_PULLS, LONG_PULLS, LONGEST_PULL, PULL_SIZES, THICKEST_PULL
from ..catalog.labels import Role
from .draft import Draft
from .pack import Tile, clamp, usual

FLUSH = 0.003  # how far a sliding door's pull stands out
_GIRTHS, _REACHES = (0.012, 0.036), (0.024, 0.05)
_STUBBY, _SMALLEST_KNOB = 1.9, 0.026  # a handle that is shorter than so many girths is a knob
_ALIKE, _SHORTEST = (0.55, 1.8), 0.07
_FROM_TOP, _HIGH_UP, _LIKE_WIDTH = (0.02, 0.07), 0.6, 1.5
_ONE_SPANS, _SEVERAL_SPAN = 0.86, 0.62  # at most, of a front's width
_UPRIGHT, _UPRIGHT_SPANS, _LEVEL_SPANS, _CROWDING = 0.8, 0.8, 0.4, 1.4
_FROM_EDGE, _EDGE_SHARE, _FROM_END, _END_SHARE, _NEARLY_MIDWAY = (0.018, 0.05), 0.12, 0.03, 0.1, 0.07


def _pulls(draft: Draft, front: Tile) -> list[Tile]:
    return [
        tile for tile in draft.children(front.index) if draft.role(tile) is Role.GRIP and draft.joint(tile) == FIXED
    ]


def match_handles(draft: Draft, fronts: list[Tile]) -> None:
    groups: dict[tuple[bool, bool, int, object], list[Tile]] = {}
    for front in fronts:
        pulls, sliding, hinge = _pulls(draft, front), draft.is_tracked(front), draft.hinges.get(front.index)
        sideways = sliding or (hinge is not None and hinge.axis == ACROSS)
        level = (round(front.box[0][UP], 2), round(front.box[1][UP], 2)) if sideways else hinge
        if pulls:
            groups.setdefault((sideways, sliding, len(pulls), level), []).extend(pulls)
    handles = [tile for group in groups.values() for tile in group]
    if not handles:
        return
    girth, length = clamp(usual(handles, Tile.short), *_GIRTHS), usual(handles, Tile.long)
    reach = clamp(usual(handles, lambda tile: tile.size(INWARD)), *_REACHES)
    design, furniture = draft.layout.brief.made.handle, draft.construction.of_boards
    if design in PULL_SIZES:
        long, girth, reach = PULL_SIZES[design]
        length = long if furniture or design not in LONG_PULLS else max(length, long)
    for (sideways, sliding, count, _), group in groups.items():
        own = usual(group, Tile.long)
        size = max(length if _ALIKE[0] < own / length < _ALIKE[1] else own, _SHORTEST), girth
        if length < _STUBBY * girth:
            size = (max(girth, _SMALLEST_KNOB),) * 2
        elif design in PULL_SIZES:
            size = length, girth
        elif furniture:
            size = min(size[0], LONGEST_PULL), min(girth, THICKEST_PULL)
        (_place_at_edge if sideways else _place_level)(draft, group, *size, count)
        for tile in group:
            tile.centre_on(INWARD, tile.centre(INWARD), FLUSH if sliding else reach)


def slim_down(handles: list[Tile]) -> None:
    """Handles on the body itself keep their length, and get a girth and reach that a hand can take."""
    for tile in handles:
        thin = min((ACROSS, UP), key=tile.size)
        tile.centre_on(thin, tile.centre(thin), clamp(tile.size(thin), *_GIRTHS))
        tile.centre_on(INWARD, tile.centre(INWARD), clamp(tile.size(INWARD), *_REACHES))


def _spread(draft: Draft, group: list[Tile], axis: int, count: int) -> dict[Tile, float]:
    """Where each handle lies if those of its front are spread evenly along an axis, in their order."""
    found = {}
    for tile in group:
        front = draft.parent(tile)
        rank = sorted(_pulls(draft, front), key=lambda pull: pull.centre(axis)).index(tile)
        found[tile] = front.box[0][axis] + (rank + 0.5) / count * front.size(axis)
    return found


def _place_level(draft: Draft, group: list[Tile], length: float, girth: float, count: int) -> None:
    """On drawers and flaps: centred across, and midway up or a fixed way from an edge."""
    fronts = {tile: draft.parent(tile) for tile in group}
    share = usual(group, lambda tile: (tile.centre(UP) - fronts[tile].box[0][UP]) / fronts[tile].size(UP))
    hinge = draft.hinges.get(fronts[group[0]].index)
    free = Edge(1 - hinge.side, UP) if hinge else UPPER
    margin = usual(group, lambda tile: abs(fronts[tile].box[free.side][UP] - tile.centre(UP)))
    margin = clamp(margin, _FROM_TOP[0] + girth / 2, _FROM_TOP[1])
    narrowest, places = min(front.size(ACROSS) for front in fronts.values()), _spread(draft, group, ACROSS, count)
    for tile, front in fronts.items():
        width = narrowest if front.size(ACROSS) < _LIKE_WIDTH * narrowest else front.size(ACROSS)
        tile.centre_on(UP, front.centre(UP), min(girth, front.size(UP) / 2))
        if (hinge or share > _HIGH_UP) and front.size(UP) > 2 * margin:
            tile.centre_on(UP, front.box[free.side][UP] + free.inward * margin)
        tile.centre_on(ACROSS, places[tile], min(length, width * (_ONE_SPANS if count == 1 else _SEVERAL_SPAN / count)))


def _place_at_edge(draft: Draft, group: list[Tile], length: float, girth: float, count: int) -> None:
    """On side doors: at the free edge, all at one height."""
    fronts = {tile: draft.parent(tile) for tile in group}
    upright = count > 1 or fmean(tile.size(UP) / tile.size(ACROSS) for tile in group) > _UPRIGHT
    if (design := draft.layout.brief.made.handle) in PULL_SIZES:
        upright = count > 1 or design not in LEVEL_PULLS
    upright |= any(map(draft.is_tracked, fronts.values()))
    door = min(fronts.values(), key=lambda front: front.size(ACROSS))
    longest = _UPRIGHT_SPANS * door.size(UP) / count**_CROWDING if upright else _LEVEL_SPANS * door.size(ACROSS)
    width, height = (girth, min(length, longest)) if upright else (min(length, longest), girth)
    margin = usual(group, lambda t: min(abs(t.box[side][ACROSS] - fronts[t].box[side][ACROSS]) for side in (0, 1)))
    margin = min(clamp(margin, *_FROM_EDGE), _EDGE_SHARE * door.size(ACROSS))
    end = min(_FROM_END, _END_SHARE * door.size(UP)) + height / 2
    level = clamp(usual(group, lambda tile: tile.centre(UP)), door.box[0][UP] + end, door.box[1][UP] - end)
    level = door.centre(UP) if abs(level - door.centre(UP)) < _NEARLY_MIDWAY * door.size(UP) else level
    places = _spread(draft, group, UP, count)
    middle = sum(side[ACROSS] for side in draft.body(draft.members[door.index].face)) / 2
    for tile, front in fronts.items():
        hinge = draft.hinges.get(front.index)
        free = Edge(1 - hinge.side if hinge else int(front.centre(ACROSS) > middle), ACROSS)
        tile.centre_on(ACROSS, front.box[free.side][ACROSS] + free.inward * (margin + width / 2), width)
        tile.centre_on(UP, level if count == 1 else places[tile], height)
