"""Wheels under a carcass, each in a fork."""

import numpy as np

from ...asset.boxes import along
from ...asset.faces import ACROSS, UP, Edge
from ...asset.layout import CONTINUOUS, FIXED, SCREW, Array
from ..kit import Kit
from ..labels import WHEEL, Role
from ..measures import CLEARANCE, PLAY
from ..mechanism import AXES, Mechanism, Member, Motion, Pinned
from ..sketch import Point, Row, Sketch, pick

_TREAD = 0.6  # of the box's width; the fork takes the rest
_CHEEK_DROP, _CHEEK_REACH = 0.25, 0.45  # of the radius


class Caster(Mechanism):
    joints = (CONTINUOUS, SCREW, FIXED)
    roles = (Role.SUPPORT,)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        low, high = member.seen()
        size = high - low
        return Motion(AXES[ACROSS if size[ACROSS] <= size[UP] else UP], (low + high) / 2, 0.0)

    def clearance(self, member: Member, solid: Array) -> Array:
        return tyre(member)[0] if member.on_carcass else solid

    def hardware(self, kit: Kit, member: Member, room: Array | None, slot: str) -> None:
        (wheel, axle), box = tyre(member), member.box
        if axle == UP:
            return
        middle, radius, rolling = wheel.mean(0), (wheel[1, UP] - wheel[0, UP]) / 2, 1 - axle
        top = max(member.layout.box[member.carcass, 0, UP] + CLEARANCE, box[1, UP])
        cheek = along(box, UP, middle[UP] - _CHEEK_DROP * radius, top)
        cheek = along(cheek, rolling, middle[rolling] - _CHEEK_REACH * radius, middle[rolling] + _CHEEK_REACH * radius)
        for low, high in ((box[0, axle], wheel[0, axle] - 1.01 * PLAY), (wheel[1, axle] + 1.01 * PLAY, box[1, axle])):
            kit.box(along(cheek, axle, low, high), "handle")


def tyre(member: Member) -> tuple[Array, int]:
    """A wheel within its box, which leaves room for the fork, and its axle; both in the asset's frame."""
    extent = member.extent
    axle = member.axis if member.joint != FIXED else int(extent.argmin())
    half = np.full(3, np.delete(extent, axle).min() / 2)
    half[axle] = _TREAD / 2 * extent[axle]
    return member.box.mean(0) + np.stack([-half, half]), axle


def add_casters(sketch: Sketch, corners_only: bool = False) -> None:
    """Wheels under the corners, and under the middle of some."""
    rng = sketch.rng
    diameter, margin = rng.uniform(0.045, 0.1), rng.uniform(0.0, 0.05)
    half = diameter * rng.uniform(0.15, 0.28)
    reach_x, reach_y = sketch.width / 2 - margin - half, sketch.depth / 2 - margin - diameter / 2
    columns: Point = pick(rng, {(-1.0, 1.0): 8, (-1.0, 0.0, 1.0): 1, (-1.0, -0.4, 0.4, 1.0): 1.2})
    for x in (reach_x * column for column in columns if abs(column) == 1 or not corners_only):
        for y in (-reach_y, reach_y):
            low, high = (x - half, y - diameter / 2, -diameter), (x + half, y + diameter / 2, 0.0)
            sketch.add(Row(0, WHEEL, low, high, CONTINUOUS, (1.0, 0.0, 0.0)))


MECHANISM = Caster()
