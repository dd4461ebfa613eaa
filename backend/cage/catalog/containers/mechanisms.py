"""How the parts of a shell move."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...asset import boxes
from ...asset.faces import ACROSS, INWARD, UP, Edge, Face
from ...asset.layout import CONTINUOUS, FIXED, PRISMATIC, REVOLUTE, SCREW, Array
from ..construction import CASING
from ..labels import FRONTS, GRASPED, HANDLE, LATCH, PEDAL, Role, label_of
from ..measures import CLEARANCE
from ..mechanism import AXES, OUTWARD, Mechanism, Member, Motion, Pinned
from ..mechanisms.dial import UNSCREWS
from ..mechanisms.hinged import RIGHT_ANGLE, Hinged

TOP = Face(UP, 1)
SEAM = 0.0006  # between a lid and its rim
CARD = 0.004
HALF_TURN = 180.0
PRESS = 0.001  # how far a button goes in
_KNUCKLES, _KNUCKLE_SHARE, _OF_HEIGHT = (0.0015, 0.006), 0.012, 0.2  # radii; shares of the body's length and height
_FLUSH, _NEAR_TOP, _MIDDLE = 0.015, 0.25, 0.25  # the last two are shares of the body and of the lid
THICKEST_FLAP, _EXACT = 0.006, 2e-4
_LEAST_ROCKING, _LIFTS, _CLEAR_OF_RIM = 30.0, (0.01, 0.15), 0.01
_LYING, _SLIDE_SHARE = 0.8, 0.25


def lies_on_top(box: Array, body: Array) -> bool:
    """Whether a box is level, and in or above the top of a body."""
    size, height = box[1] - box[0], body[1, UP] - body[0, UP]
    return bool(box[1, UP] > body[1, UP] - _NEAR_TOP * height and size[UP] <= min(size[ACROSS], size[INWARD]))


def is_lid(member: Member) -> bool:
    return member.role is Role.DOOR and member.on_carcass and lies_on_top(member.box, member.layout.box[member.carcass])


def knuckle_radius(body: Array) -> float:
    size = body[1] - body[0]
    return float(min(np.clip(_KNUCKLE_SHARE * size[:UP].max(), *_KNUCKLES), _OF_HEIGHT * size[UP]))


class Knuckles(NamedTuple):
    """The hinge behind a lid. `front` is the side that faces it, and the rest is in that frame."""

    front: Face
    lid: Array
    y: float
    z: float
    radius: float

    def before(self, box: Array) -> Array:
        """The part of a box that leaves it room."""
        local = self.front.local(box)
        local[1, INWARD] = min(local[1, INWARD], self.y - self.radius)
        return self.front.world(local)


def knuckles_of(lid: Member) -> Knuckles | None:
    """A lid has them if its axis lies as far under its edge as within it."""
    origin, across = lid.layout.origin[lid.index], 1 - lid.axis
    front = Face(across, -1 if origin[across] > lid.box[:, across].mean() else 1)
    box, (_, y, z) = front.local(lid.box), front.frame @ origin
    radius = box[1, INWARD] - y
    fits = _EXACT < radius < min(2 * _KNUCKLES[1], lid.extent[across] / 4)
    return Knuckles(front, box, y, z, radius) if fits and abs(box[0, UP] - SEAM - radius - z) < _EXACT else None


def mount_of(member: Member) -> Face:
    """The side of its parent that a fitting stands on."""
    beyond = boxes.beyond(member.box, member.layout.box[member.parent])
    side, axis = np.unravel_index((beyond / np.maximum(member.extent, 1e-9)).argmax(), beyond.shape)
    return Face(int(axis), 2 * int(side) - 1)


def lies_flat(box: Array) -> bool:
    """Whether a handle's box, in the frame of its face, is that of a bail folded down."""
    across, inward, up = box[1] - box[0]
    return bool(inward < _LYING * min(across, up))


class Lid(Hinged):
    """It turns on knuckles just outside the rim, which stay within the body's box."""

    def serves(self, member: Member) -> bool:
        return member.joint == REVOLUTE and is_lid(member) and member.axis != UP

    def face(self, member: Member) -> Face:
        return TOP

    def solid(self, member: Member) -> Array:
        return hinge.before(member.box) if (hinge := knuckles_of(member)) else member.box

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        assert hinge
        motion, swing = super().motion(member, hinge, pinned), abs(float(member.layout.travel[member.index]))
        box, body, origin = member.seen(), member.seen(member.carcass), motion.origin
        if swing > HALF_TURN:  # it hangs down behind the body
            origin[hinge.axis] -= hinge.inward * CLEARANCE
        elif abs(box[hinge] - body[hinge]) < _FLUSH and box[1, INWARD] < body[0, INWARD] + CLEARANCE:
            radius = knuckle_radius(member.layout.box[member.carcass])
            origin[hinge.axis], origin[INWARD] = box[hinge] + hinge.inward * radius, box[1, INWARD] + SEAM + radius
        else:
            return motion
        return motion._replace(origin=origin, travel=swing)


