"""Grids of fronts for the corpus, and what goes behind their doors."""

from random import Random

from ..asset.layout import PRISMATIC
from .joinery import Joiner
from .labels import DRAWER, SHELF, TRAY, Label
from .mechanisms import MECHANISMS
from .mechanisms.drawer import add_drawer
from .sketch import OUT, WIDE_GAP, Rect, Row, pick

# A cell is "open", one of a mechanism's `cells`, or a split of weighted cells: left to right ("x") or downwards ("z").
Cell = str | tuple[str, list[tuple[float, "Cell"]]]
PAIR: Cell = ("x", [(1, "left"), (1, "right")])


def split(axis: str, cells: list[Cell], weights: list[float] | None = None) -> Cell:
    return axis, list(zip(weights or [1.0] * len(cells), cells, strict=True))


def drawer_stack(rng: Random, count: int) -> Cell:
    """Equal drawers, graduated ones, or one that is deeper or shallower than the rest."""
    step, odd = rng.uniform(0.1, 0.35), rng.uniform(1.4, 2.2)
    even = [1.0] * (count - 1)
    choices = [[*even, 1.0], [1 + step * i for i in range(count)], [*even, odd], [1 / odd, *even]]
    return split("z", ["drawer"] * count, rng.choices(choices, [62, 11, 19, 8])[0])


