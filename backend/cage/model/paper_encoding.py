"""The paper's encoding: five attributes of six numbers a part, in a Y-up frame of unit size."""

import numpy as np

from ..asset import layout as ids
from ..asset.frames import FROM_Y_UP, TO_Y_UP, turned
from ..asset.kinematics import FULL_TURN
from ..asset.layout import Array, Layout, slides, unit
from ..catalog.kinds import CATEGORIES
from ..catalog.labels import BASE, DRAWER
from .vocabulary import Vocabulary, named, numbered

_JOINTS = np.array([ids.FIXED, ids.REVOLUTE, ids.PRISMATIC, ids.SCREW, ids.CONTINUOUS])  # in the authors' order
_JOINT_CODES = (-0.3, 5)  # the first code, and how many there are to a unit
_FIRST_LABEL, _LABELS_A_UNIT = -0.8, 5
_DIAGONAL = 2.0


def _code(places: Array, first: float, density: float) -> Array:
    return np.repeat(np.where(places >= 0, places / density + first, np.nan)[..., None], 6, -1)


def _nearest(codes: Array, count: int, first: float, density: float) -> Array:
    return np.clip(np.round((codes.mean(-1) - first) * density), 0, count - 1).astype(int)


class PaperEncoding:
    channels, weights = 30, np.ones(30)

    def __init__(self, vocabulary: Vocabulary, continuous_degrees: float = FULL_TURN) -> None:
        self.vocabulary, self._continuous_degrees = vocabulary, continuous_degrees
        # The sampler clamps at 1, so more labels than the paper's lie closer together.
        self._label_codes = _FIRST_LABEL, max(_LABELS_A_UNIT, len(vocabulary.labels) / (1 - _FIRST_LABEL))

    def encode(self, batch: Layout) -> Array:
        """Tokens (B, N, 30). Whatever the batch leaves open comes out as NaN."""
        batch = turned(batch, TO_Y_UP)
        root, joint = batch.parent < 0, batch.joint[..., None]
        scale = (_DIAGONAL / np.linalg.norm(batch.size, axis=-1))[:, None, None]
        middle = batch.centre[root][:, None]
        sign = np.where((batch.direction > 0).sum(-1) < (batch.direction < 0).sum(-1), -1.0, 1.0)[..., None]
        spins = (joint == ids.CONTINUOUS) & (self._continuous_degrees > 0)
        travel = np.where(spins, self._continuous_degrees, batch.travel[..., None])
        travel = np.where(np.isnan(batch.direction[..., :1]), np.nan, travel * sign)
        turn = np.where((joint == ids.REVOLUTE) | spins, travel / FULL_TURN, 0)
        span = np.concatenate([turn, np.where(slides(joint), travel * scale, 0)], -1)
        half = batch.size[:, None] * scale / 2
        corners = np.concatenate([batch.box[:, :, 1] - middle, batch.box[:, :, 0] - middle], -1) * scale
        tokens = [
            np.where(root[..., None], np.concatenate([half, -half], -1), corners),
            _code(np.where(batch.joint < 0, -1, np.argsort(_JOINTS)[batch.joint]), *_JOINT_CODES),
            np.where(
                joint == ids.FIXED,
                0,
                np.concatenate([0.7 * batch.direction * sign, (batch.origin - middle) * scale], -1),
            ),
            np.tile(np.where(joint < 0, np.nan, span), 3),
            _code(numbered(batch.label, self.vocabulary.labels), *self._label_codes),
        ]
        return np.concatenate(tokens, -1)

    def decode(self, tokens: Array, pins: Layout) -> Layout:
        """The batch that complete tokens stand for, at the usual size of each category."""
        parent, root, category, labels = pins.parent, pins.parent < 0, pins.category, self.vocabulary.labels
        centre, extent = (tokens[..., :3] + tokens[..., 3:6]) / 2, np.maximum(tokens[..., :3] - tokens[..., 3:6], 1e-3)
        diagonal = np.array([CATEGORIES[word].diagonal for word in category])
        scale = (diagonal / np.linalg.norm(extent[root], axis=-1))[:, None, None]
        middle = centre[root][:, None]
        joint = np.where(root, ids.FIXED, _JOINTS[_nearest(tokens[..., 6:12], len(_JOINTS), *_JOINT_CODES)])
        span = np.clip(tokens[..., 18:24].reshape(*parent.shape, 3, 2).mean(-2), -1, 1)
        label = named(_nearest(tokens[..., 24:], len(labels), *self._label_codes), labels)
        layout = Layout(
            category=category.copy(),
            size=extent[root] * scale[:, 0],
            parent=parent.copy(),
            label=np.where(root, BASE.name, np.where(label == BASE.name, DRAWER.name, label)),
            joint=joint,
            box=np.stack([centre - middle - extent / 2, centre - middle + extent / 2], -2) * scale[..., None],
            direction=unit(tokens[..., 12:15]),
            origin=(tokens[..., 15:18] - middle) * scale,
            travel=np.select(
                [joint == ids.REVOLUTE, slides(joint)], [FULL_TURN * span[..., 0], span[..., 1] * scale[..., 0]], 0.0
            ),
            pitch=np.where(joint == ids.SCREW, ids.DEFAULT_PITCH, np.nan),
        )
        return turned(layout, FROM_Y_UP)
