"""A rig on the user's own objects.

Each hangs from an empty on its joint; its mesh, origin and place stay as they are.
"""

from typing import Any

import numpy as np
from mathutils import Matrix

from cage.asset.mesh import Mesh
from cage.asset.types import Asset

from ..common import add_object
from ..rig import armature, find, meshes
from ..rig.build import connect
from ..rig.renew import Renewal

FOUND = "cage_found"  # on each object: its matrix in the asset's frame when it was rigged


def geometry(objects: dict[str, Any], matrices: dict[str, Matrix], unit: float) -> dict[str, tuple[Mesh, ...]]:
    """Each object's triangles in metres."""
    to_metres = np.diag([1 / unit] * 3 + [1])
    found = {
        name: meshes.from_blender(obj, to_metres @ np.array(matrices[name]), looks=False)
        for name, obj in objects.items()
    }
    return {name: own for name, own in found.items() if own}


def found_matrices(objects: dict[str, Any]) -> dict[str, Matrix]:
    return {name: Matrix(np.reshape(obj[FOUND], (4, 4))) for name, obj in objects.items()}


def attach(context: Any, asset: Asset, objects: dict[str, Any], matrices: dict[str, Matrix], root: Any) -> None:
    """Hang the objects from pivots under `root`, in the pose that they were found in."""
    pivots = find.movers(root) | {asset.root.name: root}
    for part in asset.parts:
        if part.name not in pivots:
            pivots[part.name] = new_pivot(objects[part.name], f"{part.name} joint", root.empty_display_size / 6)
        pivots[part.name][find.PIVOT], pivots[part.name][find.JOINT] = part.name, float(part.joint.value or 0)
    opened, root[find.OPEN] = root.get(find.OPEN, 0.0), 0.0
    connect(root, asset, pivots)
    context.view_layer.update()
    for part in asset.parts:
        obj, pivot = objects[part.name], pivots[part.name]
        obj[find.PART], obj[FOUND] = part.name, np.ravel(matrices[part.name]).tolist()
        obj.parent, obj.parent_type = pivot, "OBJECT"
        obj.matrix_parent_inverse = (
            pivot.matrix_world.inverted() @ root.matrix_world @ matrices[part.name] @ obj.matrix_basis.inverted_safe()
        )
    root[find.OPEN] = opened
    armature.refresh(root, Renewal(root))


def new_pivot(beside: Any, name: str, size: float) -> Any:
    pivot = add_object(name, None, beside.users_collection)
    pivot.empty_display_size = size
    return pivot


def inherit_parent(context: Any, root: Any, objects: list[Any]) -> None:
    """Hang the rig, where it stands, from what the first of the objects that has a parent outside them hung from."""
    for obj in objects:
        top = above = obj
        while above := above.parent:
            top = above if above in objects else top
        if top.parent:
            root.parent, root.parent_type = top.parent, top.parent_type
            root.parent_bone, root.parent_vertices = top.parent_bone, top.parent_vertices
            context.view_layer.update()
            root.matrix_parent_inverse = root.matrix_basis @ root.matrix_world.inverted_safe()
            return
