"""An asset as a tree of rigid bodies, with frames, inertia and joint settings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import boxes
from . import layout as ids
from .layout import Array, Layout, to_layout
from .mesh import Built, Collider, Shape, areas
from .types import Asset, Part, Physics

GRAVITY = 9.81
_FILLER_DENSITY, _POINT = 100.0, 0.05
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
    joint: int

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


def bodies_of(asset: Asset) -> list[Body]:
    """The bodies of a complete asset, parents first, without shapes."""
    return BodyTree(Built(asset)).bodies


class BodyTree:
    def __init__(self, built: Built) -> None:
        self.built, self.asset = built, built.asset
        self.physics = built.asset.physics or Physics()

    @cached_property
    def layout(self) -> Layout:
        return to_layout(self.asset)

    @cached_property
    def bodies(self) -> list[Body]:
        """Parents first."""
        layout, found = self.layout, dict[int, Body]()
        for i in layout.subtree(layout.root):
            part, joint = self.asset.parts[i], int(layout.joint[i])
            on_joint = layout.centre[i] if joint in (ids.FIXED, ids.PRISMATIC) else layout.origin[i]
            position = np.zeros(3) if part.parent is None else on_joint
            shape = self.built.shapes.get(part.name, Shape())
            shape = Shape(tuple(mesh for mesh in shape.meshes if areas(mesh.triangles).sum() > 1e-13), shape.colliders)
            found[i] = Body(part, i, found.get(int(layout.parent[i])), position, shape, layout.direction[i], joint)
        return list(found.values())

    @cached_property
    def inertias(self) -> dict[int, Inertia]:
        factor = float(np.mean(self.physics.mass or 1.0))
        return {body.index: _inertia(body.shape.colliders or (self._filler(body),), factor) for body in self.bodies}

    def _filler(self, body: Body) -> Collider:
        """What gives mass to a body without colliders. A frame, which has no meshes either, gets hardly any."""
        box = self.layout.box[body.index] if body.shape.meshes else self.layout.centre[[body.index] * 2]
        return Collider(boxes.grown(box, 1e-3 if body.shape.meshes else _POINT), _FILLER_DENSITY)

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
        friction *= turning or body.joint != ids.SCREW  # the thread holds a screw's slide
        return Drive(
            friction, 2 * inertia, max(4 * (load + friction), 20.0 if turning else 100.0), 3.0 if turning else 1.0
        )

    @property
    def surface_friction(self) -> float:
        return 0.6 * float(np.mean(self.physics.friction or 1.0))


def _inertia(colliders: tuple[Collider, ...], factor: float) -> Inertia:
    box = np.array([collider.box for collider in colliders])
    size, centres = box[:, 1] - box[:, 0], box.mean(1)
    round_ = np.array([[c.axis is not None and c.axis != axis for axis in range(3)] for c in colliders])
    masses = factor * np.array([c.density for c in colliders]) * size.prod(1) * np.where(round_.any(1), np.pi / 4, 1)
    centre = masses @ centres / masses.sum()
    arms = centres - centre
    second = np.diag(masses @ (size**2 / np.where(round_, 16, 12))) + (masses[:, None] * arms).T @ arms
    return Inertia(float(masses.sum()), centre, np.trace(second) * np.eye(3) - second)
