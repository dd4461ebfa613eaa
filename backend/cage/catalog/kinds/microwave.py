"""Microwave ovens."""

from random import Random

from ..appliance import STYLES, blank_panels, casing, display, joiner_for, keypad
from ..carcass import Carcass
from ..construction import CASING
from ..grids import PAIR, fill, split
from ..kind import Kind
from ..kit import Kit
from ..labels import DOOR, KNOB, SHELF
from ..mechanisms.dial import add_knob_row
from ..mechanisms.turntable import add_turntable
from ..sketch import Sketch, pick


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    width = u(0.44, 0.76)
    sketch = Sketch(rng, width, width * u(0.46, 0.8), width * pick(rng, {u(0.52, 0.62): 7, u(0.44, 0.78): 3}))
    joiner = joiner_for(sketch, u(0.012, 0.032), 0.55, 0.35, pick(rng, {90: 3, 105: 1}))
    joiner.girth, joiner.reach, joiner.margin = u(0.012, 0.024), u(0.02, 0.035), u(0.012, 0.03)
    joiner.door_height, joiner.level = 0.5, "upright"
    share, edge = u(0.7, 0.84), pick(rng, {0.0: 6, u(0.01, 0.08): 4})
    bottom, top = pick(rng, {0.01: 4, u(0.03, 0.15): 6}), pick(rng, {1.0: 5, u(0.8, 0.97): 5})
    cell = rng.choices(["left", "down", PAIR, split("z", ["left", "drawer"], [3, 1])], [86, 5, 5, 4])[0]
    fill(joiner, cell, sketch.face.portion(edge, share, bottom, top))
    knobs = pick(rng, {0: 48, 1: 18, 2: 20, 3: 7, 4: 4, 5: 3})
    add_knob_row(sketch, sketch.face.portion(share, 1, 0.1, u(0.6, 0.75) if knobs < 4 else 0.95), knobs)
    if cell == "left" and rng.random() < 0.42:
        add_turntable(sketch, joiner.doors[0].inset(0.025))
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    for area in blank_panels(carcass, casing(kit, carcass, None, density=400))[:1]:
        width, _, height = area[1] - area[0]
        (keypad if height > width else display)(kit, area)


KIND = Kind(
    "Microwave",
    size=(0.56, 0.38, 0.32),
    construction=CASING,
    styles=STYLES,
    build=build,
    sample=sample,
    share=7,
    materials={"glass": "smoked", "interior": "enamel"},
    designs={DOOR: "window", SHELF: "rack", KNOB: "dial"},
    presets={"Microwave": ("1 door+", "2 knob", "1 tray")},
    has_turntable=True,
)
