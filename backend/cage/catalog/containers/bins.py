"""The meshes of bins."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...asset.boxes import along, grown, span, subtract
from ...asset.faces import ACROSS, INWARD, UP, Face
from ...asset.layout import Array, Layout
from ..carcass import Carcass
from ..kit import Kit, bent
from ..labels import DOOR, LID, PEDAL, SHELF, TRAY, WHEEL, Label, Role
from ..measures import CLEARANCE
from ..mechanism import Member
from ..structure import Structure
from . import hardware
from .mechanisms import SEAM, SHELL, Axled
from .shapes import SKIN, Maker, Section, band, cap, eased, ring, shell, shrunk, tub
from .shell import Shell, add_knuckles

_STEEL = (
    "enamel enamel black chrome clear black",
    "mint mint black chrome clear black",
    "black steel black chrome clear charcoal",
    "graphite graphite black steel clear black",
    *["steel steel black steel clear black"] * 2,
    "steel black black steel clear black",
    "red red black chrome clear black",
    "cream cream black chrome clear black",
    "steel steel charcoal steel clear charcoal",
)
_PLASTIC = (
    "grey charcoal grey steel clear grey",
    "white grey white steel clear white",
    "charcoal grey charcoal steel clear charcoal",
    "cream sage cream steel clear cream",
    "navy grey navy steel clear navy",
)
_OUTDOOR = (
    "moss moss charcoal black clear moss",
    "charcoal charcoal charcoal black clear charcoal",
    "charcoal cobalt charcoal black clear charcoal",
    "cobalt cobalt charcoal black clear cobalt",
    "moss amber charcoal black clear moss",
    "charcoal red charcoal black clear charcoal",
)
_DENSITY = 800.0  # of a wall as thick as SKIN
_LID_WEIGHT = 2.2  # kg/m2
_ROUND, _CORNER_SHARE, _WIDEST_CORNER, _ROW_CORNER = 0.13, 0.2, 0.055, 0.022
_STEP, _FOOT, _FOOT_SHARE, _HOOP, _FLOOR = 0.002, 0.05, 0.16, 0.02, 0.056
_LEAST_CONTAINER = (0.7, 0.5, 0.6)
_COLLAR, _COLLAR_LAP, _TAPERS = 0.075, 0.02, (0.05, 0.085)  # shares of width and depth, on casters and on an axle
_RIB, _RIB_PITCH, _AXLE = 0.007, 0.13, 0.011
_FLAT_ROCKER, _ROCKER_GAP, _PIVOT = 0.02, 0.0025, 0.003
_SWING_TAPER, _HOOD = 0.07, 0.035
_HINGES = ([(0.38, 0.44), (0.56, 0.62)], [(0.44, 0.56)])  # of the body and of the lid
_WIDE_HINGES = ([(0.16, 0.2), (0.3, 0.34), (0.66, 0.7), (0.8, 0.84)], [(0.2, 0.3), (0.7, 0.8)])
_DOME, _PANEL_INSET, _PANEL_RISE = 0.1, 0.12, 0.3


class Bin(Shell):
    @cached_property
    def is_outdoor(self) -> bool:
        on_casters = bool(self.having(WHEEL)) and bool((self.size > _LEAST_CONTAINER).all())
        return bool(self.moving_as(Axled)) or on_casters

    @cached_property
    def has_roof(self) -> bool:
        return bool(self.rocker and self.rocker.extent[UP] > _FLAT_ROCKER)

    @cached_property
    def is_round(self) -> bool:
        is_plain = all(member.label is PEDAL for member in self.sunk) and not self.having(WHEEL) and not self.has_roof
        return len(self.lids) < 2 and is_plain and bool(abs(np.log(self.size[ACROSS] / self.size[INWARD])) < _ROUND)

    @cached_property
    def radius(self) -> float:
        """Of its corners."""
        narrow = float(self.size[:UP].min())
        if self.is_round:
            return narrow / 2
        is_tight = len(self.lids) > 1 or self.has_roof or any(member.role is Role.DRAWER for member in self.sunk)
        return min(_CORNER_SHARE * narrow, _ROW_CORNER if is_tight else _WIDEST_CORNER)

    @property
    def hinge_spans(self) -> tuple[list[tuple[float, float]], list[tuple[float, float]]]:
        return _HINGES if self.is_round else _WIDE_HINGES


def palettes(layout: Layout) -> Sequence[str]:
    found = Bin(Structure(layout, SHELL), layout.root)
    return _OUTDOOR if found.is_outdoor else _PLASTIC if found.has_roof else _STEEL


def build(kit: Kit, carcass: Carcass) -> None:
    found = Bin(carcass.structure, carcass.index)
    maker = found.maker(kit)
    if found.is_outdoor:
        _outdoor(maker, found)
    elif found.rocker and found.has_roof:
        _moulded(maker, found, found.rocker)
    else:
        _steel(maker, found)
    found.add_deck(kit, found.radius, "top")
    found.add_hinges(kit, found.hinge_spans[0], "body" if found.is_outdoor else "top")
    hardware.add_lugs(kit, found.structure, found.index, "top")


def _collide(maker: Maker, found: Bin, box: Array, floor: float) -> None:
    maker.collide_walls(box, found.radius, _DENSITY)
    for low, high in {(box[0, UP], box[0, UP] + SKIN), (floor - SKIN, floor)}:
        maker.collide_level(along(box, UP, low, high), found.radius, _DENSITY)


def _steel(maker: Maker, found: Bin) -> None:
    """A drum between a foot and a hoop, with a liner or dividers where it has no buckets."""
    box, radius, floor = found.outline(), found.radius, found.floor(_FLOOR)
    foot, hoop = found.bottom + min(_FOOT, _FOOT_SHARE * found.size[UP]), found.top - min(_HOOP, found.size[UP] / 8)
    maker.slab(along(box, UP, found.bottom, foot), radius, "top", 2 * _STEP)
    drum = along(box, UP, foot - _STEP, hoop + _STEP)
    maker.shell(box, radius, tub(drum, SEAM, floor - SEAM, _STEP, _STEP), "body")
    if found.rocker:
        _rocker_hood(maker, found, found.rocker, hoop)
    else:
        maker.shell(box, radius, band(hoop, found.top, 0, 2 * _STEP + SKIN), "top")
    liner = along(box, UP, floor - SEAM / 2, hoop + _STEP / 2)
    maker.shell(box, radius, tub(liner, SEAM, floor, 2.2 * _STEP, _STEP), "interior")
    lids = sorted(found.lids, key=lambda lid: lid.box[0, ACROSS])
    for lid in lids[1:] if not found.inserts else ():
        x = lid.box[0, ACROSS] - 1.5 * CLEARANCE
        divider = along(along(shrunk(box, 2 * _STEP), UP, floor, found.top - CLEARANCE), ACROSS, x - SKIN, x + SKIN)
        maker.box(divider, "interior")
        maker.collide(divider, _DENSITY)
    _collide(maker, found, box, floor)
    found.add_mounts(maker.kit, radius, "top", lambda _: shrunk(box, _STEP))


def _rocker_radius(found: Bin, lid: Member) -> float:
    rim = float((found.size - lid.extent)[:UP].min() / 2)
    return float(lid.extent[:UP].min() / 2) if found.is_round else max(found.radius - rim, 2 * SKIN)


def _rocker_hood(maker: Maker, found: Bin, lid: Member, bottom: float) -> None:
    """A collar that closes in around a flat rocking lid, and the pins of that."""
    box, radius = found.box, found.radius
    rim = max(float((found.size - lid.extent)[:UP].min() / 2) - _ROCKER_GAP, SKIN)
    outside = shell(
        box,
        radius,
        [(2 * _STEP, bottom), (0, bottom), *eased(0, (bottom + found.top) / 2, rim / 2, (found.top - bottom) / 2)],
    )
    opening, steps = grown(lid.box, _ROCKER_GAP), outside.shape[1] // 4 - 1
    inside = [ring(opening, _rocker_radius(found, lid) + _ROCKER_GAP, z, steps) for z in (found.top, bottom + _STEP)]
    maker.loft(np.concatenate([outside, inside, outside[:1]]), "top")
    _pins(maker, found, lid)


def _pins(maker: Maker, found: Bin, lid: Member) -> None:
    origin, axis = found.layout.origin[lid.index], lid.axis
    pin = grown(np.stack([origin, origin]), min(_PIVOT, found.top - origin[UP]))
    for end, sign in zip(lid.box[:, axis], (-1, 1), strict=True):
        maker.turned(along(pin, axis, *sorted((end + sign * SEAM / 2, end + sign * 2 * _ROCKER_GAP))), axis, "top")


def _roof(box: Array, axis: int, inset: float = 0.0) -> Section:
    """An arch over a box, whose ridge runs along `axis`."""
    (bottom, top), half = box[:, UP], np.ptp(box[:, 1 - axis]) / 2 - inset
    shares = np.linspace(0, 0.94, 9)
    heights = bottom + (top - bottom - inset) * (1 - (1 - shares) ** 1.6) / (1 - (1 - shares[-1]) ** 1.6)
    return [((inset, inset + share * half)[:: 1 - 2 * axis], z) for share, z in zip(shares, heights, strict=True)]


def _moulded(maker: Maker, found: Bin, lid: Member) -> None:
    """A tapered tub under a hood, whose gables carry the rocking roof."""
    box, radius, eaves, floor = found.box, found.radius, lid.box[0, UP], found.floor(2 * SKIN)
    hood, taper = eaves - min(_HOOD, found.size[UP] / 8), _SWING_TAPER * found.size[:UP].min() * (not found.sunk)
    lap = 2 * _STEP
    section = [
        (taper + 2 * lap, found.bottom),
        (taper + lap, found.bottom + lap),
        (lap, hood + _STEP),
        (lap + SKIN, hood + _STEP),
        (taper + lap + SKIN, floor),
    ]
    maker.loft(shell(box, radius, section, keeps_radius=True), "body")
    outside = shell(box, radius, [(lap + SKIN, hood), (0, hood), *eased(0, eaves - lap, lap, lap, 2)])
    inside = [ring(grown(lid.box, _ROCKER_GAP), SEAM, z, outside.shape[1] // 4 - 1) for z in (eaves, hood + lap)]
    maker.loft(np.concatenate([outside, inside, outside[:1]]), "top")
    axis = lid.axis
    for side, sign in ((0, -1), (1, 1)):
        ends = sorted((lid.box[side, axis] + sign * _ROCKER_GAP, box[side, axis] - sign * 1.5 * lap))
        gable = along(along(grown(lid.box, _ROCKER_GAP), UP, eaves - SEAM, found.top), axis, *ends)
        maker.shell(gable, SKIN, _roof(gable, axis), "top")
        maker.collide(shrunk(gable, (0, lid.extent[1 - axis] / 4)[:: 1 - 2 * axis]), _DENSITY / 4)
    _pins(maker, found, lid)
    _collide(maker, found, along(box, UP, found.bottom, eaves), floor)
    found.add_mounts(
        maker.kit, radius, "top", lambda z: shrunk(box, lap + np.interp(z, (found.bottom, hood), (taper, 0)))
    )


def _outdoor(maker: Maker, found: Bin) -> None:
    """A tub that tapers to pass between its wheels, under a ribbed collar. One that holds other parts is straight."""
    box, radius, wheels, bottom = found.outline(), found.radius, found.moving_as(Axled), found.bottom
    collar, lap = found.top - min(_COLLAR, found.size[UP] / 8), min(_COLLAR_LAP, found.size[:UP].min() / 20)
    knee = min(max((wheel.box[1, UP] + lap for wheel in wheels), default=np.inf), (bottom + collar) / 2)
    share, floor = (collar - knee) / (collar - bottom), bottom + (_FLOOR if found.having(PEDAL) else 2 * SKIN)
    if found.inserts or any(member.label not in (WHEEL, PEDAL) for member in found.sunk):
        lap, taper, floor = _STEP, np.zeros(2), found.floor(_FLOOR)
    else:
        tread = max((wheel.extent.min() + 2 * SKIN for wheel in wheels), default=0.0)
        taper = np.maximum(_TAPERS[bool(wheels)] * found.size[:UP], [(tread - lap) / share, 0.0])

    def inset(z: float, more: float = 0.0) -> tuple[float, float]:
        across, depth = lap + more + taper * max(collar - z, 0.0) / (collar - bottom)
        return across, depth

    floor, lip = min(floor, collar - SKIN), found.top - min(2 * _RIB, (found.top - collar) / 2)
    outside = [(inset(bottom, lap), bottom), (inset(bottom + lap), bottom + lap), (lap, collar), (lap, lip), (0.0, lip)]
    inside = [(lap + SKIN, found.top), (lap + SKIN, collar), (inset(floor, SKIN), floor)]
    maker.loft(shell(box, radius, [*outside, (0.0, found.top), *inside], keeps_radius=True), "body")
    _ribs(maker, along(box, UP, collar, lip), radius, lap)
    _axle(maker, wheels)
    upper, lower = along(box, UP, knee, found.top), along(shrunk(box, inset(knee)), UP, bottom, knee)
    maker.collide_walls(upper, 0.0, _DENSITY)
    _collide(maker, found, lower, floor)
    for ledge in subtract(along(upper, UP, knee - SKIN, knee)[None], lower[None], SEAM):
        maker.collide(ledge, _DENSITY / 4)
    found.add_mounts(maker.kit, radius, "body", lambda z: shrunk(box, inset(z)))


def _ribs(maker: Maker, collar: Array, radius: float, lap: float) -> None:
    """A hoop and upright ribs, which stand out of a wall that lies `lap` within the box."""
    bottom, top = collar[:, UP]
    maker.loft(shell(collar, radius, band(bottom, bottom + _RIB, lap / 5, lap + _STEP), keeps_radius=True), "body")
    for face in (Face(axis, sign) for axis in (ACROSS, INWARD) for sign in (-1, 1)):
        (left, near, _), (right, _, _) = shrunk(face.local(collar), (radius + lap, 0.0))
        for x in np.linspace(left, right, max(round((right - left) / _RIB_PITCH), 1) + 1):
            rib = span(x - _RIB / 2, x + _RIB / 2, near + lap / 4, near + lap + _STEP, bottom + _STEP, top + _STEP)
            Maker(maker.kit, face).box(rib, "body")


def _axle(maker: Maker, wheels: list[Member]) -> None:
    if len(wheels) == 2:
        axis = int(wheels[0].extent.argmin())
        one, other = sorted((wheel.box for wheel in wheels), key=lambda box: box[0, axis])
        axle = grown(one.mean(0)[None].repeat(2, 0), _AXLE)
        maker.box(along(axle, axis, one[1, axis] + SEAM, other[0, axis] - SEAM), "trim", _AXLE / 2)


def lid(kit: Kit, structure: Structure, index: int) -> None:
    found, member, maker = Bin(structure, index), structure.members[index], Maker(kit)
    if member not in found.lids:
        return hardware.plate(kit, member)
    box, radius, (_, _, height) = found.outline(member), found.radius, member.extent
    narrow, is_bare = float(member.extent[:UP].min()), not structure.layout.children(index)
    density = min(_DENSITY, _LID_WEIGHT / height)
    if member is found.rocker and found.has_roof:
        maker.shell(box, SKIN, [*_roof(box, member.axis, SKIN)[::-1], *_roof(box, member.axis)], "front")
        return maker.collide(box, density)
    if member is found.rocker:
        maker.slab(box, _rocker_radius(found, member), "front", height / 3)
        return maker.collide(shrunk(box, 0.16 * narrow * found.is_round), density)
    if found.is_outdoor:
        _outdoor_lid(maker, box, radius, is_bare)
    else:
        hoop = min(height / 3, 2 * SKIN)
        shoulder = (
            (0.42 * narrow, height) if is_bare and height > _DOME * narrow else (min(height / 2, narrow / 20),) * 2
        )
        maker.shell(box, radius, band(box[0, UP], box[0, UP] + hoop, 0, 2 * _STEP + SKIN), "top")
        maker.shell(box, radius, cap(along(box, UP, box[0, UP] + hoop / 2, box[1, UP]), shoulder, _STEP), "front")
    maker.collide_level(box, radius, density)
    if hinge := found.hinges.get(index):
        add_knuckles(kit, hinge, found.hinge_spans[1], "front" if found.is_outdoor else "top", True)
    hardware.add_lugs(kit, structure, index, "top")


def _outdoor_lid(maker: Maker, box: Array, radius: float, is_bare: bool) -> None:
    """A skirt, and a raised middle, which reaches the edge if it carries a handle."""
    (bottom, top), narrow = box[:, UP], np.ptp(box, 0)[:UP].min()
    height, margin = top - bottom, narrow * (_PANEL_INSET if is_bare else _PANEL_INSET / 5)
    ledge, wall = top - _PANEL_RISE * height, min(SKIN, height / 6)
    outside = [
        (0.0, bottom),
        *eased(0, ledge - height / 4, narrow / 50, height / 4, 3),
        (margin, ledge),
        (margin + narrow / 25, top),
    ]
    inside = [(np.add(inset, wall).item(), max(z - wall, bottom)) for inset, z in outside]
    maker.loft(shell(box, radius, [*inside[::-1], *outside], keeps_radius=True), "front")


def bucket(kit: Kit, structure: Structure, index: int) -> None:
    """With a wire handle that lies inside its rim."""
    found, member, maker = Bin(structure, index), structure.members[index], Maker(kit)
    box, radius = member.box, 2 * SKIN
    if member in found.inserts:
        room = shrunk(found.outline(), 2.5 * SKIN)
        box, radius = np.clip(box, *room), found.radius - 3 * SKIN
    if (size := np.ptp(box, 0)).min() <= SEAM:
        return hardware.plate(kit, member)
    hardware.vessel(maker, box, radius, "interior")
    if size.min() > 20 * SKIN:
        (left, front, _), (right, _, top) = shrunk(box, SKIN)
        y, z, near = box[:, INWARD].mean(), top - 3 * SKIN, front + 2 * SKIN
        corners = [(left, y, z), (left + 3 * SKIN, y, z), (left + 3 * SKIN + size[0] / 5, near + size[1] / 12, z)]
        points = np.array(corners + [(left + right - x, y, z) for x, y, z in reversed(corners)])
        maker.tube(bent(list(points), size[0] / 4), SKIN * 0.7, UP, "handle")


PARTS: dict[Label, hardware.Builder] = hardware.PARTS | {LID: lid, DOOR: lid, TRAY: bucket, SHELF: bucket}
