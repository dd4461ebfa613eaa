"""Painted boards in frames, under an overhanging top, on turned legs."""

from ..style import Style

STYLE = Style(
    front="planked",
    pull="cup",
    palettes=("cream cream oak black", "sage sage oak brass", "white white oak black", "oak oak oak black"),
    legs="turned",
    drawer_front="shaker",
    top="overhang",
    framed=True,
    shows_hinges=True,
)
