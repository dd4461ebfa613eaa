"""What a carpenter would not accept."""

from typing import NamedTuple

import numpy as np

from ..asset import boxes
from ..asset.kinematics import apply, leaders, motion
from ..asset.layout import Array
from ..asset.sweep import TOUCH, Sweep
from ..catalog.labels import FRONTS, Role
from ..catalog.measures import CLEARANCE
from ..catalog.structure import Structure

_FLOATING = 0.012  # of the body's diagonal


class Fault(NamedTuple):
    """`text` has a `{}` for each part. `at_rest` faults lie in the closed boxes alone."""

    parts: tuple[int, ...]
    text: str
    at_rest: bool = False


def _floating(structure: Structure) -> Array:
    """Which parts are apart from their parent."""
    layout = structure.layout
    apart = np.linalg.norm(np.minimum(boxes.common(layout.box, layout.box[layout.parent]), 0), axis=-1)
    standoff = [each.standoff(member) for member, each in zip(structure.members, structure.mechanisms, strict=True)]
    return (layout.parent >= 0) & (apart - standoff > _FLOATING * np.linalg.norm(layout.extent[layout.root]))


def short(structure: Structure, travel: Array) -> Array:
    """Which fronts, racks and controls open too little to be of use. Coupled joints do so only if they all do."""
    least = np.array(
        [
            mechanism.least_travel(member) if member.on_carcass or member.role in FRONTS else 0.0
            for member, mechanism in zip(structure.members, structure.mechanisms, strict=True)
        ]
    )
    found, leader = np.abs(travel) < least - 1e-6, leaders(structure.layout)[0]
    return found & ~np.isin(leader, leader[~found & (least > 0)])


def resting_faults(structure: Structure, boxed: Array) -> list[Fault]:
    """Parts that overlap, float or have been squeezed to nothing."""
    layout = structure.layout
    parent, index = layout.parent, np.arange(layout.count)
    related = (parent[:, None] == index) | (parent == index[:, None]) | structure.nested
    overlapping = boxes.meet(layout.box[:, None], layout.box[None], TOUCH) & ~related & (index[:, None] < index)
    faults = [Fault((a, b), "{} and {} overlap when closed", True) for a, b in np.argwhere(overlapping).tolist()]
    loose = np.flatnonzero(_floating(structure)).tolist()
    faults += [Fault((i, int(parent[i])), "{} does not touch {}", True) for i in loose]
    for member, (thickness, width, _) in zip(structure.members, np.sort(layout.extent, 1).tolist(), strict=True):
        usable = thickness if member.role is Role.DRAWER else width
        if (usable < member.label.smallest or thickness < CLEARANCE) and not boxed[member.index] and member.parent >= 0:
            faults.append(Fault((member.index,), "there is no room for {}"))
    return faults


def moving_faults(structure: Structure, swept: Sweep, locked: Array) -> list[Fault]:
    """Joints that clash, open too little or swing into what carries them."""
    layout, faults = structure.layout, [Fault(pair, "{} runs into {}") for pair in swept.clashes]
    for i in np.flatnonzero(short(structure, layout.travel) & ~locked).tolist():
        stopped = (blocker := swept.blockers.get(i, -1)) >= 0
        faults.append(
            Fault((i, blocker), "{} is stopped short by {}") if stopped else Fault((i,), "{} cannot open far enough")
        )
    pairs = zip(structure.members, structure.mechanisms, strict=True)
    doors = [member.index for member, mechanism in pairs if mechanism.on_edge and member.role is Role.DOOR]
    a_degree = np.sign(layout.travel[doors])
    nudged = motion(layout.joint[doors], layout.direction[doors], layout.origin[doors], a_degree, np.ones(1))
    centres = layout.centre[doors]
    for i, way in zip(doors, apply(nudged, centres[:, None])[:, 0] - centres, strict=True):
        if layout.travel[i] and way @ structure.members[i].face.normal <= 0:
            faults.append(Fault((i, int(layout.parent[i])), "{} swings into {}"))
    return faults
