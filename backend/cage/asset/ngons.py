"""Triangles joined into quads and n-gons where they lie flat. `formats.polygons` goes the other way."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .layout import Array, unit
from .mesh import cross, welded
from .topology import pieces, shared_edges
from .uv import dot, sides

_STEP, _WELD = 1e-8, 10  # a shape is rounded to this share of its size, and welded within so many such steps
_NORMAL_STEPS = 1e5
_COPLANAR = 1 - 1e-7  # the cosine between two faces
_UNBENT = 1 - 1e-4  # that between a face and the normals of its corners
_LEAST_TURN = 1e-3  # the sine of the bend at a quad's corner
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # scatters vertices' numbers, so that only equal sets have equal sums
_ROUNDS = 3  # of pairing triangles
_NEXT, _PREVIOUS = np.array([1, 1, -2]), np.array([2, -1, -1])  # from an edge to the others of its triangle


class Polygons(NamedTuple):
    """A welded mesh, in terms of the triangles that it was made from. Its arrays are shared: do not change them."""

    vertices: Array  # for each of its vertices, one of theirs
    corners: Array  # for each polygon's corners in turn, its own vertex
    loops: Array  # and the index into `faces.ravel()`
    starts: Array  # where in those each polygon starts


def polygons_of(vertices: Array, faces: Array, normals: Array, loose: Array) -> Polygons:
    """Only triangles that share vertices are joined, so seams and creases stay.

    A flat patch without holes becomes one polygon if its faces are `loose`: if their UVs would survive being cut
    another way. Other triangles pair up. Equal shapes, such as a chest's drawers, are worked out once.
    """
    vertices = vertices - vertices.min(0)
    steps = np.rint(vertices / (_STEP * float(vertices.max()) or 1.0)).astype(np.int32)
    directions = np.rint(normals * _NORMAL_STEPS).astype(np.int32)
    return _polygons(steps.tobytes(), faces.astype(np.int32).tobytes(), directions.tobytes(), loose.tobytes())


@lru_cache(32)
def _polygons(steps: bytes, triangles: bytes, directions: bytes, loose: bytes) -> Polygons:
    vertices, faces, normals = (np.frombuffer(rows, np.int32).reshape(-1, 3) for rows in (steps, triangles, directions))
    first, spot = welded(vertices, _WELD)
    rows = np.flatnonzero(_are_proper(spot[faces]))
    loops = starts = rows
    if len(rows):
        given = vertices.astype(float), faces[rows].astype(np.int64), normals / _NORMAL_STEPS
        loops, starts = _joined(*given, spot, np.frombuffer(loose, bool)[rows])
        loops = 3 * rows[loops // 3] + loops % 3
        loops, starts = _without_repeats(loops, starts, spot[faces.ravel()[loops]])
    corners = spot[faces.ravel()[loops]]
    used = np.bincount(corners, minlength=len(first)) > 0
    return Polygons(first[used], (np.cumsum(used) - 1)[corners], loops, starts)


def left_as_triangles(vertices: Array, faces: Array) -> Polygons:
    """Only welded."""
    first, spot = welded(vertices, _STEP * _WELD * float(np.ptp(vertices, axis=0).max()))
    loops = np.flatnonzero(np.repeat(_are_proper(spot[faces]), 3))
    return Polygons(first, spot[faces.ravel()[loops]], loops, np.arange(0, len(loops), 3))


def _without_repeats(loops: Array, starts: Array, corners: Array) -> tuple[Array, Array]:
    """Solids that touch may each have a polygon on the same vertices, of which Blender allows only one."""
    counts, mixed = np.diff(starts, append=len(loops)), (corners.astype(np.uint64) + np.uint64(1)) * _MIXER
    kept = np.zeros(len(starts), bool)
    kept[np.unique(np.add.reduceat((mixed ^ mixed >> np.uint64(32)) * _MIXER, starts), return_index=True)[1]] = True
    return loops[np.repeat(kept, counts)], np.cumsum(counts[kept]) - counts[kept]


def _are_proper(faces: Array) -> Array:
    a, b, c = faces.T
    return (a != b) & (b != c) & (c != a)


def _joined(vertices: Array, faces: Array, normals: Array, spot: Array, loose: Array) -> tuple[Array, Array]:
    """`loops` and `starts`. `spot` numbers the vertices' places, of which a polygon may visit each only once."""
    corner, count = faces.ravel(), len(faces)
    facing = unit(cross(*sides(vertices, faces)))
    first, second = shared_edges(faces)
    level = dot(facing.take(first // 3, 0), facing.take(second // 3, 0)) > _COPLANAR
    first, second = first[level], second[level]
    flat = loose & (np.einsum("ijk,ik->ji", normals.take(faces, 0), facing) > _UNBENT).all(0)
    inner = flat[first // 3] & flat[second // 3]
    owner = pieces(count, first[inner] // 3, second[inner] // 3)
    whole = _are_discs(owner, first[inner], second[inner], corner, spot)[owner]
    inner &= whole[first // 3]
    alone = ~whole | (np.bincount(owner, minlength=count)[owner] == 1)
    free = np.flatnonzero(alone[first // 3] & alone[second // 3])
    paired = free[_pairs(vertices, corner, facing, first[free], second[free])]
    owner = np.where(whole, owner, np.arange(count))
    owner[first[paired] // 3] = owner[second[paired] // 3] = np.minimum(first[paired], second[paired]) // 3
    inner[paired] = True
    return _outlines(owner, corner, _border(count, first[inner], second[inner]))


def _after(edges: Array) -> Array:
    return edges + _NEXT[edges % 3]


def _border(count: int, first: Array, second: Array) -> Array:
    outer = np.ones(3 * count, bool)
    outer[first] = outer[second] = False
    return np.flatnonzero(outer)


def _are_discs(owner: Array, first: Array, second: Array, corner: Array, spot: Array) -> Array:
    """By patch: whether it has one border, which never touches itself. A disc has V - E + F = 1."""
    count, border = len(owner), _border(len(owner), first, second)
    used = np.unique(np.repeat(owner, 3) << 32 | corner) >> 32
    edges = np.bincount(owner[np.concatenate([border, first]) // 3], minlength=count)
    discs = np.bincount(used, minlength=count) - edges + np.bincount(owner, minlength=count) == 1
    visits = np.sort(owner[border // 3] << 32 | spot[corner[border]])
    discs[visits[1:][visits[1:] == visits[:-1]] >> 32] = False
    return discs


def _pairs(vertices: Array, corner: Array, facing: Array, first: Array, second: Array) -> Array:
    """Which of these edges to dissolve: at most one of each triangle, the longest that leaves a convex quad."""
    start, end, left, right = (
        vertices.take(corner[edges], 0)
        for edges in (first, second, first + _PREVIOUS[first % 3], second + _PREVIOUS[second % 3])
    )
    across, normal = end - start, facing.take(first // 3, 0)
    aside = cross(unit(left - right), normal)
    least = _LEAST_TURN * (length := np.sqrt(dot(across, across)))
    rows = np.flatnonzero((dot(end - left, aside) > least) & (dot(left - start, aside) > least))
    rows, chosen = rows[np.argsort(length[rows].astype(np.float32), kind="stable")], np.zeros(len(first), bool)
    taken, best = np.zeros(len(facing), bool), np.zeros(len(facing), np.int64)
    for _ in range(_ROUNDS):
        ends = np.stack([first[rows], second[rows]], 1) // 3
        best[ends.ravel()] = np.repeat(rows, 2)
        mutual = (best[ends] == rows[:, None]).all(1)
        chosen[rows[mutual]] = taken[ends[mutual]] = True
        if not len(rows := rows[~taken[ends].any(1)]):
            break
    return chosen


def _outlines(owner: Array, corner: Array, border: Array) -> tuple[Array, Array]:
    """Puts each polygon's border in order, by doubling steps along it until they reach its first edge."""
    border = border[np.argsort(owner[border // 3], kind="stable")]
    polygon = owner[border // 3]
    leads = np.diff(polygon, prepend=-1) > 0
    starts, number = np.flatnonzero(leads), np.cumsum(leads) - 1
    before = np.empty(len(border), np.int64)
    before[np.argsort(polygon << 32 | corner[border])] = np.argsort(polygon << 32 | corner[_after(border)])
    before[starts], place = starts, (~leads).astype(np.int64)
    for _ in range(int(np.diff(starts, append=len(border)).max() - 1).bit_length()):
        place, before = place + place[before], before[before]
    ordered = np.empty_like(border)
    ordered[starts[number] + place] = border
    return ordered, starts
