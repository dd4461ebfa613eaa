"""The CAGE authors' JSON: Y up, centred, with a diagonal of 2 like their data."""

import json

import numpy as np

from ..asset import layout as ids
from ..asset.frames import TO_Y_UP, turned
from ..asset.kinematics import open_values
from ..asset.sizes import normalised
from .bodies import Scene


def write(scene: Scene) -> bytes:
    layout = turned(normalised(scene.layout), TO_Y_UP)
    nodes = []
    for i, (part, travel) in enumerate(zip(scene.asset.parts, open_values(layout).tolist(), strict=True)):
        moves = layout.kind[i] != ids.FIXED
        axis = {key: (getattr(layout, key)[i] if moves else np.zeros(3)).tolist() for key in ("origin", "direction")}
        nodes.append({
            "id": i, "parent": int(layout.parent[i]), "name": part.label, "children": layout.children(i),
            "joint": {"type": part.joint.type, "range": [0.0, travel], "axis": axis},
            "aabb": {"center": layout.centre[i].tolist(), "size": layout.extent[i].tolist()},
        })  # fmt: skip
    return json.dumps({"meta": {"obj_cat": scene.asset.category}, "diffuse_tree": nodes}, indent=1).encode()
