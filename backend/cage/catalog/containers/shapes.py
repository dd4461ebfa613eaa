"""Rounded shells, and a way to build on any side as if it were the front."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, grown
from ...asset.faces import FRONT, UP, Face
from ...asset.layout import Array
from ...asset.types import Span
from ..kit import NO_BOXES, ROD, Kit, Profile

Inset = float | tuple[float, ...] | Array  # from all sides, or across and in depth
Section = Sequence[tuple[Inset, float]]  # insets with their heights: up the outside, and down the inside
SKIN = 0.003
_MOST_INSET, _LEAST_RADIUS, _WIDE_CORNER = 0.49, 0.0004, 0.03
_STEPS = (4, 10)  # in a tight and in a wide corner
_STAIRS = np.radians([22.0, 45.0, 68.0])  # where the colliders of a round wall touch it
_ROUNDISH, _SLIVER = 0.3, 0.001


def shrunk(box: Array, inset: Inset) -> Array:
    """The box with a smaller outline."""
    by = np.minimum(np.broadcast_to(inset, 2), _MOST_INSET * np.ptp(box, 0)[:UP])
    return grown(box, -np.array([*by, 0.0]))


def ring(box: Array, radius: float, z: float, steps: int) -> Array:
    """The outline of a box with rounded corners, at a height."""
    half = np.ptp(box, 0)[:UP] / 2
    radius = min(max(radius, _LEAST_RADIUS), 0.999 * half.min())
    angles = (np.arange(4)[:, None] + np.linspace(0, 1, steps + 1)) * np.pi / 2
    centres = box.mean(0)[:UP] + np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (half - radius)
    points = centres[:, None] + radius * np.stack([np.cos(angles), np.sin(angles)], -1)
    return np.column_stack([points.reshape(-1, 2), np.full(angles.size, z)])


def shell(box: Array, radius: float, section: Section, keeps_radius: bool = False) -> Array:
    """Rings around a box. Corners get tighter inwards, as those of an even wall do."""
    steps = _STEPS[int(radius > _WIDE_CORNER)]
    return np.array(
        [ring(shrunk(box, inset), radius - np.min(inset) * (not keeps_radius), z, steps) for inset, z in section]
    )


def eased(inset: float, z: float, across: float, up: float, steps: int = 4) -> list[tuple[Inset, float]]:
    """A quarter of an ellipse that leaves a wall at this inset and height, and turns level after `across` and `up`."""
    angles = np.linspace(0, np.pi / 2, steps + 1)
    return [(inset + across * (1 - np.cos(angle)), z + up * np.sin(angle)) for angle in angles]


def tub(box: Array, edge: float, floor: float, inset: float = 0.0, wall: float = SKIN) -> Section:
    """An open vessel as high as the box, whose lower edge is rounded by `edge` and whose inside ends at `floor`."""
    bottom, top = box[:, UP]
    edge, floor = min(edge, (top - bottom) / 2), min(floor, top - (top - bottom) / 8)
    rounding = max(edge - (floor - bottom), 0.0) + _LEAST_RADIUS
    inside = eased(inset + wall, floor + rounding, rounding, -rounding, 2)
    return [*eased(inset, bottom + edge, edge, -edge)[::-1], (inset, top), (inset + wall, top), *inside]


def cap(box: Array, shoulder: Span, inset: float = 0.0, wall: float = SKIN) -> Section:
    """A hollow lid as high as the box, whose shoulder is rounded so far across and up."""
    (bottom, top), (across, up) = box[:, UP], shoulder
    wall, up = min(wall, (top - bottom) / 4), min(up, 0.7 * (top - bottom))
    inside = eased(inset + wall, top - up - wall / 2, across, up - wall / 2 if up > wall else -wall / 4)
    return [*inside[::-1], (inset + wall, bottom), (inset, bottom), *eased(inset, top - up, across, up, 6)]


def band(bottom: float, top: float, outer: float, inner: float) -> Section:
    """A hoop, which ends where it began."""
    ease = min((inner - outer) / 4, (top - bottom) / 4)
    return [
        (inner, bottom), (outer + ease, bottom), (outer, bottom + ease),
        (outer, top - ease), (outer + ease, top), (inner, top), (inner, bottom),
    ]  # fmt: skip


class Maker:
    """Adds to a kit in the frame of a face."""

    def __init__(self, kit: Kit, face: Face = FRONT) -> None:
        self.kit, self.face = kit, face

    def _axis(self, axis: int) -> int:
        return int(np.abs(self.face.frame[axis]).argmax())

    def box(self, box: Array, slot: str, bevel: float = 0.001) -> None:
        if (box[1] > box[0]).all():
            self.kit.box(self.face.world(box), slot, bevel, solid=False)

    def turned(self, box: Array, axis: int, slot: str, profile: Profile = ROD, segments: int = 16) -> None:
        if self.face.frame[axis].sum() < 0:
            profile = tuple((radius, 1 - at) for radius, at in reversed(profile))
        self.kit.turned(self.face.world(box), self._axis(axis), profile, slot, segments, solid=False)

    def tube(self, points: Array, radius: float, axis: int, slot: str) -> None:
        self.kit.tube(points @ self.face.frame, radius, self._axis(axis), slot, solid=False)

    def loft(self, rings: Array, slot: str, holes: Array = NO_BOXES) -> None:
        self.kit.lofted(rings @ self.face.frame, slot, self.face.world(holes))

    def shell(self, box: Array, radius: float, section: Section, slot: str, holes: Array = NO_BOXES) -> None:
        self.loft(shell(box, radius, section), slot, holes)

    def slab(self, box: Array, radius: float, slot: str, edge: float = _SLIVER, holes: Array = NO_BOXES) -> None:
        """A level plate with round corners and chamfered edges."""
        (bottom, top), edge = box[:, UP], min(edge, np.ptp(box, 0).min() / 3)
        if edge > 0 and (box[1] > box[0]).all():
            self.shell(box, radius, [(edge, bottom), (0, bottom + edge), (0, top - edge), (edge, top)], slot, holes)

    def collide(self, box: Array, density: float, axis: int | None = None) -> None:
        box = self.face.world(box)
        if axis is not None and self.kit.is_free(box):
            self.kit.collide(box, density, self._axis(axis))
        else:
            for piece in boxes.subtract(box[None], self.kit.keep_out, _SLIVER / 2):
                self.kit.collide(piece, density)

    def collide_level(self, box: Array, radius: float, density: float) -> None:
        """A floor or a lid: a disc if its outline is a circle."""
        half = np.ptp(box, 0)[:UP] / 2
        if radius > (1 - _ROUNDISH) * half.max():
            self.collide(shrunk(box, tuple(half - half.min())), density, UP)
        else:
            self.collide(box, density)

    def collide_walls(self, box: Array, radius: float, density: float) -> None:
        """Thin plates. Around wide corners they make stairs, so that one vessel fits in another."""
        half, middle = np.ptp(box, 0)[:UP] / 2, box.mean(0)[:UP]
        radius, skin = min(radius, half.min()), min(SKIN, half.min() / 4)
        steps = [half]
        if radius > 2 * _ROUNDISH * half.min():
            steps = [half - radius + radius * np.array([np.cos(angle), np.sin(angle)]) for angle in _STAIRS]
        for axis, sign in product((0, 1), (-1, 1)):
            ordered = steps[:: 1 - 2 * axis]
            ends = [0.0, *(step[1 - axis] for step in ordered)]
            for number, (step, (near, far)) in enumerate(zip(ordered, pairwise(ends), strict=True)):
                plate = along(box, axis, *sorted(middle[axis] + sign * (step[axis] - np.array([0, skin]))))
                for low, high in ((near - skin, far), (-far, skin - near)) if number else ((-far, far),):
                    self.collide(along(plate, 1 - axis, middle[1 - axis] + low, middle[1 - axis] + high), density)
