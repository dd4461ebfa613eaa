"""The spouts, levers and knobs of taps. All their measures are shares of their boxes."""

import numpy as np

from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import PRISMATIC, Array, Layout
from ..kit import ROD, Kit, Profile, bent
from ..mechanism import AXES
from ..stem import Stem, lathe
from ..structure import Structure
from .form import Form, facing, form_of, outlet_of, riser_of

BORE = 0.7  # of a valve's height: it is hollow so far, for its spindle
SPINDLE = 0.26  # of a valve's radius
_HOLLOW = ((0, BORE), (0.3, BORE), (0.3, 0))
_CAP: Profile = ((0, BORE), (0.8, BORE), (0.8, 0), (0.97, 0), (1, 0.03), (1, 0.9), (0.97, 0.97), (0.9, 1), (0, 1))
_DRUM: Profile = (*_HOLLOW, (0.62, 0), (0.62, 0.12), (0.96, 0.14), (1, 0.2), (1, 0.92), (0.93, 1), (0, 1))
_CAPSTAN: Profile = (
    *_HOLLOW, (0.6, 0), (0.58, 0.1), (0.38, 0.3), (0.34, 0.42), (0.46, 0.52), (0.48, 0.82), (0.4, 0.92), (0, 0.92),
)  # fmt: skip
_VASE: Profile = (
    (0, BORE), (0.45, BORE), (0.8, 0.3), (0.8, 0), (1, 0), (1, 0.15), (0.94, 0.34), (0.72, 0.52), (0.72, 0.8),
    (0.55, 0.92), (0, 0.92),
)  # fmt: skip
_BUTTON: Profile = ((0, 0.9), (0.34, 0.9), (0.33, 0.96), (0.2, 1), (0, 1))
_BEADED = np.array([(0, 0.62), (0.55, 0.62), (0.62, 0.8), (0.72, 1), (0.86, 1.05), (0.95, 0.8), (1, 0.35)])
_PEAR = np.array([(0, 0.55), (0.32, 0.55), (0.36, 0.75), (0.6, 0.85), (0.82, 1), (0.93, 0.9), (0.98, 0.6), (1, 0.25)])
_AERATOR: Profile = ((0, 0.06), (0.72, 0.06), (0.72, 0), (0.94, 0), (1, 0.06), (1, 0.94), (0.94, 1), (0, 1))
_SLEEVE: Profile = ((0, 0), (0.96, 0), (1, 0.03), (1, 0.97), (0.96, 1), (0, 1))
_PIPE = 0.9  # of the width of a spout's box; its sleeves fill the rest


def metal(kit: Kit) -> str:
    """The slot that a tap is made of: not of a style's wood."""
    return "handle" if kit.materials["body"].texture else "body"


def is_period(kit: Kit) -> bool:
    return kit.style.front in ("raised", "shaker")


def is_angular(kit: Kit) -> bool:
    return kit.style.legs == "square" and not is_period(kit)


def stem_of(layout: Layout, index: int) -> Stem:
    return Stem(layout.box[index], facing(layout, index), layout.origin[index])


def valve(kit: Kit, structure: Structure, index: int) -> None:
    stem, slot = stem_of(structure.layout, index), metal(kit)
    if stem.has_arm:
        _lever(kit, stem, slot)
    elif is_period(kit) and structure.layout.joint[index] != PRISMATIC:
        stem.turn(kit, _CAPSTAN, slot, solid=False)
        stem.turn(kit, _BUTTON, "top")
        for along, across in ((stem.long, stem.side), (stem.side, stem.long)):
            for arm in (AXES[along], -AXES[along]):
                points = stem.at(0.68) + (0.36 + 0.64 * _BEADED[:, :1]) * stem.radius * arm
                kit.tube(points, _BEADED[:, 1] * 0.2 * min(stem.radius, stem.height), across, slot, solid=False)
    else:
        stem.turn(kit, _DRUM, slot)
        mark = stem.at(1) + np.array([[0.45], [0.8]]) * stem.radius * stem.arm - 0.03 * stem.radius * stem.out
        kit.tube(mark, 0.04 * stem.radius, stem.side, "trim", solid=False)


