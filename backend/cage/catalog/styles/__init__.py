"""The styles. Each is a module here with a `STYLE`."""

from importlib import import_module

from ..style import Style

# .blend files store the numbers, so they never change.
NUMBERS = {
    "modern": 1,
    "shaker": 2,
    "classic": 3,
    "glazed": 4,
    "fluted": 5,
    "steel": 6,
    "enamel": 7,
    "vault": 8,
    "office": 9,
    "minimal": 11,
    "angular": 12,
    "heritage": 13,
    "midcentury": 21,
    "industrial": 22,
    "cottage": 23,
    "rattan": 24,
    "mirrored": 25,
    "coastal": 26,
    "georgian": 27,
    "loft": 28,
    "retro": 29,
    "noir": 30,
}
# Those that free-standing storage is drawn in. The plainest are twice as likely.
FURNITURE = (
    *("modern", "shaker") * 2, "classic", "fluted", "midcentury", "industrial", "cottage", "rattan", "coastal",
    "georgian", "loft",
)  # fmt: skip
STYLES: dict[str, Style] = {name: import_module(f".{name}", __name__).STYLE for name in NUMBERS}
