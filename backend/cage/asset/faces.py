"""The sides of a box, and the frame in which each is seen from outside."""

from typing import NamedTuple

import numpy as np

from .layout import Array

ACROSS, INWARD, UP = range(3)  # the axes of a face's frame


class Edge(NamedTuple):
    """One of the bounds of a box in a face's frame: the low (0) or high (1) side on an axis."""

    side: int
    axis: int

    @property
    def inward(self) -> int:
        """The sign that leads from this edge into the box."""
        return 1 - 2 * self.side


LEFT, RIGHT, LOWER, UPPER = Edge(0, ACROSS), Edge(1, ACROSS), Edge(0, UP), Edge(1, UP)
NEAR = Edge(0, INWARD)


class Face(NamedTuple):
    """A side of a box. Seen from outside it has the coordinates across, inward and up."""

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


FRONT, BOTTOM, TOP = Face(INWARD, -1), Face(UP, -1), Face(UP, 1)
_FRAMES = {Face(axis, sign): _frame(Face(axis, sign)) for axis in range(3) for sign in (-1, 1)}
