"""Desks, coffee tables and side tables."""

from dataclasses import replace
from random import Random

from ..grids import fill, split
from ..labels import SHELF
from ..measures import BOARD
from ..sketch import Row, Sketch, pick
from . import table


def _desk(rng: Random) -> Sketch:
    u, form = rng.uniform, pick(rng, {"desk": 7, "apron": 3})
    return table.of_form(
        Sketch(rng, u(1.1, 1.8) if form == "desk" else u(1.0, 1.4), u(0.55, 0.78), u(0.73, 0.78)), form
    )


def _with_apron(sketch: Sketch, drawers: int, shelved: float) -> Sketch:
    joiner, area, _ = table.set_out(sketch, on_legs=True)
    band = area._replace(bottom=area.top - sketch.rng.uniform(0.085, 0.12))
    fill(joiner, split("x", ["drawer"] * drawers), band)
    if sketch.rng.random() < shelved:
        level = 0.3 * band.bottom
        shelf = area._replace(bottom=level, top=level + BOARD)
        sketch.add(Row(0, SHELF, *shelf.box(joiner.surface + BOARD, -joiner.surface - BOARD)))
    return sketch


def _coffee_table(rng: Random) -> Sketch:
    u = rng.uniform
    return _with_apron(Sketch(rng, u(0.9, 1.3), u(0.5, 0.7), u(0.4, 0.48)), pick(rng, {1: 3, 2: 6, 3: 1}), 0.5)


def _side_table(rng: Random) -> Sketch:
    u, width = rng.uniform, rng.uniform(0.4, 0.58)
    sketch = Sketch(rng, width, width * u(0.8, 1), u(0.52, 0.68))
    if rng.random() < 0.75:
        return _with_apron(sketch, 1, 0.5)
    joiner, area, _ = table.set_out(sketch, on_legs=True)
    fill(joiner, split("z", ["drawer"] * 2), area._replace(bottom=area.top - u(0.2, 0.26)))
    return sketch


_TABLE = replace(table.KIND, presets={}, share=2)
KINDS = {
    "desk": replace(
        _TABLE,
        size=(1.4, 0.65, 0.75),
        sample=_desk,
        share=4,
        limits=((0.95, 0.5, 0.72), (2.2, 0.82, 0.79)),
        presets={"Desk": ("7 drawer+",)},
    ),
    "coffee_table": replace(
        _TABLE, size=(1.1, 0.6, 0.44), sample=_coffee_table, limits=((0.85, 0.48, 0.37), (1.5, 0.75, 0.5))
    ),
    "side_table": replace(
        _TABLE, size=(0.48, 0.42, 0.6), sample=_side_table, limits=((0.36, 0.32, 0.48), (0.65, 0.6, 0.7))
    ),
}
