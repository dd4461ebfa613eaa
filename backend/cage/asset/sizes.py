"""Real sizes, for sources that have none and for requests at odd scales."""

import numpy as np

from . import boxes
from .layout import Array, Layout

_TYPICAL = np.array([
    (0.85, 0.45, 0.95), (1.2, 0.6, 0.75), (0.7, 0.68, 1.65), (0.6, 0.58, 0.84), (0.48, 0.45, 0.56),
    (0.72, 0.6, 0.75), (0.6, 0.58, 0.86), (0.56, 0.38, 0.32), (0.5, 0.5, 0.5),
])  # fmt: skip
_REAL_DIAGONALS = (0.25, 6.0)


def typical_size(category: int) -> Array:
    """Width, depth and height in metres of a usual object of a category."""
    return _TYPICAL[max(category, 0)]


def scale_of(diagonal: float, category: int) -> float:
    """Asset units to a metre of real furniture: 1, except for miniatures, giants and other units."""
    if _REAL_DIAGONALS[0] <= diagonal <= _REAL_DIAGONALS[1]:
        return 1.0
    return diagonal / float(np.linalg.norm(typical_size(category)))


def normaliser(layout: Layout) -> tuple[float, Array]:
    """The scale and offset that centre a layout and give it a diagonal of 2, as PartNet's objects have."""
    low, high = boxes.around(layout.box)
    scale = 2 / float(np.linalg.norm(high - low))
    return scale, -scale * (low + high) / 2


def normalised(layout: Layout) -> Layout:
    return layout.moved(*normaliser(layout))
