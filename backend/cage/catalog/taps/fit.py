"""Makes a sampled tap exact within its root's box. The sample decides the form and, within limits, every length."""

from dataclasses import replace

import numpy as np

from ...asset import boxes
from ...asset.boxes import span
from ...asset.faces import ACROSS, FRONT, INWARD, UP, Face
from ...asset.layout import FIXED, PRISMATIC, REVOLUTE, SCREW, Array, Layout
from ..labels import HANDLE, LEVER, SPOUT
from ..mechanism import AXES
from ..settle import fit_settled, put, set_joint, yield_label
from ..stem import Stem
from .form import UPWARD, Form, beside, column_under, facing, form_of, outlet_of, riser_of, spouts_of, valves_of
from .mechanisms import TURNS, choices_at

_QUARTER_TURN, _LIFT, _TILT, _NUDGE = 90.0, 25.0, 60.0, 30.0  # degrees
_ALONG = 0.9
_TALLEST_NOSE = 3.5  # in widths
_STROKE = 0.2  # of its height, that a knob unscrews or a button sinks

# Lengths in metres of a tap that has all the room that it needs; a cramped one is slimmer all over.
# A pair is the least and the most.
_FLANGE, _WIDEST_FLANGE, _HUB, _KNOB = 0.029, 0.034, 0.017, (0.022, 0.028)  # radii
_PIPE, _NOSE_DROP, _COLLAR = (0.023, 0.027), (0.03, 0.044), 0.05
_VALVE_HEIGHT, _ARM, _MIXER_ARM = (0.03, 0.042), (0.06, 0.085), (0.08, 0.11)
_UNDER_LEVER, _UNDER_KNOB, _OVER_COLLAR = 0.014, 0.028, 0.006
_COLUMN, _SIDE_HUB, _SIDE_VALVE, _WIDEST_SIDED = (0.085, 0.14), 0.019, (0.03, 0.075), 0.125
_LOW_FOOT, _BRIDGE, _LEAST_PITCH, _SLEEVE = (0.035, 0.048), (0.1, 0.14), 0.05, 0.035
_SIDE_WIDTH, _TALLEST = 0.042, 0.5
_SIZES = {  # before the room that valves beside the spout add
    Form.TOPPED: ((0.05, 0.11, 0.115), (0.068, 0.27, 0.33)),
    Form.SIDED: ((0.056, 0.17, 0.26), (0.062, 0.28, 0.48)),
    Form.DECK: ((0.058, 0.14, 0.15), (0.4, 0.28, 0.44)),
    Form.WALL: ((0.07, 0.16, 0.07), (0.28, 0.24, 0.09)),
}
_FOOT_SHARE, _HUB_LEVEL = 0.42, 0.6  # of the whole height at most, and of the column's


def fit(layout: Layout, pins: Layout) -> float:
    yield_label(layout, pins, SPOUT, LEVER, np.array([layout.root]))
    layout.joint[(layout.label == HANDLE.name) & (pins.joint < 0) & np.isnan(pins.pitch)] = REVOLUTE
    return fit_settled(layout, pins, choices_at, _fit)


def _fit(layout: Layout, pins: Layout) -> float:
    if form_of(layout) is Form.TOPPED:
        _find_collar(layout, pins, valves_of(layout)[0])
        _make_way(layout, pins, valves_of(layout)[0])
    if not pins.boxed.any():
        least, most = _usual_sizes(layout)
        size = np.where(np.isnan(pins.size), np.clip(layout.size, least, np.maximum(least, most)), layout.size)
        layout.box[layout.root, 1] = layout.box[layout.root, 0] + size
    turning = np.flatnonzero(pins.pivoted & ~pins.boxed & np.isin(layout.joint, TURNS))
    if len(turning) and not pins.boxed.any():  # the whole moves to the first pinned axis
        Plumber(trial := layout.copy(), replace(pins, origin=np.full_like(pins.origin, np.nan))).arrange()
        layout.box += _towards(pins.origin[turning[0]], trial.origin[turning[0]], trial.direction[turning[0]])
    Plumber(layout, pins).arrange()
    if not pins.boxed[layout.root]:
        free = np.isnan(pins.size)
        layout.box[layout.root][:, free] = boxes.around(layout.box)[:, free]
    return 0.0


