"""How the parts of a tap move."""

import numpy as np

from ...asset import boxes
from ...asset.boxes import along
from ...asset.faces import ACROSS, UP, Face
from ...asset.layout import CONTINUOUS, FIXED, PRISMATIC, REVOLUTE, SCREW, Array, Layout
from ..labels import BUTTON, HANDLE, KNOB, LEVER, SPOUT
from ..mechanism import Mechanism, Member
from ..settle import Choices, misplacement, poses_of
from ..stem import Stem
from .form import UPWARD, Form, facing, form_of, outlet_of, riser_of, spouts_of, valves_of

TURNS = (REVOLUTE, CONTINUOUS, SCREW)
_ON_BODY: Choices = {
    LEVER: (REVOLUTE, CONTINUOUS),
    KNOB: TURNS,
    SPOUT: (FIXED, REVOLUTE, CONTINUOUS),
    HANDLE: (*TURNS, FIXED),
    BUTTON: (PRISMATIC,),
}
_MOST_VALVES = 4
_LEAST_TURN = 15.0
_STRAY = 0.1  # of its radius, that a hub may leave its axis


def choices_at(layout: Layout, index: int) -> Choices:
    """Only the body carries parts: one spout, and a few valves."""
    if layout.parent[index] != layout.root:
        return {}
    has_spout = any(other < index for other in spouts_of(layout))
    is_full = sum(other < index for other in valves_of(layout)) >= _MOST_VALVES
    return {label: joints for label, joints in _ON_BODY.items() if not (has_spout if label is SPOUT else is_full)}


def _keeps_to(pose: Array, foot: Array, axis: Array, radius: float) -> bool:
    """Whether a hub stays on its axis through these poses."""
    ends = np.array([foot, foot + 2 * radius * axis])
    moved = ends @ pose[:, :3, :3].swapaxes(1, 2) + pose[:, None, :3, 3]
    return bool(np.abs(np.cross(moved - foot, axis)).max() < _STRAY * radius)


class Valve(Mechanism):
    def serves(self, member: Member) -> bool:
        return member.parent >= 0

    def face(self, member: Member) -> Face:
        return facing(member.layout, member.index)

    def objection(self, member: Member) -> str | None:
        layout, index = member.layout, member.index
        if text := misplacement(layout, index, choices_at(layout, index)):
            return text
        if any(misplacement(layout, other, choices_at(layout, other)) for other in layout.children(layout.root)):
            return None  # that one was not fitted, and may have changed places with this
        return None if member.joint == FIXED or self._stays_seated(member) else "{} comes off its seat on {}"

    def _stays_seated(self, member: Member) -> bool:
        """Whether it turns or slides on its hub's axis, or else only lifts."""
        stem = Stem(member.box, member.face, member.layout.origin[member.index])
        pose = poses_of(member.layout, member.index)
        if _keeps_to(pose, stem.foot, stem.out, stem.radius):
            return True
        lowest = (boxes.bounds(member.box, pose) @ stem.out).min()
        tilts = member.joint == REVOLUTE and stem.has_arm and member.axis == stem.side
        return bool(tilts and lowest > stem.foot @ stem.out - _STRAY * stem.radius)

    def least_travel(self, member: Member) -> float:
        return _LEAST_TURN * (member.joint == REVOLUTE)


class Spout(Valve):
    def serves(self, member: Member) -> bool:
        return member.label is SPOUT

    def face(self, member: Member) -> Face:
        return UPWARD

    def _stays_seated(self, member: Member) -> bool:
        pose = poses_of(member.layout, member.index)
        return _keeps_to(pose, riser_of(member.box), UPWARD.normal, member.extent[ACROSS] / 2)

    def solid(self, member: Member) -> Array:
        """The riser turns on the spot, so only the arch can meet a valve."""
        rises = form_of(member.layout) in (Form.SIDED, Form.DECK)
        return along(member.box, UP, outlet_of(member.box), member.box[1, UP]) if rises else member.box


MECHANISMS = (Spout(), Valve())
