"""Parts as point samples, in a frame that is square to the body and in which its diagonal is 1; and their tree."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from ..asset import boxes
from ..asset import layout as ids
from ..asset.kinematics import motion
from ..asset.layout import Array
from ..asset.mesh import Mesh, areas, surface_points, triangles_of

POINTS, BODY_POINTS = 1500, 12000
AXES = np.eye(3)


def turn(axis: int, degrees: float | Array) -> Array:
    """Rotation matrices about a coordinate axis."""
    return motion(np.array(ids.REVOLUTE), AXES[axis], np.zeros(3), np.asarray(degrees, float), np.ones(()))[..., :3, :3]


def squarest(points: Array, axis: int) -> tuple[float, float]:
    """The angle about an axis, within 45 degrees, of the tightest box around points, and that box's share of the
    upright one.
    """

    def area(angles: Array) -> Array:
        return np.delete(
            np.ptp(points @ turn(axis, angles), axis=1) + 0.004 * np.ptp(points, axis=0).max(), axis, 1
        ).prod(1)

    best = 0.0
    for reach, step in ((45, 3), (3, 0.3), (0.3, 0.03)):
        angles = best + np.arange(-reach, reach + step / 2, step)
        best = float(angles[area(angles).argmin()])
    return best, float(area(np.array([best]))[0] / area(np.zeros(1))[0])


@dataclass(eq=False)
class Piece:
    triangles: Array
    points: Array
    normals: Array
    parent: "Piece | None" = None
    children: list["Piece"] = field(default_factory=list)

    @cached_property
    def tree(self) -> KDTree:
        return KDTree(self.points, balanced_tree=False)

    @cached_property
    def spacing(self) -> float:
        """The usual distance between neighbouring points."""
        return float(areas(self.triangles).sum() / len(self.points)) ** 0.5 + 1e-9

    @cached_property
    def outline(self) -> Array:
        """A few hundred points that have the part's extents."""
        corners = self.triangles.reshape(-1, 3)
        corners = np.concatenate([corners[:: len(corners) // 6000 + 1], self.points[:: len(self.points) // 500 + 1]])
        return corners[np.unique((_DIRECTIONS @ corners.T).argmax(1))]

    @cached_property
    def box(self) -> Array:
        return boxes.around(self.triangles)

    @cached_property
    def tilt(self) -> tuple[int | None, float]:
        """The axis and angle by which the part is turned out of square, if it is."""
        found = [squarest(self.outline, axis) for axis in range(3)]
        axis = min(range(3), key=lambda a: found[a][1])
        return (axis, found[axis][0]) if found[axis][1] < 0.9 and abs(found[axis][0]) > 0.4 else (None, 0.0)

    @cached_property
    def axes(self) -> Array:
        """Columns: the axes of the part's own box."""
        return AXES if self.tilt[0] is None else turn(self.tilt[0], self.tilt[1])

    @cached_property
    def own_box(self) -> Array:
        return boxes.around(self.outline @ self.axes)

    @property
    def size(self) -> Array:
        return self.own_box[1] - self.own_box[0]

    @property
    def bulk(self) -> float:
        """The area of its box's largest side."""
        return float(np.sort(self.size)[1:].prod())


_DIRECTIONS = np.concatenate(
    [
        (AXES[(axis + 1) % 3] + 0.01 * side * AXES[axis]) @ turn(axis, np.arange(0, 360, 2.5))
        for axis in range(3)
        for side in (-1, 1)
    ]
)


def sampled(triangles: Array, count: int, rng: np.random.Generator) -> Piece:
    points, normals = surface_points(triangles, count, rng)
    order = rng.permutation(count)  # so that any first few are a fair sample
    return Piece(triangles, points[order], normals[order])


@dataclass
class Pieces:
    """`matrix` takes a point of the normalised frame back to the user's."""

    all: list[Piece]
    root: Piece
    matrix: Array


def pieces_of(parts: Sequence[Sequence[Mesh]]) -> Pieces:
    rng, surfaces = np.random.default_rng(0), [triangles_of(meshes) for meshes in parts]
    rough = [sampled(surface, 500, rng) for surface in surfaces]
    root = _body(rough)
    yaw, share = squarest(rough[root].outline, 2)
    axes = turn(2, yaw if share < 0.93 else 0.0)
    body = boxes.around(surfaces[root] @ axes)
    scale = float(np.linalg.norm(body[1] - body[0]))
    found = [
        sampled((s @ axes - body.mean(0)) / scale, BODY_POINTS if i == root else POINTS, rng)
        for i, s in enumerate(surfaces)
    ]
    _connect(found, found[root])
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = axes * scale, axes @ body.mean(0)
    return Pieces(found, found[root], matrix)


def _body(pieces: list[Piece]) -> int:
    """The body is large, deep and low. Of two like parts, such as a door and its frame, it has no handle."""
    span = boxes.around(np.array([piece.box for piece in pieces]))

    def merit(piece: Piece) -> float:
        area, depth = areas(piece.triangles).sum(), piece.size.min() / (piece.size.max() + 1e-300) + 0.1
        height = (piece.box[:, 2].mean() - span[0, 2]) / max(span[1, 2] - span[0, 2], 1e-12)
        return float(
            np.log(piece.bulk**0.5 * np.linalg.norm(piece.size) * (area * depth) ** 0.25 + 1e-300) - 1.2 * height
        )

    first, second, *rest = sorted(pieces, key=merit, reverse=True)
    fittings = [piece for piece in rest if piece.bulk < 0.1 * second.bulk]
    if fittings and second.bulk > 0.75 * first.bulk and second.size.min() > 0.6 * first.size.min():
        first = second if all(_gap(piece, first) < _gap(piece, second) for piece in fittings) else first
    return pieces.index(first)


def _connect(pieces: list[Piece], root: Piece) -> None:
    """A part hangs on the body, unless it is in closer contact with a much larger part."""
    for piece in (piece for piece in pieces if piece is not root):
        carriers = [
            other for other in pieces
            if other is not root and piece.bulk < 0.3 * other.bulk and boxes.meet(piece.box, other.box, -0.03)
        ]  # fmt: skip
        gaps = [_gap(piece, other) for other in carriers]
        nearest = carriers[int(np.argmin(gaps))] if carriers else root
        slender = piece.size.max() > 3 * np.sort(piece.size)[1]  # a handle, even if it also grazes the body
        on_body = not carriers or min(gaps) > 0.02 or _gap(piece, root) < min(gaps) - (0.012 if slender else 0.001)
        piece.parent = root if on_body or _is_inside(piece, nearest, root) else nearest
        piece.parent.children.append(piece)


def _is_inside(piece: Piece, carrier: Piece, root: Piece) -> bool:
    """Whether a part is too deep to be a fitting on its carrier, as a small drawer beside a large door is."""
    return bool(np.sort(piece.size)[1] > 0.11 and np.sort(piece.size)[1] > 0.42 * np.sort(carrier.size)[1]) or bool(
        np.sort(piece.size)[1] > 0.075 and piece.size.max() > 0.16 and _gap(piece, root) < 0.02
    )


def _gap(piece: Piece, other: Piece) -> float:
    """How far the nearest third of a part is from the planes of the other's surface nearby."""
    points = piece.points[:300]
    distance, nearest = other.tree.query(points)
    along = np.abs(((points - other.points[nearest]) * other.normals[nearest]).sum(1))
    return float(np.sort(np.maximum(along, distance - 0.8 * other.spacing))[:40].mean())
