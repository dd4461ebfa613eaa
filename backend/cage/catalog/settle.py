"""Labels and joints of a sample, for the kinds that fit their own parts."""

from collections.abc import Mapping

import numpy as np

from ..asset.layout import CONTINUOUS, DEFAULT_PITCH, FIXED, SCREW, UNKNOWN, Array, Layout
from ..asset.types import JOINT_TYPES
from ..errors import CageError
from .labels import Label, label_of

# The labels that may stand in one place, the likeliest first, each with the joint types that it can have there.
Choices = Mapping[Label, tuple[int, ...]]


def settle(layout: Layout, pins: Layout, index: int, choices: Choices, place: str) -> Label:
    """Make a part's label and joint type suit its place and each other. Pins that cannot are refused."""
    label, joint = label_of(layout.label[index]), int(layout.joint[index])
    is_typed = pins.joint[index] >= 0 or not np.isnan(pins.pitch[index])
    if pins.label[index] == UNKNOWN and (label not in choices or (is_typed and joint not in choices[label])):
        label = next((each for each, joints in choices.items() if joint in joints), next(iter(choices), label))
    if label not in choices:
        names = ", ".join(each.name for each in choices)
        raise CageError(f"{place} cannot carry a {label.name}; it takes {names or 'no parts'}")
    joints = choices[label]
    if is_typed and joint not in joints:
        names = " or ".join(JOINT_TYPES[each] for each in joints)
        raise CageError(f"a {label.name} on {place} cannot be {JOINT_TYPES[joint]}; it is {names}")
    if not is_typed:
        moves = pins.aimed[index] or pins.pivoted[index]
        suiting = [each for each in joints if each in label.joints] or list(joints)
        suiting = [each for each in suiting if each != FIXED or not moves] or [each for each in joints if each != FIXED]
        joint = joint if joint in suiting else suiting[0]
    layout.label[index], layout.joint[index] = label.name, joint
    layout.pitch[index] = DEFAULT_PITCH if joint == SCREW else np.nan
    return label


def set_joint(layout: Layout, pins: Layout, index: int, direction: Array, origin: Array, travel: float) -> None:
    """A joint that opens by `travel` about or along `direction`, in the signs that its pins have chosen."""
    if pins.aimed[index]:
        travel *= -1 if direction @ pins.direction[index] < 0 else 1
    else:
        layout.direction[index] = -direction if pins.travel[index] < 0 else direction
    layout.origin[index] = pins.origin[index] if pins.pivoted[index] else origin
    layout.travel[index] = travel if np.isnan(pins.travel[index]) else pins.travel[index]


def put(layout: Layout, pins: Layout, index: int, box: Array) -> Array:
    """Give a part this box unless it has a pinned one. Returns the one that it has."""
    layout.box[index] = pins.box[index] if pins.boxed[index] else np.sort(box, 0)
    return layout.box[index]


def follow(layout: Layout, pins: Layout, index: int, leader: int, ratio: float | None = None) -> None:
    """Couple a joint that its pins leave free, so that both open together. Without a `ratio`, both open fully."""
    is_free = pins.leader[index] < 0 and layout.leader[leader] < 0 and np.isnan(pins.travel[index])
    own, theirs = layout.travel[[index, leader]]
    if is_free and layout.joint[index] == layout.joint[leader] == CONTINUOUS:
        layout.leader[index], layout.ratio[index] = leader, 1.0
    elif is_free and own and theirs:
        ratio = np.copysign(ratio or own / theirs, own * theirs)
        layout.leader[index], layout.ratio[index], layout.travel[index] = leader, ratio, ratio * theirs
