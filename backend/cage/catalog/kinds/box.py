"""Boxes: cartons, cases, toolboxes, and wooden and jewellery boxes."""

from random import Random

from ...asset.layout import PRISMATIC, REVOLUTE
from ...asset.types import CASTERS, NONE, Construction
from ..containers import cases
from ..containers.arrangements import fit_box
from ..containers.mechanisms import FOLDED
from ..containers.presets import preset
from ..kind import Kind
from ..labels import DRAWER, HANDLE, LATCH, LID, TRAY
from ..sketch import OUT, WIDE_GAP, Rect, Row, Sketch, pick

_CARD = 0.004
_WALL = 0.01


def _carton(rng: Random) -> Sketch:
    """The outer flaps are on the long sides, and meet in the middle."""
    u = rng.uniform
    width = pick(rng, {u(0.22, 0.35): 3, u(0.35, 0.5): 4, u(0.5, 0.7): 2})
    depth = width * u(0.6, 0.95)
    sketch = Sketch(rng, width, depth, depth * u(0.55, 1.15))
    x, y, top, swing, has_inner = width / 2, depth / 2, sketch.height, u(115, 160), rng.random() < 0.65
    outer = top + WIDE_GAP * has_inner
    for sign in (-1, 1):
        near, far = sorted((sign * WIDE_GAP / 2, sign * y))
        box = (-x, near, outer), (x, far, outer + _CARD)
        sketch.add(Row(0, LID, *box, REVOLUTE, (-sign, 0, 0), (0, sign * y, outer), swing))
    for sign in (-1, 1) if has_inner else ():
        left, right = sorted((sign * (x - y + WIDE_GAP / 2), sign * x))
        box = (left, -y + WIDE_GAP, top), (right, y - WIDE_GAP, top + _CARD)
        sketch.add(Row(0, LID, *box, REVOLUTE, (0, sign, 0), (sign * x, 0, top), swing))
    return sketch


def _lid(sketch: Sketch, thickness: float, swing: float) -> int:
    back, top = -sketch.front, sketch.height
    box = sketch.face._replace(bottom=top, top=top + thickness).box(sketch.front, back)
    return sketch.add(Row(0, LID, *box, REVOLUTE, (-1, 0, 0), (0, back, top), swing))


def _latches(sketch: Sketch, lid: int, count: int, width: float, length: float) -> None:
    """They reach over the seam, and fall forwards about their lower end."""
    top = sketch.height + min(0.4 * length, 0.7 * (sketch.rows[lid].high[2] - sketch.height))
    bottom, thickness = max(top - length, 0.3 * sketch.height), 0.3 * width
    spread = sketch.width * sketch.rng.uniform(0.27, 0.36)
    for i in range(count):
        x = spread * (2 * i / (count - 1) - 1) if count > 1 else 0.0
        box = Rect(x - width / 2, x + width / 2, bottom, top).box(sketch.front - thickness, sketch.front)
        origin = (x, sketch.front - thickness / 2, bottom + thickness / 2)
        sketch.add(Row(0, LATCH, *box, REVOLUTE, (1, 0, 0), origin, 90))


def _top_handle(sketch: Sketch, lid: int, folds: bool) -> None:
    """One that folds lies on the lid, and is lifted upright."""
    u, top = sketch.rng.uniform, sketch.rows[lid].high[2]
    half, reach, girth = min(u(0.06, 0.09), 0.25 * sketch.width), u(0.035, 0.048), u(0.013, 0.018)
    if folds:
        box = (-half, girth / 2 - reach, top), (half, girth / 2, top + girth)
        sketch.add(Row(lid, HANDLE, *box, REVOLUTE, (-1, 0, 0), (0, 0, top + girth / 2), 90))
    else:
        sketch.add(Row(lid, HANDLE, (-half, -girth / 2, top), (half, girth / 2, top + reach)))


def _side_handles(sketch: Sketch) -> None:
    half, top = min(0.06, 0.25 * sketch.depth), sketch.height * sketch.rng.uniform(0.65, 0.8)
    for inner in (-sketch.width / 2 - 0.028, sketch.width / 2):
        sketch.add(Row(0, HANDLE, (inner, -half, top - 0.012), (inner + 0.028, half, top)))


def _tray(sketch: Sketch, height: float) -> None:
    area = sketch.face.inset(_WALL)._replace(bottom=sketch.height - 0.004 - height, top=sketch.height - 0.004)
    box = area.box(sketch.front + _WALL, -sketch.front - _WALL)
    sketch.add(Row(0, TRAY, *box, PRISMATIC, (0, 0, 1), travel=1.5 * height))


