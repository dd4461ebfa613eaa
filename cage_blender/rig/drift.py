"""How a mesh was transformed as a whole, whatever else was done to its vertices."""

from typing import Any, NamedTuple

import numpy as np
from mathutils import Matrix

from cage.asset.layout import Array

from . import layers

_CLOSE = 2e-6  # of the largest coordinate: some roundings of a 32-bit number
_FLAT = 1e-4  # a mesh that is thinner, for its size, says nothing about that direction
_ROUNDS = 12
_TRUSTED = 0.6  # the share of the vertices that must agree
_COLLAPSED = 1e-12


class Drift(NamedTuple):
    matrix: Matrix
    is_exact: bool  # whether it accounts for every vertex


def drift_of(data: Any) -> Drift | None:
    """Since the mesh was stamped. None if most vertices are where they were, or went separate ways."""
    then, now = layers.rest(data), layers.points(data)
    if np.array_equal(then, now):
        return None
    then, now = then.astype(float), now.astype(float)
    close = _CLOSE * max(np.abs(then).max(), np.abs(now).max())
    if (np.abs(now - then).max(1) <= close).mean() >= _TRUSTED:
        return None
    fits = np.ones(len(now), bool)
    for _ in range(_ROUNDS):
        matrix = _fitted(then[fits], now[fits])
        errors = np.abs(then @ matrix[:3, :3].T + matrix[:3, 3] - now).max(1)
        if errors[fits].max() <= close:
            found = abs(np.linalg.det(matrix)) > _COLLAPSED
            return Drift(Matrix(matrix.tolist()), bool(errors.max() <= close)) if found else None
        fits = errors <= max(np.quantile(errors, _TRUSTED), close)
    return None


def _fitted(then: Array, now: Array) -> Array:
    centre, moves, matrix = then.mean(0), now - then, np.eye(4)
    matrix[:3, :3] += np.linalg.lstsq(then - centre, moves - moves.mean(0), _FLAT)[0].T
    matrix[:3, 3] = now.mean(0) - matrix[:3, :3] @ centre
    return matrix
