"""The measures of a frame and its leaves, in metres, and what can be read from their layout."""

from dataclasses import dataclass, replace

import numpy as np

from ...asset.faces import ACROSS, UP, Edge
from ...asset.layout import Array, Layout
from ...asset.types import Vec3
from ..labels import Role, label_of

GAP = 0.003  # around a leaf
KNUCKLE = 0.007  # from a leaf's front to the axis of its hinges
STOP = 0.012  # how far the strip that a leaf shuts against stands into the opening
TRACK = 0.008  # between leaves that pass each other
PLANE = [ACROSS, UP]
_SMALLEST = 0.45  # in a frame that is smaller either way, everything is slimmer
_STILE_SHARE = 0.22  # of a leaf's width or height, at most


@dataclass(frozen=True)
class Framing:
    """A pair is the least and the most."""

    border: tuple[float, float]  # from the outside of the architrave to the opening
    thickness: tuple[float, float]  # of a leaf
    stile: float  # of a hinged leaf
    slim_stile: float  # of one that slides or is fixed
    mullion: float
    ledge: tuple[float, float]  # from the front of the whole to that of the leaves
    sizes: tuple[Vec3, Vec3]  # of the whole, unless a request says otherwise
    sill: float = 0.0  # its thickness. Without one, the opening reaches the floor and is used from both sides.

    @property
    def is_doorway(self) -> bool:
        return not self.sill

    def within(self, frame: Array) -> "Framing":
        """As a frame with this box has it."""
        share = min(1.0, float((frame[1] - frame[0])[PLANE].min()) / _SMALLEST)
        lengths = {name: getattr(self, name) * share for name in ("stile", "slim_stile", "mullion", "sill")}
        return replace(self, border=(self.border[0] * share, self.border[1] * share), **lengths)

    def stile_of(self, leaf: Array, swings: bool) -> float:
        return min(self.stile if swings else self.slim_stile, _STILE_SHARE * float((leaf[1] - leaf[0])[PLANE].min()))


def is_leaf(layout: Layout, index: int) -> bool:
    return index != layout.root and label_of(layout.label[index]).role is Role.DOOR


def leaves_on(layout: Layout, parent: int) -> list[int]:
    return [index for index in layout.children(parent) if is_leaf(layout, index)]


def folded(layout: Layout, index: int) -> list[int]:
    """A leaf, and those that fold with it."""
    return [part for part in layout.subtree(index) if is_leaf(layout, part)]


def opposite(edge: Edge) -> Edge:
    return Edge(1 - edge.side, edge.axis)


def other_axis(edge: Edge) -> int:
    """The axis that an edge runs along."""
    return UP if edge.axis == ACROSS else ACROSS


def swing_room(width: float, thickness: float, leaves: int = 1) -> float:
    """The gap that the free edge of hinged leaves needs: their back corner lies farther from the hinge."""
    return max(GAP, float(np.hypot(width, leaves * thickness + KNUCKLE)) - width + GAP / 3)
