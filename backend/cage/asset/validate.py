"""Rules that span more than one value of an asset."""

import math
from collections import Counter
from graphlib import CycleError, TopologicalSorter

from ..errors import CageError, about
from .fronts import parse
from .types import Asset, Joint, Part

_ROUNDING = 1e-4  # stored ranges have six digits


def validate(asset: Asset) -> Asset:
    """Return the asset if its parts form one tree and each is possible."""
    if asset.fronts:
        with about("fronts"):
            parse(asset.fronts)
    names = Counter(part.name for part in asset.parts)
    for part in asset.parts:
        with about(f"part {part.name!r}"):
            if names[part.name] > 1:
                raise CageError("the name is used twice")
            if part.parent is not None and part.parent not in names:
                raise CageError(f"its parent {part.parent!r} does not exist")
            for name in part.after or ():
                if name not in names:
                    raise CageError(f"after: {name!r} does not exist")
            if part.joint.follows and part.joint.follows.part not in names:
                raise CageError(f"follows: {part.joint.follows.part!r} does not exist")
            _check_part(part)
    _acyclic({part.name: [part.parent] if part.parent else [] for part in asset.parts}, "parents")
    _acyclic({part.name: list(part.after) for part in asset.parts if part.after}, "`after` lists")
    leaders = {part.name: [part.joint.follows.part] for part in asset.parts if part.joint.follows}
    _acyclic(leaders, "joints that follow each other")
    for name in leaders:
        with about(f"part {name!r}: follows"):
            _check_follower(asset, asset.part(name))
    roots = [part.name for part in asset.parts if part.parent is None]
    if len(roots) > 1:
        raise CageError(f"parts {roots[0]!r} and {roots[1]!r} both have no parent; an asset has one root")
    return asset


def _acyclic(graph: dict[str, list[str]], what: str) -> None:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        raise CageError(f"part {error.args[1][0]!r}: {what} form a cycle: {' > '.join(error.args[1][:8])}") from None


def _check_part(part: Part) -> None:
    if part.box and any(low > high for low, high in zip(part.box.min, part.box.max, strict=True)):
        raise CageError("its box is inside out: min exceeds max")
    if part.parent is None and (part.count not in (None, 1) or part.joint.type not in (None, "fixed")):
        raise CageError("the root cannot move or repeat")
    _check_joint(part.joint)


def _check_joint(joint: Joint) -> None:
    if joint.direction and math.hypot(*joint.direction) < 1e-9 and joint.type != "fixed":
        raise CageError("its joint's direction is zero")
    if joint.range:
        if joint.type is None:
            raise CageError("a joint's range needs its type")
        if joint.type in ("fixed", "continuous") and any(joint.range):
            raise CageError(f"a {joint.type} joint has no range")
        if joint.range[0] > joint.range[1] or 0 not in joint.range:
            raise CageError("a range is [0, open] or [open, 0], with the smaller number first")
    if joint.pitch is not None and (joint.pitch == 0 or joint.type not in (None, "screw")):
        raise CageError("only a screw has a pitch, and it is not zero")


def _check_follower(asset: Asset, part: Part) -> None:
    (leader, ratio), joint = asset.leader(part), part.joint
    assert joint.follows
    if not ratio:
        raise CageError("the ratio must not be zero")
    for each in (part, asset.part(joint.follows.part)):
        if each.parent is None or each.joint.type == "fixed":
            raise CageError(f"{each.name!r} cannot move")
    if leader.joint.type == "continuous" and joint.type not in (None, "continuous"):
        raise CageError(f"{leader.name!r} turns without end, so this joint must be continuous too")
    if joint.range and leader.joint.range and joint.type != "continuous":
        reached = ratio * sum(leader.joint.range)
        slack = _ROUNDING * (abs(reached) + abs(ratio) + 1)
        if not joint.range[0] - slack <= reached <= joint.range[1] + slack:
            raise CageError(f"{leader.name!r} takes it to {reached:g}, which is outside its range")


def require_complete(asset: Asset) -> Asset:
    """Return the asset if it leaves no box or joint open."""
    if not asset.parts:
        raise CageError("has no parts")
    for part in asset.parts:
        joint = part.joint
        needs: dict[str, object] = {"label": part.label, "box": part.box, "joint type": joint.type}
        if joint.type != "fixed":
            needs |= {"direction": joint.direction, "origin": joint.origin}
            needs |= {} if joint.type == "continuous" else {"range": joint.range}
            needs |= {"pitch": joint.pitch} if joint.type == "screw" else {}
        for what, value in needs.items():
            if value is None:
                raise CageError(f"part {part.name!r}: has no {what}")
    return asset
