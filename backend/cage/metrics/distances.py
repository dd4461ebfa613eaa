"""Distances between articulated objects, and the overlap within one."""

from collections.abc import Sequence

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.kinematics import apply, motion, open_values, poses
from ..asset.layout import Array, Layout, to_layout
from ..asset.mesh import Built, surface_points, triangles_of
from ..asset.sizes import normalised, normaliser

_STATES = np.linspace(0, 1, 5)


def aor(layout: Layout) -> float | None:
    """The mean IoU of sibling boxes over 20 states in which all joints open together; None without siblings."""
    first, second = np.nonzero(np.triu(layout.parent[:, None] == layout.parent, 1))
    if not len(first):
        return None
    pose = poses(_without_twist(layout), np.linspace(0, 1, 20)[:, None] * open_values(layout))
    return float(boxes.iou(layout.box[first], pose[:, first], layout.box[second], pose[:, second]).mean())


def _without_twist(layout: Layout) -> Layout:
    """The authors' code leaves screws at rest."""
    result = layout.copy()
    result.joint[result.joint == ids.SCREW] = ids.FIXED
    return result


def _for_aid(layout: Layout) -> Layout:
    result = _without_twist(normalised(layout))
    result.travel = np.where(result.joint == ids.REVOLUTE, 90 * np.sign(result.travel), open_values(result))
    return result


def _counted(layout: Layout) -> Array:
    return (layout.label != ids.HANDLE) | (layout.parent < 0)


class Candidates:
    """Layouts that AID compares a query with, all at once. Their parts lie in one list.

    The authors' code counts handles in a candidate's size but not in the query's, so an object is not at zero
    from itself. `as_authors` keeps that, for comparable scores.
    """

    def __init__(self, layouts: Sequence[Layout], as_authors: bool = True) -> None:
        ready = [_for_aid(layout) for layout in layouts]
        counts = np.array([layout.count for layout in ready])
        starts = np.cumsum(counts) - counts
        self.size = np.array([np.diff(boxes.around(a.box[_counted(a) | as_authors]), axis=0)[0] for a in ready])
        self.parts = np.minimum(np.arange(counts.max()), counts[:, None] - 1) + starts[:, None]
        self.parent = np.concatenate(
            [np.where(a.parent < 0, -1, a.parent + start) for a, start in zip(ready, starts, strict=True)]
        )
        self.box, self.joint, self.direction, self.origin, self.travel = (
            np.concatenate([getattr(layout, name) for layout in ready])
            for name in ("box", "joint", "direction", "origin", "travel")
        )

    def aid(self, query: Layout) -> Array:
        """AID from the query to each candidate, as in the authors' code but with exact overlap.

        Each candidate is stretched to the query's size. Each part of the query, but for its base and
        handles, is compared with the candidate's nearest part in five states, hinges opening 90 degrees.
        """
        query = _for_aid(query)
        kept = _counted(query)
        compared = np.flatnonzero(kept & (query.parent >= 0))
        if not len(compared):
            return np.ones(len(self.size))
        scale = (np.diff(boxes.around(query.box[kept]), axis=0) / np.maximum(self.size, 1e-9))[:, None]  # (C, 1, 3)
        apart = (self.box[self.parts].mean(2) * scale)[:, None] - query.centre[compared, None]
        match = np.take_along_axis(self.parts, (apart * apart).sum(-1).argmin(-1), 1)  # (C, P)
        pose, link = np.eye(4), match
        while (moves := (link >= 0) & (self.parent[link] >= 0)).any():
            kind, values = np.where(moves, self.joint[link], ids.FIXED), _STATES[:, None, None] * self.travel[link]
            pose = motion(kind, self.direction[link], self.origin[link] * scale, values, np.ones(1)) @ pose
            link = np.where(moves, self.parent[link], -1)
        own = poses(query, _STATES[:, None] * query.travel)[:, None, compared]
        pose = np.broadcast_to(pose, (len(_STATES), *match.shape, 4, 4))
        return 1 - boxes.iou(query.box[compared], own, self.box[match] * scale[:, None], pose).mean((0, 2))


def aid_matrix(queries: Sequence[Layout], candidates: Sequence[Layout]) -> Array:
    """AID with a row for each query."""
    ready = Candidates(candidates)
    return np.array([ready.aid(query) for query in queries])


def point_states(built: Built, per_part: int = 2048) -> Array:
    """Surface points (5, P, 3) of a normalised object in five states."""
    layout, rng = to_layout(built.asset), np.random.default_rng(0)
    (scale, offset), pose = normaliser(layout), poses(layout, _STATES[:, None] * open_values(layout))
    surfaces = {i: triangles_of(built.shapes[part.name].meshes) for i, part in enumerate(built.asset.parts)}
    points = [
        apply(pose[:, i], surface_points(surface, per_part, rng)[0]) for i, surface in surfaces.items() if len(surface)
    ]
    return (np.concatenate(points, 1) * scale + offset).astype(np.float32)


def id_matrix(first: Sequence[Array], second: Sequence[Array]) -> Array:
    """ID between objects given by `point_states`: the Chamfer-L1 distance, averaged over the states."""
    from scipy.spatial import KDTree

    def one_way(sources: Sequence[Array], targets: Sequence[Array]) -> Array:
        points, counts = np.concatenate(sources, 1), np.array([source.shape[1] for source in sources])
        nearest = (
            np.mean(
                [
                    KDTree(cloud, 32, compact_nodes=False, balanced_tree=False).query(at, p=1, workers=-1)[0]
                    for cloud, at in zip(target, points, strict=True)
                ],
                0,
            )
            for target in targets
        )
        return np.array([np.add.reduceat(row, np.cumsum(counts) - counts) / counts for row in nearest]).T

    return one_way(first, second) + one_way(second, first).T
