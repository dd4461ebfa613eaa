"""Bins that tilt out on their lower edge, as in a shoe cabinet."""

from ...asset.faces import LOWER, Edge
from ..joinery import Joiner
from ..labels import DRAWER, Role
from ..mechanism import Member, Motion, Pinned
from ..sketch import Rect
from .hinged import Hinged, add_door

_TILT, _LEAST_TILT = 45.0, 30.0


class Tilting(Hinged):
    roles = (Role.DRAWER,)
    cells = ("tilt",)

    def sample(self, joiner: Joiner, area: Rect, cell: str) -> None:
        index, rows = add_door(joiner, area, "down", label=DRAWER), joiner.sketch.rows
        rows[index] = rows[index]._replace(travel=_TILT)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        found = super().motion(member, hinge, pinned)
        return found._replace(travel=_TILT) if hinge == LOWER else found

    def least_travel(self, member: Member) -> float:
        return _LEAST_TILT


MECHANISM = Tilting()
