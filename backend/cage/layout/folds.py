"""Folding doors are tidied as one front, and then cut into their two leaves."""

import numpy as np

from ..asset import boxes
from ..asset.faces import ACROSS, INWARD, UP
from ..asset.layout import REVOLUTE, Layout
from ..catalog.mechanisms.folding import FOLD, is_leaf
from .grid import hang
from .place import carry


def leaves_of(layout: Layout) -> list[int]:
    deep = np.flatnonzero(
        (layout.parent >= 0) & (layout.parent != layout.root) & (layout.label == layout.label[layout.parent])
    )
    return [index for index in deep.tolist() if is_leaf(layout, index)]


def pin_folds(pins: Layout) -> None:
    """Before sampling: both leaves turn."""
    for leaf in leaves_of(pins):
        pins.joint[[leaf, pins.parent[leaf]]] = REVOLUTE


def join_leaves(layout: Layout, pins: Layout) -> None:
    """The first leaf takes the room of both, and the second waits beside it."""
    for leaf in (leaf for leaf in leaves_of(layout) if not pins.boxed[leaf]):
        first = layout.parent[leaf]
        if not pins.boxed[first]:
            layout.box[first, :, ::2] = boxes.around(layout.box[[first, leaf]])[:, ::2]
            upright = np.abs(layout.direction[first]).argmax() == UP
            if not (upright or pins.aimed[first] or pins.pivoted[first]) and layout.extent[first].argmin() == INWARD:
                hang(layout, first, int(layout.centre[first, ACROSS] > layout.centre[layout.root, ACROSS]))
        beside = layout.box[first].copy()
        thin = int(layout.extent[first].argmin())
        beside[:, INWARD if thin == ACROSS else ACROSS] += layout.extent[first].max()
        carry(layout, leaf, beside)


def couple_leaves(layout: Layout, leaves: dict[int, int]) -> None:
    for first, leaf in leaves.items():
        if layout.leader[leaf] < 0 and layout.leader[first] != leaf:
            layout.leader[leaf], layout.ratio[leaf] = (
                first,
                np.copysign(FOLD, layout.travel[leaf] * layout.travel[first]),
            )
