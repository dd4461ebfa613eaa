"""Which side of the body each part belongs to."""

from typing import NamedTuple

import numpy as np

from .layout import (
    CONTINUOUS,
    DOOR,
    DRAWER,
    HANDLE,
    KNOB,
    PRISMATIC,
    REVOLUTE,
    SCREW,
    SHELF,
    TRAY,
    WHEEL,
    Array,
    Layout,
)


class Face(NamedTuple):
    """A side of a box. Seen from outside it has the coordinates across, up and inward."""

    axis: int
    sign: int

    @property
    def normal(self) -> Array:
        return np.eye(3)[self.axis] * self.sign

    @property
    def frame(self) -> Array:
        """The rotation that turns this face into the front: rows are across, inward and up."""
        return _FRAMES[self]

    def local(self, box: Array) -> Array:
        """Boxes as they would lie if this face were the front."""
        return box.copy() if self == FRONT else np.sort(box @ self.frame.T, axis=-2)

    def world(self, box: Array) -> Array:
        return box.copy() if self == FRONT else np.sort(box @ self.frame, axis=-2)


def _frame(face: Face) -> Array:
    up = np.array([0.0, face.sign, 0.0]) if face.axis == 2 else np.array([0.0, 0.0, 1.0])
    return np.stack([np.cross(-face.normal, up), -face.normal, up]) + 0.0


FRONT, BOTTOM = Face(1, -1), Face(2, -1)
_FRAMES = {Face(axis, sign): _frame(Face(axis, sign)) for axis in range(3) for sign in (-1, 1)}


def is_panel(layout: Layout, index: int) -> bool:
    """Whether a part is a flat front, like a door, rather than a box behind a front."""
    return bool(layout.label[index] == DOOR or (layout.label[index] == DRAWER and layout.joint[index] == REVOLUTE))


def part_faces(layout: Layout) -> list[Face]:
    """The side that each part faces. Deeper parts face as their parent does."""
    root, found = layout.root, [FRONT] * layout.count
    extent = layout.extent
    offset = ((layout.centre - layout.centre[root]) / np.maximum(extent[root] / 2, 1e-9)).tolist()
    for index in layout.subtree(root)[1:]:
        parent, label, kind = layout.parent[index], layout.label[index], layout.joint[index]
        axis, where = int(np.abs(layout.direction[index]).argmax()), offset[index]
        if parent != root:
            found[index] = found[parent]
            continue
        if label == WHEEL:
            found[index] = BOTTOM
            continue
        if is_panel(layout, index):
            thickness = extent[index] * [1.6, 1, 1.6]
            if kind in (REVOLUTE, PRISMATIC) and not (kind == PRISMATIC and axis == 1 and thickness.argmin() == 1):
                thickness[axis] = np.inf
            axis = int(thickness.argmin())
        elif label in (DRAWER, TRAY, SHELF) and kind == PRISMATIC:
            found[index] = Face(axis, 1 if layout.direction[index, axis] * layout.travel[index] > 0 else -1)
            continue
        elif label not in (KNOB, HANDLE):
            continue
        elif kind not in (CONTINUOUS, SCREW, REVOLUTE):
            axis = int((np.abs(where) * [1, 1.1, 1]).argmax())
        found[index] = Face(axis, 1 if where[axis] > (0.6 if axis == 1 else -0.6 if axis == 2 else 0) else -1)
    return found


def swing_boxes(layout: Layout) -> Array:
    """The boxes, with each hinged front trimmed where a carpenter bevels its free edge.

    A door's back corner lies farther from the hinge than its front corner, and would catch on a close neighbour.
    """
    box = layout.box.copy()
    for index in np.flatnonzero(layout.joint == REVOLUTE):
        if is_panel(layout, index) and np.abs(layout.direction[index]).max() > 0.999:
            arm = (box[index] - layout.origin[index]) * (np.abs(layout.direction[index]) < 0.5)
            reach = np.abs(arm).max(0)
            _, thin, wide = np.argsort(reach + (np.abs(layout.direction[index]) < 0.5))
            side = int(np.abs(arm[:, wide]).argmax())
            if reach[thin] < 0.5 * reach[wide]:
                box[index, side, wide] -= (2 * side - 1) * (reach[wide] - np.sqrt(reach[wide] ** 2 - reach[thin] ** 2))
    return box
