"""Lengths that a request gives in other units than metres."""

from dataclasses import replace
from typing import Any

from ..asset.layout import PRISMATIC, SCREW
from ..asset.types import JOINT_TYPES, METRES, Asset, Box, Part
from ..catalog.labels import label_of
from ..errors import CageError

_DIGITS = 12  # so that 160 cm are 1.6 m, to the last digit


def in_metres(asset: Asset) -> Asset:
    factor = METRES[asset.units or "m"]
    if factor == 1:
        return asset
    parts = tuple(_part(asset, part, factor) for part in asset.parts)
    if made := asset.construction:
        made = replace(made, board=_times(made.board, factor), gap=_times(made.gap, factor))
    return replace(asset, units="m", size=_times(asset.size, factor), parts=parts, construction=made)


def _times(value: Any, factor: float) -> Any:
    if isinstance(value, tuple):
        return tuple(_times(entry, factor) for entry in value)
    return None if value is None else round(value * factor, _DIGITS)


def _part(asset: Asset, part: Part, factor: float) -> Part:
    box, joint = part.box, part.joint
    joint = replace(joint, origin=_times(joint.origin, factor), pitch=_times(joint.pitch, factor))
    if (joint.range or joint.value) and _slides(part):
        joint = replace(joint, range=_times(joint.range, factor), value=_times(joint.value, factor))
    if follows := joint.follows:
        power = _slides(part) - _slides(asset.part(follows.part))
        joint = replace(joint, follows=replace(follows, ratio=_times(follows.ratio, factor**power)))
    box = box and Box(_times(box.min, factor), _times(box.max, factor), box.extras)
    return replace(part, box=box, joint=joint)


def _slides(part: Part) -> bool:
    """Whether a joint's value is a length."""
    usual = SCREW if part.joint.pitch else label_of(part.label).usual_motion
    joint = JOINT_TYPES.index(part.joint.type) if part.joint.type else usual
    if joint is None:
        raise CageError(f"part {part.name!r}: needs its joint's type, to tell lengths from angles")
    return joint in (PRISMATIC, SCREW)
