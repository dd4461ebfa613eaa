"""The body of a table or desk: a top, an apron that drops around the fronts, and legs."""

from itertools import groupby, pairwise

import numpy as np

from ..asset import boxes
from ..asset.boxes import along, blocks
from ..asset.faces import FRONT
from ..asset.layout import Array
from .carcass import Carcass
from .fitout import BOARDS, furnish
from .kit import Kit
from .legs import legs
from .materials import BOARD_DENSITY
from .measures import BEHIND_DRAWER, BOARD, GAP

_WALL = BOARD + GAP
_SHELF_INSET, _LOW = 0.35, 0.7  # shares of a leg's girth, and of the room under the apron
Reach = tuple[float, float, float]  # a stretch of the apron: left, right, bottom


def _housed(carcass: Carcass) -> Array:
    members, parts = carcass.structure.members, carcass.fronts + carcass.controls
    return blocks([members[i].box for i in parts if members[i].face == FRONT or i not in carcass.doors])


def _underside(body: Array, housed: Array) -> float:
    """Of the top."""
    thickest = min(0.03, (body[1, 2] - body[0, 2]) / 6)
    return float(body[1, 2] - np.clip(body[1, 2] - housed[:, 1, 2].max(initial=-np.inf) - GAP, 0.014, thickest))


def _girth(frame: Array) -> float:
    """Of the legs."""
    width, depth, _ = frame[1] - frame[0]
    return float(min(0.036 + 0.016 * width, width / 7, depth / 6))


def niches(carcass: Carcass) -> list[Array]:
    """Low between the legs, which a shelf is let into."""
    housed = _housed(carcass)
    frame = _frame(carcass, housed, _underside(carcass.box, housed))
    inner, floor = boxes.grown(frame, -_SHELF_INSET * _girth(frame)), frame[0, 2]
    runs = (list(run) for low, run in groupby(_reaches(frame, housed), lambda reach: _is_low(reach, frame)) if not low)
    stretches = ((run[0][0], run[-1][1], min(reach[2] for reach in run)) for run in runs)
    return [
        along(along(inner, 0, max(left, inner[0, 0]), min(right, inner[1, 0])), 2, floor, floor + _LOW * (top - floor))
        for left, right, top in stretches
    ]


def _is_low(reach: Reach, frame: Array) -> bool:
    """Whether it is a pedestal, which has legs of its own."""
    return bool(reach[2] - frame[0, 2] < 0.3 * (frame[1, 2] - frame[0, 2]))


def build(kit: Kit, carcass: Carcass) -> None:
    body, housed = carcass.box, _housed(carcass)
    frame = _frame(carcass, housed, _underside(body, housed))
    kit.box(along(body, 2, _underside(body, housed), body[1, 2]), "top", 0.003)
    reaches = _reaches(frame, housed)
    holes = list(carcass.hollows(carcass.cavities))
    for left, right, bottom in reaches:
        wide = boxes.grown(along(frame, 0, left, right), np.array([0, 0.01, 0]))
        wide[:, 0] += 0.01 * np.array([-1, 1]) * np.isclose(wide[:, 0], frame[:, 0])
        holes.append(along(wide, 2, body[0, 2] - 0.01, bottom if bottom > frame[0, 2] else bottom - 0.005))
    for left, right in _between(frame, housed):
        holes.append(boxes.grown(along(frame, 0, left, right), np.array([-BOARD, -BOARD, 0.01])))
    kit.carved(
        along(frame, 2, min(reach[2] for reach in reaches), frame[1, 2]),
        "body",
        0.0015,
        blocks(holes),
        density=BOARD_DENSITY,
    )
    _stand(kit, carcass, frame, reaches)
    furnish(kit, carcass, BOARDS)


