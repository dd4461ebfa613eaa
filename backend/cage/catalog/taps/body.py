"""The body of a tap: columns, pipes and flanges under whatever spout and valves it has."""

import numpy as np

from ...asset import boxes
from ...asset.boxes import span
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import PRISMATIC, SCREW, Array, Layout, slides
from ..carcass import Carcass
from ..kit import NO_BOXES, ROD, Kit, Profile
from ..mechanism import AXES
from ..stem import Stem, lathe
from .fit import Plumber
from .form import Form, column_under, form_of, riser_of, spouts_of, valves_of
from .parts import BORE, SPINDLE, build_spout, is_angular, is_period, metal, nose_root, stem_of

_PLAIN: Profile = ((0, 0), (1, 0), (1, 0.985), (0.96, 1), (0, 1))
_SHOULDERED: Profile = ((0, 0), (1, 0), (1, 0.93), (0.94, 0.97), (0.62, 1), (0, 1))
_BALUSTER: Profile = (
    (0, 0), (1, 0), (0.86, 0.08), (0.78, 0.2), (0.78, 0.42), (0.9, 0.5), (1, 0.6), (1, 0.72), (0.9, 0.82), (0.8, 0.88),
    (0.8, 0.92), (1, 0.94), (1, 0.985), (0.94, 1), (0, 1),
)  # fmt: skip
_RING: Profile = ((0, 0), (1, 0), (1, 0.7), (0.96, 1), (0, 1))
_BELL: Profile = ((0, 0), (1, 0), (1, 0.2), (0.94, 0.32), (0.82, 0.44), (0.7, 0.68), (0.62, 1), (0, 1))
_DOME: Profile = ((0, 0), (1, 0), (0.92, 0.5), (0.6, 0.9), (0, 1))
# In radii of the spout's pipe:
_COLUMN, _LOW_COLUMN, _FLANGE, _LEAST_BRIDGE, _CLOSE_SET = 1.9, 1.45, 2.6, 5.8, 5.4
_PLAY = 0.012


def build(kit: Kit, carcass: Carcass) -> None:
    kit.keep_out = NO_BOXES  # it is made to meet its parts, and all of them lie within its box
    layout, form = carcass.layout, form_of(carcass.layout)
    if spouts := spouts_of(layout):
        box, swivels = layout.box[spouts[0]], bool(layout.joint[spouts[0]])
    else:
        box, swivels = Plumber(layout.copy(), layout).arrange(), False
        build_spout(kit, box, form, swivels)
    body = _Body(kit, carcass.box, box)
    stems = [body.seat(layout, index) for index in valves_of(layout)]
    if form is Form.TOPPED:
        body.topped(*stems[0], swivels)
    elif form is Form.WALL:
        body.on_wall(stems)
    else:
        body.rising(stems)


