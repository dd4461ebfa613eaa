"""Raised panels in dark wood, with panelled sides and a cornice."""

from ..style import Style

STYLE = Style(
    front="raised",
    pull="cup",
    palettes=("walnut walnut walnut brass", "cherry cherry cherry brass", "forest forest forest brass"),
    legs="turned",
    top="cornice",
    framed=True,
    shows_hinges=True,
)
