"""Which place on an old mesh each element of a new one takes its values from."""

from functools import cached_property
from typing import Any

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from mathutils.kdtree import KDTree

from cage.asset.layout import Array

from . import layers

_LIFT = 1e-4  # of the mesh's size: a face is sought from just above it, so that two that touch are told apart
_INSET = 0.002  # a corner is sought this far towards the middle of its face
_REACH = 0.03  # of its size: how much farther off a face may be that faces the right way
_ALIKE = 0.9  # the cosine between such faces
_FLAT = 1e-9


class Nearest:
    """Element for element if the meshes have one topology; otherwise by nearness, with both in the same bounds."""

    def __init__(self, old: Any, new: Any) -> None:
        self.old, self.new = old, new
        self.is_exact = (len(old.vertices), len(old.polygons)) == (len(new.vertices), len(new.polygons))
        self.is_exact = self.is_exact and np.array_equal(layers.corners(old), layers.corners(new))
        before, self._to = layers.points(old).astype(float), layers.points(new).astype(float)
        spans = np.ptp(before, axis=0)
        self.stretch = np.where(spans > _FLAT, np.ptp(self._to, axis=0) / np.maximum(spans, _FLAT), 1.0)
        self._from = (before - before.min(0)) * self.stretch + self._to.min(0)

    def carried(self, rows: Array, domain: str, unbounded: bool = False) -> Array:
        """The old mesh's values for the new one. `unbounded` ones, such as UVs, run on past a triangle's edge."""
        if domain == "EDGE":
            return rows[self._edges]
        if self.is_exact:
            return rows
        if domain == "FACE":
            return rows[layers.get(self.old.loop_triangles, "polygon_index", 1, np.int32)[self._under_faces, 0]]
        sources, shares = self._at_points if domain == "POINT" else self._by_face if unbounded else self._at_corners
        if rows.dtype.kind != "f":
            return rows[sources[np.arange(len(sources)), shares.argmax(1)]]
        if not unbounded:
            shares = shares.clip(0) / shares.clip(0).sum(1, keepdims=True)
        return (rows[sources] * shares[..., None]).sum(1)

    @cached_property
    def _triangles(self) -> Array:
        return layers.get(self.old.loop_triangles, "vertices", 3, np.int32)

    @cached_property
    def _tree(self) -> BVHTree:
        return BVHTree.FromPolygons(self._from.tolist(), self._triangles.tolist(), all_triangles=True)

    def _under(self, points: Array) -> tuple[Array, Array]:
        """The nearest triangles, and the nearest places on them."""
        found = [self._tree.find_nearest(point) for point in points.tolist()]
        return np.array([index for _, _, index, _ in found]), np.array([place for place, _, _, _ in found])

    @cached_property
    def _under_faces(self) -> Array:
        centres, normals = (layers.get(self.new.polygons, name, 3).tolist() for name in ("center", "normal"))
        size = float(np.ptp(self._to, axis=0).max())
        return np.array([self._facing(Vector(c), Vector(n), size) for c, n in zip(centres, normals, strict=True)])

    def _facing(self, centre: Vector, normal: Vector, size: float) -> int:
        """The nearest triangle that faces the same way, if one is near: a bevel beside a panel is no match for it."""
        point = centre + normal * _LIFT * size
        _, facing, index, distance = self._tree.find_nearest(point)
        if facing @ normal > _ALIKE:
            return int(index)
        near = self._tree.find_nearest_range(point, distance + _REACH * size)
        return int(min(((far, other) for _, way, other, far in near if way @ normal > _ALIKE), default=(0, index))[1])

    @cached_property
    def _at_points(self) -> tuple[Array, Array]:
        under, places = self._under(self._to)
        return self._triangles[under], self._shares(under, places)

    @cached_property
    def _at_corners(self) -> tuple[Array, Array]:
        points, centres = (
            self._to[layers.corners(self.new)],
            self._per_corner(layers.get(self.new.polygons, "center", 3)),
        )
        return self._on_corners(*self._under(points + _INSET * (centres - points)))

    @cached_property
    def _by_face(self) -> tuple[Array, Array]:
        """All corners of a face take from one triangle, so that no face straddles a seam."""
        return self._on_corners(self._per_corner(self._under_faces), self._to[layers.corners(self.new)])

    def _per_corner(self, of_faces: Array) -> Array:
        return np.repeat(of_faces, layers.get(self.new.polygons, "loop_total", 1, np.int32)[:, 0], 0)

    def _on_corners(self, under: Array, places: Array) -> tuple[Array, Array]:
        loops = layers.get(self.old.loop_triangles, "loops", 3, np.int32)
        return loops[under], self._shares(under, places)

    def _shares(self, under: Array, points: Array) -> Array:
        """Barycentric coordinates."""
        triangles = self._from[self._triangles[under]]
        along = ((points - triangles[:, 0])[:, None] @ np.linalg.pinv(triangles[:, 1:] - triangles[:, :1]))[:, 0]
        return np.concatenate([1 - along.sum(1, keepdims=True), along], 1)

    @cached_property
    def _edges(self) -> Array:
        before, after = (layers.get(data.edges, "vertices", 2, np.int32) for data in (self.old, self.new))
        if self.is_exact and np.array_equal(before, after):
            return np.arange(len(after))
        tree = KDTree(len(before))
        for index, middle in enumerate(self._from[before].mean(1).tolist()):
            tree.insert(middle, index)
        tree.balance()
        return np.array([tree.find(middle)[1] for middle in self._to[after].mean(1).tolist()])
