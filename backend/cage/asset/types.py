"""An asset, or a request for one: the same types, with `None` for what is left out."""

from dataclasses import dataclass, field
from typing import Any

FORMAT = 1
MAX_GENERATED_PARTS = 32

GENERATED_CATEGORIES = (
    "StorageFurniture", "Table", "Refrigerator", "Dishwasher", "Safe", "Oven", "WashingMachine", "Microwave",
)  # fmt: skip
CATEGORIES = (*GENERATED_CATEGORIES, "Other")
GENERATED_LABELS = ("base", "door", "drawer", "tray", "shelf", "knob", "wheel", "handle")
LABELS = (*GENERATED_LABELS, "other")
JOINT_TYPES = ("fixed", "revolute", "prismatic", "continuous", "screw")

Vec3 = tuple[float, float, float]
Span = tuple[float, float]


@dataclass(frozen=True)
class Box:
    """Axis-aligned, in the asset's frame, in the closed pose."""

    min: Vec3
    max: Vec3
    extras: Any = None


@dataclass(frozen=True)
class Joint:
    """How a part moves against its parent. Zero is closed."""

    type: str | None = None
    direction: Vec3 | None = None
    origin: Vec3 | None = None
    range: Span | None = None
    pitch: float | None = None
    value: float | None = None
    extras: Any = None


@dataclass(frozen=True)
class Part:
    """One rigid piece."""

    name: str
    parent: str | None = None
    label: str | None = None
    box: Box | None = None
    joint: Joint = field(default_factory=Joint)
    after: tuple[str, ...] | None = None
    mesh: str | None = None
    count: int | tuple[int, int] | None = None
    extras: Any = None


@dataclass(frozen=True)
class Physics:
    """Settings for simulators. `mass` and `friction` multiply the computed values."""

    base: str | None = None
    mass: float | Span | None = None
    friction: float | Span | None = None
    extras: Any = None


@dataclass(frozen=True)
class Asset:
    """A tree of parts and its look."""

    category: str | None = None
    size: tuple[float | Span | None, ...] | None = None
    parts: tuple[Part, ...] = ()
    style: str | None = None
    materials: dict[str, str] | None = None
    physics: Physics | None = None
    licence: str | None = None
    made_from: dict[str, Any] | None = None
    extras: Any = None

    @property
    def root(self) -> Part:
        """The part without a parent."""
        return next(part for part in self.parts if part.parent is None)

    def part(self, name: str) -> Part:
        """The part of that name."""
        return next(part for part in self.parts if part.name == name)
