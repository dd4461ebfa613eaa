"""Hinges and stays. x runs from the hinge edge, y from the front's back, and z along the hinge."""

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, span
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import Array
from ...asset.types import HIGH
from ..kit import ROD, Profile
from .site import MM, ROOM, Site, Swing, millimetres, repeated, row

_FROM_END, _END_SHARE, _LONG_DOOR, _LEAST_DOOR = 0.075, 0.2, 1.25, 0.12
_FLUSH = 0.001

# A cup hinge, from the face of the wall that it is screwed to.
_CUP, _CUP_WING = millimetres((2, 37, 0, 2.4, -17.5, 17.5)), millimetres((21, 36, 0, 1.6, -31, 31))
_LINK = millimetres((2, 24, 0, 3.8, -7, 7), (2.5, 13, 0, 5, -5.5, 5.5))
_ARM = millimetres((3, 14, 6.5, 44, -8, 8), (2, 10, 42, 74, -7, 7), (0, 3, 26, 48, -24, 24), (0, 4, 14, 64, -9.5, 9.5))
_CUP_SCREWS = repeated(millimetres((25.5, 31.5, 1.6, 2.6, -3, 3)), row(UP, [-24 * MM, 24 * MM]))
_ARM_SCREWS = np.concatenate(
    [
        repeated(millimetres((3, 4.2, 34, 40, -3, 3)), row(UP, [-17 * MM, 17 * MM])),
        millimetres((14, 15, 28, 35, -3.5, 3.5)),
    ]
)
_CUP_DEPTH, _CUP_REACH, _CUP_HALF, _ARM_DEPTH = 5 * MM, 37 * MM, 31 * MM, 74 * MM
_PRESSED: Profile = ((0, 0), (1, 0), (1, 0.6), (0.9, 1), (0, 1))

_KNUCKLE: Profile = (
    (0, 0), (0.7, 0.03), (0.5, 0.08), (1, 0.1), (1, 0.48), (0.75, 0.5), (1, 0.52), (1, 0.9), (0.5, 0.92), (0.7, 0.97),
    (0, 1),
)  # fmt: skip
_LEAF, _LEAST_KNUCKLE, _KNUCKLE_PLAY, _KNUCKLE_LENGTH = 0.0006, 0.002, 0.0002, (0.066, 7.0)  # at least, and in radii
_BUTT = 0.004

_STAY, _STAY_SHARE, _LEAST_STAY, _LONGEST_FLAP = 0.14, 0.45, 0.06, 0.85
_STAY_WIDTH, _STAY_FROM_WALL, _STAY_STEPS, _THICKEST_WALL = 0.005, 0.006, 9, 0.045


def _places(site: Site) -> Array:
    """Two hinges, or four on a long door: the middle is left to a shelf."""
    low, high = site.opening[:, UP]
    margin = min(_FROM_END, _END_SHARE * (high - low))
    return np.linspace(low + margin, high - margin, 4 if high - low > _LONG_DOOR else 2)


def _is_large(site: Site) -> bool:
    return bool((site.opening[1] - site.opening[0])[::2].min() > _LEAST_DOOR)


def cup_hinges(swing: Swing) -> None:
    """The cup and its link are on the door, and the arm and its plate on the wall."""
    site = swing.site
    wall = site.opening[0, ACROSS]
    if not _is_large(site) or site.folds or wall > site.cavity[0, ACROSS] + _FLUSH:
        return
    if site.cavity[1, INWARD] < _ARM_DEPTH or swing.reach(_CUP_DEPTH) < max(wall, 0) + _CUP_REACH:
        return
    around = boxes.around(_ARM) + np.array([wall, 0, 0])
    places = [
        at for at in _places(site)
        if swing.depth(at - _CUP_HALF, at + _CUP_HALF, wall + _CUP_REACH) > _CUP_DEPTH
        and site.body.is_free(around + np.array([0, 0, at]))
    ]  # fmt: skip
    on_wall, on_door = (row(UP, places) + np.array([start, 0, 0]) for start in (wall, max(wall, 0)))
    site.front.turned(repeated(_CUP, on_door), INWARD, _PRESSED if site.body.kit.detail == HIGH else ROD, checked=False)
    is_fine = site.body.kit.detail == HIGH
    site.front.boxes(repeated(np.concatenate([_CUP_WING, _LINK]), on_door), bevel=MM * is_fine)
    site.body.boxes(repeated(_ARM[:1], on_wall), bevel=2 * MM, checked=False)
    site.body.boxes(repeated(_ARM[1:], on_wall), bevel=MM * is_fine, checked=False)
    if is_fine:
        site.front.turned(repeated(_CUP_SCREWS, on_door), INWARD, ROD, "trim", 6)
        site.body.turned(repeated(_ARM_SCREWS, on_wall), ACROSS, ROD, "trim", 6)


