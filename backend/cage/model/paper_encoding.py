"""The paper's encoding: five attributes of six numbers a part, in a Y-up frame of unit size."""

import numpy as np

from ..asset import layout as ids
from ..asset.frames import FROM_Y_UP, TO_Y_UP, turned
from ..asset.layout import Array, Layout, slides, unit
from ..asset.sizes import typical_size

CHANNELS = 30
# Our indices, in the order in which the authors' weights number them.
CATEGORY_ORDER = (ids.TABLE, ids.DISHWASHER, ids.STORAGE, ids.FRIDGE, ids.WASHER, ids.MICROWAVE, ids.OVEN, ids.SAFE)
_LABELS = np.array([ids.DOOR, ids.DRAWER, ids.BASE, ids.HANDLE, ids.WHEEL, ids.KNOB, ids.SHELF, ids.TRAY])
_KINDS = np.array([ids.FIXED, ids.REVOLUTE, ids.PRISMATIC, ids.SCREW, ids.CONTINUOUS])
_DIAGONAL = 2.0


def _code(values: Array, order: Array, first: float) -> Array:
    known = (values >= 0) & (values < len(order))
    return np.repeat(np.where(known, np.argsort(order)[values % len(order)] / 5 + first, np.nan)[..., None], 6, -1)


def _nearest(codes: Array, order: Array, first: float) -> Array:
    return order[np.clip(np.round((codes.mean(-1) - first) * 5), 0, len(order) - 1).astype(int)]


def encode(batch: Layout) -> Array:
    """Tokens (B, N, 30). Whatever the batch leaves open comes out as NaN."""
    batch = turned(batch, TO_Y_UP)
    root, kind = batch.parent < 0, batch.joint[..., None]
    scale = (_DIAGONAL / np.linalg.norm(batch.size, axis=-1))[:, None, None]
    middle = batch.centre[root][:, None]
    sign = np.where((batch.direction > 0).sum(-1) < (batch.direction < 0).sum(-1), -1.0, 1.0)[..., None]
    travel = np.where(np.isnan(batch.direction[..., :1]), np.nan, batch.travel[..., None] * sign)
    span = np.concatenate(
        [np.where(kind == ids.REVOLUTE, travel / 360, 0), np.where(slides(kind), travel * scale, 0)], -1
    )
    half = batch.size[:, None] * scale / 2
    corners = np.concatenate([batch.box[:, :, 1] - middle, batch.box[:, :, 0] - middle], -1) * scale
    tokens = [
        np.where(root[..., None], np.concatenate([half, -half], -1), corners),
        _code(batch.joint, _KINDS, -0.3),
        np.where(
            kind == ids.FIXED, 0, np.concatenate([0.7 * batch.direction * sign, (batch.origin - middle) * scale], -1)
        ),
        np.tile(np.where(kind < 0, np.nan, span), 3),
        _code(batch.label, _LABELS, -0.8),
    ]
    return np.concatenate(tokens, -1)


def decode(tokens: Array, parent: Array, category: Array) -> Layout:
    """The batch that complete tokens stand for, at the usual size of each category."""
    root = parent < 0
    centre, extent = (tokens[..., :3] + tokens[..., 3:6]) / 2, np.maximum(tokens[..., :3] - tokens[..., 3:6], 1e-3)
    diagonal = np.array([np.linalg.norm(typical_size(index)) for index in category])
    scale = (diagonal / np.linalg.norm(extent[root], axis=-1))[:, None, None]
    middle = centre[root][:, None]
    kind = np.where(root, ids.FIXED, _nearest(tokens[..., 6:12], _KINDS, -0.3))
    span = np.clip(tokens[..., 18:24].reshape(*parent.shape, 3, 2).mean(-2), -1, 1)
    label = _nearest(tokens[..., 24:], _LABELS, -0.8)
    layout = Layout(
        category=category.copy(),
        size=extent[root] * scale[:, 0],
        parent=parent.copy(),
        label=np.where(root, ids.BASE, np.where(label == ids.BASE, ids.DRAWER, label)),
        joint=kind,
        box=np.stack([centre - middle - extent / 2, centre - middle + extent / 2], -2) * scale[..., None],
        direction=unit(tokens[..., 12:15]),
        origin=(tokens[..., 15:18] - middle) * scale,
        travel=np.select([kind == ids.REVOLUTE, slides(kind)], [360 * span[..., 0], span[..., 1] * scale[..., 0]], 0.0),
        pitch=np.where(kind == ids.SCREW, ids.DEFAULT_PITCH, np.nan),
    )
    return turned(layout, FROM_Y_UP)