class _Body:
    def __init__(self, kit: Kit, box: Array, spout: Array) -> None:
        self.kit, self.box, self.spout, self.slot = kit, box, spout, metal(kit)
        self.pipe = float((spout[1] - spout[0]).min()) / 2

    def seat(self, layout: Layout, index: int) -> tuple[Stem, Array]:
        """Adds what shows under a valve as it opens. Returns the valve, and the point where the body ends."""
        stem, joint = stem_of(layout, index), layout.joint[index]
        way = float(layout.direction[index] @ stem.out * layout.travel[index]) if slides(joint) else 0.0
        seat = stem.foot + stem.out * (min(way, 0) - _PLAY * self.pipe)
        if joint in (PRISMATIC, SCREW):
            end = stem.at(0.9 * BORE) + stem.out * min(way, 0)
            lathe(self.kit, seat, end, SPINDLE * stem.radius, ROD, self.slot, solid=False)
        elif stem.has_arm:
            lathe(self.kit, seat, stem.at(0.25), 0.6 * stem.radius, _DOME, self.slot, solid=False)
        return stem, seat

    def _footing(self, point: Array, axis: int) -> Array:
        """Below a point on the deck, or behind it on the wall."""
        return np.where(np.arange(3) == axis, self.box[int(axis == INWARD), axis], point)

    def _flange(self, point: Array, axis: int, radius: float, least: float) -> None:
        room = np.delete(-boxes.beyond(np.array([point, point]), self.box), axis, 1).min()
        radius, start = max(min(radius, room), least), self._footing(point, axis)
        profile, height = (_BELL, 0.6 * radius) if is_period(self.kit) else (_RING, 0.2 * radius)
        height = min(height, 0.9 * abs(point[axis] - start[axis]))
        end = start + height * (AXES[UP] if axis == UP else -AXES[INWARD])
        lathe(self.kit, start, end, radius, profile, self.slot)

    def _column(self, top: Array, radius: float, flange: float, plain: Profile = _PLAIN) -> None:
        profile = _BALUSTER if is_period(self.kit) else plain
        if top[UP] > self.box[0, UP]:
            lathe(self.kit, self._footing(top, UP), top, radius, profile, self.slot)
            self._flange(top, UP, flange, radius)

    def _plate(self, y: float, half: float) -> None:
        """One that covers the holes of the deck, across the whole width."""
        (left, _, floor), right = self.box[0], self.box[1, ACROSS]
        self._lozenge(span(left, right, y - half, y + half, floor, floor + 0.45 * self.pipe), UP)

    def _lozenge(self, box: Array, axis: int) -> None:
        half = float(np.delete(box[1] - box[0], axis).min()) / 2
        if is_angular(self.kit):
            self.kit.box(box, self.slot, 0.1 * self.pipe)
            return
        self.kit.box(boxes.grown(box, -half * AXES[ACROSS]), self.slot, 0)
        for x in (box[0, ACROSS], box[1, ACROSS] - 2 * half):
            end = boxes.grown(boxes.along(box, ACROSS, x, x + 2 * half), -_PLAY * self.pipe * AXES[axis])
            self.kit.turned(end, axis, ROD, self.slot, 28)

    def _is_wide(self, flange: float, stems: list[Stem]) -> bool:
        """Whether its box is wider than a column with these valves, so that it needs a plate."""
        x, held = self.spout[:, ACROSS].mean(), [stem.box[:, ACROSS] for stem in stems]
        return bool(np.ptp(self.box[:, ACROSS]) > np.ptp([(x - flange, x + flange), *held]) + flange)

    def topped(self, stem: Stem, seat: Array, swivels: bool) -> None:
        radius, kit = column_under(stem), self.kit
        flange = 1.2 * radius if stem.has_arm else stem.radius
        if swivels:
            low, high = (np.array([*seat[:2], z]) for z in self.spout[:, UP] + np.array([-1, 1]) * _PLAY * self.pipe)
            self._column(low, radius, flange)
            lathe(kit, high, seat, radius, _PLAIN, self.slot)
        else:
            self._column(seat, radius, flange)
            root, pipe, wide = nose_root(kit, self.spout, Form.TOPPED)
            kit.tube(np.array([(root[ACROSS], seat[INWARD], root[UP]), root]), 1.08 * pipe, ACROSS, self.slot, wide)
        if self._is_wide(flange, [stem]):
            self._plate(seat[INWARD], flange)

    def on_wall(self, stems: list[tuple[Stem, Array]]) -> None:
        root, pipe, wide = nose_root(self.kit, self.spout, Form.WALL)
        for end, radius in ((root, 1.15 * pipe * wide), *((seat, column_under(stem)) for stem, seat in stems)):
            self._sleeve(end, radius, not is_angular(self.kit))
        if is_angular(self.kit):
            (left, _, floor), (right, back, top) = self.box
            half = min(_FLANGE * self.pipe, top - root[UP], root[UP] - floor)
            self._lozenge(span(left, right, back - 0.45 * self.pipe, back, root[UP] - half, root[UP] + half), INWARD)

    def _sleeve(self, end: Array, radius: float, has_flange: bool = True) -> None:
        if end[INWARD] < self.box[1, INWARD]:
            lathe(self.kit, self._footing(end, INWARD), end, radius, _PLAIN, self.slot)
            if has_flange:
                self._flange(end, INWARD, _FLANGE * self.pipe, radius)

    def rising(self, stems: list[tuple[Stem, Array]]) -> None:
        kit, pipe, flange = self.kit, self.pipe, _FLANGE * self.pipe
        foot = riser_of(self.spout) - _PLAY * pipe * AXES[UP]
        upright = [seat for stem, seat in stems if stem.axis == UP]
        rise, room = foot[UP] - self.box[0, UP], _COLUMN * pipe
        for stem, seat in stems:
            if stem.axis == ACROSS:
                room = min(room, abs(seat[ACROSS] - foot[ACROSS]))
                lathe(kit, np.array([foot[ACROSS], *seat[1:]]), seat, column_under(stem), _PLAIN, self.slot)
            elif stem.axis == UP:
                self._column(seat, column_under(stem), flange)
            else:
                self._sleeve(seat, column_under(stem))
        across = [foot[ACROSS], *(seat[ACROSS] for seat in upright)]
        if len(upright) > 1 and rise > _LEAST_BRIDGE * pipe:
            level = self.box[0, UP] + 0.66 * (min(seat[UP] for seat in (foot, *upright)) - self.box[0, UP])
            kit.tube(
                np.array([(x, foot[INWARD], level) for x in (min(across), max(across))]), 0.85 * pipe, UP, self.slot
            )
            lathe(kit, np.array([*foot[:2], level - 1.3 * pipe]), foot, 1.3 * pipe, _SHOULDERED, self.slot)
        elif upright:
            self._column(foot, _LOW_COLUMN * pipe, flange, _SHOULDERED)
            if np.diff(np.sort(across)).min() < _CLOSE_SET * pipe:
                left, right, floor = min(across) - flange, max(across) + flange, self.box[0, UP]
                left, right = np.clip([left, right], *self.box[:, ACROSS])
                half = min(flange, self.box[1, INWARD] - foot[INWARD])
                self._lozenge(
                    span(left, right, foot[INWARD] - half, foot[INWARD] + half, floor, floor + 0.9 * pipe), UP
                )
        else:
            self._column(foot, room, flange, _SHOULDERED)
            if self._is_wide(flange, [stem for stem, _ in stems]):
                self._plate(foot[INWARD], min(flange, self.box[1, INWARD] - foot[INWARD]))
