"""The `fast` design's encoding: one token a part, its box relative to its parent's."""

from itertools import accumulate, pairwise

import numpy as np

from ..asset.layout import CONTINUOUS, DEFAULT_PITCH, FIXED, REVOLUTE, SCREW, Array, Layout, slides, unit
from ..asset.types import JOINT_TYPES
from ..catalog.labels import BASE
from . import graph
from .vocabulary import Vocabulary, named, numbered

HINTS = 32
_METRE = 0.7


def _yardstick(extent: Array) -> Array:
    """Half extents, with a floor so that a thin part still measures its children."""
    return np.maximum(extent, 0.15 * extent.max(-1, keepdims=True) + 1e-9) / 2


def _classes(places: Array, count: int) -> Array:
    return np.where((places < 0)[..., None], np.nan, 2 * graph.one_hot(places, count))


def _of_parent(values: Array, parent: Array) -> Array:
    return np.take_along_axis(values, np.maximum(parent, 0)[..., None], 1)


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


class FastEncoding:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self._words = vocabulary, max(len(vocabulary.categories), len(vocabulary.labels))
        self._limit = 12 if vocabulary.kinds else 6  # of a token's values: such a model knows laptops and taps too
        # Centre, size, label, joint type, direction, origin and travel: their channels and weights in the loss.
        widths, weights = (3, 3, self._words, len(JOINT_TYPES), 3, 3, 1), (2.5, 2.5, 0.4, 0.4, 1.0, 1.0, 0.5)
        self._fields = [slice(*ends) for ends in pairwise(accumulate(widths, initial=0))]
        self.channels, self.weights = sum(widths), np.repeat(weights, widths)

    def encode(self, batch: Layout) -> Array:
        """Tokens (B, N, channels). Whatever the batch leaves open comes out as NaN.

        The root's token has the asset's size where a centre would be, and its category for a label.
        """
        root, joint = (batch.parent < 0)[..., None], batch.joint[..., None]
        centre, extent, own = batch.centre, batch.extent, _yardstick(batch.extent)
        outer = _of_parent(own, batch.parent)
        travel, axis = batch.travel[..., None], batch.direction
        sign = np.where(joint == CONTINUOUS, np.sign(axis @ [[1.0], [-1.1], [1.2]]), np.sign(travel))
        arm = batch.origin - centre
        arm = arm - axis * (arm * axis).sum(-1, keepdims=True)
        length = np.abs(axis * 2 * own).sum(-1, keepdims=True)
        reach = np.select(
            [joint == REVOLUTE, slides(joint)], [np.abs(travel) / 90, np.abs(travel) / (length + 1e-9)], np.nan
        )
        still = (joint == FIXED) | root
        category, label = (
            numbered(batch.category, self.vocabulary.categories),
            numbered(batch.label, self.vocabulary.labels),
        )
        tokens = [
            np.where(
                root,
                2.5 * np.log(batch.size[:, None] / _METRE),
                1.5 * (centre - _of_parent(centre, batch.parent)) / outer,
            ),
            np.where(root, 0.0, 4 * np.sqrt(extent / 2 / outer) - 2),
            _classes(np.where(root[..., 0], category[:, None], label), self._words),
            _classes(np.where(root[..., 0], FIXED, batch.joint), len(JOINT_TYPES)),
            np.where(still, 0.0, 1.5 * axis * sign),
            np.where(still | slides(joint), 0.0, 1.5 * arm / own),
            np.where(still | (joint == CONTINUOUS), 0.0, 2 * reach),
        ]
        return np.clip(np.concatenate(tokens, -1), -self._limit, self._limit)

    def decode(self, tokens: Array, pins: Layout) -> Layout:
        """The batch that complete tokens stand for, each asset centred on the origin."""
        parent, root, (categories, labels) = (
            pins.parent,
            pins.parent < 0,
            (self.vocabulary.categories, self.vocabulary.labels),
        )
        places, sizes, word, joints, directions, origins, travels = (tokens[..., field] for field in self._fields)
        scores = np.where(
            np.array(labels) == BASE.name, -np.inf, word[..., : len(labels)]
        )  # only the root is a carcass
        size = _METRE * np.exp(np.clip(places[root], -self._limit, 6) / 2.5)
        extent, centre = np.repeat(size[:, None], parent.shape[1], 1), np.zeros((*parent.shape, 3))
        share, level = (np.clip(sizes + 2, 0.1, self._limit + 2) / 4) ** 2, root
        while (level := np.take_along_axis(level, np.maximum(parent, 0), 1) & ~root).any():
            outer = _of_parent(_yardstick(extent), parent)
            centre[level] = (_of_parent(centre, parent) + places / 1.5 * outer)[level]
            extent[level] = (2 * share * outer)[level]
        joint, own = joints.argmax(-1), _yardstick(extent)
        axis = unit(directions)
        reach = np.abs(travels[..., 0]) / 2
        return Layout(
            category=named(word[root][:, : len(categories)].argmax(-1), categories),
            size=size,
            parent=parent.copy(),
            label=np.where(root, BASE.name, named(scores.argmax(-1), labels)),
            joint=joint,
            box=np.stack([centre - extent / 2, centre + extent / 2], -2),
            direction=axis,
            origin=centre + origins / 1.5 * own,
            travel=np.select(
                [joint == REVOLUTE, slides(joint)], [90 * reach, reach * np.abs(axis * 2 * own).sum(-1)], 0.0
            ),
            pitch=np.where(joint == SCREW, DEFAULT_PITCH, np.nan),
        )
