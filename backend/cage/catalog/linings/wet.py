"""Inside a washing machine: the drum and its gasket; in a dishwasher, spray arms, a filter and a dispenser."""

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks, round_box, span
from ...asset.faces import ACROSS, FRONT, INWARD, UP
from ...asset.layout import Array
from ...asset.types import HIGH
from ..carcass import Carcass
from ..designs.fronts import ROUND, SEE_THROUGH
from ..designs.interiors import rack
from ..fitout import Shelving
from ..hardware.site import MM, Jig, Site, Swing, millimetres, repeated, row
from ..kit import ROD, Kit, Profile

MOUTH = 0.7  # of its door's width
_DRUM, _DRUM_DEPTH, _AROUND_DRUM, _NECK = 0.98, 0.85, 0.03, 0.05  # shares of the door's width and the body's depth
_GASKET: Profile = (
    (0.88, 0.05), (0.92, 0), (1, 0), (1, 1), (0.86, 1), (0.84, 0.85), (0.94, 0.7), (0.94, 0.45), (0.86, 0.3),
    (0.88, 0.05),
)  # fmt: skip
_BOSS: Profile = ((0, 0), (0.14, 0), (0.2, 0.35), (0.5, 0.8), (0.72, 0.8), (0.78, 0.45), (0.86, 0.45), (1, 1), (0, 1))
_SHELL: Profile = ((0.9, 0), (1, 0), (1, 1), (0.97, 1), (0.97, 0.04), (0.9, 0.04), (0.9, 0))
_AGITATOR: Profile = ((0, 0), (0.2, 0.01), (0.26, 0.06), (0.3, 0.7), (0.55, 0.9), (1, 0.98), (1, 1), (0, 1))
_GLASS: Profile = ((0, 0), (1, 0), (0.86, 0.5), (0.72, 0.94), (0.6, 1), (0, 1))
_LIFTERS, _LIFTER, _HOLE, _HOLE_PITCH, _HOLES_AROUND, _LEAST_DRUM = 3, 0.13, 0.002, 0.045, 24, 0.12
_GLASS_SHARE, _GLASS_DEPTH = 0.56, 0.11  # of the door's width
_HOOK = millimetres((-7, 0, 0, 0.6, -14, 14))

BASKETS = Shelving(rack, pitch=0.25, most=2, height=0.11, baskets=True, support=None)
_ARM_SHARE, _ARM_WIDTH, _ARM_LIFT, _ARM_HEIGHT, _NOZZLES = 0.42, 0.02, 0.008, 0.011, 8
_HUB, _FILTER, _TINE, _TINE_PITCH = 0.03, 0.055, (0.0015, 0.07), 0.035
_DISPENSER = millimetres((-45, 45, 0, 6, -80, 80))
_FLAPS = millimetres((-36, 36, 0, 9, -70, 10), (-22, 22, 0, 9, 24, 68))


def drum_behind(door: Array, body: Array) -> Array:
    """The box of the drum behind a round door. It is wider than its mouth where the body has room."""
    centre = door.mean(0)
    room = np.abs(body - centre)[:, ::2].min() - _AROUND_DRUM
    share = np.clip(2 * room / (door[1] - door[0])[::2].min(), MOUTH, _DRUM)
    far = body[0, INWARD] + _DRUM_DEPTH * (body[1, INWARD] - body[0, INWARD])
    return along(round_box(door, share), INWARD, min(max(door[1, INWARD], body[0, INWARD]) + _NECK, far - MM), far)


def _around(count: int) -> Array:
    angle = 2 * np.pi * np.arange(count) / count
    return np.stack([np.sin(angle), 0 * angle, -np.cos(angle)], 1)


def _drum(jig: Jig, drum: Array) -> None:
    """Within a round wall: lifters, perforations, and the boss at the back."""
    (near, far), centre = drum[:, INWARD], drum.mean(0) * [1, 0, 1]
    radius = (drum[1, ACROSS] - drum[0, ACROSS]) / 2
    jig.turned(along(drum, INWARD, far - _LIFTER * radius, far), INWARD, _BOSS, segments=24)
    lifter = along(_LIFTER * radius * np.array([[-1.0] * 3, [1.0] * 3]), INWARD, near + _HOLE_PITCH / 2, far)
    jig.turned(repeated(lifter[None], centre + 0.95 * radius * _around(_LIFTERS)), INWARD, ROD, "seal", 8)
    if jig.kit.has_hardware:
        closer = 2 if jig.kit.detail == HIGH else 1
        ring = repeated(np.array([[[-_HOLE] * 3, [_HOLE] * 3]]), centre + radius * _around(closer * _HOLES_AROUND))
        jig.boxes(repeated(ring, row(INWARD, np.arange(near, far, _HOLE_PITCH / closer)[1:-1])), "trim")


def _mouth(jig: Jig, door: Array, body: Array) -> None:
    """The gasket behind a round door, and what is in the drum."""
    drum = drum_behind(door, body)
    mouth = along(round_box(door, 1.02 * MOUTH), INWARD, drum[0, INWARD] - _NECK + 2 * MM, drum[0, INWARD] + 4 * MM)
    jig.turned(mouth, INWARD, _GASKET, "seal", 40)
    _drum(jig, drum)


