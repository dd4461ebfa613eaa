"""Refrigerators, dishwashers, safes, ovens, washing machines and microwaves."""

from random import Random

from ..asset.layout import CONTINUOUS, DRAWER, HANDLE, REVOLUTE, SHELF, TRAY
from .fronts import PAIR, Cell, Fitter, drawer_stack, split
from .furniture import arrangement, lids
from .plan import Plan, Rect, Row, pick


def _fitter(plan: Plan, thickness: float, handles: float, overlay: float = 0.5, swing: float = 90.0) -> Fitter:
    """Fronts that stand proud of the body, flush with it or in between, with long handles."""
    rng = plan.rng
    proud = pick(rng, {1.0: overlay, 0.0: 0.7 * (1 - overlay), rng.uniform(0.3, 0.7): 0.3 * (1 - overlay)})
    fitter = Fitter(plan, plan.front - proud * thickness, thickness, handles, 0.012, swing)
    fitter.length, fitter.girth = (
        pick(rng, {rng.uniform(0.15, 0.4): 3, rng.uniform(0.4, 0.8): 7}),
        rng.uniform(0.016, 0.034),
    )
    fitter.reach, fitter.drawer_high = rng.uniform(0.03, 0.055), True
    fitter.level = pick(rng, {"upright": 9, "corner": 1})
    return fitter


def _unusual(rng: Random, usual: Cell) -> Cell:
    """Now and then any grid at all, so that every category has seen every kind of graph."""
    return arrangement(rng)[0] if rng.random() < 0.07 else usual


def fridge(rng: Random) -> Plan:
    u = rng.uniform
    side = pick(rng, {"right": 4, "left": 1})
    kind = pick(rng, {"single": 28, "stacked": 38, "pair": 16, "french": 9, "four": 4, "drawers": 3, "chest": 2})
    wide = kind in ("pair", "french", "four", "chest")
    height = u(0.8, 0.95) if kind == "chest" or (kind == "single" and rng.random() < 0.55) else u(1.35, 1.95)
    plan = Plan(rng, u(0.8, 1.15) if wide else u(0.52, 0.78), u(0.55, 0.78), height)
    if kind == "chest":
        lids(plan, pick(rng, {1: 3, 2: 1}), u(0.04, 0.07))
        return plan
    upper = pick(rng, {u(0.23, 0.4): 7, u(0.55, 0.7): 3})
    drawers = drawer_stack(rng, rng.randint(1, 2))
    cell = {
        "single": side,
        "stacked": split("z", [side, side], [upper, 1 - upper]),
        "pair": split("x", ["left", "right"], [rng.choice([1, u(0.7, 0.95)]), 1]),
        "french": split("z", [PAIR, drawers], [u(1.4, 2.2), 1]),
        "four": split("z", [PAIR, PAIR], [u(1.2, 2), 1]),
        "drawers": split("z", [side, drawers], [u(1.2, 2), 1]),
    }[kind]
    fitter = _fitter(plan, u(0.035, 0.085), 0.62, 0.5, pick(rng, {90: 2, 110: 3, 135: 3}))
    fitter.door_height = pick(rng, {1.0: 7, 0.5: 3})
    fitter.fill(_unusual(rng, cell), plan.face._replace(bottom=pick(rng, {u(0.005, 0.04): 6, u(0.05, 0.14): 4})))
    if rng.random() < 0.14:
        fitter.furnish()
    elif kind == "single" and rng.random() < 0.15:
        near = fitter.surface + fitter.thickness
        for level in range(rng.randint(1, 3)):
            shelf = (
                fitter.doors[0].portion(0.2, 0.8, 0.15 + 0.26 * level, 0.22 + 0.26 * level) if fitter.doors else None
            )
            if shelf and len(fitter.doors) == 1 and plan.rows[1].label != DRAWER:
                plan.add(Row(1, SHELF, *shelf.box(near, near + 0.08)))
    return plan


def dishwasher(rng: Random) -> Plan:
    u = rng.uniform
    plan = Plan(
        rng,
        pick(rng, {u(0.56, 0.64): 7, u(0.44, 0.5): 2, u(0.65, 0.8): 1}),
        u(0.52, 0.64),
        pick(rng, {u(0.8, 0.9): 8, u(0.45, 0.65): 2}),
    )
    fitter = _fitter(plan, u(0.025, 0.075), 0.78)
    knobs = pick(rng, {0: 70, 1: 16, 2: 8, 3: 4, 4: 2})
    top = u(0.84, 0.9) if knobs else pick(rng, {1.0: 6, u(0.82, 0.92): 4})
    area = plan.face.portion(0, 1, pick(rng, {u(0.08, 0.17): 6, u(0.005, 0.04): 3, u(0.2, 0.5): 1}), top)
    cell = rng.choices(
        [
            "down",
            drawer_stack(rng, 1),
            drawer_stack(rng, 2),
            drawer_stack(rng, 3),
            split("z", ["down", "drawer"], [3, 1]),
        ],
        [78, 7, 6, 4, 5],
    )[0]
    fitter.fill(_unusual(rng, cell), area)
    if len(fitter.doors) == 1 and rng.random() < 0.5:
        fitter.inside(
            fitter.doors[0], pick(rng, {SHELF: 3, TRAY: 1}), pick(rng, {1: 2, 2: 7, 3: 1.5}), tall=u(0.09, 0.2)
        )
    plan.knob_row(plan.face.portion(rng.choice([0.05, 0.55]), 0.95, top, 1), knobs, plan.front)
    return plan


