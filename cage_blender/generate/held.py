"""A request with a rig's locks and hand edits added to it as pins."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from cage.asset import boxes
from cage.asset.layout import Array, unit
from cage.asset.request import depth_first, resolve
from cage.asset.types import Asset, Box, Joint, Part, Vec3
from cage.catalog.designs import LIBRARY
from cage.catalog.labels import FITTINGS, label_of

from ..rig.edits import Edits

_DIGITS = 6


def lays_out_alike(first: Asset, second: Asset) -> bool:
    """Whether two requests differ at most in their look."""
    first, second = (replace(request, style=None, materials=None, detail=None) for request in (first, second))
    return first == second


def same_parts(request: Asset, asset: Asset) -> set[str]:
    """The names that stand for the same part in both."""
    made = {part.name: part for part in asset.parts}
    return {
        part.name
        for part in request.parts
        if (was := made.get(part.name)) and part.label in (None, was.label)
        and (part.parent == was.parent or (part.parent, was.parent) == (request.root.name, asset.root.name))
    }  # fmt: skip


def with_dependants(asset: Asset, locked: Collection[str]) -> set[str]:
    """These parts, all that sits on them, and those whose joints are coupled with theirs."""
    found, before = set(locked), set[str]()
    while found != before:
        before, leaders = found, {asset.leader(asset.part(name))[0].name for name in found}
        coupled = {part.name for part in asset.parts if asset.leader(part)[0].name in leaders}
        found = found | coupled | {part.name for part in asset.parts if part.parent in found - {asset.root.name}}
    return found


def with_layout(request: Asset, asset: Asset, free_joints: Collection[str] = ()) -> Asset:
    """The request with every box and joint pinned as the asset has it."""
    parts = []
    for part in request.parts:
        was = asset.part(part.name)
        joint = part.joint if part.name in free_joints else was.joint
        parts.append(replace(part, label=was.label, box=was.box, joint=joint))
    return replace(request, parts=tuple(parts), size=None, category=asset.category)


def with_designs(request: Asset, asset: Asset, names: Collection[str], library: bool) -> Asset:
    """The request with these parts' meshes pinned. A library's part cannot be had among built-in ones."""
    meshes = {part.name: part.mesh or "" for part in asset.parts if part.name in names}
    meshes = {name: mesh for name, mesh in meshes.items() if library or not mesh.startswith(LIBRARY)}
    return replace(request, parts=tuple(replace(part, mesh=meshes.get(part.name, part.mesh)) for part in request.parts))


def with_locks(request: Asset, asset: Asset, locked: Collection[str], seed: int) -> Asset:
    """The request with these parts, and the body, pinned whole. Where it resizes the body, they go along."""
    body = request.root.box or _body_box(request, asset, seed)
    carried = {asset.root.name: replace(asset.root, box=body)}
    for was in depth_first(asset).parts[1:]:
        placed = replace(was, box=_carried_box(was, asset.part(was.parent or ""), carried[was.parent or ""]))
        carried[was.name] = replace(placed, joint=carried_joint(was, placed))
    parts = [
        replace(carried[part.name], parent=part.parent, after=None) if part.name in locked else part
        for part in request.parts
    ]
    parts = [replace(part, box=body) if part.parent is None else part for part in parts]
    return replace(request, parts=tuple(parts), size=None)


def with_places(request: Asset, asset: Asset, edits: Edits, same: set[str], seed: int) -> Asset:
    """The request with moved parts and edited joints pinned, and with them whatever they sit on.

    Where the request itself resizes or moves the body or a part, what sits on that goes along.
    """
    held = (edits.moved.keys() | edits.joints) & same
    if not held:
        return request
    for part in reversed(depth_first(request).parts):
        if part.name in held and part.parent in same:
            held.add(part.parent)
    pinned = {request.root.name: replace(request.root, box=request.root.box or _body_box(request, asset, seed))}
    for part in depth_first(request).parts[1:]:
        if part.name in held and part.parent in pinned:
            was = asset.part(part.name)
            box = part.box or _carried_box(was, asset.part(was.parent or ""), pinned[part.parent])
            placed = replace(part, label=was.label, box=box)
            stated = part.joint != Joint() and part.name not in edits.joints
            pinned[part.name] = placed if stated else replace(placed, joint=carried_joint(was, placed))
    return replace(request, parts=tuple(pinned.get(part.name, part) for part in request.parts), size=None)


def carried_joint(was: Part, now: Part) -> Joint:
    """A part's joint, at the same place on its new box. A slide goes no farther than that box is long."""
    joint = was.joint
    if was.box == now.box or not (joint.origin and joint.direction):
        return joint
    joint = replace(joint, origin=_vector(_carried(np.array(joint.origin), was, now)))
    if joint.type != "prismatic" or not joint.range:
        return joint
    along = np.abs(unit(np.array(joint.direction, float)))
    shorter = min(float(np.ptp(_corners(now), axis=0) @ along / (np.ptp(_corners(was), axis=0) @ along)), 1.0)
    return replace(joint, range=(round(joint.range[0] * shorter, _DIGITS), round(joint.range[1] * shorter, _DIGITS)))


def _corners(part: Part) -> Array:
    assert part.box
    return np.array([part.box.min, part.box.max], float)


def _vector(values: Array) -> Vec3:
    x, y, z = values.round(_DIGITS).tolist()
    return x, y, z


def _carried(points: Array, was: Part, now: Part) -> Array:
    """Points inside a box keep their share of it, and points outside their distance from it."""
    old, new = _corners(was), _corners(now)
    inside = points.clip(*old)
    return new[0] + (inside - old[0]) / (old[1] - old[0]) * (new[1] - new[0]) + points - inside


def _carried_box(part: Part, parent_was: Part, parent_now: Part) -> Box | None:
    if parent_was.box == parent_now.box:
        return part.box
    old = _corners(part)
    new = _carried(old, parent_was, parent_now)
    if label_of(part.label).role in FITTINGS:  # these keep their size
        new = old + (new - old).mean(0)
    return Box(_vector(new[0]), _vector(new[1]))


def _body_box(request: Asset, asset: Asset, seed: int) -> Box | None:
    """The asset's, in the size that the request asks for: about the same middle, and from the same height."""
    box = _corners(asset.root)
    size = np.ptp(box, axis=0)
    drawn = resolve(request, seed).size or (None,) * 3
    wanted = size.copy()
    for axis, asked in enumerate(request.size or ()):
        if asked is not None and not np.min(asked) <= round(size[axis], _DIGITS) <= np.max(asked):
            wanted[axis] = drawn[axis]
    if (wanted == size).all():
        return asset.root.box
    box += boxes.standing(wanted - size)
    return Box(_vector(box[0]), _vector(box[1]))
