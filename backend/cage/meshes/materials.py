"""The catalogue's materials, with their textures."""

import io
from functools import cache

import numpy as np

from ..asset.mesh import Material
from ..asset.rules import choose
from ..asset.types import MEDIUM, SLOTS, Asset
from ..catalog.kit import Look
from ..catalog.materials import finish_of, material_name
from ..catalog.styles import STYLES


def _srgb(code: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(code))) / 255


def linear(srgb: np.ndarray) -> tuple[float, ...]:
    return tuple(np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4).round(4).tolist())


@cache
def material(slot: str, name: str) -> Material:
    """A material in a slot. It is called `<slot>_<name>` in exported files."""
    finish = finish_of(name)
    colour = (1.0,) * 3 if finish.grain else linear(_srgb(finish.colour))
    return Material(
        f"{slot}_{name.lstrip('#')}", (*colour, finish.opacity), finish.metallic, finish.roughness, finish.density,
        maps=(("baseColorTexture", _grain(name)),) if finish.grain else (), slot=slot,
    )  # fmt: skip


def look_of(asset: Asset) -> Look:
    """The look of an asset that states all of it."""
    names = {choose(slot, SLOTS): material_name(name) for slot, name in (asset.materials or {}).items()}
    materials = {slot: material(slot, name) for slot, name in names.items()}
    return Look(STYLES[choose(asset.style, STYLES)], materials, asset.detail or MEDIUM)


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
    pixels = np.clip(_srgb(finish_of(name).colour) * shade[..., None] ** np.array([0.9, 1.05, 1.25]), 0, 1)
    Image.fromarray((255 * pixels).astype(np.uint8)).save(stream, "JPEG", quality=88)
    return stream.getvalue()
