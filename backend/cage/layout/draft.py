"""One carcass while it is tidied: each part is a tile in the frame of its face."""

from collections.abc import Iterator
from enum import Enum, auto

import numpy as np

from ..asset.boxes import beyond
from ..asset.faces import ACROSS, INWARD, NEAR, UP, Edge, Face
from ..asset.layout import FIXED, PRISMATIC, UNKNOWN, Layout
from ..asset.sweep import After
from ..catalog.kinds import structure_of
from ..catalog.labels import BY_JOINT, DOOR, FITTINGS, FRONTS, KNOB, LID, Role, label_of
from ..catalog.measures import THICKEST_FRONT
from .intent import follow_intent
from .pack import EVERYTHING, Bounds, Tile


class Stance(Enum):
    ALONE = auto()
    AMONG_OTHERS = auto()  # on the floor, with other carcasses beside or on it
    RAISED = auto()  # on or above another carcass


class Draft:
    """The working state that the steps of tidying share. The root is the only carcass."""

    def __init__(self, placed: Layout, pins: Layout, stance: Stance, after: After) -> None:
        self.layout, self.pins, self.root, self.stance = placed.copy(), pins, placed.root, stance
        self.aimed, self.pivoted = pins.aimed, pins.pivoted
        for index in placed.subtree(self.root)[1:]:
            self._agree(index)
        behind = follow_intent(self.layout, pins, after)
        self.structure = structure_of(self.layout, pins, behind)
        self.members, self.mechanisms = self.structure.members, self.structure.mechanisms
        self.boxed, self.hinges = self.structure.boxed, self.structure.hinges
        self.shelves = [index for index in self.structure.boards if not self.boxed[index]]  # these are placed last
        self.construction = self.structure.construction
        self.tiles = [
            Tile(member.index, box.tolist(), set(EVERYTHING) if boxed else set(), member.role in FITTINGS)
            for member, box, boxed in zip(self.members, self.structure.local, self.boxed, strict=True)
        ]
        for first in self.structure.leaves:
            if self.boxed[first]:  # its neighbours keep off both leaves
                self.tiles[first].box = self.structure.closes(first).tolist()
        for index, hinge in self.hinges.items():
            if self.pivoted[index] and not self.boxed[index]:
                self._hang(self.tiles[index], hinge)
        self.sampled = [[list(side) for side in tile.box] for tile in self.tiles]

    def role(self, tile: Tile) -> Role:
        return self.members[tile.index].role

    def is_flat(self, tile: Tile) -> bool:
        return self.members[tile.index].flat

    def is_tracked(self, tile: Tile) -> bool:
        """Whether it is a sliding door."""
        return self.is_flat(tile) and self.mechanisms[tile.index].on_track

    def joint(self, tile: Tile) -> int:
        return self.members[tile.index].joint

    def parent(self, tile: Tile) -> Tile:
        return self.tiles[self.members[tile.index].parent]

    def children(self, index: int) -> list[Tile]:
        return [self.tiles[member.index] for member in self.members if member.parent == index]

    def sides(self) -> Iterator[tuple[Face, list[Tile]]]:
        """The root's children, face by face."""
        tiles = [tile for tile in self.children(self.root) if tile.index not in self.shelves]
        for face in sorted({self.members[tile.index].face for tile in tiles}):
            yield face, [tile for tile in tiles if self.members[tile.index].face == face]

    def body(self, face: Face) -> Bounds:
        """The root's box in the frame of a face."""
        return face.local(np.array(self.tiles[self.root].box)).tolist()

    def _agree(self, index: int) -> None:
        """Make a part's label, joint type and sliding direction suit each other, where they are not pinned."""
        layout, pins, on_root = self.layout, self.pins, self.layout.parent[index] == self.root
        any_label, any_joint = pins.label[index] == UNKNOWN, pins.joint[index] < 0
        if any_label and any_joint and (self.aimed[index] or self.pivoted[index]) and layout.joint[index] == FIXED:
            moving = DOOR if on_root else KNOB
            layout.label[index], layout.joint[index] = moving.name, moving.joints[0]
        if any_label and not np.isnan(pins.cell[index, 0]) and label_of(layout.label[index]).role not in FRONTS:
            layout.label[index] = DOOR.name
        if any_label and label_of(layout.label[index]).role is Role.FIXTURE:
            layout.label[index] = BY_JOINT[layout.joint[index]].name
        if any_label and layout.label[index] == LID.name and layout.extent[index].argmin() != UP:
            layout.label[index] = DOOR.name
        suited = label_of(layout.label[index]).joints
        if layout.joint[index] not in suited:
            if any_joint and np.isnan(pins.pitch[index]):
                layout.joint[index] = suited[0]
            elif any_label:
                layout.label[index] = BY_JOINT[layout.joint[index]].name
        pulled = on_root and layout.joint[index] == PRISMATIC and label_of(layout.label[index]).role is not Role.DOOR
        if pulled and np.isnan(pins.travel[index] * pins.direction[index, 0]):
            self._pull_outward(index)

    def _pull_outward(self, index: int) -> None:
        layout = self.layout
        axis = int(np.abs(layout.direction[index]).argmax()) if self.aimed[index] else INWARD
        extent = self.pins.box[index, 1, :UP] - self.pins.box[index, 0, :UP]
        drawn_thin = not self.aimed[index] and min(extent) <= THICKEST_FRONT  # a mere front shows which way it faces
        axis = int(extent.argmin()) if drawn_thin else axis
        gaps = -beyond(layout.box[index], layout.box[self.root])[:, axis]
        sign = 1 if axis == UP or ((axis == ACROSS or drawn_thin) and gaps[1] < gaps[0]) else -1
        if self.aimed[index] and not (self.pivoted[index] or self.pins.boxed[index]):
            layout.travel[index] = abs(layout.travel[index])
        elif self.aimed[index]:
            layout.travel[index] = abs(layout.travel[index]) * sign * np.sign(layout.direction[index, axis])
        else:
            layout.direction[index] = np.eye(3)[axis] * sign * (-1 if layout.travel[index] < 0 else 1)

    def _hang(self, tile: Tile, hinge: Edge) -> None:
        """Bring a door's outer hinge edge onto its pinned axis, and hold it there."""
        origin = self.members[tile.index].face.frame @ self.layout.origin[tile.index]
        for edge in (hinge, NEAR):
            size = tile.size(edge.axis)
            start = origin[edge.axis] - size * edge.side
            tile.span(edge.axis, start, start + size)
            tile.held.add(edge)
