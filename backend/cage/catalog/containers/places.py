"""Where the other parts of a shell go: handles, latches, pedals, wheels, trays, drawers, and anything else."""

from itertools import product

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, grown
from ...asset.faces import ACROSS, BOTTOM, FRONT, INWARD, UP, Face
from ...asset.layout import CONTINUOUS, FIXED, PRISMATIC, REVOLUTE, SCREW, Array
from ...asset.types import Span
from ..labels import DRAWER, FITTINGS, HANDLE, LATCH, PEDAL, SHELF, TRAY, WHEEL, Role
from ..measures import CLEARANCE, GAP
from ..mechanism import AXES, OUTWARD, Member
from ..mechanisms.pedal import ARM, HEIGHT, REACHES, THICKNESS
from .bench import Bench
from .lids import BACK, columns, pinned_edge
from .mechanisms import PRESS, SEAM, TOP, knuckle_radius, mount_of

LEFT, RIGHT = Face(ACROSS, -1), Face(ACROSS, 1)
WALL = 0.01  # from the outside of a body to what it holds
_GRIPS, _LONGEST_GRIP, _STUBBY = (0.012, 0.028), 0.85, 1.8  # girths; a share of the parent; length to girth
_REACHES, _LID_GRIP_BACK, _LID_GRIP_LENGTH = (0.024, 0.075), 0.16, 0.6
_KNOBS, _KNOB_SHARE = (0.01, 0.032), 0.4
_LATCH_WIDTHS, _LATCH_LENGTH, _LATCH_THICKNESS, _LATCH_LAP = (0.014, 0.042), (1.3, 1.9), 0.28, 0.38
_LATCH_SPREADS = (0.27, 0.37)
_PEDAL_SHARES = (0.25, 0.75)
_PEDAL_OF_HEIGHT, _ON_CURVE = 0.2, 0.36  # the second is the widest share on a round bin
_DIAMETERS, _WHEEL_SHARES, _TREAD, _OVERHANG = (0.05, 0.26), (0.3, 0.5), 0.21, 0.15  # shares of height and depth
_CASTER_SHARE, _CASTER_TREAD, _CASTER_SPREAD = 0.22, 0.45, (0.72, 0.6)
_PULL = 0.75
_OFF_CORNERS = 0.7  # of a side, which may be round
_SPOTS, _SPACING, _FITTING, _FITTING_SHARE = 13, 0.004, 0.025, 0.4


def stand_on(bench: Bench, index: int, face: Face, at: tuple[float, float], size: Array) -> Array:
    """Put a fitting of this size on its parent, with its middle `at` a point; both in the frame of the face."""
    surface = face.local(bench.layout.box[bench.layout.parent[index]])[0, INWARD] - _play(bench, index)
    middle = np.array([at[0], surface - size[INWARD] / 2, at[1]])
    box = bench.put(index, face.world(middle + np.stack([-size, size]) / 2), face)
    bench.aim(index, face.normal)
    return box


def _play(bench: Bench, index: int) -> float:
    joint = bench.layout.joint[index]
    return 0.0 if joint == FIXED else PRESS + SEAM / 2 if joint == PRISMATIC else SEAM


def _grip_size(bench: Bench, handles: list[int], face: Face, room: Array) -> Array:
    """The network's size for handles, as one that can be gripped and that fits `room`."""
    across, reach, up = np.abs(face.frame) @ bench.extent(handles)
    width, _, height = room[1] - room[0]
    joints = set(bench.layout.joint[handles].tolist())
    is_stubby = max(across, up) < min(_STUBBY * min(across, up), 2 * _KNOBS[1])
    if (is_stubby and REVOLUTE not in joints) or joints & {CONTINUOUS, SCREW}:
        return np.full(3, min(np.clip((across + up) / 2, *_KNOBS), _KNOB_SHARE * min(width, height)))
    length = min(max(across, up, 5 * _GRIPS[0]), _LONGEST_GRIP * width)
    girth = min(np.clip(min(reach, up, across), *_GRIPS), length / 5, height / 4)
    reach = min(np.clip(max(reach, min(across, up), 2.2 * girth), *_REACHES), length / 2)
    return np.array([length, girth, min(reach, 0.45 * height)] if REVOLUTE in joints else [length, reach, girth])


def put_grips(bench: Bench, handles: list[int], faces: list[Face], levels: Span) -> None:
    """Like handles, each in the middle of a side. The network's height is kept within these shares of the body's."""
    if handles:
        size = _grip_size(bench, handles, faces[0], faces[0].local(bench.body))
        level = (np.median(bench.layout.centre[handles, UP]) - bench.body[0, UP]) / bench.size[UP]
        z = bench.body[0, UP] + np.clip(level, *levels) * bench.size[UP]
        z = min(z, bench.body[1, UP] - 5 * knuckle_radius(bench.body) - size[UP] / 2)
        for index, face in zip(handles, faces, strict=True):
            stand_on(bench, index, face, (face.local(bench.body)[:, ACROSS].mean(), z), size)


