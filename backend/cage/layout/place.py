"""Carry a sampled layout to where the request's pins are."""

import numpy as np

from ..asset.layout import DEFAULT_PITCH, FIXED, PRISMATIC, SCREW, UNKNOWN, Array, Layout
from ..catalog.kinds import kind_of

_ALONG = 0.9  # an axis says nothing of where it is in a direction that it follows this closely
_STIFFNESS, _STRETCHES = 0.06, (0.3, 4)  # pins that span less than this share of the body hardly stretch it


def _pivots(layout: Layout, pins: Layout) -> Array:
    """The coordinates of pinned origins that say where an axis is; NaN for the others."""
    axis = np.where(np.isnan(pins.direction), layout.direction, pins.direction)
    joint = np.where(pins.joint < 0, layout.joint, pins.joint)
    return np.where((np.abs(axis) > _ALONG) | ((joint == FIXED) | (joint == PRISMATIC))[:, None], np.nan, pins.origin)


def place(sample: Layout, pins: Layout) -> Layout:
    """Scale and shift each axis so that the sample best fits the pins, then set the pinned values."""
    root, boxed = pins.root, pins.boxed
    if boxed[root]:
        ours, theirs = sample.box[root], pins.box[root]
    else:
        ours, theirs = (
            np.concatenate([a.box.reshape(-1, 3), b])
            for a, b in ((sample, sample.origin), (pins, _pivots(sample, pins)))
        )
    scale, offset = np.where(np.isnan(pins.size), 1.0, pins.size / sample.size), np.zeros(3)
    for axis in range(3):
        seen = ~np.isnan(theirs[:, axis])
        if seen.any():
            x, y = ours[seen, axis], theirs[seen, axis]
            if np.isnan(pins.size[axis]):
                prior = (_STIFFNESS * sample.size[axis]) ** 2
                scale[axis] = np.clip(
                    ((x - x.mean()) @ (y - y.mean()) + prior) / (x.var() * len(x) + prior), *_STRETCHES
                )
            offset[axis] = y.mean() - scale[axis] * x.mean()
        elif np.isnan(pins.size[axis]) and pins.kind and (limits := kind_of(pins).limits):
            scale[axis] = np.clip(sample.size[axis], limits[0][axis], limits[1][axis]) / sample.size[axis]
    layout = sample.moved(scale, offset)
    layout.briefs, layout.cell = pins.briefs.copy(), pins.cell.copy()
    for index in layout.subtree(root)[1:]:
        if boxed[index]:
            carry(layout, index, pins.box[index])
    layout.label = np.where(pins.label == UNKNOWN, layout.label, pins.label)
    layout.joint = np.where(pins.joint < 0, np.where(np.isnan(pins.pitch), layout.joint, SCREW), pins.joint)
    layout.joint[root] = FIXED
    layout.category = layout.category if pins.category == UNKNOWN else pins.category
    layout.leader, layout.ratio = pins.leader.copy(), pins.ratio.copy()
    layout.direction[np.abs(layout.direction).sum(1) < 0.5] = (0, -1, 0)
    flip = np.where((layout.direction * pins.direction).sum(1) < 0, -1.0, 1.0)
    layout.direction *= np.where(pins.travel * layout.travel < 0, -1.0, 1.0)[:, None]
    layout.travel *= flip
    layout.pitch = np.where(layout.joint == SCREW, DEFAULT_PITCH, np.nan)
    keep_pins(layout, pins)
    return layout


def keep_pins(layout: Layout, pins: Layout) -> None:
    for name in ("box", "direction", "origin", "travel", "pitch"):
        setattr(layout, name, np.where(np.isnan(getattr(pins, name)), getattr(layout, name), getattr(pins, name)))


def carry(layout: Layout, index: int, box: Array) -> None:
    """Move a part to `box`; its axis and its children keep their places on it."""
    old, members = layout.box[index].copy(), layout.subtree(index)

    def mapped(points: Array) -> Array:
        inside = np.clip(points, *old)
        return box[0] + (inside - old[0]) / (old[1] - old[0]) * (box[1] - box[0]) + points - inside

    centres = layout.centre[members]
    shift = mapped(centres) - centres
    hinge = mapped(layout.origin[index])
    layout.box[members] += shift[:, None]
    layout.origin[members] += shift
    layout.box[index], layout.origin[index] = box, hinge


def stand(layout: Layout, pins: Layout) -> Layout:
    """Centre the body and put the asset on the floor, on each axis that no pin fixes."""
    offset = -layout.centre[layout.root]
    offset[2] = -layout.box[:, 0, 2].min()
    free = np.isnan(_pivots(layout, pins)).all(0) & ~pins.boxed.any()
    result = layout.moved(1.0, np.where(free, offset, 0.0))
    result.origin = np.where(np.isnan(pins.origin), result.origin, pins.origin)
    result.size = result.extent[result.root]
    return result
