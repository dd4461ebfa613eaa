"""Distances between articulated objects, and the overlap within one."""

from collections.abc import Sequence

import numpy as np

from ..asset import boxes
from ..asset.frames import normaliser
from ..asset.kinematics import apply, open_values, poses
from ..asset.layout import Array, Layout, to_layout
from ..asset.mesh import Built, surface_points, triangles_of
from ..meshes.retrieval.aid import STATES, Candidates, as_authors_move, without_twist


def aor(layout: Layout) -> float | None:
    """The mean IoU of sibling boxes over 20 states in which all joints open together; None without siblings."""
    first, second = np.nonzero(np.triu(layout.parent[:, None] == layout.parent, 1))
    if not len(first):
        return None
    pose = poses(without_twist(layout), np.linspace(0, 1, 20)[:, None] * open_values(layout))
    return float(boxes.iou(layout.box[first], pose[:, first], layout.box[second], pose[:, second]).mean())


def aid_matrix(queries: Sequence[Layout], candidates: Sequence[Layout]) -> Array:
    """AID with a row for each query."""
    ready = Candidates(candidates)
    return np.array([ready.aid(query) for query in queries])


def point_states(built: Built, per_part: int = 2048, as_authors: bool = False) -> Array:
    """Surface points (5, P, 3) of a normalised object in five states."""
    layout, rng = to_layout(built.asset), np.random.default_rng(0)
    layout = as_authors_move(layout) if as_authors else layout
    (scale, offset), pose = normaliser(layout), poses(layout, STATES[:, None] * open_values(layout))
    surfaces = {i: triangles_of(built.shapes[part.name].meshes) for i, part in enumerate(built.asset.parts)}
    points = [
        apply(pose[:, i], surface_points(surface, per_part, rng)[0]) for i, surface in surfaces.items() if len(surface)
    ]
    return (np.concatenate(points, 1) * scale + offset).astype(np.float32)


def id_matrix(first: Sequence[Array], second: Sequence[Array], as_authors: bool = False) -> Array:
    """ID between objects given by `point_states`: the Chamfer distance, averaged over the states.

    The paper's text has L1 distances, and the authors' code squared Euclidean ones.
    """
    from scipy.spatial import KDTree

    power = 2 if as_authors else 1

    def one_way(sources: Sequence[Array], targets: Sequence[Array]) -> Array:
        points, counts = np.concatenate(sources, 1), np.array([source.shape[1] for source in sources])
        nearest = (
            np.mean(
                [
                    KDTree(cloud, 32, compact_nodes=False, balanced_tree=False).query(at, p=power, workers=-1)[0]
                    ** power
                    for cloud, at in zip(target, points, strict=True)
                ],
                0,
            )
            for target in targets
        )
        return np.array([np.add.reduceat(row, np.cumsum(counts) - counts) / counts for row in nearest]).T

    return one_way(first, second) + one_way(second, first).T
