"""The built-in materials."""

import re
from typing import NamedTuple

from ..asset.rules import choose

BOARD_DENSITY, PLASTIC_DENSITY, METAL_DENSITY = 650, 700, 2700  # kg/m3


class Finish(NamedTuple):
    colour: str  # sRGB, as six hex digits
    roughness: float = 0.45
    metallic: float = 0.0
    density: float = PLASTIC_DENSITY
    opacity: float = 1.0  # with less than 1 it is glass
    pattern: str = ""  # one of `meshes.patterns`
    figure: float = 1.0  # how strongly the pattern shows in its colour


def _wood(colour: str, figure: float) -> Finish:
    return Finish(colour, 0.54, density=BOARD_DENSITY, pattern="wood", figure=figure)


def _brushed(colour: str, roughness: float, metallic: float = 1.0) -> Finish:
    return Finish(colour, roughness, metallic, METAL_DENSITY, pattern="brushed")


FINISHES = {
    "oak": _wood("c39a62", 1.0),
    "walnut": _wood("6b452c", 1.6),
    "ash": _wood("dcc6a0", 0.8),
    "cherry": _wood("9a5632", 0.9),
    "birch": _wood("e3cfa8", 0.4),
    "white": Finish("ebe9e4"),
    "cream": Finish("e6dcc3"),
    "sage": Finish("8d9c84", 0.5),
    "navy": Finish("2f4159", 0.5),
    "charcoal": Finish("47484a", 0.5),
    "clay": Finish("b5745a", 0.5),
    "forest": Finish("2f4a3c", 0.4),
    "grey": Finish("a3a6a8", 0.5),
    "marble": Finish("e4e2de", 0.22, density=2600, pattern="marble"),
    "kraft": Finish("b58c5a", 0.9, density=150),
    "velvet": Finish("5e1526", 0.95, density=300),
    "moss": Finish("2f5d3a", 0.55, density=950),
    "cobalt": Finish("1f4f9c", 0.45, density=950),
    "amber": Finish("e2a512", 0.45, density=950),
    "screen": Finish("10263f", 0.12, density=1200),
    "enamel": Finish("f0f0ee", 0.22, density=900),
    "mint": Finish("a9cfbf", 0.22, density=900),
    "red": Finish("a32a26", 0.22, density=900),
    "steel": _brushed("c6c8cb", 0.4, 0.9),
    "graphite": _brushed("6a6b6e", 0.46, 0.6),
    "chrome": Finish("e0e2e4", 0.18, 1.0, METAL_DENSITY),
    "brass": _brushed("d1ab62", 0.35),
    "black": Finish("1b1c1e", 0.4, density=1200),
    "rubber": Finish("232323", 0.85, density=1100),
    "display": Finish("0b1418", 0.08, density=1200),
    "clear": Finish("cfe2e4", 0.0, density=2500, opacity=0.12),
    "smoked": Finish("14171a", 0.0, density=2500, opacity=0.78),
    "copper": _brushed("c98a68", 0.35),
    "mirror": Finish("f4f6f5", 0.01, 1.0, 2500),
    "cane": Finish("d8b678", 0.55, density=300, pattern="cane"),
    "granite": Finish("55565a", 0.24, density=2700, pattern="granite", figure=1.5),
}
# Bought-in materials that no style or request chooses, by the slot that they fill.
STOCK = {"hardware": "steel", "seal": "grey", "lamp": "cream", "mirror": "mirror", "cane": "cane"}


def material_name(word: str) -> str:
    """A built-in material's name, or a colour as `#rrggbb`."""
    return word.lower() if re.fullmatch("#[0-9a-fA-F]{6}", word) else choose(word, FINISHES)


def finish_of(name: str) -> Finish:
    return FINISHES.get(name) or Finish(name.removeprefix("#"))
