"""Changes of axes and scale. Ours is Z up with the front at -Y; glTF and PartNet have Y up and the front at +Z."""

import numpy as np

from . import boxes
from .layout import Array, Layout

FROM_Y_UP = np.array([[1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]])
TO_Y_UP = FROM_Y_UP.T


def turned(layout: Layout, rotation: Array) -> Layout:
    """A layout, or a batch, under a rotation that maps axes to axes. Unknown values stay on their axis."""
    source = np.abs(rotation).argmax(1)
    sign = rotation[np.arange(3), source]
    result = layout.copy()
    result.size = layout.size[..., source]
    result.box = np.sort(layout.box[..., source] * sign, axis=-2)
    result.direction, result.origin = layout.direction[..., source] * sign, layout.origin[..., source] * sign
    return result


def normaliser(layout: Layout) -> tuple[float, Array]:
    """The scale and offset that centre a layout and give it a diagonal of 2, as PartNet's objects have."""
    low, high = boxes.around(layout.box)
    scale = 2 / float(np.linalg.norm(high - low))
    return scale, -scale * (low + high) / 2


def normalised(layout: Layout) -> Layout:
    return layout.moved(*normaliser(layout))
