"""Leaves in a frame, for the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ...asset.layout import PRISMATIC, REVOLUTE
from ..labels import DOOR, PANEL
from ..sketch import WIDE_GAP, Rect, Row, Sketch

_BETWEEN_TRACKS = 0.012
_FOLD = 80.0


def columns(area: Rect, widths: Sequence[float], between: float = WIDE_GAP) -> list[Rect]:
    """Rectangles from left to right, in these proportions."""
    scale = (area.width + between) / sum(width + between for width in widths)
    edges = accumulate(((width + between) * scale for width in widths), initial=area.left)
    return [area._replace(left=left, right=right - between) for left, right in pairwise(edges)]


def cut(area: Rect, at: float, between: float) -> tuple[Rect, Rect]:
    """What lies above a rail at this height, and what below."""
    return area._replace(bottom=at + between / 2), area._replace(top=at - between / 2)


@dataclass
class Hanger:
    """Adds leaves of one thickness, whose front is the plane y = `surface`."""

    sketch: Sketch
    surface: float
    thickness: float

    def near(self, track: int) -> float:
        return self.surface + track * (self.thickness + _BETWEEN_TRACKS)

    def fixed(self, area: Rect, track: int = 0) -> int:
        box = area.box(self.near(track), self.near(track) + self.thickness)
        return self.sketch.add(Row(0, PANEL, *box, cell="panel"))

    def hinged(self, area: Rect, cell: str, swing: float) -> int:
        (x, z), y = area.at(0.5, 0.5), self.surface
        direction, origin = {
            "left": ((0, 0, -1), (area.left, y, z)),
            "right": ((0, 0, 1), (area.right, y, z)),
            "up": ((-1, 0, 0), (x, y, area.top)),
            "down": ((1, 0, 0), (x, y, area.bottom)),
        }[cell]
        return self.sketch.add(Row(0, DOOR, *area.box(y, y + self.thickness), REVOLUTE, direction, origin, swing, cell))

    def sliding(self, area: Rect, track: int, across: int = 0, up: int = 0) -> int:
        travel = (area.width if across else area.height) * self.sketch.rng.uniform(0.75, 0.88)
        box = area.box(self.near(track), self.near(track) + self.thickness)
        return self.sketch.add(Row(0, DOOR, *box, PRISMATIC, (across, 0, up), None, travel, "sliding"))

    def folding(self, area: Rect, side: str) -> tuple[int, Rect]:
        """A leaf that is hinged on this side, and carries a second. Returns the second."""
        first, second = columns(area, (1, 1))[:: 1 if side == "left" else -1]
        carrier, far = self.hinged(first, side, _FOLD), self.surface + self.thickness
        self.sketch.rows[carrier] = self.sketch.rows[carrier]._replace(cell="folding")
        turn, x = (1, second.left) if side == "left" else (-1, second.right)
        origin = (x, far, second.at(0.5, 0.5)[1])
        row = Row(carrier, DOOR, *second.box(self.surface, far), REVOLUTE, (0, 0, turn), origin, 2 * _FOLD)
        return self.sketch.add(row), second
