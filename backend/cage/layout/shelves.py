"""Fixed shelves: boards from wall to wall, spaced evenly in the room that a carcass's other parts leave."""

from ..asset import boxes
from ..asset.boxes import along
from ..asset.faces import ACROSS, INWARD, UP
from ..asset.layout import Array, Layout
from ..catalog.carcass import Carcass
from ..catalog.fitout import behind_parts, free_areas
from ..catalog.kinds import kind_of, structure_of
from ..catalog.measures import BOARD, CLEARANCE

_LEAST_ROOM = (0.1, 0.1)  # across and up
_LEAST_DEPTH = 0.05
_LEAST_PITCH, _ROOMY_PITCH = 0.05, 0.2


def set_shelves(layout: Layout, shelves: list[int], hidden: list[int]) -> None:
    """`hidden` ones stay behind doors and the others in the open, while there is room. One that finds none is flat."""
    rest = layout.subset([index for index in range(layout.count) if index not in shelves])
    carcass = Carcass(structure_of(rest), rest.root)
    carcass.shelf_count += len(shelves)
    niches = _usable(carcass, list(kind_of(layout).niches(carcass)))
    rooms = niches + _usable(carcass, [cupboard.box for cupboard in carcass.cupboards])
    held: list[list[int]] = [[] for _ in rooms]
    for index in shelves:
        pitches = [(room[1, UP] - room[0, UP]) / (len(own) + 2) for room, own in zip(rooms, held, strict=True)]
        ranks = [
            (pitch > _ROOMY_PITCH and (k >= len(niches)) == (index in hidden), pitch, k)
            for k, pitch in enumerate(pitches)
            if pitch > _LEAST_PITCH
        ]
        if ranks:
            held[max(ranks)[-1]].append(index)
        else:
            layout.box[index] = layout.centre[layout.root]
    board = carcass.structure.construction.board
    for room, own in zip(rooms, held, strict=True):
        pitch = (room[1, UP] - room[0, UP] + board) / (len(own) + 1)
        for rank, index in enumerate(reversed(own), 1):
            top = room[0, UP] + rank * pitch
            layout.box[index] = along(boxes.grown(room, -CLEARANCE), UP, top - board, top)


def _usable(carcass: Carcass, rooms: list[Array]) -> list[Array]:
    """What drawers, racks and pinned shelves leave of the rooms, from wall to wall and clear of all that moves."""
    housed, found = carcass.layout.box[carcass.hidden + carcass.boards], []
    for room in rooms:
        taken = [along(boxes.grown(box, BOARD), ACROSS, *room[:, ACROSS]) for box in housed[boxes.meet(housed, room)]]
        found += [behind_parts(carcass, area) for area in free_areas(room, boxes.blocks(taken), _LEAST_ROOM)]
    return [room for room in found if room is not None and room[1, INWARD] - room[0, INWARD] > _LEAST_DEPTH]
