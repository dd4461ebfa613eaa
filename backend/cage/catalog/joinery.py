"""What the fronts of a corpus object have in common, and their handles."""

from dataclasses import dataclass

from .labels import DOOR, DRAWER, HANDLE, Label
from .sketch import WIDE_GAP, Rect, Row, Sketch, pick


@dataclass
class Joiner:
    """The plane, thickness and handles that the fronts of a corpus object share."""

    sketch: Sketch
    surface: float
    thickness: float
    handles: float = 0.8  # the share of objects whose fronts have handles
    reveal: float = WIDE_GAP
    swing: float = 90.0

    def __post_init__(self) -> None:
        rng = self.rng = self.sketch.rng
        self.has_handles = rng.random() < self.handles
        self.mixed = rng.random() < 0.09
        self.twins = {DRAWER: rng.random() < 0.1, DOOR: rng.random() < 0.04}
        self.length = pick(rng, {rng.uniform(0.022, 0.04): 24, rng.uniform(0.09, 0.2): 46, rng.uniform(0.2, 0.7): 30})
        self.girth = self.length if self.length < 0.05 else rng.uniform(0.011, 0.028)
        self.reach = rng.uniform(0.022, 0.04)
        self.margin = rng.uniform(0.025, 0.06)
        self.door_height = pick(rng, {0.5: 45, 1.0: 40, 0.0: 9, rng.random(): 6})
        self.level = pick(rng, {"upright": 84, "corner": 8, "centre": 8})
        self.drawer_high = rng.random() < 0.25
        self.depth_share = pick(
            rng, {rng.uniform(0.85, 0.97): 62, rng.uniform(0.68, 0.85): 30, rng.uniform(0.4, 0.68): 8}
        )
        self.pull_share = rng.uniform(0.75, 0.92)
        self.doors: list[Rect] = []

    def handle_count(self, front: Label) -> int:
        if self.mixed:
            return pick(self.rng, {0: 4, 1: 5, 2: 2})
        return self.has_handles * (1 + self.twins[front])

    def _handle(self, parent: int, x: float, z: float, width: float, height: float, surface: float) -> None:
        rect = Rect.around(x, z, width, height)
        self.sketch.add(Row(parent, HANDLE, *rect.box(surface - self.reach, surface)))

    def level_handles(self, parent: int, area: Rect, z: float, surface: float, count: int) -> None:
        length = min(self.length, area.width * (0.86 if count == 1 else 0.3))
        for across in ([], [0.5], [0.23, 0.77])[count]:
            self._handle(parent, area.at(across, 0)[0], z, length, min(self.girth, 0.4 * area.height), surface)

    def side_handles(self, parent: int, area: Rect, hinged_left: bool, margin: float, count: int) -> None:
        inward, edge = (-1, area.right) if hinged_left else (1, area.left)
        upright = self.level == "upright" or count > 1
        length = min(self.length, 0.75 * area.height / count**1.5 if upright else 0.45 * area.width)
        width, height = (self.girth, length) if upright else (length, self.girth)
        x = edge + inward * (margin if upright else margin + width / 2)
        if self.level == "centre" and not upright:
            x = area.at(0.5, 0)[0]
        share = self.door_height if upright or self.level == "corner" else 1.0
        if share == 1.0 and area.top > 1.3:  # within reach: low on a high door, midway on a tall one
            share = 0.0 if area.bottom > 0.7 else 0.5
        low, high = area.bottom + margin + height / 2, area.top - margin - height / 2
        for up in [share] if count == 1 else [0.15, 0.85]:
            self._handle(parent, x, low + up * (high - low), width, height, self.surface)
