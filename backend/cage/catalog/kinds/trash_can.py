"""Bins: pedal, swing-lid, lift-lid, recycling and wheelie."""

from random import Random

from ...asset.layout import CONTINUOUS, PRISMATIC, REVOLUTE
from ...asset.types import CASTERS, NONE, Construction
from ..containers import bins
from ..containers.arrangements import fit_bin
from ..containers.mechanisms import SHELL
from ..containers.presets import preset
from ..kind import Kind
from ..labels import HANDLE, LID, TRAY, WHEEL
from ..mechanisms.pedal import add_pedal
from ..sketch import WIDE_GAP, Row, Sketch, pick

_BUCKET_FLOOR, _BUCKET_WALL = 0.06, 0.012


def _indoor(rng: Random, is_round: bool) -> Sketch:
    """From a bathroom's 3 litres to a kitchen's 60."""
    u = rng.uniform
    height = pick(rng, {u(0.24, 0.33): 2, u(0.36, 0.48): 3, u(0.55, 0.72): 5})
    girth = (0.1 + 0.32 * height) * u(0.92, 1.12)
    if is_round:
        return Sketch(rng, girth, girth, height)
    aspect = pick(rng, {u(1.13, 1.26): 4, u(0.8, 0.87): 1})
    return Sketch(rng, girth * aspect, girth / aspect, height)


def _lids(sketch: Sketch, count: int, thickness: float, swing: float) -> list[int]:
    top, back, found = sketch.height, -sketch.front, []
    for i in range(count):
        area = sketch.face.portion(i / count, (i + 1) / count, 0, 1).inset(WIDE_GAP / 2 * (count > 1))
        low, high = (area.left, sketch.front, top), (area.right, back, top + thickness)
        found.append(sketch.add(Row(0, LID, low, high, REVOLUTE, (-1, 0, 0), (area.at(0.5, 0)[0], back, top), swing)))
    return found


def _buckets(sketch: Sketch, count: int) -> None:
    for i in range(count):
        area = sketch.face.portion(i / count, (i + 1) / count, 0, 1).inset(_BUCKET_WALL)._replace(bottom=_BUCKET_FLOOR)
        box = area.box(sketch.front + _BUCKET_WALL, -sketch.front - _BUCKET_WALL)
        sketch.add(Row(0, TRAY, *box, PRISMATIC, (0, 0, 1), travel=0.8 * area.height))


def _rear_handle(sketch: Sketch, share: float, reach: float, girth: float) -> None:
    half, top, back = share * sketch.width / 2, sketch.height - 0.025, -sketch.front
    sketch.add(Row(0, HANDLE, (-half, back, top - girth), (half, back + reach, top)))


def _side_handles(sketch: Sketch, length: float, reach: float, girth: float) -> None:
    top = sketch.height * sketch.rng.uniform(0.78, 0.88)
    for inner in (-sketch.width / 2 - reach, sketch.width / 2):
        sketch.add(Row(0, HANDLE, (inner, -length / 2, top - girth), (inner + reach, length / 2, top)))


def _lid_handle(sketch: Sketch, lid: int, length: float) -> None:
    (left, front, _), (right, _, top) = sketch.rows[lid].low, sketch.rows[lid].high
    x, y = (left + right) / 2, front + sketch.depth * sketch.rng.uniform(0.12, 0.2)
    sketch.add(Row(lid, HANDLE, (x - length / 2, y - 0.009, top), (x + length / 2, y + 0.009, top + 0.028)))


def _pedals(sketch: Sketch, count: int, share: float) -> None:
    u = sketch.rng.uniform
    reach, height, thickness = u(0.035, 0.055), u(0.022, 0.032), u(0.01, 0.015)
    for i in range(count):
        x = sketch.face.at((i + 0.5) / count, 0)[0]
        add_pedal(sketch, x, share * sketch.width / count, reach, height, thickness)


def _pedal_bin(rng: Random) -> Sketch:
    u, is_round = rng.uniform, rng.random() < 0.5
    sketch = _indoor(rng, is_round)
    _lids(sketch, 1, sketch.width * pick(rng, {u(0.05, 0.09): 2, u(0.13, 0.24): is_round * 2}), u(78, 90))
    _pedals(sketch, 1, u(0.25, 0.36) if is_round else u(0.35, 0.75))
    if rng.random() < 0.4:
        _buckets(sketch, 1)
    if rng.random() < 0.2:
        _rear_handle(sketch, 0.3, 0.025, 0.012)
    return sketch


def _swing_bin(rng: Random) -> Sketch:
    """The lid rocks about its middle: a plate in the top, or a roof between two gables."""
    u, is_round = rng.uniform, rng.random() < 0.35
    sketch = _indoor(rng, is_round)
    rim, rise = u(0.016, 0.03), pick(rng, {0.008: 2, sketch.depth * u(0.3, 0.42): 3 * (not is_round)})
    area = sketch.face.inset(rim)._replace(bottom=sketch.height - rise, top=sketch.height)
    box = area.box(sketch.front + rim, -sketch.front - rim)
    sketch.add(Row(0, LID, *box, REVOLUTE, (1, 0, 0), (0, 0, sketch.height - 0.3 * rise), u(55, 70)))
    return sketch


