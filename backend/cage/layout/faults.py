"""What a carpenter would not accept."""

from typing import NamedTuple

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.faces import part_faces
from ..asset.kinematics import apply, motion
from ..asset.layout import Array, Layout
from ..asset.sweep import TOUCH, Sweep

LEAST_SWING = 75.0
LEAST_PULL = 0.5
_FLOATING = 0.012  # of the body's diagonal


class Fault(NamedTuple):
    """`text` has a `{}` for each part. `at_rest` faults lie in the closed boxes alone."""

    parts: tuple[int, ...]
    text: str
    at_rest: bool = False


def floating(layout: Layout) -> Array:
    """Which parts are apart from their parent."""
    apart = np.linalg.norm(np.minimum(boxes.common(layout.box, layout.box[layout.parent]), 0), axis=-1)
    slack = _FLOATING * np.linalg.norm(layout.extent[layout.root])
    tracked = (layout.label == ids.DOOR) & (layout.joint == ids.PRISMATIC)  # the outer one of two sliding doors
    return (layout.parent >= 0) & (apart > slack + tracked * (layout.extent.min(1) + 0.008))


def short(layout: Layout) -> Array:
    """Which doors swing less than 75 degrees, and which drawers, racks and sliding doors too little."""
    travel, length = np.abs(layout.travel), np.abs(layout.direction * layout.extent).sum(1)
    opens = np.isin(layout.label, (ids.DOOR, ids.DRAWER)) | (layout.parent == layout.root)
    least = np.where(
        layout.joint == ids.REVOLUTE, LEAST_SWING, length * np.where(layout.label == ids.DOOR, 0.35, LEAST_PULL)
    )
    return opens & np.isin(layout.joint, (ids.REVOLUTE, ids.PRISMATIC)) & (travel < least - 1e-6)


def resting_faults(layout: Layout, boxed: Array) -> list[Fault]:
    """Parts that overlap, float, stick out of the body's sides or have been squeezed to nothing."""
    parent, index = layout.parent, np.arange(layout.count)
    related = (parent[:, None] == index) | (parent == index[:, None]) | (parent < 0) | (parent < 0)[:, None]
    overlapping = boxes.meet(layout.box[:, None], layout.box[None], TOUCH) & ~related & (index[:, None] < index)
    faults = [Fault((a, b), "{} and {} overlap when closed", True) for a, b in np.argwhere(overlapping).tolist()]
    faults += [
        Fault((i, int(parent[i])), "{} does not touch {}", True) for i in np.flatnonzero(floating(layout)).tolist()
    ]
    least = np.select(
        [layout.label == ids.DOOR, layout.label == ids.DRAWER, layout.label == ids.KNOB], [0.06, 0.04, 0.012], 0.006
    )
    sizes = np.sort(layout.extent, 1)
    thinnest = np.where(layout.label == ids.DRAWER, sizes[:, 0], sizes[:, 1])
    squeezed = ((thinnest < least) | (sizes[:, 0] < 0.001)) & ~boxed & (parent >= 0)
    return faults + [Fault((i,), "there is no room for {}") for i in np.flatnonzero(squeezed).tolist()]


def moving_faults(layout: Layout, swept: Sweep, locked: Array) -> list[Fault]:
    """Joints that clash, open too little, turn about the wrong place or swing into the body."""
    faults = [Fault(pair, "{} runs into {}") for pair in swept.clashes]
    for i in np.flatnonzero(short(layout) & ~locked).tolist():
        blocker = swept.blockers.get(i, -1)
        faults.append(
            Fault((i, blocker), "{} is stopped short by {}")
            if blocker >= 0
            else Fault((i,), "{} cannot open far enough")
        )
    doors = np.flatnonzero((layout.label == ids.DOOR) & (layout.joint == ids.REVOLUTE))
    faces = part_faces(layout) if len(doors) else []
    nudged = motion(
        layout.joint[doors], layout.direction[doors], layout.origin[doors], np.sign(layout.travel[doors]), np.ones(1)
    )
    centres = layout.centre[doors]
    for i, way in zip(doors.tolist(), apply(nudged, centres[:, None])[:, 0] - centres, strict=True):
        if layout.travel[i] and way @ faces[i].normal <= 0:
            faults.append(Fault((i, int(layout.parent[i])), "{} swings into {}"))
    return faults
