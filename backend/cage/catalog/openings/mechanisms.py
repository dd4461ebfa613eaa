"""How the parts in a frame move. All of them face the front, though some grips are on the back of their leaf."""

from ...asset import boxes
from ...asset.faces import FRONT, INWARD, UP, Face
from ...asset.layout import CONTINUOUS, FIXED, PRISMATIC, REVOLUTE, SCREW, Layout
from ..labels import DOOR, HANDLE, KNOB, LATCH, LEVER, LID, PANEL, Role
from ..mechanism import Mechanism, Member
from ..settle import Choices, depth_in, misplacement, poses_of
from .framing import GAP, PLANE, is_leaf, leaves_on
from .grips import FLUSH, THROW, is_bolt

_OPENS = (REVOLUTE, PRISMATIC)
_IN_FRAME: Choices = {DOOR: (*_OPENS, FIXED), PANEL: (FIXED, *_OPENS), LID: (REVOLUTE,)}
_ON_LEAF: Choices = {
    LEVER: (REVOLUTE, CONTINUOUS),
    HANDLE: (FIXED, *_OPENS, CONTINUOUS),
    KNOB: (CONTINUOUS, REVOLUTE, SCREW, FIXED),
    LATCH: (PRISMATIC, REVOLUTE, FIXED),
}
_FOLDING: Choices = {DOOR: (REVOLUTE,)}
_LEAST_SWING, _LEAST_TILT = 60.0, 15.0
_ASKEW = 0.005
_LEAST_SLIDE = 0.2  # of its length


def choices_at(layout: Layout, index: int) -> Choices:
    """A leaf that swings may carry one more, which folds."""
    parent = int(layout.parent[index])
    if parent == layout.root:
        return _IN_FRAME
    if not is_leaf(layout, parent):
        return {}
    folds = layout.joint[parent] == REVOLUTE and index <= min(leaves_on(layout, parent), default=index)
    return {**_ON_LEAF, **_FOLDING} if folds else _ON_LEAF


class Framed(Mechanism):
    def serves(self, member: Member) -> bool:
        return member.parent >= 0

    def face(self, member: Member) -> Face:
        return FRONT

    def objection(self, member: Member) -> str | None:
        layout, index = member.layout, member.index
        if text := misplacement(layout, index, choices_at(layout, index)):
            return text
        if member.on_carcass:
            leaves_plane = member.joint == PRISMATIC and abs(layout.direction[index, INWARD]) > _ASKEW
            return "{} slides out of its track in {}" if leaves_plane else None
        leaf = layout.box[member.parent]
        if is_bolt(layout, index):
            stands_out = boxes.beyond(member.box, leaf).max() > THROW + GAP
            return "{} stands too far out of {}" if stands_out else None
        reach = boxes.bounds(member.box, poses_of(layout, index))
        is_astray = boxes.beyond(reach, leaf)[..., PLANE].max() > GAP or boxes.meet(member.box, leaf, 2 * FLUSH)
        if member.role is not Role.DOOR and is_astray:
            return "{} does not keep to the face of {}"
        return "{} runs into {}" if member.joint != FIXED and depth_in(layout, index, leaf) > GAP / 3 else None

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
