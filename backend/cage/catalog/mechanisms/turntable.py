"""Trays and shelves that spin about an upright axis."""

from ...asset.boxes import span
from ...asset.faces import UP, Edge
from ...asset.layout import CONTINUOUS, SCREW, Array
from ..kit import Kit
from ..labels import TRAY, Role
from ..materials import PLASTIC_DENSITY
from ..measures import PLAY
from ..mechanism import AXES, Mechanism, Member, Motion, Pinned
from ..sketch import Rect, Row, Sketch
from .dial import UNSCREWS

_HUB = 0.03  # half its width
_AROUND = 0.012


class Turntable(Mechanism):
    joints = (CONTINUOUS, SCREW)
    roles = (Role.INTERIOR,)
    circular = True

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        low, high = member.seen()
        return Motion(AXES[UP], (low + high) / 2, UNSCREWS * (high - low)[UP] * (member.joint == SCREW))

    def hardware(self, kit: Kit, member: Member, room: Array | None, slot: str) -> None:
        if room is not None:
            (x, y, _), top = member.box.mean(0), member.box[0, 2] - 1.01 * PLAY
            kit.box(span(x - _HUB, x + _HUB, y - _HUB, y + _HUB, room[0, 2], top), slot, density=PLASTIC_DENSITY)


def add_turntable(sketch: Sketch, room: Rect, near: float) -> None:
    """On the floor of the cavity behind `room`, which begins at y = near."""
    u, near, far = sketch.rng.uniform, near + _AROUND, sketch.depth / 2 - 2 * _AROUND
    x, y, radius = room.at(0.5, 0)[0], (near + far) / 2, min(room.width, far - near) * u(0.43, 0.5)
    low, high = (x - radius, y - radius, room.bottom), (x + radius, y + radius, room.bottom + u(0.008, 0.04))
    sketch.add(Row(0, TRAY, low, high, CONTINUOUS, (0, 0, 1), cell="inside"))


MECHANISM = Turntable()
