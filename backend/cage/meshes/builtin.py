"""Building the catalogue's designs for the parts of a layout."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..asset import boxes
from ..asset.boxes import along
from ..asset.faces import ACROSS, FRONT, INWARD, UP, Face
from ..asset.layout import FIXED, PRISMATIC, REVOLUTE, Array
from ..asset.mesh import Collider, Mesh, Shape, triangles_of
from ..catalog.designs import BLOCK, fittings, fronts
from ..catalog.designs.controls import BUTTONS
from ..catalog.designs.interiors import INTERIORS
from ..catalog.designs.pedals import PEDALS
from ..catalog.kit import NO_BOXES, Kit, Look
from ..catalog.labels import FRONTS, GRASPED, Role
from ..catalog.mechanism import Member
from ..catalog.mechanisms.caster import tyre
from ..catalog.structure import Structure
from ..catalog.survey import pulls
from .solids import shape_of

_LEAST_PROUD, _SPIN_GAP = 0.002, 0.0003  # of a fitting on its parent
_DEEPEST_PANEL = 0.03  # that a fitting reaches down to
_BESIDE_CUTOUT, _THICKEST_PIERCED, _POCKET = 0.005, 0.026, 0.02
_AROUND_CUTOUT = np.array([5e-5, _SPIN_GAP, 5e-5])
_BEVEL_SHARE = 0.3  # of a door's width, over which its free edge is drawn in
_SPOTS = np.array([(x, 0, z) for x in np.linspace(0, 1, 4) for z in np.linspace(0, 1, 4)])  # on a fitting's foot


def mounted_box(member: Member) -> Array:
    """A fitting's box, less what lies sunk in its parent."""
    box, surface = member.seen(), member.seen(member.parent)[0, INWARD]
    if member.on_carcass or box[1, INWARD] <= surface:
        return box
    return along(
        box, INWARD, min(box[0, INWARD], surface - _LEAST_PROUD), surface - _SPIN_GAP * (member.joint != FIXED)
    )


def _turning(a: Array, b: Array) -> Array:
    """The inward part of a cross product."""
    return a[..., UP] * b[..., ACROSS] - a[..., ACROSS] * b[..., UP]


def seat_on(member: Member, parent: Sequence[Mesh]) -> fittings.Seat:
    """Finds the parent's visible surface under a fixed fitting."""
    end = mounted_box(member)[1, INWARD]
    if member.joint != FIXED or not parent:
        return lambda _: end
    triangles = triangles_of(parent) @ member.face.frame.T
    extents = np.stack([triangles.min(1), triangles.max(1)], 1)

    def seat(foot: Array) -> float:
        near = triangles[boxes.meet(extents, along(foot, INWARD, end - _LEAST_PROUD, end + _DEEPEST_PANEL), -1e-9)]
        a, b, c = (near[:, corner, None] for corner in range(3))
        spots = foot[0] + _SPOTS * (foot[1] - foot[0])
        weights = np.array([_turning(p - spots, q - spots) for p, q in ((b, c), (c, a), (a, b))])
        total = weights.sum(0)
        inside = (np.abs(total) > 1e-12) & (weights * np.sign(total) >= 0).all(0)
        depths = (weights * np.array([a, b, c])[..., 1]).sum(0)[inside] / total[inside]
        return float(max(depths.min(), end)) if len(depths) else end

    return seat


def cutouts(structure: Structure, design_of: Callable[[int], str]) -> list[int]:
    """The handles that are cut out of their fronts: fixed ones of that design that lie well within a flat front."""
    found = []
    for index in pulls(structure):
        front, box = structure.members[index].parent, structure.local[index]
        if design_of(index) == fittings.CUTOUT and design_of(front) in fronts.FRONTS.keys() - set(fronts.ROUND):
            found += [index] * bool((boxes.beyond(box, structure.panel(front))[:, ::2] < -_BESIDE_CUTOUT).all())
    return found


