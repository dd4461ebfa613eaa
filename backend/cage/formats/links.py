"""Articulated objects of other datasets, from their own terms to ours."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..asset import layout as ids
from ..asset.frames import FROM_Y_UP, turned
from ..asset.kinematics import motion
from ..asset.layout import Array, Layout, to_asset, unit
from ..asset.mesh import Built, Mesh, Shape, extent_of
from ..asset.sizes import typical_size
from ..asset.sweep import find_after, with_after
from ..asset.types import CATEGORIES, LABELS
from ..errors import CageError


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


def _label(link: Link, extent: Array, body: Array, category: int) -> int:
    """Source names are often those of a sub-part, so motion and shape have a say."""
    name, along = link.name, float(np.abs(unit(link.direction)) @ extent)
    if link.parent is None:
        return ids.BASE
    if link.joint == ids.FIXED:
        return LABELS.index(name) if name in LABELS[1:] else ids.OTHER
    if "wheel" in name:
        return ids.WHEEL
    for word in ("tray", "shelf"):
        if word in name:
            return LABELS.index(word)
    if link.joint == ids.REVOLUTE:
        if name in ("handle", "knob") and extent.max() < 0.35 * body.max():
            return LABELS.index(name)
        return ids.DOOR
    if link.joint == ids.PRISMATIC:
        sideways = int(np.abs(link.direction).argmax()) != int(extent.argmin()) and extent.min() < 0.2 * along
        return ids.DOOR if sideways and any(word in name for word in ("door", "glass", "mirror", "lid")) else ids.DRAWER
    return (
        ids.TRAY
        if category == ids.MICROWAVE and abs(unit(link.direction)[1]) > 0.9 and extent.max() > 0.25 * body.max()
        else ids.KNOB
    )


def assemble(links: list[Link], category: str, licence: str | None = None) -> Built:
    """An asset from closed links: in our frame, with our labels, at a plausible real size."""
    links = sorted(links, key=lambda link: len(link.ancestors()))
    if sum(link.parent is None for link in links) != 1:
        raise CageError("its parts do not form one tree")
    box = np.array([extent_of(link.meshes) if link.box is None else link.box for link in links])
    index = CATEGORIES.index(category) if category in CATEGORIES else ids.OTHER_CATEGORY
    extent, kind = box[:, 1] - box[:, 0], np.array([link.joint for link in links])
    layout = Layout(
        category=np.array(index),
        size=extent[0],
        parent=np.array([links.index(link.parent) if link.parent else -1 for link in links]),
        label=np.array([_label(link, own, extent[0], index) for link, own in zip(links, extent, strict=True)]),
        joint=kind,
        box=box,
        direction=unit(np.array([link.direction for link in links], float)),
        origin=np.array([link.origin for link in links], float),
        travel=np.array([link.limits[1] - link.limits[0] for link in links], float),
        pitch=np.where(kind == ids.SCREW, ids.DEFAULT_PITCH, np.nan),
    )
    if not np.isfinite([*box.ravel(), *layout.direction.ravel(), *layout.origin.ravel(), *layout.travel]).all():
        raise CageError("holds a number that is not finite")
    if extent.min() < 0 or np.sort(extent[0])[1] <= 0:
        raise CageError("a box is inside out, or the body has no size")
    for link in links:
        if link.joint != ids.FIXED and not link.direction.any():
            raise CageError(f"part {link.name!r}: its joint's direction is zero")
    layout = turned(layout, FROM_Y_UP)
    ratios = typical_size(index) / np.maximum(layout.size, 0.1 * layout.size.max())
    scale = float(ratios.prod() ** (1 / 3))
    scale = (scale * float(ratios[2])) ** 0.5 if index == ids.TABLE else scale
    scale = min(scale, 2.4 / float(layout.size.max()))
    offset = -scale * np.array([*layout.centre[0, :2], layout.box[:, 0, 2].min()])
    layout = layout.moved(scale, offset)
    asset = replace(with_after(to_asset(layout), find_after(layout)), licence=licence)
    shapes = {
        part.name: Shape(tuple(mesh.transformed(scale * FROM_Y_UP, offset) for mesh in link.meshes))
        for part, link in zip(asset.parts, links, strict=True)
    }
    return Built(asset, shapes if all(link.meshes for link in links) else {})
