"""The meshes of the parts that all shells share."""

from collections.abc import Callable

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, grown, inset, round_box
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import CONTINUOUS, FIXED, REVOLUTE, SCREW, Array
from ..kit import DISC, Kit, bent
from ..labels import BUTTON, DRAWER, HANDLE, LATCH, WHEEL, Label
from ..materials import METAL_DENSITY, PLASTIC_DENSITY
from ..mechanism import Member
from ..mechanisms.caster import tyre
from ..structure import Structure
from .mechanisms import SEAM, Axled, lies_flat, mount_of
from .shapes import SKIN, Maker, shrunk, tub

Builder = Callable[[Kit, Structure, int], None]
_KNOB = ((0, 0), (0.6, 0.03), (0.92, 0.14), (1, 0.3), (0.85, 0.46), (0.42, 0.6), (0.38, 0.82), (0.6, 1), (0, 1))
_SLEEVE = ((0, 0), (0.8, 0), (0.94, 0.04), (1, 0.25), (1, 0.75), (0.94, 0.96), (0.8, 1), (0, 1))
_TYRE = ((0, 0.3), (0.72, 0.3), (0.76, 0), (0.93, 0), (1, 0.2), (1, 0.8), (0.93, 1), (0.76, 1), (0.72, 0.7), (0, 0.7))
_HUB = ((0, 0), (0.22, 0), (0.3, 0.2), (0.9, 0.2), (1, 0.05), (1, 0.95), (0.9, 0.8), (0.3, 0.8), (0.22, 1), (0, 1))
_HUB_SHARE, _STUBBY, _WIRE, _BEND, _SLEEVED = 0.74, 1.8, 0.7, 1.1, 0.0125  # the last is the least girth
_LUG = 0.007
_FRONT, _FRONT_SHARE = 0.009, 0.15


def _knob(maker: Maker, box: Array) -> None:
    maker.turned(round_box(box), INWARD, "handle", _KNOB)
    maker.collide(round_box(box), METAL_DENSITY / 3, INWARD)


def _bail(maker: Maker, box: Array, long: int, out: int, foot: int) -> None:
    """A bar along the axis `long` on two legs, which run along `out` to the side `foot` of the box."""
    flat, size = 3 - long - out, np.ptp(box, 0)
    girth = min(size[flat], size[out] / 2, size[long] / 4)
    radius, middle = girth / 2 * (_WIRE if girth > _SLEEVED else 1), box.mean(0)
    bar = box[1 - foot, out] + (2 * foot - 1) * girth / 2
    corners = np.tile(middle, (4, 1))
    corners[:, long] = np.repeat(box[:, long] + [girth / 2, -girth / 2], 2)
    corners[:, out] = box[foot, out], bar, bar, box[foot, out]
    maker.tube(bent(list(corners), _BEND * girth), radius, flat, "handle")
    grip = along(along(box, out, bar - girth / 2, bar + girth / 2), flat, *middle[flat] + np.array([-girth, girth]) / 2)
    if girth > _SLEEVED:
        half = max(size[long] / 2 - _BEND * girth - girth / 2, girth / 2)
        maker.turned(along(grip, long, middle[long] - half, middle[long] + half), long, "trim", _SLEEVE)
    maker.collide(grip, PLASTIC_DENSITY, long)
    for end in corners[[0, 3], long]:
        leg = along(grown(box, -(girth / 2 - radius) * np.eye(3)[flat]), long, end - radius, end + radius)
        leg[foot, out] += (1 - 2 * foot) * girth / 3
        maker.collide(leg, PLASTIC_DENSITY)


def _fold(member: Member) -> tuple[Array, int, int, int] | None:
    """For a handle that lies folded: its box on its parent, its long axis, that of its legs, and the pivot's side."""
    face = mount_of(member)
    box, origin = face.local(member.box), face.frame @ member.layout.origin[member.index]
    long = int(np.abs(face.frame[:, member.axis]).argmax())
    if member.label is not HANDLE or member.joint != REVOLUTE or long == INWARD or not lies_flat(box):
        return None
    return box, long, UP - long, int(origin[UP - long] > box[:, UP - long].mean())


def handle(kit: Kit, structure: Structure, index: int) -> None:
    member = structure.members[index]
    maker = Maker(kit, mount_of(member))
    box = maker.face.local(member.box)
    width, _, height = np.ptp(box, 0)
    if fold := _fold(member):
        box, long, out, foot = fold
        box[foot, out] += (1 - 2 * foot) * np.ptp(box[:, INWARD]) / 4
        _bail(maker, box, long, out, foot)
    elif max(width, height) < _STUBBY * min(width, height) or member.joint in (CONTINUOUS, SCREW):
        _knob(maker, box)
    else:
        _bail(maker, box, ACROSS if width > height else UP, INWARD, 1)


