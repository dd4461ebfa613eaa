"""Rough boxes for fronts that have a cell in a grid: the request's, or one that the sample calls for."""

from itertools import pairwise

import numpy as np

from ..asset import boxes
from ..asset.faces import ACROSS, INWARD, UP
from ..asset.fronts import OPEN, Cell, cells, joined
from ..asset.layout import PRISMATIC, REVOLUTE, Array, Layout
from ..catalog.arrangement import Arrangement, celled, read_grid, with_grid
from ..catalog.kinds import kind_of
from ..catalog.labels import DOOR, DRAWER, FRONTS, Role, label_of, playing
from ..catalog.measures import BOARD
from .place import carry

_MOST_BESIDE_NICHES = 8
_SLACK, _GRAZE = 0.01, 0.06  # a sample's gaps are too wide, and its fronts may overlap
_FEW = 10  # fewer fronts always form whole rows
_ONE_WAY = 0.5  # the share by which doors of one hand outnumber the others, for all to follow them
_NEW_ROW = 0.5  # of a front's height
_FULL_ROWS = 2.0  # how much wider or narrower than sampled the fronts may become, so that all rows are alike
_FACE = [ACROSS, UP]


def put_in_cells(layout: Layout, pins: Layout) -> None:
    if not (fronts := celled(layout)):
        return
    body, free = layout.box[layout.root], [index for index in fronts if not pins.boxed[index]]
    outline = np.clip(boxes.around(layout.box[fronts]), *body)
    astray = [index for index in free if _is_astray(layout, index)]
    if astray:
        outline[:, _FACE] = body[:, _FACE]
    shares = Arrangement(layout, held=pins.boxed).fronts(outline)
    for index in free:
        box = shares[index]
        box[:, INWARD] = (body[0, INWARD] - BOARD, body[0, INWARD]) if index in astray else layout.box[index, :, INWARD]
        carry(layout, index, box)
        if index in astray and not pins.aimed[index] and layout.joint[index] == REVOLUTE:
            hang(layout, index, int(box[:, ACROSS].mean() > body[:, ACROSS].mean()))


def _is_astray(layout: Layout, index: int) -> bool:
    """Whether the sample has a flat front on another side of the body."""
    size = layout.extent[index]
    behind = layout.centre[index, INWARD] > layout.centre[layout.root, INWARD]
    return label_of(layout.label[index]).role is Role.DOOR and bool(behind or size.argmin() != INWARD)


def hang(layout: Layout, index: int, side: int) -> None:
    """Hinge a door on the front on its left (0) or right (1) edge."""
    layout.direction[index] = np.eye(3)[UP] * (2 * side - 1) * np.copysign(1, layout.travel[index])
    layout.origin[index] = layout.centre[index]
    layout.origin[index, ACROSS] = layout.box[index, side, ACROSS]


def find_grid(layout: Layout, pins: Layout) -> None:
    """Give free fronts a grid if they are many and alike, or leave a niche between them."""
    fronts, made = (
        np.flatnonzero(playing(layout, *FRONTS) & (layout.parent == layout.root)),
        kind_of(layout).construction,
    )
    if len(fronts) < 2 or layout.brief.grid or not made.plinth or (pins.boxed | pins.pivoted)[fronts].any():
        return
    ways = set(zip(layout.label[fronts].tolist(), layout.joint[fronts].tolist(), strict=True))
    plain = ways in ({(DOOR.name, REVOLUTE)}, {(DRAWER.name, PRISMATIC)}, {(DRAWER.name, REVOLUTE)})
    if plain and len(fronts) >= made.even_from and not pins.aimed[fronts].any():
        _even_grid(layout, fronts)
    elif made.niches and len(fronts) <= _MOST_BESIDE_NICHES and not any(_is_astray(layout, i) for i in fronts):
        spread = {index: boxes.grown(layout.box[index], _SLACK) for index in fronts.tolist()}
        found = read_grid(spread, boxes.around(np.array(list(spread.values()))), _GRAZE)
        if found and any(cell.word == OPEN for cell in cells(found[0])):
            with_grid(layout, *found)


def _even_grid(layout: Layout, fronts: Array) -> None:
    """Rows of one height, as many as the sample has. Only the top one may have more fronts than the others."""
    outline, centre = np.clip(boxes.around(layout.box[fronts]), *layout.box[layout.root]), layout.centre
    fronts = fronts[np.argsort(-centre[fronts, UP], kind="stable")]
    counts = _row_lengths(layout, fronts, outline)
    rows = [sorted(row.tolist(), key=lambda i: centre[i, ACROSS]) for row in np.split(fronts, np.cumsum(counts)[:-1])]
    with_grid(
        layout, joined(True, [joined(False, [Cell(DOOR.name)] * n) for n in counts]), [i for row in rows for i in row]
    )
    turns = layout.direction[fronts, UP] * layout.travel[fronts]
    one_way, side = abs(np.sign(turns).mean()) > _ONE_WAY, int(turns.sum() > 0)
    for row, (top, bottom) in zip(
        rows, pairwise(np.linspace(outline[1, UP], outline[0, UP], len(rows) + 1)), strict=True
    ):
        lines = np.linspace(outline[0, ACROSS], outline[1, ACROSS], len(row) + 1)
        for column, index in enumerate(row):
            near, far = layout.box[index, :, INWARD]
            carry(layout, index, boxes.span(lines[column], lines[column + 1], near, far, bottom, top))
            if layout.label[index] == DOOR.name:
                hang(layout, index, side if one_way else column % 2)


def _row_lengths(layout: Layout, fronts: Array, outline: Array) -> list[int]:
    """`fronts` are sorted from the top down."""
    count, (width, _, height) = len(fronts), np.median(layout.extent[fronts], 0)
    starts = np.flatnonzero(-np.diff(layout.centre[fronts, UP]) > _NEW_ROW * height) + 1
    sampled = np.diff([0, *starts, count]).tolist()
    small_on_top = (
        layout.joint[fronts[0]] == PRISMATIC and len(sampled) > 2 and layout.kind is not None
    )  # as a chest has them
    if len(set(sampled[1:])) == 1 and sampled[1] <= sampled[0] <= (1 + small_on_top) * sampled[1]:
        return sampled
    wide, _, high = outline[1] - outline[0]
    columns = float(np.sqrt(count * (wide / width) / (high / height)))
    whole = min((n for n in range(1, count + 1) if count % n == 0), key=lambda n: abs(np.log(n / columns)))
    across = (
        whole
        if max(whole / columns, columns / whole) < _FULL_ROWS or count < _FEW
        else min(max(round(columns), 1), count)
    )
    rows, spare = divmod(count, across)
    return [across + spare, *[across] * (rows - 1)]
