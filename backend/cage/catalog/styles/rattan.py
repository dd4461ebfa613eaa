"""Woven cane in slim frames."""

from ..style import Style

STYLE = Style(
    front="cane",
    pull="bar",
    palettes=(
        "oak oak oak brass",
        "ash ash ash black",
        "charcoal charcoal charcoal brass",
        "walnut walnut walnut brass",
    ),
    legs="round",
    stands_on_legs=True,
)
