"""Slatted doors in pale paint, under an overhanging top."""

from ..style import Style

STYLE = Style(
    front="slatted",
    pull="bow",
    palettes=("white white ash steel", "navy navy ash brass", "ash ash ash black", "grey grey white chrome"),
    drawer_front="shaker",
    top="overhang",
    framed=True,
)
