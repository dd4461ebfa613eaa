"""Requests as the tensors that the denoiser is conditioned on."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..asset.layout import Array, Layout
from . import graph
from .briefing import briefing
from .denoiser import Encoding
from .encoding import hints
from .vocabulary import numbered


class Condition(NamedTuple):
    known: Tensor  # (B, N, channels) which channels are pinned
    value: Tensor  # (B, N, channels) their values, 0 elsewhere
    inputs: Tensor  # (B, N, features)
    category: Tensor  # (B,)
    relation: Tensor  # (B, N, N)

    def to(self, device: torch.device, dtype: torch.dtype) -> "Condition":
        return Condition(*(t.to(device, dtype if t.is_floating_point() else None) for t in self))

    def padded(self, count: int) -> "Condition":
        """With empty parts up to `count`, which no real part attends to."""
        extra = count - self.known.shape[1]
        known, value, inputs = (torch.nn.functional.pad(t, (0, 0, 0, extra)) for t in self[:3])
        relation = torch.nn.functional.pad(self.relation, (0, extra, 0, extra), value=graph.PADDING)
        return Condition(known, value, inputs, self.category, relation)


def condition(encoding: Encoding, pins: Layout, order: Array | None = None) -> Condition:
    """`order` ranks twin siblings; by default they are ranked as listed."""
    tokens = encoding.encode(pins)
    known, value = ~np.isnan(tokens), np.nan_to_num(tokens)
    kinds = encoding.vocabulary.kinds
    given = np.concatenate([known, value, hints(pins), *([briefing(pins, kinds)] if kinds else [])], -1)
    order = np.broadcast_to(np.arange(pins.count), pins.parent.shape) if order is None else order
    relation, features = graph.describe(pins.parent, given, order, bool(kinds))
    categories = encoding.vocabulary.categories
    category = numbered(pins.category, categories) % (len(categories) + 1)  # none is the last
    return Condition(*map(torch.from_numpy, (known, value, np.concatenate([given, features], -1), category, relation)))
