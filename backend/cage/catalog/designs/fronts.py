"""Built-in doors and drawers, made in the frame of their face: x across, y inward, z up."""

from itertools import pairwise

import numpy as np

from ...asset.boxes import along, inset, round_box
from ...asset.layout import Array
from ..kit import Kit
from ..materials import PLASTIC_DENSITY

_SHEET = 200.0  # kg/m3 of a hollow appliance door
_RELIEF, _SLOT_PITCH, _CARD = 0.06, 0.018, (0.085, 0.036)  # the first is a share of the thickness
_RING = ((0.66, 0.3), (0.72, 0.06), (0.78, 0), (0.92, 0), (0.98, 0.12), (1, 0.4), (1, 1), (0.66, 1), (0.66, 0.3))
_BOWL = ((0, 0.2), (0.4, 0.24), (0.665, 0.36), (0.665, 0.5), (0, 0.5))


def _frame_width(box: Array) -> float:
    return float(min(0.06, 0.22 * min(box[1, 0] - box[0, 0], box[1, 2] - box[0, 2])))


def _layer(box: Array, start: float, end: float) -> Array:
    """The slice between two fractions of the thickness."""
    return along(box, 1, *(box[0, 1] + np.array([start, end]) * (box[1, 1] - box[0, 1])))


def slab(kit: Kit, box: Array) -> None:
    thick = box[1, 1] - box[0, 1] > 0.021
    if kit.style.radius > 0.003:
        kit.carved(box, "front", kit.style.radius, density=_SHEET if thick else 900)
    else:
        kit.box(box, "front", 0.0015, density=_SHEET if thick else None)


def shaker(kit: Kit, box: Array) -> None:
    if min(box[1, 0] - box[0, 0], box[1, 2] - box[0, 2]) < 0.12:
        slab(kit, box)
    else:
        kit.box(_layer(kit.frame(box, _frame_width(box), "front"), 0.36, 0.85), "front", 0.0003)


def raised(kit: Kit, box: Array) -> None:
    opening = kit.frame(box, 0.85 * _frame_width(box), "front", 0.003)
    kit.box(_layer(opening, 0.45, 0.9), "front", 0.0003)
    kit.box(_layer(inset(opening, 0.25 * _frame_width(box)), 0.04, 0.8), "front", 0.005, solid=False)


def glazed(kit: Kit, box: Array) -> None:
    opening = kit.frame(box, 0.85 * _frame_width(box), "front")
    kit.box(_layer(opening, 0.45, 0.65), "glass", 0.0002)
    panes = round((opening[1, 2] - opening[0, 2]) / 0.32)
    for z in np.linspace(opening[0, 2], opening[1, 2], panes + 1)[1:-1]:
        kit.box(along(_layer(opening, 0.1, 0.44), 2, z - 0.008, z + 0.008), "front", solid=False)


def fluted(kit: Kit, box: Array) -> None:
    kit.box(_layer(box, 0.25, 1), "front")
    edges = np.linspace(box[0, 0], box[1, 0], min(max(round((box[1, 0] - box[0, 0]) / 0.028), 2), 36) + 1)
    for left, right in pairwise(edges):
        kit.box(along(_layer(box, 0, 0.8), 0, left + 0.0006, right - 0.0006), "front", 0.004, solid=False)


def louvred(kit: Kit, box: Array) -> None:
    """A locker's door: slots at the top, and on a tall one at the bottom too."""
    slab(kit, _layer(box, _RELIEF, 1))
    slots, tall = inset(_layer(box, 0, 2 * _RELIEF), 0.27 * (box[1, 0] - box[0, 0]), 0.04), box[1, 2] - box[0, 2] > 0.7
    for k in range(min(int((box[1, 2] - box[0, 2]) / 0.12), 5)):
        for z in (slots[1, 2] - (k + 1) * _SLOT_PITCH, slots[0, 2] + k * _SLOT_PITCH)[: 1 + tall]:
            kit.box(along(slots, 2, z, z + _SLOT_PITCH / 3), "trim", 0.0003, solid=False)


def labelled(kit: Kit, box: Array) -> None:
    """A filing drawer, with a card in a holder."""
    slab(kit, _layer(box, _RELIEF, 1))
    (width, _, height), (x, _, z) = box[1] - box[0], box.mean(0)
    if width > 2 * _CARD[0] and height > 5 * _CARD[1]:
        holder = along(
            along(_layer(box, 0, 2 * _RELIEF), 0, x - _CARD[0] / 2, x + _CARD[0] / 2),
            2,
            z - 0.3 * height,
            z - 0.3 * height + _CARD[1],
        )
        kit.box(_layer(kit.frame(holder, 0.004, "handle", 0.0003), 0.3, 1), "interior", 0.0002, solid=False)


def window(kit: Kit, box: Array) -> None:
    """An oven's or microwave's door: a dark pane in a frame."""
    short = min(box[1, 0] - box[0, 0], box[1, 2] - box[0, 2])
    opening = inset(box, min(0.045, 0.1 * short), min(0.085, 0.14 * short))
    kit.carved(
        box, "front", kit.style.radius / 2, along(opening, 1, box[0, 1] - 1, box[1, 1] + 1)[None], density=_SHEET * 2
    )
    pane = kit.frame(_layer(opening, 0.03, 0.95), 0.09 * short, "display", 0.0002, _SHEET)
    kit.box(along(pane, 1, pane[0, 1], pane[0, 1] + min(0.004, pane[1, 1] - pane[0, 1])), "glass", 0.0002)


def porthole(kit: Kit, box: Array) -> None:
    disc = round_box(box)
    kit.turned(disc, 1, _RING, "handle", 40, solid=False)
    kit.turned(disc, 1, _BOWL, "glass", 40, solid=False)
    kit.collide(round_box(inset(disc, 0.04 * (disc[1, 0] - disc[0, 0]))), _SHEET, 1)


FRONTS = {
    design.__name__: design for design in (slab, shaker, raised, glazed, fluted, louvred, labelled, window, porthole)
}
ROUND = ("porthole",)  # these need a round seat in the carcass


def tub(kit: Kit, box: Array) -> None:
    """The open box of a drawer."""
    size = box[1] - box[0]
    wall, floor = min(0.011, size[0] / 6, size[1] / 4), min(0.008, size[2] / 4)
    box = along(box, 2, box[0, 2], box[1, 2] - min(0.12 * size[2], 0.05))
    density = min(kit.materials["interior"].density, PLASTIC_DENSITY)
    inner = along(box, 0, box[0, 0] + wall, box[1, 0] - wall)
    for piece in (
        along(box, 0, box[0, 0], inner[0, 0]),
        along(box, 0, inner[1, 0], box[1, 0]),
        along(inner, 1, box[1, 1] - wall, box[1, 1]),
        along(along(inner, 1, box[0, 1], box[1, 1] - wall), 2, box[0, 2], box[0, 2] + floor),
    ):
        kit.box(piece, "interior", density=density)
