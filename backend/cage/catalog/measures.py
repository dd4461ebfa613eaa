"""The measures that all furniture shares, in metres."""

from ..asset.types import LEGS, PLINTH

BOARD = 0.018
THICKEST_BOARD = 0.04
GAP = 0.003  # between two fronts
TRACK = 0.007  # between sliding doors, one behind the other
CLEARANCE = 0.001  # between the boxes of a moving part and of what carries it
PLAY = 0.0008  # between their meshes
BEHIND_DRAWER = 0.022  # from a drawer's back to the outside of the carcass
THICKEST_FRONT = 0.06  # a drawer's box that is no deeper is its front alone
TALLEST = 2.4  # of a piece that stands in a room
TALLEST_DRAWER = 0.45
DOOR_WIDTHS, DRAWER_HEIGHTS = (0.2, 0.66), (0.065, TALLEST_DRAWER)  # usual in furniture
TALLEST_LEGS = 0.3  # more room than this under the fronts is a niche
LEAST_FOOT, TALLEST_PLINTH = 0.015, 0.125
ROOM_FOR_FEET = 0.012  # under an appliance's fronts
_LEGS, _LEG_SHARE = 0.16, 0.28
_PLINTHS = ((0.65, 0.1), (0.4, 0.05), (0.0, 0.02))  # from which height of cabinet, and how high


def plinth_height(height: float) -> float:
    """The plinth under cabinets of one height, so that a row of them lines up."""
    return next(plinth for least, plinth in _PLINTHS if height >= least)


def foot_height(support: str | None, height: float) -> float:
    """What a support takes of a cabinet's height, where no front says otherwise."""
    return min(_LEGS, _LEG_SHARE * height) if support == LEGS else plinth_height(height) * (support in (None, PLINTH))
