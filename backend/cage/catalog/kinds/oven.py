"""Ovens and cookers."""

from random import Random

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, span
from ...asset.faces import FRONT, UP
from ...asset.layout import Array
from ..appliance import STYLES, casing, fascia, joiner_for, or_unusual
from ..carcass import Carcass
from ..construction import THICK_CASING
from ..designs.interiors import rack
from ..fitout import Shelving
from ..grids import Cell, fill, inside, split
from ..kind import Kind
from ..kit import Kit
from ..labels import DOOR, KNOB, SHELF, TRAY
from ..materials import PLASTIC_DENSITY
from ..mechanisms.dial import add_knob_row
from ..sketch import Sketch, pick

_RING = ((0.86, 0), (1, 0), (1, 1), (0.86, 1), (0.86, 0))
_CAP = ((0, 0), (1, 0), (1, 0.6), (0.85, 1), (0, 1))
_HOB, _HOB_HEADROOM, _COOKER_HEIGHTS = 0.012, 0.016, (0.75, 1.05)


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    form = pick(rng, {"built-in": 38, "cooker": 30, "range": 12, "double": 10, "toaster": 10})
    width, depth, height = {
        "built-in": (u(0.58, 0.75), u(0.45, 0.6), u(0.46, 0.68)),
        "cooker": (u(0.52, 0.9), u(0.56, 0.7), u(0.85, 0.92)),
        "range": (u(0.95, 1.5), u(0.6, 0.72), u(0.85, 0.92)),
        "double": (u(0.58, 0.72), u(0.52, 0.62), u(0.85, 1.3)),
        "toaster": (u(0.42, 0.6), u(0.3, 0.42), u(0.24, 0.36)),
    }[form]
    sketch = Sketch(rng, width, depth, height)
    joiner = joiner_for(sketch, u(0.02, 0.075), 0.5)
    knobs = pick(rng, {0: 12, 1: 4, 2: 12, 3: 12, 4: 17, 5: 13, 6: 15, 7: 5, 8: 7, 9: 1.5, 10: 1.5})
    if form == "toaster":
        share = u(0.72, 0.8)
        fill(joiner, "down", sketch.face.portion(0.03, share, 0.1, 0.94))
        add_knob_row(sketch, sketch.face.portion(share, 1, 0.08, 0.94), min(knobs, 4))
    else:
        top = 1 - u(0.09, 0.21) / height
        bottom = u(0.0, 0.03) if form == "built-in" else pick(rng, {u(0.03, 0.16): 7, u(0.16, 0.28): 3})
        cell: Cell = "down"
        if form == "range":
            cell = rng.choice(
                [split("x", [cell, cell], [rng.choice([1, u(1.2, 1.7)]), 1])] * 3
                + [split("z", [split("x", [cell] * 2)] * 2)]
            )
        elif form == "double":
            cell = split("z", [cell, cell], [u(0.55, 1), 1])
        if form != "built-in" and rng.random() < 0.2:
            cell, bottom = split("z", [cell, "drawer"], [u(2.5, 4), 1]), 0.05
        edge = pick(rng, {0.0: 7, u(0.01, 0.06): 3})
        fill(joiner, or_unusual(rng, cell), sketch.face.portion(edge, 1 - edge, bottom, top))
        start = pick(rng, {u(0.02, 0.15): 8, 0.5: 1})
        ends = (start, 1 - start) if start < 0.5 else rng.choice([(0.02, 0.5), (0.5, 0.98)])
        add_knob_row(sketch, sketch.face.portion(*ends, top + (1 - top) * u(0, 0.3), 1), knobs)
    if rng.random() < 0.25:
        label, count = pick(rng, {TRAY: 3, SHELF: 2}), pick(rng, {1: 5, 2: 4, 3: 1})
        for door in joiner.doors:
            inside(joiner, door, label, count, tall=u(0.012, 0.04))
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    body = carcass.box
    is_cooker = _COOKER_HEIGHTS[0] < body[1, UP] - body[0, UP] < _COOKER_HEIGHTS[1]
    hob = is_cooker and carcass.headroom > _HOB_HEADROOM and carcass.faces <= {FRONT}
    skin = casing(kit, carcass, Shelving(rack, pitch=0.17, most=2), density=260, top=_HOB * hob)
    if hob:
        _hob(kit, along(body, UP, body[1, UP] - _HOB, body[1, UP]))
    fascia(kit, carcass, skin)


def _hob(kit: Kit, top: Array) -> None:
    plate = boxes.grown(top, np.array([-0.015, -0.015, 0]))
    kit.box(along(plate, 2, top[0, 2], top[0, 2] + 0.005), "display", density=PLASTIC_DENSITY)
    size = plate[1] - plate[0]
    columns = max(round(size[0] / 0.32), 2)
    for column, row in np.ndindex(columns, 2):
        x, y = plate[0, :2] + size[:2] * [(column + 0.5) / columns, (row + 0.5) / 2]
        radius = min(size[0] / columns, size[1] / 2) * (0.36 if (column + row) % 2 else 0.28)
        for share, profile, slot, height in ((1.0, _RING, "handle", 0.008), (0.55, _CAP, "trim", 0.012)):
            r = share * radius
            kit.turned(
                span(x - r, x + r, y - r, y + r, top[0, 2] + 0.005, top[0, 2] + height),
                2,
                profile,
                slot,
                24,
                solid=False,
            )


KIND = Kind(
    "Oven",
    size=(0.72, 0.6, 0.75),
    construction=THICK_CASING,
    styles=STYLES,
    build=build,
    sample=sample,
    share=9,
    materials={"glass": "smoked", "interior": "charcoal"},
    designs={DOOR: "window", SHELF: "rack", KNOB: "dial"},
    presets={"Oven": ("1 door+", "4 knob", "1 tray"), "Range Cooker": ("2 door+", "8 knob")},
)
