"""The boxes and joints of an asset as arrays, for the network and for geometry."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .fronts import Grid, claims, parse, places
from .types import JOINT_TYPES, Asset, Box, Construction, Follows, Joint, Part

Array = NDArray[Any]

FIXED, REVOLUTE, PRISMATIC, CONTINUOUS, SCREW = range(len(JOINT_TYPES))
UNKNOWN = ""  # a category or label that is left open
DEFAULT_PITCH = 0.01


@dataclass(frozen=True)
class Brief:
    """What is said of a piece as a whole, beyond its category and size. `None` is left open."""

    kind: str | None = None
    made: Construction = field(default_factory=Construction)
    grid: Grid | None = None

    def scaled(self, scale: float) -> "Brief":
        board, gap = (value and value * scale for value in (self.made.board, self.made.gap))
        return replace(self, made=replace(self.made, board=board, gap=gap))


NO_BRIEF = Brief()


@dataclass
class Layout:
    """N parts, with UNKNOWN, -1 or NaN for unknown values. A batch has one more leading axis on every field."""

    category: Array  # () a word
    size: Array  # (3,) of the root
    parent: Array  # (N,)
    label: Array  # (N,) words
    joint: Array  # (N,) joint type
    box: Array  # (N, 2, 3) min and max
    direction: Array  # (N, 3) unit length
    origin: Array  # (N, 3)
    travel: Array  # (N,) the open end of the range, signed
    pitch: Array  # (N,)
    leader: Array = field(default_factory=lambda: np.zeros(0))  # (N,) the part whose joint this one follows, or -1
    ratio: Array = field(default_factory=lambda: np.zeros(0))  # (N,) of its value to the leader's
    briefs: Array = field(default_factory=lambda: np.zeros(0))  # () a Brief
    cell: Array = field(default_factory=lambda: np.zeros(0))  # (N, 4) a front's among the `places` of the grid

    def __post_init__(self) -> None:
        if not self.leader.size:
            self.leader, self.ratio = np.full_like(self.parent, -1), np.ones(self.parent.shape)
        if not self.briefs.size:
            self.briefs = np.full(self.category.shape, NO_BRIEF, object)
        if not self.cell.size:
            self.cell = np.full((*self.parent.shape, 4), np.nan)

    @property
    def brief(self) -> Brief:
        """That of a single layout."""
        return self.briefs.item()

    @property
    def kind(self) -> str | None:
        return self.brief.kind

    @property
    def count(self) -> int:
        """The number of parts."""
        return int(self.parent.shape[-1])

    @property
    def root(self) -> int:
        """The root's index in a single layout."""
        return int(self.parent.argmin())

    @property
    def centre(self) -> Array:
        """Box centres."""
        return (self.box[..., 0, :] + self.box[..., 1, :]) / 2

    @property
    def extent(self) -> Array:
        """Box sizes."""
        return self.box[..., 1, :] - self.box[..., 0, :]

    @property
    def boxed(self) -> Array:
        """Which parts have a known box."""
        return ~np.isnan(self.box[..., 0, 0])

    @property
    def aimed(self) -> Array:
        """Which joints have a known direction."""
        return ~np.isnan(self.direction[..., 0])

    @property
    def pivoted(self) -> Array:
        """Which joints have a known origin."""
        return ~np.isnan(self.origin[..., 0])

    def __getitem__(self, rows: Any) -> "Layout":
        """A copy of some rows of a batch."""
        return Layout(*(np.array(values[rows], values.dtype) for values in vars(self).values()))

    def subset(self, parts: Sequence[int]) -> "Layout":
        """A copy of some parts of a single layout, in this order. A parent or leader that is left out becomes -1."""
        chosen, place = list(parts), np.full(self.count + 1, -1)
        place[chosen] = np.arange(len(chosen))
        result = replace(self.copy(), **{name: getattr(self, name)[chosen] for name in PART_FIELDS})
        result.parent, result.leader = place[result.parent], place[result.leader]
        return result

    def copy(self) -> "Layout":
        """A copy that shares no array."""
        return Layout(*(values.copy() for values in vars(self).values()))

    def children(self, index: int) -> list[int]:
        """Indices of a part's children."""
        return [child for child, parent in enumerate(self.parent.tolist()) if parent == index]

    def subtree(self, index: int) -> list[int]:
        """A part and everything below it, parents first."""
        below: dict[int, list[int]] = {}
        for child, parent in enumerate(self.parent.tolist()):
            below.setdefault(parent, []).append(child)
        found = [index]
        for member in found:
            found += below.get(member, [])
        return found

    def moved(self, scale: float | Array = 1.0, offset: float | Array = 0.0) -> "Layout":
        """A single layout scaled about the origin, then shifted."""
        moved = self.copy()
        moved.size, moved.box = self.size * scale, self.box * scale + offset
        moved.origin = self.origin * scale + offset
        if not np.ndim(scale) and scale == 1:
            return moved
        if not np.ndim(scale):
            moved.briefs = words(self.brief.scaled(float(scale)))
        along = np.linalg.norm(self.direction * scale, axis=-1) if np.ndim(scale) else scale
        moved.travel = np.where(slides(self.joint), self.travel * along, self.travel)
        moved.pitch = self.pitch * along
        if (follows := self.leader >= 0).any():
            stretch = np.where(slides(self.joint), along, 1.0)
            moved.ratio = np.where(follows, self.ratio * stretch / stretch[self.leader], 1.0)
        return moved


