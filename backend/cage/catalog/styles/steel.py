"""Flat metal fronts with rounded edges."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bar",
    palettes=(
        "steel steel steel chrome",
        "steel steel steel black",
        "graphite steel graphite chrome",
        "graphite graphite graphite steel",
    ),
    stands_on_legs=True,
    radius=0.005,
)
