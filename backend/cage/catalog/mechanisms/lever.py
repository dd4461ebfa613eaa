"""Handles and controls that turn about one end."""

import numpy as np

from ...asset import boxes
from ...asset.faces import ACROSS, INWARD, UP, Edge, Face
from ...asset.layout import REVOLUTE, Array
from ..labels import FITTINGS, GRASPED, LEVER
from ..mechanism import OUTWARD, Mechanism, Member, Motion, Pinned
from ..sketch import Rect, Row, Sketch
from .hinged import LEAST_SWING, RIGHT_ANGLE

_HUB, _REACH = 0.012, 0.04  # its radius, and how far it stands out


class Lever(Mechanism):
    joints = (REVOLUTE,)
    roles = FITTINGS

    def face(self, member: Member) -> Face:
        return member.side(member.axis) if member.role in GRASPED else super().face(member)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        box, frame = member.seen(), member.face.frame
        size, origin = box[1] - box[0], box.mean(0)
        long, short = (ACROSS, UP) if size[ACROSS] > size[UP] else (UP, ACROSS)
        end = Edge(int((frame @ member.layout.origin[member.index])[long] > origin[long]), long)
        origin[long] = box[end] + end.inward * size[short] / 2
        turn = frame @ member.layout.direction[member.index]
        sense = -1 if turn[INWARD] < 0 else 1
        if not pinned.direction:
            sense = min((sense, -sense), key=lambda sense: _awkwardness(member, origin, end, sense))
        return Motion(-sense * OUTWARD, origin, RIGHT_ANGLE)

    def least_travel(self, member: Member) -> float:
        return LEAST_SWING


def _awkwardness(member: Member, pivot: Array, end: Edge, sense: int) -> tuple[bool, bool, bool]:
    """Whether turning about `sense` times inward meets a neighbour, lifts a level lever, or leaves the parent."""
    box, layout = member.seen(), member.layout
    arms = box - pivot
    turned = pivot + np.sort(arms[:, ::-1] * [sense, 1, -sense], 0)
    swept = boxes.around(np.array([box, turned]))
    others = [index for index in layout.children(member.parent) if index != member.index]
    meets = boxes.meet(member.face.local(layout.box[others]), swept).any()
    leaves = (boxes.beyond(swept, member.seen(member.parent))[:, [ACROSS, UP]] > 0).any()
    return bool(meets), bool(end.axis == ACROSS and turned[:, UP].mean() > pivot[UP]), bool(leaves)


def add_lever(
    sketch: Sketch, parent: int, at: tuple[float, float], surface: float, length: float, sign: int, level: bool = False
) -> None:
    """A lever that turns about `sign` times y through `at`. It hangs down, or lies level and is pressed down."""
    x, z = at
    hub = Rect(x, x, z, z).inset(-_HUB)
    arm = hub._replace(right=x + length) if sign > 0 else hub._replace(left=x - length)
    box = (arm if level else hub._replace(bottom=z - length)).box(surface - _REACH, surface)
    sketch.add(Row(parent, LEVER, *box, REVOLUTE, (0, sign, 0), (x, surface, z), RIGHT_ANGLE))


MECHANISM = Lever()
