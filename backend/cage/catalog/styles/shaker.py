"""Framed fronts with cup or bar pulls."""

from ..style import Style

STYLE = Style(
    front="shaker",
    pull="cup",
    palettes=(
        "sage sage oak brass",
        "navy navy oak brass",
        "cream cream walnut black",
        "white white oak steel",
        "oak oak oak black",
    ),
    top="overhang",
    framed=True,
)
