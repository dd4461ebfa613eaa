"""The meshes of laptops."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from ...asset.boxes import along, blocks, grown, span
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import Array, Layout
from ..carcass import Carcass
from ..kit import Kit
from ..labels import DOOR, LID, SHELF, TRAY, Label
from ..mechanism import Member
from ..structure import Structure
from . import hardware
from .mechanisms import SEAM
from .shapes import Maker, eased, shrunk
from .shell import Shell, add_knuckles

# Body, front, top (the trackpad), handle, glass, interior (the accents), trim (keys and bezel) and display.
_THIN = (
    "steel steel grey steel clear chrome black screen",
    "graphite graphite charcoal graphite clear chrome black screen",
    "navy navy charcoal graphite clear chrome black screen",
)
_GAMING = (
    "black black charcoal graphite clear red charcoal screen",
    "charcoal charcoal black black clear cobalt black screen",
)
_NETBOOK = (
    "white white grey grey clear grey black screen",
    "black cobalt charcoal black clear chrome charcoal screen",
    "black red charcoal black clear chrome charcoal screen",
)
_NARROW, _WIDE, _THICK = 0.28, 0.34, 0.0195
_DENSITY = 1300.0
_CORNER, _FOOT, _WELL, _FILM = 0.03, 0.0012, 0.0014, 0.0002  # the first is a share of the width
# The widths of the keys, from the back row to the front one.
_ROWS = (
    (1.0,) * 15,
    (*(1.0,) * 13, 2.0),
    (1.5, *(1.0,) * 12, 1.5),
    (1.8, *(1.0,) * 11, 2.2),
    (2.3, *(1.0,) * 10, 2.7),
    (1.2, 1.0, 1.0, 1.2, 5.4, 1.2, 1.0, 1.0, 1.0, 1.0),
)
_NUMBER_PAD, _TOP_ROW, _KEY_GAP, _PITCH = 4, 0.6, 0.08, 0.019  # columns; shares of the pitch; the most
_KEYS_BACK, _KEYS_SHARE, _PAD_WIDTH, _PAD_MARGIN = 0.855, 0.9, 0.36, 0.045  # shares of the depth and width
_PORTS = ((0.8, 0.009), (0.72, 0.013), (0.63, 0.013), (0.54, 0.005))  # a share of the depth, and a length
_HINGES = ([(0.1, 0.2), (0.8, 0.9)], [(0.2, 0.8)])  # of the base and of the lid
_BEZELS, _CHIN = (0.02, 0.055), 2.2  # shares of the width: thin, and a netbook's


class Laptop(Shell):
    @cached_property
    def inserts(self) -> list[Member]:
        """It is solid, so whatever lies in it needs a hole."""
        return []


def _is_gaming(size: Array) -> bool:
    return bool(size[ACROSS] > _WIDE and size[UP] > _THICK)


def palettes(layout: Layout) -> Sequence[str]:
    size = layout.extent[layout.root]
    return _GAMING if _is_gaming(size) else _NETBOOK if size[ACROSS] < _NARROW else _THIN


def _radius(size: Array) -> float:
    return float(_CORNER * size[:UP].min() * (0.6 if _is_gaming(size) else 1.4))


def build(kit: Kit, carcass: Carcass) -> None:
    found = Laptop(carcass.structure, carcass.index)
    maker, box, radius, height = found.maker(kit), found.outline(), _radius(found.size), found.size[UP]
    foot, well, deck = min(_FOOT, height / 10), min(_WELL, height / 6), found.top
    keyboard, keys = _keyboard(box, _is_gaming(found.size))
    width, depth, _ = np.ptp(box, 0)
    x = keyboard[0, ACROSS] + np.ptp(keyboard[:, ACROSS]) * (0.39 if _is_gaming(found.size) else 0.5)
    near, far = box[0, INWARD] + _PAD_MARGIN * depth, keyboard[0, INWARD] - _PAD_MARGIN * depth
    half = min(_PAD_WIDTH * width, 1.7 * (far - near)) / 2
    pad = span(x - half, x + half, near, far, deck - well, deck)
    ports = _ports(box, height)
    wells = [along(grown(each, SEAM), UP, deck - well, deck + well) for each in (keyboard, pad)]
    chamfer = min(height / 3, radius)
    section = [
        *eased(0, found.bottom + foot + chamfer, 1.5 * chamfer, -chamfer)[::-1],
        *eased(0, deck - well / 2, well / 2, well / 2, 2),
    ]
    maker.shell(box, radius, section, "body", blocks(wells + ports))
    maker.box(along(pad, UP, deck - 2 * well, deck - 2 * _FILM), "top", _FILM)
    maker.box(
        along(keyboard, UP, deck - 2 * well, deck - well + _FILM),
        "interior" if _is_gaming(found.size) else "handle",
        0.0,
    )
    for key in keys:
        maker.box(along(key, UP, deck - 1.5 * well, deck - _FILM), "trim", well / 3)
    for port in ports:
        maker.box(np.clip(grown(port, _FILM), *shrunk(box, SEAM)), "trim", 0.0)
    feet = along(shrunk(box, 2 * chamfer + radius), UP, found.bottom, found.bottom + 2 * foot)
    for y in feet[:, INWARD]:
        maker.box(along(feet, INWARD, y - depth / 80, y + depth / 80), "trim")
    _grille(maker, box, keyboard, found.size)
    maker.collide(box, _DENSITY)
    found.add_hinges(kit, _HINGES[0], "handle")
    found.add_mounts(kit, radius, "handle", lambda _: box)


def _keyboard(box: Array, has_number_pad: bool) -> tuple[Array, list[Array]]:
    """Its outline, and each key's."""
    (width, depth, _), extra = np.ptp(box, 0), (1.0,) * _NUMBER_PAD * has_number_pad
    columns, rows = sum(_ROWS[0] + extra), len(_ROWS) - 1 + _TOP_ROW
    pitch = min(_KEYS_SHARE * width / columns, depth / 2 / rows, _PITCH * max(1.0, width / _WIDE))
    left, back = box[:, ACROSS].mean() - pitch * columns / 2, box[0, INWARD] + _KEYS_BACK * depth
    keys, y = [], back
    for number, row in enumerate(_ROWS):
        length, ends = pitch * (1 if number else _TOP_ROW), left + pitch * np.cumsum((0, *row, *extra))
        keys += [shrunk(span(a, b, y - length, y, *box[:, UP]), _KEY_GAP * pitch) for a, b in pairwise(ends)]
        y -= length
    return span(left, left + pitch * columns, y, back, *box[:, UP]), keys


