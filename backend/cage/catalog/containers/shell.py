"""A finished layout as its builder sees it: the lids and their hinges, and the room that the body leaves for parts."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks, grown
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.kinematics import apply, motion
from ...asset.layout import FIXED, PRISMATIC, REVOLUTE, Array
from ...asset.types import Span
from ..kit import Kit
from ..labels import FITTINGS, HANDLE, Label, Role
from ..measures import CLEARANCE
from ..mechanism import Member
from ..structure import Structure
from .mechanisms import SEAM, Axled, Knuckles, Lid, Lifted, Rocking, is_lid, knuckles_of, mount_of
from .shapes import SKIN, Maker, shrunk

_STEPS, _EXACT = 25, 2e-4
_OPENING_DEPTH, _OPENING_LAP, _THROUGH = 0.25, 0.008, 0.02
_COVERED = 0.8  # of the top: lids that cover less lie on a deck
_STRAP, _PAD_LAP, _LONG_GRIP = 4.0, 0.25, 2.0  # in knuckle radii; of a foot's size; length to width


def add_knuckles(kit: Kit, hinge: Knuckles, spans: list[Span], slot: str, on_lid: bool) -> None:
    """Barrels with their straps, between these shares of the lid's width."""
    maker, (_, lid, y, z, radius) = Maker(kit, hinge.front), hinge
    barrel, bevel = radius - SEAM / 2, radius / 4
    top = min(z + _STRAP * radius, lid[1, UP] - np.ptp(lid[:, UP]) / 4)
    for shares in spans:
        ends = np.interp(shares, (0, 1), lid[:, ACROSS]) + np.array([SEAM, -SEAM]) / 2
        pin = along(grown(np.array([(0, y, z)] * 2), barrel), ACROSS, *ends)
        maker.turned(pin, ACROSS, slot)
        leaf = along(pin, INWARD, y - 1.5 * radius, y)
        if on_lid:
            maker.box(along(along(pin, INWARD, y - barrel, y + barrel / 3), UP, z, top), slot, bevel)
            maker.box(along(leaf, UP, lid[0, UP] + SEAM, top), slot, bevel)
        else:
            maker.box(along(leaf, UP, z - 2 * radius, z + radius / 2), slot, bevel)


