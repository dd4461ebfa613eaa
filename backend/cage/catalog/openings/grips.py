"""Puts levers, knobs, pulls and latches on their leaves."""

from typing import NamedTuple

import numpy as np

from ...asset.faces import ACROSS, INWARD, UP, Edge
from ...asset.layout import CONTINUOUS, FIXED, PRISMATIC, REVOLUTE, SCREW, Array, Layout
from ..labels import HANDLE, KNOB, LATCH
from ..mechanism import AXES
from ..settle import follow, put, set_joint
from .framing import GAP, PLANE, STOP, Framing, is_leaf, other_axis, swing_room

SEAT = 0.0004  # between a leaf and what turns on it
THROW = 0.008  # how far a latch stands out of its leaf, and is drawn back
FLUSH = 0.005  # how far a flush pull stands out
_LEVEL, _LEVEL_SHARE, _FROM_END = (0.98, 1.06), 0.55, 0.11  # of a door's grips: above the floor, and from a leaf's end
_BETWEEN, _BACKSET_SHARE = 0.05, 0.58  # between two grips on an edge; of a door's stile
_PRESS, _QUARTER_TURN = 40.0, 90.0
_LATCH_LENGTH, _LATCH_HALF = 0.022, 0.011
_FULL_SIZE, _FULL_DOOR = 0.4, 0.55  # grips shrink on a leaf that is smaller both ways, and on a narrower door
_LONGEST = 0.4  # of the leaf's length in that direction


class Gripped(NamedTuple):
    """A leaf, and the edge that its grips lie along."""

    leaf: int
    edge: Edge
    swings: bool = False  # alone on its hinges
    is_tight: bool = False  # it passes so closely behind something that a pull must be flush


class _Size(NamedTuple):
    half: float  # of the hub's width
    reach: float  # from the hub's middle to the far end
    height: float


_DOOR_LEVER, _WINDOW_LEVER = _Size(0.026, 0.125, 0.055), _Size(0.015, 0.115, 0.045)
_DOOR_KNOB, _WINDOW_KNOB = _Size(0.028, 0.028, 0.056), _Size(0.014, 0.014, 0.028)
_DOOR_PULL, _WINDOW_PULL, _LONGEST_PULL = _Size(0.011, 0.1, 0.05), _Size(0.007, 0.05, 0.03), 0.25
_DOOR_DISH, _WINDOW_DISH = _Size(0.017, 0.07, FLUSH), _Size(0.011, 0.042, FLUSH)  # flush pulls


def is_bolt(layout: Layout, index: int) -> bool:
    """Whether it is a latch that lies in the edge of its leaf, rather than one that turns on the face."""
    return bool(layout.label[index] == LATCH.name and layout.joint[index] != REVOLUTE)


def is_lever(layout: Layout, index: int) -> bool:
    return bool(layout.label[index] != KNOB.name and layout.joint[index] in (REVOLUTE, CONTINUOUS))


def fit_grips(layout: Layout, pins: Layout, framing: Framing, gripped: list[Gripped]) -> None:
    grips = [index for index in range(layout.count) if layout.parent[index] in [each.leaf for each in gripped]]
    grips = [index for index in grips if not is_leaf(layout, index)]
    if not grips:
        return
    floor, top = layout.box[layout.root, :, UP]
    level = floor + min(np.clip(layout.centre[grips, UP].min() - floor, *_LEVEL), _LEVEL_SHARE * (top - floor))
    if pinned := [index for index in grips if pins.boxed[index]]:
        level = layout.centre[pinned[0], UP]
    for each in gripped:
        own = [index for index in grips if layout.parent[index] == each.leaf]
        _Fitter(layout, pins, framing, each).fit(own, float(level))


