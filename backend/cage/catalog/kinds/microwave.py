"""Microwave ovens."""

from random import Random

from ...asset.faces import UP
from ...asset.layout import CONTINUOUS
from ..appliance import STYLES, add_controls, blank_panels, casing, display, has_buttons, joiner_for, keypad
from ..carcass import Carcass
from ..construction import CASING
from ..grids import fill
from ..kind import Kind
from ..kit import Kit
from ..labels import DOOR, KNOB, SHELF, TRAY
from ..linings import hot
from ..mechanism import Member
from ..mechanisms.button import add_buttons
from ..mechanisms.dial import add_knob_row
from ..mechanisms.turntable import add_turntable
from ..sketch import Sketch, pick


def sample(rng: Random) -> Sketch:
    u = rng.uniform
    width = u(0.44, 0.76)
    depth, height = width * u(0.48, 0.82), width * pick(rng, {u(0.52, 0.62): 6, u(0.44, 0.78): 4})
    sketch = Sketch(rng, width, min(max(depth, 0.28), 0.55), min(max(height, 0.25), 0.48))
    joiner = joiner_for(
        sketch, pick(rng, {u(0.012, 0.028): 6, u(0.028, 0.05): 4}), 0.55, 0.3, pick(rng, {90: 3, 105: 1})
    )
    joiner.girth, joiner.reach, joiner.margin = u(0.012, 0.024), u(0.015, 0.035), u(0.012, 0.03)
    joiner.door_height, joiner.level, joiner.mixed = 0.5, "upright", False
    share, edge = u(0.7, 0.86), pick(rng, {0.0: 6, u(0.01, 0.1): 4})
    bottom, top = pick(rng, {0.0: 4, u(0.03, 0.16): 6}), pick(rng, {1.0: 5, u(0.8, 0.96): 5})
    knobs, buttons = pick(rng, {0: 50, 1: 20, 2: 22, 3: 5, 4: 3}), 0
    if rng.random() < 0.27:
        buttons = pick(rng, {1: 3, 2: 3, 3: 2, 4: 2, 6: 2} if knobs else {1: 2, 2: 1, 6: 2, 9: 2, 12: 3, 15: 1})
    if rng.random() < 0.08:  # built in: as wide a door as the body, under a strip of controls
        cell, top = rng.choice(["down", "down", "drawer"]), u(0.74, 0.82)
        fill(joiner, cell, sketch.face.portion(0, 1, bottom, top))
        add_controls(sketch, sketch.face.portion(0.08, 0.92, top, 1), knobs, min(buttons, 6))
        return sketch
    fill(joiner, "left", sketch.face.portion(edge, share, bottom, top))
    panel = sketch.face.portion(share, 1, u(0.06, 0.25), u(0.6, 0.8) if knobs + buttons < 3 else u(0.76, 0.92))
    divide = knobs / (knobs + 0.35 * min(buttons, 4)) if knobs else 0.0
    low, high = (0.0, divide), (divide, 1.0)
    if buttons < 3:  # the door's release lies lowest
        low, high = (1 - divide, 1), (0, min(1 - divide, 0.3))
    add_knob_row(sketch, panel.portion(0, 1, *low), knobs, (0.03, 0.065))
    add_buttons(sketch, panel.portion(0.08, 0.92, *high), buttons)
    if rng.random() < 0.42:
        add_turntable(sketch, joiner.doors[0].inset(u(0.01, 0.03)), joiner.surface + joiner.thickness)
    return sketch


def build(kit: Kit, carcass: Carcass) -> None:
    """A keypad is drawn on only where there are no real buttons."""
    skin, flat_keys = casing(kit, carcass, None, hot.microwave, density=400), not has_buttons(carcass)
    controls = carcass.on_front(carcass.controls)[..., UP]
    areas = blank_panels(carcass, skin)
    if controls.size:  # a display belongs above them
        areas.sort(key=lambda area: area[:, UP].mean() < controls.mean())
    for area in areas[:1]:
        width, _, height = area[1] - area[0]
        if height > width and flat_keys:
            keypad(kit, area)
        else:
            display(kit, area, flat_keys)


def _tray(member: Member) -> str | None:
    return "turntable" if member.joint == CONTINUOUS else None


KIND = Kind(
    "Microwave",
    size=(0.56, 0.38, 0.32),
    construction=CASING,
    styles=STYLES,
    build=build,
    sample=sample,
    share=7,
    materials={"glass": "smoked", "interior": "enamel"},
    designs={DOOR: "window", SHELF: "rack", KNOB: "dial", TRAY: _tray},
    presets={"Microwave": ("1 door+", "2 knob", "1 tray"), "Keypad Microwave": ("1 door+", "12 button", "1 tray")},
    limits=((0.44, 0.28, 0.25), (0.76, 0.55, 0.48)),
    has_turntable=True,
)
