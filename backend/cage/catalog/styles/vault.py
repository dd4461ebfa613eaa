"""Heavy raised panels."""

from ..style import Style

STYLE = Style(
    front="raised",
    pull="bow",
    palettes=(
        "charcoal charcoal charcoal chrome",
        "forest forest forest brass",
        "graphite graphite graphite chrome",
        "grey charcoal grey chrome",
    ),
    radius=0.008,
)
