"""Black appliances with crisp edges."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bar",
    palettes=("black black black steel", "black black black copper", "graphite black graphite brass"),
    legs="post",
    stands_on_legs=True,
    radius=0.004,
)
