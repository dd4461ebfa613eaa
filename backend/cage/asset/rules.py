"""Rules for JSON values. Each both reads a value and states its JSON Schema, and a type's annotations give its rule.

Blender reads assets with nothing but numpy beside it, which rules out pydantic and msgspec: both are compiled.
"""

import difflib
import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints, is_typeddict

from ..errors import CageError

MAX_NAME = 200
_LARGEST = 1e9
_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
Schema = dict[str, Any]
Vocabularies = Mapping[str, Collection[str]]


@dataclass(frozen=True, eq=False)
class Rule:
    read: Callable[[Any], Any]
    schema: Schema


class WordOf(NamedTuple):
    """Marks a field whose words are in a vocabulary that the reader is given."""

    vocabulary: str


class Entries(NamedTuple):
    """Marks a list of named records. An error says `<noun> '<name>'` instead of the field's key."""

    noun: str
    most: int


class _PlacedError(CageError):
    """Already says where it is."""


def _hint(word: str, options: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(options), 1)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(options)}"


def _bare(word: str) -> str:
    return re.sub(r"[\s_-]", "", word).lower()


def choose(word: Any, options: Collection[str]) -> str:
    """The option that `word` names, whatever its case, spaces, hyphens or underscores."""
    if _text(word) in options:
        return str(word)
    found = next((option for option in options if _bare(option) == _bare(word)), None)
    if found is None:
        raise CageError(f"{word!r} is unknown; {_hint(word, options)}")
    return found


def _require(holds: bool, value: Any, problem: str) -> Any:
    if not holds:
        raise CageError(problem)
    return value


def _text(value: Any) -> str:
    _require(isinstance(value, str) and bool(value.strip()), value, "must be text that is not empty")
    return _require(not _CONTROL.search(value), value, "must not hold control characters")


def _name(value: Any) -> str:
    return _require(len(_text(value)) <= MAX_NAME, value, f"is longer than the limit of {MAX_NAME} characters")


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= _LARGEST:
        raise CageError(f"needs finite numbers below {_LARGEST:g}, not {str(value)[:40]!r}")
    return value


def _whole(value: Any) -> int:
    whole = type(value) is int or _number(value) == int(value)
    return int(_require(whole and value >= 0, value, "must be a whole number, zero or more"))


def _free(value: Any) -> Any:
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _free(item)
    return _require(not isinstance(value, float) or math.isfinite(value), value, "must not hold NaN or infinity")


def _instance(kind: type, name: str) -> Rule:
    return Rule(lambda value: _require(isinstance(value, kind), value, f"must be a JSON {name}"), {"type": name})


FREE = Rule(_free, {})
TEXT = Rule(_text, {"type": "string", "pattern": r"^[^\x00-\x1f\x7f]*\S[^\x00-\x1f\x7f]*$"})
NAME = Rule(_name, TEXT.schema | {"maxLength": MAX_NAME})
WHOLE = Rule(_whole, {"type": "integer", "minimum": 0})
NUMBER = Rule(_number, {"type": "number", "minimum": -_LARGEST, "maximum": _LARGEST})
POSITIVE = Rule(
    lambda value: _require(_number(value) > 0, value, "must be above zero"),
    {"type": "number", "exclusiveMinimum": 0, "maximum": _LARGEST},
)
_OBJECT, _ARRAY = _instance(dict, "object"), _instance(list, "array")
_SCALARS = {Any: FREE, float: NUMBER, int: WHOLE, str: _instance(str, "string"), bool: _instance(bool, "boolean")}


def word(options: Collection[str]) -> Rule:
    return Rule(lambda value: choose(value, options), {"enum": list(options)})


def _list(item: Rule, length: int | None = None, make: type = tuple) -> Rule:
    def read(value: Any) -> Any:
        if not isinstance(value, list) or length not in (None, len(value)):
            raise CageError(f"must be a list of {length} entries" if length else "must be a list")
        return make(map(item.read, value))

    sized = {"minItems": length, "maxItems": length} if length else {}
    return Rule(read, {"type": "array", "items": item.schema, **sized})


