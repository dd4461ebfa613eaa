"""Articulated objects of other datasets, from their own terms to ours."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.faces import UP
from ..asset.frames import FROM_Y_UP, turned
from ..asset.kinematics import motion
from ..asset.layout import Array, Layout, to_asset, unit, words
from ..asset.mesh import Built, Mesh, Shape, extent_of
from ..asset.sweep import with_after
from ..catalog import kinds
from ..catalog.foreign import READINGS, Piece, Reading
from ..catalog.kind import Kind
from ..catalog.labels import BASE, DOOR, DRAWER, GRASPED, KNOB, LABELS, OTHER, SHELF, TRAY, WHEEL, Label, Role, playing
from ..catalog.measures import TALLEST
from ..errors import CageError

_DOOR_WORDS = ("door", "glass", "mirror", "lid")
_LARGEST_LEVER, _SMALLEST_TURNTABLE = 0.35, 0.25  # of the body
_THIN, _UPRIGHT, _THINNEST_SIDE = 0.2, 0.9, 0.1


@dataclass(eq=False)
class Link:
    """A part in a Y-up frame of any unit. `limits` are the joint values of the closed and the open pose."""

    name: str
    parent: "Link | None" = None
    joint: int = ids.FIXED
    direction: Array = field(default_factory=lambda: np.zeros(3))
    origin: Array = field(default_factory=lambda: np.zeros(3))
    limits: tuple[float, float] = (0.0, 0.0)
    meshes: list[Mesh] = field(default_factory=list)
    box: Array | None = None
    pieces: tuple[str, ...] = ()  # the names of what it is made of

    def pose(self, value: float | Array) -> Array:
        kind = np.array(ids.PRISMATIC if self.joint == ids.SCREW else self.joint)
        return motion(kind, unit(self.direction), self.origin, np.asarray(value), np.ones(()))

    def ancestors(self) -> list["Link"]:
        found: list[Link] = []
        link = self.parent
        while link:
            if link in found:
                raise CageError(f"part {self.name!r}: parents form a cycle")
            found.append(link)
            link = link.parent
        return found


def _label(link: Link, extent: Array, body: Array, kind: Kind) -> Label:
    """Source names are often those of a sub-part, so motion and shape have a say."""
    name, axis = link.name, np.abs(unit(link.direction))
    if link.parent is None:
        return BASE
    named = LABELS.get(name, OTHER)
    if link.joint == ids.FIXED:
        return OTHER if named.role is Role.CARCASS else named
    for label in (WHEEL, TRAY, SHELF):
        if label.name in name:
            return label
    if link.joint == ids.REVOLUTE:
        return named if named.role in GRASPED and extent.max() < _LARGEST_LEVER * body.max() else DOOR
    if link.joint == ids.PRISMATIC:
        sideways = axis.argmax() != extent.argmin() and extent.min() < _THIN * (axis @ extent)
        return DOOR if sideways and any(word in name for word in _DOOR_WORDS) else DRAWER
    upright = axis[1] > _UPRIGHT
    return TRAY if kind.has_turntable and upright and extent.max() > _SMALLEST_TURNTABLE * body.max() else KNOB


def _real_scale(size: Array, kind: Kind) -> float:
    """What brings a body nearest to the usual size of its kind."""
    ratios = np.array(kind.size) / np.maximum(size, _THINNEST_SIDE * size.max())
    scale = float(ratios.prod() ** (1 / 3))
    return min((scale * float(ratios[2])) ** 0.5 if kind.height_is_fixed else scale, TALLEST / float(size.max()))


def read_label(reading: Reading, link: Link, extent: Array, whole: Array) -> Label:
    """The label of a part of a kind that is no carcass. The extents are Y-up."""
    if link.parent is None:
        return BASE
    direction, extent, whole = FROM_Y_UP @ unit(link.direction), np.abs(FROM_Y_UP) @ extent, np.abs(FROM_Y_UP) @ whole
    return reading.label(Piece((link.name, *link.pieces), link.joint, direction, extent, whole, not link.parent.parent))


def _read_scale(reading: Reading, layout: Layout, kind: Kind) -> float:
    """The whole is measured, since the body of a door may be no more than its hinge post."""
    whole, axes = np.ptp(boxes.around(layout.box), 0), list(reading.measured)
    if reading.on_wheels and playing(layout, Role.SUPPORT).any():
        return reading.on_wheels / float(whole[UP])
    ratios = np.array(kind.size)[axes] / np.maximum(whole, _THINNEST_SIDE * whole.max())[axes]
    return float(ratios.prod() ** (1 / len(axes)))


def assemble(links: list[Link], category: str, licence: str | None = None) -> Built:
    """An asset from closed links: in our frame, with our labels, at a plausible real size."""
    links = sorted(links, key=lambda link: len(link.ancestors()))
    if sum(link.parent is None for link in links) != 1:
        raise CageError("its parts do not form one tree")
    box = np.array([extent_of(link.meshes) if link.box is None else link.box for link in links])
    kind = kinds.CATEGORIES.get(category, kinds.OTHER)
    reading, whole = READINGS.get(kind.category), boxes.around(box)
    if reading and reading.body_is_whole:
        box[0] = whole
    extent, joint = box[:, 1] - box[:, 0], np.array([link.joint for link in links])
    labels = [
        read_label(reading, link, own, whole[1] - whole[0]) if reading else _label(link, own, extent[0], kind)
        for link, own in zip(links, extent, strict=True)
    ]
    layout = Layout(
        category=words(kind.category),
        size=extent[0],
        parent=np.array([links.index(link.parent) if link.parent else -1 for link in links]),
        label=words([label.name for label in labels]),
        joint=joint,
        box=box,
        direction=unit(np.array([link.direction for link in links], float)),
        origin=np.array([link.origin for link in links], float),
        travel=np.array([link.limits[1] - link.limits[0] for link in links], float),
        pitch=np.where(joint == ids.SCREW, ids.DEFAULT_PITCH, np.nan),
    )
    if not np.isfinite([*box.ravel(), *layout.direction.ravel(), *layout.origin.ravel(), *layout.travel]).all():
        raise CageError("holds a number that is not finite")
    if extent.min() < 0 or np.sort(extent[0])[1] <= 0:
        raise CageError("a box is inside out, or the body has no size")
    for link in links:
        if link.joint != ids.FIXED and not link.direction.any():
            raise CageError(f"part {link.name!r}: its joint's direction is zero")
    layout = turned(layout, FROM_Y_UP)
    scale = _read_scale(reading, layout, kind) if reading else _real_scale(layout.size, kind)
    offset = -scale * np.array([*layout.centre[0, :2], layout.box[:, 0, 2].min()])
    layout = layout.moved(scale, offset)
    asset = replace(with_after(to_asset(layout), kinds.structure_of(layout).after), licence=licence)
    shapes = {
        part.name: Shape(tuple(mesh.transformed(scale * FROM_Y_UP, offset) for mesh in link.meshes))
        for part, link in zip(asset.parts, links, strict=True)
    }
    return Built(asset, shapes if all(link.meshes for link in links) else {})
