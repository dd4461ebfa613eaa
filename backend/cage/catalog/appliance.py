"""What appliances share: how their fronts are sampled, their casing, and the details that make them read as one."""

from collections.abc import Callable, Collection
from itertools import pairwise
from random import Random

import numpy as np

from ..asset import boxes
from ..asset.boxes import along, inset, round_box, span
from ..asset.faces import INWARD, UP
from ..asset.layout import Array
from ..asset.types import PLINTH
from .carcass import THROUGH, Carcass
from .fitout import Shelving, free_areas, furnish
from .grids import Cell, arrangement
from .hardware.site import Site
from .joinery import Joiner
from .kit import DISC, ROD, Kit
from .labels import BUTTON
from .linings.doors import line
from .linings.wet import MOUTH, drum_behind
from .measures import ROOM_FOR_FEET
from .mechanisms.button import add_buttons
from .mechanisms.dial import add_knob_row
from .sites import sites
from .sketch import Rect, Sketch, pick

STYLES = ("steel", "steel", "enamel", "enamel", "retro", "noir")
_UNUSUAL = 0.04
_BUTTON_ROOM, _PAIRED_KNOB = 0.6, 0.042  # the room is a share of a knob's
_SKIN = 0.001  # the casing stands back by this much, and panels on it come flush with its box
_HOLLOW_DENSITY = 150
_FEET = 0.016
_LEAST_PANEL, _AROUND_PARTS = (0.05, 0.028), 0.007
_PLINTH_SHARE, _VENT_SHARE, _VENT_HEIGHT, _FASCIA_HEIGHT = 0.25, 0.6, 0.07, 0.1


def joiner_for(sketch: Sketch, thickness: float, handles: float, overlay: float = 0.5, swing: float = 90.0) -> Joiner:
    """Fronts that stand proud of the body, flush with it or in between, with long handles."""
    rng = sketch.rng
    proud = pick(rng, {1.0: overlay, 0.0: 0.6 * (1 - overlay), rng.uniform(0.15, 0.7): 0.4 * (1 - overlay)})
    joiner = Joiner(sketch, sketch.front - proud * thickness, thickness, handles, 0.012, swing)
    joiner.length = pick(rng, {rng.uniform(0.15, 0.4): 3, rng.uniform(0.4, 0.8): 7})
    joiner.girth, joiner.reach, joiner.drawer_high = rng.uniform(0.016, 0.034), rng.uniform(0.025, 0.055), True
    joiner.level, joiner.twins = pick(rng, {"upright": 9, "corner": 1}), dict.fromkeys(joiner.twins, False)
    return joiner


def or_unusual(rng: Random, usual: Cell, without: Collection[str] = ()) -> Cell:
    """Now and then any grid that lacks these cells, so that every kind has seen every sort of graph."""
    if rng.random() < _UNUSUAL and _cells(grid := arrangement(rng)[0]).isdisjoint(without):
        return grid
    return usual


def _cells(cell: Cell) -> set[str]:
    return {cell} if isinstance(cell, str) else {word for _, inner in cell[1] for word in _cells(inner)}


def add_controls(sketch: Sketch, strip: Rect, knobs: int, buttons: int) -> None:
    """Knobs and buttons on a level strip of the front: side by side, or the buttons between two groups of knobs."""
    rng = sketch.rng
    share = knobs / max(knobs + _BUTTON_ROOM * buttons, 1)
    if knobs and buttons and knobs % 2 == 0 and rng.random() < 0.6:
        for start in (0, 1 - share / 2):
            add_knob_row(
                sketch, strip.portion(start, start + share / 2, 0, 1), knobs // 2, (_PAIRED_KNOB, _PAIRED_KNOB)
            )
        add_buttons(sketch, strip.portion(share / 2, 1 - share / 2, 0, 1), buttons)
        return
    dials, keys = rng.choice([((0, share), (share, 1)), ((1 - share, 1), (0, 1 - share))])
    add_knob_row(sketch, strip.portion(*dials, 0, 1), knobs)
    add_buttons(sketch, strip.portion(*keys, 0, 1), buttons)


def some_buttons(rng: Random, share: float) -> int:
    """A count of buttons, for this share of objects, and none for the rest."""
    return pick(rng, {1: 2, 2: 3, 3: 4, 4: 4, 5: 2, 6: 2, 8: 1}) if rng.random() < share else 0


