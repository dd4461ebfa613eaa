"""A brief as the network's inputs: the kind, the construction, and each front's place in the grid."""

import numpy as np

from ..asset.layout import Array, Brief, Layout
from ..asset.types import CASTERS, INSET, LEGS, NONE, OVERLAY, PLINTH, WALL

# Each input is on for any of its words.
_MOUNTINGS = ((INSET,), (OVERLAY,))
_SUPPORTS = ((PLINTH,), (LEGS,), (CASTERS,), (WALL, NONE))
_HANDLES = (("knob",), ("cup",), ("bar", "bow"), ("flush", "cutout"))
_CELL, _AIM = 15, 3


def width(kinds: tuple[str, ...]) -> int:
    return len(kinds) + len(_MOUNTINGS) + len(_SUPPORTS) + len(_HANDLES) + _CELL + _AIM


def _words(brief: Brief, kinds: tuple[str, ...]) -> list[bool]:
    made = brief.made
    choices = ((made.fronts, _MOUNTINGS), (made.support, _SUPPORTS), (made.handle, _HANDLES))
    return [brief.kind == kind for kind in kinds] + [word in own for word, groups in choices for own in groups]


def briefing(pins: Layout, kinds: tuple[str, ...]) -> Array:
    """(B, N, width)."""
    words = 2.0 * np.array([_words(brief, kinds) for brief in pins.briefs])
    low, high = pins.cell[..., ::2], pins.cell[..., 1::2]
    finest = np.fmin.reduce(high - low, 1, keepdims=True) + np.zeros_like(low)
    opening = pins.direction * np.where(np.isnan(pins.travel), 1, np.sign(pins.travel))[..., None]
    values = [
        np.broadcast_to(words[:, None], (*pins.parent.shape, words.shape[1])),
        ~np.isnan(low[..., :1]),
        3 * pins.cell - 1.5,
        1.5 * (low + high - 1),
        np.log(high - low),
        np.isclose(pins.cell, [0, 1, 0, 1]),
        np.log(finest) - 0.5,
        np.where((pins.aimed & ~(pins.pivoted & np.isnan(pins.travel)))[..., None], 1.5 * opening, 0),
    ]
    return np.nan_to_num(np.concatenate(values, -1))
