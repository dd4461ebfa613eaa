"""One carcass as its builder sees it: what it holds, the cavities that it needs, and where it must not be."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..asset import boxes
from ..asset.boxes import along, blocks
from ..asset.faces import FRONT, INWARD, UP
from ..asset.kinematics import motion
from ..asset.layout import FIXED, REVOLUTE, Array, slides
from ..asset.types import NONE, WALL
from .arrangement import Arrangement
from .labels import Role
from .measures import CLEARANCE, LEAST_FOOT, PLAY, TALLEST_LEGS, plinth_height
from .structure import Bay, Structure

THROUGH = 0.01  # a hole reaches this far past the surface that it opens
_QUARTER, _QUARTER_STEPS = 90, 31  # a swing is covered by one box for each quarter of a turn
_UNDER_A_LID = 0.25  # of the height, where there are shelves too


class Cavity(NamedTuple):
    """The hollow of a bay. `box` is in the frame of its face, and starts at the fronts' backs."""

    bay: Bay
    box: Array


def is_frame(box: Array, children: Array, all_carcasses: bool) -> bool:
    """Whether a carcass only gathers other carcasses, whose boxes are `children`, and so has no body of its own."""
    centres = children.mean(1)
    return all_carcasses and not ((centres < box[0]) | (centres > box[1])).any()


