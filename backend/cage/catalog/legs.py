"""The legs of furniture. Each design fills out the box of one leg."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..asset.boxes import along, grown, span
from ..asset.faces import ACROSS, INWARD, UP
from ..asset.layout import Array
from .kit import ROD, SQUARE, Kit, Profile, bent

_SQUARE: Profile = ((0, 0), (0.66, 0), (1, 0.85), (1, 1), (0, 1))
_ROUND: Profile = ((0, 0), (0.55, 0), (1, 1), (0, 1))
_TURNED: Profile = (
    (0, 0), (0.45, 0), (0.62, 0.05), (0.45, 0.1), (0.62, 0.3), (0.95, 0.62), (0.9, 0.72), (0.55, 0.8), (0.95, 0.86),
    (0.7, 0.92), (1, 1), (0, 1),
)  # fmt: skip
_FERRULE: Profile = ((0, 0), (0.56, 0), (0.68, 1), (0, 1))
_BLOCK_SHARE, _FERRULE_SHARE, _TUBE, _WIRE, _PLATE = 0.2, 0.2, 0.022, 0.0045, 0.003
_METAL, _TUBE_DENSITY = "handle", 900


def _lathed(profile: Profile, segments: int, kit: Kit, leg: Array, slot: str) -> None:
    kit.turned(leg, UP, profile, slot, segments)


def _turned(kit: Kit, leg: Array, slot: str) -> None:
    """A baluster under a square block."""
    shoulder = leg[1, UP] - _BLOCK_SHARE * (leg[1, UP] - leg[0, UP])
    kit.turned(along(leg, UP, leg[0, UP], shoulder), UP, _TURNED if kit.has_hardware else _ROUND, slot, 16)
    kit.box(along(leg, UP, shoulder, leg[1, UP]), slot, 0.002)


def _ferruled(kit: Kit, leg: Array, slot: str) -> None:
    """Round, with a metal tip."""
    kit.turned(leg, UP, _ROUND, slot)
    tip = min(_FERRULE_SHARE * (leg[1, UP] - leg[0, UP]), leg[1, ACROSS] - leg[0, ACROSS])
    kit.turned(along(leg, UP, leg[0, UP], leg[0, UP] + tip), UP, _FERRULE, _METAL, solid=False)


def _plate(kit: Kit, leg: Array) -> None:
    kit.box(along(leg, UP, leg[1, UP] - _PLATE, leg[1, UP]), _METAL, solid=False)


def _slim(leg: Array, girth: float) -> Array:
    return grown(leg, np.minimum(girth - (leg[1] - leg[0]), 0) * [0.5, 0.5, 0])


def _post(kit: Kit, leg: Array, slot: str) -> None:
    """A round metal tube on a plate."""
    kit.turned(_slim(leg, _TUBE), UP, ROD, _METAL, 16, solid=False)
    kit.collide(_slim(leg, _TUBE), _TUBE_DENSITY, UP)
    _plate(kit, leg)


def _sled(kit: Kit, leg: Array, slot: str) -> None:
    """A square metal tube. `legs` joins each pair on the floor."""
    kit.box(_slim(leg, _TUBE), _METAL, 0.002, density=_TUBE_DENSITY)
    _plate(kit, leg)


def _hairpin(kit: Kit, leg: Array, slot: str) -> None:
    """A rod, bent double."""
    (left, _, floor), (right, _, top), (x, y, _) = leg[0], leg[1], leg.mean(0)
    wire = min(_WIRE, (leg[1] - leg[0]).min() / 8)
    corners = [(left + wire, top - wire / 2), (x - 1.5 * wire, floor + wire), (x + 1.5 * wire, floor + wire)]
    line = [np.array([across, y, up]) for across, up in (*corners, (right - wire, top - wire / 2))]
    kit.tube(bent(line, 1.5 * wire) if kit.has_hardware else np.array(line), wire, INWARD, _METAL, solid=False)
    kit.collide(_slim(leg, 4 * wire), _TUBE_DENSITY)
    _plate(kit, leg)


LEGS: dict[str, Callable[[Kit, Array, str], None]] = {
    "square": partial(_lathed, _SQUARE, SQUARE),
    "round": partial(_lathed, _ROUND, 20),
    "turned": _turned,
    "ferruled": _ferruled,
    "post": _post,
    "sled": _sled,
    "hairpin": _hairpin,
}


def legs(kit: Kit, outline: Array, xs: list[float], top: float, size: float, slot: str = "body") -> None:
    """A front and a back leg at each x, from the bottom of `outline` up to `top`."""
    design, floor = LEGS[kit.style.legs], outline[0, UP]
    for x in xs:
        pair = span(x - size / 2, x + size / 2, outline[0, INWARD], outline[1, INWARD], floor, top)
        for near in (pair[0, INWARD], pair[1, INWARD] - size):
            leg = along(pair, INWARD, near, near + size)
            if kit.is_free(leg):
                design(kit, leg, slot)
            else:
                kit.box(leg, slot)
        if design is _sled and top - floor > 2 * _TUBE:
            between = (size + min(size, _TUBE)) / 2
            rail = along(_slim(pair, _TUBE), INWARD, pair[0, INWARD] + between, pair[1, INWARD] - between)
            kit.box(along(rail, UP, floor, floor + _TUBE), _METAL, 0.002, solid=False)
