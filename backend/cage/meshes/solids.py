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
from ..catalog.kit import SQUARE, Carved, Kit, Profile, Tube, Turned, rings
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
_IS_SIDE = np.arange(len(_TRIANGLES)) < 12  # those of the six sides come first
_NORMALS, _IN_PLANE = _SIGN * _OWN, (_OWN.argmax(1)[:, None] + [1, 2]) % 3


def projected(points: Array, normals: Array, size: Array) -> Array:
    """UVs by the plane that each point faces, with u along the longer of the solid's two sides in that plane."""
    facing = np.abs(normals).argmax(-1)[..., None]
    first, second = (facing + 1) % 3, (facing + 2) % 3
    size = np.broadcast_to(size, points.shape)
    swap = np.take_along_axis(size, first, -1) < np.take_along_axis(size, second, -1)
    return np.take_along_axis(
        points, np.concatenate([np.where(swap, second, first), np.where(swap, first, second)], -1), -1
    )


def _bevelled_vertices(box: Array, bevel: Array) -> tuple[Array, Array]:
    """The vertices (B, 24, 3) of boxes, and their UVs, which are those that `projected` gives, from anywhere."""
    centre, half = (box[:, 1:] + box[:, :1]) / 2, (box[:, 1:] - box[:, :1]) / 2
    cut = np.minimum(bevel[:, None, None], 0.6 * half.min(2, keepdims=True))
    vertices = centre + _SIGN * (half - cut * (1 - _OWN))
    uv, sides = vertices.reshape(len(box), -1)[:, _IN_PLANE + 3 * np.arange(24)[:, None]], half[:, 0, _IN_PLANE]
    uv = np.where(sides[..., :1] < sides[..., 1:], uv[..., ::-1], uv)
    return vertices, uv + 7.3 * centre.sum(2, keepdims=True) % 1


def _boxes_mesh(vertices: Array, uv: Array, is_bevelled: Array, material: Material) -> Mesh:
    faces = _TRIANGLES + 24 * np.arange(len(vertices))[:, None, None]
    normals = _NORMALS[None].repeat(len(vertices), 0).reshape(-1, 3)
    return Mesh(vertices.reshape(-1, 3), faces[is_bevelled[:, None] | _IS_SIDE], normals, uv.reshape(-1, 2), material)


def bevelled(box: Array, bevel: Array, material: Material) -> Mesh:
    """Boxes (B, 2, 3) as one mesh. Each face keeps its own normal, so the bevels shade as if round."""
    return _boxes_mesh(*_bevelled_vertices(box, bevel), bevel > 0, material)


def _boards(kit: Kit) -> list[Mesh]:
    """One mesh for each slot."""
    if not kit.boards:
        return []
    box, bevel, slots = (np.array(column) for column in zip(*kit.boards, strict=True))
    bevel = bevel * bool(_FINENESS[kit.detail].bevel_steps)
    vertices, uv = _bevelled_vertices(box, bevel)
    rows = {slot: slots == slot for slot in dict.fromkeys(slots.tolist())}
    return [_boxes_mesh(vertices[own], uv[own], bevel[own] > 0, kit.materials[slot]) for slot, own in rows.items()]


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
    """A profile turned about an axis of a box, filling it; or of each of several.

    The profile runs from the box's low end to its high end.
    """
    template, box = _turned_template(profile, segments), box.reshape(-1, 2, 3)
    centre, half = (box[:, 1:] + box[:, :1]) / 2, (box[:, 1:] - box[:, :1]) / 2
    order = [(own - axis - 1) % 3 for own in range(3)]
    vertices = (centre + template.vertices[:, order] * half).reshape(-1, 3)
    normals = unit(template.normals[:, order] / half).reshape(-1, 3)
    faces = template.faces + len(template.vertices) * np.arange(len(box))[:, None, None]
    uv = np.stack([vertices[:, axis], vertices.sum(1) - vertices[:, axis]], 1)
    return Mesh(vertices, faces.reshape(-1, 3), normals, uv, material)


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
    meshes, fine = _boards(kit), _FINENESS[kit.detail]
    alike: dict[tuple[int, Profile, int, str], list[Array]] = {}
    for solid in kit.shaped:
        if isinstance(solid, Turned):
            alike.setdefault(solid[1:], []).append(solid.box)
    for (axis, profile, segments, slot), found in alike.items():
        meshes.append(turned(np.array(found), axis, profile, fine.segments(segments), kit.materials[slot]))
    for solid in kit.shaped:
        if isinstance(solid, Tube):
            meshes.append(piped(solid, kit.materials[solid.slot], fine.segments(_TUBE_SEGMENTS)))
        elif isinstance(solid, Carved):
            meshes += _lined(solid, kit.materials, kit.detail)
    for loft in kit.lofts:
        triangles, normals = lofted(loft.rings, loft.holes)
        uv = projected(triangles, np.repeat(normals.mean(1, keepdims=True), 3, 1), np.ptp(loft.rings, (0, 1)))
        meshes += [from_corners(triangles, normals, uv, kit.materials[loft.slot])] if len(triangles) else []
    return Shape(merged(meshes), tuple(kit.colliders))
