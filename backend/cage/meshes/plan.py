"""The room that each part takes, at rest and in motion, and the cavities that the body needs. Boxes alone decide it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.faces import FRONT, Face, is_panel, part_faces, swing_boxes
from ..asset.kinematics import motion
from ..asset.layout import Array, Layout
from ..layout.fronts import GAP, PANEL
from .kit import along, blocks, inset

CLEAR = 0.0008


@dataclass
class Cavity:
    """A hollow behind one or more fronts. `box` is in the frame of `face` and starts at the fronts' backs."""

    face: Face
    box: Array
    fronts: list[int]


class Plan:
    """A layout at the size of real furniture."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.root, self.faces = layout, layout.root, part_faces(layout)
        self.body = layout.box[self.root]
        self.category = int(layout.category) if 0 <= layout.category < ids.OTHER_CATEGORY else ids.STORAGE
        self.furniture = self.category in (ids.STORAGE, ids.TABLE)
        self.wall = 0.035 if self.category in (ids.SAFE, ids.FRIDGE, ids.OVEN) else PANEL
        self.local = [face.local(box) for face, box in zip(self.faces, layout.box, strict=True)]
        self.children = layout.children(self.root)
        self.doors = [i for i in self.children if is_panel(layout, i)]
        stowed = [
            i for i in self.children if layout.label[i] in (ids.TRAY, ids.SHELF, ids.DRAWER) and i not in self.doors
        ]
        self.hidden = [i for i in stowed if any(self._hides(door, i) for door in self.doors)]
        self.fronts = [i for i in self.children if i in self.doors or (i in stowed and i not in self.hidden)]
        self.wheels = [i for i in self.children if layout.label[i] == ids.WHEEL]
        self.controls = [i for i in self.children if i not in self.fronts + self.hidden + self.wheels]

    def _hides(self, door: int, index: int) -> bool:
        shared = boxes.common(self.local[door], self.faces[door].local(self.layout.box[index]))
        return bool(self.faces[door] == self.faces[index] and min(shared[0], shared[2]) > 0.01 and shared[1] < 0.002)

    def on_front(self, parts: list[int]) -> Array:
        """The boxes of those of the parts that face the front."""
        return blocks([self.layout.box[i] for i in parts if self.faces[i] == FRONT])

    def hinge(self, index: int) -> tuple[int, int] | None:
        """The side and local axis of the edge that a front turns on."""
        if self.layout.joint[index] != ids.REVOLUTE:
            return None
        frame = self.faces[index].frame
        axis = 0 if abs((frame @ self.layout.direction[index])[2]) > 0.7 else 2
        return int((frame @ self.layout.origin[index])[axis] > self.local[index][:, axis].mean()), axis

    def panel(self, index: int) -> Array:
        """The flat front of a door or drawer, in its face's frame."""
        box = self.local[index]
        if is_panel(self.layout, index):
            return box
        proud = self.faces[index].local(self.body)[0, 1] - box[0, 1] - 0.001
        thickness = PANEL if self.furniture or index in self.hidden else 0.03
        thickness = proud if 0.012 < proud < 0.1 and index in self.fronts else thickness
        return along(box, 1, box[0, 1], box[0, 1] + min(thickness, (box[1, 1] - box[0, 1]) / 3))

    def opening(self, index: int) -> Array:
        """The hole behind a front: it leaves half a divider on each side, and a whole wall at the body's edge."""
        body, box = self.faces[index].local(self.body), self.panel(index)
        lap = (PANEL - GAP) / 2 if self.furniture or index not in self.doors else 0.018
        hole, inside = inset(box, lap), inset(body, self.wall if index in self.doors else PANEL)
        limited = np.stack([np.maximum(hole[0], inside[0]), np.minimum(hole[1], inside[1])])
        hole = np.where((limited[1] - limited[0] > 0.3 * (hole[1] - hole[0])), limited, hole)
        return along(hole, 1, box[1, 1], max(body[1, 1] - (0.012 if self.furniture else 0.03), box[1, 1] + 0.001))

    def tub(self, index: int) -> Array:
        """The box behind a drawer's front."""
        hole = self.opening(index) if index in self.fronts else self.local[index]
        return along(inset(hole, 0.004, 0.003), 1, self.panel(index)[1, 1], self.local[index][1, 1])

    def is_drawer(self, index: int) -> bool:
        return bool(self.layout.label[index] == ids.DRAWER) and not is_panel(self.layout, index)

    def tyre(self, index: int) -> tuple[Array, int]:
        """A wheel within its box, which leaves room for the fork, and its axis in the asset's frame."""
        turns = self.layout.joint[index] != ids.FIXED
        axis = int(np.abs(self.layout.direction[index]).argmax() if turns else self.layout.extent[index].argmin())
        half = np.full(3, np.delete(self.layout.extent[index], axis).min() / 2)
        half[axis] = 0.3 * self.layout.extent[index, axis]
        return self.layout.centre[index] + np.stack([-half, half]), axis

    def _envelope(self, index: int) -> Array:
        if self.is_drawer(index):
            return self.faces[index].world(blocks([self.panel(index), self.tub(index)]))
        return (self.tyre(index)[0] if index in self.wheels else self.trimmed[index])[None]

    @cached_property
    def trimmed(self) -> Array:
        """The boxes, less the bevel at each door's free edge."""
        return swing_boxes(self.layout)

    def _swept(self, index: int, box: Array) -> Array:
        """Boxes that cover the way of `box` under a part's joint."""
        layout = self.layout
        if ids.slides(layout.joint[index]):
            way = layout.direction[index] * layout.travel[index]
            return box + np.stack([np.minimum(way, 0), np.maximum(way, 0)])
        if layout.joint[index] != ids.REVOLUTE:
            return box
        end, pieces = abs(layout.travel[index]), []
        for first in np.arange(0, max(end, 1e-9), 90):
            angles = np.sign(layout.travel[index]) * np.linspace(first, min(first + 90, end), 31)
            pose = motion(layout.joint[index], layout.direction[index], layout.origin[index], angles, np.ones(()))
            reach = boxes.bounds(box[:, None], pose)
            pieces.append(np.stack([reach[:, :, 0].min(1), reach[:, :, 1].max(1)], 1))
        return np.concatenate(pieces)

    def reach(self, index: int) -> Array:
        """Boxes that cover a part and all that is on it, through all their motion."""
        return self._swept(
            index, np.concatenate([self._envelope(index), *map(self.reach, self.layout.children(index))])
        )

    @cached_property
    def keep_out(self) -> Array:
        """Where the body must not be."""
        found = []
        for index in self.children:
            reach, face = self.reach(index), self.faces[index]
            if index in self.fronts:  # an even reveal around fronts that are set in, open to the outside
                panel = self.panel(index)
                found.append(
                    face.world(
                        along(
                            boxes.grown(panel, GAP),
                            1,
                            min(panel[0, 1], face.local(self.body)[0, 1]) - 0.01,
                            panel[1, 1] + CLEAR,
                        )
                    )[None]
                )
            gap = CLEAR if index not in self.controls else 0.0004 * (self.layout.joint[index] != ids.FIXED)
            found.append(boxes.grown(reach, gap))
        return np.concatenate([blocks([]), *found])

    @cached_property
    def cavities(self) -> list[Cavity]:
        """One behind each front. Doors that meet at their free edges, or hide one thing, share theirs."""
        found: list[Cavity] = []
        for index in self.fronts:
            face, box = self.faces[index], self.opening(index)
            if index not in self.doors:
                box[1, 1] = min(box[1, 1], self.local[index][1, 1] + 0.01)
            elif self.category == ids.TABLE and face != FRONT:
                continue  # a drop leaf
            cavity = Cavity(face, box, [index])
            for other in [other for other in found if self._shares(other, cavity)]:
                found = [kept for kept in found if kept is not other]
                joined = boxes.around(np.array([other.box, cavity.box]))
                joined[0, 1] = max(other.box[0, 1], cavity.box[0, 1])
                cavity = Cavity(face, joined, other.fronts + cavity.fronts)
            found.append(cavity)
        for cavity in found:  # a lid's cavity ends above the drawers
            for index in (i for i in self.fronts if self.faces[i] != cavity.face and i not in self.doors):
                drawer = cavity.face.local(self.layout.box[index])
                if boxes.meet(drawer, cavity.box) and cavity.fronts[0] in self.doors:
                    cavity.box[1, 1] = max(drawer[0, 1] - PANEL, cavity.box[0, 1] + 0.001)
        return found

    def _shares(self, one: Cavity, other: Cavity) -> bool:
        if one.face != other.face or not {*one.fronts, *other.fronts} <= set(self.doors):
            return False
        if np.abs(one.box[:, 2] - other.box[:, 2]).max() > 0.005 or boxes.common(one.box, other.box)[0] < -0.05:
            return False
        by_place = sorted(one.fronts + other.fronts, key=lambda i: self.local[i][0, 0])
        hinges = [self.hinge(i) for i in by_place]
        return hinges == [(0, 0), (1, 0)] or all(self.layout.joint[i] == ids.PRISMATIC for i in by_place)

    def hollows(self, cavities: list[Cavity]) -> Array:
        """Cavities in the asset's frame, reaching out through the body's face."""
        return blocks(
            [
                c.face.world(along(c.box, 1, min(c.box[0, 1], c.face.local(self.body)[0, 1]) - 0.01, c.box[1, 1]))
                for c in cavities
            ]
        )