_FIELDS = [each.name for each in fields(Layout)]
PART_FIELDS = [name for name in _FIELDS if name not in ("category", "size", "briefs")]
OWN_FIELDS = [name for name in PART_FIELDS if name not in ("parent", "leader", "ratio")]  # no ties to other parts


def words(values: Any) -> Array:
    """A category, a brief or labels, as a layout holds them."""
    return np.array(values, object)


def slides(joint: Array) -> Array:
    """Whether joints are measured in metres."""
    return (joint == PRISMATIC) | (joint == SCREW)


def stack(layouts: Sequence[Layout]) -> Layout:
    """A batch of layouts that have one part count."""
    return Layout(*(np.stack([getattr(layout, name) for layout in layouts]) for name in _FIELDS))


def unit(vectors: Array) -> Array:
    """Vectors at length one; zero stays zero."""
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(-1, keepdims=True)), 1e-300)


def to_layout(asset: Asset) -> Layout:
    """What an asset or request states, as arrays in the order of its parts."""
    parts, blank = asset.parts, (np.nan,) * 3
    index: dict[str | None, int] = {part.name: i for i, part in enumerate(parts)}
    joints = [part.joint for part in parts]
    box = np.array([(p.box.min, p.box.max) if p.box else (blank, blank) for p in parts], float)
    size = [value if isinstance(value, int | float) else np.nan for value in asset.size or blank]
    root, grid, cell = asset.root.box, parse(asset.fronts) if asset.fronts else None, np.full((len(parts), 4), np.nan)
    for name, place in zip(claims(grid, parts), places(grid), strict=True) if grid else ():
        if name:
            cell[index[name]] = place
    return Layout(
        category=words(asset.category or UNKNOWN),
        size=np.subtract(root.max, root.min, dtype=float) if root else np.array(size, float),
        parent=np.array([index.get(part.parent, -1) for part in parts]),
        label=words([part.label or UNKNOWN for part in parts]),
        joint=np.array([JOINT_TYPES.index(joint.type) if joint.type else -1 for joint in joints]),
        box=box,
        direction=unit(np.array([joint.direction or blank for joint in joints], float)),
        origin=np.array([joint.origin or blank for joint in joints], float),
        travel=np.array([sum(joint.range) if joint.range else np.nan for joint in joints], float),
        pitch=np.array([joint.pitch or np.nan for joint in joints], float),
        leader=np.array([index[joint.follows.part] if joint.follows else -1 for joint in joints]),
        ratio=np.array([joint.follows.ratio if joint.follows else 1 for joint in joints], float),
        briefs=words(Brief(asset.kind, asset.construction or NO_BRIEF.made, grid)),
        cell=cell,
    )


def to_asset(layout: Layout, request: Asset | None = None) -> Asset:
    """A complete layout as an asset. Every value that `request` states is kept as stated."""
    request = request or _named(layout)
    digits = 6 - int(np.floor(np.log10(max(layout.extent.max(), 1e-12))))
    box, origin = (np.round(values, digits) + 0.0 for values in (layout.box, layout.origin))
    direction = np.round(layout.direction, 9) + 0.0
    parts = []
    for i, part in enumerate(request.parts):
        moves, given, travel = layout.joint[i], part.joint, round(float(layout.travel[i]), digits)
        joint = replace(given, type=JOINT_TYPES[moves])
        if moves != FIXED:
            limits = None if moves == CONTINUOUS else (min(travel, 0.0), max(travel, 0.0))
            pitch = round(float(layout.pitch[i]), digits) if moves == SCREW else None
            joint = replace(
                joint,
                direction=given.direction or tuple(direction[i].tolist()),
                origin=given.origin or tuple(origin[i].tolist()),
                range=given.range or limits,
                pitch=given.pitch or pitch,
            )
            if layout.leader[i] >= 0 and not given.follows:
                ratio = float(f"{layout.ratio[i]:.9g}")
                joint = replace(joint, follows=Follows(request.parts[layout.leader[i]].name, ratio))
        bounds = part.box or Box(tuple(box[i, 0].tolist()), tuple(box[i, 1].tolist()))
        parts.append(replace(part, label=layout.label[i], box=bounds, joint=joint))
    extent = np.round(box[layout.root, 1] - box[layout.root, 0], digits).tolist()
    size = tuple(
        v if isinstance(v, int | float) else e for v, e in zip(request.size or [None] * 3, extent, strict=True)
    )
    category, kind = request.category or layout.category.item() or None, request.kind or layout.kind
    return replace(request, category=category, kind=kind, size=size, parts=tuple(parts))


def default_names(labels: Sequence[str]) -> list[str]:
    """Names such as `base`, `door_1` and `door_2`."""
    return [
        label if labels.count(label) == 1 else f"{label}_{labels[: i + 1].count(label)}"
        for i, label in enumerate(labels)
    ]


def _named(layout: Layout) -> Asset:
    names = default_names(layout.label.tolist())
    parents = [names[parent] if parent >= 0 else None for parent in layout.parent]
    return Asset(parts=tuple(Part(name, parent, joint=Joint()) for name, parent in zip(names, parents, strict=True)))
