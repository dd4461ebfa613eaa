"""Wardrobes, chests and nightstands."""

from dataclasses import replace
from random import Random

from ...asset.layout import REVOLUTE
from ..cabinetry import fronted, plinth, plinth_or_legs
from ..fixtures import hanging_rails, panelling
from ..grids import Cell, door_row, drawer_stack, inside, split
from ..labels import DRAWER
from ..measures import BOARD
from ..mechanisms.hinged import add_lids
from ..sketch import Sketch, pick
from .cabinet import CASEWORK, storage


def _wardrobe(rng: Random) -> Sketch:
    u = rng.uniform
    across, height = pick(rng, {1: 0.7, 2: 10, 3: 5, 4: 3.5, 5: 1, 6: 1.2, 8: 0.4}), u(1.85, 2.3)
    doors, rows = door_row(rng, across), pick(rng, {1: 5, 2: 4, 3: 1})
    cell: Cell = doors
    form = pick(rng, {"doors": 10, "drawers": 8, "middle": 2 * (across == 3), "top": 0.8, "sliding": 1, "folding": 1})
    if form == "drawers":
        columns = across // 2 if across % 2 == 0 else across
        below = split("x", [split("z", ["drawer"] * rows)] * columns)
        cell = split("z", [doors, below], [height - 0.1 - 0.21 * rows, 0.21 * rows])
    elif form == "middle":
        cell = split("x", ["left", split("z", ["left", split("z", ["drawer"] * 3)], [2, 1]), "right"])
    elif form == "top":
        cell, height = split("z", [doors, doors], [1, u(3.5, 4.5)]), u(2.2, 2.4)
    elif form == "sliding":
        cell, across = "sliding", rng.choice([3, 4])
    elif form == "folding":
        cell, across = rng.choice([("fold left", 2), ("fold right", 2), (split("x", ["fold left", "fold right"]), 4)])
    joiner = fronted(rng, cell, (across * u(0.42, 0.55), u(0.52, 0.64), height), plinth_or_legs(rng, 0.12))
    if form == "doors" and across == 2 and rng.random() < 0.12:
        inside(joiner, joiner.doors[0]._replace(right=joiner.doors[1].right), DRAWER, rng.randint(2, 3))
    return joiner.sketch


def _chest_of_drawers(rng: Random) -> Sketch:
    u = rng.uniform
    columns = pick(rng, {1: 6, 2: 4, 3: 1.2})
    rows = pick(rng, {3: 5, 4: 5, 5: 2.5, 6: 1.5} if columns == 1 else {2: 1, 3: 6, 4: 2.5})
    cell, foot = split("x", [drawer_stack(rng, rows, odd=0.3)] * columns), plinth_or_legs(rng)
    if rng.random() < 0.3 and rows > 2:
        small = split("x", ["drawer"] * pick(rng, {2 * columns: 3, columns + 1: 1}))
        cell = split(
            "z", [small, split("x", [split("z", ["drawer"] * (rows - 1))] * columns)], [u(0.6, 0.85), rows - 1]
        )
    width = (
        (u(0.45, 0.85) if rows > 4 else u(0.7, 1.1)) if columns == 1 else columns * u(0.55, 0.8 - 0.15 * (columns > 2))
    )
    height = max(foot + 0.03 + rows * u(0.18, 0.21 if rows > 4 else 0.25), 0.66)
    return fronted(rng, cell, (width, u(0.42, 0.52), height), foot, 0.45, 0.3).sketch


def _nightstand(rng: Random) -> Sketch:
    u, door = rng.uniform, rng.choice(["left", "right"])
    forms: dict[int, Cell] = dict(
        enumerate(
            [
                split("z", ["drawer"] * 2),
                split("z", ["drawer"] * 3),
                split("z", ["drawer", door], [1, u(2, 2.8)]),
                split("z", ["drawer", "open"], [1, u(1.6, 2.2)]),
                split("z", ["open", "drawer"], [1, u(1, 1.3)]),
                door,
            ]
        )
    )
    cell = forms[pick(rng, {0: 6, 1: 3, 2: 3, 3: 2.5, 4: 1.2, 5: 1})]
    size = u(0.4, 0.56), u(0.35, 0.44), u(0.52, 0.68)
    return fronted(rng, cell, size, plinth_or_legs(rng, 0.45) * 0.85, 0.45).sketch


def _blanket_chest(rng: Random) -> Sketch:
    u = rng.uniform
    drawers = pick(rng, {0: 7, 1: 1.5, 2: 1.5})
    size = u(0.8, 1.25), u(0.42, 0.55), u(0.42, 0.5) + 0.1 * bool(drawers)
    cell = split("z", ["open", split("x", ["drawer"] * drawers)], [2.2, 1]) if drawers else "open"
    sketch = fronted(rng, cell, size, 0.7 * plinth(rng), 0.4, 0.0).sketch
    add_lids(sketch, 1, BOARD, handled=0.9)
    return sketch


def _shoe_cabinet(rng: Random) -> Sketch:
    u = rng.uniform
    rows, columns, foot = pick(rng, {2: 5, 3: 4, 4: 1.2}), pick(rng, {1: 4, 2: 1.3}), plinth_or_legs(rng, 0.3)
    size = u(0.55, 0.9) if columns == 1 else u(1.0, 1.3), u(0.26, 0.32), foot + 0.04 + rows * u(0.37, 0.42)
    return fronted(rng, split("x", [split("z", ["tilt"] * rows)] * columns), size, foot, 0.5).sketch


_CLOSED = replace(CASEWORK, niches=False)
KINDS = {
    "wardrobe": storage(
        (1.0, 0.58, 2.05),
        _wardrobe,
        ((0.4, 0.5, 1.8), (4.6, 0.66, 2.4)),
        share=4,
        construction=_CLOSED,
        styles=("modern", "shaker", "classic", "fluted", "mirrored", "mirrored", "cottage", "coastal", "rattan"),
        fixtures=hanging_rails,
        presets={"Wardrobe": ("2 door+", "1 drawer+")},
    ),
    "chest_of_drawers": storage(
        (0.9, 0.47, 0.95),
        _chest_of_drawers,
        ((0.42, 0.4, 0.64), (2.1, 0.55, 1.5)),
        share=4,
        construction=_CLOSED,
        presets={"Chest of Drawers": ("4 drawer+",)},
    ),
    "nightstand": storage((0.48, 0.4, 0.58), _nightstand, ((0.36, 0.32, 0.48), (0.7, 0.46, 0.72))),
    "blanket_chest": storage(
        (1.0, 0.48, 0.48),
        _blanket_chest,
        ((0.75, 0.4, 0.4), (1.4, 0.58, 0.62)),
        share=1.5,
        construction=replace(_CLOSED, lids_cover=True),
        fixtures=panelling,
    ),
    "shoe_cabinet": storage(
        (0.75, 0.28, 1.05),
        _shoe_cabinet,
        ((0.5, 0.24, 0.5), (1.9, 0.34, 1.9)),
        share=1.5,
        construction=replace(_CLOSED, even_from=2),
        joints={DRAWER: REVOLUTE},
    ),
}
