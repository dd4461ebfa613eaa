"""What a fixed shelf rests on, in the asset's frame. `shelf` reaches from wall to wall."""

import numpy as np

from ...asset.boxes import along, blocks
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import Array
from ...asset.types import HIGH
from ..kit import Kit
from .site import MM, millimetres, repeated, row

_FROM_EDGE, _HOLE_PITCH, _SPARE_HOLES = 0.037, 0.032, (-3, -2, -1, 1, 2, 3)
_PIN = millimetres((-9, 9, -4, 4, -2, 0), (-2.5, 2.5, -4, 4, -10, 0))
_HOLE = millimetres((-0.2, 0.2, -2, 2, -7, -3))
_LEDGE = 0.009


def pins(kit: Kit, shelf: Array) -> None:
    """Four pins, and at high detail the spare holes above and below them."""
    depths = shelf[:, INWARD] + np.array([1, -1]) * min(_FROM_EDGE, np.ptp(shelf[:, INWARD]) / 4)
    spots = np.array([(x, y, shelf[0, UP]) for x in shelf[:, ACROSS] for y in depths])
    between = along(np.array([[-np.inf] * 3, [np.inf] * 3]), ACROSS, *shelf[:, ACROSS])
    kit.trim(np.clip(repeated(_PIN, spots), *between), "hardware")
    if kit.detail == HIGH:
        kit.trim(repeated(repeated(_HOLE, row(UP, _HOLE_PITCH * np.array(_SPARE_HOLES))), spots), "trim")


def ledges(kit: Kit, shelf: Array) -> None:
    """Moulded into an appliance's lining."""
    under = along(shelf, UP, shelf[0, UP] - _LEDGE, shelf[0, UP])
    left, right = shelf[:, ACROSS]
    pair = [along(under, ACROSS, left, left + _LEDGE), along(under, ACROSS, right - _LEDGE, right)]
    kit.trim(blocks(pair), "interior", 3 * MM)
