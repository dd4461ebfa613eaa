"""An asset as objects: one for each part, its origin on its joint, parented as the graph is."""

from typing import Any

import bpy
from mathutils import Matrix, Vector

from cage.asset.bodies import Body, BodyTree, bodies_of
from cage.asset.mesh import Built
from cage.asset.schema import dumps
from cage.asset.types import Asset

from ..common import units_per_metre
from . import armature, drivers, find, meshes, own


def build(context: Any, built: Built, root: Any = None) -> Any:
    """Make a rig, or update `root` in place: parts that keep their name keep their object, keys and children."""
    unit = root[find.UNIT] if root else units_per_metre(context.scene)
    old = {name: obj for name, obj in find.parts(root).items() if obj != root} if root else {}
    collection = root.users_collection[0] if root else context.collection
    context.view_layer.update()
    objects = {}
    for body in BodyTree(built).bodies:
        name = body.part.name
        data = meshes.to_blender(name, body.shape, body.position, unit)
        obj = root if body.parent is None else old.get(name)
        if obj:
            own.replace_mesh(obj, data)
        else:
            obj = bpy.data.objects.new(name if body.parent else built.asset.category or name, data)
            collection.objects.link(obj)
        obj[find.PART], objects[name] = name, obj
    root = objects[built.asset.root.name]
    for obj in {*old.values()} - {*objects.values()}:
        remove(obj, root)
    root[find.UNIT] = unit
    connect(root, built.asset, objects)
    own.apply_all(root)
    armature.refresh(root)
    return root


def connect(root: Any, asset: Asset, movers: dict[str, Any]) -> None:
    """Store the asset, and set the parents, controls and drivers of the objects that carry its joints."""
    root[find.ASSET], root[find.FORMAT] = dumps(asset), find.RIG_FORMAT
    drivers.set_open_control(root)
    bodies: list[Body] = [body for body in bodies_of(asset) if body.part.name in movers]
    for body in bodies:
        drivers.set_control(movers[body.part.name], body.part)
    for body in bodies[1:]:
        obj = movers[body.part.name]
        obj.parent = movers.get(body.part.parent or "", root)
        obj.matrix_parent_inverse = Matrix()
        obj.lock_location = obj.lock_rotation = (body.part.joint.type != "fixed",) * 3
        drivers.drive(obj, Vector(body.offset * root[find.UNIT]), body.part, asset, movers, root[find.UNIT])
    root.update_tag()


def remove(obj: Any, heir: Any = None) -> None:
    """Delete one of our objects. What the user parented to it stays where it is."""
    for child in obj.children:
        world = child.matrix_world.copy()
        child.parent = heir
        child.matrix_world = world
    data = obj.data
    bpy.data.objects.remove(obj)
    if data and not data.users:
        bpy.data.batch_remove([data])


def remove_rig(root: Any) -> None:
    for obj in [obj for obj in reversed(find.members(root)) if find.PART in obj or armature.MARK in obj]:
        remove(obj)
