"""Resizing, warping and cutting meshes that were made for another object."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ...asset import boxes
from ...asset.layout import Array, unit
from ...asset.mesh import Mesh, extent_of

Knots = tuple[Array, Array]  # rising coordinates, and where they go


def warped(meshes: Sequence[Mesh], knots: Sequence[Knots]) -> list[Mesh]:
    """Map each axis piecewise linearly. Normals follow the local stretch."""
    result = []
    for mesh in meshes:
        vertices, above, below = (
            np.stack([np.interp(mesh.vertices[:, axis] + step, *knots[axis]) for axis in range(3)], 1)
            for step in (0, 1e-4, -1e-4)
        )
        at_end = np.stack(
            [
                ~((own > old[0] + 1e-4) & (own < old[-1] - 1e-4))
                for own, (old, _) in zip(mesh.vertices.T, knots, strict=True)
            ],
            1,
        )
        stretch = (above - below) / np.where(at_end, 1e-4, 2e-4)
        result.append(
            replace(mesh, vertices=vertices, normals=unit(mesh.normals / np.where(stretch > 1e-3, stretch, 1)))
        )
    return result


def resized(meshes: Sequence[Mesh], box: Array, borders: Iterable[float]) -> list[Mesh]:
    """Fill a box by stretching only the middle: a border on each axis, such as a door's frame, keeps its width."""
    old, knots = extent_of(meshes), []
    for axis, border in enumerate(borders):
        if old[1, axis] - old[0, axis] < 1e-6:
            knots.append((old[:1, axis], box[:1, axis]))
            continue
        kept = np.array([0, 1, -1, 0]) * min(
            border, 0.35 * (old[1, axis] - old[0, axis]), 0.35 * (box[1, axis] - box[0, axis])
        )
        knots.append((np.repeat(old[:, axis], 2) + kept, np.repeat(box[:, axis], 2) + kept))
    return warped(meshes, knots)


def corner_values(mesh: Mesh) -> Array:
    """Position, normal and UV at each corner, (F, 3, 8)."""
    return np.concatenate([mesh.vertices, mesh.normals, mesh.uv], 1)[mesh.faces]


def with_corners(mesh: Mesh, kept: Array, corners: Array) -> Mesh:
    """The mesh's faces `kept`, and more faces given by `corner_values`."""
    old, new = mesh.subset(kept), corners.reshape(-1, 8)
    faces = np.concatenate([old.faces, len(old.vertices) + np.arange(len(new)).reshape(-1, 3)])
    vertices, normals, uv = (
        np.concatenate(pair)
        for pair in ((old.vertices, new[:, :3]), (old.normals, unit(new[:, 3:6])), (old.uv, new[:, 6:]))
    )
    return Mesh(vertices, faces, normals, uv, mesh.material)


def split(corners: Array, axis: int, position: float) -> tuple[Array, Array]:
    """Triangles cut at a plane: those below it, and those above."""
    above = corners[:, :, axis] > position
    if above.all() or not above.any():
        return (corners[:0], corners) if above.any() else (corners, corners[:0])
    count = above.sum(1)
    sides = [[corners[count == 0]], [corners[count == 3]]]
    for lone in (0, 1):  # the side on which one corner lies alone
        rows = count == 2 - lone
        order = ((above[rows] == lone).argmax(1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(corners[rows], order[..., None], 1).swapaxes(0, 1)
        ab, ac = (a + (p - a) * ((position - a[:, axis]) / (p[:, axis] - a[:, axis]))[:, None] for p in (b, c))
        sides[lone].append(np.stack([a, ab, ac], 1))
        sides[1 - lone] += [np.stack([ab, b, c], 1), np.stack([ab, c, ac], 1)]
    return np.concatenate(sides[0]), np.concatenate(sides[1])


def nudged_out(mesh: Mesh, holes: Array, reach: float) -> Mesh:
    """Move vertices that lie just inside a hole onto its nearest wall, which keeps a panel's edge closed."""
    vertices = mesh.vertices.copy()
    for hole in holes:
        rows = np.flatnonzero(((vertices > hole[0]) & (vertices < hole[1])).all(1))
        depth = np.abs(vertices[rows, None] - hole).reshape(-1, 6)
        rows, wall = rows[depth.min(1) < reach], depth.argmin(1)[depth.min(1) < reach]
        vertices[rows, wall % 3] = hole.ravel()[wall]
    return replace(mesh, vertices=vertices)


def cut_away(mesh: Mesh, holes: Array) -> Mesh:
    """The mesh less all that lies inside the holes."""

    def touching(corners: Array, hole: Array) -> Array:
        return ((corners[..., :3].max(1) > hole[0]) & (corners[..., :3].min(1) < hole[1])).all(1)

    holes = boxes.grown(holes, -1e-5)
    if len(mesh.faces):
        holes = holes[boxes.meet(holes, boxes.grown(boxes.around(mesh.vertices), 1e-9))]
    if not len(mesh.faces) or not len(holes):
        return mesh
    corners, whole = corner_values(mesh), np.ones(len(mesh.faces), bool)
    low, high = corners[..., :3].min(1), corners[..., :3].max(1)
    for hole in holes:
        whole &= ~((high > hole[0]) & (low < hole[1])).all(1)
    corners = corners[~whole]
    for hole in holes:
        hit = touching(corners, hole)
        inside, pieces = corners[hit], [corners[~hit]]
        for side, axis in np.ndindex(2, 3):
            if len(inside):
                halves = split(inside, axis, hole[side, axis])
                pieces.append(halves[side])
                inside = halves[1 - side]
        corners = np.concatenate(pieces)
    return with_corners(mesh, whole, corners)
