"""Splitting one fused mesh into parts."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..asset import boxes
from ..asset.layout import Array
from ..asset.mesh import Mesh, triangles_of, welded
from ..errors import CageError
from .pieces import sampled

_MOST_PIECES = 1500
_ADVICE = "split the doors, drawers and body into separate objects"


def _components(first: Array, second: Array, count: int) -> Array:
    return connected_components(
        sparse.coo_matrix((np.ones(len(first), bool), (first, second)), (count, count)), directed=False
    )[1]


def split_loose(meshes: Sequence[Mesh]) -> list[tuple[Mesh, ...]]:
    """Connected pieces, the body first. Pieces that touch, such as the boards of a drawer, stay together."""
    triangles = triangles_of(meshes)
    diagonal = float(np.linalg.norm(np.ptp(triangles.reshape(-1, 3), axis=0)))
    first, corners = welded(triangles.reshape(-1, 3), 1e-6 * diagonal)
    faces = corners.reshape(-1, 3)
    piece = np.unique(
        _components(faces[:, :2].ravel(), faces[:, 1:].ravel(), len(first))[faces[:, 0]], return_inverse=True
    )[1]
    if piece.max() >= _MOST_PIECES:
        raise CageError(f"is one mesh of over {_MOST_PIECES} loose pieces; {_ADVICE}")
    found = [sampled(triangles[piece == k], 50, np.random.default_rng(0)) for k in range(piece.max() + 1)]
    box, pose = np.array([each.own_box for each in found]), np.tile(np.eye(4), (len(found), 1, 1))
    pose[:, :3, :3] = [each.axes for each in found]
    body, upright = int(boxes.volume(box).argmax()), np.array([each.box for each in found])
    a, b = np.nonzero(np.triu(boxes.meet(upright[:, None], upright, -1e-3 * diagonal), 1))
    depth = boxes.penetration(box[a], pose[a], box[b], pose[b]) / (2e-4 * diagonal)
    square = np.array([each.tilt[0] == found[body].tilt[0] for each in found])
    # Moving parts reach into the body's box or keep clear of it; a top or a leg just touches it.
    touch = np.where((a == body) | (b == body), (np.abs(depth) < 1) & square[a] & square[b], depth > -1)
    group = _components(a[touch], b[touch], len(found))
    if len(set(group)) < 2 or boxes.volume(box[body]) < 0.15 * boxes.volume(boxes.around(triangles)):
        raise CageError(f"is one fused mesh whose parts cannot be told apart; {_ADVICE}")
    ends = np.cumsum([len(mesh.faces) for mesh in meshes])
    owners = np.split(group[piece], ends[:-1])
    order = sorted(set(group.tolist()), key=lambda k: k != group[body])
    return [
        tuple(mesh.subset(own == k) for mesh, own in zip(meshes, owners, strict=True) if (own == k).any())
        for k in order
    ]
