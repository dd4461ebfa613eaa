"""The last step of a layout: which doors open first, how far each joint is free, and what is still wrong."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..asset.faces import UP
from ..asset.layout import FIXED, REVOLUTE, Array, Layout
from ..asset.sweep import After, Sweep, sweep
from ..catalog.kinds import structure_of
from ..catalog.measures import CLEARANCE
from ..catalog.structure import Structure
from .coupling import couple
from .faults import Fault, brief_faults, moving_faults, objections, resting_faults


@dataclass
class Candidate:
    layout: Layout
    after: After = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    repair: float = 0.0  # how far it is from the network's sample


def free_ranges(structure: Structure, after: After, locked: Array, floor: float | None) -> Sweep:
    """Fixed carcasses count as one with what carries them, so that the fronts of neighbours are siblings."""
    parent = structure.layout.parent.copy()
    for carcass in structure.carcasses[1:]:
        if structure.members[carcass].joint == FIXED:
            parent[parent == carcass] = parent[carcass]
    return sweep(replace(structure.layout, parent=parent, box=structure.solids), after, locked, floor, structure.nested)


def finish(layout: Layout, pins: Layout, pinned_after: After, repair: float = 0.0) -> Candidate:
    """Takes the layout over."""
    locked, structure = couple(layout, pins), structure_of(layout)
    after, lowest = structure.after | pinned_after, float(layout.box[:, 0, UP].min())
    swept = free_ranges(structure, after, locked, lowest if abs(lowest) < CLEARANCE else None)
    layout.travel = np.where(
        locked, layout.travel, np.where(layout.joint == REVOLUTE, swept.travel.round(2), swept.travel)
    )
    couple(layout, pins)
    pinned = pins.boxed | pins.pivoted | locked
    faults = resting_faults(structure, pins.boxed) + moving_faults(structure, swept, locked, pinned)
    faults += brief_faults(structure)
    return Candidate(layout, after, objections(structure) + faults, repair)
