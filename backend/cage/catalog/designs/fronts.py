"""Built-in doors and drawers, made in the frame of their face: x across, y inward, z up."""

from itertools import pairwise

import numpy as np

from ...asset.boxes import along, blocks, inset, round_box
from ...asset.layout import Array
from ..kit import Kit
from ..materials import PLASTIC_DENSITY

_SHEET = 200.0  # kg/m3 of a hollow appliance door
_RELIEF, _SLOT_PITCH, _CARD = 0.06, 0.018, (0.085, 0.036)  # the first is a share of the thickness
_LEAST_FRAMED, _MOST_STRIPS = 0.12, 36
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
    if min(box[1, 0] - box[0, 0], box[1, 2] - box[0, 2]) < _LEAST_FRAMED:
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
    gap = 0.0012 if kit.has_hardware else 0.008  # without bevels, only a gap shows a rib
    for rib in _strips(_layer(box, 0, 0.8), 0, 0.028 if kit.has_hardware else 0.05, gap):
        kit.box(rib, "front", 0.004, solid=False)


def _infilled(kit: Kit, box: Array, share: float) -> Array | None:
    """The opening in a frame of this share of the usual width. A front that is too small for one is made plain."""
    if min(box[1, 0] - box[0, 0], box[1, 2] - box[0, 2]) < _LEAST_FRAMED:
        slab(kit, box)
        return None
    return kit.frame(box, share * _frame_width(box), "front", 0.0015)


def _strips(box: Array, axis: int, pitch: float, gap: float) -> Array:
    """The box cut into strips. They are wider on a very large front."""
    edges = np.linspace(
        box[0, axis], box[1, axis], int(np.clip(round(np.ptp(box[:, axis]) / pitch), 1, _MOST_STRIPS)) + 1
    )
    return blocks([along(box, axis, low + gap / 2, high - gap / 2) for low, high in pairwise(edges)])


def mirrored(kit: Kit, box: Array) -> None:
    """A bevelled mirror on a backing board, in a slim frame."""
    if (opening := _infilled(kit, box, 0.6)) is not None:
        kit.box(_layer(opening, 0.45, 0.9), "front", 0)
        kit.box(_layer(opening, 0.15, 0.45), "mirror", 0.002, solid=False)


def cane(kit: Kit, box: Array) -> None:
    """Woven cane, held by a bead."""
    if (opening := _infilled(kit, box, 0.8)) is not None:
        kit.box(_layer(opening, 0.45, 0.55), "cane", 0)
        if kit.has_hardware:
            with kit.for_show():
                kit.frame(_layer(opening, 0.2, 0.45), 0.006, "front", 0.002)


def planked(kit: Kit, box: Array) -> None:
    """Upright tongued boards in a frame."""
    if (opening := _infilled(kit, box, 1)) is not None:
        kit.box(_layer(opening, 0.5, 0.85), "front", 0)
        for plank in _strips(_layer(opening, 0.28, 0.6), 0, 0.065, 0.002):
            kit.box(plank, "front", 0.002, solid=False)


def slatted(kit: Kit, box: Array) -> None:
    """Level slats in a frame, as on a shutter."""
    if (opening := _infilled(kit, box, 0.85)) is not None:
        kit.box(_layer(opening, 0.7, 0.9), "front", 0)
        for slat in _strips(_layer(opening, 0.12, 0.75), 2, 0.04 if kit.has_hardware else 0.08, 0.008):
            kit.box(slat, "front", 0.004, solid=False)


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


def window_opening(box: Array) -> Array:
    short = min(box[1, 0] - box[0, 0], box[1, 2] - box[0, 2])
    return inset(box, min(0.045, 0.1 * short), min(0.085, 0.14 * short))


def window(kit: Kit, box: Array) -> None:
    """An oven's or microwave's door: a dark pane in a frame."""
    short = min(box[1, 0] - box[0, 0], box[1, 2] - box[0, 2])
    opening = window_opening(box)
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


_PANELLED = (shaker, raised, glazed, mirrored, cane, planked, slatted)
FRONTS = {design.__name__: design for design in (slab, *_PANELLED, fluted, louvred, labelled, window, porthole)}
SEE_THROUGH = ("glazed", "window", "porthole")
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
