"""What a rig has during an export: its parts' own names, lightmap UVs, and materials that the format shows."""

from contextlib import ExitStack
from typing import Any

import bpy

from ..rig import find, lightmaps, materials, shaders


def assign(owner: Any, name: str, value: Any, restore: ExitStack) -> None:
    """Until `restore` closes."""
    restore.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


def _call(block: Any, name: str, among: Any, restore: ExitStack) -> None:
    """Whatever has the name steps aside meanwhile, if it can."""
    holder = among.get((name, None))
    if holder == block or (holder and holder.override_library):
        return
    if holder:
        assign(holder, "name", f"~{name}", restore)
    assign(block, "name", name, restore)


def name_parts(root: Any, restore: ExitStack) -> None:
    """Without the numbers that Blender gave to a second asset's objects. Names that the user chose stay."""
    for name, obj in find.parts(root).items():
        if find.stem(obj.name) == name or (obj == root and find.is_named_for(root, find.asset_of(root))):
            _call(obj, find.stem(obj.name), bpy.data.objects, restore)


def _own_copy(data: Any) -> Any:
    """A copy shares its arrays until they are opened, and glTF's exporter repairs meshes without opening them."""
    copy = data.copy()
    for attribute in copy.attributes:
        _ = attribute.data[:1]
    for _ in range(2):  # opens the layers of corners that are no attributes, such as Blender 4.2's normals
        copy.flip_normals()
    return copy


def copy_meshes(objects: list[Any], restore: ExitStack) -> list[Any]:
    """The objects that have faces, each with a copy of its mesh under its own name."""
    found = [obj for obj in objects if obj.type == "MESH" and obj.data.polygons and find.is_local(obj)]
    for obj in found:
        copy = _own_copy(obj.data)
        restore.callback(bpy.data.meshes.remove, copy)
        assign(obj, "data", copy, restore)
        _call(copy, obj.name, bpy.data.meshes, restore)
    return found


def add_lightmaps(objects: list[Any]) -> None:
    for obj in objects:
        if lightmaps.is_wanted(obj.data):
            lightmaps.add(obj.data)


def _materials(objects: list[Any]) -> set[Any]:
    return {slot.material for obj in objects for slot in obj.material_slots}


def roughness_for_usd(objects: list[Any], restore: ExitStack) -> None:
    for material in _materials(objects):
        shaders.scale_roughness_as_colour(material, restore)


def glass_as_alpha(objects: list[Any], restore: ExitStack) -> None:
    """For FBX and USD, which have no transmission."""
    for material in _materials(objects):
        if shaders.is_glass(material):
            opacity = materials.from_blender(material).colour[3]
            assign(shaders.principled(material).inputs["Alpha"], "default_value", opacity, restore)
