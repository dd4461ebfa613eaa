"""Round doors, as washing machines have them."""

import math

from ..asset.faces import ACROSS, FRONT, INWARD, UP
from ..catalog.labels import Role
from .draft import Draft
from .pack import Tile, clamp

_NEARLY_ROUND, _LEAST_PROUD = 1.7, 0.022  # the first is the longer side over the shorter
_GRIP_SPAN, _RIM = 0.3, 0.006  # the first is a share of the diameter


def _portholes(draft: Draft) -> list[Tile]:
    if not draft.construction.round_doors:
        return []
    doors = [draft.tiles[index] for index in draft.hinges if draft.members[index].face == FRONT]
    return [door for door in doors if draft.role(door) is Role.DOOR and door.long() < _NEARLY_ROUND * door.short()]


def round_doors(draft: Draft) -> None:
    """A free door with nothing behind it is as high as it is wide, and its rim stands out."""
    for door in _portholes(draft):
        if not (door.held or door.index in draft.structure.hidden.values()):
            door.square(ACROSS, UP)
            near = min(door.box[0][INWARD], draft.body(FRONT)[0][INWARD] - min(_LEAST_PROUD, door.size(INWARD)))
            door.span(INWARD, near, near + door.size(INWARD))


def grip_rims(draft: Draft) -> None:
    """A round door's handles lie on its rim, across from the hinge."""
    for door in _portholes(draft):
        grips, radius = [tile for tile in draft.children(door.index) if draft.role(tile) is Role.GRIP], door.short() / 2
        if len(grips) == 1 and draft.hinges[door.index].axis == ACROSS:
            (grip,), girth = grips, grips[0].short()
            length = clamp(grip.long(), girth, _GRIP_SPAN * door.short())
            reach = math.sqrt(max(radius**2 - (length / 2) ** 2, 0)) - _RIM - girth / 2
            grip.centre_on(UP, door.centre(UP), length)
            grip.centre_on(ACROSS, door.centre(ACROSS) + draft.hinges[door.index].inward * reach, girth)
