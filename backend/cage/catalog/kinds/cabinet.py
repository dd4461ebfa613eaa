"""Cabinets, chests and wardrobes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks, inset
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import Array
from ...asset.types import LEGS, Vec3
from ..cabinetry import any_foot, fronted
from ..carcass import THROUGH, Carcass
from ..construction import Casework
from ..fitout import BOARDS, Shelving, free_areas, furnish, shelves
from ..fixtures import Fixtures
from ..grids import arrangement, fill, split, stock
from ..joinery import Joiner
from ..kind import Kind
from ..kit import Kit
from ..legs import legs
from ..materials import BOARD_DENSITY
from ..measures import BOARD
from ..mechanisms.caster import add_casters
from ..mechanisms.hinged import add_lids
from ..mechanisms.turntable import add_carousel
from ..mouldings import TOPS, frames, moulded_top, side_step
from ..sketch import Sketch, pick
from ..styles import FURNITURE

_TOP, _THICKEST_TOP = 0.024, 0.05  # a top fills the room above the fronts, unless that is more
_PLAIN = Fixtures()
_LEAST_NICHE = (0.15, 0.12)


def sample(rng: Random) -> Sketch:
    if rng.random() < 0.025:
        return _lidded_chest(rng)
    cell, width, height = arrangement(rng)
    foot = any_foot(rng)
    cell = cell if rng.random() > 0.004 else "open"
    joiner = fronted(rng, cell, (width, rng.uniform(0.3, 0.62), height + foot), foot, 0.62, 0.35, 0.85, grip=None)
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
    rooms, holes = _niches(carcass, case, hollows), blocks(fixtures.holes(carcass))
    opened = blocks([along(room, INWARD, room[0, INWARD] - THROUGH, room[1, INWARD]) for room in rooms])
    hollows, has_top = np.concatenate([hollows, opened, holes]), bool(case[1, UP] < body[1, UP])
    step = 0.0 if len(holes) else side_step(kit, carcass, case, hollows)
    if has_top:
        _top(kit, along(body, UP, case[1, UP], body[1, UP]), holes, step)
    kit.carved(boxes.grown(case, np.array([-step, 0, 0])), "body", 0.0015, hollows, density=BOARD_DENSITY)
    if step:
        frames(kit, case, step, has_top)
    one_row = len({round(room[0, UP], 3) for room in rooms}) == 1
    for room in rooms if not carcass.arrangement or (one_row and carcass.structure.construction.shelves_niches) else ():
        shelves(kit, carcass, room, shelving)
    furnish(kit, carcass, shelving, blocks(fixtures.add(kit, carcass)))
    if case[0, UP] > body[0, UP]:
        _base(kit, along(body, UP, body[0, UP], case[0, UP]), carcass.support == LEGS)


def _top(kit: Kit, top: Array, holes: Array, step: float) -> None:
    if len(holes):
        kit.carved(top, "top", 0.002, holes)
    elif step and kit.style.top in TOPS and kit.is_free(top):
        moulded_top(kit, top, step)
    else:
        kit.box(top, "top", 0.002)


def _case(carcass: Carcass) -> Array:
    """The body between its foot and its top."""
    made = carcass.structure.construction
    body, headroom = carcass.box, carcass.headroom - made.gap
    case = along(body, UP, body[0, UP] + carcass.foot, body[1, UP])
    has_lid = any(cavity.bay.face.axis == UP for cavity in carcass.cavities)
    if made.has_top and headroom > made.board - made.gap and not has_lid:
        case[1, UP] -= headroom if headroom < _THICKEST_TOP else max(_TOP, made.least_top)
    return case


def niches(carcass: Carcass) -> list[Array]:
    """Where the grid says `open`, or else wherever the front has nothing else."""
    return _niches(carcass, _case(carcass), carcass.hollows(carcass.cavities), carcass.shelf_count)


def _niches(carcass: Carcass, case: Array, hollows: Array, shelves: int = 0) -> list[Array]:
    made = carcass.structure.construction
    half, depths = made.board / 2, (case[0, INWARD], case[1, INWARD] - made.back)
    if carcass.arrangement:
        areas = [
            area for area in carcass.arrangement.niches(inset(case, half)) if (area[1] - area[0]).min() > 2 * made.board
        ]
    elif made.niches or carcass.shelf_count or not carcass.fronts:
        taken = boxes.grown(np.concatenate([carcass.on_front(carcass.fronts + carcass.controls), hollows]), half)
        areas = list(free_areas(inset(case, half), taken, _LEAST_NICHE))
    else:
        areas = []
    return [along(inset(bay, half), INWARD, *depths) for area in areas for bay in _bays(carcass, area, shelves)]


def _bays(carcass: Carcass, area: Array, shelves: int) -> list[Array]:
    """A wide niche has dividers: over those between the fronts below it, if they are close enough.

    `shelves` that cannot be shared out evenly run through some of them.
    """
    width, widest = area[1, ACROSS] - area[0, ACROSS], carcass.structure.construction.widest_niche
    if width <= widest:
        return [area]
    under = along(area, UP, area[0, UP] - _THICKEST_TOP, area[0, UP])
    count = max(sum(bool(boxes.meet(cavity.box, under)) for cavity in carcass.cavities), int(np.ceil(width / widest)))
    count = max(bays for bays in range(1, count + 1) if shelves % bays == 0)
    return [along(area, ACROSS, *ends) for ends in pairwise(np.linspace(area[0, ACROSS], area[1, ACROSS], count + 1))]


def _base(kit: Kit, base: Array, on_legs: bool) -> None:
    size = base[1] - base[0]
    if on_legs:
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
    styles=(*FURNITURE, "glazed"),
    build=build,
    sample=sample,
    niches=niches,
    share=34,
    presets={"Cabinet": ("2 drawer+", "2 door+")},
)


def storage(
    size: Vec3, sample: Callable[[Random], Sketch], limits: tuple[Vec3, Vec3], fixtures: Fixtures = _PLAIN,
    shelving: Shelving = BOARDS, **fields: Any,
) -> Kind:  # fmt: skip
    """Another kind of storage furniture."""
    body = partial(build, fixtures=fixtures, shelving=shelving)
    usual = replace(KIND, size=size, sample=sample, limits=limits, build=body, styles=FURNITURE, share=2, presets={})
    return replace(usual, has_fixtures=fixtures is not _PLAIN, **fields)
