"""Makes a sampled door or window exact. The sample decides its arrangement, proportions and ways of opening."""

from itertools import pairwise

import numpy as np

from ...asset import boxes
from ...asset.boxes import along
from ...asset.faces import ACROSS, INWARD, LEFT, LOWER, RIGHT, UP, Edge
from ...asset.layout import FIXED, PRISMATIC, REVOLUTE, Array, Layout
from ..arrangement import fit_grid
from ..construction import Casework
from ..labels import DOOR, HANDLE, LEVER, Role, playing
from ..mechanism import AXES
from ..settle import fit_settled, follow, put, set_joint, yield_label
from ..structure import Structure
from .cells import EDGES, Cells, gridded
from .framing import GAP, KNUCKLE, PLANE, STOP, TRACK, Framing, folded, is_leaf, leaves_on, opposite, other_axis
from .grips import SEAT, THROW, Gripped, fit_grips, is_bolt
from .mechanisms import MECHANISMS, choices_at

CONSTRUCTION = Casework(of_boards=False, wall=0.03, back=0.0, door_lap=0.0, mechanisms=MECHANISMS)
_SWING, _FOLD, _TILT = 90.0, 80.0, 75.0  # degrees
_SLIDE = (0.75, 0.88)  # of a leaf's length
_OUT_OF_POCKET = 0.13  # so much of a leaf stays in the opening, with its grip
_SMALL = 0.4  # a smaller leaf's move is measured against this size
_NEAR_FLOOR = 0.3
_AROUND_GRIP, _AROUND_DOOR_GRIP, _DOOR_HUB = 0.01, 0.03, 0.028  # that a free leaf leaves around pinned ones
_AT_HAND = (0.7, 1.4)  # the heights above the floor of a door's grips
_UNDER_LEAF = 0.007
_LEDGE_SHARE = 0.125  # of the depth: a shallow frame has a thin architrave


def fit(framing: Framing, layout: Layout, pins: Layout) -> float:
    if not pins.boxed[playing(layout, Role.CARCASS, Role.DOOR)].any():
        _to_real_size(framing, layout, pins)
    yield_label(layout, pins, DOOR, HANDLE, np.flatnonzero(layout.parent >= 0))
    for index in layout.children(layout.root):
        if pins.joint[index] < 0 and {DOOR.name, LEVER.name} & set(pins.label[layout.children(index)]):
            layout.joint[index] = REVOLUTE

    def hang(own: Layout, held: Layout) -> float:
        return _Hanging(own, held, framing.within(own.box[own.root])).hang() if own.count > 1 else 0.0

    return fit_settled(layout, pins, choices_at, hang)


def _to_real_size(framing: Framing, layout: Layout, pins: Layout) -> None:
    """Small pinned parts say little of the whole: it has a usual size, and a door stands on a floor that is near."""
    stretch = np.where(np.isnan(pins.size), np.clip(layout.size, *framing.sizes) / layout.size, 1)
    fixed = np.array([*layout.centre[layout.root, :UP], layout.box[layout.root, 0, UP]])
    heights = pins.centre[pins.boxed, UP]
    at_hand = len(heights) > 0 and bool(((heights > _AT_HAND[0]) & (heights < _AT_HAND[1])).all())
    on_floor = framing.is_doorway and (at_hand or abs(fixed[UP]) < _NEAR_FLOOR)
    shift = fixed - stretch * fixed - AXES[UP] * fixed * on_floor
    layout.box, layout.origin = layout.box * stretch + shift, layout.origin * stretch + shift
    layout.box[pins.boxed], layout.origin[pins.pivoted] = pins.box[pins.boxed], pins.origin[pins.pivoted]


