"""Dishwashers."""

from random import Random

from ..appliance import STYLES, add_controls, casing, fascia, joiner_for, or_unusual, some_buttons
from ..carcass import Carcass
from ..construction import CASING
from ..grids import drawer_stack, fill, inside, split
from ..kind import Kind
from ..kit import Kit
from ..labels import KNOB, SHELF, TRAY
from ..linings import wet
from ..sketch import Sketch, pick


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    width = pick(rng, {u(0.56, 0.64): 7, u(0.44, 0.5): 1.5, u(0.65, 0.76): 1.5})
    sketch = Sketch(rng, width, u(0.52, 0.66), pick(rng, {u(0.8, 0.9): 8, u(0.45, 0.8): 2}))
    joiner = joiner_for(sketch, u(0.025, 0.09), 0.75, 0.4)
    joiner.length, joiner.mixed = width * pick(rng, {u(0.7, 0.92): 6, u(0.2, 0.6): 4}), False
    joiner.margin = pick(rng, {u(0.02, 0.06): 7, u(0.06, 0.14): 3})
    knobs, buttons = pick(rng, {0: 78, 1: 14, 2: 5, 3: 2, 4: 1}), some_buttons(rng, 0.22)
    strip = 1 - u(0.08, 0.15) / sketch.height
    top = strip if knobs or buttons else pick(rng, {1.0: 45, u(0.94, 0.99): 20, strip: 35})
    bottom = pick(rng, {u(0.07, 0.18): 56, u(0.0, 0.04): 32, u(0.18, 0.3): 7, u(0.3, 0.5): 5})
    edge = pick(rng, {0.0: 8, u(0.01, 0.05): 2})
    cells = ["down", drawer_stack(rng, 1), drawer_stack(rng, 2), split("z", ["down", "drawer"], [3, 1])]
    cell = or_unusual(rng, rng.choices(cells, [86, 6, 6, 2])[0])
    fill(joiner, cell, sketch.face.portion(edge, 1 - edge, bottom, top))
    if len(joiner.doors) == 1 and rng.random() < 0.45:
        label, count = pick(rng, {SHELF: 3, TRAY: 1}), pick(rng, {1: 2, 2: 7, 3: 1})
        inside(joiner, joiner.doors[0], label, count, tall=u(0.09, 0.24))
    ends = rng.choice([(0.05, 0.95), (0.45, 0.95)]) if knobs + buttons < 6 else (0.05, 0.95)
    add_controls(sketch, sketch.face.portion(*ends, top, 1), knobs, buttons)
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    fascia(kit, carcass, casing(kit, carcass, wet.BASKETS, wet.dishwasher))


KIND = Kind(
    "Dishwasher",
    size=(0.6, 0.58, 0.84),
    construction=CASING,
    styles=STYLES,
    build=build,
    sample=sample,
    share=6,
    materials={"interior": "steel"},
    designs={SHELF: "rack", TRAY: "rack", KNOB: "dial"},
    presets={"Dishwasher": ("1 door+", "2 shelf", "4 button"), "Drawer Dishwasher": ("2 drawer+",)},
    limits=((0.44, 0.5, 0.45), (0.76, 0.68, 0.9)),
)
