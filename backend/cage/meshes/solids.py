"""A kit's solids as closed meshes: bevelled boxes, turned shapes, tubes, and boxes with holes.

UVs are in metres, the grain along u.
"""

from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold, OpType

from ..asset.layout import Array, unit
from ..asset.mesh import Material, Mesh, Shape, area_vectors, from_corners, merged
from ..asset.shading import crease_normals
from ..asset.types import HIGH, LOW, MEDIUM
from ..catalog.kit import SQUARE, Board, Carved, Kit, Profile, Tube, Turned, rings
from .lofts import lofted

_TUBE_SEGMENTS, _BORE_SEGMENTS, _FEWEST_SEGMENTS = 20, 40, 8
_SOFT = 0.003  # a smaller radius is a mere bevel


class _Fineness(NamedTuple):
    share: float  # of a round shape's segments
    bevel_steps: int
    radius_steps: int

    def segments(self, usual: int) -> int:
        """A multiple of four, so that a round shape still touches its box."""
        return usual if usual < _FEWEST_SEGMENTS else max(4 * round(self.share * usual / 4), _FEWEST_SEGMENTS)


_FINENESS = {LOW: _Fineness(0.4, 0, 1), MEDIUM: _Fineness(1, 1, 4), HIGH: _Fineness(2, 2, 7)}


def _bevelled_template() -> tuple[Array, Array, Array]:
    """24 vertices, each a corner's sign and the axis of its face, and 44 triangles."""
    keys = [(signs, axis) for signs in product((-1, 1), repeat=3) for axis in range(3)]
    sign, own = np.array([key[0] for key in keys]), np.eye(3)[[key[1] for key in keys]]
    points, triangles = sign * (0.8 + 0.2 * own), []
    for count in (1, 2, 3):  # faces, edges, corners
        for axes, sides in product(combinations(range(3), count), product((-1, 1), repeat=count)):
            ring = np.flatnonzero((sign[:, axes] == sides).all(1) & own[:, axes].any(1))
            arms = points[ring] - points[ring].mean(0)
            ring = ring[np.argsort(np.arctan2(np.cross(arms[0], arms) @ unit(points[ring].mean(0)), arms @ arms[0]))]
            triangles += [(ring[0], ring[k], ring[k + 1]) for k in range(1, len(ring) - 1)]
    return sign, own, np.array(triangles)


_SIGN, _OWN, _TRIANGLES = _bevelled_template()
_FACES = _TRIANGLES[:12]  # those of the six sides come first


def projected(points: Array, normals: Array, size: Array) -> Array:
    """UVs by the plane that each point faces, with u along the longer of the solid's two sides in that plane."""
    facing = np.abs(normals).argmax(-1)[..., None]
    first, second = (facing + 1) % 3, (facing + 2) % 3
    size = np.broadcast_to(size, points.shape)
    swap = np.take_along_axis(size, first, -1) < np.take_along_axis(size, second, -1)
    return np.take_along_axis(
        points, np.concatenate([np.where(swap, second, first), np.where(swap, first, second)], -1), -1
    )


def bevelled(box: Array, bevel: Array, material: Material) -> Mesh:
    """Boxes (B, 2, 3) as one mesh. Each face keeps its own normal, so the bevels shade as if round."""
    centre, half = box.mean(1)[:, None], (box[:, 1] - box[:, 0])[:, None] / 2
    cut = np.minimum(bevel[:, None, None], 0.6 * half.min(2, keepdims=True))
    vertices = centre + _SIGN * (half - cut * (1 - _OWN))
    normals = np.broadcast_to(_SIGN * _OWN, vertices.shape)
    uv = projected(vertices, normals, half) + 7.3 * centre.sum(2, keepdims=True) % 1
    faces = (_TRIANGLES if bevel.any() else _FACES) + 24 * np.arange(len(box))[:, None, None]
    return Mesh(vertices.reshape(-1, 3), faces.reshape(-1, 3), normals.reshape(-1, 3), uv.reshape(-1, 2), material)


def _between_rings(vertices: Array, segments: int) -> Array:
    """The triangles that join each ring of vertices to the next, less those that have no area."""
    a = np.arange(len(vertices) - segments)
    b = a - a % segments + (a + 1) % segments
    faces = np.concatenate([np.stack([a, b, b + segments], 1), np.stack([a, b + segments, a + segments], 1)])
    return faces[np.linalg.norm(area_vectors(vertices[faces]), axis=1) > 1e-12]


def piped(tube: Tube, material: Material, segments: int = _TUBE_SEGMENTS) -> Mesh:
    """A tube, with u along it."""
    ends = np.repeat(tube.points[[0, -1], None], segments, 1)
    vertices = np.concatenate([ends[:1], rings(tube, segments), ends[1:]]).reshape(-1, 3)
    faces = _between_rings(vertices, segments)
    run = np.cumsum([0, 0, *np.linalg.norm(np.diff(tube.points, axis=0), axis=1), 0])
    uv = np.stack([np.repeat(run, segments), vertices[:, tube.axis]], 1)
    return from_corners(vertices[faces], crease_normals(vertices, faces), uv[faces], material)


