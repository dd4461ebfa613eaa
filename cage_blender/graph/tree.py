"""Editing the list of parts, and turning it into a request and back."""

import json
from typing import Any

from cage.asset.types import Asset
from cage.errors import CageError
from cage.files import parse_json

from .. import menus
from ..menus import AUTO
from .names import unique
from .prop import GRAPH_FORMAT


def add(graph: Any, name: str, parent: str, label: str = AUTO) -> Any:
    name = unique(name, graph.parts.keys())
    key, part = unique(name, [other.key or other.name for other in graph.parts]), graph.parts.add()
    part.key = "" if key == name else key
    graph.format, part.name, part.parent, part.label = GRAPH_FORMAT, name, parent, label
    return part


def below(graph: Any, name: str) -> list[str]:
    """A part and its descendants, depth first."""
    return [name, *(found for part in graph.parts if part.parent == name for found in below(graph, part.name))]


def arrange(graph: Any, active: str = "") -> None:
    """Put the list in depth-first order."""
    for position, name in enumerate(below(graph, "")[1:]):
        graph.parts.move(graph.parts.find(name), position)
        part = graph.parts[position]
        part.depth = graph.parts[part.parent].depth + 1 if part.parent else 0
    graph.active = max(graph.parts.find(active), 0)


def load(graph: Any, request: Asset) -> None:
    """Replace the graph. The next Generate makes a new asset, so the last one is not lost."""
    from cage.asset.schema import to_json

    document = to_json(request)
    document.pop("made_from", None)
    graph.parts.clear()
    graph.target = graph.size_object = None
    graph.format, category = GRAPH_FORMAT, document.pop("category", AUTO)
    graph.category = category if menus.offers(menus.categories, category) else AUTO
    graph.style = document.pop("style") if menus.offers(menus.styles, document.get("style")) else AUTO
    for entry in document.pop("parts"):
        label = entry.pop("label") if menus.offers(menus.labels, entry.get("label")) else AUTO
        part = add(graph, entry.pop("name"), entry.pop("parent", ""), label)
        part.count = entry.pop("count") if isinstance(entry.get("count"), int) else 1
        part.joint = entry.pop("joint")["type"] if list(entry.get("joint", ())) == ["type"] else AUTO
        part.pins = json.dumps(entry)
    graph.pins = json.dumps(document)
    arrange(graph)


def load_parts(graph: Any, request: Asset) -> None:
    """Replace the parts and the category. The style, the size and the request's other pins stay."""
    kept = {key: getattr(graph, key) for key in ("style", "size_object", "pins")}
    load(graph, request)
    for key, value in kept.items():
        setattr(graph, key, value)


def document(graph: Any) -> dict[str, Any]:
    """The request as JSON, without the pins of scene objects."""
    if graph.format > GRAPH_FORMAT:
        raise CageError("this scene's graph was made by a newer release of the add-on")

    def stated(**values: Any) -> dict[str, Any]:
        return {key: value for key, value in values.items() if value not in (AUTO, "", 1)}

    parts = []
    for part in graph.parts:
        entry = (
            parse_json(part.pins)
            | stated(label=part.label, count=part.count)
            | {"name": part.name, "parent": part.parent or None}
        )
        if part.joint != AUTO:
            entry["joint"] = entry.get("joint", {}) | {"type": part.joint}
        if "after" in entry:
            entry["after"] = [name for name in entry["after"] if name in graph.parts]
        if "follows" in entry.get("joint", ()) and entry["joint"]["follows"]["part"] not in graph.parts:
            del entry["joint"]["follows"]
        parts.append(entry)
    return parse_json(graph.pins) | stated(category=graph.category, style=graph.style) | {"parts": parts}
