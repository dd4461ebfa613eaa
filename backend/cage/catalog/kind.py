"""What a kind of furniture decides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

import numpy as np

from ..asset.layout import Array, Layout
from ..asset.types import SUPPORTS, Asset, Construction, Vec3
from .carcass import Carcass
from .construction import Casework
from .kit import Kit
from .labels import DOOR, DRAWER, LID, Label
from .mechanism import Member
from .sketch import Sketch
from .structure import Structure

_REAL_DIAGONALS = (0.25, 6.0)
_SMALLEST_SHARE = 0.25  # of a usual diagonal: things that are small anyway


@dataclass(frozen=True)
class Kind:
    category: str
    size: Vec3  # width, depth and height of a usual one
    construction: Casework
    styles: tuple[str, ...]  # those that a seed draws from; one that is listed twice is twice as likely
    build: Callable[[Kit, Carcass], None]  # its body
    sample: Callable[[Random], Sketch] | None = None  # an object for the corpus; without it, the kind is not generated
    niches: Callable[[Carcass], Sequence[Array]] = lambda _: ()  # the open rooms of its body, which may hold shelves
    share: float = 5  # its weight in the corpus
    materials: Mapping[str, str] = field(default_factory=dict)  # for slots that the palettes leave out
    # Designs that it needs whatever the style. A function may give None to leave the choice to the style.
    designs: Mapping[Label, str | Callable[[Member], str | None]] = field(default_factory=dict)
    # Graphs to start from, as counts of the body's children. `+` gives each a handle, `*` a knob, `/` a lever.
    # One that needs sizes or joints too is a whole request.
    presets: Mapping[str, tuple[str, ...] | Asset] = field(default_factory=dict)
    # Where a layout's variant decides what it is made of: palettes that stand in for those of a style left open.
    palettes: Callable[[Layout], Sequence[str]] | None = None
    height_is_fixed: bool = False  # real ones differ little in height, however wide they are
    has_turntable: bool = False
    has_fixtures: bool = False  # its body has what makes it the kind, such as a sink, which a library's would lack
    supports: tuple[str, ...] = SUPPORTS  # what it can stand on
    usual: Construction = field(default_factory=Construction)  # what it has unless a request says otherwise
    limits: tuple[Vec3, Vec3] | None = None  # the least and the greatest size that it comes in unasked
    joints: Mapping[Label, int] = field(default_factory=dict)  # types that its parts have unless pinned otherwise
    gripped: tuple[Label, ...] = (DOOR, DRAWER, LID)  # the parts that get a handle when a graph is drawn
    # Where that is more than a handle: what a door carries, by its way of opening in `fronts`, the handle that is asked
    # for, and whether it is the only door.
    furnishes: Callable[[str | None, str | None, bool], Sequence[Label]] | None = None
    has_fronts: bool = True  # whether a request can arrange them
    # For a kind that is no carcass with fronts: makes a sample's boxes and joints exact, in place, given the pins.
    # It may say how odd the result is, on the scale of a repair, so that another sample is tried.
    fit: Callable[[Layout, Layout], float | None] | None = None
    # Parts that it builds itself, by their index and in the asset's frame. Their mesh is called `fitted`.
    parts: Mapping[Label, Callable[[Kit, Structure, int], None]] = field(default_factory=dict)

    @cached_property
    def diagonal(self) -> float:
        return float(np.linalg.norm(self.size))

    def scale(self, diagonal: float) -> float:
        """Asset units to a metre of real furniture: 1, except for miniatures, giants and other units."""
        least = min(_REAL_DIAGONALS[0], _SMALLEST_SHARE * self.diagonal) if self.fit else _REAL_DIAGONALS[0]
        return 1.0 if least <= diagonal <= _REAL_DIAGONALS[1] else diagonal / self.diagonal