def door_row(rng: Random, count: int) -> Cell:
    """Doors side by side: in pairs, with a single one where the count is odd."""
    groups: list[list[Cell]] = [["left", "right"]] * (count // 2)
    if count % 2:
        groups.insert(rng.randint(0, len(groups)), [rng.choice(["left", "right"])])
    if count > 1 and rng.random() < 0.05:
        groups = [[rng.choice(["left", "right"])] * count]
    return split("x", [door for group in groups for door in group])


def arrangement(rng: Random) -> tuple[Cell, float, float]:
    """A grid of fronts, with the width and height that suit it."""
    u, n = rng.uniform, rng.randint
    form = pick(rng, {
        "doors": 27, "chest": 15, "base unit": 14, "columns": 11, "wardrobe": 5, "flaps": 6,
        "sliding": 2, "grid": 7, "lockers": 5, "dresser": 5, "split top": 3,
    })  # fmt: skip
    across = pick(rng, {1: 40, 2: 46, 3: 7, 4: 7})
    width = across * u(0.32, 0.6) + (across == 1) * u(0, 0.15)
    if form == "doors":
        doors = door_row(rng, across)
        if rng.random() < 0.18:
            return split(rng.choice("xz"), rng.sample([doors, "open"], 2), [u(0.6, 1.6), 1]), width * 1.4, u(0.6, 1.6)
        return doors, width, pick(rng, {u(0.4, 0.7): 3, u(0.7, 1.1): 5, u(1.1, 2.1): 3})
    if form == "chest":
        count = pick(rng, {1: 8, 2: 20, 3: 30, 4: 20, 5: 12, 6: 6, 7: 2, 8: 2})
        stack, height = drawer_stack(rng, count), min(count * u(0.13, 0.26) + u(0, 0.2), 1.5)
        if rng.random() < 0.13 or count == 1:
            return split("z", rng.sample([stack, "open"], 2), [1, u(0.6, 1.5)]), u(0.4, 0.9), height + 0.3
        return stack, u(0.38, 1.0), height
    if form == "base unit":
        drawers = split("x", ["drawer"] * rng.choice([across, across, max(across // 2, 1)]))
        return split("z", [drawers, door_row(rng, across)], [u(0.18, 0.36), 1]), width, u(0.6, 0.9)
    if form == "columns":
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
    if form == "wardrobe":
        rows = n(1, 3)
        below = split("x", [drawer_stack(rng, rows)] * rng.choice([1, across]))
        return split("z", [door_row(rng, across), below], [u(0.8, 1.5), 0.2 * rows]), width, u(1.2, 2.1)
    if form == "flaps":
        rows, columns = pick(rng, {1: 6, 2: 2, 3: 1.5}), pick(rng, {1: 6, 2: 3, 3: 1})
        flaps = split("x", [rng.choice(["up", "up", "down"])] * columns)
        cells = [flaps] * rows + ([rng.choice([PAIR, "open", drawer_stack(rng, 2)])] if rng.random() < 0.25 else [])
        return split("z", cells), columns * u(0.5, 0.95), len(cells) * u(0.3, 0.48)
    if form == "sliding":
        cells = rng.choice([["sliding"], ["sliding"], ["sliding", "sliding"], [split("x", ["drawer"] * 2), "sliding"]])
        return split("z", cells, [1.0 if cell == "sliding" else 0.3 for cell in cells]), u(0.8, 1.8), u(0.6, 1.9)
    if form == "grid":
        rows, columns = n(1, 7), pick(rng, {2: 5, 3: 4, 4: 2.5, 5: 1.2, 6: 0.6})
        return split("x", [drawer_stack(rng, rows)] * columns), columns * u(0.22, 0.5), rows * u(0.14, 0.22) + 0.1
    if form == "lockers":
        rows, columns = pick(rng, {2: 6, 3: 3, 4: 1.5, 5: 0.5}), pick(rng, {1: 3, 2: 5, 3: 2, 4: 2, 5: 0.7, 6: 0.7})
        weights = [u(0.4, 1.4), 1] if rows == 2 else None
        return split("z", [door_row(rng, columns)] * rows, weights), columns * u(0.3, 0.48), u(1.2, 2.1)
    if form == "dresser":
        across, rows = pick(rng, {1: 1, 2: 5, 3: 2, 4: 2, 5: 0.5}), n(1, 3)
        doors, drawers = door_row(rng, across), split("x", [drawer_stack(rng, rows)] * rng.choice([1, across, across]))
        top = rng.choice([doors, doors, "open"])
        return split("z", [top, drawers, doors], [u(0.7, 1.3), 0.23 * rows, 1]), across * u(0.36, 0.5), u(1.6, 2.1)
    rows = n(1, 4)
    cells = [split("x", ["drawer"] * n(2, 4)), split("x", [drawer_stack(rng, rows)] * n(1, 2))]
    return split("z", cells, [u(0.6, 1), rows]), u(0.8, 1.4), (rows + 1) * u(0.17, 0.24)


def fill(joiner: Joiner, cell: Cell, area: Rect) -> None:
    if isinstance(cell, str):
        if cell != "open":
            mechanism = next(mechanism for mechanism in MECHANISMS.values() if cell in mechanism.cells)
            mechanism.sample(joiner, area.inset(joiner.reveal / 2), cell)
        return
    axis, cells = cell
    total, start = sum(weight for weight, _ in cells), 0.0
    for weight, inner in cells:
        end = start + weight / total
        fill(joiner, inner, area.portion(start, end, 0, 1) if axis == "x" else area.portion(0, 1, 1 - end, 1 - start))
        start = end


def inside(joiner: Joiner, door: Rect, label: Label, count: int, slide: bool = True, tall: float = 0.03) -> None:
    """Racks, trays, shelves or drawers behind a door."""
    room = door.inset(joiner.thickness + 0.015)
    near, far = joiner.surface + joiner.thickness + 0.02, joiner.sketch.depth / 2 - 0.04
    for i in range(count):
        if label is DRAWER:
            step = min(0.2, room.height / count)
            area = room._replace(bottom=room.bottom + step * i, top=room.bottom + step * (i + 1) - WIDE_GAP)
            add_drawer(joiner, area, near - joiner.surface + 0.035)
            continue
        z = room.at(0, (i + 0.1) / count if tall > 0.08 else (i + 1) / (count + 1))[1]
        box = room._replace(bottom=z, top=z + min(tall, 0.7 * room.height / (count + 1))).box(near, far)
        pulled = Row(0, label, *box, PRISMATIC, OUT, None, (far - near) * joiner.pull_share, "inside")
        joiner.sketch.add(pulled if slide else Row(0, label, *box, cell="inside"))


def stock(joiner: Joiner) -> None:
    """Things behind or inside the fronts: shelves, trays, inner drawers."""
    rng, sketch, doors = joiner.rng, joiner.sketch, joiner.doors
    label, count, slide = rng.choice([SHELF, SHELF, TRAY, DRAWER]), rng.randint(1, 4), rng.random() < 0.5
    if len(doors) == 2 and doors[0].bottom == doors[1].bottom and abs(doors[1].left - doors[0].right) < 0.03:
        doors = [doors[0]._replace(right=doors[1].right)]
    for door in doors:
        if door.height > 0.12 * (count + 1) and door.width > 0.25:
            inside(joiner, door, label, count, slide or label is TRAY, 0.04 if label is TRAY else 0.018)
    if not doors:
        for index, row in [(i, row) for i, row in enumerate(sketch.rows) if row.label is DRAWER][:2]:
            rect = Rect(row.low[0], row.high[0], row.low[2], row.high[2]).portion(0.1, 0.5, 0.45, 0.75)
            box = rect.box(row.low[1] + 0.03, row.high[1] - 0.02)
            sketch.add(Row(index, TRAY, *box, PRISMATIC, (1, 0, 0), None, 0.9 * rect.width))