def safe(rng: Random) -> Plan:
    u = rng.uniform
    width = u(0.35, 0.7)
    plan = Plan(rng, width, width * u(0.8, 1.1), width * pick(rng, {u(1.0, 1.4): 7, u(0.65, 1.0): 2, u(1.4, 2.3): 1}))
    fitter = _fitter(plan, u(0.015, 0.045), 0.0, 0.45, pick(rng, {100: 2, 135: 3, 170: 3}))
    fitter.mixed = False
    wall = width * u(0.06, 0.12)
    area = plan.face.inset(wall)._replace(bottom=wall + pick(rng, {0.0: 5, u(0.02, 0.2) * plan.height: 5}))
    side = pick(rng, {"right": 7, "left": 3})
    cell = rng.choices([side, PAIR, split("z", [side, side], [u(0.5, 1), 1]), split("z", [PAIR, PAIR])], [85, 6, 7, 2])[
        0
    ]
    fitter.fill(cell, area)
    fittings = pick(rng, {"k": 22, "kk": 30, "kl": 17, "h": 9, "kh": 8, "l": 4, "kkl": 3, "": 7})
    dial, screw, height = u(0.14, 0.32), rng.random() < 0.2, u(0.45, 0.62)
    for index, door in enumerate(fitter.doors, 1):
        span, hinge_left = min(door.width, door.height), plan.rows[index].direction[2] < 0
        for order, fitting in enumerate(reversed(fittings)):
            across = (u(0.18, 0.3), u(0.56, 0.68), 0.86)[order] if len(fittings) > 1 or fitting != "k" else u(0.22, 0.5)
            x, z = door.at(1 - across if hinge_left else across, height)
            if fitting == "k":
                knob = plan.knob(
                    index, (x, z), fitter.surface, span * min(dial, 0.27 - 0.07 * order), screw and order == 0
                )
                if order == 0 and rng.random() < 0.08:
                    near, radius = plan.rows[knob].low[1], span * 0.03
                    plan.add(Row(knob, HANDLE, *Rect(x, x, z, z).inset(-radius).box(near - 0.025, near)))
            elif fitting == "h":
                plan.add(
                    Row(
                        index,
                        HANDLE,
                        *Rect(x - 0.011, x + 0.011, z - 0.14 * span, z + 0.14 * span).box(
                            fitter.surface - 0.035, fitter.surface
                        ),
                    )
                )
            else:
                box = Rect(x - 0.012, x + 0.012, z - 0.16 * span, z + 0.012).box(fitter.surface - 0.04, fitter.surface)
                plan.add(
                    Row(index, HANDLE, *box, REVOLUTE, (0, -1 if hinge_left else 1, 0), (x, fitter.surface, z), 90)
                )
    if rng.random() < 0.14 or not fittings:
        fitter.furnish()
    return plan


def oven(rng: Random) -> Plan:
    u = rng.uniform
    kind = pick(rng, {"built-in": 38, "cooker": 30, "range": 12, "double": 10, "toaster": 10})
    width, depth, height = {
        "built-in": (u(0.58, 0.75), u(0.45, 0.6), u(0.46, 0.68)),
        "cooker": (u(0.52, 0.9), u(0.56, 0.7), u(0.85, 0.92)),
        "range": (u(0.95, 1.5), u(0.6, 0.72), u(0.85, 0.92)),
        "double": (u(0.58, 0.72), u(0.52, 0.62), u(0.85, 1.3)),
        "toaster": (u(0.42, 0.6), u(0.3, 0.42), u(0.24, 0.36)),
    }[kind]
    plan = Plan(rng, width, depth, height)
    fitter = _fitter(plan, u(0.02, 0.075), 0.5)
    knobs = pick(rng, {0: 12, 1: 4, 2: 12, 3: 12, 4: 17, 5: 13, 6: 15, 7: 5, 8: 7, 9: 1.5, 10: 1.5})
    if kind == "toaster":
        share = u(0.72, 0.8)
        fitter.fill("down", plan.face.portion(0.03, share, 0.1, 0.94))
        plan.knob_row(plan.face.portion(share, 1, 0.08, 0.94), min(knobs, 4), plan.front)
    else:
        top = 1 - u(0.09, 0.21) / height
        bottom = u(0.0, 0.03) if kind == "built-in" else pick(rng, {u(0.03, 0.16): 7, u(0.16, 0.28): 3})
        cell: Cell = "down"
        if kind == "range":
            cell = rng.choice(
                [split("x", [cell, cell], [rng.choice([1, u(1.2, 1.7)]), 1])] * 3
                + [split("z", [split("x", [cell] * 2)] * 2)]
            )
        elif kind == "double":
            cell = split("z", [cell, cell], [u(0.55, 1), 1])
        if kind != "built-in" and rng.random() < 0.2:
            cell, bottom = split("z", [cell, "drawer"], [u(2.5, 4), 1]), 0.05
        edge = pick(rng, {0.0: 7, u(0.01, 0.06): 3})
        fitter.fill(_unusual(rng, cell), plan.face.portion(edge, 1 - edge, bottom, top))
        start = pick(rng, {u(0.02, 0.15): 8, 0.5: 1})
        span = (start, 1 - start) if start < 0.5 else rng.choice([(0.02, 0.5), (0.5, 0.98)])
        plan.knob_row(plan.face.portion(*span, top + (1 - top) * u(0, 0.3), 1), knobs, plan.front)
    if rng.random() < 0.25:
        label, count = pick(rng, {TRAY: 3, SHELF: 2}), pick(rng, {1: 5, 2: 4, 3: 1})
        for door in fitter.doors:
            fitter.inside(door, label, count, tall=u(0.012, 0.04))
    return plan


