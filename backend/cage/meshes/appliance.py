"""The fitted body of an appliance, with the details that make it read as one."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.faces import FRONT
from ..asset.layout import Array
from .body import free_areas, furnish, lowest_front
from .fronts import round_box
from .kit import DISC, ROD, Kit, along, inset, span
from .plan import Plan

_SKIN = 0.001  # the body stands back by this much, and panels on it come flush with its box
_DENSITY = {ids.SAFE: 1800, ids.WASHER: 260, ids.OVEN: 260, ids.MICROWAVE: 400}
_RING = ((0.86, 0), (1, 0), (1, 1), (0.86, 1), (0.86, 0))
_CAP = ((0, 0), (1, 0), (1, 0.6), (0.85, 1), (0, 1))


def appliance(kit: Kit, plan: Plan, portholes: Collection[int]) -> None:
    body = plan.body
    size, below = body[1] - body[0], lowest_front(plan) - body[0, 2]
    lift = min(0.016, 0.4 * below) * (below > 0.012 and not plan.wheels)
    headroom = body[1, 2] - plan.on_front(plan.fronts + plan.controls)[:, 1, 2].max(initial=body[0, 2])
    hob = (
        plan.category == ids.OVEN
        and 0.75 < size[2] < 1.05
        and headroom > 0.016
        and all(face == FRONT for face in plan.faces)
    )
    case = body + np.array([[0, _SKIN, lift], [0, 0, -0.012 * hob]])
    drums = [cavity for cavity in plan.cavities if set(cavity.fronts) <= set(portholes)]
    bores = [
        along(round_box(plan.local[c.fronts[0]], 0.7), 1, body[0, 1] - 0.01, body[1, 1] - 0.15 * size[1]) for c in drums
    ]
    seats = [boxes.grown(round_box(plan.local[cavity.fronts[0]]), np.array([0.002, 0.001, 0.002])) for cavity in drums]
    hollows = plan.hollows([cavity for cavity in plan.cavities if all(cavity is not drum for drum in drums)])
    keep_out = kit.keep_out
    for seat in seats:  # a round door needs a round seat, not the square that its box sweeps
        flush = np.abs(kit.keep_out[:, 1, 1] - seat[1, 1]) < 0.002
        kit.keep_out = kit.keep_out[~(flush & boxes.meet(kit.keep_out, round_box(seat, 0.2)))]
    kit.carved(
        case,
        "body",
        kit.style.radius,
        hollows,
        "interior",
        _DENSITY.get(plan.category, 150),
        bores + [_wider(seat) for seat in seats],
    )
    kit.keep_out = keep_out
    furnish(kit, plan)
    for x in (body[0, 0] + 0.1 * size[0], body[1, 0] - 0.1 * size[0]):
        for y in (body[0, 1] + 0.12 * size[1], body[1, 1] - 0.12 * size[1]):
            radius = min(0.02, size.min() / 14)
            kit.turned(span(x - radius, x + radius, y - radius, y + radius, body[0, 2], case[0, 2]), 2, ROD, "trim", 12)
    if hob:
        _hob(kit, along(body, 2, case[1, 2], body[1, 2]))
    _fascia(kit, plan, along(inset(case, 0.008 + kit.style.radius / 2), 1, body[0, 1], case[0, 1] + 0.0005))


def _wider(seat: Array) -> Array:
    """A little more room on the face, for the rim's swing."""
    depth = seat[1, 1] - seat[0, 1]
    return boxes.grown(seat, np.array([1.0, 0, 1.0]) * depth**2 / (seat[1, 0] - seat[0, 0]) * 0.6) - np.array(
        [[0, 0.02, 0], [0, 0, 0]]
    )


def _hob(kit: Kit, top: Array) -> None:
    plate = boxes.grown(top, np.array([-0.015, -0.015, 0]))
    kit.box(along(plate, 2, top[0, 2], top[0, 2] + 0.005), "display", density=700)
    size = plate[1] - plate[0]
    columns = max(round(size[0] / 0.32), 2)
    for column, row in np.ndindex(columns, 2):
        x, y = plate[0, :2] + size[:2] * [(column + 0.5) / columns, (row + 0.5) / 2]
        radius = min(size[0] / columns, size[1] / 2) * (0.36 if (column + row) % 2 else 0.28)
        for share, profile, slot, height in ((1.0, _RING, "handle", 0.008), (0.55, _CAP, "trim", 0.012)):
            r = share * radius
            kit.turned(
                span(x - r, x + r, y - r, y + r, top[0, 2] + 0.005, top[0, 2] + height),
                2,
                profile,
                slot,
                24,
                solid=False,
            )


def _fascia(kit: Kit, plan: Plan, skin: Array) -> None:
    """Displays, keys and vents on what is left of the front."""
    if plan.category == ids.SAFE:
        return
    fronts, controls = plan.on_front(plan.fronts), plan.on_front(plan.controls)
    low = min(fronts[:, 0, 2].min(initial=np.inf), skin[0, 2] + 0.25 * (skin[1, 2] - skin[0, 2]))
    shown = False
    for area in free_areas(skin, boxes.grown(np.concatenate([fronts, controls]), 0.007), (0.05, 0.028)):
        width, _, height = area[1] - area[0]
        if area[1, 2] <= low and plan.category != ids.MICROWAVE:
            if width > 0.6 * (skin[1, 0] - skin[0, 0]) and plan.category != ids.WASHER:
                _vent(kit, along(area, 2, area[0, 2], min(area[1, 2], area[0, 2] + 0.07)))
        elif (
            not shown
            and plan.category != ids.FRIDGE
            and (plan.category == ids.MICROWAVE or area[1, 2] > skin[1, 2] - 0.1)
        ):
            shown = True
            (_keypad if plan.category == ids.MICROWAVE and height > width else _display)(kit, area)


def _vent(kit: Kit, area: Array) -> None:
    area = inset(area, 0.03, 0.006)
    for z in np.arange(area[0, 2], area[1, 2] - 0.005, 0.013):
        kit.box(along(area, 2, z, z + 0.006), "trim", 0.0002, solid=False)


def _display(kit: Kit, area: Array) -> None:
    width, _, height = area[1] - area[0]
    tall, wide = min(0.7 * height, 0.042), min(0.85 * width, 0.13)
    x, z = area[:, 0].mean(), area[1, 2] - min(height / 2, 0.06)
    kit.box(
        span(x - wide / 2, x + wide / 2, area[0, 1], area[1, 1], z - tall / 2, z + tall / 2),
        "display",
        0.0003,
        solid=False,
    )
    for offset in np.arange(wide / 2 + 0.025, min(width / 2 - 0.015, wide / 2 + 0.09), 0.028):
        for at in (x - offset, x + offset):
            kit.turned(
                span(at - 0.007, at + 0.007, area[0, 1], area[1, 1], z - 0.007, z + 0.007),
                1,
                DISC,
                "trim",
                12,
                solid=False,
            )


def _keypad(kit: Kit, area: Array) -> None:
    area = inset(area, 0.1 * (area[1, 0] - area[0, 0]), 0.015)
    kit.box(along(area, 2, area[1, 2] - 0.032, area[1, 2]), "display", 0.0003, solid=False)
    edges = np.linspace(area[0, 0], area[1, 0], 4)
    for z in np.arange(area[1, 2] - 0.065, area[0, 2], -0.026)[:6]:
        for left, right in pairwise(edges):
            kit.box(
                span(left + 0.002, right - 0.002, area[0, 1], area[1, 1], z, z + 0.017), "trim", 0.0003, solid=False
            )