class _Fitter:
    def __init__(self, layout: Layout, pins: Layout, framing: Framing, gripped: Gripped) -> None:
        self.layout, self.pins, self.framing, self.gripped = layout, pins, framing, gripped
        self.leaf, self.edge, self.along = layout.box[gripped.leaf], gripped.edge, other_axis(gripped.edge)
        self.stile = framing.stile_of(self.leaf, layout.joint[gripped.leaf] == REVOLUTE)
        self.is_door = framing.is_doorway and gripped.swings and self.along == UP
        size = (self.leaf[1] - self.leaf[0])[PLANE]
        self.share = min(1.0, size.min() / _FULL_DOOR if self.is_door else size.max() / _FULL_SIZE)

    def fit(self, parts: list[int], level: float) -> None:
        layout, pins = self.layout, self.pins
        for index in (i for i in parts if layout.label[i] == HANDLE.name and pins.joint[i] < 0):
            if not (pins.aimed[index] or pins.pivoted[index] or pins.boxed[index] or self.is_door):
                layout.joint[index] = REVOLUTE if self.gripped.swings else FIXED
        stations = self._stations([index for index in parts if not is_bolt(layout, index)])
        places = self._places(stations or [[]], level)
        for station, at in zip(stations, places, strict=False):
            hub = self._hub(at)
            for index in (index for index in station if pins.pivoted[index] and layout.joint[index] != PRISMATIC):
                hub[PLANE] = pins.origin[index, PLANE]
            for side, index in enumerate(station):
                self._grip(index, hub, side)
            if len(station) == 2 and layout.joint[station[0]] == layout.joint[station[1]] != FIXED:
                follow(layout, pins, station[1], station[0])
        levers = [station[0] for station in stations if layout.joint[station[0]] == REVOLUTE]
        for order, index in enumerate(index for index in parts if is_bolt(layout, index)):
            self._bolt(index, places[0] + order * (2 * _LATCH_HALF + _BETWEEN))
            if levers and not order and layout.joint[index] == PRISMATIC:
                follow(layout, pins, index, levers[0])

    def _stations(self, grips: list[int]) -> list[list[int]]:
        """The grips at each place along the edge: that on the front, and on a door one like it on the back."""
        layout, stations = self.layout, list[list[int]]()
        is_folding = layout.joint[self.gripped.leaf] == REVOLUTE and not self.gripped.swings
        for label in dict.fromkeys(layout.label[grips].tolist()):
            alike = sorted((i for i in grips if layout.label[i] == label), key=lambda i: layout.centre[i, INWARD])
            count = (len(alike) + 1) // 2 if self.framing.is_doorway and not is_folding else len(alike)
            stations += [alike[first::count] for first in range(count)]
        return sorted(stations, key=lambda station: layout.centre[station[0], self.along])

    def _places(self, stations: list[list[int]], level: float) -> list[float]:
        low, high = self.leaf[:, self.along].tolist()
        if not self.framing.is_doorway or self.along != UP:
            return [low + (order + 0.5) / len(stations) * (high - low) for order in range(len(stations))]
        halves = np.array([self._length(station[0]) if station else 0.0 for station in stations])
        steps = np.cumsum([0, *(halves[:-1] + halves[1:] + _BETWEEN)])
        first, last = (min(max(half + _BETWEEN, _FROM_END), (high - low) / 2) for half in halves[[0, -1]])
        return (max(min(level, high - last - steps[-1]), low + first) + steps).tolist()

    def _hub(self, at: float) -> Array:
        hub, backset = self.leaf.mean(0), self.stile / 2
        if self.is_door:  # what stands on the back must swing past the stop
            width, thickness, _ = self.leaf[1] - self.leaf[0]
            room = swing_room(width, thickness + self.share * _DOOR_KNOB.height) + STOP + self.share * _DOOR_KNOB.half
            backset = min(max(_BACKSET_SHARE * self.stile, room), width / 2)
        hub[[self.edge.axis, self.along]] = self.leaf[self.edge] + self.edge.inward * backset, at
        return hub

    def _size(self, index: int, side: int = 0) -> _Size:
        layout, is_large = self.layout, self.framing.is_doorway
        if layout.label[index] == KNOB.name:
            size = _DOOR_KNOB if self.is_door else _WINDOW_KNOB
        elif is_lever(layout, index):
            size = _DOOR_LEVER if self.is_door else _WINDOW_LEVER
        elif (
            layout.brief.made.handle in ("flush", "cutout")
            or self.gripped.is_tight
            or (side and not self.gripped.swings)
        ):
            size = _DOOR_DISH if is_large else _WINDOW_DISH
        else:
            size = _DOOR_PULL if is_large else _WINDOW_PULL
            sampled = np.clip(layout.extent[index, self.along] / 2, size.reach, _LONGEST_PULL)
            size = size._replace(reach=float(sampled)) if is_large else size
        extent = self.leaf[1] - self.leaf[0]
        share = self.share
        half = min(share * size.half, 0.36 * self.stile)
        room = _LONGEST * extent[ACROSS if self.is_door and is_lever(layout, index) else self.along]
        return _Size(half, half if size.reach == size.half else min(share * size.reach, room), share * size.height)

    def _length(self, index: int) -> float:
        """How far it reaches along the edge from its hub."""
        size = self._size(index)
        return size.half if self.is_door and is_lever(self.layout, index) else size.reach

    def _grip(self, index: int, hub: Array, side: int) -> None:
        layout, joint, size = self.layout, self.layout.joint[index], self._size(index, side)
        inward, out = self.edge.inward * AXES[self.edge.axis], AXES[INWARD] * (2 * side - 1)
        # A door's lever points to the hinges and is pressed down. Any other lies along the edge, and turns inward.
        arm, sense = (inward, -AXES[UP]) if self.is_door else (-AXES[UP] if self.along == UP else AXES[ACROSS], inward)
        if not is_lever(layout, index):
            arm = AXES[self.along]
        foot = np.where(out, self.leaf[side, INWARD], hub) + out * SEAT * (joint != FIXED)
        behind, across = size.half if is_lever(layout, index) else size.reach, size.half * np.cross(arm, out)
        corners = foot - behind * arm - across, foot + size.reach * arm + across + size.height * out
        box = put(layout, self.pins, index, np.array(corners))
        if self.pins.boxed[index]:
            end = box[int(abs(box[1] @ arm - hub @ arm) < abs(box[0] @ arm - hub @ arm))]
            half = np.ptp(box[:, PLANE], axis=0).min() / 2
            foot = np.where(arm, end + half * np.sign(box.mean(0) - end), box.mean(0))
        if joint in (REVOLUTE, CONTINUOUS):
            turn = np.cross(arm, sense) if is_lever(layout, index) else -AXES[INWARD]
            swing = _PRESS if self.is_door and is_lever(layout, index) else _QUARTER_TURN
            set_joint(layout, self.pins, index, turn, foot, swing * (joint == REVOLUTE))
        elif joint != FIXED:
            set_joint(layout, self.pins, index, out if joint == SCREW else arm, foot, THROW)

    def _bolt(self, index: int, at: float) -> None:
        """It stands out into the frame, but not into another leaf."""
        layout, edge, thickness = self.layout, self.edge, float(np.ptp(self.leaf[:, INWARD]))
        middle, leaves = self._hub(at), [i for i in range(layout.count) if is_leaf(layout, i)]
        middle[edge.axis] = self.leaf[edge]
        beyond = middle - edge.inward * 3 * THROW * AXES[edge.axis]
        meets_leaf = ((layout.box[leaves, 0] < beyond) & (beyond < layout.box[leaves, 1]))[:, PLANE].all(1).any()
        stands_out = THROW if self.gripped.swings and not meets_leaf else GAP / 3
        half = _LATCH_HALF * AXES[self.along] + thickness / 6 * AXES[INWARD]
        inward, length = edge.inward * AXES[edge.axis], min(_LATCH_LENGTH, self.stile / 3)
        put(layout, self.pins, index, np.array([middle - half - stands_out * inward, middle + half + length * inward]))
        if layout.joint[index] != FIXED:
            set_joint(layout, self.pins, index, inward, middle, THROW)
