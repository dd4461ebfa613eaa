"""Corpus objects that are made of boards: a grid of fronts in a carcass, on a foot."""

from random import Random

from .grids import Cell, count_cells, fill
from .joinery import Joiner
from .labels import DOOR, DRAWER
from .measures import BOARD
from .sketch import WIDE_GAP, Rect, Sketch, pick

_MANY_FRONTS, _GAP_SHARE = 5, 0.016  # the network's errors grow with the piece, and so do the gaps of large grids
_HANDLED, _TWO_HANDLES = 0.92, 0.2


def any_foot(rng: Random) -> float:
    u = rng.uniform
    return pick(rng, {0.0: 36, u(0.02, 0.06): 20, u(0.07, 0.14): 36, u(0.14, 0.3): 8})


def plinth(rng: Random) -> float:
    return rng.uniform(0.05, 0.11)


def legs(rng: Random) -> float:
    return rng.uniform(0.13, 0.22)


def plinth_or_legs(rng: Random, on_legs: float = 0.4) -> float:
    return legs(rng) if rng.random() < on_legs else plinth(rng)


def fronted(
    rng: Random, cell: Cell, size: tuple[float, float, float], foot: float, overlay: float = 0.6, framed: float = 0.15,
    handled: float = _HANDLED, grip: float | None = 1.0,
) -> Joiner:  # fmt: skip
    """`size` includes the foot. `overlay`, `framed` and `handled` are the chances of those constructions.

    `grip` is how far up their doors the handles are; None allows all that real pieces show.
    """
    u, sketch = rng.uniform, Sketch(rng, *size)
    laid_over, wide = rng.random() < overlay, rng.random() < framed
    side = (u(0.005, 0.02) if wide else 0.0) if laid_over else u(0.02, 0.06) if wide else BOARD
    top = pick(rng, {side: 7, u(0.018, 0.05): 3})
    recess = -BOARD if laid_over else u(0.005, 0.03) if rng.random() < framed else 0.0
    reveal = pick(rng, {WIDE_GAP: 8, u(0.01, 0.025): 2})
    if count_cells(cell) >= _MANY_FRONTS:
        reveal = max(reveal, _GAP_SHARE * max(sketch.width, sketch.height))
    joiner = Joiner(sketch, sketch.front + recess, BOARD, handled, reveal, pick(rng, {90: 5, 100: 2, 110: 3}))
    if grip is not None:
        joiner.door_height, joiner.level, joiner.mixed, joiner.twins[DOOR] = grip, "upright", False, False
        joiner.twins[DRAWER] = joiner.twins[DRAWER] and sketch.width / count_cells(cell) > _TWO_HANDLES
        joiner.length = min(joiner.length, u(0.12, 0.3))
    fill(joiner, cell, Rect(side - sketch.width / 2, sketch.width / 2 - side, max(foot, side), sketch.height - top))
    return joiner
