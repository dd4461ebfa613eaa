"""Flat fronts in plywood and paint, on hairpin legs."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bow",
    palettes=("birch white birch black", "oak oak oak black", "birch clay birch black", "walnut navy walnut copper"),
    legs="hairpin",
    stands_on_legs=True,
)