def _porthole(site: Site) -> None:
    """The door's glass, which reaches into the gasket, and its hook."""
    if swing := site.swing:
        panel = round_box(swing.site.panel)
        width, lead, middle = panel[1, ACROSS] - panel[0, ACROSS], -swing.site.pivot[INWARD], panel[:, ACROSS].mean()
        lip = np.hypot(middle + 0.42 * MOUTH * width, lead)
        depth = np.sqrt(max(lip**2 - (middle + 0.36 * _GLASS_SHARE * width) ** 2, 0)) - lead
        depth = min(depth, _GLASS_DEPTH * width, swing.depth(*panel[:, UP]))
        if depth > 0:
            glass = along(round_box(panel, _GLASS_SHARE), INWARD, panel[0, INWARD] / 2, depth)
            swing.site.front.turned(glass, INWARD, _GLASS, "glass", 32)
        swing.site.front.boxes(_HOOK + np.array([middle + 0.44 * width, 0, panel[:, UP].mean()]), "trim")


def washer(kit: Kit, carcass: Carcass, fronts: list[Site]) -> None:
    """A square door or a lid has a drum of its own in its cavity."""
    for index in carcass.round_fronts:
        _mouth(Jig.on(kit, FRONT), carcass.structure.local[index], carcass.box)
    for site in fronts:
        if site.design in ROUND:
            _porthole(site)
    for bay, cavity in carcass.cavities:
        if bay.fronts[0] in carcass.doors and not set(bay.fronts) & set(carcass.round_fronts):
            jig = Jig.on(kit, bay.face)
            near = max(cavity[0, INWARD], bay.face.local(carcass.box)[0, INWARD]) + _AROUND_DRUM
            drum = along(round_box(cavity, _DRUM), INWARD, near, cavity[1, INWARD])
            if (drum[1] - drum[0]).min() > _LEAST_DRUM and jig.is_free(drum):
                jig.turned(drum, INWARD, _SHELL, segments=32)
                _drum(jig, round_box(drum, 0.97))
                if bay.face.axis == UP:
                    post = along(round_box(drum, 0.5), INWARD, near + 2 * _NECK, drum[1, INWARD])
                    jig.turned(post, INWARD, _AGITATOR, "seal", 16)


def _spray_arm(jig: Jig, room: Array, floor: float) -> None:
    (x, y, _), reach = room.mean(0), _ARM_SHARE * (room[1] - room[0])[:2].min()
    low, high = floor + _ARM_LIFT, floor + _ARM_LIFT + _ARM_HEIGHT
    hub = span(x - _HUB, x + _HUB, y - _HUB, y + _HUB, floor, high + 2 * MM)
    arm = span(x - reach, x + reach, y - _ARM_WIDTH, y + _ARM_WIDTH, low, high)
    if jig.is_free(boxes.around(blocks([hub, arm]))):
        jig.turned(hub, UP, ROD, "seal", 16)
        jig.boxes(arm, "seal", 5 * MM)
        nozzle = millimetres((-3, 3, -2, 2, 0, 1)) + np.array([x, y, high])
        jig.boxes(repeated(nozzle, row(ACROSS, 0.9 * np.linspace(-reach, reach, _NOZZLES))), "trim")


def _tines(jig: Jig, room: Array, level: float) -> None:
    """Two rows of them in a basket, to stand plates between."""
    tine = span(-_TINE[0], _TINE[0], -_TINE[0], _TINE[0], level, level + _TINE[1])
    xs = np.arange(room[0, ACROSS] + 2 * _TINE_PITCH, room[1, ACROSS] - 2 * _TINE_PITCH, _TINE_PITCH)
    ys = room[0, INWARD] + np.ptp(room[:, INWARD]) * np.array([0.3, 0.45])
    jig.boxes(repeated(repeated(tine[None], row(ACROSS, xs)), row(INWARD, ys)))


def _dispenser(swing: Swing) -> None:
    field = swing.inside(_HUB, _FLAPS[:, 1, INWARD].max())
    spot = field.mean(0) * [1, 0, 1]
    fits = (boxes.beyond(_DISPENSER[0] + spot, field) <= 0).all()
    if fits and swing.depth(*(_DISPENSER[0] + spot)[:, UP]) > field[1, INWARD]:
        swing.site.front.boxes(_DISPENSER + spot, "trim", 3 * MM)
        swing.site.front.boxes(_FLAPS + spot, "seal", 3 * MM)


def dishwasher(kit: Kit, carcass: Carcass, fronts: list[Site]) -> None:
    jig = Jig.on(kit, FRONT)
    for bay, room in (cavity for cavity in carcass.cupboards if np.ptp(cavity.box, 0).min() > 4 * _FILTER):
        _spray_arm(jig, room, room[0, UP])
        x, y, floor = room[:, ACROSS].mean(), room[0, INWARD] + 1.5 * _FILTER, room[0, UP]
        jig.turned(span(x - _FILTER, x + _FILTER, y - _FILTER, y + _FILTER, floor, floor + 2 * MM), UP, ROD, "trim", 20)
        levels = [] if bay.contents else BASKETS.levels(room)
        for level in levels[1:]:
            _spray_arm(jig, room, level - _ARM_LIFT - _ARM_HEIGHT - 2 * MM)
        for level in levels if kit.has_hardware else ():
            _tines(jig, room, level)
    for site in fronts:
        if site.swing and site.design not in SEE_THROUGH and not site.folds and kit.has_hardware:
            _dispenser(site.swing)
