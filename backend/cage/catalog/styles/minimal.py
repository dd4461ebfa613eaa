"""Round bars and plain metal, as on modern taps."""

from ..style import Style

STYLE = Style(
    front="slab",
    pull="bar",
    palettes=(
        "chrome chrome chrome chrome",
        "steel steel steel steel",
        "black black black black",
        "brass brass brass brass",
        "chrome chrome black chrome",
    ),
    legs="round",
)
