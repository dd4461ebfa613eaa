"""An asset as objects: one for each part, its origin on its joint, parented as the graph is."""

from collections.abc import Collection
from typing import Any
from uuid import uuid4

import numpy as np
from mathutils import Matrix, Vector

from cage.asset.bodies import Body
from cage.asset.layout import Array
from cage.asset.mesh import Built
from cage.asset.types import Asset
from cage.catalog.kinds import kind_name
from cage.catalog.labels import Role, label_of

from ..common import add_object, units_per_metre
from ..documents import text_of
from . import drivers, find, layers, meshes, origins, own, slots
from .places import IDENTITY, Places, bodies_by_name, frame_of, in_world
from .renew import Renewal

_REST = "cage_offset"  # on a part: where it was generated in its parent's frame, in metres


def build(
    context: Any,
    built: Built,
    root: Any,
    renewal: Renewal,
    without: Collection[str],
    reset: Collection[str],
    moves: dict[str, Matrix],
) -> Any:
    """Make a rig, or update `root` in place: parts that keep their name keep their object, keys and children.

    The parts in `without` get no object. Those in `reset` get the generated mesh, whatever was done to theirs.
    `moves` are hand moves to give to parts, in place of any that they have.
    """
    before = Places(root) if root else None
    unit, old = (before.unit, before.movers) if before else (units_per_metre(context.scene), {})
    collections = root.users_collection if root else [context.collection]
    alike = _laid_out_alike(find.asset_of(root), built.asset) if root else set()
    if root:
        _rename(root, find.asset_of(root), built.asset)
    objects, strays = dict[str, Any](), find.strays(root) if before and len(old) < len(before.bodies) else {}
    for body in meshes.shaped_bodies(built):
        name = body.part.name
        obj = root if body.parent is None else old.get(name) if old.get(name) != root else None
        if name in without or (obj is None and body.parent and body.parent.part.name not in objects):
            continue
        if before and obj is None and (obj := strays.get(name)):
            moves = {name: _move_of(obj, before)} | moves
        if before and obj:
            was = before.bodies[obj[find.PART]]
            with own.generated_mesh(obj):
                _update(obj, was, body, unit, renewal, name in alike, name in reset)
        else:
            data = meshes.to_blender(body, unit, renewal.palette, lightmap=renewal.lightmap)
            obj = add_object(name if body.parent else find.name_for(built.asset), data, collections)
        obj[find.PART], objects[name] = name, obj
    root = objects[built.asset.root.name]
    if gone := {*old.values()} - {*objects.values()}:
        context.view_layer.update()
    root[find.UNIT] = unit
    connect(root, built.asset, objects, before)
    for obj in gone:
        renewal.remove(obj, root)
    if moved := moves.keys() & objects.keys():
        places = Places(root)
        for name in moved:
            places.put(name, moves[name])
    if root.cage.handle_object:
        own.apply_handle(root, renewal)
    return root


def _rename(root: Any, old: Asset, new: Asset) -> None:
    """A root is called after its kind, unless the user has named it."""
    if find.is_named_for(root, old) and kind_name(old) != kind_name(new):
        root.name = find.name_for(new)


def _move_of(stray: Any, before: Places) -> Matrix:
    """The hand move of a part that came off. It still has its channels, unless the user has put it back by eye."""
    body = before.bodies[stray[find.PART]]
    move = stray.matrix_parent_inverse.inverted_safe() @ before.local(stray) @ frame_of(stray)
    seen = (in_world(before.root).inverted_safe() @ move).translation - Vector(body.position) * before.unit
    kept = move.translation - Vector(stray.get(_REST, body.offset)) * before.unit
    move.translation = min(kept, seen, key=lambda shift: shift.length) / before.unit
    return move