def _find_collar(layout: Layout, pins: Layout, valve: int) -> None:
    """A spout whose pinned box goes round the column swivels on it, and one that ends before the column does not."""
    for index in (i for i in spouts_of(layout) if pins.boxed[i] and pins.joint[i] < 0 and not pins.aimed[i]):
        layout.joint[index] = REVOLUTE if pins.box[index, 1, INWARD] > riser_of(layout.box[valve])[INWARD] else FIXED


def _make_way(layout: Layout, pins: Layout, valve: int) -> None:
    """A valve on top goes to the side if it is pinned to tilt forward, or the spout to be too tall for a nose."""
    (width, _, height), x = pins.extent[spouts_of(layout)].sum(0), layout.centre[[*spouts_of(layout), valve][0], ACROSS]
    tilts = pins.direction[valve, ACROSS] * (-1 if pins.travel[valve] < 0 else 1) > _ALONG and not pins.pivoted[valve]
    if (tilts or height > _TALLEST_NOSE * width) and not pins.boxed[valve]:
        layout.box[valve, :, ACROSS] = x + np.array(_SIDE_VALVE)
        layout.direction[valve] = pins.direction[valve] if pins.aimed[valve] else AXES[ACROSS]
        if not pins.boxed[layout.root] and np.isnan(pins.size[ACROSS]):
            layout.box[layout.root, :, ACROSS] = x + np.array([-_FLANGE, _SIDE_VALVE[1]])
            layout.size = layout.extent[layout.root]


def _towards(pinned: Array, origin: Array, direction: Array) -> Array:
    """The shortest move that brings an axis to a pinned point, if there is one."""
    move = np.nan_to_num(pinned - origin)
    return move - direction * (move @ direction)


def _has_arm(layout: Layout, index: int) -> bool:
    label = layout.label[index]
    return bool(label == LEVER.name or (label == HANDLE.name and layout.joint[index] == REVOLUTE))


def _usual_sizes(layout: Layout) -> tuple[Array, Array]:
    """The least that a tap of this form and with these valves needs, and the most that looks right."""
    form, valves = form_of(layout), valves_of(layout)
    least, most = np.array(_SIZES[form])
    has_arms = any(_has_arm(layout, index) for index in valves)
    if form is Form.SIDED:
        least[ACROSS], most[ACROSS] = np.array([least[ACROSS], most[ACROSS]]) + len(valves) * _SIDE_WIDTH
    elif form is not Form.TOPPED:
        arms = min(len(valves), 2) * (_ARM[0] - _FLANGE) * (has_arms and form is Form.DECK)
        least[ACROSS] += len(valves) * _LEAST_PITCH + arms
    if form is Form.WALL and has_arms:
        least[UP], most[UP] = np.array([least[UP], most[UP]]) + _ARM[0] - _FLANGE
    return least, most


