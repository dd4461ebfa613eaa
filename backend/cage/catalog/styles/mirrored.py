"""Mirror doors, on metal posts."""

from ..style import Style

STYLE = Style(
    front="mirrored",
    pull="bar",
    palettes=(
        "white white white chrome",
        "oak oak oak black",
        "charcoal charcoal charcoal brass",
        "grey grey grey chrome",
    ),
    legs="post",
    drawer_front="slab",
)
