"""Turned metal with porcelain, as on period taps."""

from ..style import Style

STYLE = Style(
    front="raised",
    pull="knob",
    palettes=("chrome chrome enamel chrome", "brass brass enamel brass", "copper copper enamel copper"),
    legs="round",
)
