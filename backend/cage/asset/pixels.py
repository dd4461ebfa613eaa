"""How textures hold colours and normals."""

import numpy as np

from .layout import Array, unit

PNG, JPEG = b"\x89PNG", b"\xff\xd8"


def to_linear(srgb: Array) -> Array:
    return np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def to_srgb(linear: Array) -> Array:
    return np.where(linear < 0.0031308, 12.92 * linear, 1.055 * np.abs(linear) ** (1 / 2.4) - 0.055)


def to_bytes(values: Array) -> Array:
    """Values from 0 to 1 as 0 to 255."""
    return (255 * np.clip(values, 0, 1) + 0.5).astype(np.uint8)


def normal_pixels(normals: Array) -> Array:
    return to_bytes(unit(normals) / 2 + 0.5)
