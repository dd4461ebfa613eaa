"""Styles, and drawing an asset's look from its seed."""

from dataclasses import dataclass, replace

import numpy as np

from ..asset.mesh import Material
from ..asset.schema import choose
from ..asset.types import Asset
from ..errors import CageError, about
from .designs import BUILTIN, DESIGNS, LIBRARY
from .materials import material, material_name

SLOTS = ("body", "front", "top", "handle", "glass", "interior", "trim", "display")


@dataclass(frozen=True)
class Style:
    """`palettes` list body, front, top and handle materials that go together."""

    front: str
    pull: str
    legs: str  # square or round
    stands_on_legs: bool
    palettes: tuple[str, ...]
    radius: float = 0.0015  # of an appliance's edges, or a panel's bevel


STYLES = {
    "modern": Style(
        "slab",
        "bow",
        "square",
        False,
        (
            "oak oak oak black",
            "white white oak black",
            "walnut walnut walnut brass",
            "oak white oak steel",
            "charcoal charcoal oak brass",
            "ash sage ash black",
        ),
    ),
    "shaker": Style(
        "shaker",
        "cup",
        "square",
        False,
        (
            "sage sage oak brass",
            "navy navy oak brass",
            "cream cream walnut black",
            "white white oak steel",
            "oak oak oak black",
        ),
    ),
    "classic": Style(
        "raised",
        "bar",
        "round",
        False,
        ("cherry cherry cherry brass", "walnut walnut walnut brass", "cream cream cherry brass"),
    ),
    "glazed": Style(
        "glazed",
        "bar",
        "square",
        True,
        ("white white oak steel", "charcoal charcoal oak brass", "oak oak oak black", "forest forest walnut brass"),
    ),
    "fluted": Style(
        "fluted",
        "bar",
        "round",
        True,
        ("walnut walnut walnut brass", "oak oak oak black", "ash clay ash brass", "walnut cream walnut brass"),
    ),
    "steel": Style(
        "slab",
        "bar",
        "square",
        True,
        (
            "steel steel steel chrome",
            "steel steel steel black",
            "graphite steel graphite chrome",
            "graphite graphite graphite steel",
        ),
        0.005,
    ),
    "enamel": Style(
        "slab",
        "bow",
        "round",
        True,
        (
            "enamel enamel enamel chrome",
            "enamel enamel enamel steel",
            "cream cream cream chrome",
            "mint mint mint chrome",
            "red red red chrome",
        ),
        0.012,
    ),
    "vault": Style(
        "raised",
        "bow",
        "square",
        False,
        (
            "charcoal charcoal charcoal chrome",
            "forest forest forest brass",
            "graphite graphite graphite chrome",
            "grey charcoal grey chrome",
        ),
        0.008,
    ),
}
_FURNITURE = ("modern", "modern", "shaker", "shaker", "classic", "fluted", "glazed")
_USUAL = {
    "StorageFurniture": _FURNITURE,
    "Table": _FURNITURE[:-1],
    "Safe": ("vault",),
    "WashingMachine": ("enamel", "enamel", "steel"),
}
_LININGS = {
    "Refrigerator": "enamel",
    "Dishwasher": "steel",
    "Safe": "grey",
    "Oven": "charcoal",
    "WashingMachine": "steel",
    "Microwave": "enamel",
}


def check_look(asset: Asset) -> None:
    """Refuse unknown styles, slots, materials and meshes."""
    check_meshes(asset)
    with about("style"):
        choose(asset.style or "modern", STYLES)
    with about("materials"):
        for slot, name in (asset.materials or {}).items():
            choose(slot, SLOTS)
            material_name(name)


def check_meshes(asset: Asset) -> None:
    """Refuse pinned meshes that name no design, or none for the part's label."""
    every = [design for designs in DESIGNS.values() for design in designs]
    for part in asset.parts:
        with about(f"part {part.name!r}: mesh"):
            if part.mesh and part.mesh.startswith(BUILTIN):
                label = "base" if part.parent is None else "other" if part.label == "base" else part.label
                choose(part.mesh.removeprefix(BUILTIN), DESIGNS[label] if label else every)
            elif part.mesh and not part.mesh.startswith(LIBRARY):
                raise CageError(f"{part.mesh!r} is neither '{BUILTIN}<design>' nor '{LIBRARY}<object>#<part>'")


def with_look(asset: Asset, seed: int) -> Asset:
    """Fill in the style and materials that are not pinned. The layout has no say in them."""
    first, second = np.random.default_rng([seed, 2]).random(2)
    usual = _USUAL.get(asset.category or "", ("steel", "enamel"))
    name = asset.style or usual[int(first * len(usual))]
    palettes = STYLES[choose(name, STYLES)].palettes
    drawn = dict(zip(SLOTS, palettes[int(second * len(palettes))].split(), strict=False))
    pinned = {choose(slot, SLOTS): value for slot, value in (asset.materials or {}).items()}
    if "body" in pinned:  # what matched the body in the palette goes on matching it
        drawn |= {slot: pinned["body"] for slot in ("front", "top") if drawn[slot] == drawn["body"]}
    drawn |= {
        "glass": "smoked" if asset.category in ("Oven", "Microwave", "WashingMachine") else "clear",
        "interior": _LININGS.get(asset.category or "", "birch"),
        "trim": "black",
        "display": "display",
    }
    return replace(
        asset,
        style=name,
        materials={slot: value for slot, value in drawn.items() if slot not in pinned} | (asset.materials or {}),
    )


@dataclass(frozen=True)
class Look:
    style: Style
    materials: dict[str, Material]

    @staticmethod
    def of(asset: Asset) -> "Look":
        slots = {choose(slot, SLOTS): material_name(name) for slot, name in (asset.materials or {}).items()}
        return Look(STYLES[choose(asset.style, STYLES)], {slot: material(slot, name) for slot, name in slots.items()})
