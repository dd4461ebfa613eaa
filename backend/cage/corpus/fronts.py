"""Doors, drawers and racks with their handles, and the grids that they fill."""

from dataclasses import dataclass
from random import Random

from ..asset.layout import DOOR, DRAWER, HANDLE, PRISMATIC, REVOLUTE, SHELF, TRAY
from .plan import OUT, Plan, Rect, Row, pick

# A cell is a leaf ("drawer", "left", "right", "up", "down", "sliding", "open") or a split of weighted cells,
# left to right ("x") or top to bottom ("z"). Side doors are named after their hinge, flaps after their swing.
Cell = str | tuple[str, list[tuple[float, "Cell"]]]
PAIR: Cell = ("x", [(1, "left"), (1, "right")])
GAP = 0.007  # wider than refinement leaves it, so that small errors of the network do not become overlaps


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


@dataclass
class Fitter:
    """Adds fronts that share a plane, a thickness and a kind of handle."""

    plan: Plan
    surface: float
    thickness: float
    handles: float = 0.8  # the share of objects whose fronts have handles
    reveal: float = GAP
    swing: float = 90.0

    def __post_init__(self) -> None:
        rng = self.rng = self.plan.rng
        self.has_handles = rng.random() < self.handles
        self.mixed = rng.random() < 0.09
        self.twins = {"drawer": rng.random() < 0.1, "door": rng.random() < 0.04}
        self.length = pick(rng, {rng.uniform(0.022, 0.04): 24, rng.uniform(0.09, 0.2): 46, rng.uniform(0.2, 0.7): 30})
        self.girth = self.length if self.length < 0.05 else rng.uniform(0.011, 0.028)
        self.reach = rng.uniform(0.022, 0.04)
        self.margin = rng.uniform(0.025, 0.06)
        self.door_height = pick(rng, {0.5: 45, 1.0: 40, 0.0: 9, rng.random(): 6})
        self.level = pick(rng, {"upright": 84, "corner": 8, "centre": 8})
        self.drawer_high = rng.random() < 0.25
        self.depth_share = pick(
            rng, {rng.uniform(0.85, 0.97): 62, rng.uniform(0.68, 0.85): 30, rng.uniform(0.4, 0.68): 8}
        )
        self.pull_share = rng.uniform(0.75, 0.92)
        self.doors: list[Rect] = []

    def fill(self, cell: Cell, area: Rect) -> None:
        if isinstance(cell, str):
            area = area.inset(self.reveal / 2)
            if cell == "drawer":
                self.drawer(area)
            elif cell == "sliding":
                self.sliding(area)
            elif cell != "open":
                self.door(area, cell)
            return
        axis, cells = cell
        total, start = sum(weight for weight, _ in cells), 0.0
        for weight, inner in cells:
            end = start + weight / total
            self.fill(inner, area.portion(start, end, 0, 1) if axis == "x" else area.portion(0, 1, 1 - end, 1 - start))
            start = end

    def drawer(self, area: Rect, setback: float = 0.0) -> int:
        near = self.surface + setback
        depth = (self.plan.depth / 2 - near) * self.depth_share
        index = self.plan.add(
            Row(0, DRAWER, *area.box(near, near + depth), PRISMATIC, OUT, None, depth * self.pull_share)
        )
        height = max(area.top - self.margin, area.at(0, 0.5)[1]) if self.drawer_high else area.at(0, 0.5)[1]
        self._level_handles(index, area, height, near, self._handle_count("drawer"))
        return index

    def door(self, area: Rect, hinge: str) -> int:
        x, z = area.at(0.5, 0.5)
        direction, origin = {
            "left": ((0, 0, -1), (area.left, self.surface, z)),
            "right": ((0, 0, 1), (area.right, self.surface, z)),
            "up": ((-1, 0, 0), (x, self.surface, area.top)),
            "down": ((1, 0, 0), (x, self.surface, area.bottom)),
        }[hinge]
        box = area.box(self.surface, self.surface + self.thickness)
        swing = 90.0 if hinge in ("up", "down") else self.swing
        index = self.plan.add(Row(0, DOOR, *box, REVOLUTE, direction, origin, swing))
        self.doors.append(area)
        count, margin = (
            self._handle_count("door"),
            min(self.margin + self.girth / 2, 0.25 * area.width, 0.25 * area.height),
        )
        if hinge in ("up", "down"):
            self._level_handles(
                index, area, area.bottom + margin if hinge == "up" else area.top - margin, self.surface, count
            )
        elif count:
            self._side_handles(index, area, hinge, margin, count)
        return index

    def sliding(self, area: Rect) -> None:
        """Two doors on two tracks, with flush pulls at their outer edges."""
        rng = self.rng
        rear, share, count = rng.randrange(2), rng.uniform(0.5, 0.92), min(self._handle_count("door"), 1)
        for side in range(2):
            leaf = area.portion(side / 2, side / 2 + 0.5, 0, 1)
            near = self.surface + (self.thickness + 0.025) * (side == rear)
            box = leaf.box(near, near + self.thickness)
            index = self.plan.add(Row(0, DOOR, *box, PRISMATIC, (1 - 2 * side, 0, 0), None, leaf.width * share))
            if count:
                x, z = leaf.at(0.1 + 0.8 * side, 0.5)
                half = min(0.06, leaf.height / 4)
                self.plan.add(
                    Row(index, HANDLE, *Rect(x - 0.014, x + 0.014, z - half, z + half).box(near - 0.003, near))
                )

    def inside(self, door: Rect, label: int, count: int, slide: bool = True, tall: float = 0.03) -> None:
        """Racks, trays, shelves or drawers behind a door."""
        room = door.inset(self.thickness + 0.015)
        near = self.surface + self.thickness + 0.02
        far = self.plan.depth / 2 - 0.04
        for i in range(count):
            if label == DRAWER:
                step = min(0.2, room.height / count)
                self.drawer(
                    Rect(room.left, room.right, room.bottom + step * i, room.bottom + step * (i + 1) - GAP),
                    near - self.surface + 0.035,
                )
                continue
            height = min(tall, 0.7 * room.height / (count + 1))
            z = room.at(0, (i + 0.1) / count if tall > 0.08 else (i + 1) / (count + 1))[1]
            box = Rect(room.left, room.right, z, z + height).box(near, far)
            self.plan.add(
                Row(0, label, *box, PRISMATIC, OUT, None, (far - near) * self.pull_share)
                if slide
                else Row(0, label, *box)
            )

    def furnish(self) -> None:
        """Things behind or inside the fronts: shelves, trays, inner drawers."""
        rng = self.rng
        label, count, slide = rng.choice([SHELF, SHELF, TRAY, DRAWER]), rng.randint(1, 4), rng.random() < 0.5
        doors = self.doors
        if len(doors) == 2 and doors[0].bottom == doors[1].bottom and abs(doors[1].left - doors[0].right) < 0.03:
            doors = [doors[0]._replace(right=doors[1].right)]
        for door in doors:
            if door.height > 0.12 * (count + 1) and door.width > 0.25:
                self.inside(door, label, count, slide or label == TRAY, 0.04 if label == TRAY else 0.018)
        if not doors:
            for index, row in [(i, row) for i, row in enumerate(self.plan.rows) if row.label == DRAWER][:2]:
                rect = Rect(row.low[0], row.high[0], row.low[2], row.high[2]).portion(0.1, 0.5, 0.45, 0.75)
                box = rect.box(row.low[1] + 0.03, row.high[1] - 0.02)
                self.plan.add(Row(index, TRAY, *box, PRISMATIC, (1, 0, 0), None, 0.9 * rect.width))

    def _handle_count(self, kind: str) -> int:
        if self.mixed:
            return pick(self.rng, {0: 4, 1: 5, 2: 2})
        return self.has_handles * (1 + self.twins[kind])

    def _handle(self, parent: int, x: float, z: float, width: float, height: float, surface: float) -> None:
        rect = Rect(x - width / 2, x + width / 2, z - height / 2, z + height / 2)
        self.plan.add(Row(parent, HANDLE, *rect.box(surface - self.reach, surface)))

    def _level_handles(self, parent: int, area: Rect, z: float, surface: float, count: int) -> None:
        length = min(self.length, area.width * (0.86 if count == 1 else 0.3))
        for across in ([], [0.5], [0.23, 0.77])[count]:
            self._handle(parent, area.at(across, 0)[0], z, length, min(self.girth, 0.4 * area.height), surface)

    def _side_handles(self, parent: int, area: Rect, hinge: str, margin: float, count: int) -> None:
        inward, edge = (-1, area.right) if hinge == "left" else (1, area.left)
        upright = self.level == "upright" or count > 1
        length = min(self.length, 0.75 * area.height / count**1.5 if upright else 0.45 * area.width)
        width, height = (self.girth, length) if upright else (length, self.girth)
        x = edge + inward * (margin if upright else margin + width / 2)
        if self.level == "centre" and not upright:
            x = area.at(0.5, 0)[0]
        share = self.door_height if upright or self.level == "corner" else 1.0
        if share == 1.0 and area.top > 1.3:  # within reach: low on a high door, midway on a tall one
            share = 0.0 if area.bottom > 0.7 else 0.5
        low, high = area.bottom + margin + height / 2, area.top - margin - height / 2
        for up in [share] if count == 1 else [0.15, 0.85]:
            self._handle(parent, x, low + up * (high - low), width, height, self.surface)
