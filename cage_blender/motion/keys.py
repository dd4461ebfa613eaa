"""Keying an open-and-close on a rig's controls."""

import math
from typing import Any

from cage.asset.kinematics import FULL_TURN, stages
from cage.asset.types import Part

from ..rig import curves, find

_PATHS = (f'["{find.OPEN}"]', f'["{find.JOINT}"]')
_SET = "cage_keys"  # on an object: the frame and value of each key that `animate` set on it
_MOST_REMEMBERED = 120
_OPENING = 0.42  # the share of the frames that opening takes, and closing too
_SAME_FRAME = 1e-3


def is_animated(root: Any) -> bool:
    return any(_control_curves(obj) for obj in find.movers(root).values())


def _control_curves(obj: Any) -> list[Any]:
    return [curve for curve in curves.of(obj) if curve.data_path in _PATHS]


def _within(curve: Any, first: float, last: float) -> list[Any]:
    return [point for point in curve.keyframe_points if first <= point.co.x <= last]


def _close(root: Any) -> None:
    for obj, key in find.controls(root):
        obj[key] = 0.0
        obj.update_tag()


def hand_keys(root: Any, first: int, last: int) -> int:
    """How many keys between two frames `animate` would replace that it did not set itself."""
    count = 0
    for obj in find.movers(root).values():
        flat = list(obj.get(_SET, ()))
        ours = set(zip(flat[::2], flat[1::2], strict=True))
        count += sum(point.co[:] not in ours for curve in _control_curves(obj) for point in _within(curve, first, last))
    return count


def clear(root: Any, first: float = -math.inf, last: float = math.inf) -> None:
    """Remove the controls' keys between two frames, and close everything. Other keys stay."""
    for obj in find.movers(root).values():
        if _control_curves(obj):
            curves.own_action(obj)
        for curve in _control_curves(obj):
            for point in reversed(_within(curve, first, last)):
                curve.keyframe_points.remove(point)
            if not curve.keyframe_points:
                curves.of(obj).remove(curve)
        if not _control_curves(obj):
            obj.pop(_SET, None)
    _close(root)


def _key(obj: Any, key: str, values: dict[float, float], easing: str) -> None:
    curves.own_action(obj)
    for frame, value in values.items():
        obj[key] = value
        obj.keyframe_insert(f'["{key}"]', frame=frame)
    curve = next(curve for curve in curves.of(obj) if curve.data_path == f'["{key}"]')
    made = _within(curve, min(values) - _SAME_FRAME, max(values) + _SAME_FRAME)
    for point in made:
        point.interpolation, point.easing = easing, "EASE_IN_OUT"
    obj[_SET] = [*obj.get(_SET, ()), *(number for point in made for number in point.co)][-_MOST_REMEMBERED:]


def open_value(part: Part) -> float:
    """Of a part's control."""
    return FULL_TURN if part.joint.type == "continuous" else float(sum(part.joint.range or ()))


def _swings(root: Any, first: int, last: int, in_sequence: bool) -> dict[tuple[Any, str], dict[float, float]]:
    """For each control that moves, its value at each of its keys."""
    way = _OPENING * (last - first)
    if not in_sequence:
        return {(root, find.OPEN): {first: 0.0, round(first + way): 1.0, round(last - way): 1.0, last: 0.0}}
    asset, movers, found = find.asset_of(root), find.movers(root), {}
    order = sorted(zip(stages(asset), range(len(asset.parts)), asset.parts, strict=True))
    moving = [part for _, _, part in order if find.JOINT in movers.get(part.name, ())]
    for number, part in enumerate(moving):
        start, end = way * number / len(moving), way * (number + 1) / len(moving)
        value = open_value(part)
        keys = {first + start: 0.0, first + end: value, last - end: value, last - start: 0.0}
        found[movers[part.name], find.JOINT] = keys
    return found


def animate(root: Any, first: int, last: int, in_sequence: bool, easing: str) -> None:
    """Open, hold and close between two frames. In sequence, doors come before what they hide, and close after it."""
    clear(root, first, last)
    swings = _swings(root, first, last, in_sequence)
    for obj, key in find.controls(root):
        keyed_outside = any(curve.data_path == f'["{key}"]' for curve in curves.of(obj))
        ends: dict[float, float] = {first: 0.0, last: 0.0} if keyed_outside else {}  # those must not hold it open
        if values := ends | swings.get((obj, key), {}):
            _key(obj, key, values, easing)
    _close(root)
