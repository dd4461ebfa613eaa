"""Plump enamelled appliances."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bar",
    palettes=("cream cream cream chrome", "mint mint mint chrome", "red red red chrome", "navy navy navy chrome"),
    legs="post",
    stands_on_legs=True,
    radius=0.018,
)
