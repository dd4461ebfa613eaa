"""What a mechanism decides: how its part is sampled, where its joint lies, the room that it needs, and its hardware."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..asset.faces import BOTTOM, FRONT, INWARD, UP, Edge, Face
from ..asset.layout import REVOLUTE, Array, Layout
from .hardware.site import Site
from .joinery import Joiner
from .kit import Kit
from .labels import GRASPED, Label, Role
from .sketch import Rect

AXES = np.eye(3)
OUTWARD = -AXES[INWARD]
_LIKELY_THIN = np.array([1.6, 1, 1.6])  # a door that is about as thin two ways faces the front or back
_LIKELY_SIDE = np.array([1, 1.1, 1])
_DIVIDE = (
    0.0,
    0.6,
    -0.6,
)  # on each axis, the offset above which a part is on the high side: backs and bottoms are rare


@dataclass(slots=True)
class Member:
    """One part of a layout, as it belongs to a carcass."""

    layout: Layout
    index: int
    label: Label
    joint: int
    parent: int
    carcass: int  # the nearest one above it; the root's is the root
    face: Face = FRONT

    @property
    def role(self) -> Role:
        return self.label.role

    @property
    def on_carcass(self) -> bool:
        """Whether its parent is a carcass, rather than a front or a fitting."""
        return self.parent == self.carcass

    @property
    def flat(self) -> bool:
        """Whether it is a flat front, like a door, rather than a box behind a front."""
        return self.label.role is Role.DOOR or (self.label.role is Role.DRAWER and self.joint == REVOLUTE)

    @property
    def box(self) -> Array:
        return self.layout.box[self.index]

    @property
    def extent(self) -> Array:
        return self.box[1] - self.box[0]

    @property
    def axis(self) -> int:
        """The asset's axis that its joint's is nearest to."""
        return int(np.abs(self.layout.direction[self.index]).argmax())

    @property
    def offset(self) -> Array:
        """Its centre within its carcass, from -1 to 1."""
        (low, high), (own_low, own_high) = self.layout.box[self.carcass], self.box
        return (own_low + own_high - low - high) / np.maximum(high - low, 2e-9)

    def seen(self, index: int | None = None) -> Array:
        """Its own box, or another part's, in the frame of its face."""
        return self.face.local(self.layout.box[self.index if index is None else index])

    def side(self, axis: int) -> Face:
        """The side of its carcass that it is on, along an axis."""
        return Face(axis, 1 if self.offset[axis] > _DIVIDE[axis] else -1)

    def thinnest_side(self, never: int | None = None) -> Face:
        thickness = self.extent * _LIKELY_THIN
        if never is not None:
            thickness[never] = np.inf
        return self.side(int(thickness.argmin()))


class Pinned(NamedTuple):
    box: bool
    direction: bool


class Motion(NamedTuple):
    """In the frame of the part's face. It opens by `travel` about or along `direction`."""

    direction: Array
    origin: Array
    travel: float


class Mechanism:
    """The defaults suit a part that stays where it is."""

    joints: tuple[int, ...] = ()
    roles: tuple[Role, ...] = tuple(Role)
    cells: tuple[str, ...] = ()  # its words in a grid of fronts
    on_edge = False  # it turns on an edge of its face
    on_track = False  # it passes in front of its neighbours
    circular = False  # it is as deep as it is wide

    def serves(self, member: Member) -> bool:
        return member.joint in self.joints and member.role in self.roles

    def sample(self, joiner: Joiner, area: Rect, cell: str) -> None:
        """Add the parts that fill one of its `cells` to a corpus object."""
        raise NotImplementedError

    def face(self, member: Member) -> Face:
        """The side of its carcass that a part faces."""
        if member.role is Role.SUPPORT:
            return BOTTOM
        if member.role in GRASPED:
            return member.side(int((np.abs(member.offset) * _LIKELY_SIDE).argmax()))
        return member.thinnest_side() if member.flat else FRONT

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        """The joint that suits the part's tidied box. The layout still has the sampled joint."""
        return Motion(AXES[UP], member.seen().mean(0), 0.0)

    def fastens(self, member: Member) -> list[int]:
        """The parts that it holds shut, which therefore wait for it."""
        return []

    def objection(self, member: Member) -> str | None:
        """Why a finished part cannot be built as it is, with a `{}` for it and one for its parent."""
        return None

    def least_travel(self, member: Member) -> float:
        """Below this the part is of no use."""
        return 0.0

    def standoff(self, member: Member) -> float:
        """How far from its parent the part may lie."""
        return 0.0

    def solid(self, member: Member) -> Array:
        """The room that the part really takes, where that is not its box."""
        return member.box

    def clearance(self, member: Member, solid: Array) -> Array:
        """The box that the carcass must leave free as the part moves."""
        return solid

    def hardware(self, kit: Kit, member: Member, room: Array | None, slot: str) -> None:
        """Add what carries the part to its carcass. `room` is the cavity that it lies in, if it is behind doors."""

    def hang(self, site: Site) -> None:
        """Add the hinges, runners or tracks of a front, to it and to its carcass."""
