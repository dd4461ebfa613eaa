"""The meshes of boxes: cartons, cases, toolboxes and wooden boxes."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import product

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, grown, span
from ...asset.faces import ACROSS, FRONT, INWARD, UP, Face
from ...asset.layout import Array, Layout
from ..carcass import Carcass
from ..kit import Kit
from ..labels import DOOR, DRAWER, HANDLE, LATCH, LID, SHELF, TRAY, WHEEL, Label
from ..mechanism import Member
from ..structure import Structure
from . import hardware
from .mechanisms import CARD, FOLDED, SEAM, Flap, mount_of
from .shapes import SKIN, Maker, band, cap, shrunk, tub
from .shell import Shell, add_knuckles


class Make(Enum):
    CARTON = auto()
    CASE = auto()
    TOOLBOX = auto()
    WOODEN = auto()
    JEWELLERY = auto()


# Body, front, top, handle, glass, interior and trim.
_PALETTES = {
    Make.CARTON: (*["kraft kraft #c9a66b steel clear white black"] * 4, "white white #c9a66b steel clear grey black"),
    Make.CASE: (
        "black black steel chrome clear charcoal black",
        "steel steel graphite chrome clear charcoal black",
        "charcoal charcoal black steel clear black black",
        "amber amber black black clear charcoal black",
        "navy navy steel chrome clear charcoal black",
    ),
    Make.TOOLBOX: (
        "red red red chrome clear black black",
        "black amber black steel clear amber black",
        "cobalt cobalt cobalt chrome clear black black",
        "charcoal red charcoal steel clear red black",
    ),
    Make.WOODEN: (
        "oak oak oak black clear oak black",
        "walnut walnut walnut brass clear walnut black",
        "ash ash ash brass clear ash black",
        "cherry cherry cherry brass clear cherry black",
    ),
    Make.JEWELLERY: (
        "walnut walnut walnut brass chrome velvet black",
        "cherry cherry cherry brass chrome forest black",
        "white white white chrome chrome velvet black",
        "black black black brass chrome velvet black",
    ),
}
_DENSITY = 900.0  # of a wall as thick as SKIN
_STEP, _HOOP, _SMALL = 0.0025, 0.012, 0.08  # details shrink in a box that is smaller than the last
_CASE_CORNER, _TOOLBOX_CORNER, _RIB, _RIB_SHARES = 0.03, 0.012, 0.0025, (0.2, 0.35, 0.5, 0.65, 0.8)
_TAPE, _PRINT = 0.024, 0.0003
_BOARD, _LINING, _PLINTH, _LARGEST_JEWELLERY = 0.0065, 0.001, 0.012, 0.36
_HINGES = ([(0.14, 0.18), (0.24, 0.28), (0.72, 0.76), (0.82, 0.86)], [(0.18, 0.24), (0.76, 0.82)])  # body, lid
_CELL = 0.07


class Case(Shell):
    @cached_property
    def make(self) -> Make:
        """A handle to carry it by makes it a case or a toolbox."""
        if (self.moving_as(Flap) or not self.lids) and not self.having(DRAWER, LATCH, TRAY, SHELF):
            return Make.CARTON
        on_lids = [
            m for m in self.structure.members if m.label is HANDLE and m.parent in [lid.index for lid in self.lids]
        ]
        if any(member.extent.max() > 2 * np.median(member.extent) for member in on_lids):
            return Make.TOOLBOX
        if any(mount_of(member) == FRONT for member in self.having(HANDLE)) or self.having(WHEEL):
            return Make.CASE
        is_fitted = bool(self.having(DRAWER, TRAY)) and self.size[ACROSS] < _LARGEST_JEWELLERY
        return Make.JEWELLERY if is_fitted else Make.WOODEN

    @cached_property
    def detail(self) -> float:
        """The share of their usual size that details have."""
        return min(1.0, float(self.size[:UP].min()) / _SMALL, 3 * float(self.size[UP]) / _SMALL)

    @property
    def radius(self) -> float:
        corner = {Make.CASE: _CASE_CORNER, Make.TOOLBOX: _TOOLBOX_CORNER}.get(self.make, SKIN)
        return self.detail * (min(corner, _TOOLBOX_CORNER) if self.having(DRAWER) else corner)


def palettes(layout: Layout) -> Sequence[str]:
    return _PALETTES[Case(Structure(layout, FOLDED), layout.root).make]


def build(kit: Kit, carcass: Carcass) -> None:
    found = Case(carcass.structure, carcass.index)
    maker = found.maker(kit)
    if found.make is Make.CARTON:
        _carton(maker, found)
    elif found.make in (Make.CASE, Make.TOOLBOX):
        _moulded(maker, found)
    else:
        _wooden(kit, found)
    if found.make is not Make.CARTON:
        found.add_deck(kit, found.radius, "body")
    found.add_hinges(kit, _HINGES[0], "handle")
    wall = shrunk(found.outline(), _STEP * found.detail * (found.make is not Make.CARTON))
    found.add_mounts(kit, found.radius, "handle", lambda _: wall)
    hardware.add_lugs(kit, found.structure, found.index, "handle")


def _carton(maker: Maker, found: Case) -> None:
    """Four walls with tape, an address label and arrows."""
    box, card, kit = found.outline(), CARD * found.detail, maker.kit
    skin = shrunk(box, _PRINT)
    cavity = along(shrunk(skin, card), UP, found.bottom + card, found.top + card)
    for piece in boxes.subtract(skin[None], cavity[None], 0.0):
        kit.box(piece, "body", card / 8)
    short = int(found.size[INWARD] <= found.size[ACROSS])
    for sign in (-1, 1):
        end = Maker(kit, Face(1 - short, sign))
        side, tape = end.face.local(box), min(_TAPE, found.size[short] / 8)
        x, near = side[:, ACROSS].mean(), side[0, INWARD]
        end.box(
            span(x - tape, x + tape, near, near + 2 * _PRINT, found.bottom, found.bottom + found.size[UP] / 4),
            "top",
            0.0,
        )
    _print(Maker(kit, Face(short, -1)), Face(short, -1).local(box))


def _print(maker: Maker, side: Array) -> None:
    (left, near, bottom), (right, _, top) = side
    unit = min((right - left) / 16, (top - bottom) / 8, 0.028)

    def mark(x: float, z: float, width: float, height: float, slot: str, layer: float) -> None:
        maker.box(span(x, x + width * unit, near + layer * _PRINT, near + 2 * _PRINT, z, z + height * unit), slot, 0.0)

    x, z = right - 5.5 * unit, top - 4.5 * unit
    mark(x, z, 4.5, 3, "interior", 0.5)
    for row, length in enumerate((2.2, 3.0, 2.6)):
        mark(x + 0.4 * unit, z + (2.5 - 0.35 * row) * unit, length, 0.12, "trim", 0)
    for bar, width in enumerate((1, 2, 1, 1, 3, 1, 2, 2, 1, 3, 1, 1, 2, 1)):
        mark(x + (0.4 + 0.26 * bar) * unit, z + 0.35 * unit, 0.06 * width, 1, "trim", 0)
    x, z = left + unit, bottom + unit
    mark(x, z, 1.9, 0.18, "trim", 0.5)
    for middle in (x + 0.45 * unit, x + 1.45 * unit):
        mark(middle - 0.12 * unit, z + 0.35 * unit, 0.24, 1, "trim", 0.5)
        head = np.array([(middle - 0.4 * unit, 1.3), (middle + 0.4 * unit, 1.3), (middle, 2.0)]) * [1, unit] + [0, z]
        maker.loft(np.array([np.insert(head, INWARD, near + layer * _PRINT, 1) for layer in (0.4, 2)]), "trim")


def _moulded(maker: Maker, found: Case) -> None:
    """A rounded tub with a hoop at its rim. A case is lined with foam."""
    box, radius, step, hoop = found.outline(), found.radius, _STEP * found.detail, _HOOP * found.detail
    floor, is_case = found.floor(2 * SKIN), found.make is Make.CASE
    tub_box = along(box, UP, found.bottom, found.top - hoop / 2)
    maker.shell(box, radius, tub(tub_box, radius / 2, floor, step, step), "body")
    maker.shell(box, radius, band(found.top - hoop, found.top, 0, 2.6 * step), "top")
    if is_case:
        lining = along(box, UP, floor, found.top - hoop / 3)
        maker.shell(box, radius, tub(lining, radius / 2, floor + step, 2.1 * step, step), "interior")
    else:
        maker.shell(box, radius, band(found.bottom + hoop / 2, found.bottom + 1.5 * hoop, 0, 1.5 * step), "top")
    maker.collide_walls(box, 0.0, _DENSITY)
    for low, high in {(found.bottom, found.bottom + step), (floor - step, floor)}:
        maker.collide(along(box, UP, low, high), _DENSITY)


def _wooden(kit: Kit, found: Case) -> None:
    """Boards on a plinth."""
    box, step, board = found.outline(), _STEP * found.detail, _BOARD * found.detail
    walls, floor = shrunk(box, step), found.floor(board)
    cavity = along(shrunk(walls, board), UP, floor, found.top + board)
    kit.carved(along(walls, UP, found.bottom + SEAM, found.top), "body", 0.0015, cavity[None], "interior")
    plinth = min(_PLINTH * found.detail, *(m.box[0, UP] - found.bottom - 2 * SEAM for m in found.sunk), _PLINTH)
    Maker(kit).shell(box, step, band(found.bottom, found.bottom + max(plinth, SEAM), 0, 2 * step), "top")


def lid(kit: Kit, structure: Structure, index: int) -> None:
    found, member = Case(structure, index), structure.members[index]
    if member not in found.lids or member is found.rocker:
        return hardware.plate(kit, member)
    box, maker = found.outline(member), Maker(kit)
    if member in found.moving_as(Flap):
        _flap(kit, found, member)
    elif found.make in (Make.CASE, Make.TOOLBOX):
        _moulded_lid(maker, found, box, is_bare=not structure.layout.children(index))
    else:
        _wooden_lid(kit, found, box)
    if hinge := found.hinges.get(index):
        add_knuckles(kit, hinge, _HINGES[1], "handle", on_lid=True)
    hardware.add_lugs(kit, structure, index, "handle")


def _flap(kit: Kit, found: Case, member: Member) -> None:
    """An outer one has half of the tape along its free edge."""
    box, axis = member.box, 1 - min(member.axis, 1)
    is_outer = box[0, UP] > found.top and len(found.lids) > 1
    kit.box(along(box, UP, box[0, UP], box[1, UP] - _PRINT * is_outer), "front", CARD / 8)
    if is_outer:
        free = int(found.layout.origin[member.index, axis] < box[:, axis].mean())
        ends = box[free, axis], box[free, axis] + (1 - 2 * free) * min(_TAPE, member.extent[axis] / 4)
        tape = along(along(box, axis, *sorted(ends)), UP, box[1, UP] - 2 * _PRINT, box[1, UP])
        kit.box(shrunk(tape, _PRINT), "top", 0.0, solid=False)


def _moulded_lid(maker: Maker, found: Case, box: Array, is_bare: bool) -> None:
    (bottom, top), radius, step = box[:, UP], found.radius, _STEP * found.detail
    hoop, is_case = min(_HOOP * found.detail, (top - bottom) / 3), found.make is Make.CASE
    rib = min(_RIB, (top - bottom) / 8) * (is_case and is_bare)
    dome = along(box, UP, bottom + hoop / 2, top - rib)
    shoulder = (
        (radius / 2, radius / 2)
        if is_case
        else (min(top - bottom, np.ptp(box[:, INWARD]) / 6) / 1.5, (top - bottom) / 2)
    )
    maker.shell(box, radius, cap(dome, shoulder, step, step), "front")
    maker.shell(box, radius, band(bottom, bottom + hoop, 0, 2.6 * step), "top")
    if is_case:
        foam = along(
            shrunk(box, 2.4 * step), UP, bottom + (top - bottom) / 4, top - rib - min(radius / 2, (top - bottom) / 2)
        )
        maker.slab(foam, radius - 2.4 * step, "interior")
        field = along(shrunk(box, 1.2 * radius), UP, top - 2 * rib, top)
        for y in field[0, INWARD] + np.array(_RIB_SHARES if rib else ()) * np.ptp(field[:, INWARD]):
            half = np.ptp(field[:, INWARD]) / 28
            maker.box(along(field, INWARD, y - half, y + half), "front", rib)
    maker.collide_walls(box, 0.0, _DENSITY)
    maker.collide(along(box, UP, top - step, top), _DENSITY)


def _wooden_lid(kit: Kit, found: Case, box: Array) -> None:
    """A board, or a shallow box, with a raised field. That of a jewellery box has a mirror in it."""
    (bottom, top), step, board = box[:, UP], _STEP * found.detail, _BOARD * found.detail
    rise, is_hollow = min(SKIN, (top - bottom) / 5), top - bottom > 3 * board
    walls = along(shrunk(box, step * is_hollow), UP, bottom, top - rise)
    ceiling = top - rise - board if is_hollow else bottom + min(SKIN, (top - bottom) / 4)
    recess = along(shrunk(box, step + board), UP, bottom - board, ceiling)
    kit.carved(walls, "front", 0.002, recess[None], "interior")
    field = along(shrunk(box, np.ptp(box, 0)[:UP].min() / 11), UP, top - 3 * rise, top)
    kit.box(field, "front", rise, solid=False)
    if found.make is Make.JEWELLERY:
        mirror = along(shrunk(recess, 2 * board), UP, ceiling - _LINING, ceiling + _LINING)
        kit.box(mirror, "glass", _LINING / 2, solid=False)


def tray(kit: Kit, structure: Structure, index: int) -> None:
    """With a bar to lift it by, and compartments in a jewellery box."""
    found, member, maker = Case(structure, index), structure.members[index], Maker(kit)
    room = shrunk(found.outline(), (_STEP + _BOARD) * found.detail + SEAM)
    box = np.clip(member.box, *room) if member in found.inserts else member.box
    if (size := np.ptp(box, 0)).min() <= SEAM:
        return hardware.plate(kit, member)
    hardware.vessel(maker, box, max(found.radius - 3 * SKIN, SKIN), "interior")
    wall, inner = min(SKIN, size.min() / 4), grown(box, -min(SEAM, size.min() / 8))
    counts = np.maximum(np.round(size[:UP] / _CELL), 2).astype(int) if found.make is Make.JEWELLERY else (3, 2)
    for axis, share in ((a, k / counts[a]) for a, k in product((0, 1), range(1, 8)) if k < counts[a]):
        at = box[0, axis] + share * size[axis]
        divider = along(inner, axis, at - wall / 2, at + wall / 2)
        maker.box(
            along(divider, UP, inner[0, UP], inner[1, UP] - size[UP] * (0.3 if axis == ACROSS else 0.1)), "interior"
        )
    if found.make is not Make.JEWELLERY:
        grip = grown(box.mean(0)[None].repeat(2, 0), np.array([size[ACROSS] / 7, min(3 * wall, size[INWARD] / 4), 0]))
        maker.box(along(grip, UP, box[1, UP] - size[UP] / 4, box[1, UP]), "interior", wall)


PARTS: dict[Label, hardware.Builder] = hardware.PARTS | {LID: lid, DOOR: lid, TRAY: tray, SHELF: tray}