def put_body_grips(bench: Bench, lone: Face, lone_levels: Span, pair_levels: Span) -> None:
    """Two handles go one a side, and an odd one on the side `lone`."""
    handles = sorted(bench.find(HANDLE), key=lambda i: bench.layout.centre[i, ACROSS])
    pair = [handles[0], handles[-1]] if len(handles) > 1 else []
    put_grips(bench, pair, [LEFT, RIGHT][: len(pair)], pair_levels)
    put_grips(bench, [i for i in handles if i not in pair][:1], [lone], lone_levels)


def put_lid_grips(bench: Bench, lids: list[int], central: bool) -> None:
    """One on each lid: in its middle to carry the whole, or near its free edge to lift it."""
    handles = [found[0] for lid in lids if (found := bench.find(HANDLE, on=lid))]
    if not handles:
        return
    room = TOP.local(bench.layout.box[lids[0]])
    size = _grip_size(bench, handles, TOP, room * [_LID_GRIP_LENGTH, 1, 1])
    for index in handles:
        lid = int(bench.layout.parent[index])
        edge = pinned_edge(bench, lid) or BACK
        at = bench.layout.centre[lid] - edge.normal * bench.layout.extent[lid] * (0.5 - _LID_GRIP_BACK) * (not central)
        at[INWARD] -= (size[UP] - size[INWARD]) / 2 * (bench.layout.joint[index] == REVOLUTE and central)
        stand_on(bench, index, TOP, (at[ACROSS], at[INWARD]), size if edge.axis == INWARD or central else size[::-1])


def put_latches(bench: Bench, lids: list[int]) -> None:
    """Over the seam that faces the hinge. They leave the middle free for a handle, unless their number is odd."""
    latches = [i for parent in (bench.root, *lids) for i in bench.find(LATCH, on=parent)]
    if not latches:
        return
    edge = (pinned_edge(bench, lids[0]) if len(lids) == 1 else None) or BACK
    face, count = Face(edge.axis, -edge.sign), len(latches)
    body, sampled = face.local(bench.body), bench.extent(latches)
    (left, _, bottom), (right, _, seam) = body
    drawers = [i for i in bench.layout.children(bench.root) if bench.label(i) is DRAWER]
    below = seam - bench.layout.box[drawers, 1, UP].max(initial=bottom)
    above = bench.layout.extent[lids, UP].min(initial=np.inf) if lids else 0.0
    width = min(np.clip(sampled[ACROSS], *_LATCH_WIDTHS), (right - left) / (3 * count), below / 2)
    length = width * np.clip(sampled[UP] / sampled[ACROSS], *_LATCH_LENGTH)
    top = seam + min(_LATCH_LAP * length, 0.7 * above)
    spread = np.clip(np.ptp(bench.layout.centre[latches, ACROSS]) / 2 / (right - left), *_LATCH_SPREADS)
    shares = (
        0.5 + spread * np.linspace(-1, 1, count) if count > 1 and len(lids) < 2 else (np.arange(count) + 0.5) / count
    )
    for index, share in zip(latches, shares, strict=True):
        at = left + share * (right - left), top - length / 2
        stand_on(bench, index, face, at, np.array([width, _LATCH_THICKNESS * width, length]))


def put_pedals(bench: Bench, on_curve: bool = False) -> None:
    """Each in the middle of its share of the front."""
    pedals, (_, front, floor), size = bench.find(PEDAL), bench.body[0], bench.size
    if not pedals:
        return
    sampled, small = (
        bench.extent(pedals),
        min(1.0, _PEDAL_OF_HEIGHT * size[UP] / HEIGHT, size[INWARD] / (2 * ARM)),
    )
    share = np.clip(
        sampled[ACROSS] * len(pedals) / size[ACROSS], _PEDAL_SHARES[0], _ON_CURVE if on_curve else _PEDAL_SHARES[1]
    )
    reach, bottom = small * np.clip(sampled[INWARD] - ARM, *REACHES), floor + small * HEIGHT
    for index, column in zip(pedals, columns(bench.body, len(pedals), 0.0), strict=True):
        x, half = column[:, ACROSS].mean(), share * np.ptp(column[:, ACROSS]) / 2
        box = boxes.span(x - half, x + half, front - reach, front + small * ARM, bottom, bottom + small * THICKNESS)
        bench.put(index, box, FRONT)
        bench.aim(index, AXES[ACROSS])


