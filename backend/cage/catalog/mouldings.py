"""Overhanging tops, cornices and face frames. A body stays within its box, so its sides step back to show them."""

import numpy as np

from ..asset import boxes
from ..asset.boxes import along, blocks
from ..asset.faces import ACROSS, BOTTOM, FRONT, INWARD, TOP, UP
from ..asset.layout import Array
from .carcass import Carcass
from .kit import Kit

# Each step of a top's edge, from below: how far it is set in and how far up, as shares of its overhang and height.
TOPS = {
    "overhang": ((0.45, 0), (0.12, 0.18), (0, 0.5), (0.04, 0.8), (0.3, 1)),
    "cornice": (
        (1, 0), (0.8, 0.04), (0.8, 0.16), (1, 0.2), (0.9, 0.42), (0.6, 0.6), (0.2, 0.68), (0.2, 0.76), (0, 0.78), (0, 1)
    ),
}  # fmt: skip
_THINNEST_WALL, _WIDEST_STEP, _LEAST_STEP = 0.009, 0.025, 0.004
_STILE, _RAIL, _FACE_FRAME, _LEAST_SIDE, _TALL_SIDE = 0.05, 0.065, 0.02, 0.22, 1.3
_FRAME_SHARE, _FRONT_SHARE = 0.55, 0.7  # of the step: the depth of a side's frame, and of a cornice's front


def side_step(kit: Kit, carcass: Carcass, case: Array, hollows: Array) -> float:
    """How far the sides step back. Those of fitted units, and sides that carry something, do not."""
    made = carcass.structure.construction
    wanted = (kit.style.framed or kit.style.top in TOPS) and made.has_top and not made.least_top
    if not wanted or not carcass.faces <= {FRONT, TOP, BOTTOM} or (case[1] - case[0]).min() < _LEAST_SIDE:
        return 0.0
    walls = -boxes.beyond(hollows, case)[..., ACROSS].max(initial=-np.inf)
    step = float(min(walls - _THINNEST_WALL, _WIDEST_STEP))
    return step if step > _LEAST_STEP else 0.0


def frames(kit: Kit, case: Array, step: float, has_top: bool) -> None:
    """The stiles of the face frame, which the fronts close against, and the frames of the sides, in the step."""
    (left, near, low), (right, far, high) = case
    proud, pieces = step * (_FRAME_SHARE if has_top else 1), []
    for outer, inner, inward in ((left, left + step, 1), (right, right - step, -1)):
        stile = along(along(case, ACROSS, *sorted((outer, inner))), INWARD, near, near + _FACE_FRAME)
        kit.box(stile, "body", solid=False)
        side = along(along(case, ACROSS, *sorted((inner - inward * proud, inner))), INWARD, near + _FACE_FRAME, far)
        if kit.style.framed or not has_top:
            field = along(side, INWARD, near + _STILE, far - _STILE)
            levels = [low, high - _RAIL, *[(low + high - _RAIL) / 2] * bool(high - low > _TALL_SIDE)]
            pieces += [along(side, INWARD, side[0, INWARD], near + _STILE), along(side, INWARD, far - _STILE, far)]
            pieces += [along(field, UP, level, level + _RAIL) for level in levels]
    kit.trim(blocks(pieces), "body", 0.001)


def moulded_top(kit: Kit, top: Array, step: float) -> None:
    """Moulded on the front and both sides; its back stands against the wall."""
    (left, near, low), (right, far, high) = top
    steps = TOPS[kit.style.top]
    rings = []
    for share, up in steps if kit.has_hardware else (steps[0], *steps[-3:]):
        x, y, z = step * share, near + min(step, high - low) * share * _FRONT_SHARE, low + up * (high - low)
        rings.append([(left + x, y, z), (right - x, y, z), (right - x, far, z), (left + x, far, z)])
    kit.lofted(np.array(rings), "top")
    kit.collide(top, kit.materials["top"].density)