class Carcass:
    """The layout has the size of real furniture."""

    def __init__(self, structure: Structure, index: int) -> None:
        self.structure, self.layout, self.index = structure, structure.layout, index
        self.box, members = self.layout.box[index], structure.members
        self.children = self.layout.children(index)
        self.fronts = [i for i in structure.fronts if members[i].carcass == index]
        self.doors = [i for i in self.fronts if members[i].flat]
        self.hidden = [i for i in structure.hidden if members[i].carcass == index]
        self.boards = [i for i in structure.boards if members[i].carcass == index]
        self.shelf_count = len(self.boards)  # with any, a lid covers only its upper part
        self.wheels = [i for i in self.children if members[i].role is Role.SUPPORT]
        self.units = [i for i in self.children if members[i].role is Role.CARCASS]
        outside = [i for i in self.units if not boxes.meet(self.layout.box[i], self.box, CLEARANCE)]
        others = self.fronts + self.hidden + self.boards + self.wheels + outside
        self.controls = [i for i in self.children if i not in others]
        self.faces = {members[i].face for i in self.children}
        self.support = self.layout.brief.made.support
        self.round_fronts: Collection[int] = ()  # the doors whose design is round, once designs are chosen
        self.designs: dict[int, str] = {}  # of its built-in fronts, once they are chosen

    @property
    def is_frame(self) -> bool:
        return bool(self.units) and is_frame(self.box, self.layout.box[self.units], self.units == self.children)

    @property
    def needs_feet(self) -> bool:
        """Not on wheels or a wall, and not on or above another carcass."""
        floor = self.layout.box[self.structure.carcasses, 0, UP].min()
        return not self.wheels and self.support not in (WALL, NONE) and bool(self.box[0, UP] < floor + CLEARANCE)

    def on_front(self, parts: list[int]) -> Array:
        """The boxes of those of the parts that face the front."""
        return blocks([self.layout.box[i] for i in parts if self.structure.members[i].face == FRONT])

    @property
    def footroom(self) -> float:
        """The height below the lowest thing on its sides."""
        parts = [i for i in self.fronts + self.controls if self.structure.members[i].face.axis != UP]
        return float(self.layout.box[parts, 0, UP].min(initial=self.box[1, UP]) - self.box[0, UP])

    @cached_property
    def arrangement(self) -> Arrangement | None:
        """The request's grid, if it is this carcass's."""
        layout = self.layout
        if not layout.brief.grid or self.index != layout.root:
            return None
        closed = [self.structure.closes(i) if i in self.structure.leaves else box for i, box in enumerate(layout.box)]
        return Arrangement(layout, np.array(closed), np.ones(layout.count, bool))

    @cached_property
    def foot(self) -> float:
        """The height of the plinth or legs of a carcass that is made of boards."""
        body, fronts, made = self.box, self.on_front(self.fronts), self.structure.construction
        laid_over = fronts[:, 0, INWARD].min(initial=np.inf) < body[0, INWARD] - made.board / 2
        foot = self.footroom - (0 if laid_over else made.board + made.gap)
        lidded = any(face.axis == UP for face in self.faces) and not (made.lids_cover or self.support)
        if not self.needs_feet or foot < LEAST_FOOT or lidded:
            return 0.0
        is_niche = foot > TALLEST_LEGS or (self.arrangement and self.arrangement.is_open(0, UP))
        return min(foot, plinth_height(body[1, UP] - body[0, UP])) if is_niche else foot

    @property
    def headroom(self) -> float:
        """The height above the highest thing on its front."""
        return float(
            self.box[1, UP] - self.on_front(self.fronts + self.controls)[:, 1, UP].max(initial=self.box[0, UP])
        )

    def _envelope(self, index: int) -> Array:
        structure, member = self.structure, self.structure.members[index]
        if structure.is_drawer(index):
            return member.face.world(blocks([structure.panel(index), structure.tub(index)]))
        if index in structure.bins:
            return blocks([structure.solids[index], member.face.world(structure.bins[index])])
        return structure.mechanisms[index].clearance(member, structure.solids[index])[None]

    def _swept(self, index: int, box: Array) -> Array:
        """Boxes that cover the way of `box` under a part's joint."""
        layout = self.layout
        if slides(layout.joint[index]):
            way = layout.direction[index] * layout.travel[index]
            return box + np.stack([np.minimum(way, 0), np.maximum(way, 0)])
        if layout.joint[index] != REVOLUTE:
            return box
        end, pieces = abs(layout.travel[index]), []
        for first in np.arange(0, max(end, 1e-9), _QUARTER):
            angles = np.sign(layout.travel[index]) * np.linspace(first, min(first + _QUARTER, end), _QUARTER_STEPS)
            pose = motion(layout.joint[index], layout.direction[index], layout.origin[index], angles, np.ones(()))
            reach = boxes.bounds(box[:, None], pose)
            pieces.append(np.stack([reach[:, :, 0].min(1), reach[:, :, 1].max(1)], 1))
        return np.concatenate(pieces)

    def _reach(self, index: int) -> Array:
        """Boxes that cover a part and all that is on it, through all their motion."""
        layout, leaf = self.layout, self.structure.leaves.get(index)
        folded = [leaf] if leaf is not None and layout.leader[leaf] == index else []
        carried = (self._reach(child) for child in layout.children(index) if child not in folded)
        return np.concatenate(
            [self._swept(index, np.concatenate([self._envelope(index), *carried])), *map(self._folded, folded)]
        )

    def _folded(self, leaf: int) -> Array:
        """Boxes that cover a folding door's second leaf, and what is on it."""
        layout, first = self.layout, self.layout.parent[leaf]
        angles = np.linspace(0, layout.travel[first], _QUARTER_STEPS)
        outer, inner = (
            motion(layout.joint[index], layout.direction[index], layout.origin[index], values, np.ones(()))
            for index, values in ((first, angles), (leaf, layout.ratio[leaf] * angles))
        )
        return blocks([boxes.around(boxes.bounds(box, outer @ inner)) for box in layout.box[layout.subtree(leaf)]])

    def _opened(self, index: int, box: Array) -> Array:
        """A box on a front's face, carried out through the carcass's surface; in the asset's frame."""
        member = self.structure.members[index]
        near = min(box[0, INWARD], member.seen(self.index)[0, INWARD]) - THROUGH
        return member.face.world(along(box, INWARD, near, box[1, INWARD]))

    @cached_property
    def keep_out(self) -> Array:
        """Where the carcass must not be."""
        found = [blocks([])]
        for index in self.children:
            if index in self.fronts:
                found.append(self._opened(index, self.structure.reveal(index))[None])
            mounted = index in self.controls or index in self.units
            play = PLAY / 2 * (self.layout.joint[index] != FIXED) if mounted else PLAY
            found.append(boxes.grown(self._reach(index), play))
        return np.concatenate(found)

    @cached_property
    def cavities(self) -> list[Cavity]:
        structure, found = self.structure, []
        for bay in (bay for bay in structure.bays if bay.carcass == self.index):
            openings = blocks([structure.opening(index) for index in bay.fronts])
            box = boxes.around(openings)
            box[0, INWARD] = openings[:, 0, INWARD].max()
            if bay.fronts[0] not in self.doors:
                box[1, INWARD] = min(
                    box[1, INWARD], bay.face.local(structure.solids[bay.fronts[0]])[1, INWARD] + THROUGH
                )
            elif structure.construction.drop_leaves and bay.face != FRONT:
                continue
            else:
                self._stop_at_others(bay, box)
            found.append(Cavity(bay, box))
        return found

    @property
    def cupboards(self) -> list[Cavity]:
        """The cavities behind doors on its front."""
        return [cavity for cavity in self.cavities if cavity.bay.face == FRONT and cavity.bay.fronts[0] in self.doors]

    def _stop_at_others(self, bay: Bay, box: Array) -> None:
        """A lid's cavity ends above the drawers and shelves."""
        made = self.structure.construction
        if bay.face.axis == UP and made.plinth:
            box[1, INWARD] = max(box[1, INWARD] - self.foot, box[0, INWARD] + CLEARANCE)
        if bay.face.axis == UP and self.shelf_count:
            box[1, INWARD] = box[0, INWARD] + _UNDER_A_LID * (box[1, INWARD] - box[0, INWARD])
        for index in self.fronts:
            if index not in self.doors and self.structure.members[index].face != bay.face:
                drawer = bay.face.local(self.layout.box[index])
                if boxes.meet(drawer, box):
                    box[1, INWARD] = max(drawer[0, INWARD] - made.board, box[0, INWARD] + CLEARANCE)

    def hollows(self, cavities: list[Cavity]) -> Array:
        """Cavities in the asset's frame, reaching out through the carcass's surface."""
        return blocks([self._opened(cavity.bay.fronts[0], cavity.box) for cavity in cavities])
