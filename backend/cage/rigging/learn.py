"""Learning units and their weights: the quadratic programme of equations 5 and 6 in Hu et al.'s supplement."""

from collections.abc import Iterable

import clarabel
import numpy as np
from scipy import sparse

from ..asset.kinematics import apply, open_values, poses
from ..asset.layout import Array, to_layout
from ..asset.mesh import Built, triangles_of
from ..errors import CageError
from . import descriptors
from .pieces import BODY_POINTS, POINTS, sampled
from .units import CLASSES, Units, motion_class

SNAPSHOTS = 4
_UNITS_A_CLASS, _CENTRES, _MOST_CONSTRAINTS = 70, 3, 12000


def snapshots(objects: Iterable[Built]) -> tuple[Array, Array]:
    """Descriptors (units, SNAPSHOTS, ...) from closed to open, and each unit's class.

    An object gives one unit a class.
    """
    rng, found, classes = np.random.default_rng(0), [], list[int]()
    for built in objects:
        layout, seen = to_layout(built.asset), set()
        surfaces = [triangles_of(built.shapes[part.name].meshes) for part in built.asset.parts]
        for index in rng.permutation(layout.count):
            parent, kind = layout.parent[index], motion_class(int(layout.joint[index]), layout.direction[index])
            if (
                parent < 0
                or kind in seen
                or classes.count(kind) >= _UNITS_A_CLASS
                or not (len(surfaces[index]) and len(surfaces[parent]))
            ):
                continue
            values = np.outer(np.linspace(0, 1, SNAPSHOTS), open_values(layout) * (np.arange(layout.count) == index))
            reference = sampled(surfaces[parent], BODY_POINTS if parent == layout.root else POINTS, rng)
            found.append(
                [
                    descriptors.describe(sampled(apply(pose, surfaces[index]), POINTS, rng), reference)
                    for pose in poses(layout, values)[:, index]
                ]
            )
            seen.add(kind)
            classes.append(kind)
    if len(set(classes)) < 2:
        raise CageError("learning needs parts of at least two classes of motion")
    return np.array(found), np.array(classes)


def learn(objects: Iterable[Built]) -> Units:
    described, classes = snapshots(objects)
    count = len(descriptors.NAMES)
    sample = descriptors.distances(described[:: len(described) // 40 + 1, 1, None], described[None, :, 2])
    units = Units(
        described[:, [0, -1]], classes, np.maximum(sample.max((0, 1)), 1e-6), np.full((len(CLASSES), count), 1 / count)
    )
    table = np.array([[units.table(snapshot) for snapshot in unit] for unit in described], np.float32)  # D[j, p, i]
    units.weights = solve(table, classes)
    return units


def _clusters(table: Array, classes: Array) -> Array:
    """The centre of each unit's cluster within its class, by k-medoids under equal weights."""
    apart, centre = table.mean((1, 3)), np.zeros(len(classes), int)
    for members in (np.flatnonzero(classes == kind) for kind in np.unique(classes)):
        within = apart[np.ix_(members, members)]
        chosen = [int(within.sum(0).argmin())]
        while len(chosen) < min(_CENTRES, len(members)):
            chosen.append(int(np.minimum(within, within[:, chosen].min(1, keepdims=True)).sum(0).argmin()))
        centre[members] = members[chosen][within[:, chosen].argmin(1)]
    return centre


def solve(table: Array, classes: Array) -> Array:
    """Weights (classes, descriptors) from D[j, p, i], each descriptor's distance from snapshot p of unit j to unit i.

    With i the centre of j's cluster and k a centre of another class, two kinds of constraint hold softly:
    j's snapshots are nearer to i than to k; and they are nearer to i than k's snapshots are.
    """
    rng, centre, count = np.random.default_rng(0), _clusters(table, classes), table.shape[-1]
    shots, centres = table.shape[1], np.unique(centre)
    j, p, k, q = np.nonzero(
        np.broadcast_to(
            (classes[:, None] != classes[centres])[:, None, :, None], (len(classes), shots, len(centres), shots + 1)
        )
    )
    keep = rng.permutation(len(j))[:_MOST_CONSTRAINTS]
    j, p, k, q = j[keep], p[keep], centres[k[keep]], q[keep]
    i, first_kind, rows = centre[j], q == shots, np.arange(len(j))
    margin = np.zeros((len(j), len(CLASSES), count))
    margin[rows, classes[i]] -= table[j, p, i]
    margin[rows, np.where(first_kind, classes[k], classes[i])] += np.where(
        first_kind[:, None], table[j, p, k], table[k, q % shots, i]
    )
    size, slack = len(CLASSES) * count, sparse.identity(len(j))
    constraints = sparse.bmat([
        [sparse.kron(sparse.identity(len(CLASSES)), np.ones((1, count))), None],
        [-sparse.identity(size), None], [sparse.csr_matrix(-margin.reshape(len(j), -1)), -slack], [None, -slack],
    ], "csc")  # fmt: skip
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    solution = clarabel.DefaultSolver(
        sparse.diags(np.r_[np.ones(size), np.zeros(len(j))], format="csc"),
        np.r_[np.zeros(size), np.where(first_kind, shots, 1.0)],  # alpha = n, beta = 1
        constraints,
        np.r_[np.ones(len(CLASSES)), np.zeros(size + 2 * len(j))],
        [clarabel.ZeroConeT(len(CLASSES)), clarabel.NonnegativeConeT(size + 2 * len(j))],
        settings,
    ).solve()
    if "Solved" not in str(solution.status):
        raise CageError(f"the weights could not be learned: {solution.status}")
    return np.maximum(np.reshape(solution.x[:size], (len(CLASSES), count)), 0)
