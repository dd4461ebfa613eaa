"""A drawer in the top of another. The outer front is in its way, so it is pushed back to show what lies below."""

from ...asset.faces import INWARD, Edge
from ...asset.layout import PRISMATIC
from ..labels import Role, label_of
from ..mechanism import OUTWARD, Member, Motion, Pinned
from .drawer import Drawer

BEHIND = 0.018  # from the end of its way to the outside of the outer drawer's back


class InnerDrawer(Drawer):
    cells = ()

    def serves(self, member: Member) -> bool:
        layout, outer = member.layout, member.parent
        within = not member.on_carcass and label_of(layout.label[outer]).role is Role.DRAWER
        return within and member.role is Role.DRAWER and member.joint == layout.joint[outer] == PRISMATIC

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        box = member.seen()
        return Motion(-OUTWARD, box.mean(0), max(member.seen(member.parent)[1, INWARD] - BEHIND - box[1, INWARD], 0))


MECHANISM = InnerDrawer()
