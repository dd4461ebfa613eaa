"""A rig as it now stands, as an asset again."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from cage.asset import boxes
from cage.asset import layout as ids
from cage.asset.kinematics import apply
from cage.asset.layout import Array, Layout, to_asset, to_layout
from cage.asset.mesh import Built, Collider, Shape, extent_of, merged
from cage.asset.types import Joint, Part

from ..common import SOLID
from . import armature, find, layers, meshes
from .places import Places, in_world

_UPRIGHT = 1e-4  # radians
_SKIN = 5e-4  # metres around an object of the user's, so that a flat one has a solid collider
_MIRROR = np.array([-1.0, 1.0, 1.0])  # any mirror is this one and a turn, and the root's turn is not exported


def _mirrored(layout: Layout) -> Layout:
    """A turn changes its sense in a mirror, and a screw its hand."""
    result = layout.copy()
    result.box, result.origin = np.sort(layout.box * _MIRROR, axis=1), layout.origin * _MIRROR
    result.direction = layout.direction * _MIRROR * np.where(ids.slides(layout.joint), 1, -1)[:, None]
    result.pitch = -layout.pitch
    return result


def _colliders(obj: Any, matrix: Array) -> tuple[Collider, ...]:
    """The generated ones under a matrix in metres, if they still fit."""
    generated = obj.type == "MESH" and meshes.COLLIDERS in obj.data and layers.is_untouched(obj.data)
    upright = np.allclose(matrix[:3, :3], np.diag(matrix.diagonal()[:3]), atol=_UPRIGHT)
    if not (generated and upright) or obj.modifiers or obj.data.shape_keys:
        return ()
    return tuple(
        Collider(boxes.around(apply(matrix, row[:6].reshape(2, 3))), row[6], None if row[7] < 0 else int(row[7]))
        for row in np.reshape(obj.data[meshes.COLLIDERS], (-1, 8))
    )


def _carried(root: Any, parts: dict[str, Any], places: Places) -> dict[str, list[Any]]:
    """By part, the user's objects that move with it. One that is hidden from renders, such as a cutter, is left out."""
    names, found = {obj: name for name, obj in (*parts.items(), *places.movers.items())}, dict[str, list[Any]]()
    rig = armature.of_type(root, "ARMATURE")
    on_bones = {bone: name for name, bone in armature.bone_names(root, rig).items()} if rig else {}

    def carrier(obj: Any) -> str:
        if obj in names:
            return names[obj]
        bone = obj.parent_bone if obj.parent == rig and obj.parent_type == "BONE" else ""
        return on_bones.get(bone) or carrier(obj.parent)

    for obj in find.members(root):
        shown = not obj.hide_render or (rig and find.PART in obj)
        if obj.type in SOLID and shown and obj not in names and find.ARMATURE not in obj:
            found.setdefault(carrier(obj), []).append(obj)
    return found


def _together(shape: Shape, added: list[Shape]) -> Shape:
    """A part without colliders gets them from all its meshes later. Otherwise each addition needs its own."""
    if not added:
        return shape
    solids = [
        other.colliders or (Collider(boxes.grown(extent_of(other.meshes), _SKIN), other.meshes[0].material.density),)
        for other in added
    ]
    found = merged([mesh for each in (shape, *added) for mesh in each.meshes])
    return Shape(found, shape.colliders and sum(solids, shape.colliders))


def _among(part: Part, present: Collection[str]) -> Part:
    """Without what it says of parts that were deleted."""
    follows = part.joint.follows if part.joint.follows and part.joint.follows.part in present else None
    after = part.after and tuple(name for name in part.after if name in present)
    return replace(part, after=after, joint=replace(part.joint, follows=follows))


def read(root: Any) -> Built:
    """With edited meshes, modifiers, own materials, moved parts, the root's scale and mirror, less deleted parts.

    Other objects on the rig, and copies of its parts, belong to the part that carries them.
    """
    asset, objects, places = find.asset_of(root), find.parts(root), Places(root)
    size, mirrored = np.abs(in_world(root).to_scale()), in_world(root).is_negative
    generated, shapes = to_layout(asset), {}
    layout = _mirrored(generated.moved(size)) if mirrored else generated.moved(size)
    scale, metres = np.diag([*size * (_MIRROR if mirrored else 1), 1]), np.diag([1 / places.unit] * 3 + [1])
    carried = _carried(root, objects, places)

    def placed(part: Any) -> Array:
        return scale @ metres @ np.array(places.placed(part)) @ np.linalg.inv(metres)

    def shape_of(member: Any) -> Shape:
        found = meshes.from_blender(member, scale @ metres @ np.array(places.closed(member)))
        return Shape(found, _colliders(member, placed(member)) if find.PART in member else ())

    for name, body in places.bodies.items():
        obj = objects.get(name)
        if obj is None or (body.parent and body.parent.part.name not in shapes):
            continue
        shape, added = shape_of(obj), [found for other in carried.get(name, ()) if (found := shape_of(other)).meshes]
        if shape.colliders:
            layout.box[body.index] = boxes.around(apply(placed(obj), generated.box[body.index] - body.position))
        elif shape.meshes:
            layout.box[body.index] = extent_of(shape.meshes)
        for other in added:
            layout.box[body.index] = boxes.around(np.vstack([layout.box[body.index], extent_of(other.meshes)]))
        shapes[name] = _together(shape, added)
        if name in places.movers:
            pivot = np.array(places.placed(places.movers[name]).translation) / places.unit
            layout.origin[body.index] += (pivot - body.position) * scale.diagonal()[:3]
    blank = tuple(replace(p, box=None, joint=Joint(value=p.joint.value, extras=p.joint.extras)) for p in asset.parts)
    now = to_asset(layout, replace(asset, size=None, parts=blank))
    if mirrored or len(shapes) < len(asset.parts):  # the arrangement is no longer the one that was asked for
        now = replace(now, fronts=None)
    if now.construction and not np.allclose(size, 1):
        now = replace(now, construction=replace(now.construction, board=None, gap=None))
    return Built(replace(now, parts=tuple(_among(part, shapes) for part in now.parts if part.name in shapes)), shapes)
