"""Washing machines and dryers."""

from dataclasses import replace
from random import Random

import numpy as np

from ...asset.faces import INWARD
from ...asset.layout import REVOLUTE
from ..appliance import casing, fascia, joiner_for
from ..carcass import Carcass
from ..construction import CASING
from ..kind import Kind
from ..kit import Kit
from ..labels import DOOR, KNOB
from ..mechanism import Member
from ..mechanisms.dial import add_knob, add_knob_row
from ..mechanisms.drawer import add_drawer
from ..mechanisms.hinged import add_door, add_lids
from ..sketch import Rect, Sketch, pick

_ROUNDISH = (0.8, 1.25)  # width over height


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    sketch = Sketch(rng, u(0.57, 0.7), u(0.48, 0.68), u(0.8, 0.98))
    knobs = pick(rng, {0: 22, 1: 50, 2: 16, 3: 8, 4: 4})
    strip = sketch.face.portion(0.38, 0.95, u(0.83, 0.87), 0.98)
    if rng.random() < 0.12:
        add_lids(sketch, 1, u(0.025, 0.04), u(0.06, 0.13))
    else:
        joiner = joiner_for(sketch, u(0.04, 0.1), 0.4, 0.6, pick(rng, {110: 3, 135: 2}))
        joiner.length, joiner.reach, joiner.level, joiner.door_height = u(0.08, 0.13), 0.025, "upright", 0.5
        joiner.twins[DOOR] = rng.random() < 0.15
        radius = sketch.width * u(0.32, 0.41)
        z = min(sketch.height * u(0.46, 0.57), strip.bottom - radius - 0.02)
        door = add_door(joiner, Rect(0, 0, z, z).inset(-radius), pick(rng, {"left": 5, "right": 1}))
        if rng.random() < 0.35:
            joiner.depth_share, joiner.drawer_high, joiner.surface = u(0.3, 0.5), False, sketch.front - 0.006
            add_drawer(
                joiner, Rect(sketch.face.left + 0.025, strip.left - 0.02, strip.bottom + 0.015, strip.top - 0.01)
            )
        if rng.random() < 0.04:
            add_knob(sketch, door, (0, z + 0.75 * radius), sketch.rows[door].low[1], 0.04)
    strip = strip.portion(u(0, 0.5), 1, 0, 1) if knobs < 3 else strip
    if knobs == 1:
        add_knob(sketch, 0, strip.at(u(0.1, 0.7), 0.5), sketch.front, u(0.045, 0.075))
    else:
        add_knob_row(sketch, strip, knobs)
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    fascia(kit, carcass, casing(kit, carcass, None, density=260), vents=False)


def _door(member: Member) -> str | None:
    """A porthole, if the door is hinged, about square, and all that is on it lies within the circle."""
    if member.face.axis != INWARD:
        return None
    if member.joint != REVOLUTE:
        return "window"
    box = member.seen()
    (width, _, height), centre = box[1] - box[0], box.mean(0)[::2]
    spots = [corner for child in member.layout.children(member.index) for corner in member.seen(child)[:, ::2]]
    within = all(np.linalg.norm(spot - centre) < min(width, height) / 2 for spot in spots)
    return "porthole" if within and _ROUNDISH[0] < width / height < _ROUNDISH[1] else "window"


KIND = Kind(
    "WashingMachine",
    size=(0.6, 0.58, 0.86),
    construction=replace(CASING, snap=0.0, lone_door_proud=True),
    styles=("enamel", "enamel", "steel"),
    build=build,
    sample=sample,
    share=6,
    materials={"glass": "smoked", "interior": "steel"},
    designs={DOOR: _door, KNOB: "dial"},
    presets={"Washing Machine": ("1 door", "1 knob", "1 drawer")},
)
