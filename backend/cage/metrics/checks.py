"""Whether pins were kept, and whether a joint was predicted rightly."""

from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from ..asset import boxes
from ..asset.layout import PRISMATIC, Layout
from ..asset.types import Asset


def pins_kept(request: Asset, result: Asset) -> bool:
    """Whether every value in a request without counts or size ranges is in the result."""
    return _kept(request, result)


def _kept(given: Any, made: Any) -> bool:
    if given is None or given == ():
        return True
    if is_dataclass(given):
        return made is not None and all(
            _kept(getattr(given, f.name), getattr(made, f.name)) for f in fields(given) if f.name != "made_from"
        )
    if isinstance(given, tuple):
        return made is not None and len(given) == len(made) and all(map(_kept, given, made))
    if isinstance(given, dict):
        return made is not None and all(_kept(value, made.get(key)) for key, value in given.items())
    return bool(given == made)


def motion_agrees(truth: Layout, index: int, guess: Layout, guessed: int) -> bool:
    """The same type, an opening direction within 10 degrees, and a hinge within 5% of the diagonal."""
    if truth.joint[index] != guess.joint[guessed]:
        return False
    axis, other = truth.direction[index], guess.direction[guessed]
    if axis @ other * np.sign(truth.travel[index] * guess.travel[guessed]) < np.cos(np.radians(10)):
        return False
    pivot = truth.origin[index] + axis * (axis @ (truth.centre[index] - truth.origin[index]))
    distance = np.linalg.norm(np.cross(other, pivot - guess.origin[guessed]))
    return bool(
        truth.joint[index] == PRISMATIC or distance <= 0.05 * np.linalg.norm(np.diff(boxes.around(truth.box), axis=0))
    )
