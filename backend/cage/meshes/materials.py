"""The built-in materials."""

import io
import re
from dataclasses import replace
from functools import cache

import numpy as np

from ..asset.mesh import Material
from ..asset.schema import choose

_WOODS = {"oak": "c39a62", "walnut": "6b452c", "ash": "dcc6a0", "cherry": "9a5632", "birch": "e3cfa8"}
# colour, metallic, roughness, density in kg/m3
_PLAIN = {
    "white": ("ebe9e4", 0, 0.45, 700), "cream": ("e6dcc3", 0, 0.45, 700), "sage": ("8d9c84", 0, 0.5, 700),
    "navy": ("2f4159", 0, 0.5, 700), "charcoal": ("47484a", 0, 0.5, 700), "clay": ("b5745a", 0, 0.5, 700),
    "forest": ("2f4a3c", 0, 0.4, 700), "grey": ("a3a6a8", 0, 0.5, 700), "marble": ("e4e2de", 0, 0.2, 2600),
    "enamel": ("f0f0ee", 0, 0.22, 900), "mint": ("a9cfbf", 0, 0.22, 900), "red": ("a32a26", 0, 0.22, 900),
    "steel": ("c6c8cb", 0.85, 0.36, 2700), "graphite": ("6a6b6e", 0.6, 0.4, 2700), "chrome": ("e0e2e4", 1, 0.18, 2700),
    "brass": ("d1ab62", 1, 0.3, 2700), "black": ("1b1c1e", 0, 0.4, 1200), "rubber": ("232323", 0, 0.85, 1100),
    "display": ("0b1418", 0, 0.08, 1200), "clear": ("cfe2e4", 0, 0.04, 2500), "smoked": ("14171a", 0, 0.04, 2500),
}  # fmt: skip
_OPACITY = {"clear": 0.22, "smoked": 0.78}
MATERIALS = (*_WOODS, *_PLAIN)


def material_name(word: str) -> str:
    """A built-in material's name, or a colour as `#rrggbb`."""
    return word.lower() if re.fullmatch("#[0-9a-fA-F]{6}", word) else choose(word, MATERIALS)


def _srgb(code: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(code))) / 255


def linear(srgb: np.ndarray) -> tuple[float, ...]:
    return tuple(np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4).round(4).tolist())


@cache
def material(slot: str, name: str) -> Material:
    """A material in a slot. It is called `<slot>_<name>` in exported files."""
    if name in _WOODS:
        found = Material(name, (1.0,) * 4, 0.0, 0.48, 650, (("baseColorTexture", _grain(name)),))
    else:
        code, metallic, roughness, density = _PLAIN.get(name, (name[1:], 0, 0.45, 700))
        found = Material(name, (*linear(_srgb(code)), _OPACITY.get(name, 1.0)), float(metallic), roughness, density)
    return replace(found, name=f"{slot}_{name.lstrip('#')}", slot=slot)


@cache
def _grain(name: str) -> bytes:
    """One square metre of wood that tiles, with the grain along u."""
    from PIL import Image

    rng, (height, width) = np.random.default_rng(list(name.encode())), (768, 192)
    across, along = np.fft.fftfreq(height, 1 / height)[:, None], np.fft.rfftfreq(width, 1 / width)

    def noise(cycles_across: float, cycles_along: float) -> np.ndarray:
        spectrum = np.fft.rfft2(rng.standard_normal((height, width))) * np.exp(
            -((across / cycles_across) ** 2) - (along / cycles_along) ** 2
        )
        field = np.fft.irfft2(spectrum)
        return field / field.std()

    rings = (np.arange(height)[:, None] / height * 46 + 1.3 * noise(6, 1.3)) % 1
    shade = 1 - 0.13 * rings**3 + 0.03 * noise(260, 9) + 0.03 * noise(14, 1.5)
    stream = io.BytesIO()
    pixels = np.clip(_srgb(_WOODS[name]) * shade[..., None] ** np.array([0.9, 1.05, 1.25]), 0, 1)
    Image.fromarray((255 * pixels).astype(np.uint8)).save(stream, "JPEG", quality=88)
    return stream.getvalue()
