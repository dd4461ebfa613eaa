"""Dark frames and boards, on welded steel sleds."""

from ..style import Style

STYLE = Style(
    front="shaker",
    pull="cup",
    palettes=("charcoal oak oak black", "charcoal charcoal walnut black", "walnut charcoal walnut black"),
    legs="sled",
    stands_on_legs=True,
    shows_hinges=True,
    drawer_front="slab",
)
