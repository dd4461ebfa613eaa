"""A layout while it is refined: each part is a tile in the frame of its face."""

from collections.abc import Iterator

import numpy as np

from ..asset import layout as ids
from ..asset.faces import Face, is_panel, part_faces
from ..asset.layout import Layout
from .pack import ACROSS, EVERYTHING, UP, Bounds, Tile
from .place import pinned_boxes

INWARD = 1
CLEARANCE = 0.001
Hinge = tuple[int, int]  # the side and axis of the edge that a door turns on

# The joint types that suit a label, and the labels that suit a joint type; the first is the default.
_KINDS = {
    ids.DOOR: (ids.REVOLUTE, ids.PRISMATIC),
    ids.DRAWER: (ids.PRISMATIC,),
    ids.TRAY: (ids.PRISMATIC, ids.CONTINUOUS, ids.FIXED),
    ids.SHELF: (ids.FIXED, ids.PRISMATIC),
    ids.KNOB: (ids.CONTINUOUS, ids.SCREW),
    ids.WHEEL: (ids.CONTINUOUS,),
    ids.HANDLE: (ids.FIXED, ids.REVOLUTE),
}
_LABELS = {
    ids.FIXED: ids.HANDLE,
    ids.REVOLUTE: ids.DOOR,
    ids.PRISMATIC: ids.DRAWER,
    ids.CONTINUOUS: ids.KNOB,
    ids.SCREW: ids.KNOB,
}


class Draft:
    """The working state that the steps of refinement share."""

    def __init__(self, layout: Layout, pins: Layout) -> None:
        self.layout, self.pins, self.root = layout.copy(), pins, layout.root
        self.boxed = pinned_boxes(pins).tolist()
        self.aimed, self.pivoted = (~np.isnan(values[:, 0]) for values in (pins.direction, pins.origin))
        self._agree()
        self.label, self.joint, self.parent = (
            values.tolist() for values in (self.layout.label, self.layout.joint, layout.parent)
        )
        self.faces = part_faces(self.layout)
        self.tiles = [
            Tile(
                i,
                face.local(box).tolist(),
                set(EVERYTHING) if boxed else set(),
                label in (ids.KNOB, ids.HANDLE, ids.WHEEL),
            )
            for i, (face, box, boxed, label) in enumerate(
                zip(self.faces, layout.box, self.boxed, self.label, strict=True)
            )
        ]
        self.panel = [is_panel(self.layout, i) for i in range(layout.count)]
        self.hinges = {
            i: self._hinge(i) for i in range(layout.count) if self.joint[i] == ids.REVOLUTE and not self.tiles[i].rigid
        }
        self.furniture = int(layout.category) in (ids.STORAGE, ids.TABLE)
        self.sampled = [[list(side) for side in tile.box] for tile in self.tiles]

    def children(self, index: int) -> list[Tile]:
        return [tile for tile in self.tiles if self.parent[tile.index] == index]

    def sides(self) -> Iterator[tuple[Face, list[Tile]]]:
        """The root's children, face by face."""
        tiles = self.children(self.root)
        for face in sorted({self.faces[tile.index] for tile in tiles}):
            yield face, [tile for tile in tiles if self.faces[tile.index] == face]

    def body(self, face: Face) -> Bounds:
        """The root's box in the frame of a face."""
        return face.local(np.array(self.tiles[self.root].box)).tolist()

    def _agree(self) -> None:
        """Make labels, joint types and sliding directions suit each other, where they are not pinned."""
        layout, pins = self.layout, self.pins
        for i in layout.subtree(self.root)[1:]:
            if (
                pins.label[i] < 0
                and pins.joint[i] < 0
                and (self.aimed[i] or self.pivoted[i])
                and layout.joint[i] == ids.FIXED
            ):
                layout.label[i] = ids.DOOR if layout.parent[i] == self.root else ids.KNOB
                layout.joint[i] = _KINDS[layout.label[i]][0]
            kinds = _KINDS.get(layout.label[i], (ids.FIXED,))
            if layout.joint[i] not in kinds:
                if pins.joint[i] < 0 and np.isnan(pins.pitch[i]):
                    layout.joint[i] = kinds[0]
                elif pins.label[i] < 0:
                    layout.label[i] = _LABELS[layout.joint[i]]
            pulled = layout.joint[i] == ids.PRISMATIC and layout.label[i] != ids.DOOR and layout.parent[i] == self.root
            if pulled and np.isnan(pins.travel[i] * pins.direction[i, 0]):
                self._pull_outward(i)

    def _pull_outward(self, index: int) -> None:
        layout = self.layout
        axis = int(np.abs(layout.direction[index]).argmax()) if self.aimed[index] else 1
        gaps = (layout.box[index] - layout.box[self.root])[:, axis] * [1, -1]
        sign = 1 if axis == 2 or (axis == 0 and gaps[1] < gaps[0]) else -1
        if self.aimed[index]:
            layout.travel[index] = abs(layout.travel[index]) * sign * np.sign(layout.direction[index, axis])
        else:
            layout.direction[index] = np.eye(3)[axis] * sign * (-1 if layout.travel[index] < 0 else 1)

    def _hinge(self, index: int) -> Hinge:
        """The edge that the sampled or pinned axis is nearest to."""
        layout, tile, frame = self.layout, self.tiles[index], self.faces[index].frame
        turn, origin = (
            frame @ layout.direction[index] * (-1 if layout.travel[index] < 0 else 1),
            frame @ layout.origin[index],
        )
        axis = ACROSS if abs(turn[UP]) >= abs(turn[ACROSS]) else UP
        by_turn = turn[UP] if axis == ACROSS else -turn[ACROSS]
        by_origin = 2 * (origin[axis] - tile.centre(axis)) / tile.size(axis)
        signed = self.aimed[index] and not np.isnan(self.pins.travel[index])
        vote = (
            by_turn
            if signed and not (self.pivoted[index] and self.boxed[index])
            else by_origin + by_turn * (not self.pivoted[index])
        )
        side = int(vote > 0)
        if self.pivoted[index] and not self.boxed[index]:
            for edge, size in (((side, axis), tile.size(axis)), ((0, INWARD), tile.size(INWARD))):
                start = origin[edge[1]] - size * edge[0]
                tile.span(edge[1], start, start + size)
                tile.held.add(edge)
        return side, axis
