"""How the parts of a tap move."""

from ...asset.boxes import along
from ...asset.faces import UP, Face
from ...asset.layout import REVOLUTE, Array
from ..labels import SPOUT
from ..mechanism import Mechanism, Member
from .form import UPWARD, Form, facing, form_of, outlet_of

_LEAST_TURN = 15.0


class Valve(Mechanism):
    def serves(self, member: Member) -> bool:
        return member.parent >= 0

    def face(self, member: Member) -> Face:
        return facing(member.layout, member.index)

    def least_travel(self, member: Member) -> float:
        return _LEAST_TURN * (member.joint == REVOLUTE)


class Spout(Valve):
    def serves(self, member: Member) -> bool:
        return member.label is SPOUT

    def face(self, member: Member) -> Face:
        return UPWARD

    def solid(self, member: Member) -> Array:
        """The riser turns on the spot, so only the arch can meet a valve."""
        rises = form_of(member.layout) in (Form.SIDED, Form.DECK)
        return along(member.box, UP, outlet_of(member.box), member.box[1, UP]) if rises else member.box


MECHANISMS = (Spout(), Valve())
