"""From the network's layout of one carcass to one that a carpenter would accept. Only what is not pinned changes."""

from dataclasses import replace
from itertools import compress

import numpy as np

from ..asset.faces import ACROSS, BOTTOM, FRONT, INWARD, NEAR, UP
from ..asset.layout import FIXED, UNKNOWN, Layout
from ..asset.sweep import After
from ..catalog.arrangement import celled
from ..catalog.kinds import kind_of
from ..catalog.labels import FRONTS, Role
from ..catalog.measures import BEHIND_DRAWER, CLEARANCE, DOOR_WIDTHS, DRAWER_HEIGHTS, GAP
from ..catalog.mechanism import Pinned
from ..catalog.mechanisms.pedal import Pedal, couple_pedals
from .carousels import stack_trays
from .controls import arrange_controls, make_room
from .draft import Draft, Stance
from .fittings import arrange_mounted, arrange_wheels, part_leaves
from .folds import couple_leaves
from .fronts import arrange_fronts
from .pedals import arrange_pedals
from .place import keep_pins, stand
from .portholes import grip_rims, round_doors
from .shelves import set_shelves

_NO_ROOM = 1e-4  # the size of a part that pins have squeezed out
_AROUND_FITTING = 0.015
_SMALL_FRONT = 0.15  # a smaller one's move is measured against this size
_USUAL_SIZES, _EACH_ODD_SIZE = 3, 0.25


def tidy(placed: Layout, pins: Layout, stance: Stance, after: After) -> tuple[Layout, float]:
    """The tidied layout, and the size of the repair: the largest move of a front's edge as a share of its size, plus
    what stays untidy.
    """
    if fit := kind_of(placed).fit:
        oddness = fit(layout := placed.copy(), pins)
        keep_pins(layout, pins)
        return stand(layout, pins), oddness or 0.0
    draft = Draft(placed, pins, stance, after)
    _hold_under_pinned_children(draft)
    _fit_body(draft)
    for face, tiles in draft.sides():
        wheels = [tile for tile in tiles if face == BOTTOM and draft.role(tile) is Role.SUPPORT]
        pedals = [tile for tile in tiles if isinstance(draft.mechanisms[tile.index], Pedal)]
        controls = [tile for tile in tiles if tile.rigid and tile not in wheels + pedals]
        make_room(draft, face, controls, housed := [tile for tile in tiles if not tile.rigid])
        fronts = arrange_fronts(draft, face, housed)
        if wheels:
            arrange_wheels(draft, face, wheels)
        if pedals:
            arrange_pedals(draft, face, pedals, fronts)
        if controls:
            arrange_controls(draft, face, controls, fronts)
    part_leaves(draft)
    stack_trays(draft)
    round_doors(draft)
    arrange_mounted(draft)
    grip_rims(draft)
    layout = draft.layout.copy()
    for member, tile, boxed in zip(draft.members, draft.tiles, draft.boxed, strict=True):
        layout.box[tile.index] = pins.box[tile.index] if boxed else member.face.world(np.array(tile.box))
    layout.box[:, 1] = np.maximum(layout.box[:, 1], layout.box[:, 0] + _NO_ROOM * ~pins.boxed[:, None])
    _set_joints(draft, layout)
    couple_leaves(layout, draft.structure.leaves)
    couple_pedals(layout, draft.members, [i for i in draft.hinges if draft.members[i].face.axis == UP])
    layout.briefs, layout.cell = pins.briefs.copy(), pins.cell.copy()
    if draft.shelves:
        set_shelves(layout, draft.shelves, list(draft.structure.hidden))
    moves = np.abs(layout.box - placed.box).max(1) / np.maximum(placed.extent, _SMALL_FRONT)
    moves[[*draft.structure.leaves, *draft.structure.leaves.values(), *celled(draft.layout)]] = 0
    largest = float(moves[[member.role in FRONTS for member in draft.members]].max(initial=0))
    return stand(layout, pins), largest + _untidiness(draft, layout)


def _set_joints(draft: Draft, layout: Layout) -> None:
    """Give every joint the axis and range that its mechanism finds for its tidied box. Pinned fields stay."""
    pins = draft.pins
    for member in (replace(member, layout=layout) for member in draft.members if member.joint != FIXED):
        index, frame = member.index, member.face.frame
        pinned = Pinned(draft.boxed[index], draft.aimed[index])
        direction, origin, travel = draft.mechanisms[index].motion(member, draft.hinges.get(index), pinned)
        direction = direction @ frame
        if pinned.direction:
            travel *= -1 if direction @ pins.direction[index] < 0 else 1
        else:
            layout.direction[index] = -direction if pins.travel[index] < 0 else direction
        if not draft.pivoted[index]:
            layout.origin[index] = origin @ frame
        if np.isnan(pins.travel[index]):
            layout.travel[index] = travel


