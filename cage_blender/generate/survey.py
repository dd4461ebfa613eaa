"""Older rigs kept less account of what was generated. A survey makes up for it, by dressing their layout again."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import bpy
import numpy as np

from cage.asset.bodies import Body
from cage.asset.mesh import Built
from cage.asset.types import Asset
from cage.catalog.designs import LIBRARY

from ..backend.job import fetch
from ..backend.prefs import preferences
from ..rig import find, layers, materials, meshes, opened, origins, own, provenance, record, slots
from .job import is_generated

_SQUARE, _SAME_LENGTH = 0.99999, 1e-4  # the cosine of a face that looks along an axis, and metres


def mend(root: Any) -> Any:
    """Make a rig work again, if the user has set an origin or applied a transform on it."""
    if is_generated(root):
        _record_rest(root)
        origins.settle(root)
    elif find.PIVOT in root:
        origins.require_pivots_in_place(root)
    return root


def _record_rest(root: Any) -> None:
    """For meshes that do not hold where their vertices were generated."""
    parts = {name: obj for name, obj in find.parts(root).items() if obj.type == "MESH"}
    lacking = {name: obj.data for name, obj in parts.items() if layers.REST not in obj.data.attributes}
    moved = {name for name, data in lacking.items() if layers.CHECK in data and not layers.is_untouched(data)}
    rests, asset = {name: opened.points.get(lacking[name][layers.CHECK]) for name in moved}, find.asset_of(root)
    unknown = {name for name, rest in rests.items() if rest is None}
    for body in meshes.shaped_bodies(_dressed(asset, _designs(asset))) if unknown else ():
        if body.part.name in unknown:
            rests[body.part.name] = meshes.points_of(_as_in(lacking[body.part.name], body), root[find.UNIT])
    for name, data in lacking.items():
        rest = rests.get(name)
        layers.set_rest(data, rest if rest is not None and len(rest) == len(data.vertices) else layers.points(data))


def _as_in(data: Any, body: Body) -> Body:
    """A part with the slots of an older mesh, in their order: without the hardware and linings that it has now.

    If it no longer has one of them, it is left as it is.
    """
    own = dict(zip(slots.numbered([mesh.material.slot for mesh in body.shape.meshes]), body.shape.meshes, strict=True))
    wanted = slots.numbered(data[slots.SLOTS].split(",")) if data.get(slots.SLOTS) else []
    if not wanted or not own.keys() >= set(wanted):
        return body
    return replace(body, shape=replace(body.shape, meshes=tuple(own[slot] for slot in wanted)))


def _designs(asset: Asset) -> dict[str, str | None]:
    """Those that can be had again."""
    return {p.name: p.mesh for p in asset.parts if preferences().library or not (p.mesh or "").startswith(LIBRARY)}


def _dressed(asset: Asset, designs: dict[str, str | None]) -> Built:
    library = any((mesh or "").startswith(LIBRARY) for mesh in _designs(asset).values())
    parts = tuple(replace(part, mesh=designs.get(part.name)) for part in asset.parts)
    return fetch("dress", {"asset": replace(asset, parts=parts)}, library)


def survey(root: Any) -> None:
    """Bring a rig to today's format. No part changes; what cannot be told counts as the user's work."""
    stored = record.read(root)
    if stored.designs is not None:
        return
    asset, request = find.asset_of(root), provenance.request_of(find.asset_of(root))
    made = _designs(asset)
    asked = {part.name: part.mesh for part in request.parts if part.name in made} if request else {}
    designs = tuple(p.name for p in _dressed(asset, asked).asset.parts if made.get(p.name, p.mesh) != p.mesh)
    objects, palette, known = find.parts(root), slots.Palette(), set(bpy.data.materials)
    as_then = cache(_as_then)
    for body in meshes.shaped_bodies(_dressed(asset, made)):
        if body.part.name in objects and body.part.name in made:
            with own.generated_mesh(obj := objects[body.part.name]):
                then, digest = _as_in(obj.data, body), meshes.digest(body)
                reference = meshes.to_blender(then, root[find.UNIT], palette, digest, as_triangles=True)
                _stamp(obj.data, reference, root[find.UNIT], as_then)
    for material in [material for material in set(bpy.data.materials) - known if not material.users]:
        bpy.data.materials.remove(material)
    record.write(root, replace(stored, designs=designs))
    root[find.FORMAT] = find.RIG_FORMAT


def _stamp(data: Any, reference: Any, unit: float, as_then: Callable[[Any], Any]) -> None:
    """Give a mesh the account of a reference that was generated just now, which is then dropped."""
    if layers.CHECK in data and layers.MADE not in data:
        data[layers.MADE], data[layers.PRINTS] = reference[layers.MADE], reference[layers.PRINTS]
        if data[layers.CHECK] != reference[layers.CHECK] and _looks_generated(data, reference, unit):
            _keep_copy(data)
            for name in layers.prints(reference).keys() & layers.prints(data).keys():
                layers.restamp(data, name)
        fresh = [as_then(material) for material in reference.materials]
        data[slots.GENERATED] = {str(index): _original(material) for index, material in enumerate(fresh)}
        data[slots.LOOKS] = ",".join(map(materials.look, fresh))
    bpy.data.meshes.remove(reference)


def _keep_copy(data: Any) -> None:
    """A shifted UV island, or faces that were given another of its slots, cannot be told from how it was made."""
    copy = data.copy()
    copy.name, copy.use_fake_user = f"{data.name} (first release)", True


def _looks_generated(data: Any, reference: Any, unit: float) -> bool:
    """For a mesh that the generator now shapes differently: it has the same slots, and UVs that are still in metres."""
    uv_map = data.uv_layers.get(reference.uv_layers[0].name) if reference.uv_layers else None
    corners = layers.corners(data)
    if not uv_map or len(data.materials) != len(reference.materials) or len(corners) != 3 * len(data.polygons):
        return False
    lengths, on_map = (
        np.linalg.norm(np.diff(rows.reshape(len(data.polygons), 3, -1), axis=1), axis=2)
        for rows in (layers.points(data)[corners] / unit, layers.get(uv_map.uv, "vector", 2))
    )
    square = np.abs(layers.get(data.polygons, "normal", 3)).max(1) > _SQUARE
    return bool(square.any()) and np.allclose(lengths[square], on_map[square], atol=_SAME_LENGTH)


def _as_then(fresh: Any) -> Any:
    """A finish that has changed since format 1, made anew from an old one whose values still give its key."""
    name = find.stem(fresh.name)
    for old in [old for old in bpy.data.materials if find.stem(old.name) == name]:
        if old.get(materials.KEY) not in (None, fresh[materials.KEY]):
            then = materials.new(replace(materials.from_blender(old), name=name))
            if then[materials.KEY] == old[materials.KEY]:
                return then
    return fresh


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
