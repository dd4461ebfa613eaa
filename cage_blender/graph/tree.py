"""Editing the list of parts, and turning it into a request and back."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from cage.asset.types import Asset
from cage.errors import CageError
from cage.files import parse_json

from .. import menus
from ..documents import parse
from ..menus import AUTO
from . import cells, fields
from .names import unique
from .prop import GRAPH_FORMAT

if TYPE_CHECKING:
    from cage.catalog.kind import Kind

_TELLING = ("category", "kind", "size", "fronts")  # what presets with the same parts differ in


def add(graph: Any, name: str, parent: str, label: str = AUTO) -> Any:
    name = unique(name, graph.parts.keys())
    key, part = unique(name, [other.key or other.name for other in graph.parts]), graph.parts.add()
    part.key = "" if key == name else key
    graph.format, part.name, part.parent, part.label = GRAPH_FORMAT, name, parent, label
    return part


def below(graph: Any, name: str) -> list[str]:
    """A part and its descendants, depth first."""
    return [name, *(found for part in graph.parts if part.parent == name for found in below(graph, part.name))]


def remove(graph: Any, names: list[str]) -> None:
    """The cells that named these parts say what they were."""
    for name in names:
        cells.rename(graph, name, "")
        graph.parts.remove(graph.parts.find(name))
    graph.active = max(min(graph.active, len(graph.parts) - 1), 0)


def drop_preset(graph: Any) -> None:
    """Take back a preset that the user has not touched, so that it is not in the way of another wish."""
    if preset := _preset_in(graph):
        _unpin(graph, preset)
        remove(graph, graph.parts.keys())


def unlist_preset(graph: Any) -> None:
    """The same for its parts alone, which would be in the way of other fronts."""
    if _preset_in(graph):
        remove(graph, graph.parts.keys())


def _preset_in(graph: Any) -> Asset | None:
    from cage.asset.request import depth_first
    from cage.catalog.presets import PRESETS

    if not graph.parts or any(part.box_object or part.axis_object for part in graph.parts):
        return None
    with suppress(CageError):
        listed = parse(json.dumps(document(graph)))
        found = (preset for preset in PRESETS.values() if depth_first(preset).parts == listed.parts)
        return max(
            found, key=lambda preset: sum(getattr(preset, k) == getattr(listed, k) for k in _TELLING), default=None
        )
    return None


def _settings(request: Asset) -> dict[str, Any]:
    """What a preset may pin besides its kind and its parts."""
    from cage.asset.schema import to_json

    stated = parse_json(json.dumps(to_json(request)))
    return {key: stated[key] for key in ("size", "fronts", "construction", "materials") if key in stated}


def _unpin(graph: Any, preset: Asset) -> None:
    for key, value in _settings(preset).items():
        if fields.read(graph, key) == value:
            fields.write(graph, key, to=None)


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
        joint = entry.get("joint", {})
        part.joint = joint.pop("type", AUTO) if joint.keys() <= {"type", "direction"} else AUTO
        part.pins = json.dumps({key: value for key, value in entry.items() if key != "joint" or value})
    graph.pins = json.dumps(document)
    arrange(graph)


def load_parts(graph: Any, request: Asset) -> None:
    """Replace the parts and the fronts, and the kind if a category is given. The user's other pins stay."""
    drop_preset(graph)
    keys = ("style", "size_object", "pins", *(() if request.category else ("category",)))
    kept = {key: getattr(graph, key) for key in keys}
    load(graph, request)
    for key, value in kept.items():
        setattr(graph, key, value)
    fields.write(graph, "fronts", to=None)
    for key, value in _settings(request).items():
        fields.write(graph, key, to=fields.read(graph, key) or value)
    if request.category:
        set_kind(graph, request.category, request.kind)


def kind_in(graph: Any) -> "Kind":
    """The kind that is asked for, or else the one that stands for the category."""
    from cage.catalog.kinds import CATEGORIES, KINDS, USUAL

    return KINDS.get(fields.read(graph, "kind")) or CATEGORIES.get(graph.category, USUAL)


def set_kind(graph: Any, category: str, name: str | None) -> None:
    """What the kind cannot have is left open again."""
    graph.category = category
    fields.write(graph, "kind", to=name)
    kind = kind_in(graph)
    if not kind.has_fronts:
        fields.write(graph, "fronts", to=None)
        fields.write(graph, "construction", "fronts", to=None)
    for key in ("board", "gap") if kind.fit else ():  # it is not made of boards
        fields.write(graph, "construction", key, to=None)
    if fields.read(graph, "construction", "support") not in kind.supports:
        fields.write(graph, "construction", "support", to=None)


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
