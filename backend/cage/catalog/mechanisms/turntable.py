"""Trays and shelves that spin about an upright axis."""

from ...asset.boxes import span
from ...asset.faces import UP, Edge
from ...asset.layout import CONTINUOUS, SCREW, Array
from ..joinery import Joiner
from ..kit import Kit
from ..labels import DOOR, TRAY, Role
from ..materials import PLASTIC_DENSITY
from ..measures import BOARD, PLAY
from ..mechanism import AXES, Mechanism, Member, Motion, Pinned
from ..sketch import Rect, Row, Sketch
from .dial import UNSCREWS

_HUB = 0.03  # half its width
_AROUND, _BETWEEN_DOORS, _LEAST_CAROUSEL = 0.012, 0.03, 0.22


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


def add_carousel(joiner: Joiner) -> None:
    """One or two round trays behind the first door, or the first pair, if the cupboard is large enough."""
    sketch, doors = joiner.sketch, joiner.doors
    if not doors:
        return
    paired = [row.cell for row in sketch.rows if row.label is DOOR][:2] == ["left", "right"]
    paired = paired and doors[0].bottom == doors[1].bottom and doors[1].left - doors[0].right < _BETWEEN_DOORS
    room = doors[0]._replace(right=doors[paired].right).inset(2 * BOARD)
    near, far = joiner.surface + joiner.thickness + _AROUND, sketch.depth / 2 - 2 * BOARD
    x, y, radius = room.at(0.5, 0)[0], (near + far) / 2, min(room.width, far - near) / 2
    if min(2 * radius, room.height) < _LEAST_CAROUSEL:
        return
    count, rim = 1 + (room.height > 2 * _LEAST_CAROUSEL and sketch.rng.random() < 0.8), sketch.rng.uniform(0.035, 0.06)
    for level in range(count):
        z = room.at(0, level / count)[1] + _AROUND
        low, high = (x - radius, y - radius, z), (x + radius, y + radius, z + rim)
        sketch.add(Row(0, TRAY, low, high, CONTINUOUS, (0, 0, 1), cell="inside"))


MECHANISM = Turntable()
