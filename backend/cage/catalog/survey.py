"""What a finished layout shows of its construction and of the arrangement of its fronts."""

from statistics import median

import numpy as np

from ..asset import boxes
from ..asset.faces import ACROSS, FRONT, INWARD, UP
from ..asset.fronts import Grid
from ..asset.layout import FIXED, Array
from ..asset.types import CASTERS, INSET, LEGS, NONE, OVERLAY, PLINTH
from .arrangement import read_grid
from .labels import FRONTS, Role, playing
from .measures import BOARD, LEAST_FOOT, TALLEST_LEGS, TALLEST_PLINTH
from .structure import Structure


def shown(structure: Structure) -> list[int]:
    """The doors, drawers and panels on the fronts of carcasses."""
    members = structure.members
    return [i for i in structure.fronts if members[i].face == FRONT and members[i].role in FRONTS]


def mounting_of(structure: Structure) -> str:
    members, fronts = structure.members, shown(structure)
    fronts = [index for index in fronts if not structure.mechanisms[index].on_track] or fronts
    proud = [members[i].seen(members[i].carcass)[0, INWARD] - structure.local[i][0, INWARD] for i in fronts]
    return OVERLAY if not proud or max(proud) > min(structure.construction.board, BOARD) / 2 else INSET


def rough_support(structure: Structure) -> str:
    """By the room below the fronts alone."""
    layout = structure.layout
    if playing(layout, Role.SUPPORT).any():
        return CASTERS
    foot = layout.box[shown(structure), 0, UP].min(initial=np.inf) - layout.box[layout.root, 0, UP]
    foot -= BOARD * (mounting_of(structure) == INSET)
    return NONE if foot < LEAST_FOOT else LEGS if TALLEST_PLINTH < foot < TALLEST_LEGS else PLINTH


def pulls(structure: Structure) -> list[int]:
    """The fixed handles of fronts. Those of sliding doors must be flush, so they count only if there are no others."""
    members = structure.members
    grips = [m for m in members if m.role is Role.GRIP and m.joint == FIXED and members[m.parent].role in FRONTS]
    return [m.index for m in grips if not structure.mechanisms[m.parent].on_track] or [m.index for m in grips]


def pull_of(structure: Structure) -> Array | None:
    """The box of a usual fixed handle on a front, in the frame of its face."""
    grips = [structure.members[index] for index in pulls(structure)]
    if not grips:
        return None
    lengths = [float(member.extent.max()) for member in grips]
    usual = median(lengths)
    return structure.local[grips[int(np.abs(np.array(lengths) - usual).argmin())].index]


def grid_of(structure: Structure) -> tuple[Grid, list[int]] | None:
    """Room around the fronts counts as niches only where fronts usually fill the carcass."""
    layout = structure.layout
    if not (fronts := shown(structure)):
        return None
    whole = {index: structure.closes(index) for index in fronts}
    outline = boxes.around(np.array(list(whole.values())))
    if structure.construction.plinth:
        body = layout.box[layout.root]
        outline[:, ACROSS], outline[1, UP] = body[:, ACROSS], body[1, UP]
        outline[0, UP] = body[0, UP] if outline[0, UP] - body[0, UP] > TALLEST_LEGS else outline[0, UP]
    return read_grid(whole, outline)
