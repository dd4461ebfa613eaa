"""Axes on the edges of their parts, and motion that leads outward."""

import numpy as np

from ..asset import layout as ids
from .draft import INWARD, Draft
from .pack import ACROSS, UP, Tile

_AXES = np.eye(3)


def set_joints(draft: Draft) -> None:
    """Give every joint the axis and range that suit its refined box. Pinned fields stay."""
    layout, pins = draft.layout, draft.pins
    for tile in draft.tiles:
        index = tile.index
        if draft.joint[index] == ids.FIXED:
            continue
        frame = draft.faces[index].frame
        origin = [tile.centre(axis) for axis in range(3)]
        direction, travel = _motion(draft, tile, frame @ layout.direction[index], origin)
        direction = direction @ frame
        if draft.aimed[index]:
            travel *= -1 if direction @ pins.direction[index] < 0 else 1
        else:
            layout.direction[index] = -direction if pins.travel[index] < 0 else direction
        if not draft.pivoted[index]:
            layout.origin[index] = origin @ frame
        if np.isnan(pins.travel[index]):
            layout.travel[index] = travel


def _motion(draft: Draft, tile: Tile, sampled: ids.Array, origin: list[float]) -> tuple[ids.Array, float]:
    """The opening direction in the face's frame, and how far it opens. Moves `origin` onto the axis."""
    index, outward = tile.index, -_AXES[INWARD]
    kind, label, travel = draft.joint[index], draft.label[index], abs(float(draft.layout.travel[index]))
    body, parent = draft.body(draft.faces[index]), draft.tiles[draft.parent[index]]
    if index in draft.hinges:
        side, axis = draft.hinges[index]
        origin[axis], origin[INWARD] = tile.box[side][axis], tile.box[0][INWARD]
        at_corner = abs(tile.box[side][axis] - body[side][axis]) < 0.02
        if draft.boxed[index] and draft.panel[index] and at_corner and tile.size(INWARD) > 0.06:
            origin[INWARD] = tile.centre(INWARD)  # a thick door with nothing beside it needs no hinge on its very face
        free = axis == ACROSS and tile.box[0][INWARD] < body[0][INWARD] + 1e-4 and draft.parent[index] == draft.root
        swing = min(max(5 * round(travel / 5), 90), 170) if free else 90
        return (2 * side - 1) * (_AXES[UP] if axis == ACROSS else -_AXES[ACROSS]), swing
    if kind == ids.REVOLUTE:  # a lever turns about one end
        axis = ACROSS if tile.size(ACROSS) > tile.size(UP) else UP
        side = int((draft.faces[index].frame @ draft.layout.origin[index])[axis] > tile.centre(axis))
        origin[axis] = tile.box[side][axis] + (0.5 - side) * tile.size(ACROSS + UP - axis)
        return outward * (1 if sampled[INWARD] < 0 else -1), 90.0
    if kind == ids.PRISMATIC:
        stowed = label in (ids.TRAY, ids.SHELF) and draft.parent[index] != draft.root
        axis = int(np.abs(sampled).argmax()) if draft.aimed[index] else ACROSS
        if (draft.panel[index] or stowed) and axis != INWARD:
            limits = parent.box if draft.parent[index] != draft.root else body
            rooms = [tile.box[0][axis] - limits[0][axis], limits[1][axis] - tile.box[1][axis]]
            side = int(rooms[1] > rooms[0])
            room = rooms[side] - (0.03 if stowed else 0.02)
            wanted = min(max(travel, 0.6 * tile.size(axis)), 0.92 * tile.size(axis))
            return (2 * side - 1) * _AXES[axis], min(wanted, room) if stowed or room > 0.5 * tile.size(axis) else wanted
        depth = tile.size(INWARD)
        return outward, min(max(travel, 0.7 * depth), 0.88 * depth)
    if label == ids.WHEEL:
        return _AXES[ACROSS if tile.size(ACROSS) <= tile.size(UP) else UP], 0.0
    if label in (ids.TRAY, ids.SHELF):
        return _AXES[UP], 0.5 * tile.size(UP) * (kind == ids.SCREW)
    return outward, 0.5 * tile.size(INWARD) * (kind == ids.SCREW)
