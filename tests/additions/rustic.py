"""An example of a style."""

from ..style import Style

STYLE = Style(front="raised", pull="cup", palettes=("cherry cherry oak black",))
