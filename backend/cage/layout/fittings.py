"""Wheels, and all that is on a front: matching each other, and sitting on something."""

from ..asset.faces import ACROSS, INWARD, UP, Edge, Face
from ..catalog.labels import Role
from ..catalog.measures import BOARD, CLEARANCE, GAP
from ..catalog.mechanisms.inner_drawer import BEHIND
from ..catalog.mechanisms.inner_drawer import MECHANISM as INNER_DRAWER
from .controls import arrange_on_part, onto_pivot
from .draft import Draft
from .handles import match_handles
from .pack import Tile, clamp, inset, separate, usual

_WHEELS, _WHEEL_SHARE, _TREADS, _TREAD_SHARE = (0.04, 0.12), 0.3, (0.3, 0.5), 0.4  # shares of depth, diameter and width
_WHEEL_INSET = (0.014, 0.004)  # across, and from the front
_FOR_HANDLES, _BELOW_RIM, _INNER_SHARE, _TALLEST_INNER = 0.052, 0.1, 0.55, 0.12
_BIN_MARGIN, _BIN_DEPTH, _TRAY_MARGIN, _BEHIND_TRAY = 0.06, 0.08, 0.038, 0.018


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
            onto_pivot(draft, tile)
    separate(wheels, body.box)


def part_leaves(draft: Draft) -> None:
    """A leaf's handle goes beside the fold, so for that it counts as hinged on its far edge."""
    for first, leaf in draft.structure.leaves.items():
        hinge, door, tile, gap = draft.hinges[first], draft.tiles[first], draft.tiles[leaf], draft.construction.gap
        free = Edge(1 - hinge.side, hinge.axis)
        if not draft.boxed[leaf]:
            if not draft.boxed[first]:
                door.put(*free, door.centre(hinge.axis) - hinge.inward * gap / 2)
            for axis in (ACROSS, INWARD, UP):
                shift = hinge.inward * (door.size(axis) + gap) * (axis == hinge.axis)
                tile.span(axis, door.box[0][axis] + shift, door.box[1][axis] + shift)
        elif draft.boxed[first]:
            door.box = draft.structure.local[first].tolist()
        draft.hinges[leaf] = free


def arrange_mounted(draft: Draft) -> None:
    """Everything that sits on or in another moving part, parents first."""
    parents = [draft.tiles[i] for i in draft.layout.subtree(draft.root)[1:] if draft.children(i)]
    leaves = [draft.tiles[index] for index in draft.structure.leaves.values()]
    uppermost = [parent for parent in parents if draft.members[parent.index].on_carcass or parent in leaves]
    for parent in uppermost:
        _follow(draft, parent)
    match_handles(draft, [parent for parent in uppermost if not parent.rigid])
    for parent in parents:
        if parent not in uppermost:
            _follow(draft, parent)
            if draft.mechanisms[parent.index] is INNER_DRAWER:
                match_handles(draft, [parent])
        tiles = [tile for tile in draft.children(parent.index) if tile not in leaves]
        inner = [tile for tile in tiles if draft.role(tile) is Role.INTERIOR and not parent.rigid]
        drawers = [tile for tile in tiles if draft.mechanisms[tile.index] is INNER_DRAWER]
        outer = [tile for tile in tiles if tile not in inner + drawers]
        _nest(draft, drawers, parent)
        arrange_on_part(draft, parent, outer)
        _stow(draft, inner, parent)


def _follow(draft: Draft, parent: Tile) -> None:
    """Children keep their relative places on a parent that has moved."""
    old = draft.sampled[parent.index]
    for tile in draft.children(parent.index):
        if tile.index in draft.structure.leaves.values():
            continue
        for axis in (ACROSS, UP):
            share = clamp((tile.centre(axis) - old[0][axis]) / (old[1][axis] - old[0][axis]), 0, 1)
            tile.centre_on(axis, parent.box[0][axis] + share * parent.size(axis))


def _nest(draft: Draft, drawers: list[Tile], outer: Tile) -> None:
    """Side by side in the top of a drawer's box, in its front half."""
    room = inset(outer.box, _TRAY_MARGIN + draft.construction.board - BOARD)
    near = (
        outer.box[0][INWARD]
        + draft.construction.drawer_front
        + GAP
        + _FOR_HANDLES * any(draft.children(t.index) for t in drawers)
    )
    width, height = (room[1][ACROSS] - room[0][ACROSS] + GAP) / max(len(drawers), 1), room[1][UP] - room[0][UP]
    top = room[1][UP] - min(_BELOW_RIM * height, _FOR_HANDLES)
    for place, tile in enumerate(drawers):
        tile.span(ACROSS, room[0][ACROSS] + place * width, room[0][ACROSS] + (place + 1) * width - GAP)
        tile.span(UP, top - min(_INNER_SHARE * height, _TALLEST_INNER), top)
        tile.span(INWARD, near, (near + outer.box[1][INWARD] - BEHIND) / 2)


def _stow(draft: Draft, tiles: list[Tile], parent: Tile) -> None:
    """Bins on the back of a door, and trays inside a drawer."""
    near, far, on_door = parent.box[0][INWARD], parent.box[1][INWARD], draft.is_flat(parent)
    for tile in tiles:
        tile.rigid = True
        tile.span(
            INWARD,
            *(
                (far, far + _BIN_DEPTH)
                if on_door
                else (near + draft.construction.drawer_front + GAP, far - _BEHIND_TRAY)
            ),
        )
    separate(tiles, inset(parent.box, _BIN_MARGIN if on_door else _TRAY_MARGIN))
