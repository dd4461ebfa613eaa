"""Choosing and building the built-in design of each part."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.faces import FRONT, Face, is_panel
from ..asset.layout import Array
from ..asset.mesh import Collider, Mesh, Shape, triangles_of
from . import fittings, fronts
from .appliance import appliance
from .cabinet import cabinet
from .interiors import INTERIORS, interior_design
from .kit import Kit, along
from .plan import Plan
from .styles import Look
from .table import table


def default_design(plan: Plan, index: int, look: Look) -> str:
    label, kind, box = plan.layout.label[index], plan.layout.joint[index], plan.local[index]
    if index == plan.root:
        return "fitted"
    if label in (ids.DOOR, ids.DRAWER):
        return fronts.front_design(plan, index, look.style.front)
    if label in (ids.TRAY, ids.SHELF):
        return interior_design(plan.category, label, kind, box[1, 2] - box[0, 2])
    if label == ids.HANDLE:
        return fittings.handle_design(box, look.style.pull, kind == ids.REVOLUTE)
    if label == ids.KNOB:
        return "knob" if plan.furniture else "combination" if plan.category == ids.SAFE else "dial"
    return "caster" if label == ids.WHEEL else "block"


def fitted_body(plan: Plan, look: Look, portholes: Collection[int]) -> Shape:
    kit = Kit(look, plan.keep_out)
    if plan.furniture:
        (table if plan.category == ids.TABLE else cabinet)(kit, plan)
    else:
        appliance(kit, plan, portholes)
    return kit.shape()


def mounted_box(plan: Plan, index: int) -> Array:
    """A fitting's box, less what lies sunk in its parent."""
    box, parent = plan.local[index], plan.layout.parent[index]
    surface = plan.faces[index].local(plan.layout.box[parent])[0, 1]
    sunk = parent != plan.root and box[1, 1] > surface
    return (
        along(box, 1, min(box[0, 1], surface - 0.002), surface - 0.0003 * (plan.layout.joint[index] != ids.FIXED))
        if sunk
        else box
    )


def seat_on(plan: Plan, index: int, parent: Sequence[Mesh]) -> fittings.Seat:
    """Finds the parent's visible surface under a fixed fitting."""
    end = mounted_box(plan, index)[1, 1]
    if plan.layout.joint[index] != ids.FIXED or not parent:
        return lambda _: end
    triangles = triangles_of(parent) @ plan.faces[index].frame.T
    extents = np.stack([triangles.min(1), triangles.max(1)], 1)

    def seat(foot: Array) -> float:
        near = triangles[boxes.meet(extents, along(foot, 1, end - 0.002, end + 0.03), -1e-9)]
        a, b, c = (near[:, corner, None] for corner in range(3))
        spots = np.stack(
            np.meshgrid(np.linspace(foot[0, 0], foot[1, 0], 4), [0.0], np.linspace(foot[0, 2], foot[1, 2], 4)), -1
        ).reshape(-1, 3)
        weights = np.array([np.cross(p - spots, q - spots)[..., 1] for p, q in ((b, c), (c, a), (a, b))])
        total = weights.sum(0)
        inside = (np.abs(total) > 1e-12) & (weights * np.sign(total) >= 0).all(0)
        depths = (weights * np.array([a, b, c])[..., 1]).sum(0)[inside] / total[inside]
        return float(max(depths.min(), end)) if len(depths) else end

    return seat


def builtin_part(plan: Plan, index: int, design: str, look: Look, parent: Sequence[Mesh]) -> Shape:
    """A part's shape in the frame of its face."""
    kit, layout, box, face = Kit(look), plan.layout, plan.local[index], plan.faces[index]
    label = layout.label[index]
    if label in (ids.DOOR, ids.DRAWER):
        fronts.FRONTS[design](kit, plan.panel(index))
        if plan.is_drawer(index):
            fronts.tub(kit, plan.tub(index))
    elif label in (ids.TRAY, ids.SHELF):
        INTERIORS[design](kit, box)
    elif label in (ids.HANDLE, ids.KNOB):
        pivot = [face.frame @ layout.origin[index]] if design == "lever" and layout.joint[index] == ids.REVOLUTE else []
        (fittings.HANDLES | fittings.KNOBS)[design](kit, mounted_box(plan, index), seat_on(plan, index, parent), *pivot)
    elif label == ids.WHEEL:
        tyre, axis = plan.tyre(index)
        fittings.wheel(kit, face.local(tyre), int(np.abs(face.frame[:, axis]).argmax()))
    else:
        kit.box(box, "body")
    return kit.shape()


def in_asset_frame(plan: Plan, index: int, shape: Shape) -> Shape:
    """Turn a shape from its face's frame, keep its colliders within its box, and bevel a door's free edge."""
    face, limits = plan.faces[index], plan.trimmed[index]
    meshes = shape.meshes if face == FRONT else tuple(mesh.transformed(face.frame.T) for mesh in shape.meshes)
    if is_panel(plan.layout, index) and (limits != plan.layout.box[index]).any():
        meshes = tuple(
            _back_bevel(mesh, plan.layout.box[index], limits, plan.layout.origin[index], face) for mesh in meshes
        )
    colliders = [
        Collider(np.clip(face.world(c.box), *limits), c.density, _world_axis(face, c.axis)) for c in shape.colliders
    ]
    return Shape(meshes, tuple(c for c in colliders if (c.box[1] - c.box[0]).min() > 1e-4))


def _world_axis(face: Face, axis: int | None) -> int | None:
    return None if axis is None else int(np.abs(face.frame[axis]).argmax())


def _back_bevel(mesh: Mesh, box: Array, trimmed: Array, hinge: Array, face: Face) -> Mesh:
    """Pull the free edge in, from nothing at the hinge's depth to the trimmed box at the deepest."""
    side, axis = np.argwhere(box != trimmed)[0]
    depth = np.abs(mesh.vertices[:, face.axis] - hinge[face.axis]) / np.abs(box[:, face.axis] - hinge[face.axis]).max()
    limit = box[side, axis] + (trimmed[side, axis] - box[side, axis]) * depth
    vertices = mesh.vertices.copy()
    share = np.clip(1 - np.abs(vertices[:, axis] - box[side, axis]) / (0.3 * (box[1, axis] - box[0, axis])), 0, 1)
    vertices[:, axis] += (limit - box[side, axis]) * share
    return replace(mesh, vertices=vertices)
