"""The `fast` design's encoding: one token a part, its box relative to its parent's."""

import numpy as np

from ..asset.layout import BASE, CONTINUOUS, FIXED, REVOLUTE, SCREW, Array, Layout, slides, unit
from . import graph

CENTRE, SIZE, LABEL, KIND, DIRECTION, ORIGIN, TRAVEL = (
    slice(0, 3), slice(3, 6), slice(6, 14), slice(14, 19), slice(19, 22), slice(22, 25), slice(25, 26),
)  # fmt: skip
CHANNELS = 26
HINTS = 32
WEIGHTS = np.array([2.5] * 6 + [0.4] * 13 + [1.0] * 6 + [0.5])
_METRE = 0.7


def _yardstick(extent: Array) -> Array:
    """Half extents, with a floor so that a thin part still measures its children."""
    return np.maximum(extent, 0.15 * extent.max(-1, keepdims=True) + 1e-9) / 2


def _classes(values: Array, count: int) -> Array:
    return np.where(((values < 0) | (values >= count))[..., None], np.nan, 2 * graph.one_hot(values, count))


def _of_parent(values: Array, parent: Array) -> Array:
    return np.take_along_axis(values, np.maximum(parent, 0)[..., None], 1)


def encode(batch: Layout) -> Array:
    """Tokens (B, N, CHANNELS). Whatever the batch leaves open comes out as NaN.

    The root's token has the asset's size where a centre would be, and its category for a label.
    """
    root, kind = (batch.parent < 0)[..., None], batch.joint[..., None]
    centre, extent, own = batch.centre, batch.extent, _yardstick(batch.extent)
    outer = _of_parent(own, batch.parent)
    travel, axis = batch.travel[..., None], batch.direction
    sign = np.where(kind == CONTINUOUS, np.sign(axis @ [[1.0], [-1.1], [1.2]]), np.sign(travel))
    arm = batch.origin - centre
    arm = arm - axis * (arm * axis).sum(-1, keepdims=True)
    length = np.abs(axis * 2 * own).sum(-1, keepdims=True)
    reach = np.select([kind == REVOLUTE, slides(kind)], [np.abs(travel) / 90, np.abs(travel) / (length + 1e-9)], np.nan)
    still = (kind == FIXED) | root
    tokens = [
        np.where(
            root, 2.5 * np.log(batch.size[:, None] / _METRE), 1.5 * (centre - _of_parent(centre, batch.parent)) / outer
        ),
        np.where(root, 0.0, 4 * np.sqrt(extent / 2 / outer) - 2),
        _classes(np.where(root[..., 0], batch.category[:, None], batch.label), 8),
        _classes(np.where(root[..., 0], FIXED, batch.joint), 5),
        np.where(still, 0.0, 1.5 * axis * sign),
        np.where(still | slides(kind), 0.0, 1.5 * arm / own),
        np.where(still | (kind == CONTINUOUS), 0.0, 2 * reach),
    ]
    return np.clip(np.concatenate(tokens, -1), -6, 6)


def hints(pins: Layout) -> Array:
    """Pins that `encode` cannot place, (B, N, HINTS): positions are relative to all that is pinned."""
    axis = pins.direction
    pivots = np.where(
        (np.abs(axis) > 0.9) | (slides(pins.joint) | (pins.joint == FIXED))[..., None], np.nan, pins.origin
    )
    points = np.concatenate([pins.box[:, :, 0], pins.box[:, :, 1], pivots], 1)
    low, high = np.fmin.reduce(points, 1, keepdims=True), np.fmax.reduce(points, 1, keepdims=True)
    span = np.fmax(high - low, np.fmax(0.25 * np.fmax.reduce(high - low, -1, keepdims=True), 0.05))
    middle = (low + high) / 2
    placed = np.concatenate([(pins.centre - middle) / span * 3, (pivots - middle) / span * 3], -1)
    values = [
        placed,
        np.log(pins.extent / span + 0.01) / 2,
        np.log(pins.extent / _METRE + 0.01) / 2,
        np.broadcast_to(np.log(span / _METRE) + 0 * middle, axis.shape),
        (pivots - pins.centre) / _yardstick(pins.extent),
        2 * axis * axis,
        2 * axis * np.roll(axis, 1, -1),
        np.where(slides(pins.joint), np.abs(pins.travel) / _METRE, np.nan)[..., None],
        ~np.isnan(placed),
        ~np.isnan(axis[..., :1]),
    ]
    return np.clip(np.nan_to_num(np.concatenate(values, -1)), -6, 6)


def decode(tokens: Array, parent: Array) -> Layout:
    """The batch that complete tokens stand for, each asset centred on the origin."""
    root = parent < 0
    head = tokens[root]
    size = _METRE * np.exp(np.clip(head[:, CENTRE], -6, 6) / 2.5)
    extent, centre = np.repeat(size[:, None], parent.shape[1], 1), np.zeros((*parent.shape, 3))
    share, level = (np.clip(tokens[..., SIZE] + 2, 0.1, 8) / 4) ** 2, root
    while (level := np.take_along_axis(level, np.maximum(parent, 0), 1) & ~root).any():
        outer = _of_parent(_yardstick(extent), parent)
        centre[level] = (_of_parent(centre, parent) + tokens[..., CENTRE] / 1.5 * outer)[level]
        extent[level] = (2 * share * outer)[level]
    kind, own = tokens[..., KIND].argmax(-1), _yardstick(extent)
    axis = unit(tokens[..., DIRECTION])
    reach = np.abs(tokens[..., TRAVEL][..., 0]) / 2
    return Layout(
        category=head[:, LABEL].argmax(-1),
        size=size,
        parent=parent.copy(),
        label=np.where(root, BASE, 1 + tokens[..., LABEL][..., 1:].argmax(-1)),
        joint=kind,
        box=np.stack([centre - extent / 2, centre + extent / 2], -2),
        direction=axis,
        origin=centre + tokens[..., ORIGIN] / 1.5 * own,
        travel=np.select([kind == REVOLUTE, slides(kind)], [90 * reach, reach * np.abs(axis * 2 * own).sum(-1)], 0.0),
        pitch=np.where(kind == SCREW, 0.01, np.nan),
    )