@cache
def _turned_template(profile: Profile, segments: int) -> Mesh:
    """Within the cube from -1 to 1, about z."""
    angle = 2 * np.pi * (np.arange(segments) + (segments == SQUARE) / 2) / segments
    ring = np.stack([np.cos(angle), np.sin(angle)], 1) * (2**0.5 if segments == SQUARE else 1)
    vertices = np.array([(*(radius * point), 2 * along - 1) for radius, along in profile for point in ring])
    faces = _between_rings(vertices, segments)
    return from_corners(vertices[faces], crease_normals(vertices, faces), np.zeros((len(faces), 3, 2)), Material(""))


def turned(box: Array, axis: int, profile: Profile, segments: int, material: Material) -> Mesh:
    """A profile turned about an axis of the box, filling it.

    The profile runs from the box's low end to its high end.
    """
    template, half = _turned_template(profile, segments), (box[1] - box[0]) / 2
    order = np.roll(np.arange(3), axis + 1)
    vertices, normals = box.mean(0) + template.vertices[:, order] * half, unit(template.normals[:, order] / half)
    uv = np.stack([vertices[:, axis], vertices.sum(1) - vertices[:, axis]], 1)
    return Mesh(vertices, template.faces, normals, uv, material)


@cache
def _corner_directions(steps: int) -> Array:
    octant = unit(np.array([point for point in product(range(steps + 1), repeat=3) if sum(point) == steps], float))
    return np.array(list(product((-1, 1), repeat=3)))[:, None] * octant


def carved(box: Array, radius: float, holes: Array, bores: Array, detail: str = MEDIUM) -> tuple[Array, Array]:
    """Triangles and corner normals of a box with rounded edges, less box-shaped holes and round bores along y."""
    half = (box[1] - box[0]) / 2
    radius, fine = min(radius, 0.45 * half.min()), _FINENESS[detail]
    steps, segments = fine.radius_steps if radius > _SOFT else fine.bevel_steps, fine.segments(_BORE_SEGMENTS)
    signs = np.array(list(product((-1, 1), repeat=3)))[:, None]
    points = box.mean(0) + signs * (half - radius) + radius * (_corner_directions(steps) if steps else signs)
    cutters = [Manifold.cube(tuple(high - low)).translate(tuple(low)) for low, high in holes]
    for low, high in bores:
        bore = Manifold.cylinder(high[1] - low[1], (high[0] - low[0]) / 2, -1.0, segments).rotate((-90, 0, 0))
        cutters.append(bore.translate(((low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2)))
    solid = Manifold.batch_boolean([Manifold.hull_points(points.reshape(-1, 3)), *cutters], OpType.Subtract).to_mesh64()
    vertices, faces = np.array(solid.vert_properties), np.array(solid.tri_verts, int)
    flat = unit(area_vectors(vertices[faces]))[:, None]
    return vertices[faces], np.where(
        np.abs(flat).max(2, keepdims=True) > 1 - 1e-9, flat, crease_normals(vertices, faces)
    )


def _lined(solid: Carved, materials: dict[str, Material], detail: str) -> list[Mesh]:
    box = solid.box
    triangles, normals = carved(box, solid.radius, solid.holes, solid.bores, detail)
    uv = projected(triangles, np.repeat(normals.mean(1, keepdims=True), 3, 1), box[1] - box[0])
    middle = triangles.mean(1)[:, None]
    lined = ((middle > solid.lined[:, 0]) & (middle < solid.lined[:, 1])).all(2).any(1) & bool(solid.lining)
    lined &= (np.abs(middle - box) > 1e-6).all((1, 2))  # the outside is never lined, even between holes
    sides = ((~lined, solid.slot), (lined, solid.lining))
    return [
        from_corners(triangles[rows], normals[rows], uv[rows], materials[slot])
        for rows, slot in sides
        if slot and rows.any()
    ]


def shape_of(kit: Kit) -> Shape:
    by_slot: dict[str, list[Board]] = {}
    fine = _FINENESS[kit.detail]
    for board in kit.boards:
        by_slot.setdefault(board.slot, []).append(board if fine.bevel_steps else board._replace(bevel=0.0))
    meshes = [
        bevelled(
            np.array([board.box for board in boards]), np.array([board.bevel for board in boards]), kit.materials[slot]
        )
        for slot, boards in by_slot.items()
    ]
    for solid in kit.shaped:
        if isinstance(solid, Turned):
            segments = fine.segments(solid.segments)
            meshes.append(turned(solid.box, solid.axis, solid.profile, segments, kit.materials[solid.slot]))
        elif isinstance(solid, Tube):
            meshes.append(piped(solid, kit.materials[solid.slot], fine.segments(_TUBE_SEGMENTS)))
        else:
            meshes += _lined(solid, kit.materials, kit.detail)
    for loft in kit.lofts:
        triangles, normals = lofted(loft.rings, loft.holes)
        uv = projected(triangles, np.repeat(normals.mean(1, keepdims=True), 3, 1), np.ptp(loft.rings, (0, 1)))
        meshes += [from_corners(triangles, normals, uv, kit.materials[loft.slot])] if len(triangles) else []
    return Shape(merged(meshes), tuple(kit.colliders))
