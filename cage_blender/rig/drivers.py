"""Controls, and the simple-expression drivers that follow them. They play without the add-on or auto-run scripts."""

import math
import string
from typing import Any

from mathutils import Vector

from cage.asset.kinematics import FULL_TURN, stages
from cage.asset.types import Asset, Joint, Part

from .find import JOINT, OPEN

PATHS = ("location", "rotation_axis_angle")
_DRIVEN = "cage_driven"  # on an object or bone: what its drivers were made from
_PUSH = 100  # a door is open by the time that what lies behind it has made a hundredth of its way
_NAMES = [*string.ascii_uppercase, *(a + b for a in "XYZ" for b in string.ascii_uppercase)]


def set_open_control(root: Any) -> None:
    root[OPEN] = float(root.get(OPEN, 0.0))
    root.id_properties_ui(OPEN).update(
        min=0.0, max=1.0, soft_min=0.0, soft_max=1.0, subtype="FACTOR", description="Open everything"
    )
    allow_override(root, OPEN)


def _leader(part: Part, asset: Asset, movers: dict[str, Any]) -> tuple[Part, float]:
    """A joint whose leader was deleted leads itself."""
    leader, ratio = asset.leader(part)
    return (leader, ratio) if leader.name in movers else (part, 1.0)


def set_control(part: Part, asset: Asset, movers: dict[str, Any]) -> None:
    """In degrees or metres, within the joint's range. A joint that follows another has none."""
    obj = movers[part.name]
    if part.joint.type == "fixed" or _leader(part, asset, movers)[0].name != part.name:
        obj.pop(JOINT, None)
        return
    degrees = part.joint.type in ("revolute", "continuous")
    low, high = map(float, part.joint.range) if part.joint.range and part.joint.type != "continuous" else (-1e6, 1e6)
    obj[JOINT] = min(max(float(obj.get(JOINT, 0.0)), low), high)
    obj.id_properties_ui(JOINT).update(
        min=low, max=high, soft_min=max(low, -FULL_TURN), soft_max=min(high, FULL_TURN), default=0.0,
        precision=1 if degrees else 3, step=100 if degrees else 1, description="Degrees" if degrees else "Metres",
    )  # fmt: skip
    allow_override(obj, JOINT)


def allow_override(obj: Any, key: str) -> None:
    """So that the rig can be posed in a file that links it."""
    obj.property_overridable_library_set(f'["{key}"]', True)


def turns(joint: Joint) -> bool:
    return joint.type not in ("fixed", "prismatic")


def sliding_axes(joint: Joint) -> list[int]:
    """The location channels that a joint drives."""
    if joint.type not in ("prismatic", "screw"):
        return []
    return [index for index, component in enumerate(Vector(joint.direction).normalized()) if abs(component) > 1e-9]


def drive(owner: Any, rest: Vector, part: Part, asset: Asset, movers: dict[str, Any], unit: float) -> None:
    """Make an object or a pose bone, whose closed location is `rest`, follow its joint."""
    joint = part.joint
    value, variables = ("", {}) if joint.type == "fixed" else _value(part, asset, movers)
    recipe = repr((joint, value, [round(coordinate / unit, 5) for coordinate in rest]))
    if owner.get(_DRIVEN) == recipe and _sources(owner) >= {source for source, _ in variables.values()}:
        return
    owner[_DRIVEN] = recipe
    for path in PATHS:
        owner.driver_remove(path)
    axis = Vector(joint.direction if joint.type != "fixed" else (0, 0, 1)).normalized()
    owner.location, owner.rotation_mode, owner.rotation_axis_angle = rest, "AXIS_ANGLE", (0, *axis)
    if joint.type == "fixed":
        return
    for index in sliding_axes(joint):
        _add(owner, "location", index, f"{rest[index]:.9g}+{axis[index] * unit:.9g}*{value}", variables)
    if turns(joint):
        _add(owner, "rotation_axis_angle", 0, f"{math.tau / (joint.pitch or FULL_TURN):.9g}*{value}", variables)


def _sources(owner: Any) -> set[Any]:
    animation = owner.id_data.animation_data
    paths = [owner.path_from_id(path) for path in PATHS]
    curves = [curve for curve in animation.drivers if curve.data_path in paths] if animation else []
    return {variable.targets[0].id for curve in curves for variable in curve.driver.variables}


def _value(part: Part, asset: Asset, movers: dict[str, Any]) -> tuple[str, dict[str, tuple[Any, str]]]:
    """A joint is open as far as its own control or the root's says, whichever is more."""
    leader, ratio = _leader(part, asset, movers)
    if leader.name != part.name:
        value, variables = _value(leader, asset, movers)
        return f"{ratio:.9g}*{value}", variables
    rounds = stages(asset)
    variables = {"j": (movers[part.name], JOINT), "o": (movers[asset.root.name], OPEN)}
    shared = f"o*{max(rounds) + 1}-{rounds[asset.parts.index(part)]}" if max(rounds) else "o"
    if part.joint.type == "continuous":
        return f"(j+{FULL_TURN:g}*clamp({shared}))", variables
    travel, terms = sum(part.joint.range or ()), [shared]
    behind = _waiting_for(part, asset, movers)
    if behind:
        variables |= {name: (movers[p.name], JOINT) for name, p in zip(_NAMES, behind, strict=False)}
        signed = "".join("+-"[sum(p.joint.range or ()) < 0] + name for name, p in zip(_NAMES, behind, strict=False))
        terms.append(f"({signed})*{_PUSH / min(abs(sum(p.joint.range or ())) for p in behind):.4g}")
    return (f"{travel:.9g}*clamp(max(j/{travel:.9g},{','.join(terms)}))" if travel else "0"), variables


def _waiting_for(door: Part, asset: Asset, movers: dict[str, Any]) -> list[Part]:
    """The parts whose controls move something that lies behind this door, or behind one that follows it."""
    found = {}
    for part in (part for part in asset.parts if part.after and part.name in movers):
        if any(_leader(asset.part(name), asset, movers)[0].name == door.name for name in part.after or ()):
            control = _leader(part, asset, movers)[0]
            found[control.name] = control
    return [part for part in found.values() if part.name != door.name and any(part.joint.range or ())]


def _add(owner: Any, path: str, index: int, expression: str, variables: dict[str, tuple[Any, str]]) -> None:
    curve = owner.driver_add(path, index)
    curve.keyframe_points.clear()
    for name, (source, key) in variables.items():
        variable = curve.driver.variables.new()
        variable.name, variable.targets[0].id, variable.targets[0].data_path = name, source, f'["{key}"]'
    curve.driver.expression = expression
