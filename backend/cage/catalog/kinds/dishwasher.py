"""Dishwashers."""

from random import Random

from ..appliance import STYLES, casing, fascia, joiner_for, or_unusual
from ..carcass import Carcass
from ..construction import CASING
from ..designs.interiors import rack
from ..fitout import Shelving
from ..grids import drawer_stack, fill, inside, split
from ..kind import Kind
from ..kit import Kit
from ..labels import KNOB, SHELF, TRAY
from ..mechanisms.dial import add_knob_row
from ..sketch import Sketch, pick

_BASKETS = Shelving(rack, pitch=0.25, most=2, height=0.11, baskets=True)


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    sketch = Sketch(
        rng,
        pick(rng, {u(0.56, 0.64): 7, u(0.44, 0.5): 2, u(0.65, 0.8): 1}),
        u(0.52, 0.64),
        pick(rng, {u(0.8, 0.9): 8, u(0.45, 0.65): 2}),
    )
    joiner = joiner_for(sketch, u(0.025, 0.075), 0.78)
    knobs = pick(rng, {0: 70, 1: 16, 2: 8, 3: 4, 4: 2})
    top = u(0.84, 0.9) if knobs else pick(rng, {1.0: 6, u(0.82, 0.92): 4})
    area = sketch.face.portion(0, 1, pick(rng, {u(0.08, 0.17): 6, u(0.005, 0.04): 3, u(0.2, 0.5): 1}), top)
    cell = rng.choices(
        [
            "down",
            drawer_stack(rng, 1),
            drawer_stack(rng, 2),
            drawer_stack(rng, 3),
            split("z", ["down", "drawer"], [3, 1]),
        ],
        [78, 7, 6, 4, 5],
    )[0]
    fill(joiner, or_unusual(rng, cell), area)
    if len(joiner.doors) == 1 and rng.random() < 0.5:
        inside(
            joiner, joiner.doors[0], pick(rng, {SHELF: 3, TRAY: 1}), pick(rng, {1: 2, 2: 7, 3: 1.5}), tall=u(0.09, 0.2)
        )
    add_knob_row(sketch, sketch.face.portion(rng.choice([0.05, 0.55]), 0.95, top, 1), knobs)
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    fascia(kit, carcass, casing(kit, carcass, _BASKETS))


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
    presets={"Dishwasher": ("1 door+", "2 shelf")},
)
