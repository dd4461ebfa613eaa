"""Washing machines and dryers."""

from dataclasses import replace
from random import Random

import numpy as np

from ...asset.faces import INWARD
from ...asset.layout import REVOLUTE
from ..appliance import add_controls, casing, fascia, joiner_for, some_buttons
from ..carcass import Carcass
from ..construction import CASING
from ..kind import Kind
from ..kit import Kit
from ..labels import DOOR, KNOB
from ..linings import wet
from ..mechanism import Member
from ..mechanisms.button import add_buttons
from ..mechanisms.dial import add_knob
from ..mechanisms.drawer import add_drawer
from ..mechanisms.hinged import add_door, add_lids
from ..sketch import Rect, Sketch, pick

_ROUNDISH = (0.8, 1.25)  # width over height


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    sketch = Sketch(rng, u(0.57, 0.7), u(0.48, 0.7), u(0.8, 1.0))
    knobs, buttons = pick(rng, {0: 20, 1: 54, 2: 15, 3: 7, 4: 4}), some_buttons(rng, 0.3)
    strip = sketch.face.portion(0.05, 0.96, u(0.81, 0.87), u(0.95, 0.99))
    if rng.random() < 0.12:
        add_lids(sketch, 1, u(0.025, 0.04), u(0.06, 0.13))
    else:
        joiner = joiner_for(sketch, u(0.04, 0.12), 0.3, 0.45, pick(rng, {110: 3, 135: 2}))
        joiner.length, joiner.reach, joiner.level, joiner.door_height = u(0.08, 0.13), 0.025, "upright", 0.5
        joiner.mixed, radius = False, sketch.width * u(0.29, 0.42)
        z = min(sketch.height * u(0.44, 0.58), strip.bottom - radius - 0.015)
        add_door(joiner, Rect(0, 0, z, z).inset(-radius), pick(rng, {"left": 88, "right": 12}))
        if rng.random() < 0.3:
            joiner.depth_share, joiner.drawer_high, joiner.surface = u(0.3, 0.5), False, sketch.front - 0.006
            add_drawer(joiner, strip.portion(0, u(0.26, 0.33), 0.12, 0.92))
            strip = strip.portion(0.36, 1, 0, 1)
        elif rng.random() < 0.7:
            strip = strip.portion(0.3, 1, 0, 1)
    if knobs == 1:
        across = u(0.1, 0.3) if buttons else u(0.1, 0.88)
        add_knob(sketch, 0, strip.at(across, 0.5), sketch.front, min(u(0.045, 0.08), 0.85 * strip.height))
        add_buttons(sketch, strip.portion(across + 0.14, 1, 0.15, 0.85), buttons)
    else:
        add_controls(sketch, strip.portion(u(0, 0.4) * (knobs + buttons < 3), 1, 0, 1), knobs, buttons)
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    fascia(kit, carcass, casing(kit, carcass, None, wet.washer, density=260), vents=False)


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
    construction=replace(CASING, snap=0.0, round_doors=True),
    styles=("enamel", "enamel", "steel", "noir"),
    build=build,
    sample=sample,
    share=6,
    materials={"glass": "smoked", "interior": "steel"},
    designs={DOOR: _door, KNOB: "dial"},
    presets={
        "Washing Machine": ("1 door+", "1 knob", "4 button", "1 drawer"),
        "Top Loader": ("1 lid+", "2 knob"),
    },
    limits=((0.55, 0.45, 0.8), (0.72, 0.72, 1.02)),
)
