"""Drawers, racks and trays that are pulled out."""

import numpy as np

from ...asset.boxes import along, meet, span
from ...asset.faces import INWARD, Edge, Face
from ...asset.layout import PRISMATIC, Array
from ..hardware import slides
from ..hardware.site import Site
from ..joinery import Joiner
from ..kit import Kit
from ..labels import DRAWER, Role
from ..materials import PLASTIC_DENSITY
from ..measures import BEHIND_DRAWER, GAP, PLAY, THICKEST_FRONT
from ..mechanism import OUTWARD, Mechanism, Member, Motion, Pinned
from ..sketch import OUT, Rect, Row

_LEAST_PULL, _USUAL_PULL = 0.5, (0.7, 0.88)  # shares of the depth
_FRONT_SHARE = 0.2  # of the carcass's depth
_RUNNER_LAP, RUNNER_HEIGHT, _WIDEST_RUNNER, _BRACKET = 0.012, 0.01, 0.14, 0.04


class Drawer(Mechanism):
    joints = (PRISMATIC,)
    cells: tuple[str, ...] = ("drawer",)

    def sample(self, joiner: Joiner, area: Rect, cell: str) -> None:
        add_drawer(joiner, area)

    def face(self, member: Member) -> Face:
        if member.role not in (Role.DRAWER, Role.INTERIOR):
            return super().face(member)
        layout, index, axis = member.layout, member.index, member.axis
        return Face(axis, 1 if layout.direction[index, axis] * layout.travel[index] > 0 else -1)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        near, far = member.face.local(self.solid(member))
        least, most = (share * (far[INWARD] - near[INWARD]) for share in _USUAL_PULL)
        return Motion(OUTWARD, (near + far) / 2, min(max(abs(member.layout.travel[member.index]), least), most))

    def least_travel(self, member: Member) -> float:
        return _LEAST_PULL * self.length_along_joint(member)

    def length_along_joint(self, member: Member) -> float:
        low, high = self.solid(member)
        return float(np.abs(member.layout.direction[member.index]) @ (high - low))

    def solid(self, member: Member) -> Array:
        """A mere front gets a box to the back of the carcass, or halfway to a part that is in the way."""
        if not is_front_only(member):
            return member.box
        front, others = member.seen(), member.face.local(member.layout.box[member.layout.children(member.parent)])
        behind = along(front, INWARD, front[1, INWARD], member.seen(member.carcass)[1, INWARD] - BEHIND_DRAWER)
        in_the_way = others[meet(others, behind, GAP), 0, INWARD]
        far = np.min((in_the_way + front[1, INWARD]) / 2 - GAP, initial=behind[1, INWARD])
        return member.face.world(along(front, INWARD, front[0, INWARD], max(far, front[1, INWARD] + GAP)))

    def hardware(self, kit: Kit, member: Member, room: Array | None, slot: str) -> None:
        runners(kit, member.box, room, slot)

    def hang(self, site: Site) -> None:
        slides.runners(site)


def is_front_only(member: Member) -> bool:
    """Whether a drawer's box is that of its front alone, as blockouts often have it."""
    if not (member.role is Role.DRAWER and member.joint == PRISMATIC and member.on_carcass):
        return False
    (near, far), (front, back) = member.layout.box[[member.index, member.carcass], :, member.face.axis].tolist()
    return bool(far - near <= min(THICKEST_FRONT, _FRONT_SHARE * (back - front)))


def runners(kit: Kit, box: Array, room: Array | None, slot: str) -> None:
    """A rail under each side of a box. Where the wall is far away, a bracket from the back stands in."""
    if room is None:
        return
    top = box[0, 2] - 1.01 * PLAY
    for left, right in ((room[0, 0], box[0, 0] + _RUNNER_LAP), (box[1, 0] - _RUNNER_LAP, room[1, 0])):
        near = box[0, 1] if right - left < _WIDEST_RUNNER else box[1, 1] - _BRACKET
        rail = span(left, right, near, room[1, 1], max(top - RUNNER_HEIGHT, room[0, 2]), top)
        kit.box(rail, slot, density=PLASTIC_DENSITY)


def add_drawer(joiner: Joiner, area: Rect, setback: float = 0.0) -> None:
    near, middle = joiner.surface + setback, area.at(0, 0.5)[1]
    depth = (joiner.sketch.depth / 2 - near) * joiner.depth_share
    box, cell = area.box(near, near + depth), "inside" if setback else "drawer"
    index = joiner.sketch.add(Row(0, DRAWER, *box, PRISMATIC, OUT, None, depth * joiner.pull_share, cell))
    height = max(area.top - joiner.margin, middle) if joiner.drawer_high else middle
    joiner.level_handles(index, area, height, near, joiner.handle_count(DRAWER))


MECHANISM = Drawer()
