"""Bins that tilt out on their lower edge, as in a shoe cabinet."""

from ...asset.faces import LOWER, Edge
from ..labels import Role
from ..mechanism import Member, Motion, Pinned
from .hinged import Hinged

_TILT, _LEAST_TILT = 45.0, 30.0


class Tilting(Hinged):
    roles = (Role.DRAWER,)
    cells = ()

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        found = super().motion(member, hinge, pinned)
        return found._replace(travel=_TILT) if hinge == LOWER else found

    def least_travel(self, member: Member) -> float:
        return _LEAST_TILT


MECHANISM = Tilting()
