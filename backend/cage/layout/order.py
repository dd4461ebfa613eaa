"""Siblings that are alike in every pin take their places in the order listed: top to bottom, then left to right."""

import numpy as np

from ..asset.faces import ACROSS, INWARD, UP
from ..asset.layout import OWN_FIELDS, Layout
from ..asset.sweep import After

_LEVEL = 0.02  # tops that differ by less lie in one row
Twins = list[list[int]]  # each one's subtree


def twins_of(pins: Layout, after: After) -> list[Twins]:
    """The groups of siblings that could change places, with all that is on them; the upper groups first."""
    columns = [
        pins.box.reshape(-1, 6),
        pins.direction,
        pins.origin,
        pins.travel,
        pins.pitch,
        pins.joint,
        pins.leader,
        pins.cell,
    ]
    rows, leaders = np.column_stack([*columns, pins.ratio]), set(pins.leader.tolist())
    order, parents = pins.subtree(pins.root), pins.parent.tolist()
    below: dict[int, list[int]] = {index: [] for index in [-1, *order]}
    marks: dict[int, tuple[object, ...]] = {}
    for index in order:
        below[parents[index]].append(index)
    for index in reversed(order):
        waiting = tuple(other for other, doors in after.items() if index in doors)
        ties = index in leaders and (index,), index in after and tuple(after[index]), waiting
        marks[index] = pins.label[index], rows[index].tobytes(), ties, *(marks[child] for child in below[index])
    groups: dict[object, list[int]] = {}
    for index in order:
        groups.setdefault((parents[index], marks[index]), []).append(index)

    def subtree(index: int) -> list[int]:
        return [index, *(part for child in below[index] for part in subtree(child))]

    return [list(map(subtree, group)) for group in groups.values() if len(group) > 1]


def put_in_order(layout: Layout, groups: list[Twins]) -> None:
    for twins in groups:
        found = layout.box[[parts[0] for parts in twins]].tolist()
        tops = [high[UP] for _, high in found]
        places = [
            (-max(top for top in tops if top < high[UP] + _LEVEL), round(low[ACROSS], 3), low[INWARD])
            for low, high in found
        ]
        ranked = [parts for _, parts in sorted(zip(places, twins, strict=True))]
        if ranked != twins:
            for name in OWN_FIELDS:
                values = getattr(layout, name)
                values[np.ravel(twins)] = values[np.ravel(ranked)]
            new, old, place = np.ravel(twins), np.ravel(ranked), np.append(np.arange(layout.count), -1)
            place[old] = new  # joints that tidying coupled stay so
            layout.leader[new], layout.ratio[new] = place[layout.leader[old]], layout.ratio[old]
