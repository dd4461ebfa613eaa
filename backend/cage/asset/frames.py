"""Changes of axes. Ours is Z up with the front at -Y; glTF and PartNet have Y up and the front at +Z."""

import numpy as np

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
