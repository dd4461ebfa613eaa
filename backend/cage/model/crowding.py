"""A training loss for siblings that the network pushes into each other. The squared error alone hardly minds."""

import torch
from torch import Tensor

from . import graph

_WEIGHT, _FADE = 4.0, 4  # it fades with this power of the signal's share, since a blurred guess has to overlap
_KEPT_SHARE, _WIDEST_KEPT = 0.7, 0.03  # of the true gap; in halves of the parent's size


def _gaps(tokens: Tensor) -> Tensor:
    """(B, N, N, 3) between the boxes of `fast` tokens, for parts that share a parent."""
    centre, half = tokens[..., :3] / 1.5, ((tokens[..., 3:6] + 2) / 4).square()
    return (centre[:, :, None] - centre[:, None]).abs() - half[:, :, None] - half[:, None]


def crowding(guess: Tensor, clean: Tensor, relation: Tensor, time: Tensor) -> Tensor:
    """How far each pair comes too close, on the axis that parts it in the data."""
    true, axis = _gaps(clean).max(-1, keepdim=True)
    lacking = (_KEPT_SHARE * true).clamp(max=_WIDEST_KEPT) - _gaps(guess).gather(-1, axis)
    siblings = (relation >= graph.SIBLING) & (relation <= graph.NEXT) & (true[..., 0] > 0)
    return _WEIGHT * ((torch.relu(lacking[..., 0]) * siblings).sum(-1) * (1 - time[:, None]) ** _FADE).mean()
