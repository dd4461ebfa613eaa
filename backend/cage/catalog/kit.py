"""Collects what one part is made of: its solids, which `meshes` turns into triangles, and its colliders."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..asset import boxes
from ..asset.boxes import along, blocks, inset
from ..asset.layout import Array
from ..asset.mesh import Collider, Material
from .style import Style

Profile = tuple[tuple[float, float], ...]  # (radius, position along the axis), both from 0 to 1
ROD: Profile = ((0, 0), (1, 0), (1, 1), (0, 1))
DISC: Profile = ((0, 0), (0.9, 0), (1, 0.15), (1, 1), (0, 1))
SQUARE = 4  # segments: such a turned solid has flat sides
NO_BOXES = np.zeros((0, 2, 3))
_SLIVER, _NOTHING, _TOUCH = 0.0012, 1e-4, 1e-6


class Look(NamedTuple):
    style: Style
    materials: dict[str, Material]  # by slot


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


class Kit:
    """Nothing that is added reaches into `keep_out`: boxes are cut around it, and turned shapes are left away."""

    def __init__(self, look: Look, keep_out: Array = NO_BOXES) -> None:
        self.style, self.materials, self.keep_out = look.style, look.materials, keep_out
        self.boards: list[Board] = []
        self.shaped: list[Turned | Carved] = []
        self.colliders: list[Collider] = []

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
        for piece in [box] if self.is_free(box) else boxes.subtract(box[None], self.keep_out, _SLIVER):
            self.boards.append(Board(piece, bevel, slot))
            if solid:
                self.collide(piece, density or self.materials[slot].density)

    def turned(
        self, box: Array, axis: int, profile: Profile, slot: str, segments: int = 20, solid: bool = True
    ) -> None:
        if (box[1] - box[0]).min() > _NOTHING and self.is_free(box):
            self.shaped.append(Turned(box, axis, profile, segments, slot))
            if solid:
                self.collide(box, self.materials[slot].density, None if segments == SQUARE else axis)

    def carved(
        self, box: Array, slot: str, radius: float, cavities: Array = NO_BOXES, lining: str | None = None,
        density: float | None = None, bores: Sequence[Array] = (),
    ) -> None:  # fmt: skip
        """A box with rounded edges less its cavities, whose walls get the material `lining`."""
        if (box[1] - box[0]).min() < _SLIVER:
            return
        holes = np.concatenate([cavities, self.keep_out])
        holes = holes[boxes.meet(holes, box, _TOUCH) & (boxes.volume(holes) > 0)]
        lined = boxes.grown(np.concatenate([cavities, blocks(bores)]), _TOUCH)
        self.shaped.append(Carved(box, radius, holes, blocks(bores), slot, lined, lining))
        for piece in boxes.subtract(box[None], np.concatenate([holes, blocks(bores)]), _SLIVER):
            self.collide(piece, density or self.materials[slot].density)

    def frame(self, box: Array, width: float, slot: str, bevel: float = 0.001, density: float | None = None) -> Array:
        """Two stiles and two rails. Returns the opening."""
        opening = inset(box, width)
        for side in (0, 1):
            self.box(along(box, 0, *sorted((box[side, 0], opening[side, 0]))), slot, bevel, density=density)
            self.box(along(opening, 2, *sorted((box[side, 2], opening[side, 2]))), slot, bevel, density=density)
        return opening
