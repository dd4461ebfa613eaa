"""Flat enamelled fronts with well rounded edges."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bow",
    palettes=(
        "enamel enamel enamel chrome",
        "enamel enamel enamel steel",
        "cream cream cream chrome",
        "mint mint mint chrome",
        "red red red chrome",
    ),
    legs="round",
    stands_on_legs=True,
    radius=0.012,
)
