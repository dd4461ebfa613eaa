"""Layouts with several carcasses. The network lays out each as a unit of its own, and they are then put together.

Carcasses below a frame stand side by side and fill it. Below a carcass that has parts of its own they stand on its
top, unless they move or are pinned inside it: then its layout leaves them the room of a drawer.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..asset import boxes
from ..asset.faces import ACROSS, INWARD, UP
from ..asset.layout import FIXED, OWN_FIELDS, UNKNOWN, Array, Brief, Layout, words
from ..asset.types import NONE
from ..catalog.carcass import is_frame
from ..catalog.labels import BASE, DRAWER, FRONTS, Role, label_of, playing
from ..catalog.measures import CLEARANCE, TALLEST
from .draft import Stance
from .draw import Order, draw
from .place import stand

if TYPE_CHECKING:
    from ..model.sampler import Sampler

_ATTEMPTS = 6
_SMALLEST_UNIT = 0.25
_FREE = np.full(3, np.nan)


def name_carcasses(pins: Layout) -> None:
    """A child of the root without a label is a carcass if it holds doors or drawers, and nothing says that it moves."""
    for label, parent in zip(pins.label.tolist(), pins.parent.tolist(), strict=True):
        unnamed = parent >= 0 and pins.label[parent] == UNKNOWN and pins.parent[parent] == pins.root
        if unnamed and label_of(label).role in FRONTS and not _moves(pins)[parent]:
            pins.label[parent] = BASE.name


def has_units(pins: Layout) -> bool:
    return bool(playing(pins, Role.CARCASS).sum() > 1)


def _moves(pins: Layout) -> Array:
    has_axis = pins.aimed | pins.pivoted | ~np.isnan(pins.pitch)
    return (pins.joint > FIXED) | ((pins.joint < 0) & has_axis)


def draw_units(sampler: "Sampler", order: Order, raw: bool) -> None:
    """Give the order candidates, until its units also suit each other."""
    for attempt in range(_ATTEMPTS):
        assembly = _Assembly(sampler, order, (*order.key, attempt), raw)
        assembly.lay_out(order.pins.root, order.pins.size, raised=False)
        order.add(stand(assembly.layout, order.pins), raw)
        if order.is_met(np.inf) or assembly.is_hopeless:
            return


class _Assembly:
    """Fills in a copy of the pins, carcass by carcass."""

    def __init__(self, sampler: "Sampler", order: Order, key: tuple[int, ...], raw: bool) -> None:
        self.sampler, self.order, self.key, self.raw = sampler, order, key, raw
        self.pins, self.layout = order.pins.copy(), order.pins.copy()
        self.is_carcass, self.moves = playing(self.pins, Role.CARCASS), _moves(self.pins)
        self.is_hopeless = False  # a unit has faults of its own after all its samples

    def lay_out(self, index: int, size: Array, raised: bool) -> None:
        """A carcass and all below it: where pins put it, or else anywhere. `size` is NaN where it is free."""
        pins, layout = self.pins, self.layout
        size = pins.extent[index] if pins.boxed[index] else size
        own, standing = self._members(index)
        placed, free = [i for i in standing if self._is_placed(i)], [i for i in standing if not self._is_placed(i)]
        if len(own) == 1 and standing and self._frames(index, standing):
            self._frame(index, size, placed, free, raised)
            return
        for unit in placed:
            self.lay_out(unit, _FREE, self._is_raised(unit))
        under = boxes.around(layout.box[placed]) if placed and not self._is_placed(*own, below=False) else None
        self._unit(own, size if under is None else _size_under(under, size), raised)
        if under is not None:
            self._move(own, _corner_under(under, layout.extent[index]))
        for housed in (i for i in own[1:] if self.is_carcass[i]):
            pins.box[housed] = layout.box[housed]
            self.lay_out(housed, _FREE, raised=True)
        top = layout.box[index].copy()
        top[:, UP] = top[1, UP], np.nan
        self._row(free, top, placed, raised=True)

    def _members(self, index: int) -> tuple[list[int], list[int]]:
        """The parts of a carcass's own layout, itself first; and the carcasses that stand on or in it."""
        own, standing = [index], list[int]()
        for member in own:
            if member == index or not self.is_carcass[member]:
                for child in self.pins.children(member):
                    stands = self.is_carcass[child] and member == index and not self.moves[child]
                    (standing if stands else own).append(child)
        inside = [i for i in standing if boxes.meet(self.pins.box[i], self.pins.box[index], CLEARANCE)]
        if len(own) == 1 and self._frames(index, standing):
            return own, standing
        return own + inside, [i for i in standing if i not in inside]

    def _frames(self, index: int, units: list[int]) -> bool:
        return is_frame(self.pins.box[index], self.pins.box[units], all_carcasses=True)

    def _is_placed(self, *parts: int, below: bool = True) -> bool:
        """Whether a pin says where these parts are."""
        members = self.pins.subtree(parts[0]) if below else list(parts)
        return not (np.isnan(self.pins.box[members]).all() and np.isnan(self.pins.origin[members]).all())

    def _is_raised(self, index: int) -> bool:
        return bool(self.pins.box[index, 0, UP] > np.fmin.reduce(self.pins.box[self.is_carcass, 0, UP]) + CLEARANCE)

    def _order(self, own: list[int], size: Array, raised: bool) -> Order:
        pins = self.pins.subset(own)
        pins.category, pins.size = self.layout.category.copy(), size.copy()
        pins.label[self.is_carcass[own]] = DRAWER.name
        pins.joint[self.is_carcass[own] & ~self.moves[own]] = FIXED
        pins.label[0], pins.joint[0], pins.leader[pins.leader == 0] = BASE.name, FIXED, -1
        pins.direction[0] = pins.origin[0] = pins.travel[0] = pins.pitch[0] = np.nan
        if own[0] != self.pins.root:
            made = replace(pins.brief.made, support=NONE) if raised else pins.brief.made
            pins.briefs = words(Brief(pins.kind, made))
        after = self.order.after
        waits = {k: [own.index(door) for door in after[i] if door in own] for k, i in enumerate(own) if i in after}
        return Order(pins, (*self.key, own[0]), waits, Stance.RAISED if raised else Stance.AMONG_OTHERS)

    def _unit(self, own: list[int], size: Array, raised: bool) -> None:
        order, layout = self._order(own, size, raised), self.layout
        draw(self.sampler, [order], self.raw)
        self.order.drawn = max(self.order.drawn, order.drawn)
        self.is_hopeless |= not order.is_met(np.inf)
        found, index = order.best().layout, own[0]
        for name in OWN_FIELDS:
            getattr(layout, name)[own[1:]] = getattr(found, name)[1:]
        for k in np.flatnonzero((found.leader >= 0) & (layout.leader[own] < 0)):
            layout.leader[own[k]], layout.ratio[own[k]] = own[found.leader[k]], found.ratio[k]
        layout.label[self.is_carcass & (layout.parent >= 0)], layout.category = BASE.name, found.category
        self._set_box(index, found.box[0])

    def _set_box(self, index: int, box: Array) -> None:
        layout = self.layout
        layout.box[index], layout.label[index] = box, layout.label[index] or BASE.name
        layout.joint[index] = max(layout.joint[index], FIXED)

    def _move(self, parts: list[int], corner: Array) -> None:
        """Shift parts so that the first one's left, back and bottom come to `corner`."""
        shift = corner - _corner(self.layout.box[parts[0]])
        self.layout.box[parts] += shift
        self.layout.origin[parts] += shift

    def _frame(self, index: int, size: Array, placed: list[int], free: list[int], raised: bool) -> None:
        layout, room = self.layout, self.pins.box[index].copy()
        for unit in placed:
            self.lay_out(unit, np.array([np.nan, *size[1:]]), raised or self._is_raised(unit))
        if np.isnan(room).all():
            known = boxes.around(layout.box[placed]) if placed else np.zeros((2, 3))
            size = np.where(np.isnan(size) & [False, bool(placed), bool(placed)], known[1] - known[0], size)
            room = _from_corner(_corner(known), size)
        self._row(free, room, placed, raised)
        self._set_box(index, np.where(np.isnan(room), boxes.around(layout.box[placed + free]), room))

    def _row(self, units: list[int], room: Array, placed: list[int], raised: bool) -> None:
        """Side by side along the back of the widest stretch that `placed` leave free. Open ends of `room` are NaN."""
        if not units:
            return
        left, right = _widest_stretch(room, self.layout.box[placed])
        size = room[1] - room[0]
        natural = self._natural_sizes(units, np.array([np.nan, *size[1:]]))
        widths = natural[:, ACROSS] * np.nan_to_num((right - left) / natural[:, ACROSS].sum(), nan=1.0)
        depth = natural[:, INWARD].mean() if np.isnan(size[INWARD]) else size[INWARD]
        headroom = max(
            TALLEST - (room[0, UP] - np.nanmin(self.layout.box[:, 0, UP], initial=room[0, UP])), _SMALLEST_UNIT
        )
        height = min(natural[:, UP].mean(), headroom) if np.isnan(size[UP]) else size[UP]
        for unit, width, start in zip(units, widths, left + np.cumsum(widths) - widths, strict=True):
            self.lay_out(unit, np.array([width, depth, height]), raised)
            self._move(self.layout.subtree(unit), np.array([start, room[1, INWARD], room[0, UP]]))

    def _natural_sizes(self, units: list[int], size: Array) -> Array:
        """The sizes that the network gives the units before they have to fit each other."""
        found = []
        for unit in units:
            order = self._order(self._members(unit)[0], size, raised=False)
            draw(self.sampler, [order], raw=True)
            self.layout.category = order.best().layout.category
            found.append(order.best().layout.size)
        return np.array(found)