def _hole(structure: Structure, handle: int) -> Array:
    """Through a board, or a pocket in a thicker front."""
    near, far = structure.panel(structure.members[handle].parent)[:, INWARD]
    return along(structure.local[handle], INWARD, near, far if far - near < _THICKEST_PIERCED else near + _POCKET)


def builtin_part(
    structure: Structure, index: int, design: str, look: Look, parent: Sequence[Mesh], cut: Sequence[int] = ()
) -> Shape:
    """A part's shape in the frame of its face. `cut` lists the handles that are holes in their fronts."""
    member = structure.members[index]
    if member.role is Role.INTERIOR and not structure.construction.of_boards:  # an appliance has no wood in it
        look = look._replace(materials=look.materials | {"body": look.materials["interior"]})
    kit = Kit(look)
    if design == BLOCK:
        kit.box(member.seen(), "body")
    elif design in PEDALS:
        PEDALS[design](kit, member.seen())
    elif member.role in FRONTS:
        holes = [_hole(structure, handle) for handle in cut if structure.members[handle].parent == index]
        kit.keep_out, kit.is_pierced = boxes.grown(boxes.blocks(holes), _AROUND_CUTOUT), True
        fronts.FRONTS[design](kit, structure.panel(index))
        kit.keep_out = NO_BOXES
        if structure.is_drawer(index):
            fronts.tub(kit, structure.tub(index))
        elif index in structure.bins:
            fronts.tub(kit, structure.bins[index])
    elif member.role is Role.INTERIOR:
        INTERIORS[design](kit, member.seen())
    elif member.role in GRASPED:
        pivot = member.face.frame @ member.layout.origin[index] if member.joint == REVOLUTE else None
        mount = fittings.Mount(seat_on(member, parent), pivot, _hole(structure, index) if index in cut else None)
        box = member.face.local(structure.solids[index]) if member.joint == PRISMATIC else mounted_box(member)
        (fittings.HANDLES | fittings.KNOBS | BUTTONS)[design](kit, box, mount)
    else:
        box, axle = tyre(member)
        fittings.wheel(kit, member.face.local(box), int(np.abs(member.face.frame[:, axle]).argmax()))
    return shape_of(kit)


def in_asset_frame(structure: Structure, index: int, shape: Shape) -> Shape:
    """Turn a shape from its face's frame, keep its colliders within its box, and bevel a door's free edge."""
    member, limits = structure.members[index], structure.solids[index]
    face, hinge = member.face, member.layout.origin[index]
    meshes = shape.meshes if face == FRONT else tuple(mesh.transformed(face.frame.T) for mesh in shape.meshes)
    if member.flat and (limits != member.box).any():
        meshes = tuple(_back_bevel(mesh, member.box, limits, hinge, face) for mesh in meshes)
    if index in structure.bins:
        limits = boxes.around(np.array([limits, face.world(structure.bins[index])]))
    colliders = [
        Collider(np.clip(face.world(c.box), *limits), c.density, _world_axis(face, c.axis)) for c in shape.colliders
    ]
    return Shape(meshes, tuple(c for c in colliders if (c.box[1] - c.box[0]).min() > 1e-4))


def _world_axis(face: Face, axis: int | None) -> int | None:
    return None if axis is None else int(np.abs(face.frame[axis]).argmax())


def _back_bevel(mesh: Mesh, box: Array, trimmed: Array, hinge: Array, face: Face) -> Mesh:
    """Pull the free edge in, from nothing at the hinge's depth to the trimmed box at the deepest."""
    side, axis = np.argwhere(box != trimmed)[0]
    depth = np.abs(mesh.vertices[:, face.axis] - hinge[face.axis]) / np.abs(box[:, face.axis] - hinge[face.axis]).max()
    limit = box[side, axis] + (trimmed[side, axis] - box[side, axis]) * depth
    vertices = mesh.vertices.copy()
    share = np.clip(
        1 - np.abs(vertices[:, axis] - box[side, axis]) / (_BEVEL_SHARE * (box[1, axis] - box[0, axis])), 0, 1
    )
    vertices[:, axis] += (limit - box[side, axis]) * share
    return replace(mesh, vertices=vertices)
