"""Validity of a motion on any triangle soup: the share of a part's points that pass through another surface."""

import numpy as np

from ..asset.kinematics import apply
from ..asset.layout import Array
from ..asset.mesh import areas, surface_points
from .pieces import Piece

_CELLS = 110


class Obstacle:
    """A grid whose cells each hold one small disc of the surface. Sliding along a surface crosses none."""

    def __init__(self, piece: Piece) -> None:
        self.cell = float(np.linalg.norm(piece.box[1] - piece.box[0])) / _CELLS + 1e-9
        self.low = piece.box[0] - 1.5 * self.cell
        count = int(np.clip(4 * areas(piece.triangles).sum() / self.cell**2, 1000, 150_000))
        self.points, self.normals = surface_points(piece.triangles, count, np.random.default_rng(0))
        self.grid = np.full(((piece.box[1] - self.low) / self.cell).astype(int) + 3, -1, np.int32)
        self.grid[self._cells(self.points)] = np.arange(count)

    def _cells(self, points: Array) -> tuple[Array, ...]:
        return tuple(
            np.moveaxis(np.clip((points - self.low) / self.cell, 0, np.subtract(self.grid.shape, 1)).astype(int), -1, 0)
        )

    def crossed(self, points: Array, poses: Array) -> Array:
        """For each of a row of poses, the share of points that have gone through the surface by then."""
        path = apply(poses, points)
        before, after = path[:-1], path[1:]
        crossing = np.zeros(path.shape[:2], bool)
        for share in (0.17, 0.5, 0.83):
            disc = self.grid[self._cells(before + share * (after - before))]
            step, point = np.nonzero(disc >= 0)
            centre, normal = self.points[disc[step, point]], self.normals[disc[step, point]]
            a, b = before[step, point] - centre, after[step, point] - centre
            start, end = (a * normal).sum(1), (b * normal).sum(1)
            steep = (start * end < 0) & (np.abs(start - end) > 0.3 * np.linalg.norm(b - a, axis=1))
            hit = a[steep] + (b - a)[steep] * (start[steep] / (start - end)[steep])[:, None]
            near = np.linalg.norm(hit, axis=1) < 0.6 * self.cell
            crossing[step[steep][near] + 1, point[steep][near]] = True
        return np.logical_or.accumulate(crossing).mean(1)
