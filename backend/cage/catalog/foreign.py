"""How to read other people's doors, windows, taps, bins, boxes and laptops: their parts' labels, and their real size.

Their names are often those of one piece of a part, so motion and shape have a say too.
"""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from ..asset.faces import ACROSS, INWARD, UP
from ..asset.layout import FIXED, PRISMATIC, REVOLUTE, SCREW, Array
from .labels import BUTTON, DOOR, DRAWER, HANDLE, KNOB, LATCH, LEVER, LID, PANEL, PEDAL, SPOUT, TRAY, WHEEL, Label

_LEAF_SHARE, _FITTING_SHARE, _STUBBY, _UPRIGHT, _THIN = 0.12, 0.3, 1.5, 0.9, 0.3
_WHEELIE_HEIGHT = 1.05
_WORDS = {
    WHEEL: "wheel caster castor",
    PEDAL: "pedal",
    LATCH: "latch lock bolt catch",
    SPOUT: "spout mouth tube hose",
    LEVER: "switch stem lever",
    HANDLE: "handle",
    LID: "lid cover flap screen",
    DRAWER: "drawer",
    PANEL: "panel glass window",
}


class Piece(NamedTuple):
    """A closed part in our frame, in any unit."""

    names: Collection[str]
    joint: int
    direction: Array
    extent: Array
    whole: Array  # the extent of the object
    on_body: bool

    def is_called(self, label: Label) -> bool:
        return any(word in _WORDS[label].split() for name in self.names for word in re.split("[^a-z]+", name.lower()))


class Reading(NamedTuple):
    label: Callable[[Piece], Label]
    measured: tuple[int, ...]  # the axes on which real ones are most alike
    grips: tuple[str, ...] = ("handle",)  # the names of pieces that are parts of their own
    body_is_whole: bool = False  # the root's box holds all parts
    on_wheels: float | None = None  # the height of one that has wheels


def _grip(piece: Piece) -> Label:
    if piece.joint == REVOLUTE:
        face = np.delete(piece.extent, np.abs(piece.direction).argmax())
        return LEVER if face.max() > _STUBBY * face.min() else KNOB
    return {FIXED: HANDLE, PRISMATIC: BUTTON}.get(piece.joint, KNOB)


def _in_frame(piece: Piece) -> Label:
    """A leaf is large both ways."""
    if (piece.extent > _LEAF_SHARE * piece.whole)[[ACROSS, UP]].all():
        return PANEL if piece.joint == FIXED else DOOR
    return LATCH if piece.joint == PRISMATIC or piece.is_called(LATCH) else _grip(piece)


def _of_tap(piece: Piece) -> Label:
    return SPOUT if piece.is_called(SPOUT) and not piece.is_called(LEVER) else _grip(piece)


def _of_shell(piece: Piece) -> Label:
    is_small = np.median(piece.extent / np.maximum(piece.whole, 1e-9)) < _FITTING_SHARE
    for label in (WHEEL, PEDAL, LATCH, HANDLE):
        if piece.is_called(label) and not piece.is_called(LID) and (is_small or len(set(piece.names)) == 1):
            return label
    if piece.joint == FIXED:
        return PANEL if piece.on_body and not is_small else HANDLE
    if is_small and not piece.is_called(LID) and not piece.is_called(DRAWER):
        return LATCH if piece.joint == REVOLUTE else _grip(piece)
    is_level = piece.extent[UP] <= piece.extent[:UP].min()
    if piece.joint in (PRISMATIC, SCREW) and not piece.is_called(LID):
        is_door = piece.extent[INWARD] < _THIN * piece.extent[ACROSS] and abs(piece.direction[INWARD]) < _UPRIGHT
        return DOOR if is_door else TRAY if abs(piece.direction[UP]) > _UPRIGHT else DRAWER
    return LID if is_level else DOOR


_ALL = (ACROSS, INWARD, UP)
_LEAF_GRIPS = ("handle", "fixed_part", "movable_part")
READINGS = {
    "Door": Reading(_in_frame, (UP,), _LEAF_GRIPS),
    "Window": Reading(_in_frame, (ACROSS, UP), _LEAF_GRIPS),
    "Faucet": Reading(_of_tap, (INWARD, UP), body_is_whole=True),
    "TrashCan": Reading(_of_shell, _ALL, on_wheels=_WHEELIE_HEIGHT),
    "Box": Reading(_of_shell, _ALL),
    "Laptop": Reading(_of_shell, (ACROSS,)),
}
