"""How the parts in a frame move. All of them face the front, though some grips are on the back of their leaf."""

from ...asset.faces import FRONT, UP, Face
from ...asset.layout import PRISMATIC, REVOLUTE
from ..labels import Role
from ..mechanism import Mechanism, Member
from .framing import GAP

_LEAST_SWING, _LEAST_TILT = 60.0, 15.0
_LEAST_SLIDE = 0.2  # of its length


class Framed(Mechanism):
    def serves(self, member: Member) -> bool:
        return member.parent >= 0

    def face(self, member: Member) -> Face:
        return FRONT

    def standoff(self, member: Member) -> float:
        return GAP


class Hung(Framed):
    on_edge = True

    def serves(self, member: Member) -> bool:
        return member.role is Role.DOOR and member.joint == REVOLUTE and member.on_carcass

    def least_travel(self, member: Member) -> float:
        return _LEAST_SWING if member.axis == UP else _LEAST_TILT


class Gliding(Framed):
    on_track = True

    def serves(self, member: Member) -> bool:
        return member.role is Role.DOOR and member.joint == PRISMATIC

    def least_travel(self, member: Member) -> float:
        return _LEAST_SLIDE * float(member.extent[member.axis])


MECHANISMS = (Hung(), Gliding(), Framed())