def washer(rng: Random) -> Plan:
    u = rng.uniform
    plan = Plan(rng, u(0.57, 0.7), u(0.48, 0.68), u(0.8, 0.98))
    knobs = pick(rng, {0: 22, 1: 50, 2: 16, 3: 8, 4: 4})
    strip = plan.face.portion(0.38, 0.95, u(0.83, 0.87), 0.98)
    if rng.random() < 0.12:
        lids(plan, 1, u(0.025, 0.04), u(0.06, 0.13))
    else:
        fitter = _fitter(plan, u(0.04, 0.1), 0.4, 0.6, pick(rng, {110: 3, 135: 2}))
        fitter.length, fitter.reach, fitter.level, fitter.door_height = u(0.08, 0.13), 0.025, "upright", 0.5
        fitter.twins["door"] = rng.random() < 0.15
        radius = plan.width * u(0.32, 0.41)
        z = min(plan.height * u(0.46, 0.57), strip.bottom - radius - 0.02)
        door = fitter.door(Rect(0, 0, z, z).inset(-radius), pick(rng, {"left": 5, "right": 1}))
        if rng.random() < 0.35:
            fitter.depth_share, fitter.drawer_high, fitter.surface = u(0.3, 0.5), False, plan.front - 0.006
            fitter.drawer(Rect(plan.face.left + 0.025, strip.left - 0.02, strip.bottom + 0.015, strip.top - 0.01))
        if rng.random() < 0.04:
            plan.knob(door, (0, z + 0.75 * radius), plan.rows[door].low[1], 0.04)
    strip = strip.portion(u(0, 0.5), 1, 0, 1) if knobs < 3 else strip
    if knobs == 1:
        plan.knob(0, strip.at(u(0.1, 0.7), 0.5), plan.front, u(0.045, 0.075))
    else:
        plan.knob_row(strip, knobs, plan.front)
    return plan


def microwave(rng: Random) -> Plan:
    u = rng.uniform
    width = u(0.44, 0.76)
    plan = Plan(rng, width, width * u(0.46, 0.8), width * pick(rng, {u(0.52, 0.62): 7, u(0.44, 0.78): 3}))
    fitter = _fitter(plan, u(0.012, 0.032), 0.55, 0.35, pick(rng, {90: 3, 105: 1}))
    fitter.girth, fitter.reach, fitter.margin = u(0.012, 0.024), u(0.02, 0.035), u(0.012, 0.03)
    fitter.door_height, fitter.level = 0.5, "upright"
    share, edge = u(0.7, 0.84), pick(rng, {0.0: 6, u(0.01, 0.08): 4})
    bottom, top = pick(rng, {0.01: 4, u(0.03, 0.15): 6}), pick(rng, {1.0: 5, u(0.8, 0.97): 5})
    cell = rng.choices(["left", "down", PAIR, split("z", ["left", "drawer"], [3, 1])], [86, 5, 5, 4])[0]
    fitter.fill(cell, plan.face.portion(edge, share, bottom, top))
    knobs = pick(rng, {0: 48, 1: 18, 2: 20, 3: 7, 4: 4, 5: 3})
    plan.knob_row(plan.face.portion(share, 1, 0.1, u(0.6, 0.75) if knobs < 4 else 0.95), knobs, plan.front)
    if cell == "left" and rng.random() < 0.42:
        room = fitter.doors[0].inset(0.025)
        x, radius = room.at(0.5, 0)[0], min(room.width, plan.depth - 0.08) * u(0.42, 0.49)
        low, high = (x - radius, -radius, room.bottom), (x + radius, radius, room.bottom + u(0.008, 0.025))
        plan.add(Row(0, TRAY, low, high, CONTINUOUS, (0, 0, 1)))
    return plan
