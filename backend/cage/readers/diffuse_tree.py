"""The JSON of CAGE and SINGAPO: objects as `diffuse_tree` lists, and graphs as edge lists."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..asset.mesh import Built
from ..asset.request import graph_request
from ..asset.schema import choose, from_json, to_json
from ..asset.types import CATEGORIES, JOINT_TYPES, Asset
from ..errors import CageError
from .links import Link, assemble
from .source import Source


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
            link.kind = link.kind if link.parent else 0
            if source:
                _load(link, source, node.get("objs", []) + node.get("attach_objs", []))
        meta = document.get("meta", {})
        return assemble(
            list(links.values()), meta.get("obj_cat", "Other"), meta.get("licence", "as its source dataset")
        )


def _link(node: Any) -> Link:
    joint, centre, size = node["joint"], np.reshape(node["aabb"]["center"], 3), np.reshape(node["aabb"]["size"], 3)
    link = Link(str(node["name"]), box=np.array([centre - size / 2, centre + size / 2], float))
    link.kind = JOINT_TYPES.index(choose(joint["type"], JOINT_TYPES))
    if link.kind:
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
