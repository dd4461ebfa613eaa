"""The units of a fitted kitchen, and a bathroom's vanity."""

from dataclasses import replace
from random import Random

from ...asset.types import OVERLAY, PLINTH, WALL, Construction
from ..cabinetry import fronted, plinth_or_legs
from ..fixtures import basin, sink
from ..grids import PAIR, Cell, split
from ..joinery import Joiner
from ..mechanisms.turntable import add_carousel
from ..sketch import Sketch, pick
from .cabinet import CASEWORK, storage

_NARROW: dict[float, float] = {0.3: 1, 0.4: 3, 0.45: 2, 0.5: 3, 0.6: 6}
_WIDE: dict[float, float] = {0.8: 5, 0.9: 2, 1.0: 2, 1.2: 1}
_ONE_DOOR = 0.62  # the widest unit that has one


def _doors(rng: Random, width: float) -> Cell:
    return rng.choice(["left", "right"]) if width < _ONE_DOOR else PAIR


def _on_plinth(rng: Random, cell: Cell, width: float, height: float) -> Joiner:
    size = width, rng.uniform(0.56, 0.6), height
    return fronted(rng, cell, size, rng.uniform(0.1, 0.125), 0.85, 0.0)


def _base_unit(rng: Random) -> Sketch:
    width = pick(rng, _NARROW | _WIDE)
    doors, top = _doors(rng, width), split("x", ["drawer"] * (1 + (width > 0.85)))
    forms = [
        split("z", [top, doors], [1, 4]),
        doors,
        split("z", ["drawer"] * 3, [1, 2, 2]),
        split("z", ["drawer"] * 2),
        split("z", ["drawer"] * 4),
    ]
    return _on_plinth(rng, rng.choices(forms, [6, 3, 4, 1, 1.5])[0], width, rng.uniform(0.87, 0.92)).sketch


def _sink_unit(rng: Random) -> Sketch:
    width = pick(rng, {0.6: 2} | _WIDE)
    cell = rng.choices([split("z", ["panel", _doors(rng, width)], [1, 4]), _doors(rng, width)], [3, 2])[0]
    return _on_plinth(rng, cell, width, rng.uniform(0.87, 0.92)).sketch


def _corner_unit(rng: Random) -> Sketch:
    """A blind unit: the next run stands against its panel."""
    width, blind, side = pick(rng, {1.0: 2, 1.1: 2, 1.2: 2}), 0.6, rng.choice(["left", "right"])
    door: Cell = rng.choices([side, split("z", ["drawer", side], [1, 4])], [3, 1])[0]
    cells, widths = [door, "panel"], [width - blind, blind]
    order = slice(None, None, 1 if side == "left" else -1)
    joiner = _on_plinth(rng, split("x", cells[order], widths[order]), width, rng.uniform(0.87, 0.92))
    if door == side and rng.random() < 0.4:
        add_carousel(joiner)
    return joiner.sketch


def _wall_unit(rng: Random) -> Sketch:
    u, width = rng.uniform, pick(rng, _NARROW | _WIDE)
    forms = [
        (_doors(rng, width), pick(rng, {0.6: 2, 0.72: 5, 0.8: 2, 0.9: 2})),
        ("up", 0.4),
        (split("z", ["up"] * 2), 0.76),
    ]
    cell, height = rng.choices(forms, [10, width > 0.55, 0.6 * (width > 0.55)])[0]
    return fronted(rng, cell, (width, u(0.3, 0.37), height), 0.0, 0.85, 0.0, grip=0.0).sketch


def _tall_unit(rng: Random) -> Sketch:
    width, height = pick(rng, {0.4: 1, 0.5: 1, 0.6: 7, 0.8: 2}), rng.uniform(2.05, 2.3)
    doors = _doors(rng, width)
    lower = rng.choices([doors, split("z", ["drawer"] * 3, [1, 2, 2]), split("z", ["drawer"] * 2)], [6, 2, 2])[0]
    return _on_plinth(rng, split("z", [doors, lower], [height - 0.85, 0.74]), width, height).sketch


def _vanity(rng: Random) -> Sketch:
    u, width = rng.uniform, pick(rng, {0.6: 3, 0.8: 4, 1.0: 2, 1.2: 2})
    stack = split("z", ["drawer"] * 3)
    forms = [
        PAIR,
        split("z", ["panel", PAIR], [1, 3.5]),
        split("x", ["left", "right", stack]),
        split("z", ["panel", "drawer", "drawer"], [1, 1.6, 1.6]),
    ]
    cell = rng.choices(forms, [4, 4, 8 * (width > 0.9), 3])[0]
    return fronted(rng, cell, (width, u(0.45, 0.54), u(0.82, 0.88)), plinth_or_legs(rng, 0.5), 0.6, 0.0).sketch


_FITTED = Construction(fronts=OVERLAY, support=PLINTH)
_CLOSED = replace(CASEWORK, niches=False, widest_frame=0.0)
_WORKTOP = replace(_CLOSED, least_top=0.03, top_row=0.15)
_UNDER_A_BOWL = replace(_WORKTOP, sump=0.195)
_KITCHEN = ("modern", "modern", "shaker", "shaker", "classic", "cottage")
_BASE = ((0.15, 0.55, 0.86), (1.8, 0.62, 0.93))
KINDS = {
    "vanity": storage(
        (0.8, 0.48, 0.85),
        _vanity,
        ((0.5, 0.43, 0.8), (1.8, 0.56, 0.9)),
        construction=_UNDER_A_BOWL,
        fixtures=basin,
        materials={"trim": "enamel"},
    ),
    "base_unit": storage((0.6, 0.58, 0.9), _base_unit, _BASE, construction=_WORKTOP, styles=_KITCHEN, usual=_FITTED),
    "sink_unit": storage(
        (0.8, 0.58, 0.9),
        _sink_unit,
        ((0.5, *_BASE[0][1:]), _BASE[1]),
        share=1.2,
        construction=_UNDER_A_BOWL,
        styles=_KITCHEN,
        usual=_FITTED,
        fixtures=sink,
        materials={"trim": "steel"},
    ),
    "corner_unit": storage(
        (1.1, 0.58, 0.9),
        _corner_unit,
        ((0.9, *_BASE[0][1:]), _BASE[1]),
        share=1.2,
        construction=replace(_WORKTOP, blind=True),
        styles=_KITCHEN,
        usual=_FITTED,
    ),
    "wall_unit": storage(
        (0.6, 0.33, 0.72),
        _wall_unit,
        ((0.2, 0.28, 0.35), (1.8, 0.38, 1.1)),
        construction=replace(_CLOSED, has_top=False),
        styles=(*_KITCHEN, "glazed"),
        usual=Construction(fronts=OVERLAY, support=WALL),
    ),
    "tall_unit": storage(
        (0.6, 0.58, 2.15),
        _tall_unit,
        ((0.3, 0.55, 2.0), (1.3, 0.62, 2.35)),
        share=1.5,
        construction=replace(_CLOSED, has_top=False),
        styles=_KITCHEN,
        usual=_FITTED,
    ),
}
