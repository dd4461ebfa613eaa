"""Single values in the JSON of a graph's or a part's `pins`. Panels edit them there, so nothing is rounded."""

import json
from typing import Any

from cage.files import parse_json

# Other panels see to these.
SHOWN = ("format", "units", "kind", "size", "fronts", "construction", "materials", "detail")


def read(owner: Any, *path: str) -> Any:
    """None for a value that is not pinned."""
    found = parse_json(owner.pins)
    for key in path:
        found = found and found.get(key)
    return found or None


def write(owner: Any, *path: str, to: Any) -> None:
    """None leaves a value open again."""
    owner.pins = json.dumps(_with(parse_json(owner.pins), path, to))


def _with(document: dict[str, Any], path: tuple[str, ...], value: Any) -> dict[str, Any]:
    key = path[0]
    value = _with(document.get(key) or {}, path[1:], value) if path[1:] else value
    return document | {key: value} if value else {name: kept for name, kept in document.items() if name != key}