def _lift_lid_bin(rng: Random) -> Sketch:
    u = rng.uniform
    sketch = _indoor(rng, rng.random() < 0.5)
    (lid,) = _lids(sketch, 1, sketch.width * u(0.05, 0.1), u(90, 105))
    if rng.random() < 0.7:
        _lid_handle(sketch, lid, 0.35 * sketch.width)
    else:
        top, y = sketch.rows[lid].high[2], 0.55 * sketch.front
        sketch.add(Row(lid, HANDLE, (-0.015, y - 0.015, top), (0.015, y + 0.015, top + 0.025)))
    if rng.random() < 0.3:
        _side_handles(sketch, 0.3 * sketch.depth, 0.028, 0.014)
    if rng.random() < 0.25:
        _buckets(sketch, 1)
    return sketch


def _recycling_bin(rng: Random) -> Sketch:
    u, count = rng.uniform, pick(rng, {2: 7, 3: 3, 4: 0.3})
    sketch = Sketch(rng, count * u(0.19, 0.29), u(0.3, 0.38), pick(rng, {u(0.44, 0.52): 1, u(0.6, 0.7): 1}))
    lids = _lids(sketch, count, u(0.015, 0.03), u(78, 90))
    if rng.random() < 0.8:
        _pedals(sketch, count, u(0.4, 0.7))
    else:
        for lid in lids:
            _lid_handle(sketch, lid, 0.09)
    if rng.random() < 0.4:
        _buckets(sketch, count)
    return sketch


def _wheelie_bin(rng: Random) -> Sketch:
    """Those of EN 840: 80, 120, 140, 240 and 360 litres."""
    sizes = {(0.44, 0.46, 0.88): 1, (0.48, 0.49, 0.89): 3, (0.48, 0.49, 1.01): 2, (0.58, 0.66, 1.01): 4}
    u = rng.uniform
    sketch = Sketch(rng, *(side * u(0.97, 1.03) for side in pick(rng, sizes | {(0.62, 0.79, 1.04): 1})))
    (lid,) = _lids(sketch, 1, u(0.04, 0.06), u(95, 110))
    diameter, tread = u(0.19, 0.25), u(0.04, 0.055)
    back = -sketch.front + 0.15 * diameter
    for left in (-sketch.width / 2, sketch.width / 2 - tread):
        sketch.add(Row(0, WHEEL, (left, back - diameter, 0), (left + tread, back, diameter), CONTINUOUS, (1, 0, 0)))
    if rng.random() < 0.9:
        _rear_handle(sketch, u(0.7, 0.85), u(0.06, 0.075), 0.028)
    if rng.random() < 0.4:
        _lid_handle(sketch, lid, u(0.3, 0.5) * sketch.width)
    if rng.random() < 0.1:
        _pedals(sketch, 1, 0.4)
    return sketch


def _container(rng: Random) -> Sketch:
    """660 to 1,100 litres, on four casters."""
    u = rng.uniform
    sketch = Sketch(rng, u(1.15, 1.28), u(0.72, 1.02), u(0.9, 1.1))
    for lid in _lids(sketch, pick(rng, {1: 3, 2: 1}), u(0.06, 0.1), u(95, 110)):
        if rng.random() < 0.7:
            _lid_handle(sketch, lid, 0.3)
    diameter = u(0.16, 0.2)
    for x in (-0.37 * sketch.width, 0.37 * sketch.width):
        for y in (-0.3 * sketch.depth, 0.3 * sketch.depth):
            low, high = (x - 0.04, y - diameter / 2, -diameter), (x + 0.04, y + diameter / 2, 0)
            sketch.add(Row(0, WHEEL, low, high, CONTINUOUS, (1, 0, 0)))
    if rng.random() < 0.7:
        _side_handles(sketch, 0.3, 0.05, 0.026)
    return sketch


def sample(rng: Random) -> Sketch:
    variants = {_pedal_bin: 32, _swing_bin: 20, _lift_lid_bin: 9, _recycling_bin: 15, _wheelie_bin: 19, _container: 5}
    return pick(rng, variants)(rng)


KIND = Kind(
    "TrashCan",
    size=(0.32, 0.3, 0.6),
    construction=SHELL,
    styles=("steel",),
    build=bins.build,
    sample=sample,
    share=4,
    palettes=bins.palettes,
    presets={
        "Pedal Bin, Round": preset("TrashCan", "lid pedal", size=(0.29, 0.29, None)),
        "Pedal Bin, Square": preset("TrashCan", "lid pedal", size=((0.34, 0.4), (0.25, 0.28), None)),
        "Swing Bin": preset("TrashCan", "lid"),
        "Wheelie Bin": preset("TrashCan", "lid wheel wheel handle"),
        "Recycling Bin": preset("TrashCan", "lid lid pedal pedal tray tray"),
    },
    supports=(NONE, CASTERS),
    usual=Construction(support=NONE),
    gripped=(),
    has_fronts=False,
    fit=fit_bin,
    parts=bins.PARTS,
)
