"""Giving an object a new mesh without losing the user's work on the old one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np

from cage.errors import some_of

from . import carry, layers, morphs, slots
from .nearest import Nearest

_CARRIED = "cage_carried"  # on a mesh: its digest when work was carried onto it, from a mesh that is kept already
_SOURCE = "cage_source"  # the name and digest of that mesh
_GROUPS = "cage_groups"  # the vertex groups that were generated with a mesh, one to a line
_SPENT = "spent"
_MOST_NAMED = 3


class Renewal:
    """One operation's changes to the meshes of a rig, and what the user must be told of them."""

    def __init__(self, root: Any = None) -> None:
        self.palette, self.lightmap = slots.Palette(root), bool(root and root.cage.lightmap)
        self._carried: list[str] = []
        self._kept: list[str] = []
        self._spent: list[Any] | None = None

    @contextmanager
    def in_one_go(self) -> Iterator[None]:
        """Meshes that are replaced meanwhile are deleted together: each deletion searches the whole file."""
        spent = self._spent = []
        try:
            yield
        finally:
            self._spent = None
            bpy.data.batch_remove(spent)

    def replace(self, obj: Any, data: Any, carrying: bool = True, groups: tuple[str, ...] = ()) -> None:
        """`data` is stamped and has its generated materials; `groups` names its vertex groups."""
        old, name = obj.data, obj.data.name
        old_groups = [(group.name, group.lock_weight) for group in obj.vertex_groups]
        changed, generated = layers.changed(old, len(old_groups)), old.get(_GROUPS, "").split("\n")
        by_hand = self.palette.by_hand(old) if carrying else {}
        on_object = {
            slot: held.material
            for slot, held in zip(slots.slots_of(old), obj.material_slots, strict=False)
            if held.link == "OBJECT" and carrying
        }
        order = slots.slots_of(data)
        order += [slot for slot in by_hand | on_object if slot not in order]
        if by_hand or on_object:
            self.palette.fill(data, order, slots.generated_of(data), by_hand)
        obj.data = data
        _link_slots(obj, order, on_object)
        for group in groups:
            obj.vertex_groups.new(name=group)
        if groups:
            data[_GROUPS] = "\n".join(groups)
        for key in (key for key in old.keys() if carrying and not key.startswith("cage_")):  # noqa: SIM118
            data[key] = old[key]
        source = _source(old, len(old_groups))
        carrying = bool(carrying and changed - {layers.SHAPE} and old.polygons and data.polygons)
        if carrying:
            nearest = Nearest(source, data)
            carry.attributes(nearest, old, changed)
            carry.vertex_groups(obj, nearest, old_groups, generated)
            if old.shape_keys:
                carry.shape_keys(obj, nearest, old.shape_keys, morphs.generated(old))
            if layers.FACE_SLOTS in changed:
                _carry_face_slots(nearest, order, {*by_hand, *on_object})
            data[_CARRIED] = layers.digest(data, len(obj.vertex_groups))
            self._carried.append(obj.name)
        self._retire(old, len(old_groups), bool(changed))
        stays = carrying and source in bpy.data.meshes[:] and source not in (self._spent or ())
        if stays and not groups:  # generated groups may come in another order
            data[_SOURCE] = {"name": source.name, "digest": layers.digest(source, len(old_groups))}
        data.name = name

    def replace_if_other(self, obj: Any, data: Any, groups: tuple[str, ...] = ()) -> bool:
        """For a mesh that is derived from others: the old one stays if it was derived the same."""
        layers.stamp(data, len(groups))
        made = layers.digest(data, len(groups), without=layers.FACE_SLOTS)
        data[layers.MADE], old = "".join([made, *morphs.generated(data)]), obj.data
        if layers.MADE not in old and _has_all_of(old, data):  # from format 1
            old.id_properties_ensure().update({key: data[key] for key in (layers.MADE, layers.CHECK, layers.PRINTS)})
        if old.get(layers.MADE) == data[layers.MADE]:
            return False
        self.replace(obj, data, groups=groups)
        return True

    def hand_over(self, obj: Any, data: Any) -> None:
        """Give an object a mesh as it is."""
        old, groups = obj.data, len(obj.vertex_groups)
        obj.data = data
        self._retire(old, groups, bool(layers.changed(old, groups)))

    def remove(self, obj: Any, heir: Any = None) -> None:
        """Delete one of our objects. What the user parented to it stays where it is."""
        for child in obj.children:
            world = child.matrix_world.copy()
            child.parent, child.parent_type = heir, "OBJECT"
            child.matrix_world = world
        data, groups, is_mesh = obj.data, len(obj.vertex_groups), obj.type == "MESH"
        bpy.data.objects.remove(obj)
        if is_mesh:
            self._retire(data, groups, bool(layers.changed(data, groups)))
        elif data and not data.users:
            bpy.data.batch_remove([data])

    def _retire(self, data: Any, groups: int, edited: bool) -> None:
        if data.users:
            return
        if edited and data.get(_CARRIED) != layers.digest(data, groups):
            data.use_fake_user, data.name = True, f"{data.name} (edited)"
            self._kept.append(data.name)
        elif self._spent is None:
            bpy.data.meshes.remove(data)
        else:
            data.name = _SPENT  # its successor takes its name
            self._spent.append(data)

    def notes(self) -> list[str]:
        rebuilt = some_of(self._carried, _MOST_NAMED)
        carried = f"rebuilt {rebuilt}, and carried your UVs, colours, groups and shape keys over"
        kept = f"your edited meshes stay in the file as {some_of(self._kept, _MOST_NAMED)}"
        return [note for note, names in ((carried, self._carried), (kept, self._kept)) if names]


def _has_all_of(old: Any, data: Any) -> bool:
    """The same vertices, and no layer less."""
    return bool(layers.checksum(old) == data[layers.CHECK] and layers.prints(old).keys() >= layers.prints(data).keys())


def _source(data: Any, groups: int) -> Any:
    """The mesh that the user's work was done on, so that it does not blur with each time that it is carried."""
    source = bpy.data.meshes.get(data[_SOURCE]["name"]) if _SOURCE in data else None
    if source and (layers.digest(data, groups), layers.digest(source, groups)) == (
        data[_CARRIED],
        data[_SOURCE]["digest"],
    ):
        return source
    return data


def _link_slots(obj: Any, order: list[slots.Slot], on_object: slots.Filling) -> None:
    """Materials that are linked to the object follow their role, not their place in the list."""
    for slot, held in zip(order, obj.material_slots, strict=False):
        if slot in on_object:
            held.link = "OBJECT"
            held.material = on_object[slot]
        elif held.link == "OBJECT":
            held.link = "DATA"


def _carry_face_slots(nearest: Nearest, order: list[slots.Slot], by_hand: set[slots.Slot]) -> None:
    """Faces that the user assigned. On another topology only those of the user's own slots can be told."""
    wanted = [
        order.index(slot) if slot in order and (nearest.is_exact or slot in by_hand) else -1
        for slot in slots.slots_of(nearest.old)
    ]
    found = np.array([*wanted, -1]).take(nearest.carried(layers.face_slots(nearest.old), "FACE"), mode="clip")
    found = np.where(found < 0, layers.face_slots(nearest.new), found)
    layers.put(nearest.new, layers.FACE_SLOTS, "INT", "FACE", found)
