"""A corpus object under construction."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from ..asset.layout import BASE, CONTINUOUS, DEFAULT_PITCH, FIXED, KNOB, SCREW, WHEEL, Layout

T = TypeVar("T")
Point = Sequence[float]
OUT = (0.0, -1.0, 0.0)


class Rect(NamedTuple):
    """A rectangle on the front."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def at(self, across: float, up: float) -> tuple[float, float]:
        """The point at these fractions of width and height."""
        return self.left + across * self.width, self.bottom + up * self.height

    def portion(self, left: float, right: float, bottom: float, top: float) -> "Rect":
        """The rectangle between these fractions."""
        (x0, z0), (x1, z1) = self.at(left, bottom), self.at(right, top)
        return Rect(x0, x1, z0, z1)

    def inset(self, by: float) -> "Rect":
        return Rect(self.left + by, self.right - by, self.bottom + by, self.top - by)

    def box(self, near: float, far: float) -> tuple[Point, Point]:
        return (self.left, near, self.bottom), (self.right, far, self.top)


class Row(NamedTuple):
    """One part. Opening is always positive about or along `direction`."""

    parent: int
    label: int
    low: Point
    high: Point
    joint: int = FIXED
    direction: Point = (0.0, 0.0, 0.0)
    origin: Point | None = None
    travel: float = 0.0


class Plan:
    """A body that stands centred on z = 0, and the parts added to it."""

    def __init__(self, rng: Random, width: float, depth: float, height: float) -> None:
        self.rng, self.width, self.depth, self.height = rng, width, depth, height
        self.face = Rect(-width / 2, width / 2, 0.0, height)
        self.front = -depth / 2
        self.rows = [Row(-1, BASE, *self.face.box(-depth / 2, depth / 2))]

    def add(self, row: Row) -> int:
        self.rows.append(row)
        return len(self.rows) - 1

    def knob(self, parent: int, at: tuple[float, float], surface: float, diameter: float, screw: bool = False) -> int:
        """A knob that stands on the plane y = surface."""
        depth = min(diameter * self.rng.uniform(0.4, 0.8), 0.05)
        box = Rect(at[0], at[0], at[1], at[1]).inset(-diameter / 2).box(surface - depth, surface)
        return self.add(Row(parent, KNOB, *box, SCREW if screw else CONTINUOUS, OUT, None, 0.5 * depth * screw))

    def knob_row(self, area: Rect, count: int, surface: float) -> None:
        """Equal knobs along the longer side of `area`: evenly, or in two groups around a display."""
        rng = self.rng
        length, room = max(area.width, area.height), min(area.width, area.height)
        slots = count + (rng.choice([1, 2]) if count % 2 == 0 and count > 2 and rng.random() < 0.45 else 0)
        diameter = min(rng.uniform(0.032, 0.055), 0.75 * room, 0.66 * length / max(slots, 1))
        for i in range(count):
            along = (i + 0.5 + (slots - count) * (i >= count / 2)) / slots
            self.knob(0, area.at(along, 0.5) if area.width > area.height else area.at(0.5, along), surface, diameter)

    def casters(self) -> None:
        """Wheels under the corners, and under the middle of some."""
        rng = self.rng
        diameter, margin = rng.uniform(0.045, 0.1), rng.uniform(0.0, 0.05)
        half = diameter * rng.uniform(0.15, 0.28)
        reach_x, reach_y = self.width / 2 - margin - half, self.depth / 2 - margin - diameter / 2
        columns: Point = pick(rng, {(-1.0, 1.0): 8, (-1.0, 0.0, 1.0): 1, (-1.0, -0.4, 0.4, 1.0): 1.2})
        for x in (reach_x * column for column in columns):
            for y in (-reach_y, reach_y):
                low, high = (x - half, y - diameter / 2, -diameter), (x + half, y + diameter / 2, 0.0)
                self.add(Row(0, WHEEL, low, high, CONTINUOUS, (1.0, 0.0, 0.0)))

    def drop_some(self) -> None:
        """Remove a few parts that have no children, so that irregular graphs occur too."""
        for _ in range(self.rng.randint(1, 3)):
            parents = {row.parent for row in self.rows}
            leaves = [i for i, row in enumerate(self.rows) if i and i not in parents and row.label != WHEEL]
            if leaves:
                gone = self.rng.choice(leaves)
                del self.rows[gone]
                self.rows = [row._replace(parent=row.parent - (row.parent > gone)) for row in self.rows]

    def is_sound(self) -> bool:
        """Whether every part came out with a usable size."""
        return all(high - low > 0.0015 for row in self.rows for low, high in zip(row.low, row.high, strict=True))

    def layout(self, category: int) -> Layout:
        rows = self.rows
        box = np.array([(row.low, row.high) for row in rows])
        kind = np.array([row.joint for row in rows])
        origin = np.array([row.origin or centre for row, centre in zip(rows, box.mean(1).tolist(), strict=True)])
        lift = np.array([0.0, 0.0, -box[:, 0, 2].min()])
        return Layout(
            category=np.array(category),
            size=box[0, 1] - box[0, 0],
            parent=np.array([row.parent for row in rows]),
            label=np.array([row.label for row in rows]),
            joint=kind,
            box=box + lift,
            direction=np.array([row.direction for row in rows], float),
            origin=origin + lift,
            travel=np.array([row.travel for row in rows], float),
            pitch=np.where(kind == SCREW, DEFAULT_PITCH, np.nan),
        )


def pick(rng: Random, weights: dict[T, float]) -> T:
    """One key, drawn by weight."""
    return rng.choices(list(weights), list(weights.values()))[0]
