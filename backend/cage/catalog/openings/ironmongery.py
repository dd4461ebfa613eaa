"""The levers, knobs, pulls and latches of doors and windows. All their measures are shares of their boxes."""

import numpy as np

from ...asset.boxes import along, inset
from ...asset.faces import INWARD, Face
from ..kit import Kit, Profile, bent
from ..mechanism import AXES
from ..stem import Stem, lathe
from ..structure import Structure
from .grips import FLUSH, is_bolt, is_lever

_ROSE: Profile = ((0, 0), (1, 0), (1, 0.75), (0.94, 1), (0, 1))
_MOULDED_ROSE: Profile = ((0, 0), (1, 0), (1, 0.35), (0.88, 0.55), (0.8, 0.55), (0.6, 0.95), (0.45, 1), (0, 1))
_KNOB: Profile = (
    (0, 0), (1, 0), (1, 0.08), (0.9, 0.13), (0.42, 0.17), (0.33, 0.26), (0.33, 0.42), (0.55, 0.5), (0.84, 0.59),
    (0.96, 0.7), (0.94, 0.81), (0.76, 0.92), (0.42, 0.98), (0, 1),
)  # fmt: skip
_NECK: Profile = ((0, 0), (1, 0), (1, 0.96), (0.9, 1), (0, 1))
_SWELL = np.array([(0, 0.7), (0.2, 0.62), (0.5, 0.85), (0.8, 1), (0.92, 0.92), (0.98, 0.6), (1, 0.25)])
_THICKEST, _ROSE_HEIGHT = 0.0095, 0.17  # a radius, and a share of the whole


def grip(kit: Kit, structure: Structure, index: int) -> None:
    layout = structure.layout
    box, is_behind = layout.box[index], layout.centre[index, INWARD] > layout.centre[layout.parent[index], INWARD]
    stem = Stem(box, Face(INWARD, 1 if is_behind else -1), layout.origin[index])
    if is_bolt(layout, index):
        kit.box(box, "handle", 0.002)
    elif stem.height < 2 * FLUSH:
        kit.frame(box, FLUSH, "handle")
        dish = sorted((stem.at(0)[INWARD], stem.at(0.25)[INWARD]))
        kit.box(along(inset(box, FLUSH), INWARD, *dish), "trim", solid=False)
    elif not stem.has_arm:
        stem.turn(kit, _KNOB, "handle")
    elif is_lever(layout, index):
        _lever(kit, stem)
    else:
        _pull(kit, stem)


def _lever(kit: Kit, stem: Stem) -> None:
    radius, is_plain = (
        min(_THICKEST, 0.55 * stem.radius, stem.height / 4),
        kit.style.front in ("slab", "fluted", "glazed"),
    )
    level, rose = 1 - radius / stem.height, stem.at(_ROSE_HEIGHT)
    lathe(kit, stem.at(0), rose, stem.radius, _ROSE if is_plain else _MOULDED_ROSE, "handle")
    if is_plain:
        kit.tube(bent([rose, stem.at(level), stem.at(level, 1)], 1.6 * radius), radius, stem.side, "handle")
    else:
        lathe(kit, rose, stem.at(1), radius, _NECK, "handle")
        kit.tube(
            np.array([stem.at(level, share) for share in _SWELL[:, 0]]), radius * _SWELL[:, 1], stem.side, "handle"
        )


def _pull(kit: Kit, stem: Stem) -> None:
    radius = min(stem.radius, stem.height / 4)
    foot = stem.box.mean(0) - stem.out * stem.height / 2
    half, rise = AXES[stem.long] * (np.ptp(stem.box[:, stem.long]) / 2 - radius), stem.out * (stem.height - radius)
    corners = [foot - half, foot - half + rise, foot + half + rise, foot + half]
    kit.tube(bent(corners, 2 * radius), radius, stem.side, "handle")
