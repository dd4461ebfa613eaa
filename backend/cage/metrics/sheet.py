"""Quick pictures of layouts as boxes, for contact sheets and training logs."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from ..asset import boxes
from ..asset.frames import normalised
from ..asset.kinematics import apply, open_values, poses
from ..asset.layout import REVOLUTE, Layout, unit
from ..catalog.labels import label_of

_SIDES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
_TOWARDS = unit(np.array([0.42, -1.0, 0.35]))
_RIGHT = unit(np.cross([0, 0, 1], _TOWARDS))
_VIEW = np.stack([_RIGHT, -np.cross(_TOWARDS, _RIGHT)], 1)


def contact_sheet(layouts: Sequence[Layout], columns: int = 5, tile: int = 170) -> Image.Image:
    """Each layout closed, and beside it two thirds open."""
    sheet = Image.new("RGB", (2 * tile * columns, tile * max(-(-len(layouts) // columns), 1)), "white")
    for number, layout in enumerate(layouts):
        for side, amount in enumerate((0, 0.67)):
            corner = np.array([2 * (number % columns) + side, number // columns]) * tile
            _draw(ImageDraw.Draw(sheet), normalised(layout), amount, corner + tile / 2, tile * 0.44)
    return sheet


def _draw(canvas: ImageDraw.ImageDraw, layout: Layout, amount: float, middle: np.ndarray, scale: float) -> None:
    values = amount * open_values(layout) * np.where((layout.joint == REVOLUTE) | (layout.travel != 0), 1, 0)
    quads = apply(poses(layout, np.nan_to_num(values)), boxes.corners(layout.box))[:, _SIDES]
    facing = unit(np.cross(quads[:, :, 1] - quads[:, :, 0], quads[:, :, 3] - quads[:, :, 0])) @ _TOWARDS
    nearness = (quads.mean((1, 2)) @ [0.42, -0.01, 0.35]) - quads[..., 1].min((1, 2)) * 20
    for part in sorted(range(layout.count), key=lambda i: (layout.parent[i] >= 0, nearness[i])):
        for quad, light in zip(quads[part], facing[part], strict=True):
            if light > 0:
                body = layout.parent[part] < 0
                colour = (
                    (235, 235, 235)
                    if body
                    else tuple(
                        (np.array(label_of(layout.label[part]).colour) * (0.7 + 0.3 * light)).astype(int).tolist()
                    )
                )
                canvas.polygon(
                    [tuple(point) for point in (quad @ _VIEW * scale + middle).tolist()], colour, (70, 70, 70)
                )
