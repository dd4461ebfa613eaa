"""Doors, flaps and lids that turn on one edge."""

import numpy as np

from ...asset.boxes import meet
from ...asset.faces import ACROSS, INWARD, UP, Edge, Face
from ...asset.layout import REVOLUTE, Array
from ..hardware.hinges import butt_hinges, cup_hinges, stays
from ..hardware.site import Site
from ..joinery import Joiner
from ..labels import DOOR, FITTINGS, HANDLE, LID, Label, Role
from ..measures import BOARD
from ..mechanism import AXES, Mechanism, Member, Motion, Pinned
from ..sketch import WIDE_GAP, Rect, Row, Sketch

RIGHT_ANGLE, LEAST_SWING = 90.0, 75.0
_WIDEST_SWING, _SWING_STEP = 170, 5
_THICK_DOOR, _AT_CORNER, _FLUSH = 0.06, 0.02, 1e-4
_SQUARE_AXIS, _CORNER_SWING = 0.999, 0.55  # the second is a share of a door's thickness


class Hinged(Mechanism):
    joints = (REVOLUTE,)
    roles: tuple[Role, ...] = tuple(role for role in Role if role not in FITTINGS)
    cells: tuple[str, ...] = ("left", "right", "up", "down")  # side doors are named after their hinge; flaps swing so
    on_edge = True

    def sample(self, joiner: Joiner, area: Rect, cell: str) -> None:
        add_door(joiner, area, cell)

    def face(self, member: Member) -> Face:
        return member.thinnest_side(never=member.axis) if member.flat else super().face(member)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        """The axis is on the outer front edge, so a door stays within its own width up to a right angle."""
        assert hinge
        box, carcass = member.seen(), member.seen(member.carcass)
        origin = (box[0] + box[1]) / 2
        origin[hinge.axis] = box[hinge]
        thick = box[1, INWARD] - box[0, INWARD] > _THICK_DOOR
        if not (
            pinned.box and member.flat and thick and _is_clear(member, hinge)
        ):  # it needs no hinge on its very face
            origin[INWARD] = box[0, INWARD]
        swing = RIGHT_ANGLE
        if hinge.axis == ACROSS and member.on_carcass and box[0, INWARD] < carcass[0, INWARD] + _FLUSH:
            sampled = _SWING_STEP * round(abs(float(member.layout.travel[member.index])) / _SWING_STEP)
            swing = min(max(sampled, swing), _WIDEST_SWING)
        return Motion(-hinge.inward * (AXES[UP] if hinge.axis == ACROSS else -AXES[ACROSS]), origin, swing)

    def least_travel(self, member: Member) -> float:
        return LEAST_SWING

    def solid(self, member: Member) -> Array:
        """A carpenter bevels the free edge: its back corner lies farther from the hinge, and would catch."""
        axis, box = np.abs(member.layout.direction[member.index]), member.box.copy()
        if member.flat and axis.max() > _SQUARE_AXIS:
            arm = (box - member.layout.origin[member.index]) * (axis < 0.5)
            reach = np.abs(arm).max(0)
            _, thin, wide = np.argsort(reach + (axis < 0.5))
            free = Edge(int(np.abs(arm[:, wide]).argmax()), wide)
            if reach[thin] < 0.5 * reach[wide]:
                box[free] += free.inward * (reach[wide] - np.sqrt(reach[wide] ** 2 - reach[thin] ** 2))
        return box

    def hang(self, site: Site) -> None:
        if site.swing and site.edge:
            is_inset = site.panel[0, INWARD] > site.carcass[0, INWARD] - _FLUSH
            shows = (site.body.kit.style.shows_hinges and is_inset) or site.folds
            if not (shows and site.edge.axis == ACROSS and butt_hinges(site.swing)):
                cup_hinges(site.swing)
            if site.edge.axis == UP:
                stays(site.swing)


def _is_clear(member: Member, hinge: Edge) -> bool:
    """Whether a door's outer corner may swing past its hinge edge: at a carcass's side, or with room below or above."""
    box, carcass = member.seen(), member.seen(member.carcass)
    if hinge.axis == ACROSS:
        return bool(abs(box[hinge] - carcass[hinge]) < _AT_CORNER)
    way = box.copy()
    way[hinge] -= hinge.inward * (box[1, INWARD] - box[0, INWARD]) * _CORNER_SWING
    others = [index for index in member.layout.children(member.parent) if index != member.index]
    on_floor = member.face.axis != UP and way[0, UP] < carcass[0, UP]
    return not (on_floor or meet(member.face.local(member.layout.box[others]), way).any())


def add_door(joiner: Joiner, area: Rect, cell: str, handles: bool = True, label: Label = DOOR) -> int:
    (x, z), surface = area.at(0.5, 0.5), joiner.surface
    direction, origin = {
        "left": ((0, 0, -1), (area.left, surface, z)),
        "right": ((0, 0, 1), (area.right, surface, z)),
        "up": ((-1, 0, 0), (x, surface, area.top)),
        "down": ((1, 0, 0), (x, surface, area.bottom)),
    }[cell]
    flap, box = cell in ("up", "down"), area.box(surface, surface + joiner.thickness)
    swing = RIGHT_ANGLE if flap else joiner.swing
    index = joiner.sketch.add(Row(0, label, *box, REVOLUTE, direction, origin, swing, cell))
    joiner.doors.append(area)
    count, margin = (
        handles * joiner.handle_count(DOOR),
        min(joiner.margin + joiner.girth / 2, area.width / 4, area.height / 4),
    )
    if flap:
        joiner.level_handles(index, area, area.bottom + margin if cell == "up" else area.top - margin, surface, count)
    elif count:
        joiner.side_handles(index, area, cell == "left", margin, count)
    return index


def add_lids(sketch: Sketch, count: int, thickness: float, back: float = 0.0, handled: float = 0.55) -> None:
    """Lids on the top, hinged at the back, which leave the strip `back` free."""
    handle, top, far, near = (
        sketch.rng.random() < handled,
        sketch.height + thickness,
        sketch.depth / 2 - back,
        sketch.front,
    )
    for i in range(count):
        area = sketch.face.portion(i / count, (i + 1) / count, 0, 1).inset(WIDE_GAP / 2)
        x = area.at(0.5, 0)[0]
        low, high = (area.left, near, sketch.height), (area.right, far, top)
        lid = sketch.add(Row(0, LID, low, high, REVOLUTE, (-1, 0, 0), (x, far, top), RIGHT_ANGLE))
        if handle:
            sketch.add(Row(lid, HANDLE, (x - 0.07, near + 0.035, top), (x + 0.07, near + 0.055, top + 0.028)))


def add_drop_leaf(sketch: Sketch, sign: int, drop: float) -> None:
    """A leaf that hangs at the left (-1) or right (1) end, and swings up."""
    inner, outer = sign * sketch.width / 2, sign * (sketch.width / 2 + BOARD)
    low, high = (
        (min(inner, outer), sketch.front, sketch.height - drop),
        (max(inner, outer), -sketch.front, sketch.height),
    )
    sketch.add(Row(0, DOOR, low, high, REVOLUTE, (0, -sign, 0), (outer, 0, sketch.height), RIGHT_ANGLE))


MECHANISM = Hinged()
