"""What all writers share: safe names, grasp frames, and the files of meshes and textures."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from ..asset import layout as ids
from ..asset.bodies import Body, BodyTree
from ..asset.kinematics import leaders, perpendicular
from ..asset.layout import Array
from ..asset.mesh import Built, Collider, Material, Mesh
from ..asset.pixels import PNG
from ..asset.unwrap import lightmapped
from ..asset.uv import with_uv_area
from ..catalog.kinds import structure_of
from ..catalog.labels import GRASPED, label_of
from ..catalog.structure import Structure


class Names:
    """Distinct names that a format accepts. Parts keep their own wherever it can take them."""

    def __init__(self, parts: list[str], invalid: str, reserved: tuple[str, ...] = ()) -> None:
        self._invalid, self._taken = re.compile(invalid), set(reserved)
        valid = {name for name in parts if not self._invalid.search(name) and name not in self._taken}
        self._taken |= valid
        self.parts = [name if name in valid else self.fresh(name) for name in parts]

    def fresh(self, wanted: str) -> str:
        if self._invalid.search(wanted):
            plain = "".join(c for c in unicodedata.normalize("NFKD", wanted) if not unicodedata.combining(c))
            wanted = self._invalid.sub("_", plain)
        name, number = wanted, 0
        while name in self._taken:
            number += 1
            name = f"{wanted}_{number}"
        self._taken.add(name)
        return name


class Scene(BodyTree):
    """A built asset, ready for writers. They put meshes and textures in `side_files`."""

    def __init__(self, built: Built, folder: str, lightmap: bool = False) -> None:
        super().__init__(built)
        self.folder, self._lightmap = folder, lightmap
        self.side_files: dict[str, bytes] = {}
        self._visuals: dict[int, Sequence[tuple[Mesh, Array | None]]] = {}

    def visuals(self, body: Body) -> Sequence[tuple[Mesh, Array | None]]:
        """A body's meshes with UV area on every face, each with its lightmap UVs if those are wanted."""
        if body.index not in self._visuals:
            meshes = [with_uv_area(mesh) for mesh in body.shape.meshes]
            plain = [(mesh, None) for mesh in meshes]
            self._visuals[body.index] = lightmapped(meshes) if self._lightmap and meshes else plain
        return self._visuals[body.index]

    def names(self, invalid: str, reserved: tuple[str, ...] = ()) -> Names:
        return Names([part.name for part in self.asset.parts], invalid, reserved)

    @cached_property
    def materials(self) -> list[Material]:
        return list(dict.fromkeys(mesh.material for body in self.bodies for mesh in body.shape.meshes))

    def grasp(self, body: Body) -> tuple[Array, Array] | None:
        """On a handle or knob, in its frame: a position, and axes with z as the approach and x along the grip."""
        if label_of(body.part.label).role not in GRASPED:
            return None
        normal, extent = self._structure.members[body.index].face.normal, self.layout.extent[body.index]
        along = np.eye(3)[(extent * (normal == 0)).argmax()]
        position = self.layout.centre[body.index] + normal * extent * 0.3 - body.position
        return position, np.stack([along, np.cross(-normal, along), -normal], 1)

    @cached_property
    def _structure(self) -> Structure:
        return structure_of(self.layout)

    def coupling(self, body: Body, radians: bool = True) -> tuple[int, float]:
        """The body whose control moves this one, which may be itself, and the ratio of their values."""
        leader, ratio = (values[body.index] for values in self._leaders)
        if radians:
            own, theirs = np.where(ids.slides(self.layout.joint[[body.index, leader]]), 1.0, np.pi / 180)
            ratio *= own / theirs
        return int(leader), float(ratio)

    @cached_property
    def _leaders(self) -> tuple[Array, Array]:
        return leaders(self.layout)

    def texture_file(self, data: bytes) -> str:
        """Store an image and return its name within the meshes folder."""
        name = _image_name(data)
        self.side_files[f"{self.folder}/{name}"] = data
        return name

    def obj_file(self, body: Body, number: int) -> str:
        """Store one of a body's meshes, in its frame, and return the path."""
        from .obj_text import material_text, mesh_text

        stem, mesh = f"part{body.index}_{number}", body.shape.meshes[number]
        path = f"{self.folder}/{stem}.obj"
        if path not in self.side_files:
            look = f"material{self.materials.index(mesh.material)}"
            texture = mesh.material.texture
            self.side_files[f"{self.folder}/{look}.mtl"] = material_text(
                look, mesh.material, texture and self.texture_file(texture)
            )
            self.side_files[path] = mesh_text(_with_volume(mesh), body.position, look)
        return path


@lru_cache(64)
def _image_name(data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()[:12]}.{'png' if data.startswith(PNG) else 'jpg'}"


def _with_volume(mesh: Mesh) -> Mesh:
    """MuJoCo refuses flat meshes, so a sheet gets a back, a tenth of a millimetre behind it."""
    centred = mesh.vertices - mesh.vertices.mean(0)
    spread, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    if spread[0] > 1e-10 and len(centred) > 3:
        return mesh
    vertices = np.concatenate([mesh.vertices, mesh.vertices + 1e-4 * axes[:, 0]])
    faces = np.concatenate([mesh.faces, mesh.faces[:, ::-1] + len(centred)])
    return Mesh(vertices, faces, np.concatenate([mesh.normals, -mesh.normals]), np.tile(mesh.uv, (2, 1)), mesh.material)


def quaternion(rotation: Array) -> Array:
    """A rotation matrix as (w, x, y, z)."""
    (a, b, c), (d, e, f), (g, h, i) = rotation
    rows = np.array([
        [1 + a + e + i, h - f, c - g, d - b], [h - f, 1 + a - e - i, b + d, c + g],
        [c - g, b + d, 1 - a + e - i, f + h], [d - b, c + g, f + h, 1 - a - e + i],
    ])  # fmt: skip
    return ids.unit(rows[rows.diagonal().argmax()])


def cylinder(collider: Collider) -> tuple[float, float, Array]:
    """Radius, length, and the rotation that takes z to its axis."""
    size = collider.box[1] - collider.box[0]
    return (
        float(np.delete(size, collider.axis or 0).min() / 2),
        float(size[collider.axis]),
        perpendicular(np.eye(3)[collider.axis]),
    )


def numbers(*values: float | Array) -> str:
    """Numbers apart by spaces."""
    return " ".join(f"{value + 0.0:.9g}" for group in values for value in np.ravel(group).tolist())
