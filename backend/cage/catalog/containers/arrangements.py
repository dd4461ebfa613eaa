"""Where the parts of a bin, a box and a laptop go. The graph and the network's proportions decide the variant."""

import numpy as np

from ...asset.boxes import span
from ...asset.faces import ACROSS, FRONT, INWARD, UP
from ...asset.layout import CONTINUOUS, FIXED, PRISMATIC, REVOLUTE, Layout
from ..labels import BUTTON, DOOR, DRAWER, HANDLE, LATCH, LID, PEDAL, SHELF, TRAY, WHEEL, Label
from ..mechanism import AXES
from . import lids as top
from . import places
from .bench import Bench
from .fit import fit_shell
from .mechanisms import FOLDED, HALF_TURN, SEAM, SHELL, THICKEST_FLAP, knuckle_radius
from .places import WALL

_LIDDED: dict[Label, tuple[int, ...]] = {LID: (REVOLUTE,), DOOR: (REVOLUTE,)}
_OF_BINS = _LIDDED | {PEDAL: (REVOLUTE,), WHEEL: (CONTINUOUS,), HANDLE: (FIXED,), TRAY: (PRISMATIC,)}
_OF_BOXES = _LIDDED | {LATCH: (REVOLUTE,), HANDLE: (FIXED, REVOLUTE), TRAY: (PRISMATIC,), DRAWER: (PRISMATIC,)}
_OF_LAPTOPS = _LIDDED | {BUTTON: (PRISMATIC,)}

_NEARLY_ROUND = 0.12  # how far width and depth may differ
_BIN_LIDS, _THICKEST_BIN_LID = (0.014, 0.1), 0.24
_BY_PEDAL, _BY_HAND, _CLEAR_OF_BUCKET = (80.0, 90.0), (95.0, 110.0), (90.0, 90.0)
_BIN_DRAWERS, _BUCKET_FLOOR, _UNDER_RIM = 0.45, 0.062, 0.004
_REAR_GRIP, _SIDE_GRIPS, _FRONT_GRIP = (0.95, 1.0), (0.7, 0.88), (0.5, 0.62)
_FLAP_SWINGS, _BOX_LIDS = (115.0, 160.0), (0.012, 0.11)
_WELL, _DRAWER_PITCH, _TRAY_HEIGHTS, _TRAY_SHARE = 0.045, 0.044, (0.018, 0.07), 0.55
_ASPECTS, _SCREENS, _SCREEN_SHARE = (0.68, 0.74), (0.004, 0.01), 0.4
_BASES = {0.275: (0.015, 0.021), 0.355: (0.01, 0.015), np.inf: (0.02, 0.03)}  # how thick, up to which width
_LAPTOP_SWINGS, _CONVERTIBLE = (120.0, 140.0), 160.0
_KEY, _KEY_PITCH, _KEY_ROW, _FIRST_KEY = (0.045, 0.028, 0.003), 0.06, 0.885, 0.9  # shares of width, but for the height


def fit_bin(layout: Layout, pins: Layout) -> None:
    fit_shell(layout, pins, SHELL, _OF_BINS, _arrange_bin)


def fit_box(layout: Layout, pins: Layout) -> None:
    fit_shell(layout, pins, FOLDED, _OF_BOXES, _arrange_box)


def fit_laptop(layout: Layout, pins: Layout) -> None:
    fit_shell(layout, pins, SHELL, _OF_LAPTOPS, _arrange_laptop)


def _make_round(bench: Bench) -> bool:
    """A bin that is about as deep as it is wide becomes exactly so."""
    width, depth = bench.size[:UP]
    if abs(np.log(width / depth)) < _NEARLY_ROUND:
        free = bench.is_free(ACROSS), bench.is_free(INWARD)
        for axis in (ACROSS, INWARD):
            bench.resize(axis, (width + depth) / 2 if all(free) else depth if free[ACROSS] else width)
    return bool(abs(np.log(bench.size[ACROSS] / bench.size[INWARD])) < _NEARLY_ROUND)


def _arrange_bin(bench: Bench) -> None:
    lids, pedals, wheels, drawers = top.lids_of(bench), bench.find(PEDAL), bench.find(WHEEL), bench.find(DRAWER)
    is_round = len(lids) < 2 and not wheels and not drawers and _make_round(bench)
    (bottom, rim), buckets = bench.body[:, UP], bench.find(TRAY, SHELF)
    floor = bottom + min(_BUCKET_FLOOR, bench.size[UP] / 3)
    if len(lids) == 1 and not (pedals or wheels or buckets) and top.rocks(bench, lids[0]):
        top.put_rocker(bench, lids[0], is_round)
    else:
        thickest = max(min(_BIN_LIDS[1], _THICKEST_BIN_LID * bench.size[:UP].min()), _BIN_LIDS[0])
        swings = _BY_HAND if not pedals else _CLEAR_OF_BUCKET if buckets else _BY_PEDAL
        top.put_row(bench, lids, (_BIN_LIDS[0], thickest), swings)
    places.put_pedals(bench, is_round)
    places.put_wheels(bench)
    places.put_drawers(bench, drawers, floor, bottom + _BIN_DRAWERS * bench.size[UP])
    floor = max(floor, bench.layout.box[wheels + drawers, 1, UP].max(initial=bottom) + WALL)
    places.put_trays(bench, floor, rim - _UNDER_RIM)
    places.put_lid_grips(bench, lids, central=False)
    places.put_latches(bench, lids)
    places.put_body_grips(bench, top.BACK, _REAR_GRIP, _REAR_GRIP if wheels else _SIDE_GRIPS)


