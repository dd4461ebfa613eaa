"""A rig as it now stands, as an asset again."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from cage.asset import boxes
from cage.asset import layout as ids
from cage.asset.kinematics import apply
from cage.asset.layout import Array, Layout, to_asset, to_layout
from cage.asset.mesh import Built, Collider, Shape, extent_of
from cage.asset.types import Follows, Joint

from . import find, layers, meshes
from .places import Places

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
    upright = np.allclose(matrix[:3, :3], np.diag(matrix.diagonal()[:3]), atol=1e-6)
    if not (generated and upright) or obj.modifiers or obj.data.shape_keys:
        return ()
    return tuple(
        Collider(boxes.around(apply(matrix, row[:6].reshape(2, 3))), row[6], None if row[7] < 0 else int(row[7]))
        for row in np.reshape(obj.data[meshes.COLLIDERS], (-1, 8))
    )


def _follows(joint: Joint, ratio: float, present: Collection[str]) -> Follows | None:
    return replace(joint.follows, ratio=ratio) if joint.follows and joint.follows.part in present else None


def read(root: Any) -> Built:
    """With edited meshes, modifiers, own materials, moved parts, the root's scale and mirror, less deleted parts."""
    asset, objects, places = find.asset_of(root), find.parts(root), Places(root)
    size, mirrored = np.abs(root.matrix_world.to_scale()), root.matrix_world.is_negative
    generated, shapes = to_layout(asset), {}
    layout = _mirrored(generated.moved(size)) if mirrored else generated.moved(size)
    scale, metres = np.diag([*size * (_MIRROR if mirrored else 1), 1]), np.diag([1 / places.unit] * 3 + [1])
    for name, body in places.bodies.items():
        obj = objects.get(name)
        if obj is None or (body.parent and body.parent.part.name not in shapes):
            continue
        matrix = scale @ metres @ np.array(places.closed(obj))
        found, in_metres = meshes.from_blender(obj, matrix), matrix @ np.linalg.inv(metres)
        shapes[name] = Shape(found, _colliders(obj, in_metres))
        if shapes[name].colliders:
            layout.box[body.index] = boxes.around(apply(in_metres, generated.box[body.index] - body.position))
        elif found:
            layout.box[body.index] = extent_of(found)
        if name in places.movers:
            pivot = np.array(places.closed(places.movers[name]).translation) / places.unit
            layout.origin[body.index] += (pivot - body.position) * scale.diagonal()[:3]
    blank = tuple(
        replace(
            part, box=None, joint=Joint(value=joint.value, extras=joint.extras, follows=_follows(joint, ratio, shapes))
        )
        for part, ratio in zip(asset.parts, layout.ratio.tolist(), strict=True)
        if (joint := part.joint)
    )
    now = to_asset(layout, replace(asset, size=None, parts=blank))
    kept = (
        replace(p, after=p.after and tuple(name for name in p.after if name in shapes))
        for p in now.parts
        if p.name in shapes
    )
    return Built(replace(now, parts=tuple(kept)), shapes)
