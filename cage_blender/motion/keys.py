"""Keying an open-and-close on a rig's controls."""

from typing import Any

from cage.asset.kinematics import FULL_TURN, stages

from ..rig import find

_PATHS = (f'["{find.OPEN}"]', f'["{find.JOINT}"]')


def _curves(obj: Any) -> Any:
    """The collection of an object's F-curves; actions have slots from Blender 4.4 on."""
    data = obj.animation_data
    if not data or not data.action:
        return []
    if not hasattr(data, "action_slot"):
        return data.action.fcurves
    bags = (
        strip.channelbag(data.action_slot) for layer in data.action.layers for strip in layer.strips if data.action_slot
    )
    return next((bag.fcurves for bag in bags if bag), [])


def _own_action(obj: Any) -> None:
    """A duplicate may share its action with the original, whose keys must not change."""
    data = obj.animation_data
    if data and data.action and data.action.users > 1:
        data.action = data.action.copy()


def is_animated(root: Any) -> bool:
    return any(curve.data_path in _PATHS for obj in find.movers(root).values() for curve in _curves(obj))


def clear(root: Any) -> None:
    """Remove the keys on the controls, and close everything. Other keys stay."""
    for obj in find.movers(root).values():
        if any(curve.data_path in _PATHS for curve in _curves(obj)):
            _own_action(obj)
            for curve in [curve for curve in _curves(obj) if curve.data_path in _PATHS]:
                _curves(obj).remove(curve)
        for key in (find.OPEN, find.JOINT):
            if key in obj:
                obj[key] = 0.0
        obj.update_tag()


def _key(obj: Any, key: str, value: float, frames: tuple[float, ...], easing: str) -> None:
    _own_action(obj)
    for frame, amount in zip(frames, (0.0, value, value, 0.0), strict=True):
        obj[key] = amount
        obj.keyframe_insert(f'["{key}"]', frame=frame)
    for curve in _curves(obj):
        for point in curve.keyframe_points if curve.data_path == f'["{key}"]' else ():
            point.interpolation, point.easing = easing, "EASE_IN_OUT"


def animate(root: Any, first: int, last: int, in_sequence: bool, easing: str) -> None:
    """Open, hold and close between two frames. In sequence, doors come before what they hide, and close after it."""
    clear(root)
    way = 0.42 * (last - first)
    if not in_sequence:
        _key(root, find.OPEN, 1.0, (first, round(first + way), round(last - way), last), easing)
        return
    asset, movers = find.asset_of(root), find.movers(root)
    order = sorted(zip(stages(asset), range(len(asset.parts)), asset.parts, strict=True))
    moving = [part for _, _, part in order if part.joint.type != "fixed" and part.name in movers]
    for number, part in enumerate(moving):
        start, end = way * number / len(moving), way * (number + 1) / len(moving)
        value = FULL_TURN if part.joint.type == "continuous" else float(sum(part.joint.range or ()))
        _key(movers[part.name], find.JOINT, value, (first + start, first + end, last - end, last - start), easing)