def _ports(box: Array, height: float) -> list[Array]:
    """Sockets in both sides."""
    z, half, depth = box[1, UP] - 0.36 * height, min(height / 7, 0.0028), np.ptp(box[:, INWARD])
    scale, found = min(1.0, depth / 0.2), []
    for side, ports in ((0, _PORTS), (1, _PORTS[1:3])):
        for share, length in ports:
            x, y = box[side, ACROSS], box[0, INWARD] + share * depth
            found.append(
                span(x - 2 * half, x + 2 * half, y - scale * length / 2, y + scale * length / 2, z - half, z + half)
            )
    return found


def _grille(maker: Maker, box: Array, keyboard: Array, size: Array) -> None:
    """Slots behind the keyboard, which leave its right end for buttons."""
    back, deck = box[1, INWARD], box[1, UP]
    near, far = np.interp((0.55, 0.85), (0, 1), (keyboard[1, INWARD], back))
    count = 30 if _is_gaming(size) else 1
    ends = np.linspace(keyboard[0, ACROSS], keyboard[1, ACROSS], 2 * count)
    for left, right in ends.reshape(-1, 2):
        maker.box(
            span(left, right, near, far if count > 1 else (2 * near + far) / 3, deck - SEAM, deck + _FILM / 2),
            "trim",
            0.0,
        )


def lid(kit: Kit, structure: Structure, index: int) -> None:
    """The screen in its bezel, a camera, and a badge on the outside."""
    found, member = Laptop(structure, index), structure.members[index]
    if member not in found.lids:
        return hardware.plate(kit, member)
    box, maker, radius = found.outline(member), Maker(kit), _radius(found.size)
    (bottom, top), (width, depth, height) = box[:, UP], np.ptp(box, 0)
    film = min(_FILM, height / 12)
    back = [
        (film, bottom + 3 * film),
        (0, bottom + 4 * film),
        *eased(0, bottom + height / 2, min(height, radius), height / 2 - film),
    ]
    maker.shell(box, radius, back, "front")
    maker.slab(along(shrunk(box, 4 * film), UP, bottom + film, bottom + 4 * film), radius - 4 * film, "trim", film)
    bezel = min(width, 1.5 * depth) * _BEZELS[int(found.size[ACROSS] < _NARROW)]
    screen = along(shrunk(box, bezel), UP, bottom, bottom + 2 * film)
    screen[:, INWARD] += min(0.004, bezel / 2), -min((_CHIN - 1) * bezel, depth / 20)
    maker.box(screen, "display", 0.0)
    x, y, lens = box[:, ACROSS].mean(), (box[0, INWARD] + screen[0, INWARD]) / 2, min(0.002, bezel / 3)
    maker.turned(span(x - lens, x + lens, y - lens, y + lens, bottom, bottom + 2 * film), UP, "handle")
    badge = grown(box.mean(0)[None].repeat(2, 0), min(width, depth) / 14)
    maker.turned(along(badge, UP, top - 3 * film, top), UP, "interior", segments=6 if _is_gaming(found.size) else 24)
    maker.collide(box, _DENSITY)
    if hinge := found.hinges.get(index):
        add_knuckles(kit, hinge, _HINGES[1], "trim", on_lid=True)


PARTS: dict[Label, hardware.Builder] = hardware.PARTS | {
    LID: lid,
    DOOR: lid,
    TRAY: hardware.drawer,
    SHELF: hardware.drawer,
}
