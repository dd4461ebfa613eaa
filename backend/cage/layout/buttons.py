"""The push buttons of one body or front: all alike, in a row, a column or a keypad."""

from statistics import fmean

import numpy as np

from ..asset.faces import ACROSS, INWARD, UP
from ..asset.layout import Array
from .pack import Bounds, Tile, clamp, usual

_FACE = (ACROSS, UP)
_WIDTHS, _HEIGHTS, _DEPTH = (0.013, 0.04), (0.013, 0.024), 0.008
_OBLONG, _LONGEST = 1.25, 2.2  # width over height
_GAPS = (0.35, 1.2)  # between buttons, as shares of their height
_SHRINKS = (1.0, 0.8, 0.6)  # tried in turn where there is no room
_RAGGED = 0.012  # the cost of a last row that is not full, as a distance moved
_AROUND, _NEARLY_IN_LINE = 0.006, 0.02


def arrange_buttons(buttons: list[Tile], region: Bounds, obstacles: list[Tile], knobs: list[Tile]) -> None:
    """The free buttons form the block that is nearest to their sample and has room. Pinned ones give the size."""
    free = [tile for tile in buttons if not tile.held]
    if not free:
        return
    size = np.array([usual(buttons, lambda tile: tile.size(ACROSS)), usual(buttons, lambda tile: tile.size(UP))])
    pinned, depth = [tile for tile in buttons if tile.held], usual(buttons, lambda tile: tile.size(INWARD))
    if not pinned:
        size, depth = _usable(*size), _DEPTH
    sampled = np.array([[tile.centre(axis) for axis in _FACE] for tile in free])
    middle = sampled.mean(0)
    for axis, along in enumerate(_FACE):
        if knobs and abs((line := fmean(knob.centre(along) for knob in knobs)) - middle[axis]) < _NEARLY_IN_LINE:
            middle[axis] = line
    taken = np.array([tile.box for tile in (*obstacles, *knobs, *pinned)]).reshape(-1, 2, 3)[..., _FACE]
    places = sampled
    for shrink in _SHRINKS:
        blocks = [
            block
            for columns in range(1, len(free) + 1)
            for gaps in (_GAPS, _GAPS[:1] * 2)
            if (block := _block(sampled, middle, shrink * size, columns, gaps, np.array(region)[:, _FACE], taken))
        ]
        if blocks:
            places, size = min(blocks, key=lambda block: block[0])[1], shrink * size
            break
    for tile, place in zip(free, places.tolist(), strict=True):
        for axis, centre, extent in zip(_FACE, place, size.tolist(), strict=True):
            tile.centre_on(axis, centre, extent)
        tile.centre_on(INWARD, tile.centre(INWARD), depth)


def _usable(width: float, height: float) -> Array:
    """A size for a fingertip: round, or oblong and level."""
    if width < _OBLONG * height:
        return np.full(2, clamp((width + height) / 2, *_HEIGHTS))
    height = clamp(height, *_HEIGHTS)
    return np.array([clamp(width, _OBLONG * height, min(_LONGEST * height, _WIDTHS[1])), height])


def _block(
    sampled: Array, middle: Array, size: Array, columns: int, gaps: tuple[float, ...], region: Array, taken: Array
) -> tuple[float, Array] | None:
    """How far the buttons move to form so many columns, and their places; None if there is no room."""
    count = len(sampled)
    rows, column = np.divmod(np.arange(count), columns)
    downwards = np.argsort(-sampled[:, 1], kind="stable")
    order = downwards[np.lexsort((sampled[downwards, 0], rows))]
    in_row = np.minimum(count - rows * columns, columns)
    cells = np.stack([column - (in_row - 1) / 2, rows[-1] / 2 - rows], 1)
    steps = np.ptp(cells, axis=0)
    axis = int(steps.argmax())
    spacing = np.ptp(sampled[:, axis]) / max(steps[axis], 1) - size[axis]
    pitch = size + clamp(spacing, *(share * size[1] for share in gaps))
    centre = _nearest_room(middle, (steps * pitch + size) / 2 + _AROUND, region, taken)
    if centre is None:
        return None
    places = np.empty_like(sampled)
    places[order] = centre + cells * pitch
    return float(np.linalg.norm(places - sampled, axis=1).mean()) + _RAGGED * bool(count % columns), places


def _nearest_room(wanted: Array, half: Array, region: Array, taken: Array) -> Array | None:
    """The centre nearest to `wanted` for a rectangle that lies in the region and meets no taken one."""
    low, high, starts, ends = region[0] + half, region[1] - half, taken[:, 0] - half, taken[:, 1] + half
    if (low > high).any():
        return None
    lines = np.clip(np.concatenate([wanted[None], starts, ends]), low, high)
    spots = np.stack(np.meshgrid(*map(np.unique, lines.T)), -1).reshape(-1, 1, 2)
    free = spots[~((spots > starts) & (spots < ends)).all(-1).any(-1), 0]
    return free[np.linalg.norm(free - wanted, axis=1).argmin()] if len(free) else None
