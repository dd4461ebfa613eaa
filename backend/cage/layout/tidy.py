"""From the network's layout to one that a carpenter would accept, changing only what is not pinned."""

from dataclasses import dataclass

import numpy as np

from ..asset import layout as ids
from ..asset.faces import BOTTOM
from ..asset.layout import Layout
from ..asset.sweep import After, find_after, sweep
from .draft import CLEARANCE, INWARD, Draft
from .faults import Fault, moving_faults, resting_faults
from .fittings import arrange_controls, arrange_mounted, arrange_wheels
from .fronts import PANEL, arrange_fronts
from .joints import set_joints
from .pack import ACROSS, UP
from .place import pinned_boxes, stand


@dataclass
class Refined:
    layout: Layout
    after: After
    faults: list[Fault]
    change: float  # the largest move of a front's edge as a share of its size, plus what stays untidy


def refine(placed: Layout, pins: Layout, pinned_after: After) -> Refined:
    """Tidy a placed layout, find its free ranges and list what is still wrong."""
    draft = Draft(placed, pins)
    _hold_under_pinned_children(draft)
    _fit_body(draft)
    for face, tiles in draft.sides():
        wheels = [tile for tile in tiles if face == BOTTOM and draft.label[tile.index] == ids.WHEEL]
        controls = [tile for tile in tiles if tile.rigid and tile not in wheels]
        fronts = arrange_fronts(draft, face, [tile for tile in tiles if not tile.rigid])
        if wheels:
            arrange_wheels(draft, face, wheels)
        if controls:
            arrange_controls(draft, face, controls, fronts)
    arrange_mounted(draft)
    set_joints(draft)
    layout, boxed = draft.layout, pinned_boxes(pins)
    tidy = np.array([face.world(np.array(tile.box)) for face, tile in zip(draft.faces, draft.tiles, strict=True)])
    layout.box = np.where(boxed[:, None, None], pins.box, tidy)
    fronts_only = (layout.label == ids.DOOR) | (layout.label == ids.DRAWER)
    moves = np.abs(layout.box - placed.box).max(1) / np.maximum(placed.extent, 0.15)
    layout = stand(layout, pins)

    after, locked = find_after(layout) | pinned_after, ~np.isnan(pins.travel)
    lowest = float(layout.box[:, 0, 2].min())
    swept = sweep(layout, after, locked, lowest if abs(lowest) < 1e-3 else None)
    layout.travel = np.where(
        locked, pins.travel, np.where(layout.joint == ids.REVOLUTE, swept.travel.round(2), swept.travel)
    )
    faults = resting_faults(layout, boxed) + moving_faults(layout, swept, locked)
    return Refined(layout, after, faults, float(moves[fronts_only].max(initial=0)) + _untidiness(layout, pins))


def _untidiness(layout: Layout, pins: Layout) -> float:
    """Valid but odd: a patchwork of many front sizes, or an appliance that was given racks and no door."""
    free = ((layout.label == ids.DOOR) | (layout.label == ids.DRAWER)) & ~pinned_boxes(pins)
    sizes = len({(round(width, 2), round(height, 2)) for width, _, height in layout.extent[free].tolist()})
    chosen = layout.label[pins.label < 0]
    bare = layout.category > ids.TABLE and ids.DOOR not in layout.label and (ids.SHELF in chosen or ids.TRAY in chosen)
    return 0.25 * max(sizes - 3, 0) + float(bare)


def _hold_under_pinned_children(draft: Draft) -> None:
    """A free part comes to lie behind, and around, its pinned handles and knobs."""
    for index in reversed(draft.layout.subtree(draft.root)[1:]):
        parent = draft.tiles[index]
        for tile in draft.children(index):
            if (1, INWARD) in tile.held and tile.rigid and not draft.boxed[index]:
                parent.span(INWARD, tile.box[1][INWARD], tile.box[1][INWARD] + parent.size(INWARD))
                parent.held.add((0, INWARD))
                for axis in (ACROSS, UP):
                    low, high = tile.box[0][axis] - 0.015, tile.box[1][axis] + 0.015
                    parent.span(axis, min(parent.box[0][axis], low), max(parent.box[1][axis], high))


def _fit_body(draft: Draft) -> None:
    """A body that is not pinned moves or grows to take its pinned parts."""
    if draft.boxed[draft.root]:
        return
    for face, tiles in draft.sides():
        body, sized = draft.body(face), ~np.isnan(draft.pins.size[np.abs(face.frame).argmax(1)])
        held = [tile for tile in tiles if tile.held]
        faced = [
            tile for tile in held if (0, INWARD) in tile.held and draft.label[tile.index] not in (ids.TRAY, ids.SHELF)
        ]
        wall = 0.0
        if faced:
            outer = min(faced, key=lambda tile: (tile.rigid, tile.box[0][INWARD]))
            free = draft.furniture and not draft.boxed[outer.index]
            thickness = outer.size(INWARD) if outer.rigid or (draft.panel[outer.index] and not free) else PANEL
            proud = outer.rigid or outer.box[0][INWARD] + thickness / 2 < body[0][INWARD]
            shift = outer.box[0][INWARD] + proud * (thickness + CLEARANCE) - body[0][INWARD]
            body[0][INWARD] += shift
            body[1][INWARD] += shift
            wall = PANEL * (draft.furniture and not proud)
        for axis in range(3):
            edges = [
                [t.box[side][axis] for t in held if (side, axis) in t.held and (side or axis != INWARD)]
                for side in (0, 1)
            ]
            margin = 0.022 if axis == INWARD else wall + 0.0015
            below = max([0, *(body[0][axis] - edge + margin for edge in edges[0])])
            above = max([0, *(edge + margin - body[1][axis] for edge in edges[1])])
            if sized[axis]:
                below, above = (0, 0) if axis == INWARD else (below - above, above - below)
            body[0][axis] -= below
            body[1][axis] += above
        draft.tiles[draft.root].box = face.world(np.array(body)).tolist()
