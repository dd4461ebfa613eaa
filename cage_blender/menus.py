"""Menus from the catalogue. It loads when one is first shown, so that Blender starts no slower."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cage.catalog.labels import Label

AUTO = "AUTO"
Entry = tuple[str, str, str, int]


def entries(numbers: Mapping[str, int], automatic: bool = True) -> list[Entry]:
    """A .blend file stores an entry's number. 0 leaves the choice open."""
    first = [(AUTO, "Any", "Left to the model", 0)] if automatic else []
    return first + [(name, re.sub("(?<=[a-z])(?=[A-Z])", " ", name).title(), "", k) for name, k in numbers.items()]


def in_order(names: Iterable[str], first: int = 1) -> dict[str, int]:
    """Numbers for entries that are never stored, or whose list never changes."""
    return {name: number for number, name in enumerate(names, first)}


def _lazy(make: Callable[[], list[Entry]]) -> Callable[[Any, Any], list[Entry]]:
    kept = cache(make)  # Blender needs the strings kept alive
    return lambda _owner, _context: kept()


@_lazy
def categories() -> list[Entry]:
    from cage.catalog.kinds import CATEGORIES, KINDS, NUMBERS

    standing = {name: kind for name, kind in KINDS.items() if kind.sample and CATEGORIES[kind.category] is kind}
    return entries({kind.category: NUMBERS[name] for name, kind in standing.items()})


@_lazy
def labels() -> list[Entry]:
    from cage.catalog.labels import LABELS, generated_labels

    return entries({name: LABELS[name].number for name in generated_labels()})


@_lazy
def styles() -> list[Entry]:
    from cage.catalog.styles import NUMBERS

    return entries(NUMBERS)


@_lazy
def named_styles() -> list[Entry]:
    from cage.catalog.styles import NUMBERS

    return entries(in_order(NUMBERS, first=0), automatic=False)


@_lazy
def presets() -> list[Entry]:
    from cage.catalog.presets import PRESETS

    return [(name, name, "", number) for number, name in enumerate(PRESETS)]


def offers(menu: Callable[[Any, Any], list[Entry]], word: Any) -> bool:
    return any(word == entry[0] for entry in menu(None, None))


def label_for(word: str) -> "Label":
    """The catalogue's label for an entry of the menu."""
    from cage.catalog.labels import label_of

    return label_of(None if word == AUTO else word)
