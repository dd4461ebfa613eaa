"""The edge that a listed door turns on, as a view of its pinned direction."""

from typing import Any

from bpy.props import EnumProperty

from .. import menus
from . import fields

_REVOLUTE = "revolute"
_DIRECTIONS = {"left": [0, 0, -1], "right": [0, 0, 1], "top": [-1, 0, 0], "bottom": [1, 0, 0]}
_NUMBERS = menus.in_order(_DIRECTIONS)
_AXIS = ("direction", "origin")


def _side(part: Any) -> str | None:
    """Only where nothing else that is pinned has a say in it."""
    joint = fields.read(part, "joint") or {}
    if "origin" in joint or min(joint.get("range", [0])) < 0 or joint.get("type", _REVOLUTE) != _REVOLUTE:
        return None
    return next((side for side, direction in _DIRECTIONS.items() if direction == joint.get("direction")), None)


def _get(part: Any) -> int:
    return _NUMBERS.get(_side(part) or "", 0) if part.joint in (menus.AUTO, _REVOLUTE) else 0


def _set(part: Any, number: int) -> None:
    side = next((side for side in _NUMBERS if _NUMBERS[side] == number), None)
    joint = {key: value for key, value in (fields.read(part, "joint") or {}).items() if key not in _AXIS}
    if side and joint.get("type", _REVOLUTE) != _REVOLUTE:  # its other values are those of another motion
        joint = {}
    if side:
        joint["direction"] = _DIRECTIONS[side]
        joint |= {"range": [0, abs(sum(joint["range"]))]} if "range" in joint else {}
    fields.write(part, "joint", to=joint)
    if side:
        part.joint = _REVOLUTE


def is_all_of_joint(part: Any) -> bool:
    """Whether the hinge's side is all that the part's `pins` say of its joint."""
    return bool(_side(part)) and list(fields.read(part, "joint")) == ["direction"]


def joint_changed(part: Any, _context: Any) -> None:
    """A slide along a hinge's axis is not what anyone means."""
    if part.joint not in (menus.AUTO, _REVOLUTE) and is_all_of_joint(part):
        fields.write(part, "joint", to=None)


def side_property() -> Any:
    return EnumProperty(
        name="Hinge",
        description="The edge that the door turns on, seen from the front",
        items=menus.entries(_NUMBERS),
        get=_get,
        set=_set,
        options=set(),
    )
