"""Fridges and freezers."""

from dataclasses import replace
from random import Random

from ..appliance import STYLES, casing, fascia, joiner_for, or_unusual
from ..carcass import Carcass
from ..construction import THICK_CASING
from ..grids import PAIR, drawer_stack, fill, split, stock
from ..kind import Kind
from ..kit import Kit
from ..labels import DRAWER, KNOB, SHELF
from ..linings import cold
from ..mechanisms.hinged import add_lids
from ..sketch import Row, Sketch, pick

_NEVER = ("up", "down", "open")


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    side = pick(rng, {"right": 88, "left": 12})
    form = pick(rng, {"single": 29, "stacked": 38, "pair": 17, "french": 7, "four": 3, "drawers": 3, "chest": 3})
    wide = form in ("pair", "french", "four", "chest")
    height = pick(rng, {u(1.55, 1.95): 7, u(1.25, 1.55): 3})
    if form == "chest" or (form == "single" and rng.random() < 0.5):
        height = u(0.8, 0.95) if form == "chest" else pick(rng, {u(0.8, 0.95): 7, u(0.5, 0.8): 1, u(0.95, 1.25): 2})
    width = u(0.8, 1.15) if wide else u(0.48, 0.62) if height < 1 else u(0.55, 0.8)
    sketch = Sketch(rng, width, u(0.6, 0.8) if wide else min(width * u(0.9, 1.18), 0.8), height)
    if form == "chest":
        add_lids(sketch, pick(rng, {1: 3, 2: 1}), u(0.04, 0.07))
        return sketch
    upper = pick(rng, {u(0.22, 0.4): 72, u(0.4, 0.55): 6, u(0.55, 0.72): 22})
    drawers = drawer_stack(rng, rng.randint(1, 2))
    cell = {
        "single": side,
        "stacked": split("z", [side, side], [upper, 1 - upper]),
        "pair": split("x", ["left", "right"], [rng.choice([1, u(0.68, 0.95)]), 1]),
        "french": split("z", [PAIR, drawers], [u(1.4, 2.2), 1]),
        "four": split("z", [PAIR, PAIR], [u(1.2, 2), 1]),
        "drawers": split("z", [side, drawers], [u(1.2, 2), 1]),
    }[form]
    joiner = joiner_for(sketch, sketch.depth * u(0.05, 0.16), 0.68, 0.5, pick(rng, {90: 2, 110: 3, 135: 3}))
    joiner.door_height, joiner.margin = pick(rng, {1.0: 7, 0.5: 3}), u(0.025, 0.09)
    joiner.length = pick(rng, {u(0.12, 0.4): 6, u(0.4, 0.9): 4})
    bottom, top = pick(rng, {u(0.0, 0.05): 6, u(0.05, 0.15): 4}), pick(rng, {0.0: 8, u(0.02, 0.09): 2})
    fill(joiner, or_unusual(rng, cell, _NEVER), sketch.face._replace(bottom=bottom, top=height - top))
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
    fascia(kit, carcass, casing(kit, carcass, cold.SHELVING, cold.furnish, seal="seal"), screen=False)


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
    presets={
        "Fridge": ("1 door+",),
        "Fridge-Freezer": ("2 door+",),
        "French-Door Fridge": ("2 door+", "1 drawer+"),
        "Chest Freezer": ("1 lid+",),
    },
    limits=((0.48, 0.43, 0.5), (1.15, 0.82, 2.0)),
)
