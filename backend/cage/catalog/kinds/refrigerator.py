"""Fridges and freezers."""

from dataclasses import replace
from random import Random

from ..appliance import STYLES, casing, fascia, joiner_for, or_unusual
from ..carcass import Carcass
from ..construction import THICK_CASING
from ..designs.interiors import pane
from ..fitout import Shelving
from ..grids import PAIR, drawer_stack, fill, split, stock
from ..kind import Kind
from ..kit import Kit
from ..labels import DRAWER, KNOB, SHELF
from ..mechanisms.hinged import add_lids
from ..sketch import Row, Sketch, pick


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    side = pick(rng, {"right": 4, "left": 1})
    form = pick(rng, {"single": 28, "stacked": 38, "pair": 16, "french": 9, "four": 4, "drawers": 3, "chest": 2})
    wide = form in ("pair", "french", "four", "chest")
    height = u(0.8, 0.95) if form == "chest" or (form == "single" and rng.random() < 0.55) else u(1.35, 1.95)
    sketch = Sketch(rng, u(0.8, 1.15) if wide else u(0.52, 0.78), u(0.55, 0.78), height)
    if form == "chest":
        add_lids(sketch, pick(rng, {1: 3, 2: 1}), u(0.04, 0.07))
        return sketch
    upper = pick(rng, {u(0.23, 0.4): 7, u(0.55, 0.7): 3})
    drawers = drawer_stack(rng, rng.randint(1, 2))
    cell = {
        "single": side,
        "stacked": split("z", [side, side], [upper, 1 - upper]),
        "pair": split("x", ["left", "right"], [rng.choice([1, u(0.7, 0.95)]), 1]),
        "french": split("z", [PAIR, drawers], [u(1.4, 2.2), 1]),
        "four": split("z", [PAIR, PAIR], [u(1.2, 2), 1]),
        "drawers": split("z", [side, drawers], [u(1.2, 2), 1]),
    }[form]
    joiner = joiner_for(sketch, u(0.035, 0.085), 0.62, 0.5, pick(rng, {90: 2, 110: 3, 135: 3}))
    joiner.door_height = pick(rng, {1.0: 7, 0.5: 3})
    fill(joiner, or_unusual(rng, cell), sketch.face._replace(bottom=pick(rng, {u(0.005, 0.04): 6, u(0.05, 0.14): 4})))
    if rng.random() < 0.14:
        stock(joiner)
    elif form == "single" and rng.random() < 0.15:
        near = joiner.surface + joiner.thickness
        for level in range(rng.randint(1, 3)):
            shelf = (
                joiner.doors[0].portion(0.2, 0.8, 0.15 + 0.26 * level, 0.22 + 0.26 * level) if joiner.doors else None
            )
            if shelf and len(joiner.doors) == 1 and sketch.rows[1].label is not DRAWER:
                sketch.add(Row(1, SHELF, *shelf.box(near, near + 0.08)))
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    fascia(kit, carcass, casing(kit, carcass, Shelving(pane, pitch=0.27)), screen=False)


KIND = Kind(
    "Refrigerator",
    size=(0.7, 0.68, 1.65),
    construction=replace(THICK_CASING, largest_flap=(0, 0)),
    styles=STYLES,
    build=build,
    sample=sample,
    share=9,
    materials={"interior": "enamel"},
    designs={SHELF: "pane", KNOB: "dial"},
    presets={"Fridge-Freezer": ("2 door+",), "French-Door Fridge": ("2 door+", "1 drawer+")},
)
