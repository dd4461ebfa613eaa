"""A rig as it now stands, as an asset again."""

from dataclasses import replace
from typing import Any

import numpy as np

from cage.asset.bodies import Body, BodyTree
from cage.asset.layout import Array, to_asset
from cage.asset.mesh import Built, Collider, Shape, extent_of
from cage.asset.types import Joint

from . import find, meshes


def closed_matrix(root: Any, obj: Any, body: Body) -> Array:
    """From a part's object to the closed asset, in Blender units."""
    matrix = np.eye(4)
    matrix[:3, 3] = body.position * root[find.UNIT]
    if find.PIVOT in root:
        return matrix @ np.array(obj.matrix_parent_inverse @ obj.matrix_basis)
    return matrix @ np.diag([*obj.scale, 1]) if body.parent else matrix


def read(root: Any) -> Built:
    """With edited meshes, modifiers, own materials, moved handles, the root's scale, and without deleted parts."""
    asset, objects, scale = find.asset_of(root), find.parts(root), np.abs(root.matrix_world.to_scale())
    scene, shapes, unit = BodyTree(Built(asset)), {}, root[find.UNIT]
    layout = scene.layout.moved(scale)
    for body in scene.bodies:
        obj = objects.get(body.part.name)
        if obj is None or (body.parent and body.parent.part.name not in shapes):
            continue
        if body.parent and body.part.joint.type == "fixed" and find.PIVOT not in root:
            matrix = closed_matrix(root, objects[body.parent.part.name], body.parent) @ np.array(obj.matrix_local)
        else:
            matrix = closed_matrix(root, obj, body)
        found = meshes.from_blender(obj, np.diag([*scale / unit, 1]) @ matrix)
        untouched = obj.type == "MESH" and meshes.is_untouched(obj.data)
        if untouched and not obj.modifiers and np.allclose(matrix[:3, :3], np.eye(3), atol=1e-6):
            rows = np.reshape(obj.data[meshes.COLLIDERS], (-1, 8))
            colliders = tuple(
                Collider((r[:6].reshape(2, 3) + matrix[:3, 3] / unit) * scale, r[6], None if r[7] < 0 else int(r[7]))
                for r in rows
            )
        else:
            colliders = ()
            layout.box[body.index] = extent_of(found) if found else layout.box[body.index]
        shapes[body.part.name] = Shape(found, colliders)
    blank = tuple(
        replace(part, box=None, joint=Joint(value=part.joint.value, extras=part.joint.extras)) for part in asset.parts
    )
    now = to_asset(layout, replace(asset, size=None, parts=blank))
    kept = (
        replace(p, after=p.after and tuple(name for name in p.after if name in shapes))
        for p in now.parts
        if p.name in shapes
    )
    return Built(replace(now, parts=tuple(kept)), shapes)
