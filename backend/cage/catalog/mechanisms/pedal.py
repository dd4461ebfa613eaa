"""Pedals: a tread near the floor that tips down about its inner end."""

import math

import numpy as np

from ...asset.faces import ACROSS, FRONT, INWARD, UP, Edge, Face
from ...asset.layout import PRISMATIC, REVOLUTE, Layout
from ..labels import PEDAL
from ..mechanism import AXES, Mechanism, Member, Motion, Pinned
from ..sketch import Row, Sketch

ARM = 0.06  # how far a pedal reaches into the body
REACHES, HEIGHT, THICKNESS = (0.035, 0.055), 0.032, 0.012  # out of the body, above the floor, and its own
_ABOVE_FLOOR, _STEEPEST, _LEAST_STROKE = 0.004, 0.4, 3.0  # the second is a sine


def stroke(length: float, height: float) -> float:
    """Degrees until a pedal of this length, so far above the floor, is nearly on it."""
    return math.degrees(math.asin(min(max(height - _ABOVE_FLOOR, 0.0) / max(length, _ABOVE_FLOOR), _STEEPEST)))


class Pedal(Mechanism):
    def serves(self, member: Member) -> bool:
        return member.label is PEDAL and member.joint == REVOLUTE

    def face(self, member: Member) -> Face:
        """The front, unless it stands out of another side."""
        side = member.side(int(abs(member.offset[:UP]).argmax()))
        return (
            side
            if side.local(member.box)[0, INWARD] < side.local(member.layout.box[member.carcass])[0, INWARD]
            else FRONT
        )

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        """The axis is on the lower inner edge, so that the pedal moves away from whatever lies behind it."""
        low, high = member.seen()
        origin = (low + high) / 2
        origin[INWARD], origin[UP] = high[INWARD], low[UP]
        above_floor = member.box[0, UP] - member.layout.box[:, 0, UP].min()
        return Motion(AXES[ACROSS], origin, round(stroke(high[INWARD] - low[INWARD], above_floor), 1))

    def least_travel(self, member: Member) -> float:
        return _LEAST_STROKE


def couple_pedals(layout: Layout, members: list[Member], lids: list[int]) -> None:
    """Each pedal that drives nothing yet lifts the nearest of these lids that follows nothing."""
    for member in (m for m in members if m.label is PEDAL and m.joint in (REVOLUTE, PRISMATIC)):
        pedal, free = member.index, [lid for lid in lids if layout.leader[lid] < 0 and layout.travel[lid]]
        if free and layout.travel[pedal] and pedal not in layout.leader and layout.leader[pedal] < 0:
            lid = free[int(np.abs(layout.centre[free, ACROSS] - layout.centre[pedal, ACROSS]).argmin())]
            layout.leader[lid], layout.ratio[lid] = pedal, layout.travel[lid] / layout.travel[pedal]


def add_pedal(sketch: Sketch, x: float, width: float, reach: float, height: float, thickness: float) -> None:
    """A pedal that stands out of the front by `reach`."""
    low = (x - width / 2, sketch.front - reach, height)
    high = (x + width / 2, sketch.front + ARM, height + thickness)
    origin = (x, high[1], height + thickness / 2)
    sketch.add(Row(0, PEDAL, low, high, REVOLUTE, (1, 0, 0), origin, stroke(reach + ARM, height)))


MECHANISM = Pedal()
