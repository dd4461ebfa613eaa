"""An asset, or a request for one: the same types, with `None` for what is left out.

The annotations are the format: the JSON reader and the JSON Schema both come from them.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any

from .provenance import Provenance
from .rules import NAME, POSITIVE, TEXT, WHOLE, Entries, WordOf, or_span, triple, word

FORMAT = 1
MAX_PARTS = 4096
MAX_GENERATED_PARTS = 64
JOINT_TYPES = ("fixed", "revolute", "prismatic", "continuous", "screw")
METRES = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254}
INSET, OVERLAY = MOUNTINGS = ("inset", "overlay")
NONE = "none"
PLINTH, LEGS, CASTERS, WALL, _ = SUPPORTS = ("plinth", "legs", "casters", "wall", NONE)
LOW, MEDIUM, HIGH = DETAILS = ("low", "medium", "high")
SLOTS = ("body", "front", "top", "handle", "glass", "interior", "trim", "display")  # of materials

Vec3 = tuple[float, float, float]
Span = tuple[float, float]
Name = Annotated[str, NAME]
Text = Annotated[str, TEXT]
Extras = Annotated[Any, "Free data"]


@dataclass(frozen=True)
class Box:
    """Axis-aligned, in the asset's frame, in the closed pose."""

    min: Vec3
    max: Vec3
    extras: Extras = None


@dataclass(frozen=True)
class Follows:
    """The joint's value is `ratio` times that of `part`, and it has no control of its own."""

    part: Name
    ratio: float = 1.0
    extras: Extras = None


@dataclass(frozen=True)
class Joint:
    """How a part moves against its parent. Zero is closed."""

    type: Annotated[str | None, word(JOINT_TYPES)] = None
    direction: Annotated[Vec3 | None, "The axis, by the right-hand rule"] = None
    origin: Annotated[Vec3 | None, "A point on the axis"] = None
    range: Annotated[Span | None, "[0, open] or [open, 0], in degrees or metres"] = None
    pitch: Annotated[float | None, "Metres a turn, for a screw"] = None
    value: Annotated[float | None, "Where rigging found the joint"] = None
    extras: Extras = None
    follows: Follows | None = None


@dataclass(frozen=True)
class Part:
    """One rigid piece."""

    name: Name
    parent: Name | None = None
    label: Annotated[str | None, WordOf("labels")] = None
    box: Box | None = None
    joint: Joint = field(default_factory=Joint)
    after: Annotated[tuple[Name, ...] | None, "The doors that must be open before this part moves"] = None
    mesh: Annotated[str | None, TEXT, "builtin:<design> or library:<folder>#<part>"] = None
    count: Annotated[int | tuple[int, int] | None, or_span(WHOLE), "Repeats the part with its children"] = None
    extras: Extras = None


@dataclass(frozen=True)
class Physics:
    """Settings for simulators. `mass` and `friction` multiply the computed values."""

    base: Annotated[str | None, word(("fixed", "free"))] = None
    mass: Annotated[float | Span | None, or_span(POSITIVE)] = None
    friction: Annotated[float | Span | None, or_span(POSITIVE)] = None
    extras: Extras = None


@dataclass(frozen=True)
class Construction:
    """How the piece is made. Results state all of it."""

    fronts: Annotated[str | None, word(MOUNTINGS), "Set into the body, or laid over it"] = None
    support: Annotated[str | None, word(SUPPORTS)] = None
    handle: Annotated[str | None, WordOf("handles")] = None
    board: Annotated[float | None, POSITIVE, "The thickness of walls and shelves"] = None
    gap: Annotated[float | None, POSITIVE, "Between two fronts"] = None
    extras: Extras = None


@dataclass(frozen=True)
class Asset:
    """A tree of parts and its look. Lengths are in metres; Z is up, and the front faces -Y."""

    category: Annotated[str | None, WordOf("categories")] = None
    size: Annotated[
        tuple[float | Span | None, ...] | None, triple(or_span(POSITIVE)), "The root's width, depth and height"
    ] = None
    parts: Annotated[tuple[Part, ...], Entries("part", MAX_PARTS)] = ()
    style: Text | None = None
    materials: Annotated[dict[str, Text] | None, "For each slot a material, or a colour as #rrggbb"] = None
    physics: Physics | None = None
    licence: Text | None = None
    made_from: Provenance | None = None
    extras: Extras = None
    units: Annotated[str | None, word(METRES), "Of every length in a request. Reading turns them into metres."] = None
    kind: Annotated[str | None, WordOf("kinds"), "What the piece is. It implies the category."] = None
    fronts: Annotated[str | None, TEXT, "The arrangement, as in `door (drawer / drawer) door`"] = None
    construction: Construction | None = None
    detail: Annotated[str | None, word(DETAILS), "Of the built-in meshes; medium unless given"] = None

    @property
    def root(self) -> Part:
        """The part without a parent."""
        return next(part for part in self.parts if part.parent is None)

    def part(self, name: str) -> Part:
        """The part of that name."""
        return next(part for part in self.parts if part.name == name)

    def leader(self, part: Part) -> tuple[Part, float]:
        """The part whose control moves this one, which may be itself, and the ratio of their values."""
        ratio = 1.0
        while follows := part.joint.follows:
            part, ratio = self.part(follows.part), ratio * follows.ratio
        return part, ratio
