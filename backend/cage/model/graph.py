"""What the network is told about a part graph."""

import numpy as np

from ..asset.layout import Array

OTHER, SELF, ROOT_SELF, PARENT, CHILD, SIBLING, TWIN, PREVIOUS, NEXT, PADDING = range(10)
RELATIONS = 10
_COLUMNS = np.arange(2, 8)
FEATURES, GRID_FEATURES = 4 + 6 + 2 + 2 * 32 + 5, 3 * len(_COLUMNS)


def describe(parent: Array, pins: Array, order: Array, grids: bool = False) -> tuple[Array, Array]:
    """Relations (B, N, N) between parts, and features (B, N, FEATURES) of each.

    Siblings with equal pins and equal subtrees are twins. Twins can be swapped without changing the
    request, so telling the network their rank in `order` asks nothing of how a request is written.
    Relations are int64, which torch needs for indices and numpy 1 does not choose on Windows.
    """
    count = parent.shape[1]
    index, eye = np.arange(count), np.eye(count, dtype=bool)
    up = parent[:, :, None] == index  # [i, j]: j is the parent of i
    down = up.swapaxes(1, 2)
    sibling = parent[:, :, None] == parent[:, None, :]
    weights = np.cumprod(np.full(pins.shape[-1], 6364136223846793005, np.int64))
    own = (np.round(pins * 1e5).astype(np.int64) * weights).sum(-1) + 1
    signature, depth, below = own, np.zeros_like(parent), down.sum(-1)
    for _ in range(3):
        mixed = signature * 2862933555777941757 + 3037000493
        signature = own + (down * ((mixed ^ (mixed >> 29)) * mixed)[:, None, :]).sum(-1)
        depth = (up * (depth[:, None, :] + 1)).sum(-1)
    twin = sibling & (signature[:, :, None] == signature[:, None, :])
    rank, twins = (twin & (order[:, None, :] < order[:, :, None])).sum(-1), twin.sum(-1)
    step = rank[:, None, :] - rank[:, :, None]
    relation = np.select(
        [eye & (parent < 0)[:, :, None], eye & twin, up, down, twin & (step == -1), twin & (step == 1), twin, sibling],
        [ROOT_SELF, SELF, PARENT, CHILD, PREVIOUS, NEXT, TWIN, SIBLING],
        OTHER,
    )
    place = (rank + 0.5) / twins
    features = [
        one_hot(depth, 4),
        one_hot(below, 6),
        np.log1p(np.stack([below, sibling.sum(-1)], -1)),
        one_hot(rank, 32),
        one_hot(twins - 1, 32),
        np.stack([2 * place - 1, np.cos(2 * np.pi * place), np.log(twins), rank % 2, twins % 2], -1),
    ]
    if grids:  # where it would lie if its twins formed so many columns, and whether they would fill them
        row, column = np.divmod(rank[..., None], _COLUMNS)
        rows, many = np.ceil(twins[..., None] / _COLUMNS), twins[..., None] > 1
        across, down = 3 * (column + 0.5) / _COLUMNS - 1.5, 3 * (row + 0.5) / rows - 1.5
        features += [across * many, down * many, twins[..., None] % _COLUMNS == 0]
    return relation.astype(np.int64), np.concatenate(features, -1)


def one_hot(values: Array, classes: int) -> Array:
    """Values beyond the last class count as the last."""
    return (np.minimum(values, classes - 1)[..., None] == np.arange(classes)).astype(float)
