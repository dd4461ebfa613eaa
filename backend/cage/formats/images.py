"""Pixels as PNG and JPEG files."""

import io

import numpy as np

from ..asset.layout import Array

_QUALITY = 85


def encoded(pixels: Array) -> bytes:
    """Rows from the top of RGB as a JPEG, or of RGBA as a PNG. Each channel keeps its full resolution."""
    from PIL import Image

    stream, image = io.BytesIO(), Image.fromarray(pixels)
    if image.mode == "RGBA":
        image.save(stream, "PNG", compress_level=3)
    else:
        image.save(stream, "JPEG", quality=_QUALITY, subsampling=0)
    return stream.getvalue()


def tiled(pixels: Array, repeats: int) -> bytes:
    """A small image many times each way, as a PNG with a palette, which packs repeats into almost nothing."""
    from PIL import Image

    stream, cell = io.BytesIO(), Image.fromarray(pixels).quantize()
    image = Image.fromarray(np.tile(np.asarray(cell), (repeats, repeats)))
    image.putpalette(cell.getpalette(None) or [], "RGBA" if pixels.shape[2] == 4 else "RGB")
    image.save(stream, "PNG")
    return stream.getvalue()