def or_span(item: Rule) -> Rule:
    """A value, `[low, high]`, or null."""
    pair = _list(item, 2)

    def read(value: Any) -> Any:
        if not isinstance(value, list):
            return None if value is None else item.read(value)
        low, high = pair.read(value)
        return _require(low <= high, (low, high), "must be [low, high]")

    return Rule(read, {"anyOf": [item.schema, pair.schema, {"type": "null"}]})


def triple(item: Rule) -> Rule:
    return _list(item, 3)


def _mapping(item: Rule) -> Rule:
    return Rule(
        lambda value: {key: item.read(entry) for key, entry in _OBJECT.read(value).items()},
        {"type": "object", "additionalProperties": item.schema},
    )


def _entries(item: Rule, mark: Entries) -> Rule:
    def read(value: Any) -> tuple[Any, ...]:
        if len(_ARRAY.read(value)) > mark.most:
            raise CageError(f"{len(value)} are more than the limit of {mark.most}")
        found = []
        for number, entry in enumerate(value, 1):
            try:
                found.append(item.read(entry))
            except CageError as error:
                name = entry.get("name") if isinstance(entry, dict) else None
                which = repr(name[:MAX_NAME]) if isinstance(name, str) else number
                raise _PlacedError(f"{mark.noun} {which}: {error}") from None
        return tuple(found)

    return Rule(read, _list(item).schema | {"maxItems": mark.most})


def _record(kind: Any, vocabularies: Vocabularies) -> Rule:
    """A dataclass refuses unknown keys and takes null as left out. A TypedDict keeps both."""
    rules = {key: rule_for(hint, vocabularies) for key, hint in get_type_hints(kind, include_extras=True).items()}
    closed = is_dataclass(kind)
    required = (
        [field.name for field in fields(kind) if field.default is field.default_factory is MISSING]
        if closed
        else sorted(kind.__required_keys__)
    )

    def read(value: Any) -> Any:
        given: dict[str, Any] = {}
        for key, entry in _OBJECT.read(value).items():
            if closed and key not in rules:
                raise CageError(f"unknown key {key!r}; {_hint(key, rules)}")
            if entry is None:
                given |= {} if closed else {key: None}
                continue
            try:
                given[key] = rules.get(key, FREE).read(entry)
            except _PlacedError:
                raise
            except CageError as error:
                raise CageError(f"{key}: {error}") from None
        for key in required:
            _require(key in given, key, f"{key!r} is missing")
        return kind(**given)

    properties = {
        key: rule.schema if closed and key in required else _nullable(rule.schema) for key, rule in rules.items()
    }
    schema = {"type": "object", "description": kind.__doc__, "properties": properties, "required": required}
    return Rule(read, schema | {"additionalProperties": not closed})


def _nullable(schema: Schema) -> Schema:
    if "type" in schema:
        return schema | {"type": [schema["type"], "null"]}
    return schema | {"enum": [*schema["enum"], None]} if "enum" in schema else schema


def _without_none(annotation: Any) -> Any:
    if get_origin(annotation) not in (Union, UnionType):
        return annotation
    (stated,) = (option for option in get_args(annotation) if option is not NoneType)
    return stated


def rule_for(annotation: Any, vocabularies: Vocabularies) -> Rule:
    """`Annotated` may add a description, and a Rule, WordOf or Entries."""
    annotation = _without_none(annotation)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        mark = next((mark for mark in arguments[1:] if not isinstance(mark, str)), None)
        if isinstance(mark, WordOf):
            mark = word(vocabularies[mark.vocabulary])
        elif isinstance(mark, Entries):
            mark = _entries(rule_for(get_args(arguments[0])[0], vocabularies), mark)
        rule = mark or rule_for(arguments[0], vocabularies)
        described = {"description": arguments[-1]} if isinstance(arguments[-1], str) else {}
        return Rule(rule.read, rule.schema | described)
    if origin in (tuple, list):
        length = len(arguments) if origin is tuple and arguments[-1] is not ... else None
        return _list(rule_for(arguments[0], vocabularies), length, origin)
    if origin is dict:
        return _mapping(rule_for(arguments[1], vocabularies))
    if is_dataclass(annotation) or is_typeddict(annotation):
        return _record(annotation, vocabularies)
    return _SCALARS[annotation]
