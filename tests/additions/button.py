"""An example of a mechanism: a control that is pushed in."""

from ...asset.faces import Edge
from ...asset.layout import PRISMATIC
from ..labels import Role
from ..mechanism import OUTWARD, Mechanism, Member, Motion, Pinned


class Button(Mechanism):
    joints = (PRISMATIC,)
    roles = (Role.CONTROL,)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        return Motion(-OUTWARD, member.seen().mean(0), 0.004)


MECHANISM = Button()
