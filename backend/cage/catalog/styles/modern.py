"""Flat fronts with bow handles."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bow",
    palettes=(
        "oak oak oak black",
        "white white oak black",
        "walnut walnut walnut brass",
        "oak white oak steel",
        "charcoal charcoal oak brass",
        "ash sage ash black",
    ),
)
