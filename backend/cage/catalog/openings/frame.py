"""The frame of a door or window: lining, mullions, stops, architraves, sill or threshold, hinges and strike plates."""

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks
from ...asset.faces import ACROSS, INWARD, LOWER, UP, Edge
from ...asset.fronts import OPEN, cells
from ...asset.layout import PRISMATIC, Array, Layout
from ..carcass import Carcass
from ..kit import Kit, Profile
from ..measures import PLAY
from ..mechanism import AXES
from ..stem import lathe
from .framing import GAP, KNUCKLE, STOP, Framing, folded, is_leaf, leaves_on, opposite, other_axis, swing_room
from .grips import is_bolt

_CASING, _REVEAL, _HORN = 0.016, 0.009, 0.012  # the architrave's thickness and set-back; the sill's overhang
_STOP_DEPTH, _THRESHOLD = 0.035, 0.006
_BAND = (0.3, 0.62)  # of an architrave's width that a raised band takes, and of its thickness that the rest has
_JOINED = 0.7  # of a mullion: leaves that are nearer share their opening
_SLIVER, _LEAST_VOID = 0.002, 0.1
_HINGE_RADIUS, _HINGE_LENGTH, _HINGE_PLACES, _THIRD_HINGE = 0.006, 0.1, (0.12, 0.88, 0.5), 1.5
_BARREL: Profile = ((0, 0), (0.7, 0), (1, 0.04), (1, 0.96), (0.7, 1), (0, 1))
_STRIKE = (0.0012, 0.022)  # its thickness, and how far it reaches beyond the latch


def way_of(layout: Layout, index: int) -> Array:
    """The box that a part takes as it slides, or else its own."""
    way = layout.direction[index] * layout.travel[index] if layout.joint[index] == PRISMATIC else np.zeros(3)
    return layout.box[index] + np.stack([np.minimum(way, 0), np.maximum(way, 0)])


def hinge_places(framing: Framing, leaf: Array, hinge: Edge) -> list[tuple[float, float]]:
    """Where each hinge begins and ends along its edge."""
    low, high = leaf[:, other_axis(hinge)].tolist()
    half = min(_HINGE_LENGTH * (1 if framing.is_doorway else 0.6), 0.15 * (high - low)) / 2
    middles = [low + share * (high - low) for share in _HINGE_PLACES[: 2 + (high - low > _THIRD_HINGE)]]
    return [(middle - half, middle + half) for middle in middles]


def build(framing: Framing, kit: Kit, carcass: Carcass) -> None:
    _Frame(framing.within(carcass.box), kit, carcass).build()


