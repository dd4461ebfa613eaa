"""Where lids go: in a row on the rim, rocking in it, or as the flaps of a carton."""

from itertools import pairwise

import numpy as np

from ...asset.boxes import along, grown
from ...asset.faces import ACROSS, INWARD, UP, Face
from ...asset.layout import PRISMATIC, REVOLUTE, Array
from ...asset.types import Span
from ..labels import DOOR, LID
from ..measures import GAP
from ..mechanism import AXES
from .bench import Bench
from .mechanisms import CARD, SEAM, TOP, lies_on_top

BACK = Face(INWARD, 1)
_SWING_STEP = 5
_FLAT_ROCKER, _ROOF_SHARES, _ROOF_OF_HEIGHT = 0.008, (0.15, 0.42), 0.25  # the shares are of the depth
_RIMS, _RIM_SHARE, _PIVOT_DROP, _ROCKING = (0.016, 0.03), 0.12, 0.3, (50.0, 70.0)
_OFF_CENTRE = 0.25  # of the body: a pivot that is further from its middle is at an edge


def lids_of(bench: Bench) -> list[int]:
    """The doors and lids of the body, but for those that are pinned to its sides."""
    boxed = bench.pins.boxed
    return [i for i in bench.find(LID, DOOR) if not boxed[i] or lies_on_top(bench.pins.box[i], bench.body)]


def pinned_edge(bench: Bench, index: int) -> Face | None:
    """The side of the body that pins put a lid's hinge on. A direction alone is the way that it opens."""
    pins, around = bench.pins, bench.layout.box[index] if bench.pins.boxed[index] else bench.body
    if bench.layout.joint[index] != REVOLUTE:
        return None
    offset = ((pins.origin[index] - around.mean(0)) / (around[1] - around[0]))[:UP]
    if pins.aimed[index]:
        outward = np.cross(AXES[UP], pins.direction[index])[:UP] * (1 if pins.travel[index] < 0 else -1)
        axis = int(np.abs(outward).argmax())
        by_place = pins.pivoted[index] and np.isnan(pins.travel[index])
        return Face(axis, 1 if (offset if by_place else outward)[axis] >= 0 else -1)
    if pins.pivoted[index]:
        axis = int(np.abs(offset).argmax())
        return Face(axis, 1 if offset[axis] > 0 else -1)
    return None


def _swing(bench: Bench, lids: list[int], limits: Span) -> float:
    sampled = float(np.median(np.abs(bench.layout.travel[lids])))
    return float(np.clip(_SWING_STEP * round(sampled / _SWING_STEP), *limits))


def _hinge(bench: Bench, index: int, edge: Face, swing: float) -> None:
    if bench.layout.joint[index] != REVOLUTE:
        bench.aim(index, AXES[UP])
        return
    box = bench.layout.box[index]
    origin = box.mean(0)
    origin[edge.axis] = box[int(edge.sign > 0), edge.axis]
    bench.aim(index, np.cross(AXES[UP], edge.normal), origin, swing)


def columns(box: Array, count: int, gap: float) -> list[Array]:
    """Equal shares of a box from left to right."""
    ends = np.linspace(box[0, ACROSS], box[1, ACROSS] + gap, count + 1)
    return [along(box, ACROSS, low, high - gap) for low, high in pairwise(ends)]


def put_row(bench: Bench, lids: list[int], thickness: Span, swings: Span) -> None:
    """Side by side and hinged at the back. The network's thickness and swing are kept within these limits."""
    if not lids:
        return
    bottom, swing = bench.body[1, UP] + SEAM, _swing(bench, lids, swings)
    narrowest = min(bench.size[INWARD], bench.size[ACROSS] / len(lids))
    height = min(float(np.clip(bench.extent(lids)[UP], *thickness)), narrowest / 2)
    for index, box in zip(lids, columns(along(bench.body, UP, bottom, bottom + height), len(lids), GAP), strict=True):
        bench.put(index, box, TOP)
        _hinge(bench, index, pinned_edge(bench, index) or BACK, swing)


