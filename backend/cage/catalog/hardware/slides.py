"""Drawer runners and the tracks of sliding doors, in the frame of the face."""

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks, span
from ...asset.faces import ACROSS, INWARD, UP
from .site import MM, Site

_STRAIGHT = 0.9999
_RUNNER, _RUNNER_SHARE, _LEAST_RUNNER, _SETBACK, _LEAST_PLAY = 0.036, 0.45, 0.012, 0.004, 0.0035
_BAR, _RIB, _BAR_SHARE, _LIP_SHARE = 0.0008, 0.0024, 0.7, 0.15  # two thicknesses, and shares of half the height
_FIN, _FIN_PLAY, _FIN_LAP, _SILL = 0.002, 0.001, 0.005, 0.0015


def runners(site: Site) -> None:
    """Ball runners in the play beside a drawer's box: a channel on each wall, and a bar on the drawer within it."""
    if site.tub is None or site.direction[INWARD] > -_STRAIGHT:
        return
    (_, near, low), (_, far, high) = site.tub
    half, middle = min(_RUNNER, _RUNNER_SHARE * (high - low)) / 2, low + min(0.4 * (high - low), 2 * _RUNNER)
    near = max(near, site.carcass[0, INWARD]) + _SETBACK
    far = min(far, site.cavity[1, INWARD]) - _SETBACK
    walls, sides = site.cavity[:, ACROSS], site.tub[:, ACROSS]
    if 2 * half < _LEAST_RUNNER or np.abs(walls - sides).min() < _LEAST_PLAY:
        return
    fixed, moving, lip = [], [], _LIP_SHARE * half
    for wall, side, inward in zip(walls, sides, (1, -1), strict=True):
        channel = np.sort(span(wall, side - inward * MM, near, far, middle - half, middle + half), 0)
        fixed += [
            along(channel, ACROSS, *sorted((wall, wall + inward * MM))),
            along(channel, UP, middle - half, middle - half + lip),
            along(channel, UP, middle + half - lip, middle + half),
        ]
        bar = np.sort(
            span(side, side - inward * _BAR, near, far, middle - _BAR_SHARE * half, middle + _BAR_SHARE * half), 0
        )
        rib = along(bar, ACROSS, *sorted((side, side - inward * _RIB)))
        moving += [
            bar,
            along(rib, UP, bar[0, UP], bar[0, UP] + 2 * lip),
            along(rib, UP, bar[1, UP] - 2 * lip, bar[1, UP]),
        ]
    site.body.boxes(blocks(fixed))
    site.front.boxes(blocks(moving))


def tracks(site: Site) -> None:
    """A channel above and below a sliding door. One that runs before its carcass gets a rail on each edge behind it."""
    if abs(site.direction[ACROSS]) < _STRAIGHT:
        return
    (_, near, low), (_, far, high) = site.panel
    run, surface = site.cavity, site.carcass[0, INWARD]
    pieces = []
    for edge, wall, inward in ((low, run[0, UP], 1), (high, run[1, UP], -1)):
        if far <= surface:
            rail = along(run, INWARD, surface, surface + 2 * _FIN_LAP)
            pieces.append(along(rail, UP, *sorted((wall, wall + inward * _FIN_LAP))))
            continue
        fin = along(run, UP, *sorted((edge - inward * _FIN_LAP, edge + inward * _FIN_LAP)))
        for start in (near - _FIN_PLAY - _FIN, far + _FIN_PLAY):
            pieces.append(along(fin, INWARD, start, start + _FIN))
        sill = along(fin, UP, *sorted((edge - inward * _FIN_LAP, edge - inward * _SILL)))
        pieces.append(along(sill, INWARD, near - _FIN_PLAY, far + _FIN_PLAY))
    found = np.clip(blocks(pieces), *site.carcass)
    site.body.boxes(found[~boxes.meet(found[:, None], site.ways).any(1)], checked=False)
