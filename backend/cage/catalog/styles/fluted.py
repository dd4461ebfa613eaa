"""Ribbed fronts, on round legs."""

from ..style import Style

STYLE = Style(
    front="fluted",
    pull="bar",
    palettes=("walnut walnut walnut brass", "oak oak oak black", "ash clay ash brass", "walnut cream walnut brass"),
    legs="round",
    stands_on_legs=True,
)
