"""Collects the solids of one part into meshes and colliders."""

from collections.abc import Sequence

import numpy as np

from ..asset import boxes
from ..asset.layout import Array
from ..asset.mesh import Collider, Mesh, Shape, from_corners, merged
from . import solids
from .solids import Profile
from .styles import Look

ROD: Profile = ((0, 0), (1, 0), (1, 1), (0, 1))
DISC: Profile = ((0, 0), (0.9, 0), (1, 0.15), (1, 1), (0, 1))
NO_BOXES = np.zeros((0, 2, 3))
SLIVER = 0.0012


def span(x0: float, x1: float, y0: float, y1: float, z0: float, z1: float) -> Array:
    return np.array([[x0, y0, z0], [x1, y1, z1]])


def along(box: Array, axis: int, low: float, high: float) -> Array:
    """The box with other bounds on one axis."""
    result = box.copy()
    result[:, axis] = low, high
    return result


def inset(box: Array, across: float, up: float | None = None) -> Array:
    """The box made smaller on its face, by at most a third from each side."""
    size = box[1] - box[0]
    return boxes.grown(box, -np.minimum([across, 0, across if up is None else up], size / 3))


def blocks(found: Sequence[Array]) -> Array:
    return np.reshape(found, (-1, 2, 3))


class Kit:
    """Nothing that is added reaches into `keep_out`: boxes are cut around it, and turned shapes are left away."""

    def __init__(self, look: Look, keep_out: Array = NO_BOXES) -> None:
        self.look, self.style, self.keep_out = look, look.style, keep_out
        self._boxes: dict[str, list[tuple[Array, float]]] = {}
        self._meshes: list[Mesh] = []
        self._colliders: list[Collider] = []

    def is_free(self, box: Array) -> bool:
        return not len(self.keep_out) or not boxes.meet(self.keep_out, box, 1e-6).any()

    def collide(self, box: Array, density: float, axis: int | None = None) -> None:
        if (box[1] - box[0]).min() > 1e-4:
            self._colliders.append(Collider(box, density, axis))

    def box(
        self, box: Array, slot: str, bevel: float = 0.001, solid: bool = True, density: float | None = None
    ) -> None:
        if (box[1] - box[0]).min() < 1e-4:
            return
        for piece in [box] if self.is_free(box) else boxes.subtract(box[None], self.keep_out, SLIVER):
            self._boxes.setdefault(slot, []).append((piece, bevel))
            if solid:
                self.collide(piece, density or self.look.materials[slot].density)

    def turned(
        self, box: Array, axis: int, profile: Profile, slot: str, segments: int = 20, solid: bool = True
    ) -> None:
        if (box[1] - box[0]).min() > 1e-4 and self.is_free(box):
            material = self.look.materials[slot]
            self._meshes.append(solids.turned(box, axis, profile, segments, material))
            if solid:
                self.collide(box, material.density, None if segments == 4 else axis)

    def carved(
        self, box: Array, slot: str, radius: float, cavities: Array = NO_BOXES, lining: str | None = None,
        density: float | None = None, bores: Sequence[Array] = (),
    ) -> None:  # fmt: skip
        """A box with rounded edges less its cavities, whose walls get the material `lining`."""
        if (box[1] - box[0]).min() < SLIVER:
            return
        holes = np.concatenate([cavities, self.keep_out])
        holes = holes[boxes.meet(holes, box, 1e-6) & (boxes.volume(holes) > 0)]
        triangles, normals = solids.carved(box, radius, holes, bores)
        uv = solids.projected(triangles, np.repeat(normals.mean(1, keepdims=True), 3, 1), box[1] - box[0])
        walls, middle = boxes.grown(np.concatenate([cavities, blocks(bores)]), 1e-6), triangles.mean(1)[:, None]
        lined = ((middle > walls[:, 0]) & (middle < walls[:, 1])).all(2).any(1) & bool(lining)
        lined &= (np.abs(middle - box) > 1e-6).all((1, 2))  # the outside is never lined, even between holes
        for rows, name in ((~lined, slot), (lined, lining)):
            if name and rows.any():
                self._meshes.append(from_corners(triangles[rows], normals[rows], uv[rows], self.look.materials[name]))
        for piece in boxes.subtract(box[None], np.concatenate([holes, blocks(bores)]), SLIVER):
            self.collide(piece, density or self.look.materials[slot].density)

    def frame(self, box: Array, width: float, slot: str, bevel: float = 0.001, density: float | None = None) -> Array:
        """Two stiles and two rails. Returns the opening."""
        opening = inset(box, width)
        for side in (0, 1):
            self.box(along(box, 0, *sorted((box[side, 0], opening[side, 0]))), slot, bevel, density=density)
            self.box(along(opening, 2, *sorted((box[side, 2], opening[side, 2]))), slot, bevel, density=density)
        return opening

    def shape(self) -> Shape:
        meshes = [
            solids.bevelled(
                blocks([box for box, _ in group]), np.array([bevel for _, bevel in group]), self.look.materials[slot]
            )
            for slot, group in self._boxes.items()
        ]
        return Shape(merged(meshes + self._meshes), tuple(self._colliders))
