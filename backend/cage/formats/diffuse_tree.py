"""The JSON of CAGE and SINGAPO: objects as `diffuse_tree` lists, and graphs as edge lists."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any

import numpy as np

from ..asset import layout as ids
from ..asset.frames import TO_Y_UP, normalised, turned
from ..asset.kinematics import open_values
from ..asset.mesh import Built
from ..asset.request import graph_request
from ..asset.rules import choose
from ..asset.schema import to_json
from ..asset.types import JOINT_TYPES, Asset
from ..catalog.kinds import CATEGORIES, OTHER
from ..catalog.labels import label_of
from ..errors import CageError
from .links import Link, assemble
from .native import from_json
from .scene import Scene
from .source import Source

_HASH_ROUNDS, _HASH_BYTES = 3, 16


@contextmanager
def expected_form(what: str) -> Iterator[None]:
    """Report a document that has the wrong keys or types as bad input."""
    try:
        yield
    except CageError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise CageError(f"not {what}: {type(error).__name__} {error}") from None


def read_tree(document: Any, source: Source | None = None) -> Built:
    """An object, with its meshes if `source` holds them. They are stored closed."""
    with expected_form("a diffuse_tree object"):
        nodes = document["diffuse_tree"]
        links = {node["id"]: _link(node) for node in nodes}
        for node in nodes:
            link = links[node["id"]]
            link.parent = links[node["parent"]] if node["parent"] != -1 else None
            link.joint = link.joint if link.parent else 0
            if source:
                _load(link, source, node.get("objs", []) + node.get("attach_objs", []))
        meta = document.get("meta", {})
        return assemble(
            list(links.values()), meta.get("obj_cat", OTHER.category), meta.get("licence", "as its source dataset")
        )


def _link(node: Any) -> Link:
    joint, centre, size = node["joint"], np.reshape(node["aabb"]["center"], 3), np.reshape(node["aabb"]["size"], 3)
    link = Link(str(node["name"]), box=np.array([centre - size / 2, centre + size / 2], float))
    link.joint = JOINT_TYPES.index(choose(joint["type"], JOINT_TYPES))
    if link.joint:
        link.direction, link.origin = (
            np.array(joint["axis"][key], float).reshape(3) for key in ("direction", "origin")
        )
        link.limits = float(joint["range"][0]), float(joint["range"][1])
    return link


def _load(link: Link, source: Source, names: list[str]) -> None:
    from .meshes import read_meshes
    from .repair import repaired

    meshes = [mesh for name in names for found in (read_meshes(source, name) or {}).values() for mesh in found]
    link.meshes = list(repaired(meshes)) if meshes else []


def read_graphs(document: Any) -> dict[str, Asset]:
    """Requests named `<category>_<number>`, from {category: [edge list, ...]}. An edge is [parent, child]."""
    requests = {}
    with expected_form("a file of edge lists"):
        for word, graphs in document["diffuse_tree"].items():
            category = choose(word, CATEGORIES)
            for number, edges in enumerate(graphs):
                nodes = sorted({node for edge in edges for node in edge}) or [0]
                parent = {child: up for up, child in edges}
                if len(parent) < len(edges) or len(nodes) > 1000:
                    raise CageError(f"graph {number} of {category} is not a small tree")
                parents = [nodes.index(parent[node]) if node in parent else -1 for node in nodes]
                requests[f"{category}_{number}"] = from_json(
                    to_json(graph_request(category, parents, [None] * len(nodes)))
                )
    return requests


def tree_hash(parents: list[int]) -> str:
    """The Weisfeiler-Lehman hash under which the authors file a tree, with edges from parent to child.

    It is that of networkx 3.1, which they use. Later releases of networkx hash such a graph differently.
    """

    def digest(text: str) -> str:
        return blake2b(text.encode(), digest_size=_HASH_BYTES).hexdigest()

    children = [[child for child, up in enumerate(parents) if up == index] for index in range(len(parents))]
    colours = [str(len(own) + (up >= 0)) for own, up in zip(children, parents, strict=True)]
    seen: list[tuple[str, int]] = []
    for _ in range(_HASH_ROUNDS):
        below = ["".join(sorted(colours[child] for child in own)) for own in children]
        colours = [digest(own + theirs) for own, theirs in zip(colours, below, strict=True)]
        seen += sorted(Counter(colours).items())
    return digest(str(tuple(seen)))


def write(scene: Scene) -> bytes:
    """Y up, centred, with a diagonal of 2 like the authors' data. A label gives way to its wider word, as they know
    a door and a handle, but no lid or lever.
    """
    layout = turned(normalised(scene.layout), TO_Y_UP)
    nodes = []
    for i, (part, travel) in enumerate(zip(scene.asset.parts, open_values(layout).tolist(), strict=True)):
        moves = layout.joint[i] != ids.FIXED
        axis = {key: (getattr(layout, key)[i] if moves else np.zeros(3)).tolist() for key in ("origin", "direction")}
        name = (label_of(part.label).like or label_of(part.label)).name
        nodes.append({
            "id": i, "parent": int(layout.parent[i]), "name": name, "children": layout.children(i),
            "joint": {"type": part.joint.type, "range": [0.0, travel], "axis": axis},
            "aabb": {"center": layout.centre[i].tolist(), "size": layout.extent[i].tolist()},
        })  # fmt: skip
    meta = {"obj_cat": scene.asset.category, "tree_hash": tree_hash(layout.parent.tolist())}
    return json.dumps({"meta": meta, "diffuse_tree": nodes}, indent=1).encode()
