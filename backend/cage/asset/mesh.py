"""Triangle meshes, materials and colliders. All lie in the asset's frame, in the closed pose."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from . import boxes
from .layout import Array, unit
from .types import Asset

COLOUR_MAP, ROUGHNESS_MAP, NORMAL_MAP = "baseColorTexture", "metallicRoughnessTexture", "normalTexture"
OCCLUSION_MAP, EMISSION_MAP = "occlusionTexture", "emissiveTexture"
GLASS_IOR = 1.5
_LEAST_OPACITY = 0.05  # so that a simulator shows even the clearest pane


@dataclass(frozen=True)
class Material:
    """PBR values in linear colour. `maps` pairs glTF's names of textures with PNG or JPEG bytes.

    As in glTF, the values scale the textures, and roughness is in the green of its map and metal in the blue.
    """

    name: str
    colour: tuple[float, ...] = (0.6, 0.6, 0.6, 1.0)
    metallic: float = 0.0
    roughness: float = 0.5
    density: float = 650.0
    maps: tuple[tuple[str, bytes], ...] = ()
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    slot: str = ""
    glass: bool = False  # light passes through it; its alpha is for programs that cannot show that
    cutout: bool = False  # it has holes where its texture's alpha is under a half
    tiles: bool = False  # its maps suit any mesh whose UVs are in metres
    swatch: tuple[float, ...] = ()  # its mean colour with its texture, if that is known

    @property
    def texture(self) -> bytes | None:
        return dict(self.maps).get(COLOUR_MAP)

    @property
    def has_fitted_maps(self) -> bool:
        """Whether its maps were made for one mesh's UVs."""
        return bool(self.maps) and not self.tiles

    @property
    def base_colour(self) -> tuple[float, ...]:
        """For a renderer that has glass: of that, the colour of white seen through it."""
        *rgb, alpha = self.colour
        return (*(round(1 - alpha + alpha * value, 4) for value in rgb), 1.0) if self.glass else self.colour

    def as_glass(self) -> "Material":
        """The glass whose `base_colour` is this material's colour."""
        rgb = self.colour[:3]
        alpha = max(1 - min(rgb), _LEAST_OPACITY)
        return replace(self, colour=(*(max(value - 1 + alpha, 0.0) / alpha for value in rgb), alpha), glass=True)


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


def cross(first: Array, second: Array) -> Array:
    """Of two equally long rows of vectors. It is several times as fast as numpy's on small meshes."""
    (a, b, c), (x, y, z), result = first.T, second.T, np.empty(first.shape)
    result.T[0], result.T[1], result.T[2] = b * z - c * y, c * x - a * z, a * y - b * x
    return result


def area_vectors(triangles: Array) -> Array:
    """Normals whose length is the triangle's area."""
    return cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2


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