def rocks(bench: Bench, index: int) -> bool:
    """Whether a lone lid can rock about its middle: its pins must allow it, and the body must be deep enough."""
    pins, layout = bench.pins, bench.layout
    if layout.joint[index] != REVOLUTE or layout.children(index):
        return False
    across = INWARD if not pins.aimed[index] else int(np.abs(pins.direction[index, :UP]).argmin())
    if pins.pivoted[index]:
        return bool(abs(pins.origin[index] - bench.body.mean(0))[across] < _OFF_CENTRE * bench.size[across])
    is_sunk = not pins.boxed[index] or pins.box[index, 0, UP] < bench.body[1, UP] - GAP
    is_within = not pins.boxed[index] or (pins.extent[index] < bench.size - GAP)[:UP].all()
    return bool(is_sunk and is_within and bench.size[UP] > bench.size[across] and not abs(pins.travel[index]) > 90)


def put_rocker(bench: Bench, index: int, is_round: bool) -> None:
    """A plate in the top, or a roof between gables."""
    sampled, size, top = bench.layout.extent[index], bench.size, bench.body[1, UP]
    rim = min(float(np.clip((size - sampled)[:UP].mean() / 2, *_RIMS)), _RIM_SHARE * size[:UP].min())
    axis = int(np.abs(bench.pins.direction[index, :UP]).argmax()) if bench.pins.aimed[index] else ACROSS
    lowest, highest = (share * size[1 - axis] for share in _ROOF_SHARES)
    is_roof = sampled[UP] > lowest and not is_round
    rise = min(sampled[UP], highest, _ROOF_OF_HEIGHT * size[UP]) if is_roof else min(_FLAT_ROCKER, rim / 2)
    box = bench.put(index, along(grown(bench.body, -rim), UP, top - rise, top), TOP)
    origin = box.mean(0)
    origin[UP] = box[1, UP] - _PIVOT_DROP * (box[1, UP] - box[0, UP])
    bench.aim(index, AXES[axis], origin, _swing(bench, [index], _ROCKING))


def flap_edges(bench: Bench, lids: list[int]) -> list[Face] | None:
    """A wall for each flap, the long ones first; None if the pins leave no such choice."""
    short = int(bench.size[INWARD] <= bench.size[ACROSS])
    given = [pinned_edge(bench, i) or _nearest_wall(bench, i) for i in lids]
    first = next((edge.axis for edge in given if edge), short) if len(lids) == 2 else short
    walls = [Face(axis, sign) for axis in (first, 1 - first) for sign in (-1, 1)]
    left = [wall for wall in walls if wall not in given]
    if len(lids) > len(walls) or PRISMATIC in bench.layout.joint[lids] or len(left) != 4 - sum(map(bool, given)):
        return None
    return [edge or left.pop(0) for edge in given]


def _nearest_wall(bench: Bench, index: int) -> Face | None:
    offset = ((bench.pins.centre[index] - bench.body.mean(0)) / bench.size)[:UP]
    axis = int(np.nan_to_num(np.abs(offset)).argmax())
    return Face(axis, 1 if offset[axis] > 0 else -1) if bench.pins.boxed[index] else None


def put_flaps(bench: Bench, lids: list[int], edges: list[Face], swings: Span) -> None:
    """The outer flaps lie on the rim and meet in the middle. The inner ones lie under them, between the walls."""
    body, size, swing = bench.body, bench.size, _swing(bench, lids, swings)
    short = int(size[INWARD] <= size[ACROSS])
    outer, top = short if any(edge.axis == short for edge in edges) else 1 - short, body[1, UP]
    for index, edge in zip(lids, edges, strict=True):
        box, wall = along(body, UP, top + SEAM, top + SEAM + CARD), body[int(edge.sign > 0), edge.axis]
        length = min(size[outer], size[edge.axis]) / 2 - SEAM
        if edge.axis != outer:
            box = along(grown(body, -CARD - 2 * SEAM), UP, top - CARD, top)
        bench.put(index, along(box, edge.axis, *sorted((wall, wall - edge.sign * length))), TOP)
        _hinge(bench, index, edge, swing)
