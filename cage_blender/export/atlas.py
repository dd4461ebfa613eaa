"""One material for a rig's meshes, for the time of an export. The backend bakes its textures."""

from contextlib import ExitStack
from typing import Any

import bpy
import numpy as np

from cage.asset.kinematics import apply
from cage.asset.mesh import Mesh
from cage.asset.unwrap import by_mesh, unwrapped

from ..backend.job import fetch
from ..rig import layers, lightmaps, materials, shaders
from .staging import assign


def _rendered_map(data: Any) -> Any:
    return next((layer for layer in data.uv_layers if layer.active_render), None)


def put_on_atlas(objects: list[Any], name: str, restore: ExitStack) -> None:
    """The objects have copies of their meshes, which are changed. Glass keeps its own material."""
    meshes, corners, polygons, numbered = [], [], [], 0
    for obj in objects:
        (loops, points, polygon), layer = lightmaps.triangles(obj.data), _rendered_map(obj.data)
        uv = layers.get(layer.uv, "vector", 2) if layer else np.zeros((len(obj.data.loops), 2))
        used = [slot.material for slot in obj.material_slots] or [None]
        slots = layers.face_slots(obj.data).clip(0, len(used) - 1)[polygon]
        for index in (index for index in np.unique(slots) if not shaders.is_glass(used[index])):
            rows = slots == index
            vertices = apply(np.array(obj.matrix_world), points[rows].reshape(-1, 3))
            faces, look = np.arange(len(vertices)).reshape(-1, 3), materials.from_blender(used[index])
            meshes.append(Mesh(vertices, faces, np.zeros_like(vertices), uv[loops[rows].ravel()], look))
            corners.append((obj.data, layer.name if layer else layers.UV_MAP, loops[rows]))
            polygons.append(numbered + polygon[rows])
        numbered += len(obj.data.polygons)
    if not meshes:
        return
    places = unwrapped(np.concatenate([mesh.triangles for mesh in meshes]), np.concatenate(polygons))
    baked, known = fetch("bake", {"meshes": meshes, "places": places, "name": name}, False), set(bpy.data.images)
    atlas = materials.new(baked)
    restore.callback(bpy.data.batch_remove, [atlas, *set(bpy.data.images) - known])
    for where, share in zip(corners, by_mesh(places, meshes), strict=True):
        lightmaps.put_uv(*where, share)
    for obj in objects:
        _fill_slots(obj, atlas, restore)


def _fill_slots(obj: Any, atlas: Any, restore: ExitStack) -> None:
    """All its faces go to one slot, since exporters make a draw call of each."""
    if not obj.material_slots:
        obj.data.materials.append(atlas)
    opaque = [index for index, slot in enumerate(obj.material_slots) if not shaders.is_glass(slot.material)]
    for slot in (obj.material_slots[index] for index in opaque):
        assign(slot, "material", atlas, restore)
    slots = layers.face_slots(obj.data)
    layers.put(obj.data, layers.FACE_SLOTS, "INT", "FACE", np.where(np.isin(slots, opaque), min(opaque or [0]), slots))
