"""A layout whose parts are being put in their places, around those that are pinned."""

import numpy as np

from ...asset import boxes
from ...asset.faces import UP, Face
from ...asset.layout import Array, Layout
from ..labels import Label, label_of
from ..measures import CLEARANCE

_NEAR_FLOOR = 0.3  # of its height: a body that ends so near the floor grows or shrinks to stand on it


class Bench:
    def __init__(self, layout: Layout, pins: Layout) -> None:
        self.layout, self.pins, self.root = layout, pins, layout.root
        self.waiting = layout.subtree(self.root)[1:]
        self._misses: dict[Face, list[float]] = {}

    @property
    def body(self) -> Array:
        return self.layout.box[self.root]

    @property
    def size(self) -> Array:
        return self.body[1] - self.body[0]

    def label(self, index: int) -> Label:
        return label_of(self.layout.label[index])

    def extent(self, parts: list[int]) -> Array:
        """The size that the network gives these parts, which are to be alike."""
        return np.median(self.layout.extent[parts], 0)

    def find(self, *labels: Label, on: int | None = None) -> list[int]:
        """The children of the body, or of another part, that have one of these labels and no place yet."""
        parent = self.root if on is None else on
        return [i for i in self.waiting if self.layout.parent[i] == parent and self.label(i) in labels]

    def is_free(self, axis: int) -> bool:
        """Whether the body's length on an axis may change."""
        return not self.pins.boxed[self.root] and bool(np.isnan(self.pins.size[axis]))

    def resize(self, axis: int, length: float) -> None:
        """Change the body's length, if it is free: about its middle, or upwards."""
        if self.is_free(axis):
            low = self.body[0, axis] if axis == UP else self.body[:, axis].mean() - length / 2
            self.body[:, axis] = low, low + length

    def put(self, index: int, box: Array, on: Face | None = None) -> Array:
        """Returns the part's box, which is another if it is pinned. `on` is the side that it stands on."""
        self.waiting.remove(index)
        if not self.pins.boxed[index]:
            self.layout.box[index] = np.sort(box, 0)
        elif on and not self.pins.boxed[self.layout.parent[index]]:
            foot = int(on.sign < 0), on.axis
            self.missed(on, float(self.pins.box[index][foot] - box[foot]))
        return self.layout.box[index]

    def aim(self, index: int, direction: Array, origin: Array | None = None, travel: float | None = None) -> None:
        """Say roughly how a part opens, as far as pins leave that free. Its mechanism makes the joint exact."""
        layout, pins = self.layout, self.pins
        if not pins.aimed[index]:
            layout.direction[index] = -direction if pins.travel[index] < 0 else direction
        if not pins.pivoted[index]:
            layout.origin[index] = layout.centre[index] if origin is None else origin
        if np.isnan(pins.travel[index]):
            way = (abs(layout.travel[index]) or CLEARANCE) if travel is None else travel
            layout.travel[index] = -way if layout.direction[index] @ direction < 0 else way

    def missed(self, side: Face, by: float) -> None:
        """Note that a side of the body would have to move so far to meet a pin."""
        self._misses.setdefault(side, []).append(by)

    def body_for_pins(self) -> Array:
        """The body's box, moved to meet the pins that it has missed."""
        body = self.body.copy()
        for axis in range(3):
            low, high = (self._misses.get(Face(axis, sign), []) for sign in (-1, 1))
            if low and high and self.is_free(axis):
                body[:, axis] += np.median(low), np.median(high)
            elif low or high:
                body[:, axis] += np.median(low + high)
        height = body[1, UP] - body[0, UP]
        if self.is_free(UP) and self.layout.box[:, 0, UP].argmin() == self.root:
            body[0, UP] *= abs(body[0, UP]) > _NEAR_FLOOR * height
        return body if boxes.volume(body) > 0 else self.body
