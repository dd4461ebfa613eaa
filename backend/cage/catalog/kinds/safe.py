"""Safes."""

from random import Random

from ..appliance import casing, joiner_for
from ..carcass import Carcass
from ..construction import THICK_CASING
from ..grids import PAIR, Cell, fill, split, stock
from ..joinery import Joiner
from ..kind import Kind
from ..kit import Kit
from ..labels import HANDLE, KNOB
from ..linings import strong
from ..mechanisms.button import add_buttons
from ..mechanisms.dial import add_knob
from ..mechanisms.lever import add_lever
from ..sketch import Rect, Row, Sketch, pick

# What is on a door, from its free edge to its hinge: k is a knob, h a handle, l a lever and b a keypad of buttons.
_FITTINGS: dict[str, float] = {
    "k": 19, "kk": 26, "lk": 14, "h": 7, "hk": 11, "l": 3, "lkk": 2, "hkk": 2, "kkk": 1, "lb": 6, "kb": 4, "hb": 2,
    "": 3,
}  # fmt: skip


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    width = u(0.35, 0.7)
    tallness = pick(rng, {u(1.0, 1.4): 68, u(0.6, 1.0): 19, u(1.4, 2.3): 13})
    sketch = Sketch(rng, width, width * pick(rng, {u(0.88, 1.12): 7, u(0.65, 0.88): 3}), width * tallness)
    thickness = width * pick(rng, {u(0.025, 0.07): 6, u(0.07, 0.16): 4})
    joiner = joiner_for(sketch, thickness, 0.0, 0.4, pick(rng, {100: 2, 135: 3, 170: 3}))
    joiner.mixed = False
    wall = width * pick(rng, {u(0.06, 0.13): 8, u(0.02, 0.06): 2})
    area = sketch.face.inset(wall)._replace(bottom=wall + pick(rng, {0.0: 5, u(0.02, 0.2) * sketch.height: 5}))
    side = pick(rng, {"right": 86, "left": 14})
    cells: list[Cell] = [side, PAIR, split("z", [side, side], [u(0.5, 1), 1]), split("z", [PAIR, PAIR])]
    fill(joiner, rng.choices(cells, [91, 4, 4, 1])[0], area)
    fittings = pick(rng, _FITTINGS)
    if len(joiner.doors) > 1:
        fittings = fittings.replace("b", "k")
    for index, door in enumerate(joiner.doors, 1):
        _add_fittings(joiner, index, door, fittings)
    if rng.random() < 0.12:
        stock(joiner)
    return sketch


def _add_fittings(joiner: Joiner, index: int, door: Rect, fittings: str) -> None:
    """Side by side from the free edge, or one above the other."""
    sketch, rng, u, surface = joiner.sketch, joiner.rng, joiner.rng.uniform, joiner.surface
    short, hinge_left = min(door.width, door.height), sketch.rows[index].cell == "left"
    stacked = len(fittings) == 2 and door.height > door.width and rng.random() < 0.25
    first, level = u(0.2, 0.5) if stacked or fittings == "k" else u(0.16, 0.3), u(0.36, 0.6)
    dial = u(0.16, 0.35) if fittings[:1] == "k" else u(0.12, 0.3 - 0.08 * (len(fittings) - 2))
    for order, fitting in enumerate(fittings):
        across = first if stacked or not order else (u(0.56, 0.8 if len(fittings) < 3 else 0.64), 0.87)[order - 1]
        up = u(0.3, 0.42) + 0.33 * order if stacked else level + order * pick(rng, {0.0: 2, u(0.05, 0.3): 1}) / 2
        x, z = door.at(1 - across if hinge_left else across, up)
        if fitting == "k":
            diameter = short * (dial * u(0.4, 0.9) if "k" in fittings[:order] else dial)
            diameter = min(diameter, 1.7 * min(first, 1 - across) * door.width)
            knob = add_knob(sketch, index, (x, z), surface, diameter, not order and rng.random() < 0.15)
            if not order and rng.random() < 0.06:
                near, radius = sketch.rows[knob].low[1], short * 0.03
                sketch.add(Row(knob, HANDLE, *Rect(x, x, z, z).inset(-radius).box(near - 0.025, near)))
        elif fitting == "h":
            box = Rect.around(x, z, 0.022, u(0.2, 0.35) * short).box(surface - u(0.02, 0.04), surface)
            sketch.add(Row(index, HANDLE, *box))
        elif fitting == "l":
            add_lever(
                sketch, index, (x, z), surface, u(0.15, 0.22) * short, -1 if hinge_left else 1, rng.random() < 0.4
            )
        else:
            pad = Rect.around(x, z, 0.3 * short, 0.36 * short)
            add_buttons(sketch, pad, pick(rng, {12: 6, 9: 3, 6: 1}), index, surface)


def build(kit: Kit, carcass: Carcass) -> None:
    casing(kit, carcass, strong.SHELVING, strong.safe, density=1800)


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
    presets={"Safe": ("1 door/*",)},
    limits=((0.35, 0.22, 0.2), (0.75, 0.8, 1.62)),
)
