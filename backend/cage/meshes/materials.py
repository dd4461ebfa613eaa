"""The catalogue's materials, with their textures. Finishes of one pattern share all maps but the colour's."""

from functools import cache

import numpy as np

from ..asset.layout import Array
from ..asset.mesh import COLOUR_MAP, NORMAL_MAP, ROUGHNESS_MAP, Material
from ..asset.pixels import normal_pixels, to_bytes, to_linear
from ..asset.rules import choose
from ..asset.types import MEDIUM, SLOTS, Asset
from ..catalog.kit import Look
from ..catalog.materials import STOCK, Finish, finish_of, material_name
from ..catalog.styles import STYLES
from ..formats import images
from .patterns import PATTERNS, Pattern

_WARMTH = {"wood": (0.9, 1.05, 1.25), "cane": (0.9, 1.05, 1.25)}  # powers of the shade: their dark parts are redder
_SHADES = np.linspace(0.4, 1.6, 256)  # that a pattern's are rounded to


def _srgb(code: str) -> Array:
    return np.array(list(bytes.fromhex(code))) / 255


def linear(srgb: Array) -> tuple[float, ...]:
    return tuple(to_linear(srgb).round(4).tolist())


@cache
def material(slot: str, name: str) -> Material:
    """A material in a slot. It is called `<slot>_<name>` in exported files."""
    finish = finish_of(name)
    colour, pattern = (*linear(_srgb(finish.colour)), finish.opacity), finish.pattern and PATTERNS[finish.pattern]()
    maps = _relief_maps(finish.pattern) if pattern else ()
    coloured = bool(pattern and pattern.shade is not None)
    return Material(
        f"{slot}_{name.lstrip('#')}", (1.0,) * 4 if coloured else colour, finish.metallic, finish.roughness,
        finish.density, ((COLOUR_MAP, _colour_map(finish)), *maps) if coloured else maps, slot=slot,
        glass=finish.opacity < 1, cutout=bool(pattern and pattern.solid is not None), tiles=True, swatch=colour,
    )  # fmt: skip


def look_of(asset: Asset) -> Look:
    """The look of an asset that states all of it."""
    names = {choose(slot, SLOTS): material_name(name) for slot, name in (asset.materials or {}).items()}
    materials = {slot: material(slot, name) for slot, name in (STOCK | names).items()}
    return Look(STYLES[choose(asset.style, STYLES)], materials, asset.detail or MEDIUM)


def _image(pattern: Pattern, pixels: Array) -> bytes:
    return images.encoded(pixels) if pattern.repeats == 1 else images.tiled(pixels, pattern.repeats)


@cache
def _shade_numbers(name: str) -> Array:
    shade = PATTERNS[name]().shade
    assert shade is not None
    return to_bytes((shade - float(_SHADES[0])) / float(np.ptp(_SHADES)))


@cache
def _colour_map(finish: Finish) -> bytes:
    pattern, powers = PATTERNS[finish.pattern](), finish.figure * np.array(_WARMTH.get(finish.pattern, (1, 1, 1)))
    pixels = to_bytes(_srgb(finish.colour) * _SHADES[:, None] ** powers).take(_shade_numbers(finish.pattern), 0)
    return _image(pattern, pixels if pattern.solid is None else np.dstack([pixels, to_bytes(pattern.solid)]))


@cache
def _relief_maps(name: str) -> tuple[tuple[str, bytes], ...]:
    pattern = PATTERNS[name]()
    height, full = pattern.height, np.ones_like(pattern.roughness)
    down, right = (
        (np.roll(height, -1, axis) - np.roll(height, 1, axis)) * (pattern.repeats * height.shape[axis] / 2)
        for axis in (0, 1)
    )
    normals = normal_pixels(np.dstack([-right, down, np.ones_like(height)]))
    roughness = to_bytes(np.dstack([full, pattern.roughness, full]))
    return (ROUGHNESS_MAP, _image(pattern, roughness)), (NORMAL_MAP, _image(pattern, normals))
