"""What all writers share: the tree of rigid bodies, with frames, inertia, joint settings and safe names."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.faces import part_faces
from ..asset.kinematics import perpendicular
from ..asset.layout import Array, to_layout
from ..asset.mesh import Built, Collider, Material, Mesh, Shape, areas
from ..asset.types import Part, Physics

GRAVITY = 9.81
_HOLD = 25.0  # newtons: a hinge holds a light flap at any angle, and lets a heavy one sink


@dataclass
class Body:
    """A part's frame is parallel to the asset's, and lies on its joint."""

    part: Part
    index: int
    parent: "Body | None"
    position: Array
    shape: Shape
    direction: Array
    kind: int

    @property
    def offset(self) -> Array:
        """From the parent's frame."""
        return self.position - (self.parent.position if self.parent else 0)


@dataclass(frozen=True)
class Inertia:
    mass: float
    centre: Array  # in the asset's frame
    tensor: Array


@dataclass(frozen=True)
class Drive:
    """Joint settings in SI units. Friction holds a closed joint against gravity."""

    friction: float
    damping: float
    effort: float
    velocity: float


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


class Scene:
    """A built asset, ready for writers. They put meshes and textures in `side_files`."""

    def __init__(self, built: Built, folder: str) -> None:
        self.built, self.asset, self.folder = built, built.asset, folder
        self.physics = built.asset.physics or Physics()
        self.side_files: dict[str, bytes] = {}

    @cached_property
    def layout(self) -> ids.Layout:
        return to_layout(self.asset)

    @cached_property
    def bodies(self) -> list[Body]:
        """Parents first."""
        layout, found = self.layout, dict[int, Body]()
        for i in layout.subtree(layout.root):
            part, kind = self.asset.parts[i], int(layout.kind[i])
            position = (
                np.zeros(3)
                if part.parent is None
                else layout.centre[i]
                if kind in (ids.FIXED, ids.PRISMATIC)
                else layout.origin[i]
            )
            shape = self.built.shapes.get(part.name, Shape())
            shape = Shape(tuple(mesh for mesh in shape.meshes if areas(mesh.triangles).sum() > 1e-13), shape.colliders)
            found[i] = Body(part, i, found.get(int(layout.parent[i])), position, shape, layout.direction[i], kind)
        return list(found.values())

    def names(self, invalid: str, reserved: tuple[str, ...] = ()) -> Names:
        return Names([part.name for part in self.asset.parts], invalid, reserved)

    @cached_property
    def materials(self) -> list[Material]:
        return list(dict.fromkeys(mesh.material for body in self.bodies for mesh in body.shape.meshes))

    @cached_property
    def inertias(self) -> dict[int, Inertia]:
        factor = float(np.mean(self.physics.mass or 1.0))
        return {
            body.index: _inertia(
                body.shape.colliders or (Collider(boxes.grown(self.layout.box[body.index], 1e-3), 100),), factor
            )
            for body in self.bodies
        }

    def drive(self, body: Body, turning: bool) -> Drive:
        below = [self.inertias[i] for i in self.layout.subtree(body.index)]
        mass, axis = sum(each.mass for each in below), body.direction
        if turning:
            arms = [np.cross(axis, each.centre - body.position) for each in below]
            inertia = sum(
                each.mass * arm @ arm + axis @ each.tensor @ axis for each, arm in zip(below, arms, strict=True)
            )
            lean = GRAVITY * np.sum([each.mass * arm for each, arm in zip(below, arms, strict=True)], 0)
            when_closed, worst = abs(lean[2]), float(np.linalg.norm(lean) * np.hypot(axis[0], axis[1]))
            falls_open = lean[2] * np.nan_to_num(self.layout.travel[body.index]) <= 0
            load = max(min(worst, _HOLD * (inertia / mass) ** 0.5), 1.3 * when_closed * falls_open)
            drag = 0.01 * GRAVITY * (mass * inertia) ** 0.5
        else:
            inertia, load, drag = mass, GRAVITY * mass * abs(axis[2]), 0.04 * GRAVITY * mass
        friction = 1.15 * load + drag * float(np.mean(self.physics.friction or 1.0))
        friction *= turning or body.kind != ids.SCREW  # the thread holds a screw's slide
        return Drive(
            friction, 2 * inertia, max(4 * (load + friction), 20.0 if turning else 100.0), 3.0 if turning else 1.0
        )

    @property
    def surface_friction(self) -> float:
        return 0.6 * float(np.mean(self.physics.friction or 1.0))

    def grasp(self, body: Body) -> tuple[Array, Array] | None:
        """On a handle or knob, in its frame: a position, and axes with z as the approach and x along the grip."""
        if self.layout.label[body.index] not in (ids.HANDLE, ids.KNOB):
            return None
        normal, extent = self._faces[body.index].normal, self.layout.extent[body.index]
        along = np.eye(3)[(extent * (normal == 0)).argmax()]
        position = self.layout.centre[body.index] + normal * extent * 0.3 - body.position
        return position, np.stack([along, np.cross(-normal, along), -normal], 1)

    @cached_property
    def _faces(self) -> list:
        return part_faces(self.layout)

    def texture_file(self, data: bytes) -> str:
        """Store an image and return its name within the meshes folder."""
        name = f"{hashlib.sha256(data).hexdigest()[:12]}.{'png' if data.startswith(PNG) else 'jpg'}"
        self.side_files[f"{self.folder}/{name}"] = data
        return name

    def obj_file(self, body: Body, number: int) -> str:
        """Store one of a body's meshes, in its frame, and return the path."""
        from .obj import material_text, mesh_text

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


PNG = b"\x89PNG"


def _with_volume(mesh: Mesh) -> Mesh:
    """MuJoCo refuses flat meshes, so a sheet gets a back, a tenth of a millimetre behind it."""
    centred = mesh.vertices - mesh.vertices.mean(0)
    spread, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    if spread[0] > 1e-10 and len(centred) > 3:
        return mesh
    vertices = np.concatenate([mesh.vertices, mesh.vertices + 1e-4 * axes[:, 0]])
    faces = np.concatenate([mesh.faces, mesh.faces[:, ::-1] + len(centred)])
    return Mesh(vertices, faces, np.concatenate([mesh.normals, -mesh.normals]), np.tile(mesh.uv, (2, 1)), mesh.material)


def _inertia(colliders: tuple[Collider, ...], factor: float) -> Inertia:
    box = np.array([collider.box for collider in colliders])
    size, centres = box[:, 1] - box[:, 0], box.mean(1)
    round_ = np.array([[c.axis is not None and c.axis != axis for axis in range(3)] for c in colliders])
    masses = factor * np.array([c.density for c in colliders]) * size.prod(1) * np.where(round_.any(1), np.pi / 4, 1)
    centre = masses @ centres / masses.sum()
    arms = centres - centre
    second = np.diag(masses @ (size**2 / np.where(round_, 16, 12))) + (masses[:, None] * arms).T @ arms
    return Inertia(float(masses.sum()), centre, np.trace(second) * np.eye(3) - second)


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
