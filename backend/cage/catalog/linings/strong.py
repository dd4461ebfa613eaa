"""Inside a safe: the door's boltwork, drawn back, and the sockets that it shoots into."""

import numpy as np

from ...asset.boxes import along, inset, span
from ...asset.faces import ACROSS, INWARD, UP
from ..carcass import Carcass
from ..designs.fronts import SEE_THROUGH
from ..designs.interiors import plate
from ..fitout import Shelving
from ..hardware.hinges import butt_hinges
from ..hardware.site import MM, Site, Swing, repeated, row
from ..hardware.supports import ledges
from ..kit import ROD, Kit, Profile

SHELVING = Shelving(plate, pitch=0.27, support=ledges, setback=0.05)
_BEFORE_SHELVES, _LEAST_CASE, _AROUND_CASE, _LEAST_SIDE = 0.01, 0.016, 0.022, 0.08
_BOLT_SHARE, _BOLT_PITCH, _BARREL = 0.3, 0.16, 0.011  # the first is the radius, as a share of the case's depth
_BOLT: Profile = ((0, 0), (1, 0), (1, 0.88), (0.8, 1), (0, 1))


def _boltwork(swing: Swing) -> None:
    site = swing.site
    depth = min(SHELVING.room_before(site.cavity) - _BEFORE_SHELVES, swing.depth(*site.opening[:, UP]))
    case = swing.inside(_AROUND_CASE, depth)
    if depth < _LEAST_CASE or (case[1] - case[0])[::2].min() < _LEAST_SIDE:
        return
    site.front.boxes(along(case, INWARD, 0, depth - MM), "interior", 3 * MM)
    site.front.boxes(along(inset(case, _AROUND_CASE), INWARD, 0, depth), bevel=MM)
    (_, _, low), (edge, _, high), radius = case[0], case[1], _BOLT_SHARE * depth
    count = max(round((high - low) / _BOLT_PITCH), 2)
    places = row(UP, low + (high - low) * (np.arange(count) + 0.5) / count)
    bolt = span(edge, edge + _AROUND_CASE - MM, depth / 2 - radius, depth / 2 + radius, -radius, radius)
    site.front.turned(repeated(bolt[None], places), ACROSS, _BOLT, segments=16)
    wall = site.cavity[1, ACROSS]
    if np.isclose(wall, site.opening[1, ACROSS]) and bolt[0, INWARD] > site.carcass[0, INWARD]:
        site.body.turned(repeated(along(bolt, ACROSS, wall - MM / 2, wall + MM)[None], places), ACROSS, ROD, "trim", 16)


def safe(kit: Kit, carcass: Carcass, fronts: list[Site]) -> None:
    for site in fronts:
        if site.swing and not site.folds and site.design not in SEE_THROUGH:
            _boltwork(site.swing)
            if kit.has_hardware:
                butt_hinges(site.swing, _BARREL)
