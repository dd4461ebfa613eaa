"""A picture for each kind and a swatch for each finish. They load when first shown."""

from pathlib import Path
from typing import Any

import bpy.utils.previews

from .. import menus

PICTURES = Path(__file__).with_name("pictures")  # scripts/thumbnails.py renders them
_SWATCH, _MARGIN = 32, 3  # pixels
_loaded: list[Any] = []


def _previews() -> Any:
    if not _loaded:
        _loaded.append(bpy.utils.previews.new())
    return _loaded[0]


def picture(kind: str) -> int | str:
    """The icon of a menu's entry."""
    path, previews = PICTURES / f"{kind}.png", _previews()
    if not path.is_file():
        return "MESH_CUBE"
    return int((previews.get(path.name) or previews.load(path.name, str(path), "IMAGE")).icon_id)


def swatch(colour: str) -> int:
    """`colour` is six hex digits."""
    previews = _previews()
    if colour not in previews:
        paint, inside = [channel / 255 for channel in bytes.fromhex(colour)] + [1.0], range(_MARGIN, _SWATCH - _MARGIN)
        pixels = (paint if x in inside and y in inside else [0.0] * 4 for y in range(_SWATCH) for x in range(_SWATCH))
        made = previews.new(colour)
        made.icon_size = _SWATCH, _SWATCH
        made.icon_pixels_float = [channel for pixel in pixels for channel in pixel]
    return int(previews[colour].icon_id)


def unregister() -> None:
    menus.forget()
    if _loaded:
        bpy.utils.previews.remove(_loaded.pop())