class _Frame:
    def __init__(self, framing: Framing, kit: Kit, carcass: Carcass) -> None:
        self.framing, self.kit, self.layout, self.box = framing, kit, carcass.layout, carcass.box
        self.leaves, self.hinges = leaves_on(carcass.layout, carcass.index), carcass.structure.hinges
        front, back = self.box[:, INWARD].tolist()
        self.casing = min(_CASING, (back - front) / 8)
        surface = self.layout.box[self.leaves, 0, INWARD].min() if self.leaves else (front + back) / 2
        near = front + self.casing
        near = near if framing.is_doorway else float(np.clip(surface, near, back - self.casing))
        self.lining = along(self.box, INWARD, near, back - self.casing * framing.is_doorway)
        if not framing.is_doorway:
            self.lining = boxes.inset(self.lining, min(_HORN, framing.border[0] / 4), 0)
            self.lining[LOWER] += framing.sill

    def build(self) -> None:
        kit, layout, openings = self.kit, self.layout, self._openings()
        self.bolts = [index for index in range(layout.count) if is_bolt(layout, index)]
        kit.keep_out = blocks([*map(self._room, self.leaves), *map(self._notch, self.bolts)])
        holes = np.concatenate([openings, self._voids(openings)])
        if self.framing.is_doorway:
            holes[holes[:, 0, UP] < self.box[0, UP] + 2 * STOP, 0, UP] = self.box[0, UP]
        holes[:, :, INWARD] = self.box[:, INWARD] + (-1, 1)
        for piece in boxes.subtract(self.lining[None], holes, _SLIVER):
            kit.box(piece, "body")
        for opening in openings:
            self._stops(opening)
        if len(holes):
            self._architraves(boxes.around(holes))
        self._sill(holes)
        kit.keep_out = blocks([])
        for index in set(self.leaves) & set(self.hinges):
            self._hinges(index)
        for index in self.bolts:
            self._strike(index)

    def _hole(self, index: int) -> Array:
        chain = folded(self.layout, index)
        leaf = boxes.around(self.layout.box[chain])
        hole = boxes.grown(leaf, GAP * (1 - AXES[INWARD]))
        if hinge := self.hinges.get(index):
            size, free = leaf[1] - leaf[0], opposite(hinge)
            hole[free] = leaf[free] - free.inward * swing_room(size[hinge.axis], size[INWARD], len(chain))
        return hole

    def _openings(self) -> Array:
        found, near = list[Array](), _JOINED * self.framing.mullion
        for hole in map(self._hole, self.leaves):
            while joined := [k for k, other in enumerate(found) if _shares(hole, other, near)]:
                hole = boxes.around(np.array([hole, found.pop(joined[0])]))
            found.append(hole)
        return blocks(found)

    def _voids(self, openings: Array) -> Array:
        """What is left open: the cells that were asked for so, or all of a frame that has no leaves."""
        grid, framing = self.layout.brief.grid, self.framing
        if self.leaves and not (grid and any(cell.word == OPEN for cell in cells(grid))):
            return blocks([])
        border = (-boxes.beyond(openings, self.box)[..., [0, 1, 1], [ACROSS, ACROSS, UP]]).min(
            initial=framing.border[1]
        )
        inner = boxes.inset(self.box, border)
        inner[LOWER] = self.box[LOWER] + (0 if framing.is_doorway else border + framing.sill)
        return boxes.subtract(inner[None], boxes.grown(openings, np.array([framing.mullion, 1, framing.mullion])), 0.01)

    def _room(self, index: int) -> Array:
        """What a leaf needs as it slides, with its flush pulls. A pocket door passes through the jamb."""
        return boxes.grown(way_of(self.layout, index), PLAY if self.layout.joint[index] != PRISMATIC else GAP / 2)

    def _notch(self, bolt: int) -> Array:
        """A latch's way into the jamb is open to the front, as a strike plate's ramp is."""
        room = boxes.grown(self.layout.box[bolt], GAP / 2 + _STRIKE[0])
        return along(room, INWARD, self.lining[0, INWARD] - PLAY, room[1, INWARD])

    def _surround(self, outer: Array, inner: Array, slot: str, bevel: float, has_bottom: bool) -> None:
        """Two uprights and a head, and perhaps a bottom."""
        for side in (0, 1):
            self.kit.box(along(outer, ACROSS, *sorted((outer[side, ACROSS], inner[side, ACROSS]))), slot, bevel)
            if side or has_bottom:
                rail = along(outer, UP, *sorted((outer[side, UP], inner[side, UP])))
                self.kit.box(along(rail, ACROSS, *inner[:, ACROSS]), slot, bevel)

    def _stops(self, opening: Array) -> None:
        """Behind the leaves, and where all of them slide, also in front."""
        (near, far), (front, back) = opening[:, INWARD], self.lining[:, INWARD]
        on_floor = self.framing.is_doorway and opening[0, UP] < self.box[0, UP] + 2 * STOP
        outer = along(opening, UP, self.box[0, UP], opening[1, UP]) if on_floor else opening
        spans = [(far + GAP / 2, min(far + _STOP_DEPTH, back))]
        if not any(boxes.meet(self.layout.box[index], opening) for index in self.hinges):
            spans.append((max(near - _STOP_DEPTH, front), near - GAP / 2))
        for span in spans:
            self._surround(along(outer, INWARD, *span), boxes.inset(outer, STOP), "body", 0.002, not on_floor)

    def _architraves(self, opening: Array) -> None:
        near, far = self.lining[:, INWARD]
        inner = np.clip(boxes.grown(opening, _REVEAL), *self.lining)
        is_moulded = self.kit.style.front != "slab"
        band = self.lining + _BAND[0] * (inner - self.lining) if is_moulded else self.lining
        for surface, out in [(near, -1), *[(far, 1)] * self.framing.is_doorway]:
            for outer, within, share in ((self.lining, band, 1.0), (band, inner, _BAND[1] if is_moulded else 1.0)):
                outer = along(outer, INWARD, *sorted((surface, surface + out * share * self.casing)))
                self._surround(along(outer, UP, self.lining[0, UP], outer[1, UP]), within, "body", 0.003, False)

    def _sill(self, holes: Array) -> None:
        floor = self.box[0, UP]
        if not self.framing.is_doorway:
            self.kit.box(along(self.box, UP, floor, floor + self.framing.sill), "top", 0.006)
        for hole in holes[holes[:, 0, UP] <= floor]:
            threshold = along(along(hole, INWARD, *self.lining[:, INWARD]), UP, floor, floor + _THRESHOLD)
            self.kit.box(threshold, "top", 0.003)

    def _hinges(self, index: int) -> None:
        """Their barrels, where the axis is clear of the leaf."""
        leaf, hinge, axis = self.layout.box[index], self.hinges[index], self.layout.origin[index]
        if not _HINGE_RADIUS < leaf[0, INWARD] - axis[INWARD] < 2 * KNUCKLE:
            return
        for ends in hinge_places(self.framing, leaf, hinge):
            start, end = (np.where(AXES[other_axis(hinge)], at, axis) for at in ends)
            lathe(self.kit, start, end, _HINGE_RADIUS, _BARREL, "handle", solid=False, segments=12)
            flap = end - hinge.inward * GAP * AXES[hinge.axis] + 2 * KNUCKLE * AXES[INWARD]
            self.kit.box(np.sort([start, flap], 0), "handle", 0.0003, solid=False)

    def _strike(self, bolt: int) -> None:
        """A plate on the jamb, around the notch of a latch that reaches into it."""
        layout, notch = self.layout, self._notch(bolt)
        beyond = boxes.beyond(layout.box[bolt], layout.box[layout.parent[bolt]])[:, ACROSS]
        if beyond.max() > GAP and is_leaf(layout, layout.parent[bolt]):
            edge = Edge(int(beyond.argmax()), ACROSS)
            jamb = self._hole(int(layout.parent[bolt]))[edge] + edge.inward * _STRIKE[0] / 3
            plate = along(boxes.grown(notch, np.array([0, 0, _STRIKE[1]])), ACROSS, *sorted((jamb, notch[edge])))
            plate[1, INWARD] += _STRIKE[1] / 4
            self.kit.keep_out = boxes.grown(notch, -_STRIKE[0] * np.array([1, 0, 1]))[None]
            self.kit.box(plate, "handle", 0.0003, solid=False)


def _shares(one: Array, other: Array, near: float) -> bool:
    """Whether two holes lie side by side with no mullion between."""
    shared = np.sort(np.delete(boxes.common(one, other), INWARD))
    return bool(shared[0] > -near and shared[1] > _LEAST_VOID / 2)