def _case(rng: Random) -> Sketch:
    """It lies flat, with its handle at the front: from a briefcase to a flight case."""
    u = rng.uniform
    width = u(0.34, 0.62)
    height = width * pick(rng, {u(0.2, 0.28): 1, u(0.3, 0.42): 1})
    share = u(0.26, 0.42)
    sketch = Sketch(rng, width, width * u(0.66, 0.8), height * (1 - share))
    lid = _lid(sketch, height * share, u(95, 110))
    _latches(sketch, lid, 2, u(0.026, 0.04), u(0.04, 0.06))
    half, reach, girth, z = u(0.055, 0.07), u(0.035, 0.045), u(0.014, 0.02), sketch.height * u(0.55, 0.7)
    sketch.add(Row(0, HANDLE, *Rect.around(0, z, 2 * half, girth).box(sketch.front - reach, sketch.front)))
    return sketch


def _toolbox(rng: Random) -> Sketch:
    u = rng.uniform
    width = u(0.36, 0.62)
    depth = width * u(0.4, 0.52)
    sketch = Sketch(rng, width, depth, depth * u(0.62, 0.85))
    lid = _lid(sketch, depth * u(0.18, 0.28), u(95, 110))
    _top_handle(sketch, lid, rng.random() < 0.5)
    _latches(sketch, lid, pick(rng, {2: 8, 1: 2}), u(0.028, 0.042), u(0.05, 0.07))
    if rng.random() < 0.7:
        _tray(sketch, sketch.height * u(0.25, 0.35))
    return sketch


def _wooden_box(rng: Random) -> Sketch:
    u = rng.uniform
    has_handles = rng.random() < 0.25
    width = u(0.4, 0.65) if has_handles else u(0.2, 0.4)
    depth = width * u(0.55, 0.78)
    sketch = Sketch(rng, width, depth, depth * u(0.42, 0.75))
    lid = _lid(sketch, pick(rng, {u(0.012, 0.018): 1, depth * u(0.14, 0.24): 2}), u(95, 110))
    if rng.random() < 0.6:
        _latches(sketch, lid, 1, 0.012 + 0.03 * width, 0.02 + 0.07 * width)
    if has_handles:
        _side_handles(sketch)
    return sketch


def _jewellery_box(rng: Random) -> Sketch:
    """A tray under the lid, and drawers under that."""
    u, drawers = rng.uniform, pick(rng, {0: 3, 1: 4, 2: 3, 3: 1})
    width, pitch, well = u(0.2, 0.32), u(0.036, 0.048), u(0.045, 0.06)
    sketch = Sketch(rng, width, width * u(0.6, 0.75), _WALL + well + pitch * max(drawers, 0.6))
    lid = _lid(sketch, u(0.018, 0.032), u(95, 105))
    if rng.random() < 0.5:
        _latches(sketch, lid, 1, 0.018, 0.03)
    if not drawers or rng.random() < 0.4:
        _tray(sketch, 0.022)
    for i in range(drawers):
        area = sketch.face.inset(_WALL)._replace(bottom=_WALL + i * pitch, top=_WALL + (i + 1) * pitch - WIDE_GAP)
        box = area.box(sketch.front, -sketch.front - _WALL)
        drawer = sketch.add(Row(0, DRAWER, *box, PRISMATIC, OUT, travel=0.7 * sketch.depth))
        knob = Rect.around(*area.at(0.5, 0.5), 0.013, 0.013)
        sketch.add(Row(drawer, HANDLE, *knob.box(sketch.front - 0.013, sketch.front)))
    return sketch


def sample(rng: Random) -> Sketch:
    return pick(rng, {_carton: 30, _case: 20, _toolbox: 21, _wooden_box: 16, _jewellery_box: 13})(rng)


KIND = Kind(
    "Box",
    size=(0.4, 0.28, 0.2),
    construction=FOLDED,
    styles=("steel",),
    build=cases.build,
    sample=sample,
    share=4,
    palettes=cases.palettes,
    presets={
        "Cardboard Box": preset("Box", "lid lid lid lid"),
        "Case": preset("Box", "lid latch latch handle"),
        "Toolbox": preset("Box", "lid+ latch latch tray"),
        "Wooden Box": preset("Box", "lid latch"),
        "Jewellery Box": preset("Box", "lid tray drawer+ drawer+"),
    },
    supports=(NONE, CASTERS),
    usual=Construction(support=NONE),
    gripped=(),
    has_fronts=False,
    fit=fit_box,
    parts=cases.PARTS,
)
