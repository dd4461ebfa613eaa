"""Asset JSON: its reader, its JSON Schema and its writer."""

import json
from dataclasses import is_dataclass
from typing import Any

from ..errors import CageError
from .rules import Schema, Vocabularies, rule_for
from .types import FORMAT, Asset, Joint
from .validate import validate

_HEADER: dict[str, Schema] = {"$schema": {"type": "string"}, "format": {"const": FORMAT}}


class Reader:
    """Reads documents whose `labels` and `categories` are those of these vocabularies."""

    def __init__(self, vocabularies: Vocabularies) -> None:
        self._rule = rule_for(Asset, vocabularies)

    def read(self, document: Any) -> Asset:
        if not isinstance(document, dict):
            raise CageError("must be a JSON object")
        version = document.get("format", FORMAT)
        if version != FORMAT or isinstance(version, bool):
            raise CageError(f"format {version!r} is unknown; this release reads format {FORMAT}")
        return validate(self._rule.read({key: _plain(value) for key, value in document.items() if key not in _HEADER}))

    @property
    def schema(self) -> Schema:
        dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "CAGE asset or request"}
        return dialect | self._rule.schema | {"properties": _HEADER | self._rule.schema["properties"]}


def _plain(value: Any) -> Any:
    """Records, tuples and numpy's values as the types of JSON."""
    if value is None or type(value) in (str, float, int):
        return value
    if isinstance(value, tuple | list):
        return [_plain(entry) for entry in value]
    if isinstance(value, dict):
        return {key: _plain(entry) for key, entry in value.items()}
    if is_dataclass(value):
        stated = ((key, entry) for key, entry in vars(value).items() if entry is not None)
        return {key: _plain(entry) for key, entry in stated if not _is_blank(entry)}
    return value.tolist() if hasattr(value, "tolist") else value


def _is_blank(value: Any) -> bool:
    return isinstance(value, Joint) and all(entry is None for entry in vars(value).values())


def to_json(asset: Asset) -> dict[str, Any]:
    """The JSON document of an asset."""
    return {"format": FORMAT, **_plain(asset)}


def dumps(asset: Asset) -> str:
    """JSON text with one line to a field and one to a part."""
    lines = []
    for key, value in to_json(asset).items():
        listed = key == "parts" and value
        text = "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]" if listed else json.dumps(value)
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"
