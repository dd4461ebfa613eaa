"""The kinds of furniture. Each is a module here with a `KIND`, or one of the `KINDS` of a family's module.

The first of a category stands for that category.
"""

from dataclasses import replace
from importlib import import_module

from ...asset.layout import Layout
from ...asset.types import Asset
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
    "door": 11,
    "window": 12,
    "faucet": 13,
    #
    "trash_can": 14,
    "box": 15,
    "laptop": 16,
    "wardrobe": 20,
    "chest_of_drawers": 21,
    "nightstand": 22,
    "sideboard": 23,
    "tv_bench": 24,
    "bookcase": 25,
    "display_cabinet": 26,
    "filing_cabinet": 27,
    "shoe_cabinet": 28,
    "locker": 29,
    "blanket_chest": 30,
    "vanity": 31,
    "trolley": 32,
    "base_unit": 33,
    "sink_unit": 34,
    "corner_unit": 35,
    "wall_unit": 36,
    "tall_unit": 37,
    "desk": 38,
    "coffee_table": 39,
    "side_table": 40,
}
_FAMILIES = ("bedroom", "living", "office", "units", "tables")
_KIN = {name: kind for file in _FAMILIES for name, kind in import_module(f".{file}", __name__).KINDS.items()}
KINDS: dict[str, Kind] = {name: _KIN.get(name) or import_module(f".{name}", __name__).KIND for name in NUMBERS}
_STANDING = {kind.category: next(n for n in KINDS if KINDS[n].category == kind.category) for kind in KINDS.values()}
CATEGORIES = {category: KINDS[name] for category, name in _STANDING.items()}
USUAL, OTHER = KINDS["cabinet"], KINDS["other"]


def generated_categories() -> tuple[str, ...]:
    return tuple(category for category, kind in CATEGORIES.items() if kind.sample)


def generated_kinds() -> tuple[str, ...]:
    return tuple(name for name, kind in KINDS.items() if kind.sample)


def kind_name(subject: Asset | Layout) -> str:
    """The kind that it names, or else the one that stands for its category."""
    category = subject.category.item() if isinstance(subject, Layout) else subject.category
    return subject.kind or _STANDING[category or USUAL.category]


def kind_of(subject: Asset | Layout) -> Kind:
    return KINDS[kind_name(subject)]


def with_category(asset: Asset) -> Asset:
    """The asset with the category that its kind implies."""
    implied = asset.kind and KINDS[asset.kind].category
    if implied and asset.category not in (None, implied):
        raise CageError(f"kind {asset.kind!r} is of the category {implied}, not {asset.category}; leave one out")
    return replace(asset, category=implied) if implied else asset


def require_generated(category: str | None) -> None:
    if category and not CATEGORIES[category].sample:
        options = ", ".join(generated_categories())
        raise CageError(f"category {category!r} cannot be generated; choose from {options} or leave it out")


def structure_of(layout: Layout, pins: Layout | None = None, behind: dict[int, int] | None = None) -> Structure:
    made = layout.brief.made
    return Structure(layout, kind_of(layout).construction.made_with(made.board, made.gap), pins, behind)
