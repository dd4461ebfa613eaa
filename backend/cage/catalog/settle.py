"""Labels and joints of a sample, for the kinds that fit their own parts."""

from collections.abc import Callable, Mapping

import numpy as np

from ..asset import boxes
from ..asset.kinematics import FULL_TURN, motion
from ..asset.layout import CONTINUOUS, DEFAULT_PITCH, FIXED, OWN_FIELDS, SCREW, UNKNOWN, Array, Layout
from ..asset.types import JOINT_TYPES
from .labels import Label, label_of

# The labels that may stand in one place, the likeliest first, each with the joint types that it can have there.
Choices = Mapping[Label, tuple[int, ...]]
_STEPS, _THINNEST = 12, 1e-4


def misplacement(layout: Layout, index: int, choices: Choices) -> str | None:
    """Why a part is none of the choices, with a `{}` for it and one for its parent."""
    label, joint = label_of(layout.label[index]), layout.joint[index]
    if label not in choices:
        names = ", ".join(each.name for each in choices) or "nothing more"
        return f"{{}} is a {label.name}, but in a {layout.category.item()}, {{}} can carry {names}"
    if joint not in choices[label]:
        names = " or ".join(JOINT_TYPES[each] for each in choices[label])
        return f"{{}} is {JOINT_TYPES[joint]}, but a {label.name} on {{}} is {names}"
    return None


def fit_settled(
    layout: Layout, pins: Layout, choices_at: Callable[[Layout, int], Choices], fit: Callable[[Layout, Layout], float]
) -> float:
    """Make labels and joint types suit their places and each other, and fit the parts that then do.

    Those whose pins forbid it stay as they were sampled, for their mechanism to object to.
    """
    kept = [layout.root]
    for index in layout.subtree(layout.root)[1:]:
        _settle(layout, pins, index, choices := choices_at(layout, index))
        if layout.parent[index] in kept and not misplacement(layout, index, choices):
            kept.append(index)
    own = layout.subset(kept := sorted(kept))
    oddness = fit(own, pins.subset(kept))
    for name in (*OWN_FIELDS, "ratio"):
        getattr(layout, name)[kept] = getattr(own, name)
    layout.leader[kept] = np.where(own.leader < 0, layout.leader[kept], np.array(kept)[own.leader])
    return oddness


def yield_label(layout: Layout, pins: Layout, label: Label, instead: Label, parents: Array) -> None:
    """Where `parents` carry only one part with a label, a pinned one comes before a sampled one."""
    taken = np.isin(layout.parent, np.intersect1d(layout.parent[pins.label == label.name], parents))
    layout.label[taken & (layout.label == label.name) & (pins.label == UNKNOWN)] = instead.name


def _settle(layout: Layout, pins: Layout, index: int, choices: Choices) -> None:
    label, joint = label_of(layout.label[index]), int(layout.joint[index])
    is_typed = pins.joint[index] >= 0 or not np.isnan(pins.pitch[index])
    if pins.label[index] == UNKNOWN and (label not in choices or (is_typed and joint not in choices[label])):
        label = next((each for each, joints in choices.items() if joint in joints), next(iter(choices), label))
    if label in choices and not is_typed:
        moves = pins.aimed[index] or pins.pivoted[index]
        possible = [each for each in choices[label] if each != FIXED or not moves]
        suiting = [each for each in possible if each in label.joints] or possible
        joint = joint if joint in suiting else suiting[0]
    layout.label[index], layout.joint[index] = label.name, joint
    layout.pitch[index] = DEFAULT_PITCH if joint == SCREW else np.nan


def poses_of(layout: Layout, index: int) -> Array:
    """Some poses of a part against its parent, from closed to open."""
    joint = layout.joint[index]
    values = np.linspace(0, FULL_TURN if joint == CONTINUOUS else np.nan_to_num(layout.travel[index]), _STEPS)
    return motion(joint, layout.direction[index], layout.origin[index], values, layout.pitch[index])


def depth_in(layout: Layout, index: int, box: Array) -> float:
    """How much deeper into a box a part gets as it opens than it is when closed."""
    pose = poses_of(layout, index)
    own, other = (np.broadcast_to(each, (_STEPS, 2, 3)) for each in (layout.box[index], box))
    depths = boxes.penetration(own, pose, other, np.broadcast_to(np.eye(4), pose.shape))
    return float(depths.max() - max(depths[0], 0))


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
    low, high = np.sort(box, 0)
    layout.box[index] = pins.box[index] if pins.boxed[index] else (low, np.maximum(high, low + _THINNEST))
    return layout.box[index]


def follow(layout: Layout, pins: Layout, index: int, leader: int, ratio: float | None = None) -> None:
    """Couple a joint that its pins leave free, so that both open together. Without a `ratio`, both open fully."""
    own, theirs = layout.travel[[index, leader]]
    is_free = pins.leader[index] < 0 and layout.leader[leader] < 0
    if not np.isnan(pins.travel[[index, leader]]).any():  # then the follower's range must hold all of its way
        is_free &= not ratio or abs(own) >= ratio * abs(theirs)
    if is_free and layout.joint[index] == layout.joint[leader] == CONTINUOUS:
        layout.leader[index], layout.ratio[index] = leader, 1.0
    elif is_free and own and theirs:
        ratio = np.copysign(ratio or own / theirs, own * theirs)
        layout.leader[index], layout.ratio[index], layout.travel[index] = leader, ratio, ratio * theirs