def _corner(box: Array) -> Array:
    return np.array([box[0, ACROSS], box[1, INWARD], box[0, UP]])


def _from_corner(corner: Array, size: Array) -> Array:
    (left, back, bottom), (width, depth, height) = corner, size
    return boxes.span(left, left + width, back - depth, back, bottom, bottom + height)


def _widest_stretch(room: Array, taken: Array) -> tuple[float, float]:
    """From left to right. If the room is open to the right, or has no space left, it begins after all that is taken."""
    stretches, left = [], room[0, ACROSS]
    for start, end in sorted(taken[..., ACROSS].tolist()):
        stretches.append((left, start))
        left = max(left, end)
    widest = max([*stretches, (left, room[1, ACROSS])], key=lambda ends: np.nan_to_num(ends[1] - ends[0], nan=np.inf))
    return (left, np.nan) if widest[1] - widest[0] < CLEARANCE else widest


def _size_under(units: Array, size: Array) -> Array:
    """A carcass fills the room under pinned units, if there is any."""
    width, depth, _ = units[1] - units[0]
    fits = np.array([width, depth, units[0, UP]]) if units[0, UP] > _SMALLEST_UNIT else _FREE
    return np.where(np.isnan(size), fits, size)


def _corner_under(units: Array, size: Array) -> Array:
    """Under pinned units, or else to their left."""
    return _corner(units) - ([0, 0, size[UP]] if units[0, UP] > _SMALLEST_UNIT else [size[ACROSS], 0, 0])
