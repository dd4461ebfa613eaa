"""How a carcass is made, and how its fronts sit on it."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .measures import BOARD, GAP

if TYPE_CHECKING:
    from .mechanism import Mechanism


@dataclass(frozen=True)
class Casework:
    """The defaults are those of furniture made of boards."""

    of_boards: bool = True  # otherwise a moulded casing, whose doors have any thickness and shut everything in
    board: float = BOARD  # of dividers, shelves and fronts
    gap: float = GAP
    wall: float = BOARD  # beside a door's opening
    back: float = 0.012
    door_lap: float = (BOARD - GAP) / 2  # how far a door reaches over the edge of its opening
    drawer_front: float = BOARD
    proud_from: float = 0.5  # fronts that stand out by this share of their thickness are laid over the carcass
    snap: float = math.inf  # fronts that are nearer to each other than this grow until they meet
    under_top: float = 0.0  # more room between inset fronts and the top
    largest_flap: tuple[float, float] = (1.3, 0.85)  # the width and height that one person lifts or lowers
    plinth: bool = False  # pieces of one height share a plinth
    niches: bool = True  # room beside the fronts is left open; otherwise they fill it, unless `fronts` says `open`
    widest_niche: float = math.inf  # a wider one gets dividers
    widest_frame: float = 0.065  # that fronts which fill their face leave around them
    even_from: int = 10  # so many like fronts form a plain grid
    blind: bool = False  # a cupboard goes on behind the panel beside its door
    has_top: bool = True  # as a board of its own, where the fronts leave room for it
    least_top: float = 0.0  # the room that they always leave: a worktop
    top_row: float = 0.0  # the height of a row of shallow fronts under the top, so that a run of units lines up
    sump: float = 0.0  # how far below the top drawers keep their sides, for a bowl
    shelves_niches: bool = False  # the only row of niches in a request's `fronts` gets shelves
    lids_cover: bool = False  # its lids share the whole top
    round_doors: bool = False
    drop_leaves: bool = False  # doors on other sides than the front have no opening behind them
    mechanisms: tuple["Mechanism", ...] = ()  # those of this construction alone, which are asked first

    def made_with(self, board: float | None, gap: float | None) -> "Casework":
        """With a request's measures. A casing's `board` is its wall."""
        board, gap = board or self.wall, gap or self.gap
        if (board, gap) == (self.wall, self.gap):
            return self
        if not self.of_boards:
            return replace(self, wall=board, gap=gap)
        return replace(self, board=board, gap=gap, wall=board, door_lap=(board - gap) / 2, drawer_front=board)


CASING = Casework(of_boards=False, back=0.03, door_lap=0.018, drawer_front=0.03, proud_from=0.75)
THICK_CASING = replace(CASING, wall=0.035)
