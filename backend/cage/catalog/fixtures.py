"""What makes a body one of its kind: a wardrobe's rails, a sink and its tap."""

from itertools import pairwise

import numpy as np

from ..asset import boxes
from ..asset.boxes import along, span
from ..asset.faces import ACROSS, FRONT, INWARD, UP, Face
from ..asset.layout import Array
from .carcass import THROUGH, Carcass
from .designs.interiors import board
from .kit import ROD, Kit

_HANGING, _HAT_SHELF, _BELOW_SHELF, _RAIL = 1.0, 0.3, 0.07, 0.0125  # the least height to hang in; the rail's radius
_BESIDE_BOWL, _BEFORE_BOWL, _BEHIND_BOWL, _LEAST_BOWL, _SHALLOWEST_BOWL = 0.07, 0.06, 0.11, 0.2, 0.06
_SOCKET = 0.006
_STILE, _PANEL = 0.06, 0.38
_SKIN, _RIM, _RIM_WIDTH, _DRAIN = 0.003, 0.002, 0.014, 0.03


class Fixtures:
    """The default adds nothing."""

    def holes(self, carcass: Carcass) -> list[Array]:
        """What is cut from the body and its top."""
        return []

    def add(self, kit: Kit, carcass: Carcass) -> list[Array]:
        """Returns the room that it takes, where no shelves go."""
        return []


class Rails(Fixtures):
    def add(self, kit: Kit, carcass: Carcass) -> list[Array]:
        """A hat shelf over a rail, in each tall cupboard that holds no shelf of its own."""
        taken = []
        for _, room in carcass.cupboards:
            housed = carcass.layout.box[carcass.hidden + carcass.boards]
            floor = housed[boxes.meet(housed, room), 1, UP].max(initial=room[0, UP])
            if room[1, UP] - floor > _HANGING:
                shelved = room[1, UP] - floor > _HANGING + _HAT_SHELF
                level, middle = room[1, UP] - _HAT_SHELF * shelved, room[:, INWARD].mean()
                if shelved:
                    shelf = along(room, INWARD, room[0, INWARD] + _BELOW_SHELF, room[1, INWARD])
                    board(kit, along(shelf, UP, level, level + carcass.structure.construction.board))
                z = level - _BELOW_SHELF
                kit.turned(
                    span(room[0, ACROSS], room[1, ACROSS], middle - _RAIL, middle + _RAIL, z - _RAIL, z + _RAIL),
                    ACROSS,
                    ROD,
                    "handle",
                )
                for wall, inward in zip(room[:, ACROSS], (1, -1), strict=True) if kit.has_hardware else ():
                    socket = boxes.grown(np.array([(wall, middle, z)] * 2), 2 * _RAIL)
                    socket = along(socket, ACROSS, *sorted((wall, wall + inward * _SOCKET)))
                    kit.turned(socket, ACROSS, ROD, "handle", solid=False)
                taken.append(room)
        return taken


class Panelling(Fixtures):
    def holes(self, carcass: Carcass) -> list[Array]:
        """Sunken panels on a blank front, and on both ends."""
        found, body, made = [], carcass.box, carcass.structure.construction
        if carcass.shelf_count or carcass.arrangement:
            return []
        floor = carcass.on_front(carcass.fronts)[:, 1, UP].max(initial=body[0, UP] + carcass.foot)
        for face in (FRONT, Face(ACROSS, -1), Face(ACROSS, 1)):
            side = face.local(along(body, UP, floor if face == FRONT else body[0, UP] + carcass.foot, body[1, UP]))
            side = boxes.inset(
                along(side, INWARD, side[0, INWARD] - THROUGH, side[0, INWARD] + made.board / 3), _STILE / 2
            )
            lines = np.linspace(side[0, ACROSS], side[1, ACROSS], max(round(np.ptp(side[:, ACROSS]) / _PANEL), 1) + 1)
            found += [face.world(boxes.inset(along(side, ACROSS, *ends), _STILE / 2)) for ends in pairwise(lines)]
        return found


class Bowl(Fixtures):
    """Let into the top where the drawers leave room for it."""

    def __init__(self, widest: float, depth: float) -> None:
        self.widest, self.depth = widest, depth

    def _box(self, carcass: Carcass) -> Array | None:
        body = carcass.box
        room = span(
            body[0, ACROSS] + _BESIDE_BOWL, body[1, ACROSS] - _BESIDE_BOWL, body[0, INWARD] + _BEFORE_BOWL,
            body[1, INWARD] - _BEHIND_BOWL, body[1, UP] - self.depth, body[1, UP],
        )  # fmt: skip
        drawers = carcass.keep_out[boxes.meet(carcass.keep_out, room)]
        above = along(room, UP, drawers[:, 1, UP].max(initial=room[0, UP] - _RIM) + _RIM, room[1, UP])
        columns = boxes.blocks([along(boxes.grown(room, 1), ACROSS, *box[:, ACROSS]) for box in drawers])
        beside = [
            boxes.grown(box, np.array([-_RIM_WIDTH * 2 * bool(len(drawers)), 0, 0]))
            for box in boxes.subtract(room[None], columns, _LEAST_BOWL / 4)
        ]
        found = [
            box for box in (above, *beside) if (box[1] - box[0] > [_LEAST_BOWL, _LEAST_BOWL, _SHALLOWEST_BOWL]).all()
        ]
        if not found:
            return None
        best = max(found, key=lambda box: float(boxes.volume(box)))
        middle, half = best[:, ACROSS].mean(), min(self.widest, best[1, ACROSS] - best[0, ACROSS]) / 2
        return along(best, ACROSS, middle - half, middle + half)

    def holes(self, carcass: Carcass) -> list[Array]:
        bowl = self._box(carcass)
        return [] if bowl is None else [along(bowl, UP, bowl[0, UP], bowl[1, UP] + THROUGH)]

    def add(self, kit: Kit, carcass: Carcass) -> list[Array]:
        if (bowl := self._box(carcass)) is None:
            return []
        (x, y, _), top, floor = bowl.mean(0), bowl[1, UP], bowl[0, UP] + _SKIN
        hollow = along(boxes.grown(bowl, -_SKIN), UP, floor, top + THROUGH)
        kit.carved(bowl, "trim", _RIM, hollow[None])
        kit.carved(along(boxes.grown(bowl, _RIM_WIDTH), UP, top, top + _RIM), "trim", _RIM / 2, hollow[None])
        kit.turned(
            span(x - _DRAIN, x + _DRAIN, y - _DRAIN, y + _DRAIN, floor, floor + _RIM), UP, ROD, "handle", solid=False
        )
        return [along(bowl, UP, carcass.box[0, UP], top)]


hanging_rails, panelling, sink, basin = Rails(), Panelling(), Bowl(0.56, 0.19), Bowl(0.5, 0.12)