def _laid_out_alike(old: Asset, new: Asset) -> set[str]:
    """The parts with the box, joint and design that they had. A carcass is built around all others, in the style."""
    before, after = ({part.name: part for part in asset.parts} for asset in (old, new))
    found = {
        name
        for name, part in after.items()
        if (was := before.get(name)) and (was.box, was.joint, was.mesh) == (part.box, part.joint, part.mesh)
    }
    boxes = [{name: part.box for name, part in parts.items()} for parts in (before, after)]
    carcasses = {part.name for part in new.parts if part.parent is None or label_of(part.label).role is Role.CARCASS}
    return found if boxes[0] == boxes[1] and old.style == new.style else found - carcasses


def _update(obj: Any, was: Body, body: Body, unit: float, renewal: Renewal, alike: bool, reset: bool) -> None:
    """A mesh stays if the same would be generated, or if it is locked or edited and its layout has not changed."""
    made = meshes.digest(body)
    stays = not reset and (
        obj.data.get(layers.MADE) == made
        or (alike and (obj.cage.locked or layers.changed(obj.data, len(obj.vertex_groups))))
    )
    if not stays:
        data = meshes.to_blender(body, unit, renewal.palette, made, frame_of(obj), renewal.lightmap)
        renewal.replace(obj, data, carrying=not reset)
        return
    renewal.palette.refill(obj, meshes.generated_materials(body, renewal.palette, slots.slots_of(obj.data)))
    shift = (was.position - meshes.anchor(was)) - (body.position - meshes.anchor(body))
    if np.abs(shift).max() > meshes.STEP:
        move_origin(obj, shift, unit)


def move_origin(obj: Any, shift: Array, unit: float) -> None:
    """Move what an object carries by metres, so that its origin can move the other way. Parts follow in `connect`."""
    change = frame_of(obj) @ Matrix.Translation(shift * unit) @ frame_of(obj).inverted()
    meshes.transform(obj, change)
    meshes.shift_colliders(obj, shift)
    movers = find.movers(find.root_of(obj)).values()
    for child in obj.children:
        if child not in movers:
            child.matrix_parent_inverse = change @ child.matrix_parent_inverse


def connect(root: Any, asset: Asset, movers: dict[str, Any], before: Places | None = None) -> None:
    """Store the asset, and set the parents, controls and drivers of the objects that carry its joints.

    Parts that the user had moved from their places `before` stay moved by as much.
    """
    root[find.ASSET], root[find.FORMAT], unit = text_of(asset), find.RIG_FORMAT, root[find.UNIT]
    home = root[find.HOME] = root.get(find.HOME) or uuid4().hex
    drivers.set_open_control(root)
    bodies = [body for name, body in bodies_by_name(asset).items() if name in movers]
    for body in bodies:
        drivers.set_control(body.part, asset, movers)
    for body in bodies[1:]:
        name, rest = body.part.name, Vector(body.offset * unit)
        obj, was = movers[name], before.bodies.get(name) if before and name in before.movers else None
        if before and was and was.parent and was.part.parent == body.part.parent:
            rest = before.location(name) if before.is_reparented(name) else rest + before.shift(name)
        else:
            was, obj.parent = None, movers.get(body.part.parent or "", root)
            obj.matrix_parent_inverse = frame_of(obj.parent)
        obj[find.HOME], obj[_REST], fixed = home, body.offset.tolist(), body.part.joint.type == "fixed"
        if was is None or fixed != (was.part.joint.type == "fixed"):
            if (frame := frame_of(obj)) is not IDENTITY:  # its channels start anew, from the part's own origin
                rest += obj.matrix_basis.to_3x3() @ frame.translation if was else Vector()
                origins.reframe(obj, frame.to_3x3().to_4x4())
            obj.lock_location = obj.lock_rotation = (not fixed,) * 3
        elif fixed:  # its turn, keys and drivers are the user's
            obj.location = rest
            continue
        drivers.drive(obj, rest, body.part, asset, movers, unit)
    root.update_tag()


def remove_rig(root: Any, renewal: Renewal) -> None:
    for obj in reversed(find.ours(root)):
        renewal.remove(obj)
