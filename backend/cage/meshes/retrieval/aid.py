"""The paper's AID: a distance between layouts, by which donors are ranked and samples scored."""

from collections.abc import Sequence

import numpy as np

from ...asset import boxes
from ...asset import layout as ids
from ...asset.frames import normalised
from ...asset.kinematics import motion, open_values, poses
from ...asset.layout import Array, Layout
from ...catalog.labels import Role, playing

STATES = np.linspace(0, 1, 5)  # how far open


def without_twist(layout: Layout) -> Layout:
    """The authors' code leaves screws at rest."""
    result = layout.copy()
    result.joint[result.joint == ids.SCREW] = ids.FIXED
    return result


def as_authors_move(layout: Layout) -> Layout:
    """In the authors' distances, every hinge opens by a right angle."""
    result = without_twist(layout)
    result.travel = np.where(result.joint == ids.REVOLUTE, 90 * np.sign(result.travel), open_values(result))
    return result


def _for_aid(layout: Layout) -> Layout:
    return as_authors_move(normalised(layout))


def _counted(layout: Layout) -> Array:
    return ~playing(layout, Role.GRIP)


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
            kind, values = np.where(moves, self.joint[link], ids.FIXED), STATES[:, None, None] * self.travel[link]
            pose = motion(kind, self.direction[link], self.origin[link] * scale, values, np.ones(1)) @ pose
            link = np.where(moves, self.parent[link], -1)
        own = poses(query, STATES[:, None] * query.travel)[:, None, compared]
        pose = np.broadcast_to(pose, (len(STATES), *match.shape, 4, 4))
        return 1 - boxes.iou(query.box[compared], own, self.box[match] * scale[:, None], pose).mean((0, 2))