def _untidiness(draft: Draft, layout: Layout) -> float:
    """Valid but odd: a patchwork of front sizes, an appliance with racks and no door, a lid among other units, a
    flap where an upright door belongs, or a front of an unusual size.
    """
    free = [member.role in FRONTS and not boxed for member, boxed in zip(draft.members, draft.boxed, strict=True)]
    sizes = len({(round(width, 2), round(height, 2)) for width, _, height in layout.extent[free].tolist()})
    chosen = {member.role for member in draft.members if draft.pins.label[member.index] == UNKNOWN}
    has_door = any(member.role is Role.DOOR and member.face == FRONT for member in draft.members)
    bare = not draft.construction.of_boards and not has_door and Role.INTERIOR in chosen
    lidded = draft.stance is not Stance.ALONE and any(m.face != FRONT for m in compress(draft.members, free))
    return (
        _EACH_ODD_SIZE * max(sizes - _USUAL_SIZES, 0) * (draft.layout.brief.grid is None)
        + bare
        + lidded
        + _has_odd_flap(draft)
        + _has_odd_size(draft)
    )


def _has_odd_size(draft: Draft) -> bool:
    """In a kind that is asked for by name."""
    if not (draft.pins.kind and draft.construction.of_boards):
        return False
    for index in (index for index in draft.structure.fronts if not draft.boxed[index]):
        tile, hinge = draft.tiles[index], draft.hinges.get(index)
        if hinge and hinge.axis == ACROSS and not DOOR_WIDTHS[0] < tile.size(ACROSS) < DOOR_WIDTHS[1]:
            return True
        if draft.structure.is_drawer(index) and not DRAWER_HEIGHTS[0] < tile.size(UP) < DRAWER_HEIGHTS[1]:
            return True
    return False


def _has_odd_flap(draft: Draft) -> bool:
    widest, tallest = draft.construction.largest_flap
    for index, hinge in draft.hinges.items():
        tile, member = draft.tiles[index], draft.members[index]
        chosen = not (draft.boxed[index] or draft.aimed[index] or draft.pivoted[index])
        flap = chosen and member.flat and member.face == FRONT and hinge.axis == UP
        if not flap:
            continue
        level = (i for i in draft.structure.fronts if abs(draft.tiles[i].box[0][UP] - tile.box[0][UP]) < GAP)
        unlike = any(draft.hinges.get(other, hinge) != hinge for other in level)
        if unlike or tile.size(ACROSS) > widest or tile.size(UP) > tallest:
            return True
    return False


def _hold_under_pinned_children(draft: Draft) -> None:
    """A free part comes to lie behind, and around, its pinned handles and knobs."""
    for index in reversed(draft.layout.subtree(draft.root)[1:]):
        parent = draft.tiles[index]
        for tile in draft.children(index):
            if (1, INWARD) in tile.held and tile.rigid and not draft.boxed[index]:
                parent.span(INWARD, tile.box[1][INWARD], tile.box[1][INWARD] + parent.size(INWARD))
                parent.held.add(NEAR)
                for axis in (ACROSS, UP):
                    low, high = tile.box[0][axis] - _AROUND_FITTING, tile.box[1][axis] + _AROUND_FITTING
                    parent.span(axis, min(parent.box[0][axis], low), max(parent.box[1][axis], high))


def _fit_body(draft: Draft) -> None:
    """A body that is not pinned moves or grows to take its pinned parts."""
    if draft.boxed[draft.root]:
        return
    for face, tiles in draft.sides():
        body, sized = draft.body(face), ~np.isnan(draft.pins.size[np.abs(face.frame).argmax(1)])
        held = [tile for tile in tiles if tile.held]
        faced = [tile for tile in held if NEAR in tile.held and draft.role(tile) is not Role.INTERIOR]
        wall = 0.0
        if faced:
            outer = min(faced, key=lambda tile: (tile.rigid, tile.box[0][INWARD]))
            free = draft.construction.of_boards and not draft.boxed[outer.index]
            thickness = (
                outer.size(INWARD) if outer.rigid or (draft.is_flat(outer) and not free) else draft.construction.board
            )
            proud = outer.rigid or outer.box[0][INWARD] + thickness / 2 < body[0][INWARD]
            shift = outer.box[0][INWARD] + proud * (thickness + CLEARANCE) - body[0][INWARD]
            body[0][INWARD] += shift
            body[1][INWARD] += shift
            wall = draft.construction.board * (draft.construction.of_boards and not proud)
        for axis in range(3):
            edges = [
                [t.box[side][axis] for t in held if (side, axis) in t.held and (side or axis != INWARD)]
                for side in (0, 1)
            ]
            margin = BEHIND_DRAWER if axis == INWARD else wall + draft.construction.gap / 2
            below = max([0, *(body[0][axis] - edge + margin for edge in edges[0])])
            above = max([0, *(edge + margin - body[1][axis] for edge in edges[1])])
            if sized[axis]:
                below, above = (0, 0) if axis == INWARD else (below - above, above - below)
            body[0][axis] -= below
            body[1][axis] += above
        draft.tiles[draft.root].box = face.world(np.array(body)).tolist()
