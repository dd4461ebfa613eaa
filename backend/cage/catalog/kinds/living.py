"""Sideboards, TV benches, bookcases, display cabinets and trolleys."""

from dataclasses import replace
from random import Random

from ...asset.types import CASTERS, Construction
from ..cabinetry import fronted, legs, plinth, plinth_or_legs
from ..designs.interiors import pane
from ..fitout import Shelving
from ..grids import PAIR, Cell, door_row, shelving, split
from ..labels import DOOR
from ..mechanism import Member
from ..mechanisms.caster import add_casters
from ..sketch import Sketch, pick
from .cabinet import CASEWORK, storage

_WIDEST_BAY, _SHELF_PITCH = 1.05, 0.34
_LOW_DOOR = 0.95  # a door whose top is lower hides what is behind it


def _sideboard(rng: Random) -> Sketch:
    u, stack = rng.uniform, split("z", ["drawer"] * pick(rng, {2: 1, 3: 5, 4: 1}))
    across = pick(rng, {2: 1, 3: 3, 4: 2})
    forms: list[tuple[Cell, int]] = [
        (split("x", ["left", stack, "right"]), 3),
        (door_row(rng, max(across, 3)), max(across, 3)),
        (split("z", [split("x", ["drawer"] * across), door_row(rng, across)], [1, u(2.6, 3.4)]), across),
        (split("x", [stack, "left", "right", stack]), 4),
        (split("x", ["left", "right", stack]), 3),
    ]
    cell, bays = rng.choices(forms, [6, 3, 4, 1, 1.5])[0]
    size = max(bays * u(0.43, 0.55), 1.1), u(0.4, 0.5), u(0.72, 0.9)
    return fronted(rng, cell, size, plinth_or_legs(rng, 0.65), 0.5).sketch


def _tv_bench(rng: Random) -> Sketch:
    u, across = rng.uniform, pick(rng, {2: 5, 3: 3})
    forms: list[Cell] = [
        split("z", ["open", split("x", ["drawer"] * across)], [u(0.8, 1), 1]),
        split("x", ["left", "open", "right"], [1, u(1.1, 1.6), 1]),
        split("x", ["left", split("z", ["open", "drawer"]), "right"], [1, u(1.2, 1.7), 1]),
    ]
    foot = plinth_or_legs(rng, 0.6) * 0.85
    size = u(1.2, 2.0), u(0.36, 0.46), foot + u(0.36, 0.42)
    return fronted(rng, rng.choices(forms, [4, 3, 3])[0], size, foot, 0.4, 0.0).sketch


def _bookcase(rng: Random) -> Sketch:
    u, bays = rng.uniform, pick(rng, {1: 8, 2: 2, 3: 0.6})
    height, base = pick(rng, {u(1.75, 2.15): 7, u(1.0, 1.6): 3}), pick(rng, {"none": 7, "doors": 2, "drawers": 1})
    below = {"none": 0.0, "doors": u(0.62, 0.72), "drawers": u(0.22, 0.28)}[base if height > 1.7 else "none"]
    cell = split("x", [shelving(round((height - below - 0.1) / _SHELF_PITCH) - 1)] * bays)
    if below:
        fronts = split("x", [PAIR if base == "doors" else "drawer"] * bays)
        cell = split("z", [cell, fronts], [height - below - 0.08, below])
    width = u(0.6, 1.0) if bays == 1 else bays * u(0.75, 0.95)
    return fronted(rng, cell, (width, u(0.28, 0.38), height), plinth(rng), 0.2, 0.0).sketch


def _display_cabinet(rng: Random) -> Sketch:
    u, across = rng.uniform, pick(rng, {1: 1.5, 2: 8, 3: 1, 4: 0.7})
    doors, rows, height = door_row(rng, across), rng.randint(1, 3), u(1.7, 2.05)
    drawers = split("x", [split("z", ["drawer"] * rows)] * (across // 2 if across % 2 == 0 else across))
    forms: list[Cell] = [
        doors,
        split("z", [doors, drawers], [height - 0.12 - 0.19 * rows, 0.19 * rows]),
        split("z", [doors, doors], [height - 0.75, 0.62]),
    ]
    size = across * u(0.4, 0.5) + 0.1 * (across == 1), u(0.35, 0.44), height
    return fronted(rng, rng.choices(forms, [4, 5, 2])[0], size, rng.choice([plinth, legs])(rng), 0.4).sketch


def _glazed_above(member: Member) -> str | None:
    """The low doors of a tall piece keep their style."""
    low = member.layout.box[member.carcass, 0, 2]
    return None if member.box[1, 2] - low < min(_LOW_DOOR, member.layout.size[2] / 2) else "glazed"


def _trolley(rng: Random) -> Sketch:
    u = rng.uniform
    forms: list[Cell] = [
        split("z", ["drawer", shelving(1)], [1, 4]),
        shelving(2),
        split("z", ["drawer"] * rng.randint(3, 5)),
        split("z", [split("x", ["drawer"] * 2), PAIR], [1, 3.5]),
    ]
    (form,) = rng.choices(range(len(forms)), [4, 2, 2, 2])
    width = {2: u(0.38, 0.5), 3: u(0.7, 0.95)}.get(form, u(0.5, 0.7))
    sketch = fronted(rng, forms[form], (width, u(0.38, 0.5), u(0.68, 0.82)), 0.0, 0.4, 0.0).sketch
    add_casters(sketch, corners_only=True)
    return sketch


_BAYS = replace(CASEWORK, widest_niche=_WIDEST_BAY)
_CLOSED = replace(CASEWORK, niches=False)
KINDS = {
    "sideboard": storage(
        (1.6, 0.45, 0.8),
        _sideboard,
        ((1.0, 0.38, 0.68), (3.0, 0.52, 0.95)),
        share=3,
        construction=_CLOSED,
        presets={"Sideboard": ("2 door+", "3 drawer+")},
    ),
    "tv_bench": storage((1.6, 0.4, 0.5), _tv_bench, ((1.1, 0.34, 0.38), (2.6, 0.48, 0.64)), construction=_BAYS),
    "bookcase": storage(
        (0.8, 0.32, 1.9),
        _bookcase,
        ((0.55, 0.26, 0.95), (3.1, 0.4, 2.25)),
        share=2.5,
        construction=replace(_BAYS, shelves_niches=True),
    ),
    "display_cabinet": storage(
        (0.9, 0.4, 1.85),
        _display_cabinet,
        ((0.45, 0.33, 1.6), (2.4, 0.46, 2.15)),
        styles=("glazed", "glazed", "shaker", "classic", "georgian", "industrial"),
        construction=_CLOSED,
        designs={DOOR: _glazed_above},
        shelving=Shelving(pane, 0.36),
    ),
    "trolley": storage(
        (0.6, 0.44, 0.75),
        _trolley,
        ((0.36, 0.36, 0.62), (1.1, 0.52, 0.86)),
        share=1.5,
        styles=("modern", "shaker", "industrial"),
        usual=Construction(support=CASTERS),
    ),
}
