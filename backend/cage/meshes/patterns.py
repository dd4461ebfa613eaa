"""The patterns of the built-in finishes. Each covers one square metre and tiles, with its grain along u."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ..asset.layout import Array

_SPECTRUM_REACH = 2.5  # of a noise's frequency, beyond which nothing is left of it
_PLANKS, _RINGS = 7, 150  # to the metre
_CANE_CELLS, _CANE_PIXELS = 64, 32  # cells to the metre, and pixels to the cell
_STRAND, _DIAGONAL_STRAND = 0.07, 0.06  # half widths, in cells


class Pattern(NamedTuple):
    """Fields of rows by columns, each of its own size. All are tiled `repeats` times each way."""

    shade: Array | None  # scales the finish's colour
    height: Array  # metres
    roughness: Array  # scales the finish's roughness, from 0 to 1
    solid: Array | None = None  # False in holes
    repeats: int = 1


def _noise(seed: int, shape: tuple[int, int]) -> Callable[..., Array]:
    """Draws smooth fields that tile and have a deviation of 1, with about so many cycles across and along."""
    rng, (rows, columns) = np.random.default_rng(seed), shape

    def draw(across: float, along: float, falloff: float = 0.0) -> Array:
        """With a `falloff`, fine detail is weaker by that power of its frequency."""
        down = np.fft.fftfreq(rows, 1 / rows)[:, None]
        right = np.arange(min(int(_SPECTRUM_REACH * along) + 2, columns // 2))
        strength = np.exp(-((down / across) ** 2) - (right / along) ** 2) / (1 + np.hypot(down, right)) ** falloff
        strength[0, 0] = 0
        spectrum = np.fft.ifft(strength * np.exp(2j * np.pi * rng.random(strength.shape)), axis=0)
        field = np.fft.irfft(spectrum, columns).astype(np.float32)
        return field / field.std()

    return draw


@cache
def wood() -> Pattern:
    """Flat-sawn planks: each cuts the rings of a log at a depth that wanders, which draws the arches."""
    rows, columns = 2048, 256
    noise, rng = _noise(1, (rows, columns)), np.random.default_rng(1)
    edges = np.cumsum([0, *rng.uniform(0.7, 1.3, _PLANKS)])
    across, edges = np.arange(rows) / rows, edges / edges[-1]
    plank = np.searchsorted(edges, across, "right") - 1
    heart = edges[:-1] + np.diff(edges) * rng.uniform(-0.2, 1.2, _PLANKS)
    depth = 0.05 + 0.009 * _noise(2, (_PLANKS, columns))(_PLANKS, 1.3)
    aside = (across - heart[plank])[:, None] + 0.0022 * noise(12, 3)
    radius = np.hypot(aside, depth[plank]).astype(np.float32) + 0.00035 * noise(150, 9)
    years = _RINGS * radius + 0.5 * np.sin(170 * radius) + rng.random(_PLANKS).astype(np.float32)[plank, None]
    season = years - np.floor(years)
    late = season**2 * np.minimum(7 * (1 - season), 1)
    fibres = noise(650, 22)
    pores = np.clip(fibres + 1.5 * late - 1.3, 0, 1.5)
    tone = rng.uniform(-0.03, 0.03, _PLANKS).astype(np.float32)[plank, None] + 0.022 * noise(45, 2, 0.4)
    shade = 1.01 + tone - 0.15 * late - 0.075 * pores - 0.012 * fibres
    roughness = np.clip(0.8 + 0.13 * pores + 0.08 * late, 0, 1)
    return Pattern(shade, (-4e-5 * pores - 2e-5 * late)[:, ::2], roughness[::2, ::2])


@cache
def marble() -> Pattern:
    """Veins run where a rough field crosses zero."""
    size = 1024
    noise, place = _noise(3, (size, size)), np.arange(size, dtype=np.float32) / size
    rough, cloud = noise(120, 120, 2.2), noise(120, 120, 1.15)
    broad = np.abs(np.sin(np.pi * (2 * place[:, None] + place) + 0.75 * rough))
    fine = np.abs(np.sin(np.pi * (3 * place[:, None] + 4 * place) + 1.9 * rough.T + 0.12 * cloud))
    strength = np.clip(0.6 + 0.35 * cloud[::-1], 0, 1)
    veins = strength * (0.26 * np.exp(-broad / 0.04) + 0.1 * np.exp(-broad / 0.3) + 0.16 * np.exp(-fine / 0.07))
    coarse = veins[::2, ::2]
    return Pattern(
        1.02 - veins + 0.012 * cloud, 1e-4 * cloud[::2, ::2] - 4e-4 * coarse, np.clip(0.75 + 0.6 * coarse, 0, 1)
    )


@cache
def granite() -> Pattern:
    noise = _noise(4, (1024, 1024))
    grains, flecks = noise(200, 200, 0.25), noise(260, 260)
    shade = 1 + 0.2 * np.tanh(2 * grains) + 0.35 * np.clip(flecks - 1.3, 0, 1)
    coarse = np.tanh(grains[::2, ::2])
    return Pattern(shade, 5e-5 * coarse, 0.85 - 0.12 * coarse)


@cache
def brushed() -> Pattern:
    noise = _noise(5, (2048, 64))
    scratches = noise(900, 7)
    roughness = np.clip(0.86 + 0.035 * scratches + 0.012 * noise(60, 2), 0, 1)
    return Pattern(None, 9e-6 * scratches, roughness)


@cache
def cane() -> Pattern:
    """The six-way weave of chair seats: pairs of strands each way and two diagonals, around eight-sided holes."""
    y, x = (np.mgrid[:_CANE_PIXELS, :_CANE_PIXELS] + 0.5) / _CANE_PIXELS - 0.5
    pair = 0.5 - 1.15 * _STRAND
    diagonals = [np.abs((x + way * y) % 1 - 0.5) / 2**0.5 / _DIAGONAL_STRAND for way in (1, -1)]
    offsets = np.array([np.abs(np.abs(x) - pair) / _STRAND, np.abs(np.abs(y) - pair) / _STRAND, *diagonals])
    over = np.sign(x * y)  # which of two strands lies on top where they cross
    levels = np.array([1 + 0.3 * over, 1 - 0.3 * over, 1.2 + 2 * np.abs(x), 1.2 + 2 * np.abs(y)])
    top = np.where(offsets < 1, levels + np.sqrt(np.clip(1 - offsets**2, 0, 1)), 0).max(0)
    solid = top > 0
    return Pattern(np.where(solid, 0.7 + 0.12 * top, 0.8), 1.5e-4 * top, np.where(solid, 0.9, 1), solid, _CANE_CELLS)


PATTERNS = {pattern.__name__: pattern for pattern in (wood, marble, granite, brushed, cane)}
