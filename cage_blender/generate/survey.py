"""Rigs of format 1 kept no account of what was generated. A survey makes one, by dressing their layout again."""

from dataclasses import replace
from typing import Any

import bpy

from cage.asset.mesh import Built
from cage.catalog.designs import LIBRARY

from ..backend.job import fetch
from ..backend.prefs import preferences
from ..rig import find, layers, materials, meshes, own, provenance, record, slots


def survey(root: Any) -> None:
    """Bring a rig to today's format. No part changes; what cannot be told counts as the user's work."""
    stored = record.read(root)
    if stored.designs is not None:
        return
    asset, request = find.asset_of(root), provenance.request_of(find.asset_of(root))
    retrieved = {part.name for part in asset.parts if (part.mesh or "").startswith(LIBRARY)}
    library = bool(retrieved and preferences().library)
    unknown = set() if library else retrieved

    def dressed(meshes_of: dict[str, str | None]) -> Built:
        parts = tuple(replace(part, mesh=meshes_of.get(part.name)) for part in asset.parts)
        return fetch("dress", {"asset": replace(asset, parts=parts)}, library)

    made = {part.name: part.mesh for part in asset.parts if part.name not in unknown}
    asked = {part.name: part.mesh for part in request.parts if part.name in made} if request else {}
    designs = tuple(part.name for part in dressed(asked).asset.parts if made.get(part.name, part.mesh) != part.mesh)
    objects, palette, known = find.parts(root), slots.Palette(), set(bpy.data.materials)
    for body in meshes.shaped_bodies(dressed(made)):
        if body.part.name in objects and body.part.name in made:
            with own.generated_mesh(obj := objects[body.part.name]):
                _stamp(obj.data, meshes.to_blender(body, root[find.UNIT], palette))
    for material in [material for material in set(bpy.data.materials) - known if not material.users]:
        bpy.data.materials.remove(material)
    record.write(root, replace(stored, designs=designs))
    root[find.FORMAT] = find.RIG_FORMAT


def _stamp(data: Any, reference: Any) -> None:
    """Give a mesh the account of a reference that was generated just now, which is then dropped."""
    if layers.CHECK in data and layers.MADE not in data:
        data[layers.MADE], data[layers.PRINTS] = reference[layers.MADE], reference[layers.PRINTS]
        fresh = [_original(material) for material in reference.materials]
        data[slots.GENERATED] = {str(index): material for index, material in enumerate(fresh)}
        data[slots.LOOKS] = reference[slots.LOOKS]
    bpy.data.meshes.remove(reference)


def _original(fresh: Any) -> Any:
    """The format 1 material that this one stands for. Its copies have the same key, but other names."""
    stem = fresh.name.partition(".")[0]
    found = [
        material
        for material in bpy.data.materials
        if material.get(materials.KEY) == fresh[materials.KEY] and material.name.partition(".")[0] == stem
    ]
    oldest = min(found, key=lambda material: material.name)
    if oldest != fresh:
        oldest[materials.NAME] = oldest.name
    return oldest
