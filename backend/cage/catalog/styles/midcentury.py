"""Flat veneered fronts, on tapered legs with metal tips."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bar",
    palettes=(
        "walnut walnut walnut brass",
        "cherry cherry cherry brass",
        "walnut white walnut brass",
        "oak forest oak brass",
    ),
    legs="ferruled",
    stands_on_legs=True,
)
