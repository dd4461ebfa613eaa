"""Snapshot descriptors of Hu et al.

(2017): on the interaction bisector surface, on the interaction regions, and RAID.
"""

import numpy as np

from ..asset import boxes
from ..asset.layout import Array, unit
from .pieces import Piece

NAMES = (
    "IBS features",
    "IBS direction",
    "IBS distance",
    *(
        f"{side} region {what}"
        for side in ("moving", "reference")
        for what in ("features", "direction", "distance", "height")
    ),
    "RAID",
)
BINS = 16
_SEEDS, _RAID_POINTS = 240, 200  # 200 x 200 pairs are RAID's 40,000 samples
_BITS = (np.arange(BINS)[:, None] >> np.arange(4)) & 1
_GROUND = (_BITS[:, None] != _BITS).mean(-1)  # partitions are as far apart as the cuts that part them
_KERNEL = np.exp(-_GROUND / 0.04)


def _histogram(values: Array, weights: Array) -> Array:
    """Of values from 0 to 1."""
    counts = np.bincount(np.clip(values * BINS, 0, BINS - 1).astype(int).ravel(), weights.ravel(), BINS)
    return counts / max(counts.sum(), 1e-300)


def _surface(normals: Array, distance: Array, weights: Array) -> list[Array]:
    """Point features (the turn between pairs of normals), directions against +z, and distances."""
    between = np.arccos(np.clip(normals[:80] @ normals[:80].T, -1, 1)) / np.pi
    upward = np.arccos(np.clip(normals[:, 2], -1, 1)) / np.pi
    return [
        _histogram(between, np.outer(weights[:80], weights[:80])),
        _histogram(upward + 0.03, weights),
        _histogram(distance, weights),
    ]


def describe(moving: Piece, reference: Piece) -> Array:
    """Histograms (descriptors, BINS) of one snapshot."""
    size = float(np.linalg.norm(moving.size)) + 1e-9
    spots = moving.points[:_SEEDS] + 0.08 * size * np.random.default_rng(0).standard_normal((_SEEDS, 3))
    for _ in range(4):  # each step moves a point onto the bisector of its two nearest surface points
        own, other = moving.tree.query(spots)[1], reference.tree.query(spots)[1]
        a, b = moving.points[own], reference.points[other]
        normals = unit(a - b)
        spots = spots - normals * ((spots - (a + b) / 2) * normals).sum(1, keepdims=True)
    distance = np.linalg.norm(spots - a, axis=1) / size
    weights, found = 1 / (1 + (distance / 0.12) ** 2), []
    found += _surface(normals, distance**0.5, weights)
    for piece, rows in ((moving, own), (reference, other)):
        points, facing = piece.points[rows], piece.normals[rows]
        facing = facing * np.where(((spots - points) * facing).sum(1, keepdims=True) < 0, -1, 1)
        heights = (points[:, 2] - piece.box[0, 2]) / max(piece.box[1, 2] - piece.box[0, 2], 1e-9)
        relative = np.linalg.norm(spots - points, axis=1) / (np.linalg.norm(piece.size) + 1e-9)
        found += [*_surface(facing, relative**0.5, weights), _histogram(heights, weights)]
    return np.array([*found, _raid(moving, reference, size)])


def _raid(moving: Piece, reference: Piece, size: float) -> Array:
    """Where the reference lies, seen from the moving part: eight octants, in an inner and an outer sphere."""
    ways = reference.points[None, :_RAID_POINTS] - moving.points[:_RAID_POINTS, None]
    radius = np.linalg.norm(ways, axis=-1)
    reach = max(
        size,
        float(np.linalg.norm(np.minimum(boxes.common(moving.box, reference.box), 0)))
        + 0.3 * float(np.linalg.norm(reference.size)),
    )
    partition = (ways > 0) @ [1, 2, 4] + 8 * (radius > reach / 2)
    return _histogram((partition + 0.5) / BINS, (radius < reach) + 1e-9)


def distances(query: Array, others: Array) -> Array:
    """Descriptor distances (..., descriptors) in [0, 1]: L1 for histograms, the earth mover's distance for RAID."""
    result = np.abs(query - others).sum(-1) / 2
    source, target = np.broadcast_arrays(query[..., -1, :] + 1e-9, others[..., -1, :] + 1e-9)
    scale = np.ones_like(target)
    for _ in range(25):  # Sinkhorn's iteration solves all the transport problems at once
        carried = source / (scale @ _KERNEL)
        scale = target / (carried @ _KERNEL)
    result[..., -1] = (carried @ (_KERNEL * _GROUND) * scale).sum(-1)
    return result
