"""Trays and shelves that spin about an upright axis."""

from ...asset.boxes import meet, span
from ...asset.faces import UP, Edge
from ...asset.layout import CONTINUOUS, SCREW, Array
from ..joinery import Joiner
from ..kit import ROD, Kit
from ..labels import DOOR, TRAY, Role
from ..measures import BOARD, PLAY
from ..mechanism import AXES, Mechanism, Member, Motion, Pinned
from ..sketch import Rect, Row, Sketch
from .dial import UNSCREWS

_HUB, _POLE = 0.03, 0.011  # radii
_AROUND, _BETWEEN_DOORS, _LEAST_CAROUSEL = 0.012, 0.03, 0.22


class Turntable(Mechanism):
    joints = (CONTINUOUS, SCREW)
    roles = (Role.INTERIOR,)
    circular = True

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        low, high = member.seen()
        return Motion(AXES[UP], (low + high) / 2, UNSCREWS * (high - low)[UP] * (member.joint == SCREW))

    def hardware(self, kit: Kit, member: Member, room: Array | None, slot: str) -> None:
        """A hub on the floor, or a pole from the floor or the tray below."""
        if room is None:
            return
        (x, y, _), top = member.box.mean(0), member.box[0, UP] - 1.01 * PLAY
        shaft = span(x - _POLE, x + _POLE, y - _POLE, y + _POLE, room[0, UP], top)
        bottom = kit.keep_out[meet(kit.keep_out, shaft), 1, UP].max(initial=room[0, UP])
        radius, slot = (_HUB, slot) if top - bottom < _HUB else (_POLE, "handle")
        kit.turned(span(x - radius, x + radius, y - radius, y + radius, bottom, top), UP, ROD, slot, 16)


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
