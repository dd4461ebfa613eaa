"""Triangle meshes, materials and colliders. All lie in the asset's frame, in the closed pose."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from . import boxes
from .layout import Array, unit
from .types import Asset


@dataclass(frozen=True)
class Material:
    """PBR values in linear colour. `maps` pairs glTF's names of textures with PNG or JPEG bytes."""

    name: str
    colour: tuple[float, ...] = (0.6, 0.6, 0.6, 1.0)
    metallic: float = 0.0
    roughness: float = 0.5
    density: float = 650.0
    maps: tuple[tuple[str, bytes], ...] = ()
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    slot: str = ""

    @property
    def texture(self) -> bytes | None:
        return dict(self.maps).get("baseColorTexture")


@dataclass(frozen=True)
class Mesh:
    """Triangles of one material. The origin of `uv` is at the bottom left."""

    vertices: Array
    faces: Array
    normals: Array
    uv: Array
    material: Material

    @property
    def triangles(self) -> Array:
        return self.vertices[self.faces]

    def transformed(self, matrix: Array, offset: Array | float = 0.0) -> "Mesh":
        """Under a 3x3 matrix, which may mirror, and then an offset."""
        faces = self.faces[:, ::-1] if np.linalg.det(matrix) < 0 else self.faces
        return replace(
            self,
            vertices=self.vertices @ matrix.T + offset,
            faces=faces,
            normals=unit(self.normals @ np.linalg.inv(matrix)),
        )

    def posed(self, pose: Array) -> "Mesh":
        return self.transformed(pose[:3, :3], pose[:3, 3])

    def subset(self, rows: Array) -> "Mesh":
        """Some of the faces, without the vertices that they do not use."""
        used, faces = np.unique(self.faces[rows], return_inverse=True)
        return Mesh(self.vertices[used], faces.reshape(-1, 3), self.normals[used], self.uv[used], self.material)


@dataclass(frozen=True)
class Collider:
    """A box, or with `axis` the cylinder inside that box."""

    box: Array
    density: float
    axis: int | None = None


@dataclass(frozen=True)
class Shape:
    """What one part looks like and collides as."""

    meshes: tuple[Mesh, ...] = ()
    colliders: tuple[Collider, ...] = ()


@dataclass(frozen=True)
class Built:
    """An asset with a shape for each part's name."""

    asset: Asset
    shapes: dict[str, Shape] = field(default_factory=dict)


def extent_of(meshes: Iterable[Mesh]) -> Array:
    """The box around meshes."""
    return boxes.around(np.concatenate([mesh.vertices for mesh in meshes]))


def triangles_of(meshes: Iterable[Mesh]) -> Array:
    return np.concatenate([np.zeros((0, 3, 3)), *(mesh.triangles for mesh in meshes)])


def area_vectors(triangles: Array) -> Array:
    """Normals whose length is the triangle's area."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2


def areas(triangles: Array) -> Array:
    return np.linalg.norm(area_vectors(triangles), axis=1)


def surface_points(triangles: Array, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Points spread evenly over triangles, and the normals there."""
    total = np.cumsum(areas(triangles) + 1e-300)
    chosen = triangles[np.searchsorted(total, (np.arange(count) + rng.random(count)) / count * total[-1] * (1 - 1e-12))]
    return (chosen * rng.dirichlet([1, 1, 1], count)[..., None]).sum(1), unit(area_vectors(chosen))


def merged(meshes: Sequence[Mesh]) -> tuple[Mesh, ...]:
    """One mesh for each material."""
    groups: dict[Material, list[Mesh]] = {}
    for mesh in meshes:
        if len(mesh.faces):
            groups.setdefault(mesh.material, []).append(mesh)
    result = []
    for material, group in groups.items():
        starts = np.cumsum([0, *(len(mesh.vertices) for mesh in group)])
        faces = np.concatenate([mesh.faces + start for mesh, start in zip(group, starts, strict=False)])
        vertices, normals, uv = (
            np.concatenate([getattr(mesh, name) for mesh in group]) for name in ("vertices", "normals", "uv")
        )
        result.append(Mesh(vertices, faces, normals, uv, material))
    return tuple(result)


def distinct(rows: Array) -> tuple[Array, Array]:
    """For rows of whole numbers: the first index of each distinct row, and each row's rank among those."""
    rows = np.ascontiguousarray(rows, np.int64)
    _, first, inverse = np.unique(rows.view(f"V{8 * rows.shape[1]}")[:, 0], return_index=True, return_inverse=True)
    return first, inverse


def welded(points: Array, step: float = 1e-6) -> tuple[Array, Array]:
    """`distinct` for points, which count as one within `step`."""
    return distinct(np.round(points / step))


def from_corners(triangles: Array, normals: Array, uv: Array, material: Material) -> Mesh:
    """A mesh from values at each corner, (F, 3, ...), in which equal corners share a vertex."""
    vertices, normals, uv = triangles.reshape(-1, 3), normals.reshape(-1, 3), uv.reshape(-1, 2)
    step = 1e-7 * max(float(np.abs(vertices).max(initial=0)), 1e-9)
    first, faces = distinct(np.round(np.concatenate([vertices / step, normals * 1e3, uv * 1e5], 1)))
    return Mesh(vertices[first], faces.reshape(-1, 3), normals[first], uv[first], material)
