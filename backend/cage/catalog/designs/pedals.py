"""Built-in pedals. `box` is in the frame of the face that they stand out of."""

import numpy as np

from ...asset.boxes import along, grown, inset
from ...asset.faces import INWARD, UP
from ...asset.layout import Array
from ..kit import Kit

_RIBS, _ARM_SHARE, _TREAD_SHARE, _LEAST_TREAD = 4, 0.6, 0.42, 0.04
_RIB_SHARE, _MARGIN = 0.2, 0.15  # of the height, and of the tread's depth


def tread(kit: Kit, box: Array) -> None:
    """A ribbed plate on an arm."""
    width, length, height = np.ptp(box, 0)
    depth = max(_TREAD_SHARE * length, min(_LEAST_TREAD, 0.8 * length))
    plate = along(box, INWARD, box[0, INWARD], box[0, INWARD] + depth)
    plate[1, UP] -= _RIB_SHARE * height
    arm = inset(along(box, INWARD, plate[:, INWARD].mean(), box[1, INWARD]), width * (1 - _ARM_SHARE) / 2, height / 4)
    kit.box(plate, "handle", height / 4)
    kit.box(arm, "trim")
    ribs = grown(along(plate, UP, plate[:, UP].mean(), box[1, UP]), -_MARGIN * min(depth, width) * np.array([1, 1, 0]))
    step = np.ptp(ribs[:, INWARD]) / (2 * _RIBS - 1)
    for near in ribs[0, INWARD] + 2 * step * np.arange(_RIBS):
        kit.box(along(ribs, INWARD, near, near + step), "trim", solid=False)


PEDALS = {tread.__name__: tread}
