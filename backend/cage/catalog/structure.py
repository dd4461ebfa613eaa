"""How the parts of a layout belong together: carcasses, faces, hinge edges, and what lies behind which doors.

Tidying reads it from the network's sample, and `after`, meshes and exporters from the finished asset.
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..asset import boxes
from ..asset.boxes import along, inset
from ..asset.faces import ACROSS, INWARD, LEFT, LOWER, RIGHT, UP, Edge, Face
from ..asset.kinematics import leaders
from ..asset.layout import FIXED, PRISMATIC, REVOLUTE, Array, Layout
from ..asset.sweep import TOUCH, After
from .construction import Casework
from .labels import BASE, SHELF, Role, label_of
from .measures import BEHIND_DRAWER, CLEARANCE, GAP, PLAY
from .mechanism import Member
from .mechanisms import mechanism_of
from .mechanisms.drawer import is_front_only
from .mechanisms.folding import MECHANISM as FOLDING

_HIDING, _SUNK = 0.01, 0.002  # a door hides what it overlaps by this much, and what reaches no further into its back
# A sampled box is rough, so it counts as hidden by the share of it that doors cover.
_GRAZED, _RACK_COVERED, _DRAWER_COVERED, _SET_BACK = 0.05, 0.5, 0.8, 0.012
_LEVEL, _ADJACENT = 0.005, 0.035  # how far doors may differ in height, and lie apart, to share an opening
_ROUGHLY_LEVEL, _ROUGHLY_ADJACENT = 0.25, 0.1  # the same for sampled boxes; the first is a share of the height
_PROUD_FRONT = (0.012, 0.1)  # a drawer that stands out by so much has a front of that thickness
_LEAST_OPENING = 0.3  # of its front: a wall gives way rather than leave less
_TUB_PLAY = (0.004, 0.003)  # across and up
_BIN_SHARE, _LEAST_BIN = 0.68, 0.04  # a bin's side, as a share of its front's height: less than the root of a half
_THICKEST_BOARD = 0.05
_LOWEST_TUB = 0.035
_OFF_CENTRE = 0.4  # a handle that is so far from the middle shows the free edge


@dataclass(eq=False)
class Bay:
    """An opening in a carcass: the fronts that close it, from left to right, and the parts that lie behind them."""

    carcass: int
    face: Face
    fronts: list[int]
    contents: list[int] = field(default_factory=list)


class Structure:
    """For a sample, `pins` say which values are exact; without them all are.

    `behind` has parts of a sample that are to lie behind a door, wherever they are now, each with that door.
    """

    def __init__(
        self,
        layout: Layout,
        construction: Casework,
        pins: Layout | None = None,
        behind: dict[int, int] | None = None,
    ) -> None:
        self.layout, self.construction, self.root = layout, construction, layout.root
        self._pins = layout if pins is None else pins
        self._behind = behind or {}
        self.boxed = self._pins.boxed.tolist()
        rows = zip(layout.label.tolist(), layout.joint.tolist(), layout.parent.tolist(), strict=True)
        self.members = [
            Member(layout, index, BASE if parent < 0 else label_of(label), joint, parent, self.root)
            for index, (label, joint, parent) in enumerate(rows)
        ]
        order = [self.members[index] for index in layout.subtree(self.root)]
        for member in order[1:]:
            parent = self.members[member.parent]
            member.carcass = parent.index if parent.role is Role.CARCASS else parent.carcass
        self.carcasses = [member.index for member in order if member.role is Role.CARCASS]
        self.mechanisms = [mechanism_of(member, construction.mechanisms) for member in self.members]
        for member in order[1:]:  # a part on a front faces as the front does
            own = self.mechanisms[member.index].face
            member.face = own(member) if member.on_carcass else self.members[member.parent].face

    @cached_property
    def local(self) -> list[Array]:
        """Each part's box in the frame of its face."""
        return [member.seen() for member in self.members]

    @cached_property
    def hinges(self) -> dict[int, Edge]:
        """The edge that each hinged part turns on."""
        hinged = (member for member, mechanism in zip(self.members, self.mechanisms, strict=True) if mechanism.on_edge)
        return {member.index: self._hinge(member) for member in hinged}

    def _hinge(self, member: Member) -> Edge:
        """The axis's place and its sense of turning each have a vote. An exact one overrules a sampled one.

        A direction that is pinned without an origin or a range is the way that the part opens. Without
        either, a pinned handle decides, and two bare doors make a pair.
        """
        index, layout, pins, frame = member.index, self.layout, self._pins, member.face.frame
        aimed, pivoted, ranged = ~np.isnan([pins.direction[index, 0], pins.origin[index, 0], pins.travel[index]])
        signed = aimed and (ranged or not pivoted)
        turn = frame @ layout.direction[index] * (-1 if (pins if signed else layout).travel[index] < 0 else 1)
        axis = ACROSS if abs(turn[UP]) >= abs(turn[ACROSS]) else UP
        low, high = self.local[index][:, axis]
        by_turn = turn[UP] if axis == ACROSS else -turn[ACROSS]
        by_place = (2 * (frame @ layout.origin[index])[axis] - low - high) / max(high - low, 1e-9)
        if signed and not (pivoted and self.boxed[index]):
            return Edge(int(by_turn > 0), axis)
        if not pivoted and self.boxed[index] and abs(offset := self._grip_offset(index, axis)) > _OFF_CENTRE:
            return Edge(int(offset < 0), axis)
        if not pivoted and axis == ACROSS and (other := self._bare_partner(member)) is not None:
            return Edge(int(self.local[other][0, ACROSS] < low), axis)
        return Edge(int((by_place if pivoted else by_place + by_turn) > 0), axis)

    def _bare_partner(self, member: Member) -> int | None:
        """The only pinned door that is level with a pinned one without a handle, if they meet."""
        if not self.boxed[member.index] or member.index in self.layout.parent:
            return None
        own = self.local[member.index]
        doors = (m.index for m in self.members if m.flat and (m.parent, m.face) == (member.parent, member.face))
        level = [i for i in doors if i != member.index and np.abs(self.local[i] - own)[:, UP].max() < _ADJACENT]
        meets = len(level) == 1 and boxes.common(self.local[level[0]], own)[ACROSS] > -_ADJACENT
        return level[0] if meets and self.boxed[level[0]] and self.members[level[0]].joint == REVOLUTE else None

    def _grip_offset(self, index: int, axis: int) -> float:
        """Where a door's pinned handles lie on it, from -1 to 1."""
        low, high = self.local[index][:, axis]
        grips = [m.index for m in self.members if m.parent == index and m.role is Role.GRIP and self.boxed[m.index]]
        places = [self.local[grip][:, axis].sum() - low - high for grip in grips]
        return float(np.mean(places) / max(high - low, 1e-9)) if grips else 0.0

    @cached_property
    def _overlaps(self) -> dict[int, dict[int, tuple[float, float, float]]]:
        """For each part, the flat fronts beside it on its face: the width and height that they share, and how far the
        part begins behind the front's back.
        """
        groups: dict[tuple[int, Face], list[Member]] = {}
        for member in self.members:
            groups.setdefault((member.parent, member.face), []).append(member)
        found: dict[int, dict[int, tuple[float, float, float]]] = {member.index: {} for member in self.members}
        for group in groups.values():
            doors = [member.index for member in group if member.flat]
            if doors and len(group) > 1:
                own, theirs = np.array([self.local[m.index] for m in group]), np.array([self.closes(i) for i in doors])
                shared = np.maximum(boxes.common(own[:, None], theirs), 0)
                shared[..., INWARD] = own[:, None, 0, INWARD] - theirs[:, 1, INWARD]
                for member, row in zip(group, shared.tolist(), strict=True):
                    pairs = zip(doors, row, strict=True)
                    found[member.index] = {door: (x, z, y) for door, (x, y, z) in pairs if door != member.index}
        return found

    def _doors_before(self, index: int, overlap: float) -> list[int]:
        shared = self._overlaps[index].items()
        return [door for door, (width, height, behind) in shared if min(width, height) > overlap and behind > -_SUNK]

    @cached_property
    def after(self) -> After:
        """For each part that opens, the doors that are in its way and that it can wait for."""
        opens = {member.index for member in self.members if member.joint in (REVOLUTE, PRISMATIC)}
        found: After = {}
        for index in sorted(opens):
            for door in self._doors_before(index, TOUCH):
                passes = self.mechanisms[door].on_track and self.mechanisms[index].on_track
                if door in opens and self._leader[door] != self._leader[index] and not passes:
                    found.setdefault(index, []).append(door)
        for index in sorted(opens):
            for held in opens.intersection(self.mechanisms[index].fastens(self.members[index])):
                if self._leader[held] != self._leader[index] and held not in found.get(index, ()):
                    found.setdefault(held, []).append(index)
        return found

    @cached_property
    def _leader(self) -> Array:
        return leaders(self.layout)[0]

    @cached_property
    def hidden(self) -> dict[int, int]:
        """The drawers, trays and shelves of a carcass that lie behind doors, each with the door that covers most."""
        found = dict(self._behind)
        for member in self.members:
            shared = self._overlaps[member.index] if self._is_housed(member) and not member.flat else None
            if shared:
                covers = {
                    door: width * height / self._area(member.index) for door, (width, height, _) in shared.items()
                }
                if self._is_hidden(member, covers):
                    found[member.index] = max((cover, self._area(door), door) for door, cover in covers.items())[-1]
        return found

    def _area(self, index: int) -> float:
        low, high = self.local[index].tolist()
        return float((high[ACROSS] - low[ACROSS]) * (high[UP] - low[UP]) + 1e-12)

    def _is_hidden(self, member: Member, covers: dict[int, float]) -> bool:
        index = member.index
        if self.boxed[index] and all(self.boxed[door] for door in covers):
            return bool(self._doors_before(index, min(_HIDING, member.extent.min() / 2)))
        hiding = [door for door, cover in covers.items() if cover > _GRAZED]
        share = sum(covers[door] for door in hiding)
        if member.role is Role.INTERIOR:
            return share > _RACK_COVERED or not (self.construction.of_boards or self.boxed[index])
        least = -_SUNK if self.boxed[index] else _SET_BACK
        return share > _DRAWER_COVERED and all(self._overlaps[index][door][-1] > least for door in hiding)

    @staticmethod
    def _is_housed(member: Member) -> bool:
        return member.on_carcass and member.role in (Role.DOOR, Role.DRAWER, Role.INTERIOR)

    @cached_property
    def housed(self) -> list[int]:
        """The doors, drawers, trays and shelves of carcasses."""
        return [member.index for member in self.members if self._is_housed(member)]

    @cached_property
    def fronts(self) -> list[int]:
        """Those that show."""
        return [index for index in self.housed if index not in self.hidden and index not in self.boards]

    @cached_property
    def boards(self) -> list[int]:
        """The fixed shelves of carcasses that are made of boards. In a sample, a free one is of any thickness."""
        shelves = (m for m in self.members if m.label is SHELF and m.joint == FIXED and m.on_carcass)
        bare = (m for m in shelves if self.construction.of_boards and m.index not in self.layout.parent)
        return [m.index for m in bare if not self.boxed[m.index] or m.extent[UP] < _THICKEST_BOARD]

    @cached_property
    def bays(self) -> list[Bay]:
        """One for each front. Doors that meet at their free edges, or slide past each other, share theirs."""
        found: list[Bay] = []
        for index in sorted(self.fronts, key=lambda index: self.local[index][0, ACROSS]):
            member = self.members[index]
            beside = (bay for bay in found if (bay.carcass, bay.face) == (member.carcass, member.face))
            bay = next((bay for bay in beside if self._joins(bay.fronts[-1], index)), None) if member.flat else None
            if bay:
                bay.fronts.append(index)
            else:
                found.append(Bay(member.carcass, member.face, [index]))
        by_front = {index: bay for bay in found for index in bay.fronts}
        for index, door in self.hidden.items():
            by_front[door].contents.append(index)
        return sorted(found, key=lambda bay: max(bay.fronts))

    def _joins(self, left: int, right: int) -> bool:
        paired = (self.hinges.get(left), self.hinges.get(right)) == (LEFT, RIGHT)
        paired |= self.construction.blind and FIXED in (self.members[left].joint, self.members[right].joint)
        tracked = all(self.mechanisms[index].on_track for index in (left, right))
        if not (self.members[left].flat and (paired or tracked)):
            return False
        one, other = self.closes(left), self.closes(right)
        level, adjacent = _LEVEL, _ADJACENT
        if not (self.boxed[left] and self.boxed[right]):
            level, adjacent = _ROUGHLY_LEVEL * (one[1, UP] - one[0, UP]), _ROUGHLY_ADJACENT
        return bool(np.abs(one[:, UP] - other[:, UP]).max() <= level and other[0, ACROSS] - one[1, ACROSS] <= adjacent)

    @cached_property
    def partners(self) -> dict[int, int]:
        """For each door that shares its opening, a neighbour that it shares it with."""
        pairs = [pair for bay in self.bays for pair in pairwise(bay.fronts)]
        return {right: left for left, right in pairs} | dict(pairs)

    @cached_property
    def leaves(self) -> dict[int, int]:
        """The second leaf of each folding door."""
        return {m.parent: m.index for m, each in zip(self.members, self.mechanisms, strict=True) if each is FOLDING}

    def closes(self, index: int) -> Array:
        """The box of a front, with its second leaf if it folds; in its face's frame."""
        leaf = self.leaves.get(index)
        return (
            self.local[index]
            if leaf is None or not self.boxed[leaf]
            else boxes.around(np.array([self.local[index], self.local[leaf]]))
        )

    def is_drawer(self, index: int) -> bool:
        """Whether a part has a box behind its front."""
        return self.members[index].role is Role.DRAWER and not self.members[index].flat

    def panel(self, index: int) -> Array:
        """The flat front of a door or drawer, in its face's frame."""
        member, box = self.members[index], self.local[index]
        if member.flat or is_front_only(member):
            return box
        proud = member.seen(member.carcass)[0, INWARD] - box[0, INWARD] - CLEARANCE
        thickness = self.construction.board if index in self.hidden else self.construction.drawer_front
        if _PROUD_FRONT[0] < proud < _PROUD_FRONT[1] and index in self.fronts:
            thickness = proud
        return along(
            box, INWARD, box[0, INWARD], box[0, INWARD] + min(thickness, (box[1, INWARD] - box[0, INWARD]) / 3)
        )

    def _cover(self, index: int) -> Array:
        return self.closes(index) if index in self.leaves else self.panel(index)

    def reveal(self, index: int) -> Array:
        """The room that a carcass leaves around a front that is set in: an even gap."""
        panel = self._cover(index)
        return along(boxes.grown(panel, self.construction.gap), INWARD, panel[0, INWARD], panel[1, INWARD] + PLAY)

    def opening(self, index: int) -> Array:
        """The hole behind a front: it leaves half a divider on each side, and a whole wall at the carcass's edge."""
        member, made = self.members[index], self.construction
        carcass, panel = member.seen(member.carcass), self._cover(index)
        hole = inset(panel, made.door_lap if member.flat else (made.board - made.gap) / 2)
        inside = inset(carcass, made.wall if member.flat else made.board)
        at_wall = boxes.beyond(panel, inside) > -made.gap if made.of_boards else boxes.beyond(hole, inside) > 0
        limited = np.where(at_wall, inside, hole)
        hole = np.where(limited[1] - limited[0] > _LEAST_OPENING * (hole[1] - hole[0]), limited, hole)
        return along(hole, INWARD, panel[1, INWARD], max(carcass[1, INWARD] - made.back, panel[1, INWARD] + CLEARANCE))

    def tub(self, index: int) -> Array:
        """The box behind a drawer's front. It leaves room for the carcass's back, unless it is to stick out there."""
        member, near = self.members[index], self.panel(index)[1, INWARD]
        hole = self.opening(index) if index in self.fronts else self.local[index]
        far, back = member.face.local(self.solids[index])[1, INWARD], member.seen(member.carcass)[1, INWARD]
        if near < back - 2 * BEHIND_DRAWER and far < back + CLEARANCE:
            far = min(far, back - BEHIND_DRAWER)
        box = along(inset(hole, *_TUB_PLAY), INWARD, near, far)
        under_bowl = member.seen(member.carcass)[1, UP] - self.construction.sump
        box[1, UP] = (
            min(box[1, UP], max(under_bowl, box[0, UP] + _LOWEST_TUB)) if self.construction.sump else box[1, UP]
        )
        return box

    @cached_property
    def bins(self) -> dict[int, Array]:
        """The box behind each drawer front that tilts. It is small enough to pass the top of its opening."""
        found = {}
        for index in (i for i, hinge in self.hinges.items() if hinge == LOWER and self.members[i].role is Role.DRAWER):
            box, hole = self.local[index], inset(self.opening(index), *_TUB_PLAY)
            reach = _BIN_SHARE * (hole[1, UP] - box[0, UP])
            far, top = min(box[0, INWARD] + reach, hole[1, INWARD] - GAP), box[0, UP] + reach
            member = self.members[index]
            others = [i for i in self.layout.children(member.parent) if i != index]
            free = index in self.fronts and not boxes.meet(member.face.world(hole), self.solids[others], GAP).any()
            if free and min(far - box[1, INWARD], top - hole[0, UP]) > _LEAST_BIN:
                found[index] = along(along(hole, INWARD, box[1, INWARD], far), UP, hole[0, UP], top)
        return found

    @cached_property
    def solids(self) -> Array:
        """The room that each part really takes, in the asset's frame."""
        return np.array([each.solid(member) for member, each in zip(self.members, self.mechanisms, strict=True)])

    @cached_property
    def nested(self) -> Array:
        """(N, N): whether one of two parts is a carcass that the other belongs to, directly or not."""
        within = np.zeros((self.layout.count,) * 2, bool)
        for carcass in self.carcasses:
            within[carcass, self.layout.subtree(carcass)] = True
        return within | within.T
