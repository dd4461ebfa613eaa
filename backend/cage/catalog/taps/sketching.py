"""Taps for the corpus."""

from random import Random

import numpy as np

from ...asset.layout import CONTINUOUS, FIXED, REVOLUTE, SCREW
from ..labels import KNOB, LEVER, SPOUT
from ..sketch import OUT, Row, Sketch, pick

_UP, _APART = (0.0, 0.0, 1.0), 0.003
_TALL_MIXER = 0.2


def sample(rng: Random) -> Sketch:
    """Each variant gives its parts, about a column at x = y = 0 or on a wall at y = 0, and the radius of its foot."""
    variants = {_mixer: 24, _gooseneck: 24, _deck: 17, _bridge: 11, _wall: 12, _pillar: 12}
    rows, radius = pick(rng, variants)(rng)
    corners = np.array([(-radius, 0, 0), (radius, radius, 0), *(end for row in rows for end in (row.low, row.high))])
    low, high = corners.min(0), corners.max(0)
    sketch, shift = Sketch(rng, *(high - low).tolist()), -np.array([*(low + high)[:2] / 2, low[2]])
    for row in rows:
        origin = row.origin and tuple(shift + row.origin)
        sketch.add(row._replace(low=tuple(shift + row.low), high=tuple(shift + row.high), origin=origin))
    return sketch


def _fixed_spout(back: float, reach: float, width: float, top: float, drop: float) -> Row:
    return Row(0, SPOUT, (-width / 2, -reach, top - drop), (width / 2, back, top))


def _swivel_spout(rng: Random, foot: float, reach: float, rise: float, swivels: bool = True) -> Row:
    half = rng.uniform(0.011, 0.015)
    box = (-half, -reach, foot), (half, half, foot + rise)
    return Row(0, SPOUT, *box, REVOLUTE, _UP, (0, 0, foot), 90.0) if swivels else Row(0, SPOUT, *box, FIXED)


def _mixer(rng: Random) -> tuple[list[Row], float]:
    """One lever on top of a column, over a basin, a bowl or, with a spout that swivels, a sink."""
    u = rng.uniform
    radius, top = u(0.021, 0.027), pick(rng, {u(0.1, 0.16): 3, u(0.2, 0.28): 1})
    spout = _fixed_spout(-radius, u(0.11, 0.15) + top / 8, radius * u(1.1, 1.6), top - u(0.012, 0.03), u(0.028, 0.042))
    if top < _TALL_MIXER and rng.random() < 0.3:
        foot = top - u(0.045, 0.055)
        box = (-radius, -u(0.18, 0.23), foot), (radius, radius, top - 0.006)
        spout = Row(0, SPOUT, *box, REVOLUTE, _UP, (0, 0, foot), 90.0)
    box = (-radius, -u(0.075, 0.11), top), (radius, radius, top + u(0.028, 0.042))
    return [spout, Row(0, LEVER, *box, REVOLUTE, (-1, 0, 0), (0, 0, top), 25.0)], radius * 1.2


def _gooseneck(rng: Random) -> tuple[list[Row], float]:
    """A tall spout, and a lever on the side of its column."""
    u = rng.uniform
    radius, top, side = u(0.022, 0.028), u(0.09, 0.14), pick(rng, {1: 5, -1: 1})
    hub, (left, right) = top * u(0.55, 0.65), sorted((side * (radius + 0.012), side * (radius + u(0.04, 0.055))))
    box = (left, -0.02, hub - 0.02), (right, 0.02, hub + u(0.08, 0.115))
    lever = Row(0, LEVER, *box, REVOLUTE, (1, 0, 0), ((left + right) / 2, 0, hub), 60.0)
    return [_swivel_spout(rng, top, u(0.18, 0.25), u(0.2, 0.33)), lever], radius * 1.2


def _valves(rng: Random, apart: float, foot: float) -> list[Row]:
    """Hot and cold, which turn about upright axes."""
    u = rng.uniform
    half, height, arm = u(0.022, 0.031), u(0.03, 0.045), u(0.06, 0.085)
    style, rows = pick(rng, {CONTINUOUS: 3, SCREW: 2, REVOLUTE: 5}), []
    for side in (-1, 1):
        x = side * apart
        if style == REVOLUTE:
            left, right = sorted((x - side * 0.017, x + side * arm))
            box = (left, -0.017, foot), (right, 0.017, foot + height)
            rows.append(Row(0, LEVER, *box, REVOLUTE, (0, 0, -side), (x, 0, foot), 90.0))
        else:
            box = (x - half, -half, foot), (x + half, half, foot + height)
            rows.append(Row(0, KNOB, *box, style, _UP, None, 0.008 * (style == SCREW)))
    return rows


def _deck(rng: Random) -> tuple[list[Row], float]:
    """Two valves and a spout on one plate."""
    u = rng.uniform
    spout = _swivel_spout(rng, u(0.03, 0.045), u(0.12, 0.19), u(0.11, 0.22), rng.random() < 0.7)
    return [spout, *_valves(rng, pick(rng, {u(0.052, 0.06): 1, u(0.075, 0.105): 2}), u(0.035, 0.05))], 0.03


def _bridge(rng: Random) -> tuple[list[Row], float]:
    """Two pillars, and the spout on a pipe between them."""
    u = rng.uniform
    top = u(0.1, 0.14)
    spout = _swivel_spout(rng, top + u(0, 0.015), u(0.18, 0.24), u(0.18, 0.28))
    return [spout, *_valves(rng, u(0.085, 0.105), top)], 0.03


def _wall(rng: Random) -> tuple[list[Row], float]:
    """A spout and one or two valves that stand out of a wall."""
    u = rng.uniform
    width, half, apart, depth, stem = u(0.022, 0.03), u(0.024, 0.032), u(0.075, 0.11), u(0.03, 0.045), u(0.03, 0.045)
    rows, sides = [_fixed_spout(0, u(0.16, 0.23), width, width / 2, u(0.05, 0.075))], pick(rng, {(-1, 1): 3, (1,): 1})
    levers = len(sides) == 1 or rng.random() < 0.35
    for side in sides:
        x, near, far = side * apart, -stem - depth, -stem
        if levers:
            box = (x - 0.018, near, -0.018), (x + 0.018, far, 0.075)
            rows.append(Row(0, LEVER, *box, REVOLUTE, (0, side, 0), (x, far, 0), 90.0))
        else:
            rows.append(Row(0, KNOB, (x - half, near, -half), (x + half, far, half), CONTINUOUS, OUT))
    return rows, 0.0


def _pillar(rng: Random) -> tuple[list[Row], float]:
    """One column, whose knob screws up out of it."""
    u = rng.uniform
    radius, top, half = u(0.016, 0.021), u(0.085, 0.14), u(0.027, 0.036)
    spout = _fixed_spout(-radius, u(0.085, 0.125), radius * u(1.1, 1.3), top - u(0.028, 0.036), u(0.032, 0.044))
    box = (-half, -half, top + _APART), (half, half, top + u(0.028, 0.04))
    return [spout, Row(0, KNOB, *box, SCREW, _UP, None, 0.008)], radius * 1.45
