"""What a carpenter would not accept."""

from typing import NamedTuple

import numpy as np

from ..asset import boxes
from ..asset.faces import ACROSS, LOWER, UP
from ..asset.kinematics import leaders
from ..asset.layout import Array
from ..asset.sweep import TOUCH, Sweep
from ..catalog.arrangement import Arrangement, celled
from ..catalog.labels import FRONTS, Role
from ..catalog.measures import CLEARANCE
from ..catalog.mechanism import Member
from ..catalog.structure import Structure
from ..catalog.survey import mounting_of, shown
from .clashes import clash

STOPPED_SHORT = "{} is stopped short by {}"
_ROUNDING = 1e-9
_FLOATING = 0.012  # of the body's diagonal
_USABLE_SHARE = 0.4  # of a small carcass's least extent: such a part is large enough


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
    found = np.abs(travel) < least - 1e-6
    if not found.any():
        return found
    leader = leaders(structure.layout)[0]
    return found & ~np.isin(leader, leader[~found & (least > 0)])


def resting_faults(structure: Structure, boxed: Array) -> list[Fault]:
    """Parts that overlap, float or have been squeezed to nothing."""
    layout = structure.layout
    parent, index = layout.parent, np.arange(layout.count)
    related = (parent[:, None] == index) | (parent == index[:, None]) | structure.nested
    for drawer in filter(structure.is_drawer, set(parent[parent[parent >= 0]].tolist()) - {-1}):
        held = layout.subtree(drawer)
        related[drawer, held] = related[held, drawer] = True
    room = np.stack([np.minimum(layout.box, structure.solids)[:, 0], np.maximum(layout.box, structure.solids)[:, 1]], 1)
    overlapping = boxes.meet(room[:, None], room[None], TOUCH) & ~related & (index[:, None] < index)
    faults = [Fault((a, b), "{} and {} overlap when closed", True) for a, b in np.argwhere(overlapping).tolist()]
    loose = np.flatnonzero(_floating(structure)).tolist()
    faults += [Fault((i, int(parent[i])), "{} does not touch {}", True) for i in loose]
    least = (_USABLE_SHARE * layout.extent.min(1)).tolist()
    for member, (thickness, width, _) in zip(structure.members, np.sort(layout.extent, 1).tolist(), strict=True):
        usable = thickness if structure.is_drawer(member.index) else width
        smallest = min(member.label.smallest, least[member.carcass])
        tilts = member.role is Role.DRAWER and structure.hinges.get(member.index) == LOWER
        cramped = (
            usable < smallest - _ROUNDING or thickness < CLEARANCE or (tilts and member.index not in structure.bins)
        )
        if cramped and not boxed[member.index] and member.parent >= 0:
            faults.append(Fault((member.index,), "there is no room for {}"))
    return faults


def objections(structure: Structure) -> list[Fault]:
    """What the mechanisms themselves find wrong."""
    found = zip(structure.members, structure.mechanisms, strict=True)
    return [Fault((member.index, member.parent), text) for member, each in found if (text := each.objection(member))]


def brief_faults(structure: Structure) -> list[Fault]:
    """Fronts that are not where the grid has them, or do not sit as the construction says."""
    layout, faults, visible = structure.layout, list[Fault](), shown(structure)
    if fronts := celled(layout):
        faults += [
            Fault(pair, "{} and {} do not lie as `fronts` has them", True) for pair in Arrangement(layout).misplaced()
        ]
        faults += [Fault((i,), "{} is in `fronts`, but not on the front", True) for i in set(fronts) - set(visible)]
    if (asked := layout.brief.made.fronts) and visible and asked != mounting_of(structure):
        faults.append(Fault((visible[0],), f"{{}} is not {asked}", True))
    return faults


def moving_faults(structure: Structure, swept: Sweep, locked: Array, pinned: Array) -> list[Fault]:
    """Joints that clash, open too little or meet what carries them. Only `pinned` parts can misfit their carcass."""
    layout, faults = structure.layout, [Fault(pair, "{} runs into {}") for pair in swept.clashes]
    for i in np.flatnonzero(short(structure, layout.travel) & ~locked).tolist():
        stopped = (blocker := swept.blockers.get(i, -1)) >= 0
        faults.append(Fault((i, blocker), STOPPED_SHORT) if stopped else Fault((i,), "{} cannot open far enough"))
    for member, mechanism in zip(structure.members, structure.mechanisms, strict=True):
        if mechanism.on_edge and member.role is Role.DOOR and layout.travel[member.index] and _swings_inward(member):
            faults.append(Fault((member.index, member.parent), "{} swings into {}"))
        elif pinned[member.index] and member.index in structure.housed and (text := clash(structure, member)):
            faults.append(Fault((member.index, member.parent), text))
    return faults


def _swings_inward(member: Member) -> bool:
    layout, index, frame = member.layout, member.index, member.face.frame
    turn, arm = frame @ layout.direction[index], frame @ ((member.box[0] + member.box[1]) / 2 - layout.origin[index])
    return bool((turn[UP] * arm[ACROSS] - turn[ACROSS] * arm[UP]) * layout.travel[index] >= 0)
