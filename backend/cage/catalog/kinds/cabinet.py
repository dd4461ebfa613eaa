"""Cabinets, chests and wardrobes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks, inset
from ...asset.faces import INWARD, UP
from ...asset.layout import Array
from ...asset.types import Vec3
from ..cabinetry import any_foot, fronted
from ..carcass import THROUGH, Carcass
from ..construction import Casework
from ..fitout import BOARDS, Shelving, free_areas, furnish, legs, shelves
from ..fixtures import Fixtures
from ..grids import arrangement, fill, split, stock
from ..joinery import Joiner
from ..kind import Kind
from ..kit import Kit
from ..materials import BOARD_DENSITY
from ..measures import BOARD, GAP, LEAST_FOOT, TALLEST_LEGS, TALLEST_PLINTH, plinth_height
from ..mechanisms.caster import add_casters
from ..mechanisms.hinged import add_lids
from ..mechanisms.turntable import add_carousel
from ..sketch import Sketch, pick

_TOP, _THICKEST_TOP = 0.024, 0.05  # a top fills the room above the fronts, unless that is more
_PLAIN = Fixtures()
_LEAST_NICHE = (0.15, 0.12)


def sample(rng: Random) -> Sketch:
    if rng.random() < 0.025:
        return _lidded_chest(rng)
    cell, width, height = arrangement(rng)
    foot = any_foot(rng)
    cell = cell if rng.random() > 0.004 else "open"
    joiner = fronted(rng, cell, (width, rng.uniform(0.3, 0.62), height + foot), foot, 0.62, 0.35, 0.85)
    sketch = joiner.sketch
    if rng.random() < 0.09:
        stock(joiner)
    elif rng.random() < 0.02:
        add_carousel(joiner)
    if rng.random() < 0.05:
        add_casters(sketch)
    return sketch


def _lidded_chest(rng: Random) -> Sketch:
    sketch = Sketch(rng, rng.uniform(0.5, 1.3), rng.uniform(0.35, 0.6), rng.uniform(0.35, 0.6))
    add_lids(sketch, pick(rng, {1: 4, 2: 1}), BOARD)
    if rng.random() < 0.25:
        joiner = Joiner(sketch, sketch.front - BOARD, BOARD)
        fill(joiner, split("x", ["drawer"] * rng.randint(1, 2)), sketch.face.portion(0, 1, 0.1, 0.42))
    return sketch


def build(kit: Kit, carcass: Carcass, fixtures: Fixtures = _PLAIN, shelving: Shelving = BOARDS) -> None:
    body, case, hollows = carcass.box, _case(carcass), carcass.hollows(carcass.cavities)
    rooms = _niches(carcass, case, hollows)
    if case[1, UP] < body[1, UP]:
        kit.box(along(body, UP, case[1, UP], body[1, UP]), "top", 0.002)
    opened = blocks([along(room, INWARD, room[0, INWARD] - THROUGH, room[1, INWARD]) for room in rooms])
    kit.carved(case, "body", 0.0015, np.concatenate([hollows, opened]), density=BOARD_DENSITY)
    for room in rooms:
        shelves(kit, carcass, room, BOARDS)
    furnish(kit, carcass, BOARDS)
    if case[0, UP] > body[0, UP]:
        _base(kit, along(body, UP, body[0, UP], case[0, UP]))


def _case(carcass: Carcass) -> Array:
    """The body between its foot and its top."""
    body, headroom = carcass.box, carcass.headroom - GAP
    case = along(body, UP, body[0, UP] + _foot(carcass), body[1, UP])
    if headroom > BOARD - GAP and all(cavity.bay.face.axis != UP for cavity in carcass.cavities):
        case[1, UP] -= headroom if headroom < _THICKEST_TOP else _TOP
    return case


def _foot(carcass: Carcass) -> float:
    """The height of the plinth or legs."""
    body, fronts = carcass.box, carcass.on_front(carcass.fronts)
    laid_over = fronts[:, 0, INWARD].min(initial=np.inf) < body[0, INWARD] - BOARD / 2
    foot = carcass.footroom - (0 if laid_over else BOARD + GAP)
    if not carcass.needs_feet or foot < LEAST_FOOT or any(face.axis == UP for face in carcass.faces):
        return 0.0
    return plinth_height(body[1, UP] - body[0, UP]) if foot > TALLEST_LEGS else foot


def niches(carcass: Carcass) -> list[Array]:
    """Open shelving wherever the front has nothing else."""
    return _niches(carcass, _case(carcass), carcass.hollows(carcass.cavities))


def _niches(carcass: Carcass, case: Array, hollows: Array) -> list[Array]:
    taken = boxes.grown(np.concatenate([carcass.on_front(carcass.fronts + carcass.controls), hollows]), BOARD / 2)
    depths = case[0, INWARD], case[1, INWARD] - carcass.structure.construction.back
    areas = free_areas(inset(case, BOARD / 2), taken, _LEAST_NICHE)
    return [along(inset(area, BOARD / 2), INWARD, *depths) for area in areas]


def _base(kit: Kit, base: Array) -> None:
    size = base[1] - base[0]
    if size[2] > TALLEST_PLINTH or (kit.style.stands_on_legs and size[2] > 0.05):
        girth = min(0.045, size[0] / 6, size[1] / 6)
        outline = boxes.grown(base, np.array([-0.4 * girth, -0.4 * girth, 0]))
        xs = np.linspace(outline[0, 0] + girth / 2, outline[1, 0] - girth / 2, 2 + int(size[0] / 1.5))
        legs(kit, outline, xs.tolist(), base[1, 2], girth, "top")
    else:
        plinth = along(base, 1, base[0, 1] + min(0.035, size[1] / 8, 0.6 * size[2]), base[1, 1])
        kit.carved(
            plinth, "body", 0.001, boxes.grown(plinth, np.array([-BOARD, -BOARD, 0.01]))[None], density=BOARD_DENSITY
        )


CASEWORK = Casework(plinth=True)
KIND = Kind(
    "StorageFurniture",
    size=(0.85, 0.45, 0.95),
    construction=CASEWORK,
    styles=("modern", "modern", "shaker", "shaker", "classic", "fluted", "glazed"),
    build=build,
    sample=sample,
    niches=niches,
    share=34,
    presets={"Cabinet": ("2 drawer+", "2 door+")},
)
_WOODEN = ("modern", "modern", "shaker", "shaker", "classic", "fluted")


def storage(
    size: Vec3, sample: Callable[[Random], Sketch], limits: tuple[Vec3, Vec3], fixtures: Fixtures = _PLAIN,
    shelving: Shelving = BOARDS, **fields: Any,
) -> Kind:  # fmt: skip
    """Another kind of storage furniture."""
    body = partial(build, fixtures=fixtures, shelving=shelving)
    usual = replace(KIND, size=size, sample=sample, limits=limits, build=body, styles=_WOODEN, share=2, presets={})
    return replace(usual, **fields)
