"""Painted sheet steel."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bow",
    palettes=(
        "grey grey grey chrome",
        "grey navy grey chrome",
        "charcoal charcoal charcoal chrome",
        "white white white steel",
        "grey red grey black",
        "forest forest forest steel",
    ),
)
