"""What all appliances have: a lined and sealed door, and a lamp."""

import numpy as np

from ...asset.boxes import along, blocks, grown, inset, span
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import Array
from ..designs.fronts import ROUND, SEE_THROUGH, window_opening
from ..hardware.site import MM, Jig, Site

_SHEET, _SEAL_WIDTH, _SEAL_DEPTHS, _LEAST_SEALED = 0.0004, 0.012, (0.002, 0.007), 0.1
_LAMP = np.array([0.003, 0.035, 0.03])


def rim(box: Array, width: float | Array) -> Array:
    """The four sides of a frame on the face. `width` may differ for each bound of the box."""
    inner = box + np.array([[1.0], [-1.0]]) * width * [1, 0, 1]
    sides = [along(box, ACROSS, *sorted((box[side, ACROSS], inner[side, ACROSS]))) for side in (0, 1)]
    return blocks(sides + [along(inner, UP, *sorted((box[side, UP], inner[side, UP]))) for side in (0, 1)])


def line(site: Site, seal: str) -> None:
    """A sheet of the lining on a front's back, whatever the front is made of, and a seal around a door's opening."""
    if site.design in ROUND or site.folds:
        return
    back = site.panel[1, INWARD]
    sheet = along(
        np.clip(site.opening, *inset(site.panel, site.body.kit.style.radius)), INWARD, back - _SHEET / 4, back + _SHEET
    )
    if site.swing and site.edge:  # its free edge is bevelled
        sheet[1 - site.edge.side, site.edge.axis] = site.panel[site.edge] + site.edge.inward * min(
            site.swing.reach(_SHEET), np.ptp(site.panel[:, site.edge.axis]) - site.body.kit.style.radius
        )
    if site.design in SEE_THROUGH:
        site.front.boxes(rim(sheet, np.maximum((window_opening(site.panel) - sheet) * [[1], [-1]], 0)), "interior")
    else:
        site.front.boxes(sheet, "interior")
    if (swing := site.swing) and site.body.kit.has_hardware:
        depth = min(swing.depth(*swing.site.opening[:, UP]), _SEAL_DEPTHS[1])
        around = swing.inside(2 * MM, max(depth, _SEAL_DEPTHS[0]))
        if (around[1] - around[0])[::2].min() > _LEAST_SEALED:
            around[1, INWARD] = depth if depth > _SEAL_DEPTHS[0] else 2 * _SHEET
            swing.site.front.boxes(rim(around, _SEAL_WIDTH), seal, 3 * MM)


def lamp(jig: Jig, room: Array) -> None:
    """High on the left wall."""
    spot = np.array([room[0, ACROSS], room[:, INWARD].mean(), room[1, UP] - 2 * _LAMP[UP]])
    if (room[1] - room[0] > 5 * _LAMP).all():
        jig.boxes(grown(np.array([spot, spot]), _LAMP), "hardware", MM)
        jig.boxes(grown(np.array([spot, spot]), _LAMP + MM * np.array([1, -4, -4])), "lamp", MM)


def on_back(room: Array, x: float, z: float, half: tuple[float, float], depth: float) -> Array:
    """A box on a cavity's back wall."""
    return span(x - half[0], x + half[0], room[1, INWARD] - depth, room[1, INWARD], z - half[1], z + half[1])
