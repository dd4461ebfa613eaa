"""Which triangles adjoin, and the pieces that they form. Edge `3 * f + k` runs from corner k of face f to the next."""

import numpy as np

from .layout import Array


def shared_edges(faces: Array) -> tuple[Array, Array]:
    """The pairs of edges that run opposite ways between two vertices that no third face joins."""
    start, end = faces.ravel().astype(np.int64), faces[:, [1, 2, 0]].ravel().astype(np.int64)
    keys = np.minimum(start, end) << 32 | np.maximum(start, end)
    order = np.argsort(keys)
    keys = keys[order]
    same = np.concatenate([[False], keys[1:] == keys[:-1], [False]])
    at = np.flatnonzero(same[1:-1] & ~same[:-2] & ~same[2:])
    first, second = order[at], order[at + 1]
    opposed = start[first] == end[second]
    return first[opposed], second[opposed]


def pieces(count: int, first: Array, second: Array) -> Array:
    """For each of `count` things, the lowest that it is linked to, however indirectly, by the given pairs."""
    lowest = np.arange(count, dtype=np.int64)
    while (apart := lowest[first] != lowest[second]).any():
        first, second = first[apart], second[apart]
        a, b = lowest[first], lowest[second]
        lowest[np.maximum(a, b)] = np.minimum(a, b)
        while ((further := lowest[lowest]) != lowest).any():
            lowest = further
    return lowest
