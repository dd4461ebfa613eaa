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
}
STYLES: dict[str, Style] = {name: import_module(f".{name}", __name__).STYLE for name in NUMBERS}