def _frame(carcass: Carcass, housed: Array, top: float) -> Array:
    """Under the top, set in as far as the fronts are."""
    body, fronts = carcass.box, carcass.on_front(carcass.fronts + carcass.controls)
    setback = max(fronts[:, 0, 1].min() - body[0, 1], 0) if len(fronts) else 0.0 if carcass.wheels else 0.03
    overhang = min(setback, 0.05, 0.08 * (body[1] - body[0])[:2].min())
    frame = along(boxes.grown(body, np.array([-overhang, -overhang, 0])), 2, body[0, 2], top)
    frame[0, 1] = body[0, 1] + setback
    if len(housed):
        needed = boxes.around(housed) + np.array([[-_WALL, np.inf, np.inf], [_WALL, BEHIND_DRAWER, -np.inf]])
        frame = np.clip([np.minimum(frame[0], needed[0]), np.maximum(frame[1], needed[1])], body[0], body[1])
    return frame


def _between(frame: Array, housed: Array) -> list[tuple[float, float]]:
    """Stretches of the apron that house nothing."""
    free = boxes.subtract(frame[None], blocks([along(boxes.grown(frame, 1), 0, *box[:, 0]) for box in housed]), 0.01)
    return [(box[0, 0] + GAP, box[1, 0] - GAP) for box in free if box[1, 0] - box[0, 0] > 0.08]


def _reaches(frame: Array, housed: Array) -> list[Reach]:
    """How low the apron reaches, from left to right."""
    height = frame[1, 2] - frame[0, 2]
    spans = np.array([(box[0, 0] - _WALL, box[1, 0] + _WALL, box[0, 2] - _WALL + 0.004) for box in housed]).reshape(
        -1, 3
    )
    spans[spans[:, 0] < frame[0, 0] + 0.13, 0], spans[spans[:, 1] > frame[1, 0] - 0.13, 1] = frame[0, 0], frame[1, 0]
    spans[spans[:, 2] < frame[0, 2] + 0.05, 2] = frame[0, 2]
    highest = spans[:, 2].max(initial=-np.inf)
    apron = highest if frame[1, 2] - highest < 0.23 else frame[1, 2] - min(0.075, height / 5)
    edges = np.unique(np.clip([*frame[:, 0], *spans[:, :2].ravel()], *frame[:, 0]))
    levels = [spans[(spans[:, 0] < b) & (spans[:, 1] > a), 2].min(initial=apron) for a, b in pairwise(edges)]
    reaches = _joined([(a, b, level) for (a, b), level in zip(pairwise(edges), levels, strict=True)])
    for k in range(1, len(reaches) - 1):  # a gap too narrow for knees is closed
        if reaches[k][1] - reaches[k][0] < 0.16:
            reaches[k] = (*reaches[k][:2], min(reaches[k][2], max(reaches[k - 1][2], reaches[k + 1][2])))
    return _joined(reaches)


def _joined(reaches: list[Reach]) -> list[Reach]:
    runs = [list(run) for _, run in groupby(reaches, key=lambda reach: round(reach[2], 5))]
    return [(run[0][0], run[-1][1], run[0][2]) for run in runs]


def _stand(kit: Kit, carcass: Carcass, frame: Array, reaches: list[Reach]) -> None:
    size, floor = frame[1] - frame[0], frame[0, 2]
    girth = _girth(frame)
    for k, (left, right, bottom) in enumerate(reaches):
        low = _is_low(reaches[k], frame)
        xs = [left + girth / 2] * (k == 0 or (low and bool(reaches[k - 1][2] > bottom)))
        xs += [right - girth / 2] * (k == len(reaches) - 1 or (low and bool(reaches[k + 1][2] > bottom)))
        if bottom > floor:
            legs(kit, frame, xs, bottom, girth)
    clear = min(reach[2] for reach in reaches) - floor
    if carcass.wheels and clear > 0.04:
        kit.box(along(carcass.box, 2, floor, floor + 0.022), "top", 0.002)
    elif clear > 0.28 and not carcass.boards and (size[0] < 0.7 or size[2] < 0.58):
        z = floor + 0.3 * clear
        kit.box(along(boxes.grown(frame, -_SHELF_INSET * girth), 2, z, z + BOARD), "top")
