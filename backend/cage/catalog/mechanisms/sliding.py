"""Doors that slide along their face, and trays that slide across a drawer."""

import numpy as np

from ...asset.faces import ACROSS, INWARD, Edge, Face
from ...asset.layout import PRISMATIC
from ..hardware.site import Site
from ..hardware.slides import tracks
from ..joinery import Joiner
from ..labels import DOOR, HANDLE, Role
from ..measures import CLEARANCE, TRACK
from ..mechanism import AXES, Member, Motion, Pinned
from ..sketch import Rect, Row
from .drawer import Drawer

_LEAST_SLIDE, _USUAL_SLIDE = 0.35, (0.6, 0.92)  # shares of the width
_DOOR_STOP, _TRAY_STOP = 0.02, 0.038


class Sliding(Drawer):
    """With a direction that is pinned out of its face, such a part is pulled as a drawer is."""

    cells = ("sliding",)
    on_track = True

    def serves(self, member: Member) -> bool:
        stowed = member.role is Role.INTERIOR and not member.on_carcass
        return member.joint == PRISMATIC and (member.role is Role.DOOR or stowed)

    def sample(self, joiner: Joiner, area: Rect, cell: str) -> None:
        """Two doors on two tracks, with flush pulls at their outer edges."""
        rng, sketch = joiner.rng, joiner.sketch
        rear, share, pulls = rng.randrange(2), rng.uniform(0.5, 0.92), joiner.handle_count(DOOR)
        for side in range(2):
            leaf = area.portion(side / 2, side / 2 + 0.5, 0, 1)
            near = joiner.surface + (joiner.thickness + 0.025) * (side == rear)
            box = leaf.box(near, near + joiner.thickness)
            index = sketch.add(Row(0, DOOR, *box, PRISMATIC, (1 - 2 * side, 0, 0), None, leaf.width * share, cell))
            if pulls:
                pull = Rect.around(*leaf.at(0.1 + 0.8 * side, 0.5), 0.028, min(0.12, leaf.height / 2))
                sketch.add(Row(index, HANDLE, *pull.box(near - 0.003, near)))

    def face(self, member: Member) -> Face:
        thinnest = member.thinnest_side()
        return thinnest if thinnest.axis == member.axis == INWARD else member.thinnest_side(never=member.axis)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        """Towards the side that has more room."""
        layout, index = member.layout, member.index
        axis = int(np.abs(member.face.frame @ layout.direction[index]).argmax()) if pinned.direction else ACROSS
        if axis == INWARD:
            return super().motion(member, hinge, pinned)
        box, limits = member.seen(), member.seen(member.parent)
        rooms, width = (box[0, axis] - limits[0, axis], limits[1, axis] - box[1, axis]), box[1, axis] - box[0, axis]
        room = max(rooms) - (_DOOR_STOP if member.flat else _TRAY_STOP)
        wanted = min(max(abs(layout.travel[index]), _USUAL_SLIDE[0] * width), _USUAL_SLIDE[1] * width)
        overhangs = member.flat and room <= width / 2  # a door with no room on its carcass slides past its edge
        direction = AXES[axis] if rooms[1] > rooms[0] else -AXES[axis]
        return Motion(direction, box.mean(0), wanted if overhangs else min(wanted, room))

    def least_travel(self, member: Member) -> float:
        return _LEAST_SLIDE * self.length_along_joint(member)

    def standoff(self, member: Member) -> float:
        """The outer one of two doors runs in front of the inner."""
        return float(member.extent.min()) + TRACK + CLEARANCE if member.flat else 0.0

    def hang(self, site: Site) -> None:
        tracks(site)


MECHANISM = Sliding()
