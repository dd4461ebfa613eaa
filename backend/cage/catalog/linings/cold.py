"""Inside a fridge: door bins, crispers and an air duct; in a chest freezer, a basket."""

from itertools import pairwise

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks, grown, inset
from ...asset.faces import ACROSS, FRONT, INWARD, UP
from ...asset.layout import Array
from ..carcass import Carcass
from ..designs.fronts import SEE_THROUGH
from ..designs.interiors import pane, rack
from ..fitout import Shelving
from ..hardware.site import MM, Jig, Site, Swing, repeated, row
from ..hardware.supports import ledges
from ..kit import Kit
from .doors import lamp, on_back

SHELVING = Shelving(pane, pitch=0.27, support=ledges, setback=0.105)
_BEFORE_SHELVES, _LEAST_BIN, _BESIDE_SEAL = 0.012, (0.12, 0.035), 0.017  # the least is a width and a depth
_BIN_PITCH, _BIN_HEIGHT, _WALL, _PILLAR, _PILLAR_SHARE = 0.27, 0.085, 0.003, 0.014, 0.55
_CRISPER_FROM, _WIDEST_CRISPER, _CRISPER_PLAY, _GRIP = 0.5, 0.45, 0.014, 0.022
_DUCT, _VENT = (0.07, 0.008), (0.04, 0.002)
_BASKET, _BASKET_SHARE = 0.16, 0.35


def _open_box(box: Array) -> Array:
    """Its four walls."""
    inner = grown(box, np.array([-_WALL, -_WALL, 0]))
    sides = [along(box, ACROSS, *sorted((box[side, ACROSS], inner[side, ACROSS]))) for side in (0, 1)]
    return blocks(sides + [along(inner, INWARD, *sorted((box[side, INWARD], inner[side, INWARD]))) for side in (0, 1)])


def _bins(swing: Swing) -> None:
    """Clear bins between two moulded pillars, wherever the door has room for them."""
    site, deepest = swing.site, SHELVING.room_before(swing.site.cavity) - _BEFORE_SHELVES
    field = swing.inside(_BESIDE_SEAL, deepest)
    (left, _, low), (right, _, high) = field
    if right - left < _LEAST_BIN[0] or high - low < 2 * _BIN_HEIGHT:
        return
    pillar = along(field, INWARD, 0, min(_PILLAR_SHARE * deepest, swing.depth(low, high)))
    solid = [along(pillar, ACROSS, left, left + _PILLAR), along(pillar, ACROSS, right - _PILLAR, right)]
    clear, count = [], max(round((high - low) / _BIN_PITCH), 1)
    for level in low + (high - low) * np.arange(count) / count:
        depth = min(deepest, swing.depth(level, level + _BIN_HEIGHT))
        if depth > _LEAST_BIN[1]:
            box = boxes.span(left + _PILLAR, right - _PILLAR, 0, depth, level, level + _BIN_HEIGHT)
            lip = along(box, INWARD, depth - 2 * _WALL, depth)
            solid += [along(box, UP, level, level + 4 * _WALL), along(lip, UP, box[1, UP] - 3 * _WALL, box[1, UP])]
            clear += list(_open_box(along(box, UP, level + 4 * _WALL, box[1, UP] - 3 * _WALL))[[0, 1, 3]])
    site.front.boxes(blocks(solid), "interior", 4 * MM)
    site.front.boxes(blocks(clear), "glass")


def _crispers(jig: Jig, room: Array, top: float) -> None:
    """Clear drawers under the lowest shelf."""
    under = along(room, INWARD, room[0, INWARD] + SHELVING.room_before(room), room[1, INWARD] - _CRISPER_PLAY)
    under = along(under, UP, room[0, UP], top - _CRISPER_PLAY)
    edges = np.linspace(room[0, ACROSS], room[1, ACROSS], int(np.ceil(np.ptp(room[:, ACROSS]) / _WIDEST_CRISPER)) + 1)
    for left, right in pairwise(edges):
        box = along(under, ACROSS, left + _CRISPER_PLAY / 2, right - _CRISPER_PLAY / 2)
        if jig.is_free(box):
            grip = along(
                along(box, UP, box[1, UP] - _GRIP, box[1, UP]), INWARD, *(box[0, INWARD] + np.array([-2, 2]) * _WALL)
            )
            jig.boxes(_open_box(along(box, UP, box[0, UP] + 2 * _WALL, box[1, UP] - MM)), "glass")
            jig.boxes(blocks([along(box, UP, box[0, UP], box[0, UP] + 2 * _WALL), grip]), "interior", 2 * MM)


def _duct(jig: Jig, room: Array, levels: list[float]) -> None:
    """Up the back wall, with vents under the top and under each shelf."""
    x, (low, high) = room[:, ACROSS].mean(), room[:, UP]
    if np.ptp(room[:, ACROSS]) > 4 * _DUCT[0] and high - low > _BIN_PITCH:
        jig.boxes(on_back(room, x, (low + high) / 2, (_DUCT[0], (high - low) / 2), _DUCT[1]), "interior", 4 * MM)
        slots = repeated(on_back(room, x, 0, _VENT, _DUCT[1] + MM / 2)[None], row(UP, -MM * np.array([50, 60, 70])))
        jig.boxes(repeated(slots, row(UP, [*levels[1:], high])), "seal")


def furnish(kit: Kit, carcass: Carcass, fronts: list[Site]) -> None:
    jig = Jig.on(kit, FRONT)
    for bay, room in carcass.cupboards:
        levels = SHELVING.levels(room)
        if not bay.contents and room[1, UP] - room[0, UP] > _CRISPER_FROM:
            _crispers(jig, room, levels[0])
        if kit.has_hardware:
            _duct(jig, room, levels)
            lamp(jig, room)
    for site in fronts:
        if site.swing and site.edge and site.edge.axis == ACROSS and site.design not in SEE_THROUGH and not site.folds:
            _bins(site.swing)
    for bay, cavity in carcass.cavities:
        room = bay.face.world(cavity)
        if bay.face.axis == UP and room[1, UP] - room[0, UP] > 2 * _BASKET:
            top = room[1, UP] - 2 * _BEFORE_SHELVES
            basket = along(inset(room, _WALL), UP, top - _BASKET, top)
            basket[1, ACROSS] = basket[0, ACROSS] + _BASKET_SHARE * np.ptp(room[:, ACROSS])
            with kit.for_show():
                rack(kit, basket)
