"""Folding doors: a second leaf hangs on the free edge of a hinged one, and its own far edge runs along the front."""

import numpy as np

from ...asset.faces import ACROSS, INWARD, UP, Edge
from ...asset.layout import REVOLUTE, Layout
from ..joinery import Joiner
from ..labels import DOOR, label_of
from ..mechanism import AXES, Mechanism, Member, Motion, Pinned
from ..sketch import WIDE_GAP, Rect, Row
from .hinged import RIGHT_ANGLE, add_door

FOLD = 2.0  # the second leaf turns by twice the first one's angle, the other way
_SWING = 85.0


def is_leaf(layout: Layout, index: int) -> bool:
    """Whether a part is the second leaf of a folding door: the only door on a door, and not known to do else."""
    parent = layout.parent[index]
    doors = [i for i in layout.children(parent) if layout.label[i] == DOOR.name] if parent >= 0 else []
    hung = doors == [index] and label_of(layout.label[parent]) is DOOR and layout.parent[parent] >= 0
    return bool(hung and {int(layout.joint[index]), int(layout.joint[parent])} <= {REVOLUTE, -1})


class Folding(Mechanism):
    cells = ("fold left", "fold right")

    def serves(self, member: Member) -> bool:
        """A door that lies on another, rather than beside it, is a hatch."""
        if not (member.label is DOOR and not member.on_carcass and is_leaf(member.layout, member.index)):
            return False
        own, first = member.box.mean(0), member.layout.box[member.parent]
        return bool(((own < first[0]) | (own > first[1]))[np.argsort(member.extent)[1:]].any())

    def sample(self, joiner: Joiner, area: Rect, cell: str) -> None:
        side = cell.split()[1]
        halves = [area.portion(0, 0.5, 0, 1), area.portion(0.5, 1, 0, 1)]
        halves = [
            halves[0]._replace(right=halves[0].right - WIDE_GAP),
            halves[1]._replace(left=halves[1].left + WIDE_GAP),
        ]
        near, far = halves if side == "left" else halves[::-1]
        first, back = add_door(joiner, near, side, handles=False), joiner.surface + joiner.thickness
        sketch, sign = joiner.sketch, 1 if side == "left" else -1
        sketch.rows[first] = sketch.rows[first]._replace(travel=RIGHT_ANGLE)
        origin = (area.at(0.5, 0)[0], back, area.at(0, 0.5)[1])
        box = far.box(joiner.surface, back)
        leaf = sketch.add(Row(first, DOOR, *box, REVOLUTE, (0, 0, sign), origin, FOLD * RIGHT_ANGLE))
        if joiner.handle_count(DOOR):
            joiner.side_handles(leaf, far, side != "left", joiner.margin, 1)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        """On the back edge between the leaves, so that they fold back to back."""
        box, first = member.seen(), member.seen(member.parent)
        apart = box.mean(0) - first.mean(0)
        axis = ACROSS if abs(apart[ACROSS]) > abs(apart[UP]) else UP
        edge, origin = Edge(int(apart[axis] < 0), axis), box.mean(0)
        origin[axis], origin[INWARD] = (box[edge] + first[1 - edge.side, axis]) / 2, box[1, INWARD]
        return Motion(edge.inward * (AXES[UP] if axis == ACROSS else -AXES[ACROSS]), origin, FOLD * _SWING)


MECHANISM = Folding()
