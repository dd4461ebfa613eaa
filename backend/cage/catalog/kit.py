"""Collects what one part is made of: its solids, which `meshes` turns into triangles, and its colliders."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

import numpy as np

from ..asset import boxes
from ..asset.boxes import along, blocks, inset
from ..asset.layout import Array, unit
from ..asset.mesh import Collider, Material
from ..asset.types import LOW, MEDIUM
from .style import Style

Profile = tuple[tuple[float, float], ...]  # (radius, position along the axis), both from 0 to 1
ROD: Profile = ((0, 0), (1, 0), (1, 1), (0, 1))
DISC: Profile = ((0, 0), (0.9, 0), (1, 0.15), (1, 1), (0, 1))
SQUARE = 4  # segments: such a turned solid has flat sides
NO_BOXES = np.zeros((0, 2, 3))
_SLIVER, _NOTHING, _TOUCH = 0.0012, 1e-4, 1e-6
_BEND_STEP, _STEPS_A_COLLIDER = np.radians(9), 3


class Look(NamedTuple):
    style: Style
    materials: dict[str, Material]  # by slot
    detail: str = MEDIUM


class Board(NamedTuple):
    box: Array
    bevel: float
    slot: str


class Turned(NamedTuple):
    box: Array
    axis: int
    profile: Profile
    segments: int
    slot: str


class Carved(NamedTuple):
    """A box with rounded edges, less `holes` and round `bores` along y. Walls within `lined` get the slot `lining`."""

    box: Array
    radius: float
    holes: Array
    bores: Array
    slot: str
    lined: Array
    lining: str | None


class Tube(NamedTuple):
    """A pipe through `points`, which lie in a plane across `axis`. It is `wide` times as wide along that axis."""

    points: Array
    radii: Array
    axis: int
    wide: float
    slot: str


def rings(tube: Tube, segments: int) -> Array:
    """The points (N, segments, 3) around a tube, anticlockwise as it runs towards the eye."""
    steps, side = unit(np.diff(tube.points, axis=0)), np.eye(3)[tube.axis]
    ahead = unit(np.concatenate([steps[:1], steps]) + np.concatenate([steps, steps[-1:]]))
    angle = 2 * np.pi * np.arange(segments)[:, None] / segments
    spokes = tube.wide * np.cos(angle) * side + np.sin(angle) * np.cross(ahead, side)[:, None]
    return tube.points[:, None] + tube.radii[:, None, None] * spokes


def bent(corners: Sequence[Array], radius: float) -> Array:
    """A line through these corners, with each rounded as far as its neighbours leave room for."""
    points = [corners[0]]
    for number, (before, corner, after) in enumerate(zip(corners, corners[1:], corners[2:], strict=False)):
        back, on = unit(before - corner), unit(after - corner)
        turn = float(np.arccos(np.clip(-back @ on, -1, 1)))
        room = np.linalg.norm(points[-1] - corner), np.linalg.norm(after - corner) / (1 + (number < len(corners) - 3))
        leg = min(radius * np.tan(turn / 2), *room)
        share = np.linspace(0, 1, 2 + int(turn / _BEND_STEP))[:, None]
        weights = (1 - share) ** 2, 2 * np.cos(turn / 2) * share * (1 - share), share**2  # those of an exact arc
        points += list(corner + leg * (weights[0] * back + weights[2] * on) / sum(weights))
    line = np.array([*points, corners[-1]])
    return line[[True, *(np.linalg.norm(np.diff(line, axis=0), axis=1) > _TOUCH)]]


class Lofted(NamedTuple):
    """The skin over `rings` (R, P, 3), less `holes`. Its ends are one ring, or convex ones that are closed flat."""

    rings: Array
    holes: Array
    slot: str


class Kit:
    """Nothing that is added reaches into `keep_out`: boxes are cut around it, and turned shapes are left away."""

    def __init__(self, look: Look, keep_out: Array = NO_BOXES) -> None:
        self.style, self.materials, self.detail, self.keep_out = look.style, look.materials, look.detail, keep_out
        self.boards: list[Board] = []
        self.shaped: list[Turned | Carved | Tube] = []
        self.lofts: list[Lofted] = []
        self.colliders: list[Collider] = []
        self.is_pierced = False  # boxes are then carved around `keep_out`, which is slower but shows no seams
        self.carried: dict[int, Kit] = {}  # what a body's builder adds to its parts, by their index

    @property
    def has_hardware(self) -> bool:
        return self.detail != LOW

    def on(self, index: int) -> "Kit":
        """For what is fixed to a part of this body, and moves with it. It is in the asset's frame."""
        if index not in self.carried:
            self.carried[index] = Kit(Look(self.style, self.materials, self.detail))
        return self.carried[index]

    @contextmanager
    def for_show(self) -> Iterator[None]:
        """What is added meanwhile gets no colliders."""
        count = len(self.colliders)
        yield
        del self.colliders[count:]

    def is_free(self, box: Array) -> bool:
        return not len(self.keep_out) or not boxes.meet(self.keep_out, box, _TOUCH).any()

    def collide(self, box: Array, density: float, axis: int | None = None) -> None:
        if (box[1] - box[0]).min() > _NOTHING:
            self.colliders.append(Collider(box, density, axis))

    def box(
        self, box: Array, slot: str, bevel: float = 0.001, solid: bool = True, density: float | None = None
    ) -> None:
        if (box[1] - box[0]).min() < _NOTHING:
            return
        if self.is_pierced and not self.is_free(box):
            with nullcontext() if solid else self.for_show():
                self.carved(box, slot, max(bevel, _NOTHING), density=density)
            return
        for piece in [box] if self.is_free(box) else boxes.subtract(box[None], self.keep_out, _SLIVER):
            self.boards.append(Board(piece, bevel, slot))
            if solid:
                self.collide(piece, density or self.materials[slot].density)

    def trim(self, pieces: Array, slot: str, bevel: float = 0.0, checked: bool = True) -> None:
        """Many small boxes at once, without colliders. If `checked`, those that reach into `keep_out` are left away."""
        kept = (pieces[:, 1] - pieces[:, 0]).min(1) > _NOTHING
        if checked and len(self.keep_out):
            kept &= ~boxes.meet(pieces[:, None], self.keep_out, _TOUCH).any(1)
        self.boards += [Board(piece, bevel, slot) for piece in pieces[kept]]

    def turned(
        self, box: Array, axis: int, profile: Profile, slot: str, segments: int = 20, solid: bool = True
    ) -> None:
        if (box[1] - box[0]).min() > _NOTHING and self.is_free(box):
            self.shaped.append(Turned(box, axis, profile, segments, slot))
            if solid:
                self.collide(box, self.materials[slot].density, None if segments == SQUARE else axis)

    def tube(
        self, points: Array, radii: float | Array, axis: int, slot: str, wide: float = 1.0, solid: bool = True
    ) -> None:
        """A pipe with closed ends. It takes no notice of `keep_out`."""
        if len(points) < 2 or np.max(radii) < _NOTHING:
            return
        self.shaped.append(tube := Tube(points, np.broadcast_to(radii, len(points)), axis, wide, slot))
        outline, start = rings(tube, SQUARE), 0
        is_long = np.linalg.norm(np.diff(points, axis=0), axis=1) > 2 * tube.radii[1:]
        for end in range(1, len(points) if solid else 0):
            if end - start == _STEPS_A_COLLIDER or end == len(points) - 1 or is_long[end - 1 : end + 1].any():
                self.collide(boxes.around(outline[start : end + 1]), self.materials[slot].density / 2)
                start = end

    def carved(
        self, box: Array, slot: str, radius: float, cavities: Array = NO_BOXES, lining: str | None = None,
        density: float | None = None, bores: Sequence[Array] = (),
    ) -> None:  # fmt: skip
        """A box with rounded edges less its cavities, whose walls get the material `lining`."""
        if (box[1] - box[0]).min() < _SLIVER:
            return
        holes = np.concatenate([cavities, self.keep_out])
        holes = holes[boxes.meet(holes, box, _TOUCH) & (boxes.volume(holes) > 0)]
        within = (boxes.beyond(holes[:, None], holes) <= 0).all((2, 3))
        holes = holes[~np.tril(within, -1).any(1)]  # one that lies in an earlier one cuts nothing
        lined = boxes.grown(np.concatenate([cavities, blocks(bores)]), _TOUCH)
        self.shaped.append(Carved(box, radius, holes, blocks(bores), slot, lined, lining))
        for piece in boxes.subtract(box[None], np.concatenate([holes, blocks(bores)]), _SLIVER):
            self.collide(piece, density or self.materials[slot].density)

    def lofted(self, rings: Array, slot: str, holes: Array = NO_BOXES) -> None:
        """It gets no colliders."""
        holes = np.concatenate([holes, self.keep_out])
        cutting = boxes.meet(holes, boxes.around(rings), _TOUCH) & (boxes.volume(holes) > 0)
        self.lofts.append(Lofted(rings, holes[cutting], slot))

    def frame(self, box: Array, width: float, slot: str, bevel: float = 0.001, density: float | None = None) -> Array:
        """Two stiles and two rails. Returns the opening."""
        opening = inset(box, width)
        for side in (0, 1):
            self.box(along(box, 0, *sorted((box[side, 0], opening[side, 0]))), slot, bevel, density=density)
            self.box(along(opening, 2, *sorted((box[side, 2], opening[side, 2]))), slot, bevel, density=density)
        return opening
