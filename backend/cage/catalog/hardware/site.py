"""Where hardware goes: a front and its opening, in coordinates that suit the hardware."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...asset import boxes
from ...asset.faces import ACROSS, INWARD, UP, Edge, Face
from ...asset.layout import Array
from ..kit import Kit, Profile, Turned

MM = 0.001
ROOM = 0.0015  # between hardware and whatever it passes
_ON_EDGE, _SQUARE_AXIS, _RIGHT_ANGLE = 0.002, 0.9999, 90


def millimetres(*pieces: tuple[float, float, float, float, float, float]) -> Array:
    """Boxes, each given by its two bounds on one axis after another."""
    return MM * np.reshape(pieces, (-1, 3, 2)).swapaxes(1, 2)


def repeated(pieces: Array, offsets: Array) -> Array:
    """The boxes (B, 2, 3) at each of the offsets (N, 3)."""
    return (pieces + np.reshape(offsets, (-1, 1, 1, 3))).reshape(-1, 2, 3)


def row(axis: int, places: Array | list[float]) -> Array:
    """Offsets along one axis."""
    return np.multiply.outer(places, np.eye(3)[axis])


class Jig(NamedTuple):
    """Adds to a kit in other coordinates, whose `axes` are the asset's, perhaps swapped and reversed."""

    kit: Kit
    axes: Array
    origin: Array

    @staticmethod
    def on(kit: Kit, face: Face) -> "Jig":
        return Jig(kit, face.frame, np.zeros(3))

    def moved(self, axes: Array, origin: Array) -> "Jig":
        return Jig(self.kit, axes @ self.axes, origin @ self.axes + self.origin)

    def placed(self, pieces: Array) -> Array:
        return np.sort(pieces @ self.axes + self.origin, axis=-2)

    def is_free(self, box: Array) -> bool:
        return self.kit.is_free(self.placed(box))

    def boxes(self, pieces: Array, slot: str = "hardware", bevel: float = 0.0, checked: bool = True) -> None:
        pieces = np.reshape(pieces, (-1, 2, 3))
        self.kit.trim(self.placed(pieces[(pieces[:, 1] > pieces[:, 0]).all(1)]), slot, bevel, checked)

    def turned(
        self, pieces: Array, axis: int, profile: Profile, slot: str = "hardware", segments: int = 12,
        checked: bool = True,
    ) -> None:  # fmt: skip
        way = self.axes[axis]
        own = profile if way.sum() > 0 else tuple((radius, 1 - at) for radius, at in reversed(profile))
        for box in self.placed(np.reshape(pieces, (-1, 2, 3))):
            if not checked or self.kit.is_free(box):
                self.kit.shaped.append(Turned(box, int(np.abs(way).argmax()), own, segments, slot))

    def tube(self, points: Array, radius: float, axis: int, slot: str = "hardware", wide: float = 1.0) -> None:
        across = int(np.abs(self.axes[axis]).argmax())
        self.kit.tube(points @ self.axes + self.origin, radius, across, slot, wide, solid=False)


@dataclass(frozen=True)
class Site:
    """A front, seen from outside. `body` adds to its carcass, and `front` to the part itself."""

    body: Jig
    front: Jig
    design: str
    edge: Edge | None  # that it turns on
    folds: bool
    gap: float  # around it
    panel: Array
    opening: Array  # its own share of the cavity
    cavity: Array
    carcass: Array
    tub: Array | None
    others: Array  # the boxes of the carcass's other parts, with their rails
    ways: Array  # the same parts, drawn out along their slides
    direction: Array  # in which it opens
    pivot: Array
    travel: float

    def seen_from(self, edge: Edge) -> "Site":
        """With x from an edge of the front towards the opposite one, y from its back, and z along that edge."""
        axes = np.eye(3)[[edge.axis, INWARD, ACROSS + UP - edge.axis]] * [[edge.inward], [1], [1]]
        origin = np.zeros(3)
        origin[edge.axis], origin[INWARD] = self.panel[edge], self.panel[1, INWARD]
        whole = np.concatenate([[self.panel, self.opening, self.cavity, self.carcass], self.others, self.ways])
        panel, opening, cavity, carcass = (seen := np.sort((whole - origin) @ axes.T, axis=-2))[:4]
        others, ways = seen[4:].reshape(2, -1, 2, 3)
        return replace(
            self, body=self.body.moved(axes, origin), front=self.front.moved(axes, origin), panel=panel,
            opening=opening, cavity=cavity, carcass=carcass, others=others, ways=ways,
            direction=axes @ self.direction * np.linalg.det(axes), pivot=axes @ (self.pivot - origin),
        )  # fmt: skip

    @cached_property
    def swing(self) -> "Swing | None":
        """If it opens outwards, about an axis that lies in its edge."""
        if self.edge is None or self.tub is not None:
            return None
        site = self.seen_from(self.edge)
        in_edge = abs(site.pivot[ACROSS]) < _ON_EDGE and site.panel[0, INWARD] - _ON_EDGE < site.pivot[INWARD] < 0
        return Swing(site) if in_edge and site.direction[UP] < -_SQUARE_AXIS else None


class Swing(NamedTuple):
    """What a hinged front can carry on its back. The site is seen from the hinge edge."""

    site: Site

    def reach(self, depth: float) -> float:
        """How far from the hinge a thing of this depth may end, and still pass the far side of the opening."""
        site, lead = self.site, -self.site.pivot[INWARD]
        radius = min(np.hypot(site.opening[1, ACROSS], lead), site.panel[1, ACROSS]) - ROOM
        return float(np.sqrt(max(radius**2 - (lead + depth) ** 2, 0)))

    def depth(self, low: float, high: float, reach: float = np.inf) -> float:
        """How deep it may be between two places along the hinge: before what is inside, and beside what slides out."""
        site = self.site
        reach, lead = min(reach, site.panel[1, ACROSS]), -site.pivot[INWARD]
        behind = boxes.span(0, site.panel[1, ACROSS], 0, np.inf, low - ROOM, high + ROOM)
        within = boxes.meet(site.others, behind)
        leaning = reach * np.cos(np.radians(min(site.travel, _RIGHT_ANGLE)))
        near = site.others[within & (site.others[:, 0, ACROSS] < np.hypot(reach, lead) + reach), 0, INWARD]
        beside = site.ways[within & (site.ways[:, 0, INWARD] < 0), 0, ACROSS] - lead - leaning
        return float(np.concatenate([near, beside]).min(initial=site.cavity[1, INWARD])) - ROOM

    def inside(self, margin: float, depth: float) -> Array:
        """The largest box of this depth on its back, less a margin."""
        (left, _, low), (_, _, high) = self.site.opening
        return boxes.span(max(left, 0) + margin, self.reach(depth) - margin, 0, depth, low + margin, high - margin)