def put_wheels(bench: Bench) -> None:
    """Two go on an axle at the back, and more are casters in two rows."""
    wheels, body, size = bench.find(WHEEL), bench.body, bench.size
    if not wheels:
        return
    diameter = float(np.clip(bench.extent(wheels)[INWARD:].mean(), *_DIAMETERS))
    if len(wheels) <= 2:
        axles = bench.pins.origin[wheels, UP] - body[0, UP]
        diameter = 2 * float(np.nanmax(axles)) if (axles > 0).any() else diameter
        diameter = min(diameter, _WHEEL_SHARES[0] * size[UP], _WHEEL_SHARES[1] * size[INWARD])
        half = np.array([min(_TREAD * diameter, size[ACROSS] / 8), diameter, diameter]) / 2
        y, z = body[1, INWARD] - (0.5 - _OVERHANG) * diameter, body[0, UP] + diameter / 2
        places = [(body[0, ACROSS] + half[ACROSS], y, z), (body[1, ACROSS] - half[ACROSS], y, z)]
    else:
        across = -(-len(wheels) // 2)
        diameter = min(diameter, _CASTER_SHARE * size[:UP].min(), size[ACROSS] / across)
        half, (x, y, _) = np.array([_CASTER_TREAD, 1, 1]) * diameter / 2, body.mean(0)
        reach_x, reach_y = size[:UP] / 2 * _CASTER_SPREAD
        z = body[0, UP] - CLEARANCE - diameter / 2
        places = [(x + a * reach_x, y + b * reach_y, z) for a in np.linspace(-1, 1, across) for b in (-1, 1)]
    for index, place in zip(wheels, places, strict=False):
        bench.put(index, place + np.stack([-half, half]), BOTTOM if len(wheels) > 2 else None)
        bench.aim(index, AXES[ACROSS])


def put_drawers(bench: Bench, drawers: list[int], bottom: float, top: float) -> None:
    """A stack between two heights, the first uppermost."""
    wall = min(WALL, bench.size[:UP].min() / 8)
    room, ends = grown(bench.body, -2 * wall), np.linspace(top + GAP, bottom, len(drawers) + 1)
    for index, high, low in zip(drawers, ends, ends[1:], strict=False):
        box = along(along(room, UP, low, high - GAP), INWARD, bench.body[0, INWARD] - CLEARANCE, room[1, INWARD])
        box = bench.put(index, box)
        bench.aim(index, OUTWARD, travel=_PULL * float(box[1, INWARD] - box[0, INWARD]))
        for handle in bench.find(HANDLE, on=index)[:1]:
            x, _, z = box.mean(0)
            stand_on(bench, handle, FRONT, (x, z), _grip_size(bench, [handle], FRONT, box))


def put_trays(bench: Bench, bottom: float, top: float) -> None:
    """Side by side between two heights, clear of the walls and hinges."""
    trays = bench.find(TRAY, SHELF)
    wall = min(WALL, bench.size[:UP].min() / 8)
    room = along(grown(bench.body, -wall), UP, bottom, top)
    lids = [i for i in bench.layout.children(bench.root) if bench.label(i).role is Role.DOOR and i not in bench.waiting]
    for edge in {pinned_edge(bench, lid) or BACK for lid in lids}:
        room[int(edge.sign > 0), edge.axis] -= edge.sign * 2 * knuckle_radius(bench.body)
    for index, box in zip(trays, columns(room, len(trays), wall), strict=True):
        bench.put(index, box)
        bench.aim(index, AXES[UP])


def attach_rest(bench: Bench) -> None:
    """What has no place of its own goes on its parent's outside, as near to the network's place as there is room."""
    layout = bench.layout
    for index in list(bench.waiting):
        parent, label = int(layout.parent[index]), bench.label(index)
        if bench.pins.boxed[index]:
            bench.put(index, layout.box[index])
            continue
        faces = [FRONT, LEFT, RIGHT] if parent == bench.root else [_outside(bench, parent)]
        placed = [i for i in range(layout.count) if i not in bench.waiting and index not in layout.subtree(i)]
        taken = grown(layout.box[placed], min(_SPACING, layout.extent[parent].min() / 8))
        options = []
        for rank, face in enumerate(faces):
            room, wanted = face.local(layout.box[parent]), face.frame @ layout.centre[index]
            side = min(_FITTING, _FITTING_SHARE * min(np.ptp(room, 0)[[ACROSS, UP]]))
            size = np.array([side, side * (0.6 if label.role in FITTINGS else 0.2), side])
            xs, zs = (np.linspace(room[0, a] + side, room[1, a] - side, _SPOTS) for a in (ACROSS, UP))
            xs = xs.mean() + (xs - xs.mean()) * _OFF_CORNERS
            spots = np.array([(x, room[0, INWARD] - size[INWARD] / 2, z) for x, z in product(xs, zs)])
            spaces = face.world(spots[:, None] + np.stack([-size, size]) * [0.7, 0.5, 0.7])
            crowded = boxes.meet(spaces[:, None], taken).any(1)
            best = int(np.lexsort((np.linalg.norm(spots - wanted, axis=1), crowded))[0])
            options.append((bool(crowded[best]), rank, face, (spots[best, ACROSS], spots[best, UP]), size))
        stand_on(bench, index, *min(options)[2:])


def _outside(bench: Bench, index: int) -> Face:
    layout = bench.layout
    parent = int(layout.parent[index])
    return mount_of(Member(layout, index, bench.label(index), int(layout.joint[index]), parent, bench.root))
