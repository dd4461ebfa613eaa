"""A carcass's fronts, as places for hardware and linings."""

import numpy as np

from ..asset.faces import ACROSS, INWARD, UP
from ..asset.layout import slides
from .carcass import Carcass
from .hardware.site import Jig, Site
from .kit import Kit
from .mechanisms.drawer import RUNNER_HEIGHT


def sites(kit: Kit, carcass: Carcass) -> dict[int, Site]:
    """For each built-in front that has a cavity behind it."""
    structure, layout, found = carcass.structure, carcass.layout, {}
    parts = np.array(layout.subtree(carcass.index)[1:], int)
    opens = np.nan_to_num(layout.direction * layout.travel[:, None])
    slid = (opens * slides(layout.joint)[:, None])[parts]
    closed = structure.solids[parts]
    drawn_out = closed + np.stack([np.minimum(slid, 0), np.maximum(slid, 0)], 1)
    is_coupled = (layout.leader[parts] >= 0) | np.isin(parts, layout.leader)
    closed[is_coupled] = drawn_out[is_coupled]  # such a part does not wait until its door is open
    for bay, room in carcass.cupboards:  # what lies behind doors rests on rails that reach to the walls
        for place in (np.flatnonzero(parts == index)[0] for index in bay.contents):
            closed[place, :, ACROSS] = room[:, ACROSS]
            closed[place, 0, UP] -= RUNNER_HEIGHT
    for bay, cavity in carcass.cavities:
        face = bay.face
        body, others, ways = face.local(carcass.box), face.local(closed), face.local(drawn_out)
        for index in (index for index in bay.fronts if index in carcass.designs):
            opening, travel = structure.opening(index), abs(float(np.nan_to_num(layout.travel[index])))
            opening[1, INWARD] = cavity[1, INWARD]
            found[index] = Site(
                body=Jig.on(kit, face),
                front=Jig.on(kit.on(index), face),
                design=carcass.designs[index],
                edge=structure.hinges.get(index),
                folds=index in structure.leaves,
                gap=structure.construction.gap,
                panel=structure.panel(index),
                opening=opening,
                cavity=cavity,
                carcass=body,
                tub=structure.tub(index) if structure.is_drawer(index) else structure.bins.get(index),
                others=others[parts != index],
                ways=ways[parts != index],
                direction=face.frame @ opens[index] / (travel or 1),
                pivot=face.frame @ layout.origin[index],
                travel=travel,
            )
    return found