class Flap(Lid):
    """Card that folds at the top of a wall."""

    def serves(self, member: Member) -> bool:
        return super().serves(member) and member.extent[UP] < THICKEST_FLAP

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        assert hinge
        motion, box = super().motion(member, hinge, pinned), member.seen()
        swing = abs(float(member.layout.travel[member.index]))
        if swing <= HALF_TURN:
            motion.origin[hinge.axis], motion.origin[INWARD] = box[hinge], box[1, INWARD]
        return motion._replace(travel=swing)


class Rocking(Mechanism):
    """A lid that tips about its middle."""

    def serves(self, member: Member) -> bool:
        if member.joint != REVOLUTE or member.axis == UP or not is_lid(member):
            return False
        across = 1 - member.axis
        off_centre = abs(member.layout.origin[member.index, across] - member.box[:, across].mean())
        return bool(off_centre < _MIDDLE * member.extent[across])

    def face(self, member: Member) -> Face:
        return TOP

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        layout, index, frame = member.layout, member.index, member.face.frame
        return Motion(frame @ layout.direction[index], frame @ layout.origin[index], abs(float(layout.travel[index])))

    def least_travel(self, member: Member) -> float:
        return _LEAST_ROCKING


class Lifted(Mechanism):
    """Buckets, trays and loose lids, which are taken out upwards."""

    def serves(self, member: Member) -> bool:
        loose = member.on_carcass and (member.role is Role.INTERIOR or is_lid(member))
        return loose and (member.joint == FIXED or (member.joint == PRISMATIC and member.axis == UP))

    def face(self, member: Member) -> Face:
        return TOP

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        body = member.layout.box[member.carcass]
        way = (body[1] - body[0])[:UP].min() / 2 if member.flat else body[1, UP] - member.box[0, UP] + _CLEAR_OF_RIM
        return Motion(OUTWARD, member.seen().mean(0), min(float(way), _LIFTS[1]))

    def least_travel(self, member: Member) -> float:
        return _LIFTS[0] * (member.joint != FIXED)


class Axled(Mechanism):
    """A wheel beside the body, not under it."""

    def serves(self, member: Member) -> bool:
        beside = member.box[:, UP].mean() > member.layout.box[member.carcass, 0, UP]
        return member.role is Role.SUPPORT and member.on_carcass and bool(beside)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        return Motion(member.face.frame[:, member.extent.argmin()], member.seen().mean(0), 0.0)


class Fitting(Mechanism):
    """Handles, latches and controls, on any side of their parent."""

    def serves(self, member: Member) -> bool:
        return member.role in (*GRASPED, Role.FIXTURE) and member.label is not PEDAL

    def face(self, member: Member) -> Face:
        return mount_of(member)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        mount = mount_of(member)
        direction, origin, travel = self._on_mount(member, mount.local(member.box))
        turn = mount.frame @ member.face.frame.T
        return Motion(direction @ turn, origin @ turn, travel)

    @staticmethod
    def _on_mount(member: Member, box: Array) -> Motion:
        middle, size = box.mean(0), box[1] - box[0]
        if member.joint in (CONTINUOUS, SCREW):
            return Motion(OUTWARD, middle, UNSCREWS * size[INWARD] * (member.joint == SCREW))
        if member.joint == PRISMATIC:
            if member.label is LATCH:
                return Motion(AXES[ACROSS], middle, _SLIDE_SHARE * size[ACROSS])
            return Motion(-OUTWARD, middle, PRESS) if member.role is Role.CONTROL else Motion(OUTWARD, middle, size[1])
        if member.label is LATCH:  # it turns on the end that is on its parent
            end = Edge(int(member.layout.centre[member.parent, UP] > member.box[:, UP].mean()), UP)
        elif member.label is HANDLE and lies_flat(box):
            end = Edge(1, UP if size[ACROSS] >= size[UP] else ACROSS)
        else:
            return Motion(-OUTWARD, middle, RIGHT_ANGLE)
        middle[end.axis] = box[end] + end.inward * size[INWARD] / 2
        return Motion(end.inward * (AXES[ACROSS] if end.axis == UP else -AXES[UP]), middle, RIGHT_ANGLE)

    def standoff(self, member: Member) -> float:
        return 2 * PRESS

    def fastens(self, member: Member) -> list[int]:
        if member.label is not LATCH or not member.on_carcass:
            return []
        layout = member.layout
        fronts = (i for i in layout.children(member.parent) if label_of(layout.label[i]).role in FRONTS)
        return [i for i in fronts if boxes.meet(layout.box[i], member.box, -2 * PRESS)]


SHELL = replace(CASING, wall=0.004, door_lap=0.004, mechanisms=(Rocking(), Lid(), Lifted(), Axled(), Fitting()))
FOLDED = replace(SHELL, mechanisms=(Rocking(), Flap(), *SHELL.mechanisms[1:]))
