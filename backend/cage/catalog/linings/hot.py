"""Inside an oven: rack guides, a fan and a grill; in a microwave, the cover of its waveguide."""

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks, span
from ...asset.faces import ACROSS, FRONT, INWARD, UP
from ...asset.layout import Array
from ..carcass import Carcass
from ..hardware.site import MM, Jig, Site, millimetres, repeated, row
from ..kit import Kit, Profile
from .doors import lamp, on_back

_LEAST_ROOM = 0.14
_GUIDE_PITCH, _WIRE, _GUIDE_DEPTH, _MARGIN = 0.055, 0.004, 0.011, 0.03
_FAN_SHARE, _FAN_DEPTH, _FAN_HOLES = 0.3, 0.008, ((0.5, 12), (0.72, 18))  # rings: a share of the radius, and a count
_COVER: Profile = ((0, 0.2), (0.2, 0.2), (0.26, 0.5), (0.88, 0.5), (0.92, 0), (0.96, 0), (1, 1), (0, 1))
_GRILL_DROP, _GRILL_PITCH, _GRILL_RADIUS = 0.016, 0.06, 0.0035
_GUIDE_COVER, _PERFORATION = (0.05, 0.035), millimetres((0, 0.4, -1.5, 1.5, -1.5, 1.5))


def _rooms(carcass: Carcass) -> list[Array]:
    return [room for _, room in carcass.cupboards if (room[1] - room[0]).min() > _LEAST_ROOM]


def _guides(jig: Jig, room: Array) -> None:
    """A ladder of wires on each side wall."""
    (left, near, low), (right, far, high) = boxes.grown(room, np.array([0, -_MARGIN, -_MARGIN]))
    for wall, inward in ((left, 1), (right, -1)):
        rung = np.sort(span(wall + inward * _WIRE, wall + inward * _GUIDE_DEPTH, near, far, 0, _WIRE), 0)
        post = np.sort(span(wall, wall + inward * _WIRE, 0, _WIRE, low, high), 0)
        rungs = repeated(rung[None], row(UP, np.arange(low + _MARGIN, high - _MARGIN, _GUIDE_PITCH)))
        jig.boxes(np.concatenate([rungs, repeated(post[None], row(INWARD, [near + _MARGIN, far - _MARGIN]))]))


def _fan(jig: Jig, room: Array) -> None:
    (x, _, z), radius = room.mean(0), _FAN_SHARE * (room[1] - room[0])[::2].min()
    cover = on_back(room, x, z, (radius, radius), _FAN_DEPTH)
    if jig.is_free(cover):
        jig.turned(cover, INWARD, _COVER, "hardware", 24)
        hole = on_back(room, x, z, (0.05 * radius, 0.05 * radius), 0.6 * _FAN_DEPTH)
        for share, count in _FAN_HOLES if jig.kit.has_hardware else ():
            angle = np.linspace(0, 2 * np.pi, count, endpoint=False)
            spots = share * radius * np.stack([np.cos(angle), 0 * angle, np.sin(angle)], 1)
            jig.boxes(repeated(hole[None], spots), "trim", checked=False)


def _grill(jig: Jig, room: Array) -> None:
    """An element that winds under the roof, from the back wall and into it again."""
    area = along(
        boxes.grown(room, -2 * _MARGIN), UP, room[1, UP] - _GRILL_DROP, room[1, UP] - _GRILL_DROP + 2 * _GRILL_RADIUS
    )
    xs = np.linspace(area[0, ACROSS], area[1, ACROSS], 2 * max(round(np.ptp(area[:, ACROSS]) / _GRILL_PITCH / 2), 1))
    runs = [along(area, ACROSS, x - _GRILL_RADIUS, x + _GRILL_RADIUS) for x in xs]
    for end in (runs[0], runs[-1]):
        end[1, INWARD] = room[1, INWARD]
    turns = [
        along(along(area, ACROSS, xs[k], xs[k + 1]), INWARD, *(area[k % 2, INWARD] + np.array([-1, 1]) * _GRILL_RADIUS))
        for k in range(len(xs) - 1)
    ]
    if jig.is_free(boxes.around(blocks(runs))):
        jig.boxes(blocks(runs + turns), "hardware", 0.6 * _GRILL_RADIUS)


def oven(kit: Kit, carcass: Carcass, fronts: list[Site]) -> None:
    jig = Jig.on(kit, FRONT)
    for room in _rooms(carcass):
        _fan(jig, room)
        if kit.has_hardware:
            _guides(jig, room)
            _grill(jig, room)
            lamp(jig, room)


def microwave(kit: Kit, carcass: Carcass, fronts: list[Site]) -> None:
    jig = Jig.on(kit, FRONT)
    for room in _rooms(carcass) if kit.has_hardware else ():
        (_, y, z), (half_y, half_z), (left, right) = room.mean(0), _GUIDE_COVER, room[:, ACROSS]
        jig.boxes(span(right - MM, right, y - half_y, y + half_y, z - half_z, z + half_z), "seal")
        grid = repeated(
            repeated(_PERFORATION, row(INWARD, MM * np.arange(-32, 33, 8))), row(UP, -MM * np.arange(24, 49, 8))
        )
        jig.boxes(grid + np.array([left, y, z]), "trim")
        lamp(jig, room)
