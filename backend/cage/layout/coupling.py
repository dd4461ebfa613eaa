"""Joints that follow others: their types, and ranges that keep to their ratios."""

from collections.abc import Iterator

import numpy as np

from ..asset.kinematics import leaders
from ..asset.layout import CONTINUOUS, REVOLUTE, SCREW, Array, Layout
from ..catalog.labels import Role, label_of, playing


def _groups(layout: Layout) -> Iterator[tuple[Array, Array]]:
    """For each joint that others follow: itself and then they, and each one's ratio to it."""
    if layout.leader.max() < 0:
        return
    leader, ratio = leaders(layout)
    for first in sorted(set(leader[layout.leader >= 0].tolist())):
        members = np.array([first, *np.flatnonzero((leader == first) & (layout.leader >= 0))])
        yield members, ratio[members]


def pin_types(pins: Layout) -> None:
    """A ratio means nothing without the units of both joints, so their types are settled before sampling: by the
    label, or else as a partner's.
    """
    for members, _ in _groups(pins):
        given = pins.joint[members] >= 0
        for index in members[~given]:
            pins.joint[index] = (
                (label_of(pins.label[index]).usual_motion or -1) if np.isnan(pins.pitch[index]) else SCREW
            )
        joints = pins.joint[members]
        joints[joints < 0] = [*joints[joints >= 0], REVOLUTE][0]
        if joints[0] == CONTINUOUS and (joints != CONTINUOUS).any():  # an endless turn cannot drive a limited joint
            joints[slice(None) if given[0] else 0] = CONTINUOUS if given[0] else REVOLUTE
        pins.joint[members] = joints


def couple(layout: Layout, pins: Layout) -> Array:
    """Shorten coupled ranges until they agree, and turn free axes so that all open together. Returns the ranges that
    pins decide.
    """
    locked = ~np.isnan(pins.travel)
    for members, ratio in _groups(layout):
        limited = layout.joint[members] != CONTINUOUS
        members, ratio = members[limited], ratio[limited]
        if not len(members):
            continue
        aimed, pinned = pins.aimed[members], locked[members]
        asked = layout.travel[members] / ratio  # of the leader, by each member
        dials = (playing(layout, Role.CONTROL) & (layout.joint == REVOLUTE))[members]  # these turn as far as is needed
        deciding = asked[pinned] if pinned.any() else asked if dials.all() else asked[~dials]
        sign = np.sign([*asked[pinned], *asked[aimed], asked[0]][0])
        travel = sign * (np.maximum(sign * deciding, 0) if pinned.any() else np.abs(deciding)).min()
        layout.direction[members[(asked * travel < 0) & ~aimed & ~pinned]] *= -1
        layout.travel[members[~pinned]] = travel * ratio[~pinned]
        locked[members] = pinned.any()
    return locked
