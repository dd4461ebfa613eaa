"""A corpus object under construction."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from ..asset.layout import DEFAULT_PITCH, FIXED, SCREW, Brief, Layout, words
from .labels import BASE, Label, Role

T = TypeVar("T")
Point = Sequence[float]
OUT = (0.0, -1.0, 0.0)
WIDE_GAP = 0.007  # wider than tidying leaves it, so that small errors of the network do not become overlaps
_THINNEST = 0.0015


class Rect(NamedTuple):
    """A rectangle on the front."""

    left: float
    right: float
    bottom: float
    top: float

    @staticmethod
    def around(x: float, z: float, width: float, height: float) -> "Rect":
        return Rect(x - width / 2, x + width / 2, z - height / 2, z + height / 2)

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
    label: Label
    low: Point
    high: Point
    joint: int = FIXED
    direction: Point = (0.0, 0.0, 0.0)
    origin: Point | None = None
    travel: float = 0.0
    cell: str = ""  # its word in the grid of fronts, or "inside" behind doors


class Sketch:
    """A body that stands centred on z = 0, and the parts added to it."""

    def __init__(self, rng: Random, width: float, depth: float, height: float) -> None:
        self.rng, self.width, self.depth, self.height = rng, width, depth, height
        self.face = Rect(-width / 2, width / 2, 0.0, height)
        self.front = -depth / 2
        self.kind: str | None = None
        self.rows = [Row(-1, BASE, *self.face.box(-depth / 2, depth / 2))]

    def add(self, row: Row) -> int:
        self.rows.append(row)
        return len(self.rows) - 1

    def drop_some(self) -> None:
        """Remove a few parts that have no children, so that irregular graphs occur too."""
        for _ in range(self.rng.randint(1, 3)):
            parents = {row.parent for row in self.rows}
            leaves = [
                i for i, row in enumerate(self.rows) if i and i not in parents and row.label.role is not Role.SUPPORT
            ]
            if leaves:
                gone = self.rng.choice(leaves)
                del self.rows[gone]
                self.rows = [row._replace(parent=row.parent - (row.parent > gone)) for row in self.rows]

    def is_sound(self) -> bool:
        """Whether every part came out with a usable size."""
        return all(high - low > _THINNEST for row in self.rows for low, high in zip(row.low, row.high, strict=True))

    def layout(self, category: str) -> Layout:
        rows = self.rows
        box = np.array([(row.low, row.high) for row in rows])
        joint = np.array([row.joint for row in rows])
        origin = np.array([row.origin or centre for row, centre in zip(rows, box.mean(1).tolist(), strict=True)])
        lift = np.array([0.0, 0.0, -box[:, 0, 2].min()])
        return Layout(
            category=words(category),
            size=box[0, 1] - box[0, 0],
            parent=np.array([row.parent for row in rows]),
            label=words([row.label.name for row in rows]),
            joint=joint,
            box=box + lift,
            direction=np.array([row.direction for row in rows], float),
            origin=origin + lift,
            travel=np.array([row.travel for row in rows], float),
            pitch=np.where(joint == SCREW, DEFAULT_PITCH, np.nan),
            briefs=words(Brief(self.kind)),
        )


def pick(rng: Random, weights: Mapping[T, float]) -> T:
    """One key, drawn by weight."""
    return rng.choices(list(weights), list(weights.values()))[0]