def add_lugs(kit: Kit, structure: Structure, index: int, slot: str) -> None:
    """The cheeks on a part between which its folding handles turn."""
    for member in (structure.members[i] for i in structure.layout.children(index)):
        if member.joint == REVOLUTE and (fold := _fold(member)):
            box, long, out, foot = fold
            girth = np.ptp(box[:, INWARD])
            lug = along(box, out, *sorted((box[foot, out], box[foot, out] + (1 - 2 * foot) * girth)))
            lug[1, INWARD] += 2 * SEAM
            for end, sign in zip(box[:, long], (-1, 1), strict=True):
                ends = sorted((end + sign * SEAM / 2, end + sign * _LUG))
                Maker(kit, mount_of(member)).box(along(lug, long, *ends), slot, girth / 4)


def latch(kit: Kit, structure: Structure, index: int) -> None:
    """A plate on a barrel, with a grip at its free end."""
    member = structure.members[index]
    maker = Maker(kit, mount_of(member))
    box = maker.face.local(member.box)
    if member.joint in (CONTINUOUS, SCREW):
        return _knob(maker, box)
    (_, near, bottom), (_, far, top) = box
    depth = min(far - near, (top - bottom) / 3)
    pivot, free = bottom + depth / 2, top - depth
    if member.joint == REVOLUTE and (maker.face.frame @ structure.layout.origin[index])[UP] > (bottom + top) / 2:
        pivot, free = top - depth / 2, bottom + depth
    plate = along(along(box, UP, *sorted((pivot, top if free > pivot else bottom))), INWARD, far - 0.7 * depth, far)
    maker.turned(
        along(along(box, UP, pivot - depth / 2, pivot + depth / 2), INWARD, far - depth, far), ACROSS, "handle"
    )
    maker.box(inset(plate, depth / 6, 0), "handle", depth / 5)
    grip = along(along(inset(box, depth / 2, 0), UP, free - depth / 2, free + depth / 2), INWARD, near, far - depth / 2)
    maker.box(grip, "handle", depth / 4)
    maker.collide(plate, METAL_DENSITY)


def button(kit: Kit, structure: Structure, index: int) -> None:
    member = structure.members[index]
    maker = Maker(kit, mount_of(member))
    box = maker.face.local(member.box)
    width, _, height = np.ptp(box, 0)
    if max(width, height) < 1.2 * min(width, height):
        maker.turned(round_box(box), INWARD, "handle", DISC)
    else:
        maker.box(box, "handle")
    maker.collide(box, PLASTIC_DENSITY)


def wheel(kit: Kit, structure: Structure, index: int) -> None:
    member = structure.members[index]
    box, axle = tyre(member)
    if isinstance(structure.mechanisms[index], Axled):
        box = along(box, axle, *member.box[:, axle])
    hub = box.mean(0) + (box - box.mean(0)) * np.where(np.arange(3) == axle, 0.9, _HUB_SHARE)
    kit.turned(box, axle, _TYRE, "trim", 32, solid=False)
    kit.turned(hub, axle, _HUB, "top", 32, solid=False)
    kit.collide(box, PLASTIC_DENSITY / 2, axle)


def vessel(maker: Maker, box: Array, radius: float, slot: str, wall: float = SKIN) -> None:
    """An open tray or bucket that fills a box."""
    wall = min(wall, np.ptp(box, 0).min() / 4)
    maker.shell(box, radius, tub(box, wall, box[0, UP] + wall, wall=wall), slot)
    density = maker.kit.materials[slot].density
    maker.collide_walls(box, radius, density)
    maker.collide_level(along(shrunk(box, radius / 4), UP, box[0, UP], box[0, UP] + wall), radius, density)


def drawer(kit: Kit, structure: Structure, index: int) -> None:
    member = structure.members[index]
    maker, box = Maker(kit, member.face), member.face.local(structure.solids[index])
    thickness = min(_FRONT, _FRONT_SHARE * np.ptp(box[:, INWARD]))
    is_plate = member.flat or member.joint == FIXED or member.face.axis == UP
    front = box if is_plate else along(box, INWARD, box[0, INWARD], box[0, INWARD] + thickness)
    maker.box(front, "front", 0.0015)
    maker.collide(front, kit.materials["front"].density)
    if not is_plate:
        behind = boxes.inset(along(box, INWARD, front[1, INWARD] - SEAM, box[1, INWARD]), 2 * SEAM)
        vessel(maker, along(behind, UP, behind[0, UP], behind[1, UP] - np.ptp(box[:, UP]) / 8), 0.0, "interior")


def plate(kit: Kit, member: Member) -> None:
    """A door or lid that is pinned where the kind has none."""
    kit.box(member.box if member.joint != REVOLUTE else grown(member.box, -SEAM / 2), "front", 0.002)


PARTS: dict[Label, Builder] = {HANDLE: handle, LATCH: latch, BUTTON: button, WHEEL: wheel, DRAWER: drawer}
