"""Reading pins from scene objects. The objects are never changed."""

import json
from dataclasses import replace
from typing import Any

import numpy as np
from mathutils import Matrix
from mathutils.geometry import box_fit_2d

from cage.asset import boxes
from cage.asset.layout import Array, unit
from cage.asset.request import needs_units
from cage.asset.types import Asset
from cage.errors import CageError

from ..common import units_per_metre
from ..documents import parse
from ..graph import tree
from ..rig import meshes

_THIN = 0.018  # what a flat plane stands for, in metres


def points_of(obj: Any) -> Array:
    """World positions of the evaluated mesh; an empty counts as the cube that it shows."""
    matrix = np.array(obj.matrix_world)
    if obj.type == "EMPTY":
        local = boxes.corners(np.array([[-1.0] * 3, [1.0] * 3]) * obj.empty_display_size)
    elif found := meshes.from_blender(obj, np.eye(4), looks=False):
        local = found[0].vertices
    else:
        raise CageError(f"{obj.name} has no faces to take a box from")
    return local @ matrix[:3, :3].T + matrix[:3, 3]


def _about_z(angle: float) -> Array:
    return np.array(Matrix.Rotation(angle, 3, "Z"), float)


def _axes(body: Any, points: Array) -> Array:
    """The body's rotation, whatever its scale, with Z up if it stands upright and square to its mesh."""
    axes = unit((np.array(body.matrix_world.to_3x3()) * np.where(np.array(body.scale) < 0, -1, 1)).T).T
    upright = np.abs(axes[2]).max() > 0.999
    up = np.array([0.0, 0.0, 1.0]) if upright else axes[:, 2]
    across = axes[:, 0] if abs(axes[:, 0] @ up) < 0.9 else axes[:, 1]
    inward = unit(np.cross(up, across))
    axes = np.stack([np.cross(inward, up), inward, up], 1)
    flat = (points @ axes)[:: len(points) // 5000 + 1]
    fitted = _about_z((np.pi / 4 - box_fit_2d(flat[:, :2].tolist())) % (np.pi / 2) - np.pi / 4)
    return axes @ fitted if np.ptp(flat @ fitted, axis=0)[:2].prod() < 0.98 * np.ptp(flat, axis=0)[:2].prod() else axes


def _facing(axes: Array, body: Array, others: list[Array]) -> Array:
    """Turned by quarters so that the side where the parts stand out is the front."""

    def proudness(turned: Array) -> float:
        outline = boxes.around(body @ turned)
        found = np.array([boxes.around(points @ turned) for points in others])
        gap = (found[:, 0, 1] - outline[0, 1]) / max(np.ptp(outline, axis=0).max(), 1e-9)
        thin = np.ptp(found, axis=1).argmin(1) == 1
        return float(((gap < 0.04) * (1 + thin + 2 * (gap < -0.002))).sum())

    return (
        max((axes @ _about_z(quarter * np.pi / 2).round() for quarter in range(4)), key=proudness) if others else axes
    )


def _in_metres(document: dict[str, Any]) -> Asset:
    """Blender shows the unit of every length, so a size is meant however large it is."""
    request = parse(json.dumps(document))
    return replace(request, units="m") if needs_units(request) else request


def scene_request(context: Any) -> tuple[Asset, Matrix | None]:
    """The scene's request in metres, and where its frame lies if objects pin it."""
    graph, scale = context.scene.cage, units_per_metre(context.scene)
    document = tree.document(graph)
    context.view_layer.update()
    boxed = {i: part.box_object for i, part in enumerate(graph.parts) if part.box_object and part.use_box}
    aimed = {
        i: part.axis_object for i, part in enumerate(graph.parts) if part.axis_object and part.use_axis and part.parent
    }
    sizer = graph.size_object if graph.use_size and 0 not in boxed else None
    anchor = sizer or (graph.parts and graph.parts[0].box_object) or next(iter(boxed.values()), None)
    if not (sizer or boxed or aimed):
        return _in_metres(document), None
    points = {i: points_of(obj) for i, obj in boxed.items()}
    if anchor:
        body = points_of(anchor)
        whole = anchor == sizer or anchor == graph.parts[0].box_object
        axes = _facing(_axes(anchor, body), body, [found for i, found in points.items() if i and whole])
        outline = boxes.around(body @ axes)
        origin = axes @ [*outline.mean(0)[:2], outline[0, 2]]
    else:
        axes, origin = np.eye(3), np.array(next(iter(aimed.values())).matrix_world.translation) * [1, 1, 0]
    if sizer and not boxed and not aimed:
        document["size"] = (np.ptp(outline, axis=0) / scale).round(6).tolist()
    elif sizer:
        points[0] = body
    for index, found in points.items():
        box = boxes.around((found - origin) @ axes) / scale
        box = boxes.grown(box, (box[1] - box[0] < 1e-5) * _THIN / 2).round(6)
        document["parts"][index]["box"] = {"min": box[0].tolist(), "max": box[1].tolist()}
    if 0 in points:
        document.pop("size", None)
    for index, arrow in aimed.items():
        matrix, entry = np.array(arrow.matrix_world), document["parts"][index]
        direction, pivot = unit(matrix[:3, 2] @ axes).round(5), ((matrix[:3, 3] - origin) @ axes / scale).round(6)
        entry["joint"] = entry.get("joint", {}) | {"direction": direction.tolist(), "origin": pivot.tolist()}
    return _in_metres(document), Matrix.Translation(origin) @ Matrix(axes).to_4x4()
