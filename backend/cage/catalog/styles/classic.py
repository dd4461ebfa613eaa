"""Raised panels, under a cornice."""

from ..style import Style

STYLE = Style(
    front="raised",
    pull="bar",
    palettes=("cherry cherry cherry brass", "walnut walnut walnut brass", "cream cream cherry brass"),
    legs="round",
    top="cornice",
    shows_hinges=True,
)
