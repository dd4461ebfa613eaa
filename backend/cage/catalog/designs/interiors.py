"""Built-in shelves, trays and racks, in the frame of their face."""

import numpy as np

from ...asset.boxes import along, blocks, span
from ...asset.layout import Array
from ...asset.types import HIGH
from ..kit import ROD, Kit
from ..materials import BOARD_DENSITY, PLASTIC_DENSITY
from ..measures import THICKEST_BOARD

_PLATE = ((0, 0), (0.85, 0), (1, 0.8), (1, 1), (0.95, 1), (0.83, 0.4), (0, 0.4))
_RIM, _TALLEST_RIM, _TRAY_FLOOR = 0.008, 0.06, 0.012
_WIRE, _WIRE_PITCH, _MOST_WIRES, _POSTS = 0.005, 0.025, 10, 12  # the most are on each side of the middle


def board(kit: Kit, box: Array) -> None:
    kit.box(along(box, 2, box[0, 2], min(box[1, 2], box[0, 2] + THICKEST_BOARD)), "body", density=BOARD_DENSITY)


def plate(kit: Kit, box: Array) -> None:
    """A shelf of an appliance's own lining."""
    kit.box(box, "interior", 0.002, density=BOARD_DENSITY)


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
    bevel = wire / 3 if kit.detail == HIGH else 0.0
    if kit.is_free(box):
        kit.trim(blocks(wires), "hardware", bevel, checked=False)
    else:
        for piece in wires:
            kit.box(piece, "hardware", bevel, solid=False)
    for plate in [floor, *(_rim(along(box, 2, floor[1, 2], box[1, 2]), wire) if tall else [])]:
        if kit.is_free(plate):
            kit.collide(plate, PLASTIC_DENSITY)


def _disc(box: Array, height: float) -> Array:
    """The largest round thing that stands in a box."""
    half = np.array([*[min((box[1] - box[0])[:2]) / 2] * 2, 0])
    return along(box.mean(0) + np.stack([-half, half]), 2, box[0, 2], min(box[1, 2], box[0, 2] + height))


def turntable(kit: Kit, box: Array) -> None:
    """A microwave's glass plate."""
    kit.turned(_disc(box, 0.016), 2, _PLATE, "glass", 36)


def carousel(kit: Kit, box: Array) -> None:
    """A round tray with a rim, of the body's material."""
    disc = _disc(box, _TALLEST_RIM)
    width, _, height = disc[1] - disc[0]
    inner, floor = max(1 - 2 * _RIM / width, 0.5), min(_TRAY_FLOOR / height, 0.5)
    kit.turned(disc, 2, ((0, 0), (1, 0), (1, 1), (inner, 1), (inner, floor), (0, floor)), "body", 40, solid=False)
    kit.collide(along(disc, 2, disc[0, 2], disc[0, 2] + floor * height), BOARD_DENSITY, 2)


def basket(kit: Kit, box: Array) -> None:
    """A round tray of wires, with a rail."""
    disc = _disc(box, _TALLEST_RIM)
    (x, y, _), (width, _, height) = disc.mean(0), disc[1] - disc[0]
    wire, radius = min(_WIRE, height / 3, width / 8), width / 2
    floor, inner = along(disc, 2, disc[0, 2], disc[0, 2] + wire), 1 - wire / radius
    for ring in (floor, along(disc, 2, disc[1, 2] - wire, disc[1, 2])):
        kit.turned(ring, 2, ((inner, 0), (1, 0), (1, 1), (inner, 1), (inner, 0)), "handle", 40, solid=False)
    reach = radius - wire / 2
    for offset in np.linspace(-reach, reach, 2 * min(round(radius / _WIRE_PITCH), _MOST_WIRES) + 3)[1:-1]:
        half = np.sqrt(reach**2 - offset**2) - wire / 4
        chord = along(along(floor, 0, x + offset - wire / 3, x + offset + wire / 3), 1, y - half, y + half)
        kit.box(chord, "handle", wire / 4, solid=False)
    for angle in np.linspace(0, 2 * np.pi, _POSTS, endpoint=False):
        u, v = x + reach * np.cos(angle), y + reach * np.sin(angle)
        post = span(u - wire / 3, u + wire / 3, v - wire / 3, v + wire / 3, floor[1, 2], disc[1, 2] - wire)
        kit.turned(post, 2, ROD, "handle", 6, solid=False)
    kit.collide(floor, PLASTIC_DENSITY, 2)


INTERIORS = {design.__name__: design for design in (board, pane, tray, rack, turntable, carousel, basket)}
FLAT = ("board", "pane")
CIRCULAR = ("turntable", "carousel", "basket")
