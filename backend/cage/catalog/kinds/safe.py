"""Safes."""

from random import Random

from ..appliance import casing, joiner_for
from ..carcass import Carcass
from ..construction import THICK_CASING
from ..designs.interiors import board
from ..fitout import Shelving
from ..grids import PAIR, fill, split, stock
from ..kind import Kind
from ..kit import Kit
from ..labels import HANDLE, KNOB
from ..mechanisms.dial import add_knob
from ..mechanisms.lever import add_lever
from ..sketch import Rect, Row, Sketch, pick


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    width = u(0.35, 0.7)
    sketch = Sketch(
        rng, width, width * u(0.8, 1.1), width * pick(rng, {u(1.0, 1.4): 7, u(0.65, 1.0): 2, u(1.4, 2.3): 1})
    )
    joiner = joiner_for(sketch, u(0.015, 0.045), 0.0, 0.45, pick(rng, {100: 2, 135: 3, 170: 3}))
    joiner.mixed = False
    wall = width * u(0.06, 0.12)
    area = sketch.face.inset(wall)._replace(bottom=wall + pick(rng, {0.0: 5, u(0.02, 0.2) * sketch.height: 5}))
    side = pick(rng, {"right": 7, "left": 3})
    cell = rng.choices([side, PAIR, split("z", [side, side], [u(0.5, 1), 1]), split("z", [PAIR, PAIR])], [85, 6, 7, 2])[
        0
    ]
    fill(joiner, cell, area)
    # From the hinge to the free edge: k is a knob, h a handle and l a lever.
    fittings = pick(rng, {"k": 22, "kk": 30, "kl": 17, "h": 9, "kh": 8, "l": 4, "kkl": 3, "": 7})
    dial, screw, height = u(0.14, 0.32), rng.random() < 0.2, u(0.45, 0.62)
    for index, door in enumerate(joiner.doors, 1):
        short, hinge_left = min(door.width, door.height), sketch.rows[index].cell == "left"
        for order, fitting in enumerate(reversed(fittings)):
            across = (u(0.18, 0.3), u(0.56, 0.68), 0.86)[order] if len(fittings) > 1 or fitting != "k" else u(0.22, 0.5)
            x, z = door.at(1 - across if hinge_left else across, height)
            if fitting == "k":
                knob = add_knob(
                    sketch, index, (x, z), joiner.surface, short * min(dial, 0.27 - 0.07 * order), screw and order == 0
                )
                if order == 0 and rng.random() < 0.08:
                    near, radius = sketch.rows[knob].low[1], short * 0.03
                    sketch.add(Row(knob, HANDLE, *Rect(x, x, z, z).inset(-radius).box(near - 0.025, near)))
            elif fitting == "h":
                box = Rect.around(x, z, 0.022, 0.28 * short).box(joiner.surface - 0.035, joiner.surface)
                sketch.add(Row(index, HANDLE, *box))
            else:
                add_lever(sketch, index, (x, z), joiner.surface, 0.16 * short, -1 if hinge_left else 1)
    if rng.random() < 0.14 or not fittings:
        stock(joiner)
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    casing(kit, carcass, Shelving(board, pitch=0.27), density=1800)


KIND = Kind(
    "Safe",
    size=(0.48, 0.45, 0.56),
    construction=THICK_CASING,
    styles=("vault",),
    build=build,
    sample=sample,
    share=7,
    materials={"interior": "grey"},
    designs={KNOB: "combination"},
    presets={"Safe": ("1 door+*",)},
)
