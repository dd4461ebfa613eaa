"""Filing cabinets and lockers, of painted steel."""

from dataclasses import replace
from random import Random

from ...asset.types import Construction
from ..cabinetry import fronted
from ..designs.interiors import board
from ..fitout import Shelving
from ..grids import split
from ..labels import DOOR, DRAWER
from ..sketch import Sketch, pick
from .cabinet import CASEWORK, storage


def _filing_cabinet(rng: Random) -> Sketch:
    u, rows = rng.uniform, pick(rng, {2: 3, 3: 4, 4: 5, 5: 0.6})
    lateral = rng.random() < 0.15
    size = (
        u(0.76, 0.95) if lateral else u(0.39, 0.48),
        u(0.46, 0.5) if lateral else u(0.58, 0.68),
        0.07 + rows * u(0.3, 0.32),
    )
    return fronted(rng, split("z", ["drawer"] * rows), size, u(0.03, 0.05), 0.2, 0.0, 1.0).sketch


def _locker(rng: Random) -> Sketch:
    u = rng.uniform
    rows = pick(rng, {1: 5, 2: 5, 3: 3, 4: 2.5, 5: 0.8, 6: 0.6})
    columns = pick(rng, {1: 1.5, 2: 4, 3: 5, 4: 2.5, 5: 1.2, 6: 0.5})
    size = columns * u(0.3, 0.4), u(0.45, 0.52), u(1.75, 1.95)
    cell = split("z", [split("x", ["left"] * columns)] * rows)
    return fronted(rng, cell, size, pick(rng, {u(0.06, 0.11): 3, u(0.13, 0.16): 1}), 0.1, 0.0, grip=0.5).sketch


_STEEL = replace(CASEWORK, niches=False, has_top=False, widest_frame=0.0, even_from=2)
KINDS = {
    "filing_cabinet": storage(
        (0.44, 0.62, 1.3),
        _filing_cabinet,
        ((0.38, 0.45, 0.62), (1.4, 0.7, 1.7)),
        share=1.2,
        construction=_STEEL,
        styles=("office",),
        materials={"interior": "grey"},
        designs={DRAWER: "labelled"},
        usual=Construction(fronts="inset", support="plinth"),
    ),
    "locker": storage(
        (1.0, 0.48, 1.85),
        _locker,
        ((0.28, 0.42, 1.7), (3.2, 0.55, 2.0)),
        share=2.5,
        construction=_STEEL,
        styles=("office",),
        materials={"interior": "grey"},
        designs={DOOR: "louvred"},
        shelving=Shelving(board, 0.8, most=1),
        usual=Construction(fronts="inset"),
    ),
}
