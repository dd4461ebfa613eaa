"""Grids of fronts for the corpus, and what goes behind their doors."""

from random import Random

from ..asset.layout import PRISMATIC
from .joinery import Joiner
from .labels import DRAWER, SHELF, TRAY, Label
from .measures import BOARD
from .mechanisms import MECHANISMS
from .mechanisms.drawer import add_drawer
from .sketch import OUT, WIDE_GAP, Rect, Row, pick

# "open", "shelf", one of a mechanism's `cells`, or a split of weighted cells: left to right ("x") or downwards ("z").
Cell = str | tuple[str, list[tuple[float, "Cell"]]]
_LIKE_FRONTS = 10  # so many drawers in a grid are all of one height
_LARGEST = (3.0, 2.2)
PAIR: Cell = ("x", [(1, "left"), (1, "right")])


def split(axis: str, cells: list[Cell], weights: list[float] | None = None) -> Cell:
    return axis, list(zip(weights or [1.0] * len(cells), cells, strict=True))


def shelving(count: int) -> Cell:
    """A niche with fixed shelves."""
    return split("z", ["open", *["shelf", "open"] * count], [1.0, *[0.0, 1.0] * count])


def count_cells(cell: Cell) -> int:
    return 1 if isinstance(cell, str) else sum(count_cells(inner) for _, inner in cell[1])


def drawer_stack(rng: Random, count: int, odd: float = 1.0) -> Cell:
    """Equal drawers, graduated ones, or one that is deeper or shallower than the rest; `odd` weighs those."""
    step, ratio = rng.uniform(0.1, 0.35), rng.uniform(1.4, 2.2)
    even = [1.0] * (count - 1)
    choices = [[*even, 1.0], [1 + step * i for i in range(count)], [*even, ratio], [1 / ratio, *even]]
    return split("z", ["drawer"] * count, rng.choices(choices, [62, 11, 19 * odd, 8 * odd])[0])


def door_row(rng: Random, count: int) -> Cell:
    """Doors side by side: in pairs, with a single one where the count is odd."""
    groups: list[list[Cell]] = [["left", "right"]] * (count // 2)
    if count % 2:
        groups.insert(rng.randint(0, len(groups)), [rng.choice(["left", "right"])])
    if count > 1 and rng.random() < 0.05:
        groups = [[rng.choice(["left", "right"])] * count]
    return split("x", [door for group in groups for door in group])


def _like_grid(rng: Random) -> tuple[int, int]:
    """Rows and columns. Large grids are about as many fronts high as wide, or higher."""
    columns = pick(rng, {2: 5, 3: 4, 4: 2.5, 5: 1.2, 6: 0.5, 7: 0.15})
    return rng.randint(1, 7) if columns < 4 else rng.choice([1, 2, *range(columns - 1, columns + 3)]), columns


def _any_grid(rng: Random, axis: str, depth: int) -> tuple[Cell, float, float]:
    """Whatever a request's `fronts` may nest, with every cell near a size that suits it."""
    u = rng.uniform
    if depth == 0 or (depth < 3 and rng.random() < 0.55):
        word = pick(
            rng,
            {
                "drawer": 9,
                "left": 3,
                "right": 3,
                "open": 3,
                "panel": 0.8,
                "up": 0.4,
                "down": 0.5,
                "fold left": 0.2,
                "fold right": 0.2,
            },
        )
        low = word in ("drawer", "panel")
        return (
            word,
            u(0.38, 0.55) * (1 + 0.6 * ("fold" in word)),
            u(0.16, 0.24) if low else u(0.5, 0.75) if "t" in word else u(0.3, 0.42),
        )
    inner = [_any_grid(rng, "x" if axis == "z" else "z", depth - 1) for _ in range(pick(rng, {2: 5, 3: 3, 4: 1}))]
    inner = rng.choices([inner, [inner[0]] * len(inner), [*inner[:-1], inner[0]]], [5, 2, 2])[0]
    cells, widths, heights = (list(values) for values in zip(*inner, strict=True))
    if axis == "x":
        return split(axis, cells, widths), min(sum(widths), _LARGEST[0]), max(heights)
    return split(axis, cells, heights), max(widths), min(sum(heights), _LARGEST[1])


def arrangement(rng: Random) -> tuple[Cell, float, float]:
    """A grid of fronts, with the width and height that suit it."""
    u, n = rng.uniform, rng.randint
    form = pick(rng, {
        "doors": 27, "chest": 15, "base unit": 14, "columns": 11, "wardrobe": 5, "flaps": 6,
        "sliding": 2, "grid": 7, "lockers": 5, "dresser": 5, "split top": 3, "any": 6, "ragged": 2,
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
        rows, columns = _like_grid(rng)
        stack = drawer_stack(rng, rows) if rows * columns < _LIKE_FRONTS else split("z", ["drawer"] * rows)
        return split("x", [stack] * columns), columns * u(0.22, 0.5), rows * u(0.14, 0.22) + 0.1
    if form == "ragged":  # any count: one row has more fronts than the others
        rows, columns = _like_grid(rng)
        lengths, hinged = [columns + n(1, max(columns - 1, 1)), *[columns] * (rows - 1)], rng.random() < 0.3
        cells = [door_row(rng, length) if hinged else split("x", ["drawer"] * length) for length in lengths]
        return (
            split("z", cells),
            lengths[0] * u(0.24, 0.36),
            min(rows * (u(0.32, 0.45) if hinged else u(0.15, 0.22)), 2.2),
        )
    if form == "any":
        return _any_grid(rng, rng.choice("xz"), 3)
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
        if cell == "shelf":
            far = joiner.sketch.depth / 2 - BOARD
            board = area._replace(left=area.left + BOARD, right=area.right - BOARD, top=area.bottom + BOARD)
            joiner.sketch.add(Row(0, SHELF, *board.box(joiner.sketch.front + WIDE_GAP, far)))
        elif cell != "open":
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
            near, far = row.low[1] + 0.03, row.high[1] - 0.02
            if label is DRAWER:
                box = rect._replace(right=row.high[0] - (rect.left - row.low[0])).box(near, (near + far) / 2)
                sketch.add(Row(index, DRAWER, *box, PRISMATIC, (0, 1, 0), None, 0.45 * (far - near)))
            else:
                sketch.add(Row(index, TRAY, *rect.box(near, far), PRISMATIC, (1, 0, 0), None, 0.9 * rect.width))
