"""The kinds of furniture. Each is a module here with a `KIND`; the first of a category stands for that category."""

from importlib import import_module

from ...asset.layout import Layout
from ...errors import CageError
from ..kind import Kind
from ..structure import Structure

# .blend files store the numbers, so they never change.
NUMBERS = {
    "cabinet": 1,
    "table": 2,
    "refrigerator": 3,
    "dishwasher": 4,
    "safe": 5,
    "oven": 6,
    "washing_machine": 7,
    "microwave": 8,
    "other": 9,
}
KINDS: dict[str, Kind] = {name: import_module(f".{name}", __name__).KIND for name in NUMBERS}
CATEGORIES = {kind.category: next(k for k in KINDS.values() if k.category == kind.category) for kind in KINDS.values()}
USUAL, OTHER = KINDS["cabinet"], KINDS["other"]


def generated_categories() -> tuple[str, ...]:
    return tuple(category for category, kind in CATEGORIES.items() if kind.sample)


def kind_of(category: str | None) -> Kind:
    return CATEGORIES[category] if category else USUAL


def require_generated(category: str | None) -> None:
    if not kind_of(category).sample:
        options = ", ".join(generated_categories())
        raise CageError(f"category {category!r} cannot be generated; choose from {options} or leave it out")


def structure_of(layout: Layout, pins: Layout | None = None, behind: dict[int, int] | None = None) -> Structure:
    return Structure(layout, kind_of(layout.category.item()).construction, pins, behind)
