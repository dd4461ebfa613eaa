"""Built-in handles, knobs and wheels. `box` is in the frame of the face, and ends on the surface that they stand on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...asset.boxes import along, inset, round_box
from ...asset.layout import Array
from ..kit import DISC, ROD, Kit
from ..materials import BOARD_DENSITY, METAL_DENSITY

# How far inward the parent's surface lies under a footprint: a post reaches down to a sunken panel.
Seat = Callable[[Array], float]


class Mount(NamedTuple):
    seat: Seat
    pivot: Array | None  # a point on the axis of a fitting that turns about one end
    hole: Array | None = None  # that its front has for it


_FLUSH, _STUBBY, _WIDEST_CUP, _LOWEST_CUP = 0.009, 1.6, 0.17, 0.017
# The handles that a whole piece can have, with their length, girth and reach when a request names them.
PULL_SIZES = {
    "bar": (0.16, 0.014, 0.034),
    "bow": (0.14, 0.016, 0.03),
    "cup": (0.095, 0.034, 0.026),
    "knob": (0.03, 0.03, 0.028),
    "flush": (0.11, 0.036, 0.003),
    "cutout": (0.1, 0.032, 0.003),
}
CUTOUT = "cutout"
_SLOT_STEPS, _SLOT_MARGIN, _SLOT_EASE = 8, 0.0008, 0.002  # the first are those of a quarter circle
LONG_PULLS, LEVEL_PULLS = ("bar", "bow"), ("cup",)  # longer on appliances; never upright
LONGEST_PULL, THICKEST_PULL = 0.32, 0.024  # on furniture
_MUSHROOM = ((0, 0), (0.6, 0.03), (0.92, 0.14), (1, 0.28), (0.85, 0.42), (0.42, 0.56), (0.36, 0.8), (0.55, 1), (0, 1))
_DIAL = ((0, 0.12), (0.72, 0.12), (0.8, 0.2), (0.84, 0.8), (1, 0.84), (1, 1), (0, 1))
_COMBINATION = ((0, 0), (0.36, 0), (0.42, 0.08), (0.44, 0.5), (0.92, 0.72), (1, 0.76), (1, 1), (0, 1))
_TYRE = (
    (0, 0.15),
    (0.6, 0.15),
    (0.66, 0),
    (0.92, 0),
    (1, 0.25),
    (1, 0.75),
    (0.92, 1),
    (0.66, 1),
    (0.6, 0.85),
    (0, 0.85),
)


def _axes(box: Array) -> tuple[int, int]:
    """The long and the short axis on the face."""
    return (0, 2) if box[1, 0] - box[0, 0] >= box[1, 2] - box[0, 2] else (2, 0)


def _centred(box: Array, axis: int, size: float, at: float | None = None) -> Array:
    middle = box[:, axis].mean() if at is None else at
    return along(box, axis, middle - size / 2, middle + size / 2)


def _post(kit: Kit, box: Array, mount: Mount, turned: bool) -> None:
    seated = along(box, 1, box[0, 1], mount.seat(box))
    if turned:
        kit.turned(seated, 1, ROD, "handle", 12, solid=False)
    else:
        kit.box(seated, "handle", solid=False)
    kit.collide(box, METAL_DENSITY)


def bar(kit: Kit, box: Array, mount: Mount) -> None:
    (long, short), size = _axes(box), box[1] - box[0]
    diameter = min(size[short], 0.42 * size[1], 0.022)
    rail = _centred(along(box, 1, box[0, 1], box[0, 1] + diameter), short, diameter)
    kit.turned(rail, long, ROD, "handle", 16)
    margin = min(0.14 * size[long], 0.045)
    for at in (box[0, long] + margin, box[1, long] - margin):
        post = _centred(_centred(box, short, 0.72 * diameter), long, min(0.72 * diameter, margin), at)
        _post(kit, along(post, 1, box[0, 1] + diameter / 2, box[1, 1]), mount, True)


def bow(kit: Kit, box: Array, mount: Mount) -> None:
    (long, short), size = _axes(box), box[1] - box[0]
    thickness = min(0.28 * size[1], 0.012, size[long] / 4)
    strap = _centred(box, short, min(size[short], 0.012 + 0.025 * size[long]))
    kit.box(along(strap, 1, box[0, 1], box[0, 1] + thickness), "handle", 0.002)
    for at in (box[0, long] + thickness / 2, box[1, long] - thickness / 2):
        _post(kit, along(_centred(strap, long, thickness, at), 1, box[0, 1] + 0.7 * thickness, box[1, 1]), mount, False)


def cup(kit: Kit, box: Array, mount: Mount) -> None:
    """A hood that is open below."""
    size = box[1] - box[0]
    wall, hood = min(0.003, size.min() / 4), along(box, 1, box[0, 1], box[0, 1] + size[1] * 3)
    hollow = along(along(inset(box, wall), 1, box[0, 1] + wall, hood[1, 1] + 1), 2, box[0, 2] - 1, box[1, 2] - wall)
    beyond = along(box + np.array([[-1.0], [1.0]]), 1, mount.seat(box), hood[1, 1] + 1)
    kit.carved(hood, "handle", 0.01, np.array([hollow, beyond]))


def knob(kit: Kit, box: Array, mount: Mount) -> None:
    disc = round_box(box)
    kit.turned(along(disc, 1, box[0, 1], mount.seat(round_box(box, 0.55))), 1, _MUSHROOM, "handle", 20, solid=False)
    neck = box[0, 1] + 0.45 * (box[1, 1] - box[0, 1])
    kit.collide(along(disc, 1, box[0, 1], neck), METAL_DENSITY, 1)
    kit.collide(along(round_box(box, 0.4), 1, neck, box[1, 1]), METAL_DENSITY, 1)


def flush(kit: Kit, box: Array, mount: Mount) -> None:
    plate = along(box, 1, box[0, 1], mount.seat(box))
    kit.box(along(inset(plate, 0.004), 1, (2 * box[0, 1] + box[1, 1]) / 3, plate[1, 1]), "trim", solid=False)
    kit.frame(plate, 0.004, "handle", 0.0005)


def _slot_outlines(box: Array) -> tuple[Array, Array, Array]:
    """On the face: points around a slot with round ends, the way out from each, and those on the box beyond them."""
    half = (box[1] - box[0]) * [0.5, 0, 0.5]
    radius = half[::2].min()
    angle = (np.arange(4)[:, None] + np.linspace(0, 1, _SLOT_STEPS + 1)) * np.pi / 2
    out = np.stack([np.cos(angle), 0 * angle, np.sin(angle)], -1)
    centres = box.mean(0) + np.sign(out.mean(1, keepdims=True)) * np.maximum(half - radius, _SLOT_MARGIN / 4)
    square = out / np.abs(out).max(-1, keepdims=True)
    slot, edge = centres + (radius - _SLOT_MARGIN - _SLOT_EASE) * out, np.clip(centres + radius * square, *box)
    return slot.reshape(-1, 3), out.reshape(-1, 3), edge.reshape(-1, 3)


def cutout(kit: Kit, box: Array, mount: Mount) -> None:
    """A slot with round ends, which fills out the square hole in its front. Without a hole it is a shallow dish."""
    near, far = (box[0, 1], mount.seat(box)) if mount.hole is None else mount.hole[:, 1]
    slot, out, edge = _slot_outlines(box)
    ease = min(_SLOT_EASE, (far - near) / 2)
    levels = ((edge, near), (slot + ease * out, near), (slot, near + ease), (slot, far), (edge, far), (edge, near))
    if min(far - near, *(box[1] - box[0])[::2] / 4) > _SLOT_EASE:
        kit.lofted(np.array([ring * [1, 0, 1] + [0, depth, 0] for ring, depth in levels]), "front")
    if mount.hole is None or not kit.lofts:
        kit.box(along(inset(box, _SLOT_MARGIN), 1, (near + 3 * far) / 4, far), "trim", 0, solid=False)
    kit.collide(along(box, 2, box[1, 2] - _SLOT_EASE, box[1, 2]), BOARD_DENSITY)


def lever(kit: Kit, box: Array, mount: Mount) -> None:
    (long, short), size = _axes(box), box[1] - box[0]
    at = np.clip(
        box[1, long] if mount.pivot is None else mount.pivot[long],
        box[0, long] + size[short] / 2,
        box[1, long] - size[short] / 2,
    )
    kit.box(_centred(along(box, 1, box[0, 1], box[0, 1] + 0.35 * size[1]), short, 0.75 * size[short]), "handle", 0.004)
    kit.turned(_centred(box, long, size[short], float(at)), 1, DISC, "handle")


def dial(kit: Kit, box: Array, mount: Mount) -> None:
    disc = round_box(box)
    kit.turned(disc, 1, _DIAL, "handle", 24)
    radius, depth = (disc[1, 0] - disc[0, 0]) / 2, box[1, 1] - box[0, 1]
    mark = _centred(_centred(disc, 0, 0.14 * radius), 2, 0.55 * radius, disc[:, 2].mean() + 0.4 * radius)
    kit.box(along(mark, 1, box[0, 1], box[0, 1] + 0.2 * depth), "trim", 0.0004, solid=False)


def combination(kit: Kit, box: Array, mount: Mount) -> None:
    disc = round_box(box)
    kit.turned(disc, 1, _COMBINATION, "handle", 32)
    radius, depth, centre = (disc[1, 0] - disc[0, 0]) / 2, box[1, 1] - box[0, 1], disc.mean(0)
    for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False):
        spot = centre + 0.78 * radius * np.array([np.sin(angle), 0, np.cos(angle)])
        dot = spot + 0.05 * radius * np.array([[-1.0], [1.0]])
        kit.turned(along(dot, 1, box[0, 1] + 0.6 * depth, box[0, 1] + 0.75 * depth), 1, ROD, "trim", 6, solid=False)


def wheel(kit: Kit, box: Array, axis: int) -> None:
    kit.turned(box, axis, _TYRE, "trim", 24)


HANDLES: dict[str, Callable[[Kit, Array, Mount], None]] = {
    design.__name__: design for design in (bar, bow, cup, knob, flush, lever, cutout)
}
KNOBS: dict[str, Callable[[Kit, Array, Mount], None]] = {
    design.__name__: design for design in (dial, combination, knob)
}


def handle_design(box: Array, wanted: str, turns: bool) -> str:
    """The style's pull, unless the box's shape calls for another."""
    (long, short), size = _axes(box), box[1] - box[0]
    if size[1] < _FLUSH:
        return CUTOUT if wanted == CUTOUT else "flush"
    if size[long] < _STUBBY * size[short]:
        return "knob"
    if turns:
        return "lever"
    wanted = wanted if wanted in (*LONG_PULLS, *LEVEL_PULLS) else "bar"
    return "bar" if wanted == "cup" and (long == 2 or size[0] > _WIDEST_CUP or size[2] < _LOWEST_CUP) else wanted
