"""Ovens and cookers."""

from random import Random

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, span
from ...asset.faces import FRONT, INWARD, UP
from ...asset.layout import Array
from ..appliance import STYLES, add_controls, casing, display, fascia, joiner_for, or_unusual, some_buttons
from ..carcass import Carcass
from ..construction import THICK_CASING
from ..designs.interiors import rack
from ..fitout import Shelving
from ..grids import PAIR, Cell, fill, inside, split
from ..joinery import Joiner
from ..kind import Kind
from ..kit import Kit
from ..labels import DOOR, KNOB, SHELF, TRAY
from ..linings import hot
from ..materials import PLASTIC_DENSITY
from ..mechanisms.dial import add_knob_row
from ..sketch import Rect, Sketch, pick

_RING = ((0.86, 0), (1, 0), (1, 1), (0.86, 1), (0.86, 0))
_CAP = ((0, 0), (1, 0), (1, 0.6), (0.85, 1), (0, 1))
_HOB, _HOB_HEADROOM, _COOKER_HEIGHTS = 0.012, 0.016, (0.75, 1.05)
_UPSTAND, _UPSTAND_HEADROOM, _ABOVE_CONTROLS, _SET_IN = 0.05, 0.1, 0.025, 0.001  # the panel behind a hob
_KNOBS: dict[str, dict[int, float]] = {  # how many knobs each form has, by weight
    "built-in": {0: 22, 1: 8, 2: 28, 3: 20, 4: 12, 5: 5, 6: 5},
    "cooker": {0: 6, 2: 4, 3: 6, 4: 27, 5: 24, 6: 22, 7: 6, 8: 5},
    "range": {0: 4, 4: 8, 5: 10, 6: 33, 7: 13, 8: 22, 9: 5, 10: 5},
    "toaster": {2: 3, 3: 6, 4: 2},
    "hob": {4: 3, 5: 2, 6: 3, 8: 2},
}


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    form = pick(rng, {"built-in": 34, "compact": 7, "cooker": 30, "range": 13, "double": 8, "toaster": 6, "hob": 2})
    width, depth, height = {
        "built-in": (u(0.58, 0.76), u(0.48, 0.62), u(0.56, 0.76)),
        "compact": (u(0.6, 0.9), u(0.45, 0.62), u(0.44, 0.56)),
        "cooker": (u(0.52, 0.9), u(0.55, 0.7), u(0.82, 0.94)),
        "range": (u(0.95, 1.5), u(0.58, 0.72), u(0.82, 0.92)),
        "double": (u(0.58, 0.74), u(0.52, 0.62), u(0.85, 1.3)),
        "toaster": (u(0.42, 0.6), u(0.3, 0.42), u(0.24, 0.36)),
        "hob": (u(0.7, 1.2), u(0.55, 0.75), pick(rng, {u(0.25, 0.35): 1, u(0.8, 0.9): 1})),
    }[form]
    upstand = u(0.09, 0.22) if form in ("cooker", "range") and rng.random() < 0.3 else 0.0
    sketch = Sketch(rng, width, depth, height + upstand)
    face = sketch.face._replace(top=height)
    joiner = joiner_for(sketch, u(0.015, 0.035) if form == "toaster" else u(0.025, 0.09), 0.5, 0.35)
    joiner.length = width * u(0.6, 0.92)
    knobs, buttons = pick(rng, _KNOBS.get(form, _KNOBS["built-in"])), some_buttons(rng, 0.16)
    if form == "toaster":
        share = u(0.72, 0.8)
        fill(joiner, "down", sketch.face.portion(0.03, share, 0.1, 0.94))
        add_knob_row(sketch, sketch.face.portion(share, 1, 0.08, 0.94), knobs)
    else:
        top = 1 - pick(rng, {u(0.09, 0.15): 6, u(0.15, 0.22): 4}) / height
        if form != "hob":
            _add_fronts(joiner, form, face, top)
        start = pick(rng, {u(0.01, 0.1): 6, u(0.1, 0.25): 3})
        ends = (start, 1 - start)
        if knobs + buttons < 6 and rng.random() < 0.2:
            ends = rng.choice([(0.02, u(0.35, 0.55)), (u(0.45, 0.65), 0.98)])
        add_controls(sketch, face.portion(*ends, top + (1 - top) * u(0, 0.45), 1), knobs, buttons)
    if rng.random() < 0.22:
        label, count = pick(rng, {TRAY: 3, SHELF: 2}), pick(rng, {1: 5, 2: 4, 3: 1})
        for door in joiner.doors:
            inside(joiner, door, label, count, tall=u(0.012, 0.045))
    return sketch


def _add_fronts(joiner: Joiner, form: str, face: Rect, top: float) -> None:
    """The doors, and perhaps a warming drawer, up to this share of the face's height."""
    rng, u = joiner.rng, joiner.rng.uniform
    stands = form in ("cooker", "range")
    bottom = pick(rng, {u(0.03, 0.16): 6, u(0.16, 0.3): 4} if stands else {u(0.0, 0.03): 6, u(0.03, 0.16): 4})
    cell: Cell = "down"
    if form == "range":
        ratio = rng.choice([1, u(1.2, 1.7), u(0.6, 0.8)])
        cells = [split("x", [cell] * 2, [ratio, 1]), split("z", [split("x", [cell] * 2)] * 2), split("x", [cell] * 3)]
        cell = rng.choices([*cells, PAIR], [72, 10, 8, 10])[0]
    elif form == "double" or (form == "cooker" and rng.random() < 0.12):
        cell = split("z", [cell, cell], [u(0.5, 1), 1])
    if stands and rng.random() < 0.17:
        cell, bottom = split("z", [cell, "drawer"], [u(2.5, 4), 1]), u(0.02, 0.07)
    edge = pick(rng, {0.0: 65, u(0.01, 0.05): 25, u(0.05, 0.1): 10})
    fill(joiner, or_unusual(rng, cell), face.portion(edge, 1 - edge, bottom, top))


def build(kit: Kit, carcass: Carcass) -> None:
    body, headroom = carcass.box, carcass.headroom
    height, top = body[1, UP] - body[0, UP], 0.0
    if carcass.faces <= {FRONT} and carcass.children and headroom > _HOB_HEADROOM:
        if headroom > _UPSTAND_HEADROOM and _is_worktop(height - headroom + _ABOVE_CONTROLS) and carcass.controls:
            top = headroom - _ABOVE_CONTROLS
        elif _is_worktop(height) or not carcass.fronts:
            top = _HOB
    skin = casing(kit, carcass, Shelving(rack, pitch=0.17, most=2, support=None), hot.oven, density=260, top=top)
    above = along(body, UP, body[1, UP] - top, body[1, UP])
    if top > _HOB:
        back = body[1, INWARD] - _UPSTAND
        kit.box(along(above, INWARD, back, body[1, INWARD]), "body", kit.style.radius, density=PLASTIC_DENSITY)
        display(kit, along(above, INWARD, back - _SET_IN, back + _SET_IN))
        above = along(above, INWARD, body[0, INWARD], back)
    if top:
        _hob(kit, above)
    fascia(kit, carcass, skin, screen=top <= _HOB)


def _is_worktop(height: float) -> bool:
    return _COOKER_HEIGHTS[0] < height < _COOKER_HEIGHTS[1]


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
    presets={
        "Oven": ("1 door+", "2 knob", "3 button", "1 tray"),
        "Cooker": ("1 door+", "1 drawer+", "5 knob"),
        "Range Cooker": ("2 door+", "8 knob"),
    },
    limits=((0.42, 0.3, 0.24), (1.5, 0.75, 1.3)),
)
