"""What a request implies, whatever the sample shows. These steps set rough boxes, which tidying then makes exact."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..asset import boxes
from ..asset.faces import ACROSS, INWARD, UP
from ..asset.layout import FIXED, REVOLUTE, Array, Layout, words
from ..asset.sweep import After
from ..asset.types import CASTERS
from ..catalog.kinds import kind_of
from ..catalog.labels import DOOR, DRAWER, HANDLE, LID, SHELF, Role, label_of, playing
from ..catalog.measures import BOARD, CLEARANCE, GAP
from .folds import join_leaves
from .grid import find_grid, put_in_cells
from .place import carry

_FACE = [ACROSS, UP]
_SET_BACK, _OVERHANG = 0.03, 0.025
_GRIP, _GRIP_SHARE, _GRIP_LEVEL = (0.035, 0.13, 0.022), 0.5, 0.68  # its extent; shares of the body's depth and height


def pin_usual(pins: Layout) -> None:
    """Before sampling: the joints and the construction that a kind has, where nothing says otherwise."""
    kind, made = kind_of(pins), pins.brief.made
    for label, joint in kind.joints.items():
        free = (pins.joint < 0) & ~pins.boxed & ~pins.aimed & (pins.parent == pins.root)
        pins.joint[free & (pins.label == label.name)] = joint
    if pins.kind and not pins.boxed[pins.parent >= 0].any():
        support = CASTERS if playing(pins, Role.SUPPORT).any() else kind.usual.support
        made = replace(made, fronts=made.fronts or kind.usual.fronts, support=made.support or support)
        pins.briefs = words(replace(pins.brief, made=made))


def pin_hinges(pins: Layout, after: After) -> None:
    """Before sampling: a door that parts wait for swings out of their way, unless its joint says otherwise."""
    for door in {door for doors in after.values() for door in doors}:
        if pins.label[door] == DOOR.name and pins.joint[door] < 0 and not pins.aimed[door]:
            pins.joint[door] = REVOLUTE


def pin_body(pins: Layout) -> None:
    """Before sampling: a body of a given size stands centred on the floor, if that is where its pinned parts are."""
    boxed, body = pins.boxed, boxes.standing(pins.size)
    if np.isnan(body).any() or boxed[pins.root] or not boxed.any():
        return
    own = np.flatnonzero(boxed & (pins.parent == pins.root))
    alone = playing(pins, Role.CARCASS, Role.SUPPORT).sum() == 1  # other carcasses and wheels bear on its place
    if alone and len(own) and all(_belongs(pins, index, body) for index in own):
        pins.box[pins.root] = body


def _belongs(pins: Layout, index: int, body: Array) -> bool:
    """Whether a pinned part lies within a body, or on or in its surface, as its role has it."""
    box, role = pins.box[index], label_of(pins.label[index]).role
    beyond = boxes.beyond(box, body)
    if role is Role.INTERIOR:
        return bool((beyond < CLEARANCE).all())
    axis = INWARD if role is Role.DRAWER else int(pins.extent[index].argmin())
    at_surface = beyond[:, axis].max() > -_SET_BACK and (boxes.common(box, body) > -GAP).all()
    return bool(at_surface and (np.delete(beyond, axis, 1) < _OVERHANG).all() and box[0, UP] > -CLEARANCE)


def follow_intent(layout: Layout, pins: Layout, after: After) -> dict[int, int]:
    """Returns the parts that are to lie behind doors, each with the largest of its doors."""
    boxed, on_root = pins.boxed, layout.parent == layout.root
    unaimed = on_root & ~pins.aimed & ~pins.pivoted
    shelves = np.flatnonzero(unaimed & (pins.label == SHELF.name) & (pins.joint < 0))
    if len(shelves) and kind_of(layout).construction.of_boards:
        layout.joint[np.setdiff1d(shelves, layout.parent)] = FIXED
    for index in np.flatnonzero(unaimed & (layout.label == DRAWER.name) & (layout.joint == REVOLUTE)).tolist():
        _tilt(layout, index, boxed[index])
    _lids_on_top(layout, np.flatnonzero(unaimed & ~boxed & (layout.label == LID.name)))
    join_leaves(layout, pins)
    if not after:
        find_grid(layout, pins)
    put_in_cells(layout, pins)
    if not kind_of(layout).construction.of_boards:
        _shut_in(layout, pins)
    grips = np.flatnonzero(unaimed & ~boxed & (pins.label == HANDLE.name) & (pins.joint <= FIXED))
    layout.joint[grips] = FIXED
    if len(grips) == 2:
        _one_a_side(layout, grips)
    waiting: dict[tuple[int, ...], list[int]] = {}
    for index, named in after.items():
        doors = tuple(door for door in named if on_root[door] and _is_front_door(layout, door))
        stowed = label_of(layout.label[index]).role in (Role.DRAWER, Role.INTERIOR) and layout.joint[index] != REVOLUTE
        if doors and stowed and on_root[index] and not boxed[index]:
            waiting.setdefault(doors, []).append(index)
    for doors, parts in waiting.items():
        _put_behind(layout, parts, list(doors), bool(boxed[list(doors)].any()))
    sizes = boxes.volume(layout.box)
    return {index: max(doors, key=sizes.__getitem__) for doors, parts in waiting.items() for index in parts}


def _tilt(layout: Layout, index: int, boxed: bool) -> None:
    """A drawer that turns is a bin on its lower edge."""
    box = layout.box[index]
    if not boxed:
        box[1, INWARD] = box[0, INWARD] + BOARD
    layout.direction[index] = np.eye(3)[ACROSS] * np.copysign(1, layout.travel[index])
    layout.origin[index] = box[:, ACROSS].mean(), box[0, INWARD], box[0, UP]


def _lids_on_top(layout: Layout, lids: Array) -> None:
    """If the sample has any elsewhere, they share the top, and are hinged at the back."""
    body = layout.box[layout.root]
    if (layout.extent[lids].argmin(1) == UP).all() and (layout.centre[lids, UP] > body[:, UP].mean()).all():
        return
    for index, (left, right) in zip(
        lids, pairwise(np.linspace(body[0, ACROSS], body[1, ACROSS], len(lids) + 1)), strict=True
    ):
        carry(
            layout, index, boxes.span(left, right, body[0, INWARD], body[1, INWARD], body[1, UP], body[1, UP] + BOARD)
        )
        layout.direction[index], layout.origin[index] = (
            (-np.copysign(1, layout.travel[index]), 0, 0),
            layout.box[index, 1],
        )


def _shut_in(layout: Layout, pins: Layout) -> None:
    """In a casing, the nearest free door grows to cover a pinned rack."""
    on_root = layout.parent == layout.root
    doors = [i for i in np.flatnonzero(on_root & ~pins.boxed & ~pins.pivoted) if _is_front_door(layout, i)]
    for rack in np.flatnonzero(on_root & pins.boxed & playing(layout, Role.INTERIOR)) if doors else ():
        shared = boxes.common(layout.box[doors], layout.box[rack])[:, _FACE]
        door = doors[int(shared.min(1).argmax())]
        grown = layout.box[door].copy()
        grown[:, UP] = boxes.around(np.array([grown, boxes.grown(layout.box[rack], _SET_BACK)]))[:, UP]
        carry(layout, door, grown)


def _one_a_side(layout: Layout, grips: Array) -> None:
    """Two handles on a body are there to carry it."""
    body, size = layout.box[layout.root], layout.extent[layout.root]
    extent = np.minimum(_GRIP, _GRIP_SHARE * size[INWARD])
    for side, index in enumerate(grips):
        x = body[side, ACROSS] + (side - 0.5) * extent[ACROSS]
        centre = np.array([x, body[:, INWARD].mean(), body[0, UP] + _GRIP_LEVEL * size[UP]])
        layout.box[index] = centre - extent / 2, centre + extent / 2


def _is_front_door(layout: Layout, index: int) -> bool:
    """Whether it is hinged on the front. Sliding doors that are all open still cover each other's places."""
    hinged = layout.label[index] == DOOR.name and layout.joint[index] == REVOLUTE
    in_front = layout.centre[index, INWARD] < layout.centre[layout.root, INWARD]
    return bool(hinged and in_front and layout.extent[index].argmin() == INWARD)


def _put_behind(layout: Layout, parts: list[int], doors: list[int], doors_are_pinned: bool) -> None:
    """Doors grow to cover what waits for them. If they cannot, that shrinks."""
    covered, whole = boxes.around(layout.box[doors]), boxes.around(layout.box[doors + parts])
    moving, old, new = (parts, whole, covered) if doors_are_pinned else (doors, covered, whole)
    scale, offset = np.ones(3), np.zeros(3)
    scale[_FACE] = ((new[1] - new[0]) / (old[1] - old[0]))[_FACE]
    offset[_FACE] = (new[0] - old[0] * scale)[_FACE]
    moved = [part for index in moving for part in layout.subtree(index)]
    layout.box[moved] = layout.box[moved] * scale + offset
    layout.origin[moved] = layout.origin[moved] * scale + offset
    for index in parts:
        shift = max(covered[1, INWARD] + _SET_BACK - layout.box[index, 0, INWARD], 0)
        layout.box[layout.subtree(index), :, INWARD] += shift
