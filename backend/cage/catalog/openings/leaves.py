"""The leaves of doors and windows: flush, boarded, panelled or glazed, as the style has it."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks, inset
from ...asset.faces import ACROSS, INWARD, LOWER, UP
from ...asset.layout import FIXED, PRISMATIC, REVOLUTE, Array, Layout
from ..kit import Kit
from ..measures import PLAY
from ..structure import Structure
from .frame import hinge_places, way_of
from .framing import Framing, leaves_on, other_axis
from .grips import is_bolt

_LIGHT_CORE = 420.0  # kg/m3 of a flush door
_GLASS, _BEAD, _BAR, _BOARD = 0.006, 0.009, 0.02, 0.11
_BOTTOM_RAIL = 1.8  # of a door, in stiles
_LEAST_PANEL = 0.2
# The greatest width and height of a pane, by the style's front. Others have no glazing bars.
_PANES = {"raised": (0.24, 0.3), "shaker": (0.42, 0.6), "glazed": (0.34, 0.4)}
# The shares of a door's height at which it has rails, and the least width at which it has a muntin.
_RAILS = {"raised": ((0.42, 0.82), 0.45), "shaker": ((0.4,), np.inf)}
_LEAST_RAILED, _HINGE_PLATE = 1.2, 0.0006


def leaf(framing: Framing, kit: Kit, structure: Structure, index: int) -> None:
    layout, design = structure.layout, kit.style.front
    framing, box = framing.within(layout.box[layout.root]), layout.box[index]
    kit.keep_out = blocks([boxes.grown(way_of(layout, i), PLAY) for i in layout.children(index) if is_bolt(layout, i)])
    stile = framing.stile_of(box, layout.joint[index] == REVOLUTE)
    if not framing.is_doorway or design == "glazed" or _is_a_light(layout, index, design):
        _glazed(kit, _rim(kit, box, stile, framing.is_doorway and box[0, UP] < layout.box[layout.root, 0, UP] + stile))
    elif design in _RAILS:
        _panelled(kit, _rim(kit, box, stile, True), stile)
    elif design == "fluted":
        _boarded(kit, _rim(kit, box, stile, True))
    else:
        kit.box(box, "front", 0.0015, density=_LIGHT_CORE)
    if hinge := structure.hinges.get(index):
        plate = along(_layer(box, 0, 0.75), hinge.axis, box[hinge] - _HINGE_PLATE, box[hinge] + _HINGE_PLATE)
        for ends in hinge_places(framing, box, hinge):
            kit.box(along(plate, other_axis(hinge), *ends), "handle", 0.0002, solid=False)


def _is_a_light(layout: Layout, index: int, design: str) -> bool:
    """Whether a leaf in a doorway is of glass whatever the style: a side light, or part of a patio door."""
    joints = layout.joint[leaves_on(layout, layout.root)].tolist()
    is_patio = FIXED in joints or (design == "slab" and len(joints) > 1)
    return bool(layout.joint[index] == FIXED or (layout.joint[index] == PRISMATIC and is_patio))


def _layer(box: Array, start: float, end: float) -> Array:
    return along(box, INWARD, *(box[0, INWARD] + np.array([start, end]) * (box[1, INWARD] - box[0, INWARD])))


def _rim(kit: Kit, box: Array, stile: float, has_kick: bool) -> Array:
    """Stiles and rails. Returns the field within them."""
    field = inset(box, stile)
    field[LOWER] += has_kick * (_BOTTOM_RAIL - 1) * stile
    for side in (0, 1):
        kit.box(along(box, ACROSS, *sorted((box[side, ACROSS], field[side, ACROSS]))), "front")
        kit.box(along(field, UP, *sorted((box[side, UP], field[side, UP]))), "front")
    return field


def _divided(field: Array, axis: int, shares: list[float], width: float, add: Callable[[Array], None]) -> list[Array]:
    """Adds a bar at each share of a field. Returns what lies between them."""
    low, high = field[:, axis].tolist()
    middles = [low - width / 2 + share * (high - low + width) for share in (0, *shares, 1)]
    for middle in middles[1:-1]:
        add(along(field, axis, middle - width / 2, middle + width / 2))
    return [along(field, axis, start + width / 2, end - width / 2) for start, end in pairwise(middles)]


def _evenly(length: float, longest: float) -> list[float]:
    return np.linspace(0, 1, max(int(np.ceil(length / longest)), 1) + 1)[1:-1].tolist()


def _glazed(kit: Kit, field: Array) -> None:
    size = field[1] - field[0]
    glass = min(_GLASS / size[INWARD], 0.3) / 2
    kit.box(_layer(field, 0.5 - glass, 0.5 + glass), "glass", 0.0002)
    kit.frame(_layer(field, 0.14, 0.86), _BEAD, "front", 0.004)
    widest, tallest = _PANES.get(kit.style.front, (np.inf, np.inf))
    for axis, longest, depth in ((ACROSS, widest, 0.15), (UP, tallest, 0.16)):
        bars = _layer(field, depth, 1 - depth)
        _divided(bars, axis, _evenly(size[axis], longest), _BAR, lambda bar: kit.box(bar, "front", 0.005, solid=False))


def _panelled(kit: Kit, field: Array, stile: float) -> None:
    size, (rails, least_width) = field[1] - field[0], _RAILS[kit.style.front]

    def add(member: Array) -> None:
        kit.box(member, "front", solid=False)

    kit.box(_layer(field, 0.3, 0.7), "front", 0.0003)
    for row in _divided(field, UP, list(rails) if size[UP] > _LEAST_RAILED else [], stile, add):
        for panel in _divided(row, ACROSS, [0.5] if size[ACROSS] > least_width else [], stile, add):
            if kit.style.front == "raised" and size[[ACROSS, UP]].min() > _LEAST_PANEL / 2:
                kit.box(_layer(inset(panel, stile / 4), 0.08, 0.92), "front", 0.008, solid=False)


def _boarded(kit: Kit, field: Array) -> None:
    for board in _divided(field, ACROSS, _evenly(np.ptp(field[:, ACROSS]), _BOARD), 0, lambda _: None):
        kit.box(_layer(board, 0.18, 0.82), "front", 0.004, solid=False)
    kit.box(_layer(field, 0.27, 0.73), "front", 0.0003)