class _Hanging:
    def __init__(self, layout: Layout, pins: Layout, framing: Framing) -> None:
        self.layout, self.pins, self.framing = layout, pins, framing
        self.frame, self.leaves = layout.box[layout.root], leaves_on(layout, layout.root)
        self.all_leaves = [index for index in range(layout.count) if is_leaf(layout, index)]
        self.pinned = [index for index in self.all_leaves if pins.boxed[index]]
        self.hinges = Structure(layout, CONSTRUCTION, pins).hinges
        for index in self.hinges:
            if not (pins.aimed[index] or pins.pivoted[index]):
                self.hinges[index] = self._free_hinge(index)

    def _held(self, index: int) -> list[int]:
        """The grips and latches on a leaf whose boxes are pinned."""
        return [i for i in self.layout.children(index) if self.pins.boxed[i] and not is_leaf(self.layout, i)]

    def _free_hinge(self, index: int) -> Edge:
        """As sampled, but away from pinned grips, and upright for a door or for leaves that fold."""
        layout, hinge, held = self.layout, self.hinges[index], self._held(index)
        must_stand = self.framing.is_doorway or bool(leaves_on(layout, index))
        if held:
            width, _, height = layout.extent[held[0]]
            axis = ACROSS if must_stand or height > width else UP if width > height else hinge.axis
            return Edge(int(layout.centre[held, axis].mean() < layout.centre[index, axis]), axis)
        if must_stand and hinge.axis == UP:
            return Edge(int(layout.origin[index, ACROSS] > layout.centre[index, ACROSS]), ACROSS)
        return hinge

    def _thickness(self) -> float:
        """That between pinned grips on both faces of a leaf, or else the sampled one."""
        layout = self.layout
        for index in self.all_leaves:
            spans = layout.box[[grip for grip in self._held(index) if not is_bolt(layout, grip)], :, INWARD]
            if len(spans) and (between := spans[:, 0].max() - spans[:, 1].min() - 2 * SEAT) > STOP:
                return float(between)
        return float(np.clip(layout.extent[self.all_leaves, INWARD].mean(), *self.framing.thickness))

    def hang(self) -> float:
        """Returns how odd the result is."""
        layout, pins, sampled = self.layout, self.pins, self.layout.box[self.all_leaves]
        self.thickness = self._thickness()
        cells = self._cells()
        self._deepen(cells)
        for index in self.leaves:
            near = self.surface + (self.thickness + TRACK) * (index in cells.rear)
            box = along(cells.places[index] + cells.margins(index, self.thickness), INWARD, near, near + self.thickness)
            self._share(index, np.array([box[0], box.max(0)]))
        self._meet_pins()
        gripped: list[Gripped] = []
        for index in self.leaves:
            gripped += self._hinge(index) if index in self.hinges else [self._track(index, cells)]
        if not pins.boxed[layout.root]:
            self._enclose()
        fit_grips(layout, pins, self.framing, gripped)
        moves = np.abs(layout.box[self.all_leaves] - sampled).max(1) / np.maximum(sampled[:, 1] - sampled[:, 0], _SMALL)
        return float(moves[:, PLANE].max()) + sum(self._is_odd(index, cells) for index in self.leaves)

    def _is_odd(self, index: int, cells: Cells) -> bool:
        """Whether a leaf slides into the wall though it is not alone, or is one of two that do not make a pair."""
        if self.pins.aimed[index] or self.pins.pivoted[index]:
            return False
        if index in cells.leading:
            return index not in cells.passes and len(self.leaves) > 1
        hinge = self.hinges.get(index)
        is_one_of_two = hinge in (LEFT, RIGHT) and len(self.leaves) == 2
        return bool(hinge and is_one_of_two and cells.mate(index, hinge) in self.hinges)

    def _cells(self) -> Cells:
        """Pinned leaves decide the lines that they lie on, and the frame follows them if it is free to."""
        layout, pins, framing = self.layout, self.pins, self.framing
        beyond = -boxes.beyond(boxes.around(layout.box[self.all_leaves]), self.frame)
        border = float(np.clip(np.median([*beyond[:, ACROSS], beyond[1, UP]]), *framing.border))
        self.borders = np.array([[1, 0, 1], [-1, 0, -1]]) * border
        self.borders[LOWER] = _UNDER_LEAF if framing.is_doorway else border + framing.sill
        outline = self.frame + self.borders
        grid = gridded(layout, outline)
        cells = Cells(layout, pins, framing, outline, fit_grid(grid, outline), self.hinges)
        if not (held := [index for index in self.leaves if pins.boxed[folded(layout, index)].all()]):
            return cells
        grid.box[held] -= [cells.margins(index, self.thickness) for index in held]
        shifts = np.zeros((2, 3))
        for edge in EDGES:
            if ends := [grid.box[index][edge] for index in held if cells.is_outer(index, edge)]:
                shifts[edge] = (max if edge.side else min)(ends) - outline[edge]
        if not pins.boxed[layout.root]:
            self.frame += np.where(np.isnan(pins.size), shifts, shifts.sum(0) / np.maximum((shifts != 0).sum(0), 1))
        outline = np.where(shifts != 0, outline + shifts, self.frame + self.borders)
        places = fit_grid(grid, outline, np.isin(range(layout.count), held))
        return Cells(layout, pins, framing, outline, places, self.hinges)

    def _deepen(self, cells: Cells) -> None:
        """Settle the leaves' thickness and the plane of the front track."""
        layout, framing, depth = self.layout, self.framing, float(np.ptp(self.frame[:, INWARD]))
        tracks, least = 1 + bool(cells.rear), min(framing.ledge[0], _LEDGE_SHARE * depth)
        self.thickness = max(min(self.thickness, (depth - 2 * least - TRACK * (tracks - 1)) / tracks), least)
        room = depth - tracks * (self.thickness + TRACK) + TRACK
        sampled = layout.box[self.leaves, 0, INWARD].min() - self.frame[0, INWARD]
        ledge = min(float(np.clip(sampled, *framing.ledge)), max(room - framing.ledge[0], least))
        is_central = framing.is_doorway and len(cells.leading) and not self.hinges
        self.surface = self.frame[0, INWARD] + (room / 2 if is_central else ledge)
        if self.pinned:
            first = min(self.pinned, key=lambda index: layout.box[index, 0, INWARD])
            self.thickness = float(layout.extent[first, INWARD])
            surface = layout.box[first, 0, INWARD] - (self.thickness + TRACK) * (first in cells.rear)
            if not self.pins.boxed[layout.root]:
                self.frame[:, INWARD] += surface - self.surface
            self.surface = surface

    def _share(self, index: int, box: Array) -> None:
        """Leaves that fold share their place equally."""
        chain, hinge = folded(self.layout, index), self.hinges.get(index, Edge(0, ACROSS))
        step = hinge.inward * (np.ptp(box[:, hinge.axis]) + GAP) / len(chain)
        for order, leaf in enumerate(chain):
            start = box[hinge] + order * step
            put(self.layout, self.pins, leaf, along(box, hinge.axis, start, start + step - hinge.inward * GAP))

    def _under_grips(self, index: int) -> tuple[Array, list[float]]:
        """A leaf's box, grown to lie under its pinned grips and latches, and where each would have its front."""
        layout, pins = self.layout, self.pins
        is_door = self.framing.is_doorway and index in self.hinges and not leaves_on(layout, index)
        margin = _AROUND_DOOR_GRIP if is_door else _AROUND_GRIP + STOP / 2 * self.framing.is_doorway
        covered, fronts = [layout.box[index]], list[float]()
        for child in (child for child in layout.children(index) if not is_leaf(layout, child)):
            near, far = pins.box[child, :, INWARD]
            if pins.boxed[child] and is_bolt(layout, child):
                covered.append(boxes.grown(pins.box[child], -np.minimum(THROW, pins.extent[child] / 2)))
                fronts.append((near + far - self.thickness) / 2)
            elif pins.boxed[child]:
                covered.append(boxes.grown(pins.box[child], margin))
                is_behind = near + far > layout.box[index, :, INWARD].sum()
                fronts.insert(0, near - SEAT - self.thickness if is_behind else far + SEAT)
            elif is_door and pins.pivoted[child] and layout.joint[child] not in (FIXED, PRISMATIC):
                covered.append(boxes.grown(pins.origin[[child, child]], margin + _DOOR_HUB))
        return boxes.around(np.array(covered)), fronts

    def _misses(self, index: int) -> Array:
        """How far each side of a free leaf must move to suit its pinned grips and hinges, and what it folds with."""
        layout, pins, (box, fronts) = self.layout, self.pins, self._under_grips(index)
        chain = next(chain for leaf in self.leaves if index in (chain := folded(layout, leaf)))
        if hinge := self.hinges.get(chain[0]):
            order, along_edge = chain.index(index), other_axis(hinge)
            for bolt in (child for child in self._held(index) if is_bolt(layout, child)):
                box[opposite(hinge)] = pins.box[bolt][opposite(hinge)] - hinge.inward * THROW
            for edge, fold, beside in ((hinge, order, order - 1), (opposite(hinge), order + 1, order + 1)):
                if fold < len(chain) and pins.pivoted[chain[fold]]:
                    box[edge] = pins.origin[chain[fold], edge.axis] + edge.inward * GAP / 2
                    fronts.append(
                        pins.origin[chain[fold], INWARD] - (self.thickness * (fold % 2) if fold else -KNUCKLE)
                    )
                if 0 <= beside < len(chain) and pins.boxed[chain[beside]]:
                    other = pins.box[chain[beside]]
                    box[edge], box[:, along_edge] = other[opposite(edge)] + edge.inward * GAP, other[:, along_edge]
        found = box - layout.box[index]
        found[:, INWARD] = fronts[0] - layout.box[index, 0, INWARD] if fronts else 0.0
        return found

    def _meet_pins(self) -> None:
        """The whole moves to the first such pin if it can; leaves change for the others."""
        layout, free = self.layout, [index for index in self.all_leaves if not self.pins.boxed[index]]
        if not self.pinned and not self.pins.boxed[layout.root]:
            moves = next((misses for index in free if (misses := self._misses(index)).any()), np.zeros((2, 3)))
            layout.box[[layout.root, *self.all_leaves]] += moves.sum(0) / np.maximum((moves != 0).sum(0), 1)
        for index in free:
            layout.box[index] = np.sort(layout.box[index] + self._misses(index), 0)

    def _hinge(self, index: int) -> list[Gripped]:
        layout, pins, hinge, chain = self.layout, self.pins, self.hinges[index], folded(self.layout, index)
        turn = -hinge.inward * (AXES[UP] if hinge.axis == ACROSS else -AXES[ACROSS])
        swing = _SWING if hinge.axis == ACROSS else _TILT
        origin = layout.centre[index]
        origin[[hinge.axis, INWARD]] = layout.box[index][hinge] - hinge.inward * GAP / 2, layout.box[index, 0, INWARD]
        set_joint(layout, pins, index, turn, origin - KNUCKLE * AXES[INWARD], _FOLD if len(chain) > 1 else swing)
        for order, (before, leaf) in enumerate(pairwise(chain), 1):  # they fold back to back, then face to face
            origin = layout.centre[leaf]
            origin[hinge.axis] = (layout.box[leaf][hinge] + layout.box[before][opposite(hinge)]) / 2
            origin[INWARD] = layout.box[leaf, order % 2, INWARD]
            set_joint(layout, pins, leaf, turn * (-1) ** order, origin, 2 * _FOLD)
            follow(layout, pins, leaf, index, 2.0)
        if len(chain) > 1:
            return [Gripped(leaf, hinge if order % 2 else opposite(hinge)) for order, leaf in enumerate(chain)]
        return [Gripped(index, opposite(hinge), swings=True)]

    def _track(self, index: int, cells: Cells) -> Gripped:
        layout, edge = self.layout, cells.leading.get(index)
        if edge is None:
            return Gripped(index, Edge(1, ACROSS), is_tight=index in cells.rear)
        length, passed = float(layout.extent[index, edge.axis]), cells.passes.get(index)
        travel = min(float(np.clip(abs(layout.travel[index]), *np.multiply(_SLIDE, length))), length - _OUT_OF_POCKET)
        if passed is not None:
            travel = min(travel, np.ptp(cells.places[passed][:, edge.axis]) / len(cells.passed_by(passed)) - 2 * TRACK)
        set_joint(layout, self.pins, index, -edge.inward * AXES[edge.axis], layout.centre[index], max(travel, 0))
        return Gripped(index, opposite(edge), is_tight=index in cells.rear or passed is None)

    def _enclose(self) -> None:
        """A frame grows, where its size is free, to hold leaves that pins have moved."""
        held, free = boxes.around(self.layout.box[self.all_leaves]), np.isnan(self.pins.size)
        least = self.borders + GAP * np.sign(self.borders)
        self.frame[:, free] = boxes.around(np.array([self.frame, held - least]))[:, free]
