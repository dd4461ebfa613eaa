"""What the bodies of all kinds are fitted with: shelves and hardware."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..asset import boxes
from ..asset.boxes import along
from ..asset.faces import INWARD, UP
from ..asset.layout import Array
from .carcass import Carcass
from .designs.fronts import ROUND
from .designs.interiors import board
from .hardware.supports import pins
from .kit import NO_BOXES, Kit
from .measures import BOARD
from .sites import sites

_MOST_AREAS = 8
_SHELF_SETBACK, _INTRUDING = 0.012, 0.002
_SETBACK_SHARE = 0.25  # of a cavity's depth, at most
_BASKET_LIFT = 0.08  # of its share of the height


class Shelving(NamedTuple):
    """The fixed shelves of a cavity that holds no part: one for each `pitch` of its height."""

    design: Callable[[Kit, Array], None]
    pitch: float
    most: int = 100
    height: float = 0.016
    baskets: bool = False  # the lowest stands on the floor
    support: Callable[[Kit, Array], None] | None = pins
    setback: float = 0.0  # more room before them, for what their doors carry

    def levels(self, room: Array) -> list[float]:
        height = room[1, UP] - room[0, UP]
        count = min(int(height / self.pitch), self.most)
        shares = ((k + _BASKET_LIFT) / count if self.baskets else (k + 1) / (count + 1) for k in range(count))
        return [room[0, UP] + height * share for share in shares]

    def room_before(self, room: Array) -> float:
        return float(min(self.setback, _SETBACK_SHARE * (room[1, INWARD] - room[0, INWARD])))


BOARDS = Shelving(board, 0.36)


def free_areas(face: Array, taken: Array, least: tuple[float, float]) -> Iterator[Array]:
    """Rectangles of a box's front that no taken box touches, largest first, at least `least` wide and high."""
    taken = boxes.blocks([along(box, INWARD, face[0, INWARD] - 1, face[1, INWARD] + 1) for box in taken])
    for _ in range(_MOST_AREAS):
        holes = taken[np.argsort(-boxes.volume(taken))]
        by_columns_and_rows = (
            boxes.subtract(face[None][..., order], holes[..., order], 1e-4)[..., order]
            for order in ([0, 1, 2], [2, 1, 0])
        )
        found = np.concatenate(list(by_columns_and_rows))
        found = found[((found[:, 1] - found[:, 0])[:, ::2] >= least).all(1)]
        if not len(found):
            return
        best = found[boxes.volume(found).argmax()]
        taken = np.concatenate([taken, best[None]])
        yield best


def behind_parts(carcass: Carcass, room: Array) -> Array | None:
    """The room for shelves, behind all that reaches in from the front; None if that takes more than half."""
    within = carcass.keep_out[boxes.meet(carcass.keep_out, room, _INTRUDING)]
    near = within[:, 1, INWARD].max(initial=room[0, INWARD]) + _SHELF_SETBACK
    return None if near > room[:, INWARD].mean() else along(room, INWARD, near, room[1, INWARD])


def shelves(kit: Kit, carcass: Carcass, room: Array, shelving: Shelving) -> None:
    if (free := behind_parts(carcass, room)) is None:
        return
    free[0, INWARD] = max(free[0, INWARD], room[0, INWARD] + shelving.room_before(room))
    for z in shelving.levels(room):
        shelf = along(free, UP, z, z + shelving.height + carcass.structure.construction.board - BOARD)
        shelving.design(kit, shelf)
        if shelving.support and kit.has_hardware:
            shelving.support(kit, shelf)


def furnish(kit: Kit, carcass: Carcass, shelving: Shelving | None, fixtures: Array = NO_BOXES) -> None:
    """Shelves behind the doors that hide nothing else, and each mechanism's hardware."""
    structure, rooms = carcass.structure, dict[int, Array]()
    for bay, room in carcass.cupboards:
        rooms |= dict.fromkeys(bay.contents, room)
        housed = np.concatenate([carcass.layout.box[carcass.hidden], fixtures])
        taken = bay.fronts[0] in structure.bins or boxes.meet(housed, room).any()
        if shelving and not taken:
            shelves(kit, carcass, room, shelving)
    slot = "body" if structure.construction.of_boards else "interior"
    for index in carcass.children:
        structure.mechanisms[index].hardware(kit, structure.members[index], rooms.get(index), slot)
    if kit.has_hardware and structure.construction.of_boards:
        for index, site in sites(kit, carcass).items():
            if site.design not in ROUND:
                structure.mechanisms[index].hang(site)
