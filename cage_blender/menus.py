"""Menus from the catalogue. It loads when one is first shown, so that Blender starts no slower."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cage.catalog.labels import Label

AUTO = "AUTO"
Entry = tuple[str, str, str, int]
_SPELLINGS = {"Tv": "TV", "Of": "of"}
_caches: list[Any] = []


def title(name: str) -> str:
    """`chest_of_drawers` and `TrashCan` as people write them."""
    words = re.sub("(?<=[a-z])(?=[A-Z])|_", " ", name).title().split()
    return " ".join(_SPELLINGS.get(word, word) for word in words)


def entries(numbers: Mapping[str, int], automatic: bool = True) -> list[Entry]:
    """A .blend file stores an entry's number. 0 leaves the choice open."""
    first = [(AUTO, "Any", "Left to the model", 0)] if automatic else []
    return first + [(name, title(name), "", k) for name, k in numbers.items()]


def in_order(names: Iterable[str], first: int = 1) -> dict[str, int]:
    """Numbers for entries that are never stored, or whose list never changes."""
    return {name: number for number, name in enumerate(names, first)}


def lazy(make: Callable[[], list[Any]]) -> Callable[[Any, Any], list[Any]]:
    _caches.append(kept := cache(make))  # Blender needs the strings kept alive
    return lambda _owner, _context: kept()


def forget() -> None:
    """For when the icons in the menus are freed."""
    for kept in _caches:
        kept.cache_clear()


@lazy
def categories() -> list[Entry]:
    from cage.catalog.kinds import CATEGORIES, KINDS, NUMBERS

    standing = {name: kind for name, kind in KINDS.items() if kind.sample and CATEGORIES[kind.category] is kind}
    return entries({kind.category: NUMBERS[name] for name, kind in standing.items()})


@lazy
def labels() -> list[Entry]:
    from cage.catalog.labels import LABELS, generated_labels

    return entries({name: LABELS[name].number for name in generated_labels()})


@lazy
def styles() -> list[Entry]:
    from cage.catalog.styles import NUMBERS

    return entries(NUMBERS)


@lazy
def named_styles() -> list[Entry]:
    from cage.catalog.styles import NUMBERS

    return entries(in_order(NUMBERS, first=0), automatic=False)


@lazy
def handles() -> list[Entry]:
    from cage.catalog.designs import handle_words

    return entries(in_order(handle_words()))


@lazy
def presets() -> list[Entry]:
    from cage.catalog.presets import PRESETS

    return [(name, name, "", number) for number, name in enumerate(PRESETS)]


def offers(menu: Callable[[Any, Any], list[Entry]], word: Any) -> bool:
    return any(word == entry[0] for entry in menu(None, None))


def label_for(word: str) -> "Label":
    """The catalogue's label for an entry of the menu."""
    from cage.catalog.labels import label_of

    return label_of(None if word == AUTO else word)
