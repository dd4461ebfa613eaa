"""A knob or lever as its maker sees it: a hub that stands out of a surface, and perhaps an arm."""

import numpy as np

from ..asset.faces import Face
from ..asset.layout import Array
from .kit import Kit, Profile

_LEAST_ARM = 1.4  # of the hub's width, with the hub


class Stem:
    """The hub is at the end of `box` that is nearer to `pivot`, and stands out as `face` does."""

    def __init__(self, box: Array, face: Face, pivot: Array) -> None:
        size, self.box, self.axis, self.out = box[1] - box[0], box, face.axis, face.normal
        self.side, self.long = sorted((axis for axis in range(3) if axis != face.axis), key=size.__getitem__)
        self.radius, self.height = float(size[self.side]) / 2, float(size[face.axis])
        self.has_arm = bool(size[self.long] > _LEAST_ARM * size[self.side])
        self.reach = float(size[self.long]) - self.radius if self.has_arm else self.radius
        self.arm = np.eye(3)[self.long] * (-1 if pivot[self.long] > box[:, self.long].mean() else 1)
        self.foot = box.mean(0) - self.out * self.height / 2 - self.arm * (self.reach - self.radius) / 2

    def at(self, out: float, along: float = 0.0) -> Array:
        """The point at these shares of its height and of its arm's reach."""
        return self.foot + self.out * out * self.height + self.arm * along * self.reach

    def turn(self, kit: Kit, profile: Profile, slot: str, share: float = 1.0, solid: bool = True) -> None:
        """A shape about the hub's axis, from the foot to the full height."""
        lathe(kit, self.at(0), self.at(1), share * self.radius, profile, slot, solid)


def lathe(
    kit: Kit,
    start: Array,
    end: Array,
    radius: float,
    profile: Profile,
    slot: str,
    solid: bool = True,
    segments: int = 28,
) -> None:
    """A profile turned from one point to another, which differ on one axis."""
    axis = int(np.abs(end - start).argmax())
    if end[axis] < start[axis]:
        profile = tuple((across, 1 - along) for across, along in reversed(profile))
    margin = radius * (np.arange(3) != axis)
    box = np.array([np.minimum(start, end) - margin, np.maximum(start, end) + margin])
    kit.turned(box, axis, profile, slot, segments, solid)
