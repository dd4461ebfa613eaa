"""What sort of tap a layout shows."""

from enum import Enum, auto

import numpy as np

from ...asset.faces import ACROSS, FRONT, INWARD, UP, Face
from ...asset.layout import FIXED, Array, Layout
from ..labels import SPOUT
from ..stem import Stem

UPWARD = Face(UP, 1)
_LOWEST_OUTLET = 0.55  # of the height of a spout that rises
_UNDER_KNOB = 0.62  # of its radius


class Form(Enum):
    TOPPED = auto()  # one valve on a column, whose spout is a nose: a mixer or a pillar tap
    SIDED = auto()  # the spout rises from a column, with any valves on its sides
    DECK = auto()  # the valves stand beside a spout that rises, on the deck or on a bridge
    WALL = auto()


def spouts_of(layout: Layout) -> list[int]:
    return [index for index in layout.children(layout.root) if layout.label[index] == SPOUT.name]


def valves_of(layout: Layout) -> list[int]:
    """From left to right."""
    valves = [index for index in layout.children(layout.root) if layout.label[index] != SPOUT.name]
    return sorted(valves, key=lambda index: layout.centre[index, ACROSS])


def beside(layout: Layout, index: int) -> int:
    """The side of the spout that a valve is on, or 0 if it is in line with it."""
    offset = layout.centre[index, ACROSS] - layout.centre[[*spouts_of(layout), layout.root][0], ACROSS]
    return int(np.sign(offset)) if abs(offset) > layout.extent[index, ACROSS] / 2 else 0


def facing(layout: Layout, index: int) -> Face:
    """The way that a valve stands out of the body."""
    axis = UP if layout.joint[index] == FIXED else int(np.abs(layout.direction[index]).argmax())
    if axis == ACROSS and beside(layout, index):
        return Face(ACROSS, beside(layout, index))
    return FRONT if axis == INWARD else UPWARD


def form_of(layout: Layout) -> Form:
    valves = valves_of(layout)
    axes = [facing(layout, index).axis for index in valves]
    if len(valves) <= 2 and set(axes) <= {ACROSS}:
        return Form.SIDED
    if 2 * axes.count(INWARD) > len(axes) and (layout.joint[spouts_of(layout)] == FIXED).all():
        return Form.WALL
    return Form.TOPPED if axes == [UP] and not beside(layout, valves[0]) else Form.DECK


def outlet_of(box: Array) -> float:
    """The height at which a rising spout ends."""
    return float(box[0, UP] + _LOWEST_OUTLET * (box[1, UP] - box[0, UP]))


def riser_of(box: Array) -> Array:
    """The foot of the axis that a spout turns on."""
    return np.array([box[:, ACROSS].mean(), box[1, INWARD] - (box[1, ACROSS] - box[0, ACROSS]) / 2, box[0, UP]])


def column_under(stem: Stem) -> float:
    """The radius of what carries a valve: a lever's hub is flush with it, and a knob stands over."""
    return stem.radius if stem.has_arm else _UNDER_KNOB * stem.radius