def casing(
    kit: Kit, carcass: Carcass, shelving: Shelving | None,
    inside: Callable[[Kit, Carcass, list[Site]], None] | None = None, density: float = _HOLLOW_DENSITY,
    top: float = 0.0, seal: str = "trim",
) -> Array:  # fmt: skip
    """The lined body on its feet, which leaves `top` free. Returns the skin on its front that details are set in.

    `inside` adds what its kind has in it and on the backs of its fronts, and `seal` is the slot of the doors' seals.
    """
    body, local = carcass.box, carcass.structure.local
    size, below = body[1] - body[0], carcass.footroom
    lift = (
        min(_FEET, 0.4 * below) if below > ROOM_FOR_FEET and carcass.needs_feet and carcass.support != PLINTH else 0.0
    )
    case = body + np.array([[0, _SKIN, lift], [0, 0, -top]])
    drums = [cavity.bay for cavity in carcass.cavities if set(cavity.bay.fronts) <= set(carcass.round_fronts)]
    doors = [local[drum.fronts[0]] for drum in drums]
    bores = [drum_behind(door, body) for door in doors]
    bores += [
        along(round_box(door, MOUTH), INWARD, body[0, INWARD] - THROUGH, bore[:, INWARD].mean())
        for door, bore in zip(doors, bores, strict=True)
    ]
    seats = [boxes.grown(round_box(door), np.array([0.002, 0.001, 0.002])) for door in doors]
    hollows = carcass.hollows([cavity for cavity in carcass.cavities if cavity.bay not in drums])
    keep_out = kit.keep_out
    for seat in seats:  # a round door needs a round seat, not the square that its box sweeps
        flush = np.abs(kit.keep_out[:, 1, INWARD] - seat[1, INWARD]) < 0.002
        kit.keep_out = kit.keep_out[~(flush & boxes.meet(kit.keep_out, round_box(seat, 0.2)))]
    kit.carved(case, "body", kit.style.radius, hollows, "interior", density, bores + [_wider(seat) for seat in seats])
    kit.keep_out = keep_out
    furnish(kit, carcass, shelving)
    fronts = list(sites(kit, carcass).values())
    for site in fronts:
        line(site, seal)
    if inside:
        inside(kit, carcass, fronts)
    radius = min(0.02, size.min() / 14)
    for x in (body[0, 0] + 0.1 * size[0], body[1, 0] - 0.1 * size[0]):
        for y in (body[0, 1] + 0.12 * size[1], body[1, 1] - 0.12 * size[1]):
            kit.turned(
                span(x - radius, x + radius, y - radius, y + radius, body[0, UP], case[0, UP]), UP, ROD, "trim", 12
            )
    return along(inset(case, 0.008 + kit.style.radius / 2), INWARD, body[0, INWARD], case[0, INWARD] + _SKIN / 2)


def _wider(seat: Array) -> Array:
    """A little more room on the face, for the rim's swing."""
    width, depth, _ = seat[1] - seat[0]
    wider = boxes.grown(seat, np.array([1.0, 0, 1.0]) * depth**2 / width * 0.6)
    return along(wider, INWARD, seat[0, INWARD] - 2 * THROUGH, seat[1, INWARD])


def blank_panels(carcass: Carcass, skin: Array) -> list[Array]:
    """What is left of the front, largest first."""
    taken = boxes.grown(carcass.on_front(carcass.fronts + carcass.controls), _AROUND_PARTS)
    return list(free_areas(skin, taken, _LEAST_PANEL))


def fascia(kit: Kit, carcass: Carcass, skin: Array, vents: bool = True, screen: bool = True) -> None:
    """Vents across the plinth, and a display near the top."""
    width, _, height = skin[1] - skin[0]
    plinth = carcass.on_front(carcass.fronts)[:, 0, UP].min(initial=skin[0, UP] + _PLINTH_SHARE * height)
    for area in blank_panels(carcass, skin):
        if area[1, UP] <= plinth:
            if vents and area[1, 0] - area[0, 0] > _VENT_SHARE * width:
                _vent(kit, along(area, UP, area[0, UP], min(area[1, UP], area[0, UP] + _VENT_HEIGHT)))
        elif screen and area[1, UP] > skin[1, UP] - _FASCIA_HEIGHT:
            screen = False
            display(kit, area, not has_buttons(carcass))


def _vent(kit: Kit, area: Array) -> None:
    area = inset(area, 0.03, 0.006)
    for z in np.arange(area[0, 2], area[1, 2] - 0.005, 0.013):
        kit.box(along(area, 2, z, z + 0.006), "trim", 0.0002, solid=False)


def has_buttons(carcass: Carcass) -> bool:
    return any(carcass.structure.members[index].label is BUTTON for index in carcass.controls)


def display(kit: Kit, area: Array, flat_keys: bool = True) -> None:
    """A screen, with keys drawn on beside it."""
    width, _, height = area[1] - area[0]
    tall, wide = min(0.7 * height, 0.042), min(0.85 * width, 0.13)
    x, z = area[:, 0].mean(), area[1, 2] - min(height / 2, 0.06)
    kit.box(
        span(x - wide / 2, x + wide / 2, area[0, 1], area[1, 1], z - tall / 2, z + tall / 2),
        "display",
        0.0003,
        solid=False,
    )
    for offset in np.arange(wide / 2 + 0.025, min(width / 2 - 0.015, wide / 2 + 0.09), 0.028) if flat_keys else ():
        for at in (x - offset, x + offset):
            kit.turned(
                span(at - 0.007, at + 0.007, area[0, 1], area[1, 1], z - 0.007, z + 0.007),
                1,
                DISC,
                "trim",
                12,
                solid=False,
            )


def keypad(kit: Kit, area: Array) -> None:
    area = inset(area, 0.1 * (area[1, 0] - area[0, 0]), 0.015)
    kit.box(along(area, 2, area[1, 2] - 0.032, area[1, 2]), "display", 0.0003, solid=False)
    edges = np.linspace(area[0, 0], area[1, 0], 4)
    for z in np.arange(area[1, 2] - 0.065, area[0, 2], -0.026)[:6]:
        for left, right in pairwise(edges):
            kit.box(
                span(left + 0.002, right - 0.002, area[0, 1], area[1, 1], z, z + 0.017), "trim", 0.0003, solid=False
            )
