"""The names of the parts in the graph."""

import json
from collections.abc import Collection
from typing import Any

from cage.files import parse_json

from . import cells


def unique(name: str, taken: Collection[str]) -> str:
    stem = name.rstrip("0123456789").removesuffix("_") or name
    return next(option for option in [name, *(f"{stem}_{k}" for k in range(2, len(taken) + 3))] if option not in taken)


def keys(graph: Any) -> dict[str, str]:
    """A part's key is the name that it first had. Only those that differ from today's name are listed."""
    return {part.name: part.key for part in graph.parts if part.key not in ("", part.name)}


def rename(graph: Any, part: Any, name: str) -> None:
    old = part.name
    if name.strip() and name != old:
        part.key = part.key or old
        name = unique(name, graph.parts.keys())
        cells.rename(graph, old, name)
        part.name = name
        for other in graph.parts:
            other.parent = part.name if other.parent == old else other.parent
            pins = parse_json(other.pins)
            if old in pins.get("after", ()):
                pins["after"] = [part.name if door == old else door for door in pins["after"]]
            if (follows := pins.get("joint", {}).get("follows")) and follows["part"] == old:
                follows["part"] = part.name
            other.pins = json.dumps(pins)