def _is_carton(bench: Bench, lids: list[int]) -> bool:
    pinned = bench.pins.extent[lids, UP]
    bare = not bench.find(LATCH, TRAY, SHELF, DRAWER) and not any(map(bench.layout.children, lids))
    return len(lids) > 1 and bare and not (pinned > THICKEST_FLAP).any()


def _arrange_box(bench: Bench) -> None:
    lids, drawers, trays, wheels = top.lids_of(bench), bench.find(DRAWER), bench.find(TRAY, SHELF), bench.find(WHEEL)
    if drawers:
        bench.resize(UP, max(bench.size[UP], WALL + _WELL + len(drawers) * _DRAWER_PITCH))
    (bottom, rim), wall = bench.body[:, UP], min(WALL, bench.size[UP] / 8)
    if _is_carton(bench, lids) and (edges := top.flap_edges(bench, lids)):
        top.put_flaps(bench, lids, edges, _FLAP_SWINGS)
    else:
        top.put_row(bench, lids, (_BOX_LIDS[0], max(min(_BOX_LIDS[1], bench.size[UP]), _BOX_LIDS[0])), _BY_HAND)
    well = max(min(_WELL, bench.size[UP] / 3), bench.size[UP] / (2 * len(drawers) + 1)) if lids else wall
    places.put_drawers(bench, drawers, bottom + wall, rim - well)
    places.put_wheels(bench)
    places.put_pedals(bench)
    if trays:
        depth = rim - bench.layout.box[drawers + wheels, 1, UP].max(initial=bottom)
        height = min(np.clip(bench.extent(trays)[UP], *_TRAY_HEIGHTS), _TRAY_SHARE * depth)
        under = min(_UNDER_RIM, depth / 10)
        places.put_trays(bench, rim - under - height, rim - under)
    places.put_lid_grips(bench, lids, central=True)
    places.put_latches(bench, lids)
    places.put_body_grips(bench, FRONT, _FRONT_GRIP, _SIDE_GRIPS)


def _arrange_laptop(bench: Bench) -> None:
    lids = top.lids_of(bench)
    aspect = np.clip(bench.size[INWARD] / bench.size[ACROSS], *_ASPECTS)
    bench.resize(INWARD, aspect * bench.size[ACROSS])
    bench.resize(ACROSS, bench.size[INWARD] / aspect)
    limits = next(limits for widest, limits in _BASES.items() if bench.size[ACROSS] < widest)
    bench.resize(UP, float(np.clip(bench.size[UP], *limits)))
    height = bench.size[UP]
    lies_flat = bool(lids) and np.abs(bench.layout.travel[lids]).max() > _CONVERTIBLE
    thickest = min(_SCREENS[1], _SCREEN_SHARE * height + SEAM, height - 2 * (knuckle_radius(bench.body) + SEAM))
    swings = (HALF_TURN, HALF_TURN) if lies_flat else _LAPTOP_SWINGS
    top.put_row(bench, lids, (min(_SCREENS[0], thickest), thickest), swings)
    bottom, deck = bench.body[:, UP]
    places.put_drawers(bench, bench.find(DRAWER, TRAY, SHELF), bottom + height / 4, deck - height / 4)
    _put_keys(bench)


def _put_keys(bench: Bench) -> None:
    """Buttons lie flush in a row behind the keyboard, from the right."""
    (left, front, _), deck, (width, depth, height) = bench.body[0], bench.body[1, UP], bench.size
    keys = [i for i in bench.find(BUTTON) if bench.layout.joint[i] == PRISMATIC]
    for number, index in enumerate(keys[: int(_FIRST_KEY / _KEY_PITCH) - 1]):
        x, y = left + (_FIRST_KEY - number * _KEY_PITCH) * width, front + _KEY_ROW * depth
        half_x, half_y = _KEY[0] * width / 2, _KEY[1] * depth / 2
        bench.put(index, span(x - half_x, x + half_x, y - half_y, y + half_y, deck - min(_KEY[2], height / 3), deck))
        bench.aim(index, -AXES[UP])
