"""Flat bars, tight bends and plain metal."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bow",
    palettes=(
        "chrome chrome chrome chrome",
        "black black black black",
        "graphite graphite graphite graphite",
        "steel steel steel steel",
    ),
)
