"""Glass doors."""

from ..style import Style

STYLE = Style(
    front="glazed",
    pull="bar",
    palettes=(
        "white white oak steel",
        "charcoal charcoal oak brass",
        "oak oak oak black",
        "forest forest walnut brass",
    ),
    stands_on_legs=True,
    drawer_front="shaker",
)
