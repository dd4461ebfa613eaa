"""Line segments that show pins and swings."""

from collections.abc import Container
from typing import Any

import numpy as np

from cage.asset import boxes
from cage.asset import layout as ids
from cage.asset.kinematics import apply, poses
from cage.asset.layout import Array, to_layout
from cage.asset.types import Asset

from ..common import units_per_metre
from ..rig import find
from ..rig.places import in_world
from .pins import scene_request

_EDGES = np.array([(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]).ravel()
Lines = dict[str, list[Array]]  # pairs of world points, by kind: box, axis or swing


def pin_lines(context: Any) -> Lines:
    request, frame = scene_request(context)
    found: Lines = {"box": [], "axis": [], "swing": []}
    root, scale = find.target(context), units_per_metre(context.scene)
    placed = frame or (in_world(root) if root else None)
    if placed is not None:
        matrix = np.array(placed) @ np.diag([scale] * 3 + [1])
        local = [np.array([part.box.min, part.box.max]) for part in request.parts if part.box]
        if frame and context.scene.cage.size_object and request.size and not local:
            local.append(boxes.standing(np.array(request.size)))
        found["box"] = [apply(matrix, boxes.corners(box)[_EDGES]) for box in local]
        for joint in (part.joint for part in request.parts):
            if joint.direction and joint.origin:
                found["axis"].append(
                    apply(matrix, joint.origin + 0.6 * np.outer([-1, 1], ids.unit(np.array(joint.direction, float))))
                )
    active = find.root_of(context.view_layer.objects.active)
    if active and context.view_layer.objects.active.select_get():
        matrix = np.array(in_world(active)) @ np.diag([active[find.UNIT]] * 3 + [1])
        found["swing"] = [apply(matrix, line) for line in swings(find.asset_of(active), find.movers(active))]
    return found


def swings(asset: Asset, names: Container[str]) -> list[Array]:
    """For each door or drawer among `names`, the way of its point that moves most."""
    layout, found = to_layout(asset), []
    for index in np.flatnonzero((layout.joint == ids.REVOLUTE) | (layout.joint == ids.PRISMATIC)):
        if asset.parts[index].name not in names:
            continue
        values = np.zeros((25, layout.count))
        values[:, index] = np.linspace(0, layout.travel[index], 25)
        corners = boxes.corners(layout.box[index])
        if layout.joint[index] == ids.REVOLUTE:
            reach = np.linalg.norm(np.cross(corners - layout.origin[index], layout.direction[index]), axis=1)
        else:
            reach = corners @ layout.direction[index] * np.sign(layout.travel[index])
        tip = corners[reach > reach.max() - 0.02 * np.ptp(reach)].mean(0)
        found.append(np.repeat(apply(poses(layout, values)[:, index], tip[None])[:, 0], 2, 0)[1:-1])
    return found