class Plumber:
    """Places the valves, and finds the spout's box whether or not the spout is a part."""

    def __init__(self, layout: Layout, pins: Layout) -> None:
        self.layout, self.pins, self.form = layout, pins, form_of(layout)
        self.valves, self.spout = valves_of(layout), next(iter(spouts_of(layout)), None)
        (self.left, self.front, self.floor), (self.right, self.back, self.top) = layout.box[layout.root].tolist()
        self.swivels = self.spout is not None and layout.joint[self.spout] != FIXED
        self.pinned = pins.box[self.spout] if self.spout is not None and pins.boxed[self.spout] else None
        held = (Stem(pins.box[i], facing(layout, i), layout.origin[i]) for i in self.valves if pins.boxed[i])
        self.held = next((stem.foot for stem in held), None)  # the hub of a pinned valve, which the rest lines up with
        size = layout.extent[layout.root]
        self.girth = float(min(*(size / _usual_sizes(layout)[0]), max(1, size[UP] / _TALLEST)))

    def arrange(self) -> Array:
        """Returns the spout's box."""
        forms = {Form.TOPPED: self._topped, Form.SIDED: self._sided, Form.DECK: self._deck, Form.WALL: self._wall}
        box = forms[self.form]()
        if self.spout is None:
            return box
        box = put(self.layout, self.pins, self.spout, box)
        away = -1 if [beside(self.layout, index) for index in self.valves] == [1] else 1
        set_joint(self.layout, self.pins, self.spout, away * AXES[UP], riser_of(box), _QUARTER_TURN * self.swivels)
        return box

    def _has_arm(self, index: int) -> bool:
        return _has_arm(self.layout, index)

    def _within(self, sampled: float, limits: tuple[float, float]) -> float:
        return float(np.clip(sampled, limits[0] * self.girth, limits[1] * self.girth))

    def _length(self, indices: list[int], axis: int, limits: tuple[float, float], share: float = 1.0) -> float:
        """What these parts measure on average, within limits."""
        return self._within(share * self.layout.extent[indices, axis].mean() if indices else np.inf, limits)

    def _of_spout(self, axis: int, limits: tuple[float, float]) -> float:
        return self._length(spouts_of(self.layout), axis, limits)

    def _valve(self, index: int, box: Array, face: Face, hub: Array, turn: Array, swing: float) -> Stem:
        """`turn` is its axis if it turns by `swing`. Other joints lie along the hub."""
        layout, joint = self.layout, self.layout.joint[index]
        is_boxed = self.pins.boxed[index]
        stem = Stem(put(layout, self.pins, index, box), face, layout.origin[index] if is_boxed else hub)
        way = turn if joint == REVOLUTE else -stem.out if joint == PRISMATIC else stem.out
        origin = stem.foot - (not way @ stem.out) * stem.arm * stem.radius  # a lever that lifts does so on its heel
        if joint in TURNS and not is_boxed:
            layout.box[index] += (move := _towards(self.pins.origin[index], origin, way))
            stem = Stem(layout.box[index], face, hub + move)
        travel = swing if joint == REVOLUTE else _STROKE * stem.height * (joint in (PRISMATIC, SCREW))
        set_joint(layout, self.pins, index, way, origin, travel)
        return stem

    def _topped(self) -> Array:
        (index,), girth = self.valves, self.girth
        flange = min((self.right - self.left) / 2, _WIDEST_FLANGE * girth)
        x, y, has_arm = (self.left + self.right) / 2, self.back - flange, self._has_arm(index)
        foot, height = self.top - self._length([index], UP, _VALVE_HEIGHT), self._length([index], UP, _VALVE_HEIGHT)
        clear = girth * (_OVER_COLLAR if self.swivels else _UNDER_LEVER if has_arm else _UNDER_KNOB)
        radius = flange / 1.2 if has_arm else flange
        if self.swivels and self.pins.pivoted[self.spout]:
            x, y, _ = self.pins.origin[self.spout]
        if self.pinned is not None:
            x, foot = self.pinned[:, ACROSS].mean(), self.pinned[1, UP] + clear
            y = riser_of(self.pinned)[INWARD] if self.swivels else self.pinned[1, INWARD] + radius
        arm = self._within(self.layout.extent[index, INWARD] - radius, _MIXER_ARM) if has_arm else radius
        box = span(x - radius, x + radius, max(y - arm, self.front), y + radius, foot, foot + height)
        lifts = has_arm and np.abs(self.layout.direction[index]).argmax() != UP
        turn, swing = (-AXES[ACROSS], _LIFT) if lifts else (AXES[UP], _QUARTER_TURN)
        stem = self._valve(index, box, UPWARD, np.array([x, y, foot]), turn, swing)
        (x, y, foot), column = stem.foot, column_under(stem)
        if self.swivels:
            return span(x - column, x + column, self.front, y + column, foot - clear - _COLLAR * girth, foot - clear)
        half = float(np.clip(self._of_spout(ACROSS, (0, 1)) / 2, 0.55 * column, 0.75 * column))
        bottom = foot - clear - self._of_spout(UP, _NOSE_DROP)
        return span(x - half, x + half, self.front, y - 1.1 * column, bottom, foot - clear)

    def _rising(self, x: float, rise: float) -> Array:
        if self.pinned is not None:
            return self.pinned
        half, foot = self._of_spout(ACROSS, _PIPE) / 2, self.floor + rise
        y = self.back - _FLANGE * self.girth if self.held is None else self.held[INWARD]
        if self.swivels and self.pins.pivoted[self.spout]:
            x, y, _ = self.pins.origin[self.spout]
        return span(x - half, x + half, self.front, y + half, foot, self.top)

    def _rise(self, parts: list[int], limits: tuple[float, float]) -> float:
        """How far above the floor these parts begin."""
        sampled = self.layout.box[parts, 0, UP].mean() - self.floor if parts else 0.0
        return min(self._within(sampled, limits), _FOOT_SHARE * (self.top - self.floor))

    def _sided(self) -> Array:
        girth, x = self.girth, (self.left + self.right) / 2
        sides = [-1, 1] if len(self.valves) == 2 else [beside(self.layout, index) for index in self.valves]
        if len(sides) == 1 and self.right - self.left < (_WIDEST_SIDED + _FLANGE) * girth:
            x = (self.left if sides[0] > 0 else self.right) + sides[0] * _FLANGE * girth
        rise = self._rise(spouts_of(self.layout), _COLUMN)
        if self.held is not None:
            rise = (self.held[UP] - self.floor) / _HUB_LEVEL
            x = self.held[ACROSS] - sides[0] * _SIDE_VALVE[0] * girth if len(sides) == 1 else x
        spout = self._rising(x, rise)
        (x, y, foot), hub = riser_of(spout), _SIDE_HUB * girth
        z = self.floor + _HUB_LEVEL * (foot - self.floor)
        for index, side in zip(self.valves, sides, strict=True):
            near, far = (x + side * girth * reach for reach in _SIDE_VALVE)
            arm = self._within(self.layout.extent[index, UP] - hub, _MIXER_ARM) if self._has_arm(index) else hub
            top = min(z + arm, outlet_of(spout) - _OVER_COLLAR * girth)
            box = span(near, float(np.clip(far, self.left, self.right)), y - hub, y + hub, z - hub, top)
            self._valve(index, box, Face(ACROSS, side), np.array([near, y, z]), AXES[ACROSS], _TILT)
        return spout

    def _slots(self, first: float, last: float) -> tuple[float, list[float]]:
        """Where the spout stands across, and where the valves do. The outer ones are so far from the ends."""
        count = len(self.valves)
        places = np.linspace(self.left + first, self.right - last, count + 1).tolist()
        if self.pinned is not None:
            places = [x - places[count // 2] + self.pinned[:, ACROSS].mean() for x in places]
        return places.pop(count // 2), places

    def _deck(self) -> Array:
        valves, girth, hub = self.valves, self.girth, _HUB * self.girth
        room = (self.right - self.left - len(valves) * _LEAST_PITCH * girth) / 2
        arm = max(min(self._within(self.layout.extent[valves, ACROSS].mean() - hub, _ARM), room), _ARM[0] * girth)
        knob, height = self._length(valves, INWARD, _KNOB, 0.5), self._length(valves, UP, _VALVE_HEIGHT)
        ends = [arm if self._has_arm(index) else _FLANGE * girth for index in valves]
        x, places = self._slots(ends[0] if len(valves) > 1 else _FLANGE * girth, ends[-1])
        is_high = self._rise(valves, (0, 1)) > girth * (_LOW_FOOT[1] + _BRIDGE[0]) / 2
        rise = (
            self._rise(valves, _BRIDGE if is_high else _LOW_FOOT) if self.held is None else self.held[UP] - self.floor
        )
        spout = self._rising(x, rise)
        x, y, foot = riser_of(spout)
        for index, at in zip(valves, places, strict=True):
            side, is_outer = 1 if at > x else -1, index in (valves[0], valves[-1])
            box = span(at - knob, at + knob, y - knob, y + knob, foot, foot + height)
            if self._has_arm(index):
                tip = (at + side * arm, y - hub) if is_outer else (at + side * hub, y - arm)
                box = span(at - side * hub, tip[0], tip[1], y + hub, foot, foot + height)
            turn, swing = (-side * AXES[UP], _QUARTER_TURN) if is_outer else (side * AXES[UP], _NUDGE)
            self._valve(index, box, UPWARD, np.array([at, y, foot]), turn, swing)
        return spout

    def _wall(self) -> Array:
        valves, girth, hub = self.valves, self.girth, _HUB * self.girth
        knob, height = self._length(valves, ACROSS, _KNOB, 0.5), self._length(valves, INWARD, _VALVE_HEIGHT)
        arm = _ARM[0] * girth if any(map(self._has_arm, valves)) else _FLANGE * girth
        (x, places), half = self._slots(_FLANGE * girth, _FLANGE * girth), self._of_spout(ACROSS, _PIPE) / 2
        z, y = self.top - arm if self.pinned is None else self.pinned[1, UP] - half, self.back - _SLEEVE * girth
        _, y, z = (x, y, z) if self.held is None else self.held
        for index, at in zip(valves, places, strict=True):
            side, is_outer = 1 if at > x else -1, index in (valves[0], valves[-1])
            radius, above = (hub, arm) if self._has_arm(index) else (knob, knob)
            box = span(at - radius, at + radius, y - height, y, z - radius, z + above)
            swing = _QUARTER_TURN if is_outer else _NUDGE
            self._valve(index, box, FRONT, np.array([at, y, z]), side * AXES[INWARD], swing)
        return span(x - half, x + half, self.front, self.back - half, self.floor, z + half)
