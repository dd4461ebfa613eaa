"""Built-in shelves, trays and racks, in the frame of their face."""

import numpy as np

from ...asset.boxes import along
from ...asset.layout import Array
from ..kit import Kit
from ..materials import BOARD_DENSITY, PLASTIC_DENSITY
from ..measures import THICKEST_BOARD

_PLATE = ((0, 0), (0.85, 0), (1, 0.8), (1, 1), (0.95, 1), (0.83, 0.4), (0, 0.4))


def board(kit: Kit, box: Array) -> None:
    kit.box(along(box, 2, box[0, 2], min(box[1, 2], box[0, 2] + THICKEST_BOARD)), "body", density=BOARD_DENSITY)


def pane(kit: Kit, box: Array) -> None:
    """A glass shelf with a front edge."""
    box = along(box, 2, box[0, 2], min(box[1, 2], box[0, 2] + 0.008))
    edge = box[0, 1] + min(0.014, (box[1, 1] - box[0, 1]) / 3)
    kit.box(along(box, 1, box[0, 1], edge), "interior")
    kit.box(along(box, 1, edge, box[1, 1]), "glass")


def _rim(box: Array, wall: float, axes: tuple[int, ...] = (0, 1)) -> list[Array]:
    """The walls at both ends of a box, on each of these axes."""
    return [
        along(box, axis, *sorted((box[side, axis], box[side, axis] + wall * (1 - 2 * side))))
        for axis in axes
        for side in (0, 1)
    ]


def tray(kit: Kit, box: Array) -> None:
    wall = min(0.006, (box[1] - box[0]).min() / 3)
    kit.box(along(box, 2, box[0, 2], box[0, 2] + wall), "interior", density=PLASTIC_DENSITY)
    for side in _rim(along(box, 2, box[0, 2] + wall, box[1, 2]), wall):
        kit.box(side, "interior", density=PLASTIC_DENSITY)


def rack(kit: Kit, box: Array) -> None:
    """Wires. A tall rack is a basket."""
    size = box[1] - box[0]
    wire = min(0.004, size.min() / 3)
    floor, tall = along(box, 2, box[0, 2], box[0, 2] + wire), size[2] > 0.05
    wires = _rim(floor, wire) + (_rim(along(box, 2, box[1, 2] - wire, box[1, 2]), wire) if tall else [])
    for axis, pitch in ((0, 0.035), (1, 0.07 if tall else size[1] / 2)):
        for at in np.linspace(box[0, axis], box[1, axis] - wire, min(round(size[axis] / pitch), 20) + 1)[1:-1]:
            wires.append(along(floor, axis, at, at + 0.75 * wire))
            wires += _rim(along(box, axis, at, at + 0.75 * wire), wire, (1 - axis,)) if tall else []
    for piece in wires:
        kit.box(piece, "handle", wire / 3, solid=False)
    for plate in [floor, *(_rim(along(box, 2, floor[1, 2], box[1, 2]), wire) if tall else [])]:
        if kit.is_free(plate):
            kit.collide(plate, PLASTIC_DENSITY)


def turntable(kit: Kit, box: Array) -> None:
    half = np.array([*[min((box[1] - box[0])[:2]) / 2] * 2, 0])
    kit.turned(
        along(box.mean(0) + np.stack([-half, half]), 2, box[0, 2], min(box[1, 2], box[0, 2] + 0.016)),
        2,
        _PLATE,
        "glass",
        36,
    )


INTERIORS = {design.__name__: design for design in (board, pane, tray, rack, turntable)}
FLAT = ("board", "pane")