def _lever(kit: Kit, stem: Stem, slot: str) -> None:
    girth, rim = min(stem.radius, stem.height / 2), 0.85 * stem.radius / stem.reach
    if is_period(kit):
        stem.turn(kit, _VASE, slot)
        stem.turn(kit, _BUTTON, "top", 1.4, solid=False)
        points = np.array([stem.at(0.68 + 0.1 * share, 0.7 * rim + (1 - 0.7 * rim) * share) for share in _PEAR[:, 0]])
        kit.tube(points[:3], 0.42 * girth * _PEAR[:3, 1], stem.side, slot)
        kit.tube(points[2:], 0.42 * girth * _PEAR[2:, 1], stem.side, "top")
        return
    stem.turn(kit, _CAP, slot)
    if is_angular(kit):
        half = 0.55 * stem.radius * AXES[stem.side]
        kit.box(np.sort([stem.at(0.8, 0.5 * rim) - half, stem.at(0.99, 1) + half], 0), slot, 0.08 * girth)
    else:
        line = np.array([stem.at(0.66 + 0.16 * share, rim + (1 - rim) * share) for share in (0, 0.97, 1)])
        kit.tube(line, 0.27 * girth * np.array([1, 1, 0.7]), stem.side, slot)


def nose_root(kit: Kit, box: Array, form: Form) -> tuple[Array, float, float]:
    """Where a nose leaves the body, its radius there, and how many times wider than high it is."""
    width, _, height = (box[1] - box[0]).tolist()
    radius = min(_PIPE * width / 2, 0.3 * height)
    dips = is_period(kit) and form is Form.TOPPED
    z = box[0, UP] + radius + 0.1 * height if dips else box[1, UP] - radius / _PIPE
    return np.array([box[:, ACROSS].mean(), box[1, INWARD], z]), radius, _PIPE * width / 2 / radius


def spout(kit: Kit, structure: Structure, index: int) -> None:
    layout = structure.layout
    build_spout(kit, layout.box[index], form_of(layout), bool(layout.joint[index]))


def build_spout(kit: Kit, box: Array, form: Form, swivels: bool) -> None:
    slot, (width, depth, height) = metal(kit), (box[1] - box[0]).tolist()
    foot, outlet, wide = riser_of(box), float(box[0, UP]), 1.0
    if form in (Form.SIDED, Form.DECK):
        radius, outlet = _PIPE * min(width, depth / 3, height / 3) / 2, outlet_of(box)
        start = [foot, foot + (height - radius) * AXES[UP]]
        bend = 3 * radius if is_angular(kit) else depth
        lathe(kit, foot, foot + 2 * radius * AXES[UP], radius / _PIPE, _SLEEVE, slot, solid=False)
    elif swivels:
        radius = min(0.24 * width, 0.24 * height)
        lathe(kit, foot, foot + height * AXES[UP], width / 2, _SLEEVE, slot)
        start, bend, outlet = [foot + 0.35 * height * AXES[UP]], 1.3 * radius, outlet + 0.25 * height
    else:
        root, radius, wide = nose_root(kit, box, form)
        start, bend = [root], radius * (1.1 if is_angular(kit) else 2.5)
        if root[UP] < box[1, UP] - 1.01 * radius / _PIPE:
            crest = np.array([root[ACROSS], root[INWARD] - 0.55 * depth, box[1, UP] - radius])
            start += [root - 0.25 * depth * AXES[INWARD], crest]
    above = np.array([foot[ACROSS], box[0, INWARD] + radius / _PIPE, start[-1][UP]])
    above[UP] = box[1, UP] - radius if len(start) > 1 or swivels else above[UP]
    tip = above - (above[UP] - outlet) * AXES[UP]
    neck = tip + min(1.6 * radius, max(above[UP] - outlet - 1.15 * radius, 0.2 * radius)) * AXES[UP]
    kit.tube(bent([*start, above, neck], bend), radius, ACROSS, slot, wide)
    half = radius / _PIPE * np.array([wide, 1, 0])
    kit.turned(np.array([tip - half, neck + half]), UP, _AERATOR, slot, solid=wide == 1)
    kit.turned(np.array([tip - 0.7 * half, (tip + neck) / 2 + 0.7 * half]), UP, ROD, "trim", solid=False)