class Shell:
    def __init__(self, structure: Structure, index: int) -> None:
        """`index` is the body, or any part of it."""
        member = structure.members[index]
        self.index = index if member.role is Role.CARCASS else member.carcass
        self.structure, self.layout, self.box = structure, structure.layout, structure.layout.box[self.index]
        self.size, (self.bottom, self.top) = self.box[1] - self.box[0], self.box[:, UP]
        self.parts = [structure.members[i] for i in self.layout.children(self.index)]
        self.lids = [member for member in self.parts if is_lid(member)]

    def having(self, *labels: Label) -> list[Member]:
        return [member for member in self.parts if member.label in labels]

    def moving_as(self, mechanism: type) -> list[Member]:
        return [member for member in self.parts if isinstance(self.structure.mechanisms[member.index], mechanism)]

    @cached_property
    def rocker(self) -> Member | None:
        return next(iter(self.moving_as(Rocking)), None) if len(self.lids) == 1 else None

    @cached_property
    def inserts(self) -> list[Member]:
        return [member for member in self.moving_as(Lifted) if member.role is Role.INTERIOR]

    @cached_property
    def hinges(self) -> dict[int, Knuckles]:
        return {lid.index: hinge for lid in self.moving_as(Lid) if (hinge := knuckles_of(lid))}

    def outline(self, lid: Member | None = None) -> Array:
        """The body's box or a lid's, less the room of the knuckles."""
        box = self.box if lid is None else lid.box
        for index, hinge in self.hinges.items():
            if lid is None or lid.index == index:
                box = hinge.before(box)
        return box

    @cached_property
    def sunk(self) -> list[Member]:
        """The parts that reach into the body from its sides, such as drawers, pedals and wheels."""
        apart = {member.index for member in self.lids + self.inserts}
        return [m for m in self.parts if m.index not in apart and boxes.meet(self._room(m), self.box, _EXACT)]

    def floor(self, least: float) -> float:
        """The height of the inside's floor: `least` above the bottom, or else over the drawers and wheels."""
        under = [m for m in self.sunk if m.role in (Role.DRAWER, Role.INTERIOR) or m in self.moving_as(Axled)]
        lowest = min((member.box[0, UP] - CLEARANCE for member in self.inserts), default=self.top)
        floor = min(self.bottom + min(least, self.size[UP] / 3), max(lowest, self.bottom + CLEARANCE))
        return max([floor, *(min(member.box[1, UP] + SKIN + CLEARANCE, self.top - SKIN) for member in under)])

    def _room(self, member: Member) -> Array:
        """A door or panel on a side needs an opening behind it."""
        if not member.flat or member.joint == FIXED:
            return self.structure.solids[member.index]
        box, body = member.seen(), member.seen(self.index)
        far = max(box[1, INWARD], body[0, INWARD] + _OPENING_DEPTH * np.ptp(body[:, INWARD]))
        return member.face.world(along(boxes.inset(box, _OPENING_LAP), INWARD, box[0, INWARD] - _THROUGH, far))

    def _corners(self, member: Member, box: Array) -> Array:
        """Where the corners of a box on this part pass as it opens."""
        layout, index = self.layout, member.index
        if member.joint not in (REVOLUTE, PRISMATIC):
            return boxes.corners(box)
        values = np.linspace(0, layout.travel[index], _STEPS)
        pose = motion(layout.joint[index], layout.direction[index], layout.origin[index], values, np.ones(()))
        return apply(pose, boxes.corners(box)).reshape(-1, 3)

    @cached_property
    def holes(self) -> Array:
        """Where the body must not be."""
        found = []
        for member in self.sunk:
            way = [self._room(member), member.box] if member.flat else [self._corners(member, self._room(member))]
            found += [grown(boxes.around(points), CLEARANCE) for points in way]
        for lid in self.lids:
            if lid is not self.rocker and lid.index not in self.hinges:
                points = self._corners(lid, lid.box)
                within = (np.abs(points - self.box.mean(0)) < self.size / 2 - _EXACT)[:, :UP].all(1)
                sunk = [points[(points[:, UP] < self.top - _EXACT) & within], boxes.corners(lid.box)]
                for hole in (grown(boxes.around(each), SEAM / 2) for each in sunk if len(each)):
                    found.append(along(hole, UP, hole[0, UP], self.top + _THROUGH))
        return blocks(found)

    def maker(self, kit: Kit) -> Maker:
        """For the body. Its holes are closer than those of a carcass, which would cut a round wall."""
        kit.keep_out = self.holes
        return Maker(kit)

    def add_deck(self, kit: Kit, radius: float, slot: str) -> None:
        """A top around lids that are much smaller than the body."""
        covered = sum(member.extent[:UP].prod() for member in self.lids) / self.size[:UP].prod()
        if 0 < covered < _COVERED and not self.rocker:
            deck, outer = along(shrunk(self.outline(), SKIN), UP, self.top - SKIN, self.top - SEAM), kit.keep_out
            hatches = [along(shrunk(lid.box, _OPENING_LAP), UP, self.bottom, self.top) for lid in self.lids]
            kit.keep_out = np.concatenate([outer, blocks(hatches)])
            Maker(kit).slab(deck, radius - SKIN, slot)
            Maker(kit).collide(deck, kit.materials[slot].density)
            kit.keep_out = outer

    def add_hinges(self, kit: Kit, spans: list[Span], slot: str) -> None:
        for hinge in self.hinges.values():
            add_knuckles(kit, hinge, spans, slot, on_lid=False)

    def add_mounts(self, kit: Kit, radius: float, slot: str, wall: Callable[[float], Array]) -> None:
        """Pads that carry fittings from the box's side to the wall, whose outline at a height is `wall`; and forks."""
        for member in (member for member in self.parts if member not in self.sunk and member.role in FITTINGS):
            face = mount_of(member)
            if member.role is Role.SUPPORT:
                self.structure.mechanisms[member.index].hardware(kit, member, None, slot)
            elif face.axis != UP:
                body = face.local(self.box)
                for foot in _feet(member, face.local(member.box)):
                    pad, outline = np.clip(foot, *body), face.local(wall(float(foot[0, UP])))
                    pad[:, INWARD] = body[0, INWARD], _wall_behind(pad, outline, radius) + CLEARANCE
                    Maker(kit, face).box(pad, slot)


def _feet(member: Member, box: Array) -> list[Array]:
    """What a fitting stands on."""
    width, _, height = np.ptp(box, 0)
    feet = [box]
    if member.label is HANDLE and member.joint == FIXED and width > _LONG_GRIP * height:
        feet = [along(box, ACROSS, x, x + height) for x in (box[0, ACROSS], box[1, ACROSS] - height)]
    return [grown(foot, _PAD_LAP * min(width, height) * (1 if member.label is HANDLE else 0.3)) for foot in feet]


def _wall_behind(pad: Array, outline: Array, radius: float) -> float:
    """How deep the wall lies behind a pad's far end, but not so deep that its near end would come through."""
    half = np.ptp(outline, 0)[:UP] / 2
    radius = min(radius, half.min())
    off_centre = np.sort(np.abs(pad[:, ACROSS] - outline[:, ACROSS].mean()))
    into_corner = np.clip(off_centre - (half[ACROSS] - radius), 0, radius)
    near, far = outline[0, INWARD] + radius - np.sqrt(radius**2 - into_corner**2)
    return float(min(far, near + SKIN))