def _knuckle_room(site: Site) -> float:
    """The radius that is free around the axis. A neighbour may have a knuckle of its own in the same gap."""
    x, y, _ = site.pivot
    beside = site.others[boxes.common(site.others, site.panel)[:, UP] > 0]
    apart = np.maximum(np.maximum(beside[:, 0] - site.pivot, site.pivot - beside[:, 1]), 0)
    to_others = np.hypot(apart[:, ACROSS], apart[:, INWARD]).min(initial=np.inf) / 2
    return float(min(to_others, max(site.carcass[0, INWARD] - y, site.gap - abs(x)))) - _KNUCKLE_PLAY


def butt_hinges(swing: Swing, girth: float = _BUTT) -> bool:
    """A knuckle on the axis, and a leaf on either side of the gap. Returns whether there was room for them."""
    site = swing.site
    radius, (x, y, _) = min(girth, _knuckle_room(site)), site.pivot
    if radius < _LEAST_KNUCKLE or not _is_large(site):
        return False
    half, places = max(_KNUCKLE_LENGTH[0], _KNUCKLE_LENGTH[1] * radius) / 2, row(UP, _places(site))
    knuckle = span(x - radius, x + radius, y - radius, y + radius, -half, half)
    leaf = span(-_LEAF, _LEAF, y, -_FLUSH, -0.8 * half, 0.8 * half)
    site.front.turned(repeated(knuckle[None], places), UP, _KNUCKLE, "handle")
    site.front.boxes(repeated(leaf[None], places), "handle")
    if site.carcass[0, INWARD] < 0 and site.carcass[0, ACROSS] < -2 * site.gap:
        leaf = along(leaf - np.array([site.gap, 0, 0]), INWARD, max(y, site.carcass[0, INWARD]), -_FLUSH)
        site.body.boxes(repeated(leaf[None], places), "handle", checked=False)
    return True


def stays(swing: Swing) -> None:
    """On a lid or flap, beside each outer wall: a quadrant about the hinge, which runs through a guide on the wall."""
    site = swing.site
    lead, (wall, _, low), (far, _, high) = -site.pivot[INWARD], *site.opening
    radius = min(_STAY, _STAY_SHARE * far)
    clear = max(wall, 0) + _STAY_WIDTH + ROOM
    if radius < max(_LEAST_STAY, 2 * lead, 2 * clear) or far > _LONGEST_FLAP:
        return
    angles = np.linspace(np.arcsin(lead / radius), np.arccos(clear / radius), _STAY_STEPS)
    arc = radius * np.stack([np.cos(angles), np.sin(angles), 0 * angles], 1) + site.pivot * [1, 1, 0]
    for side, (end, inward) in enumerate(((low, 1), (high, -1))):
        at = end + inward * _STAY_FROM_WALL
        swept = span(clear - _STAY_WIDTH, radius + _STAY_WIDTH, 2 * ROOM, radius, at - 2 * ROOM, at + 2 * ROOM)
        is_outer = abs(end - site.carcass[side, UP]) < _THICKEST_WALL
        if is_outer and site.body.is_free(swept) and swing.depth(swept[0, UP], swept[1, UP], swept[1, ACROSS]) > radius:
            site.front.tube(arc + np.array([0, 0, at]), _STAY_WIDTH, UP, wide=MM / _STAY_WIDTH)
            foot = millimetres((-16, 16, 0, 2, -4, 4), (-8, 8, 0, 9, -2.5, 2.5))
            site.front.boxes(foot + np.array([arc[0, ACROSS], 0, at]), bevel=MM)
            guide = span(radius - 20 * MM, radius + 12 * MM, 3 * MM, 26 * MM, *sorted((end, end + inward * 3 * MM)))
            site.body.boxes(guide, bevel=MM)
