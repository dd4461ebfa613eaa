"""Matching a whole donor to a layout, for kinds whose parts suit only their own body, as a round bin's lid does."""

import numpy as np

from ...asset.layout import FIXED, REVOLUTE, Array, Layout
from ...catalog.labels import Role
from ...catalog.mechanism import Member
from ...catalog.structure import Structure

_MOST_APART, _MOST_STRETCH, _ALIGNED = 0.3, 2.0, 0.9  # the first is a share of the body
_THINNEST = 0.25  # of the body's length: a thinner side is measured against this
_UNLIKE = 1e3


def _size(layout: Layout) -> Array:
    size = layout.extent[layout.root]
    return np.maximum(size, _THINNEST * size.max())


def _placed(member: Member, points: Array) -> Array:
    return (points - member.layout.centre[member.layout.root]) / _size(member.layout)


def _distance(theirs: Member, ours: Member) -> float:
    """How far their boxes and hinges are apart, if they are of one sort and open the same way."""
    both = theirs, ours
    if len({(each.label.like or each.label, each.joint, each.on_carcass) for each in both}) > 1:
        return _UNLIKE
    apart = np.abs(_placed(theirs, theirs.box) - _placed(ours, ours.box)).max()
    if ours.joint == FIXED:
        return float(apart)
    one, other = (each.layout.direction[each.index] for each in both)
    sense = np.prod([each.layout.travel[each.index] for each in both]) * (one @ other)
    if abs(one @ other) < _ALIGNED or (ours.role is Role.DOOR and sense < 0):
        return _UNLIKE
    if ours.joint == REVOLUTE:
        pivots = [_placed(each, each.layout.origin[each.index]) for each in both]
        apart = max(apart, np.linalg.norm(np.cross(pivots[0] - pivots[1], other)))
    return float(apart)


def counterparts(theirs: Structure, ours: Structure) -> dict[int, int] | None:
    """Their part for each of ours; None unless the two bodies carry the same parts in about the same places.

    What sits on another part may go without one.
    """
    from scipy.optimize import linear_sum_assignment

    stretch = _size(theirs.layout) / _size(ours.layout)
    if len(theirs.carcasses + ours.carcasses) > 2 or stretch.max() > _MOST_STRETCH * stretch.min():
        return None
    found = {ours.root: theirs.root}
    for parent in ours.layout.subtree(ours.root):
        own, other = ours.layout.children(parent), theirs.layout.children(found[parent]) if parent in found else []
        cost = np.array([[_distance(theirs.members[j], ours.members[i]) for j in other] for i in own])
        rows, columns = linear_sum_assignment(cost.reshape(len(own), len(other)))
        pairs = {own[a]: other[b] for a, b in zip(rows, columns, strict=True) if cost[a, b] < _MOST_APART}
        if parent == ours.root and not len(own) == len(other) == len(pairs):
            return None
        found |= pairs
    return found
