"""Asset JSON: reading it with checks, and writing it."""

import difflib
import json
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from ..errors import CageError, about
from ..files import read_json
from .types import CATEGORIES, FORMAT, JOINT_TYPES, LABELS, Asset, Box, Joint, Part, Physics
from .validate import validate

MAX_PARTS = 4096
MAX_NAME = 200
_LARGEST = 1e9
Parser = Callable[[Any], Any]


def _hint(word: str, options: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(options), 1)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(options)}"


def choose(word: Any, options: Iterable[str]) -> str:
    """The option that `word` names, whatever its case, spaces, hyphens or underscores."""
    plain = {re.sub(r"[\s_-]", "", option).lower(): option for option in options}
    found = plain.get(re.sub(r"[\s_-]", "", _text(word)).lower())
    if found is None:
        raise CageError(f"{word!r} is unknown; {_hint(word, options)}")
    return found


def _text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise CageError("must be text that is not empty")
    if re.search("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]", value):
        raise CageError("must not hold control characters")
    return value


def _name(value: Any) -> str:
    if len(_text(value)) > MAX_NAME:
        raise CageError(f"is longer than the limit of {MAX_NAME} characters")
    return str(value)


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= _LARGEST:
        raise CageError(f"needs finite numbers below {_LARGEST:g}, not {str(value)[:40]!r}")
    return value


def _list(item: Parser, length: int | None = None) -> Parser:
    def parse(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or (length is not None and len(value) != length):
            raise CageError(f"must be a list of {length} entries" if length else "must be a list")
        return tuple(item(entry) for entry in value)

    return parse


def _positive(value: Any) -> float:
    if _number(value) <= 0:
        raise CageError("must be above zero")
    return float(value) if isinstance(value, float) else value


def _whole(value: Any) -> int:
    if _number(value) < 0 or value != int(value):
        raise CageError("must be a whole number, zero or more")
    return int(value)


def _or_span(item: Parser) -> Parser:
    def parse(value: Any) -> Any:
        if not isinstance(value, list | tuple):
            return None if value is None else item(value)
        low, high = _list(item, 2)(value)
        if low > high:
            raise CageError("must be [low, high]")
        return low, high

    return parse


def _free(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        raise CageError("must not hold NaN or infinity")
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _free(item)
    return value


def _mapping(item: Parser) -> Parser:
    def parse(value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise CageError("must be an object")
        return {key: item(entry) for key, entry in value.items()}

    return parse


def _record(kind: type, required: tuple[str, ...] = (), **parsers: Parser) -> Parser:
    parsers["extras"] = _free

    def parse(value: Any) -> Any:
        given = {}
        for key, entry in _mapping(lambda entry: entry)(value).items():
            if key not in parsers:
                raise CageError(f"unknown key {key!r}; {_hint(key, parsers)}")
            if entry is not None:
                try:
                    given[key] = parsers[key](entry)
                except CageError as error:
                    raise CageError(str(error) if str(error).startswith("part ") else f"{key}: {error}") from None
        for key in required:
            if key not in given:
                raise CageError(f"{key!r} is missing")
        return kind(**given)

    return parse


_vector = _list(_number, 3)
_part = _record(
    Part, ("name",), name=_name, parent=_name, label=lambda word: choose(word, LABELS),
    box=_record(Box, ("min", "max"), min=_vector, max=_vector),
    joint=_record(
        Joint, type=lambda word: choose(word, JOINT_TYPES), direction=_vector, origin=_vector,
        range=_list(_number, 2), pitch=_number, value=_number,
    ),
    after=_list(_name), mesh=_text, count=_or_span(_whole),
)  # fmt: skip


def _parts(value: Any) -> tuple[Part, ...]:
    entries, parts = _list(lambda entry: entry)(value), []
    if len(entries) > MAX_PARTS:
        raise CageError(f"{len(entries)} are more than the limit of {MAX_PARTS}")
    for number, entry in enumerate(entries, 1):
        name = entry.get("name") if isinstance(entry, dict) else None
        with about(f"part {name[:MAX_NAME]!r}" if isinstance(name, str) else f"part {number}"):
            parts.append(_part(entry))
    return tuple(parts)


_asset = _record(
    Asset,
    category=lambda word: choose(word, CATEGORIES),
    size=_list(_or_span(_positive), 3),
    parts=_parts,
    style=_text,
    materials=_mapping(_text),
    licence=_text,
    made_from=_mapping(_free),
    physics=_record(
        Physics,
        base=lambda word: choose(word, ("fixed", "free")),
        mass=_or_span(_positive),
        friction=_or_span(_positive),
    ),
)


def from_json(document: Any) -> Asset:
    """The checked asset or request that a JSON document describes."""
    if not isinstance(document, dict):
        raise CageError("must be a JSON object")
    version = document.get("format", FORMAT)
    if version != FORMAT or isinstance(version, bool):
        raise CageError(f"format {version!r} is unknown; this release reads format {FORMAT}")
    return validate(_asset({key: value for key, value in document.items() if key != "format"}))


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        pairs = ((field.name, getattr(value, field.name)) for field in fields(value))
        return {key: _plain(entry) for key, entry in pairs if entry is not None and entry != _NO_JOINT}
    return [_plain(entry) for entry in value] if isinstance(value, tuple) else value


_NO_JOINT = Joint()


def to_json(asset: Asset) -> dict[str, Any]:
    """The JSON document of an asset."""
    return {"format": FORMAT, **_plain(asset)}


def dumps(asset: Asset) -> str:
    """JSON text with one line to a field and one to a part."""
    lines = []
    for key, value in to_json(asset).items():
        text = (
            "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
            if key == "parts" and value
            else json.dumps(value)
        )
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_asset(path: str | Path) -> Asset:
    """The asset or request in a JSON file."""
    document = read_json(path)
    with about(path):
        return from_json(document)
