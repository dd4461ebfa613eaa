"""A UV map on which no two faces overlap, for lightmaps and atlases.

An island is a connected patch that faces one way along one axis, seen along that axis. All have one scale.
"""

from collections.abc import Sequence

import numpy as np

from .layout import Array
from .mesh import Mesh, area_vectors, distinct, triangles_of, welded
from .topology import pieces, shared_edges
from .uv import facing_axis, turning

GAP = 1 / 256  # of the map's side, between islands, unless there are too many for that
_ROOM_FOR_GAPS = 0.3  # of the side of an average island's cell
_GROWTH = 1.02  # of the map's side, from one try at packing to the next
_TOUCHING = 1e-7  # of the mesh's size: triangles that overlap by less only touch
_THINNEST = 1e-3  # of the map's side, for an island


def unwrapped(triangles: Array, polygons: Array | None = None) -> Array:
    """UVs (F, 3, 2) within the unit square. Triangles with one number in `polygons` stay together."""
    count = len(triangles)
    polygons = np.arange(count) if polygons is None else polygons.astype(np.int64)
    triangles = (triangles - triangles.min((0, 1))) / (float(np.ptp(triangles, axis=(0, 1)).max()) or 1.0)
    normals = np.stack([np.bincount(polygons, column) for column in area_vectors(triangles).T], 1)[polygons]
    axis = facing_axis(normals)
    backwards = normals[np.arange(count), axis] < 0
    plane = (axis[:, None] + np.where(backwards[:, None], [2, 1], [1, 2])) % 3
    flat, way = np.take_along_axis(triangles, plane[:, None], 2), 2 * axis + backwards
    first, second = (edges // 3 for edges in shared_edges(welded(triangles.reshape(-1, 3))[1].reshape(-1, 3)))
    alike, total = way[first] == way[second], int(polygons.max()) + 1
    island = pieces(total, polygons[first[alike]], polygons[second[alike]])[polygons]
    island = np.where(np.isin(polygons, polygons[_covering(flat, island)]), total + polygons, island)
    return _packed(flat, np.unique(island, return_inverse=True)[1])


def by_mesh(of_faces: Array, meshes: Sequence[Mesh]) -> list[Array]:
    return np.split(of_faces, np.cumsum([len(mesh.faces) for mesh in meshes])[:-1])


def lightmapped(meshes: Sequence[Mesh]) -> list[tuple[Mesh, Array]]:
    """The meshes of one part, each cut along the seams of a map that they share, with its vertices' places on that."""
    found = []
    for mesh, places in zip(meshes, by_mesh(unwrapped(triangles_of(meshes)), meshes), strict=True):
        corners, places = mesh.faces.ravel(), places.reshape(-1, 2)
        first, faces = distinct(np.column_stack([corners, np.round(places / _TOUCHING)]))
        rows = corners[first]
        cut = Mesh(mesh.vertices[rows], faces.reshape(-1, 3), mesh.normals[rows], mesh.uv[rows], mesh.material)
        found.append((cut, places[first]))
    return found


def _covering(flat: Array, island: Array) -> Array:
    """Which triangles must leave their islands, where those wind over themselves. It sweeps each from the left."""
    low, high = flat.min(1), flat.max(1) - _TOUCHING
    for bound in (low, high):
        bound[:, 0] += 2 * island
    order, found = np.argsort(low[:, 0]), np.zeros(len(flat), bool)
    low, high, flat, rows = low[order], high[order], flat[order], np.arange(len(flat))
    for distance in range(1, len(flat)):
        rows = rows[rows + distance < len(flat)]
        rows = rows[low[rows + distance, 0] < high[rows, 0]]
        if not len(rows):
            break
        near = rows[(low[rows + distance, 1] < high[rows, 1]) & (low[rows, 1] < high[rows + distance, 1])]
        a, b = flat[near], flat[near + distance]
        found[order[near[~(_is_clear_of(a, b) | _is_clear_of(b, a))] + distance]] = True
    return found


def _is_clear_of(triangles: Array, others: Array) -> Array:
    """Whether the other lies wholly beyond one of a triangle's edges. Triangles run anticlockwise."""
    edges = triangles[:, [1, 2, 0]] - triangles
    within = turning(edges[:, :, None], others[:, None] - triangles[:, :, None]).max(2)
    return (within <= _TOUCHING * np.abs(edges).sum(2)).any(1)


def _packed(flat: Array, island: Array) -> Array:
    """Islands are laid on their long sides, in rows, the tallest first."""
    order = np.argsort(island)
    starts = np.flatnonzero(np.diff(island[order], prepend=-1))
    low = np.minimum.reduceat(flat.min(1)[order], starts)
    size = np.maximum.reduceat(flat.max(1)[order], starts) - low
    flat, upright = flat - low[island, None], size[:, 1] > size[:, 0]
    turned = np.stack([flat[..., 1], size[island, :1] - flat[..., 0]], 2)
    flat, size = np.where(upright[island, None, None], turned, flat), np.sort(size)[:, ::-1]
    side = max(float(size.prod(1).sum()) ** 0.5, float(size.max()), _TOUCHING)
    widened = np.maximum(size, _THINNEST * side)
    flat = flat * (widened / np.maximum(size, _TOUCHING))[island, None]
    gap = min(GAP, _ROOM_FOR_GAPS / len(size) ** 0.5)
    while (corners := _in_rows(widened / side + gap)) is None:
        side *= _GROWTH
    return flat / side + corners[island, None] + gap / 2


def _in_rows(sizes: Array) -> Array | None:
    """The low corners of rectangles in the unit square, or None if they do not fit."""
    order = np.argsort(-sizes[:, 1], kind="stable")
    run, corners = np.concatenate([[0], np.cumsum(sizes[order, 0])]), np.empty_like(sizes)
    start, floor = 0, 0.0
    while start < len(order):
        end, height = int(np.searchsorted(run, run[start] + 1, "right")) - 1, sizes[order[start], 1]
        if end == start or floor + height > 1:
            return None
        corners[order[start:end], 0], corners[order[start:end], 1] = run[start:end] - run[start], floor
        start, floor = end, floor + height
    return corners
