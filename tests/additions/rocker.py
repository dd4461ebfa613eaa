"""An example of a mechanism: a switch that rocks about its middle."""

from ...asset.faces import ACROSS, Edge
from ...asset.layout import REVOLUTE
from ..labels import Role
from ..mechanism import AXES, Mechanism, Member, Motion, Pinned


class Rocker(Mechanism):
    joints = (REVOLUTE,)
    roles = (Role.CONTROL,)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        return Motion(AXES[ACROSS], member.seen().mean(0), 2.0)


MECHANISM = Rocker()
