"""Cabinets, chests, wardrobes, tables and desks."""

from random import Random

from ..asset.layout import DOOR, HANDLE, PRISMATIC, REVOLUTE, TRAY
from .fronts import GAP, PAIR, Cell, Fitter, door_row, drawer_stack, split
from .plan import OUT, Plan, Rect, Row, pick

PANEL = 0.018


def arrangement(rng: Random) -> tuple[Cell, float, float]:
    """A grid of fronts, with the width and height that suit it."""
    u, n = rng.uniform, rng.randint
    kind = pick(rng, {
        "doors": 27, "chest": 15, "base unit": 14, "columns": 11, "wardrobe": 5, "flaps": 6,
        "sliding": 2, "grid": 7, "lockers": 5, "dresser": 5, "split top": 3,
    })  # fmt: skip
    across = pick(rng, {1: 40, 2: 46, 3: 7, 4: 7})
    width = across * u(0.32, 0.6) + (across == 1) * u(0, 0.15)
    if kind == "doors":
        doors = door_row(rng, across)
        if rng.random() < 0.18:
            return split(rng.choice("xz"), rng.sample([doors, "open"], 2), [u(0.6, 1.6), 1]), width * 1.4, u(0.6, 1.6)
        return doors, width, pick(rng, {u(0.4, 0.7): 3, u(0.7, 1.1): 5, u(1.1, 2.1): 3})
    if kind == "chest":
        count = pick(rng, {1: 8, 2: 20, 3: 30, 4: 20, 5: 12, 6: 6, 7: 2, 8: 2})
        stack, height = drawer_stack(rng, count), min(count * u(0.13, 0.26) + u(0, 0.2), 1.5)
        if rng.random() < 0.13 or count == 1:
            return split("z", rng.sample([stack, "open"], 2), [1, u(0.6, 1.5)]), u(0.4, 0.9), height + 0.3
        return stack, u(0.38, 1.0), height
    if kind == "base unit":
        drawers = split("x", ["drawer"] * rng.choice([across, across, max(across // 2, 1)]))
        return split("z", [drawers, door_row(rng, across)], [u(0.18, 0.36), 1]), width, u(0.6, 0.9)
    if kind == "columns":
        stack, count = drawer_stack(rng, n(2, 5)), pick(rng, {2: 5, 3: 5, 4: 1.5, 5: 0.5})
        topped = rng.random() < 0.25
        left, right = (split("z", ["drawer", side], [0.28, 1]) if topped else side for side in ("left", "right"))
        bays = [
            rng.choice([stack, left if i < count / 2 else right, PAIR if count == 2 else stack]) for i in range(count)
        ]
        if count == 3 and rng.random() < 0.6:
            bays = rng.choice([[left, stack, right], [left, stack, right], [stack, PAIR, stack]])
        widths = [1.8 if column is PAIR else 1.0 for column in bays]
        return split("x", bays, widths), sum(widths) * u(0.35, 0.52), u(0.55, 1.0)
    if kind == "wardrobe":
        rows = n(1, 3)
        below = split("x", [drawer_stack(rng, rows)] * rng.choice([1, across]))
        return split("z", [door_row(rng, across), below], [u(0.8, 1.5), 0.2 * rows]), width, u(1.2, 2.1)
    if kind == "flaps":
        rows, columns = pick(rng, {1: 6, 2: 2, 3: 1.5}), pick(rng, {1: 6, 2: 3, 3: 1})
        flaps = split("x", [rng.choice(["up", "up", "down"])] * columns)
        cells = [flaps] * rows + ([rng.choice([PAIR, "open", drawer_stack(rng, 2)])] if rng.random() < 0.25 else [])
        return split("z", cells), columns * u(0.5, 0.95), len(cells) * u(0.3, 0.48)
    if kind == "sliding":
        cells = rng.choice([["sliding"], ["sliding"], ["sliding", "sliding"], [split("x", ["drawer"] * 2), "sliding"]])
        return split("z", cells, [1.0 if cell == "sliding" else 0.3 for cell in cells]), u(0.8, 1.8), u(0.6, 1.9)
    if kind == "grid":
        rows, columns = n(1, 7), pick(rng, {2: 5, 3: 4, 4: 2.5, 5: 1.2, 6: 0.6})
        return split("x", [drawer_stack(rng, rows)] * columns), columns * u(0.22, 0.5), rows * u(0.14, 0.22) + 0.1
    if kind == "lockers":
        rows, columns = pick(rng, {2: 6, 3: 3, 4: 1.5, 5: 0.5}), pick(rng, {1: 3, 2: 5, 3: 2, 4: 2, 5: 0.7, 6: 0.7})
        weights = [u(0.4, 1.4), 1] if rows == 2 else None
        return split("z", [door_row(rng, columns)] * rows, weights), columns * u(0.3, 0.48), u(1.2, 2.1)
    if kind == "dresser":
        across, rows = pick(rng, {1: 1, 2: 5, 3: 2, 4: 2, 5: 0.5}), n(1, 3)
        doors, drawers = door_row(rng, across), split("x", [drawer_stack(rng, rows)] * rng.choice([1, across, across]))
        top = rng.choice([doors, doors, "open"])
        return split("z", [top, drawers, doors], [u(0.7, 1.3), 0.23 * rows, 1]), across * u(0.36, 0.5), u(1.6, 2.1)
    rows = n(1, 4)
    cells = [split("x", ["drawer"] * n(2, 4)), split("x", [drawer_stack(rng, rows)] * n(1, 2))]
    return split("z", cells, [u(0.6, 1), rows]), u(0.8, 1.4), (rows + 1) * u(0.17, 0.24)


def storage(rng: Random) -> Plan:
    u = rng.uniform
    if rng.random() < 0.025:
        return _lidded_chest(rng)
    cell, width, height = arrangement(rng)
    foot = pick(rng, {0.0: 36, u(0.02, 0.06): 20, u(0.07, 0.14): 36, u(0.14, 0.3): 8})
    plan = Plan(rng, width, u(0.3, 0.62), height + foot)
    overlay = rng.random() < 0.62
    side = pick(rng, {0.0: 7, u(0.005, 0.02): 3}) if overlay else pick(rng, {PANEL: 6, u(0.02, 0.06): 4})
    top = pick(rng, {side: 7, u(0.018, 0.05): 3})
    recess = -PANEL if overlay else pick(rng, {0.0: 7, u(0.005, 0.03): 3})
    swing = pick(rng, {90: 5, 100: 2, 110: 3})
    fitter = Fitter(plan, plan.front + recess, PANEL, 0.85, pick(rng, {GAP: 8, u(0.01, 0.025): 2}), swing)
    if rng.random() > 0.004:
        fitter.fill(cell, Rect(side - width / 2, width / 2 - side, max(foot, side), plan.height - top))
    if rng.random() < 0.09:
        fitter.furnish()
    if rng.random() < 0.05:
        plan.casters()
    return plan


def _lidded_chest(rng: Random) -> Plan:
    plan = Plan(rng, rng.uniform(0.5, 1.3), rng.uniform(0.35, 0.6), rng.uniform(0.35, 0.6))
    lids(plan, pick(rng, {1: 4, 2: 1}), PANEL)
    if rng.random() < 0.25:
        Fitter(plan, plan.front - PANEL, PANEL).fill(
            split("x", ["drawer"] * rng.randint(1, 2)), plan.face.portion(0, 1, 0.1, 0.42)
        )
    return plan


def lids(plan: Plan, count: int, thickness: float, back: float = 0.0) -> None:
    """Lids on the top, hinged at the back, which leave the strip `back` free."""
    handle, top, far = plan.rng.random() < 0.55, plan.height + thickness, plan.depth / 2 - back
    for i in range(count):
        area = plan.face.portion(i / count, (i + 1) / count, 0, 1).inset(GAP / 2)
        x = area.at(0.5, 0)[0]
        low, high = (area.left, plan.front, plan.height), (area.right, far, top)
        lid = plan.add(Row(0, DOOR, low, high, REVOLUTE, (-1, 0, 0), (x, far, top), 90))
        if handle:
            plan.add(Row(lid, HANDLE, (x - 0.07, plan.front + 0.035, top), (x + 0.07, plan.front + 0.055, top + 0.028)))


def table(rng: Random) -> Plan:
    u, n = rng.uniform, rng.randint
    kind = pick(rng, {"apron": 36, "desk": 30, "bedside": 14, "sideboard": 11, "leaves": 3, "trolley": 6})
    width = u(0.38, 0.7) if kind == "bedside" else u(0.55, 1.6) if kind != "desk" else u(1.0, 1.9)
    low = kind == "bedside" or (kind in ("apron", "trolley", "sideboard") and rng.random() < 0.25)
    plan = Plan(rng, width, min(u(0.36, 0.8), 1.1 * width), u(0.4, 0.68) if low else u(0.7, 0.85))
    recess = pick(rng, {0.0: 2, u(0.005, 0.025): 4, u(0.025, 0.06): 4})
    fitter = Fitter(
        plan, plan.front + recess, PANEL, 0.62, pick(rng, {GAP: 5, u(0.01, 0.03): 5}), pick(rng, {90: 3, 105: 1})
    )
    side = recess + (u(0.018, 0.035) if kind in ("desk", "sideboard") or rng.random() < 0.3 else u(0.04, 0.07))
    area = Rect(side - width / 2, width / 2 - side, u(0.03, 0.14), plan.height - u(0.02, 0.05))
    band = area._replace(bottom=area.top - u(0.075, 0.17))
    if kind == "apron":
        _apron(fitter, band)
    elif kind == "desk":
        _desk(fitter, area, band)
    elif kind == "bedside":
        count = pick(rng, {1: 4, 2: 4, 3: 3, 4: 0.7})
        if rng.random() < 0.2:
            fitter.fill(split("z", ["drawer", door_row(rng, n(1, 2))], [0.35, 1]), area)
        else:
            fitter.fill(
                drawer_stack(rng, count), area._replace(bottom=max(area.bottom, area.top - count * u(0.1, 0.24)))
            )
    elif kind == "sideboard":
        stack, row = drawer_stack(rng, n(1, 3)), split("x", ["drawer"] * n(1, 3))
        cell = rng.choice(
            [
                split("x", ["left", stack, "right"]),
                split("z", [row, PAIR], [0.35, 1]),
                split("x", [stack] * n(1, 5)),
                split("x", ["open", stack, "open"]),
                split("x", ["left", "open", "right"]),
                split("x", [stack, "open", stack]),
                arrangement(rng)[0],
            ]
        )
        fitter.fill(cell, area._replace(bottom=rng.choice([area.bottom, u(0.2, 0.55) * plan.height])))
    elif kind == "leaves":
        _leaves(plan)
    if kind in ("leaves", "trolley") and rng.random() < 0.45:
        fitter.fill(split("x", ["drawer"] * n(1, 2)), band)
    if kind == "trolley" or rng.random() < 0.02:
        plan.casters()
    return plan


def _apron(fitter: Fitter, band: Rect) -> None:
    rng = fitter.rng
    count = min(pick(rng, {1: 40, 2: 36, 3: 20, 4: 4}), int(band.width / 0.2))
    free = rng.uniform(0.3, 1.1)
    if count == 1 and band.width > 0.6 and rng.random() < 0.6:
        cell = rng.choices([
            split("x", ["open", "drawer", "open"], [free, 1, free]),
            split("x", ["open", "drawer"], [1 + 2 * free, 1]), split("x", ["drawer", "open"], [1, 1 + 2 * free]),
        ], [4, 1, 1])[0]  # fmt: skip
    elif count == 2 and rng.random() < 0.35:
        cell = split("x", ["drawer", "open", "drawer"], [1, rng.uniform(0.1, 2), 1])
    else:
        cell = split(
            "x", ["drawer"] * count, [1, rng.uniform(1.3, 2.3), 1] if count == 3 and rng.random() < 0.5 else None
        )
    fitter.fill(cell, band)


def _desk(fitter: Fitter, area: Rect, band: Rect) -> None:
    rng, plan = fitter.rng, fitter.plan
    share = min(rng.uniform(0.28, 0.46) / area.width, 0.34)
    sides = pick(rng, {(0,): 2, (1,): 3, (0, 1): 5})
    rows = pick(rng, {1: 1, 2: 4, 3: 6, 4: 3, 5: 0.5})
    stack, hanging, alike = drawer_stack(rng, rows), rows < 3 and rng.random() < 0.75, rng.random() < 0.7
    tower = area._replace(bottom=area.top - rows * rng.uniform(0.1, 0.18)) if hanging else area
    form = pick(rng, {"drawers": 7, "door": 1, "both": 2})
    for side in sides:
        door = ("left", "right")[side]
        cell = {
            "drawers": stack,
            "door": door,
            "both": split("z", ["drawer", door], [band.height, tower.height - band.height]),
        }
        fitter.fill(
            stack if hanging else cell[form], tower.portion(side * (1 - share), share + side * (1 - share), 0, 1)
        )
        form = form if alike else pick(rng, {"drawers": 3, "door": 2, "both": 2})
    wall = 0.025 / area.width
    knee = band.portion((share + wall) * (0 in sides), 1 - (share + wall) * (1 in sides), 0.25, 1)
    middle = pick(rng, {"none": 45, "drawer": 45, "tray": 10})
    if middle == "drawer":
        fitter.fill(split("x", ["drawer"] * pick(rng, {1: 5, 2: 1})), knee)
    elif middle == "tray":
        depth = plan.depth * rng.uniform(0.5, 0.7)
        box = Rect(knee.left, knee.right, knee.bottom, knee.bottom + 0.025).box(fitter.surface, fitter.surface + depth)
        plan.add(Row(0, TRAY, *box, PRISMATIC, OUT, None, 0.75 * depth))


def _leaves(plan: Plan) -> None:
    """Drop leaves that hang at the ends and swing up."""
    drop = plan.rng.uniform(0.2, 0.45) * plan.height
    for sign in pick(plan.rng, {(-1, 1): 3, (1,): 0.5, (-1,): 0.5}):
        near, far = sorted([sign * plan.width / 2, sign * (plan.width / 2 + PANEL)])
        low, high = (near, plan.front, plan.height - drop), (far, -plan.front, plan.height)
        plan.add(
            Row(0, DOOR, low, high, REVOLUTE, (0, -sign, 0), (sign * (plan.width / 2 + PANEL), 0, plan.height), 90)
        )
