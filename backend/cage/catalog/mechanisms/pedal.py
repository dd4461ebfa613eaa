"""Pedals: a tread near the floor that tips down about its inner end."""

import math

from ...asset.layout import REVOLUTE
from ..labels import PEDAL
from ..sketch import Row, Sketch

ARM = 0.06  # how far a pedal reaches into the body
_ABOVE_FLOOR = 0.004


def stroke(length: float, height: float) -> float:
    """Degrees until a pedal of this length, so far above the floor, is nearly on it."""
    return math.degrees(math.asin(min(max(height - _ABOVE_FLOOR, 0.0) / length, 0.4)))


def add_pedal(sketch: Sketch, x: float, width: float, reach: float, height: float, thickness: float) -> None:
    """A pedal that stands out of the front by `reach`."""
    low = (x - width / 2, sketch.front - reach, height)
    high = (x + width / 2, sketch.front + ARM, height + thickness)
    origin = (x, high[1], height + thickness / 2)
    sketch.add(Row(0, PEDAL, low, high, REVOLUTE, (1, 0, 0), origin, stroke(reach + ARM, height)))
