"""Each joint's free range, alone and with the others at any opening."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from . import boxes
from . import layout as ids
from .kinematics import leaders, motion
from .layout import Array, Layout
from .types import Asset

STEPS = 36
TOUCH = 2e-4
_FITTING_MARGIN = 0.003
_FLOOR = -1
_FRACTIONS = np.linspace(0, 1, STEPS + 1)
After = dict[int, list[int]]


@dataclass
class Sweep:
    travel: Array
    blockers: dict[int, int]  # the part that cut a joint's range short
    clashes: list[tuple[int, int]]  # parts that meet within ranges that could not be cut


def free_steps(invalid: Callable[[Array], Array], most: int, chunk: int | None = None) -> int:
    """How many of the steps 1 to `most` can be taken in a row: algorithm 1 of Hu et al. (2017).

    `invalid` judges `chunk` step numbers at a time.
    """
    chunk = chunk or max(most, 1)
    for first in range(1, most + 1, chunk):
        blocked = invalid(np.arange(first, min(first + chunk, most + 1)))
        if blocked.any():
            return first + int(blocked.argmax()) - 1
    return most


def with_after(asset: Asset, after: After) -> Asset:
    """The asset with these `after` lists."""
    names = [part.name for part in asset.parts]
    parts = (
        replace(part, after=tuple(names[door] for door in after[i])) if i in after else part
        for i, part in enumerate(asset.parts)
    )
    return replace(asset, parts=tuple(parts))


def sweep(layout: Layout, after: After, locked: Array, floor: float | None, nested: Array) -> Sweep:
    """Cut the ranges that are not `locked` until no two parts can meet. Siblings are compared from the leaves up.

    `nested` (N, N) marks the pairs that never collide, because one is hollow and holds the other.
    """
    result, shape = Sweep(layout.travel.copy(), {}, []), layout.box.copy()
    limited = (layout.joint != ids.FIXED) & (layout.joint != ids.CONTINUOUS)
    folds = (layout.joint == ids.REVOLUTE) & (layout.leader == layout.parent) & (layout.parent >= 0)
    folds &= layout.joint[layout.parent] == ids.REVOLUTE  # such a part moves in step with what carries it
    limited &= ~folds
    parents = set(layout.parent[limited].tolist())
    for parent in reversed([index for index in layout.subtree(layout.root) if index in parents]):
        members = [(part, top) for top in layout.children(parent) for part in layout.subtree(top)]
        part, top = np.array(members).T
        box, pose = _states(layout, shape[part], part, top, folds)
        reach = boxes.bounds(box, pose)
        steps = {index: STEPS if limited[index] else 0 for index in top.tolist()}
        if floor is not None and parent == layout.root:
            for member in np.flatnonzero(
                (reach[:, :, 0, 2].min(1) < floor - TOUCH) & ~locked[top] & (layout.joint[top] == ids.REVOLUTE)
            ):
                _cut(steps, result, top[member], _FLOOR, reach[member, :, 0, 2] < floor - TOUCH)
        pairs = (top[:, None] < top) & ~nested[part][:, part]
        _resolve(layout, _collisions(box, pose, reach, top, pairs), steps, after, locked, result)
        for member, (index, mover) in enumerate(members):
            shape[index] = boxes.around(reach[member, : steps[mover] + 1]) if parent != layout.root else shape[index]
            result.travel[mover] = layout.travel[mover] * (steps[mover] / STEPS if limited[mover] else 1)
    return result


def _states(layout: Layout, closed: Array, part: Array, top: Array, folds: Array) -> tuple[Array, Array]:
    """Boxes and poses (members, STEPS + 1, ...).

    A slide's box covers all its way so far, so nothing slips between steps.
    """
    joint = layout.joint[top, None]
    values = np.nan_to_num(layout.travel[top, None]) * _FRACTIONS
    pose, turns = np.tile(np.eye(4), (*values.shape, 1, 1)), (layout.joint[top] == ids.REVOLUTE) & ~folds[top]
    if turns.any():
        hinged = top[turns, None]
        pose[turns] = motion(joint[turns], layout.direction[hinged], layout.origin[hinged], values[turns], np.ones(1))
    for leaf in part[folds[part] & (layout.parent[part] == top)].tolist():
        angles = layout.ratio[leaf] * layout.travel[layout.parent[leaf]] * _FRACTIONS
        turn = motion(layout.joint[leaf], layout.direction[leaf], layout.origin[leaf], angles, np.ones(1))
        riders = np.isin(part, layout.subtree(leaf))
        pose[riders] = pose[riders] @ turn
    way = np.where(ids.slides(joint)[..., None], values[..., None] * layout.direction[top, None], 0.0)
    box = closed[:, None] + np.stack([np.minimum(way, 0), np.maximum(way, 0)], -2)
    margin = (
        _FITTING_MARGIN
        * ((part != top) & ~folds[part] & (layout.joint[top] == ids.REVOLUTE))[:, None]
        * (_FRACTIONS > 0.2)
    )
    return boxes.grown(box, margin[..., None, None]), pose


def _collisions(box: Array, pose: Array, reach: Array, top: Array, pairs: Array) -> dict[tuple[int, int], Array]:
    """For siblings a and b, a table [step of a, step of b] of where anything on them meets."""
    whole = np.stack([reach[:, :, 0].min(1), reach[:, :, 1].max(1)], 1)
    first, second = np.nonzero(boxes.meet(whole[:, None], whole[None], TOUCH) & pairs)
    tables: dict[tuple[int, int], Array] = {}
    if not len(first):
        return tables
    near_a, near_b = (
        boxes.meet(reach[first], whole[second, None], TOUCH),
        boxes.meet(reach[second], whole[first, None], TOUCH),
    )
    pair, s, t = np.nonzero(near_a[:, :, None] & near_b[:, None])
    a, b = first[pair], second[pair]
    close = boxes.meet(reach[a, s], reach[b, t], TOUCH)
    a, b, s, t = a[close], b[close], s[close], t[close]
    hit = boxes.penetration(box[a, s], pose[a, s], box[b, t], pose[b, t]) > TOUCH
    a, b, s, t = top[a[hit]], top[b[hit]], s[hit], t[hit]
    for one, other in set(zip(a.tolist(), b.tolist(), strict=True)):
        table, rows = np.zeros((STEPS + 1, STEPS + 1), bool), (a == one) & (b == other)
        table[s[rows], t[rows]] = True
        if not table[0, 0]:  # parts that overlap when closed are a fault of their own
            tables[one, other], tables[other, one] = table, table.T
    return dict(sorted(tables.items()))


def _cut(steps: dict[int, int], result: Sweep, index: int, blocker: int, blocked: Array) -> None:
    free = free_steps(lambda step: blocked[step], steps[index])
    if free < steps[index]:
        steps[index], result.blockers[index] = free, blocker


def _resolve(
    layout: Layout,
    tables: dict[tuple[int, int], Array],
    steps: dict[int, int],
    after: After,
    locked: Array,
    result: Sweep,
) -> None:
    if not tables:
        return

    def blocked(index: int, other: int) -> Array:
        """The steps of one part at which it can meet the other."""
        table = tables[index, other]
        if leader[index] == leader[other]:  # coupled joints are always at the same step
            return table.diagonal()
        if other in after.get(index, ()):
            return table[:, steps[other]]
        return table[:, 0] if index in after.get(other, ()) else table[:, : steps[other] + 1].any(1)

    leader = leaders(layout)[0]
    free = [pair for pair in tables if not locked[pair[0]]]
    apart = [(index, other) for index, other in free if leader[index] != leader[other]]
    hinged = layout.joint == ids.REVOLUTE
    yields = hinged * (1 + (np.abs(layout.direction[:, 2]) > 0.5))  # doors give way to flaps, and both to drawers
    for index, other in apart:
        if other not in after.get(index, ()):
            _cut(steps, result, index, other, tables[index, other][:, 0])
    for index, other in apart:  # like joints share the loss: both stop where they would meet when opening together
        if yields[index] == yields[other] and index not in after and other not in after:
            together = np.minimum(
                np.round(np.arange(STEPS + 1) * abs(layout.travel[index] / (layout.travel[other] or 1))), STEPS
            )
            _cut(steps, result, index, other, tables[index, other][np.arange(STEPS + 1), together.astype(int)])
    for index, other in sorted(free, key=lambda pair: (pair[1] in after.get(pair[0], ()), -yields[pair[0]])):
        _cut(steps, result, index, other, blocked(index, other))
    for index, other in tables:
        waited_for = index in after.get(other, ()) and leader[index] != leader[other]
        if not waited_for and blocked(index, other)[1 : steps[index] + 1].any():
            result.clashes.append((index, other))
