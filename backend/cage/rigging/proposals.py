"""Motion transfer: joints of every class, proposed on a part's own geometry, each with the closed pose that it
implies.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from ..asset import boxes
from ..asset import layout as ids
from ..asset.kinematics import apply, motion, perpendicular
from ..asset.layout import Array
from ..catalog.labels import DOOR, DRAWER, HANDLE, KNOB, OTHER, SHELF, TRAY, WHEEL, Label
from .pieces import AXES, Piece

SMALL = 0.2  # of the body's diagonal: the most that a knob or wheel measures


@dataclass(eq=False)
class Proposal:
    """Positive values open. `closed` and `open` count from the pose in which the part was found."""

    label: Label
    joint: int = ids.FIXED
    direction: Array = field(default_factory=lambda: np.zeros(3))
    origin: Array = field(default_factory=lambda: np.zeros(3))
    closed: float = 0.0
    open: float = 0.0
    outward: Array = field(default_factory=lambda: np.zeros(3))
    scores: dict[str, float] = field(default_factory=dict)

    def pose(self, value: float | Array) -> Array:
        kind = np.array(ids.PRISMATIC if self.joint == ids.SCREW else self.joint)
        return motion(kind, self.direction, self.origin, np.asarray(value, float), np.ones(()))

    def closed_box(self, piece: Piece) -> Array:
        return boxes.around(apply(self.pose(self.closed), piece.outline))


def _ramp(value: float, start: float, end: float) -> float:
    """0 at `start`, 1 at `end`."""
    return float(np.clip((value - start) / (end - start), 0, 1))


def propose(piece: Piece, root: Piece) -> list[Proposal]:
    """`shape` scores how well the part's form suits the motion; `fit` how well it sits on its parent when closed."""
    on_body, middle = piece.parent is root, float(np.sort(piece.size)[1])
    large = on_body and middle > 0.05 and piece.size.max() > 0.1
    inside = bool(boxes.volume(np.clip(piece.box, *root.box)) > 0.9 * boxes.volume(piece.box))
    label = HANDLE if not on_body else SHELF if large and inside and piece.size.argmin() == 2 else OTHER
    unlikely = (
        -3.0 * large
        - 3.0 * (large and (piece.tilt[0] is not None or bool(piece.children)))
        - 1.5 * on_body * (not large)
    )
    found = [Proposal(label, scores={"shape": unlikely, "fit": 0.0}), *_spins(piece, root)]
    if large:
        found += [*_hinges(piece, root), *_slides(piece, root)]
    elif not on_body and piece.size.max() > 2 * middle:
        found += _levers(piece)
    return found


def _overhang(box: Array, body: Array, axis: int) -> float:
    """How far a closed part reaches past the body, across its face, as a share of its own size."""
    return float(
        np.delete((box[1] - box[0] - boxes.common(box, body) - 0.012).clip(0) / (box[1] - box[0] + 1e-9), axis).sum()
    )


def _behind(root: Piece, box: Array, axis: int, margin: float) -> Array:
    """The body's points that a box hides when seen along an axis; `margin` widens it by a share of its size."""
    wide = boxes.grown(box, margin * (box[1] - box[0]) + 0.02 * (margin > 0))
    return root.points[np.delete((root.points > wide[0]) & (root.points < wide[1]), axis, 1).all(1)]


def _surface(root: Piece, box: Array, axis: int, sign: int) -> float:
    """How far out the body stands around a box."""
    around = _behind(root, box, axis, 0.0001)
    return (
        float(np.quantile(sign * around[:, axis], 0.985))
        if len(around) > 20
        else float(sign * root.box[(sign + 1) // 2, axis])
    )


def _hinges(piece: Piece, root: Piece) -> Iterator[Proposal]:
    tilted, angle = piece.tilt
    size, own = piece.size, piece.own_box
    for along in range(3) if tilted is None else [tilted]:
        thin, wide = sorted(set(range(3)) - {along}, key=lambda axis: size[axis])
        flat = -5 * _ramp(size[thin] / (min(size[wide], 1.5 * size[along]) + 1e-9), 0.25, 0.75) + 3.0 * (
            tilted is not None
        )
        for side, sign, quarters in product((0, 1), (-1, 1), range(-2, 3)):
            swung = sign * (angle + 90 * quarters)
            if not -1 < swung < 200:
                continue
            pivot = own.mean(0)
            pivot[wide] = own[side, wide]
            hinge = Proposal(DOOR, ids.REVOLUTE, sign * AXES[along], piece.axes @ pivot, -max(swung, 0.0))
            centre = apply(hinge.pose(hinge.closed), (piece.axes @ own.mean(0))[None])[0]
            hinge.outward = ids.unit(np.cross(hinge.direction, centre - hinge.origin)).round()
            if hinge.outward.any():
                hinge.scores = {
                    "shape": flat - 0.004 * swung - 1.2 * (tilted is None and swung > 1),
                    "fit": _door_fit(hinge, piece, root),
                }
                yield hinge


def _door_fit(hinge: Proposal, piece: Piece, root: Piece) -> float:
    """A closed door lies on a face of the body, over an opening, with its handle outside and away from the hinge."""
    box, axis = hinge.closed_box(piece), int(np.abs(hinge.outward).argmax())
    sign = int(hinge.outward[axis])
    near, far = np.sort(sign * box[:, axis])
    surface = _surface(root, box, axis, sign)
    fit = -8 * _overhang(box, root.box, axis) - 30 * max(near - surface - 0.015, 0) - 14 * max(surface - far - 0.03, 0)
    fit -= 3.0 * (axis == 2 and sign < 0) + 0.7 * (axis == 2)
    hidden = sign * _behind(root, box, axis, -0.15)[:, axis]
    area = 0.49 * np.delete(box[1] - box[0], axis).prod()
    fit -= 1.2 * min(float(((hidden > near - 0.03) & (hidden < far)).sum()) / (area * root.spacing**-2 + 1e-9), 1)
    for child in piece.children[:2]:
        at = apply(hinge.pose(hinge.closed), child.box.mean(0)[None])[0]
        arm = np.cross(hinge.outward, hinge.direction)
        share = (at - hinge.origin) @ arm / (np.abs(arm) @ (box[1] - box[0]) + 1e-9)
        fit += (np.clip(4 * (share - 0.5), -2, 1) - 2.5 * (sign * at[axis] < (near + far) / 2)) / len(
            piece.children[:2]
        )
    return float(fit)


def _has_track_mate(piece: Piece, root: Piece, thin: int) -> bool:
    """Whether a like panel runs just before or behind this one, as sliding doors do."""
    size = piece.box[1] - piece.box[0]
    return any(
        0.9 < abs(other.box[:, thin].mean() - piece.box[:, thin].mean()) / (size[thin] + 1e-9) < 3
        and np.abs(other.box[:, 2] - piece.box[:, 2]).max() < 0.02
        and np.abs(other.box[1] - other.box[0] - size).max() < 0.25 * size.max()
        for other in root.children
        if other.tilt[0] is None
    )


def _slides(piece: Piece, root: Piece) -> Iterator[Proposal]:
    size, box = piece.box[1] - piece.box[0], piece.box
    thin = int(size.argmin())
    for axis, sign in product(range(2), (-1, 1)):
        direction, (back, front) = sign * AXES[axis], np.sort(sign * box[:, axis])
        shape = -5.0 * (piece.tilt[0] is not None)
        if thin == 1 - axis and size[thin] < 0.12 * size[axis]:  # a sliding door
            face = np.sign(box[:, thin].mean()) or -1
            room = float(sign * root.box[(sign + 1) // 2, axis] - front)
            fit = -8 * _overhang(box, root.box, thin) - 14 * max(
                _surface(root, box, thin, int(face)) - face * box[:, thin].mean() - 0.06, 0
            )
            scores = {
                "shape": shape - 1.6 - 3 * (room < 0.3 * size[axis]) + 4.5 * _has_track_mate(piece, root, thin),
                "fit": fit,
            }
            yield Proposal(
                DOOR, ids.PRISMATIC, direction, box.mean(0), 0.0, min(room, size[axis]), face * AXES[thin], scores
            )
            continue
        surface, rear = _surface(root, box, axis, sign), float(sign * root.box[(1 - sign) // 2, axis])
        out = max(min(front - surface, back - rear), 0.0)
        fit = (
            -8 * _overhang(box, root.box, axis)
            - 30 * max(back - surface - 0.02, 0)
            - 14 * max(front - out - surface - 0.06, 0)
        )
        fit -= 2 * _ramp(surface - front, 0.02, 0.12)
        for child in piece.children[:1]:
            fit += 1.5 if sign * child.box[:, axis].mean() > front - 0.1 * size[axis] else -2
        shape += 2.0 * _ramp(out, 0.03, 0.08) - 6 * _ramp(size[axis] / np.sort(size)[1], 0.45, 0.15)
        label = DRAWER if piece.children or size[2] > 0.12 * size[axis] else TRAY
        yield Proposal(
            label,
            ids.PRISMATIC,
            direction,
            box.mean(0),
            -out,
            0.85 * size[axis] - out,
            direction,
            {"shape": shape, "fit": fit},
        )


def _roundness(piece: Piece, axis: Array) -> tuple[float, float, Array]:
    """From 0 to 1, how much a part's outline about an axis is a circle; its diameter; and its centre."""
    frame = perpendicular(axis)
    local = piece.outline @ frame
    angles = np.radians(np.arange(0, 180, 15))
    widths = np.ptp(local[:, :2] @ [np.cos(angles), np.sin(angles)], axis=0)
    return (
        _ramp(widths.min() / (widths.max() + 1e-12), 0.55, 0.95),
        float(widths.max()),
        frame @ boxes.around(local).mean(0),
    )


def _spins(piece: Piece, root: Piece) -> Iterator[Proposal]:
    assert piece.parent
    parent = piece.parent
    spread = np.linalg.eigh(np.cov(piece.points.T))[1].T
    options = [*parent.axes.T, *(axis for axis in spread[[0, 2]] if np.abs(axis @ parent.axes).max() < 0.985)]
    axis = max(
        options, key=lambda option: _roundness(piece, option)[0] - 0.1 * (np.abs(option @ parent.axes).max() < 0.985)
    )
    roundness, diameter, centre = _roundness(piece, axis)
    axis = axis * (1 if axis @ (centre - parent.box.mean(0)) >= 0 else -1)
    upright, low = abs(axis[2]) > 0.8, piece.box[0, 2] < root.box[0, 2] + 0.01
    if parent is not root:  # on a drawer or a cabinet door a small round thing is a pull; a safe's dial is larger
        share = diameter / float(np.sort(parent.size)[1])
        dial = (
            _ramp(share, 0.065, 0.12)
            * (parent.size[2] > 2.2 * parent.size.min() and diameter > 0.04)
            * (parent.bulk > 0.1)
        )
        yield Proposal(
            KNOB, ids.CONTINUOUS, axis, centre, scores={"shape": 3 * (roundness - 1) - 2 + 5 * dial, "fit": 0.0}
        )
    elif diameter < SMALL:
        label = WHEEL if low and not upright else KNOB
        yield Proposal(
            label,
            ids.CONTINUOUS,
            axis,
            centre,
            scores={"shape": 2.2 * roundness - 1.2 - 4 * (low and upright), "fit": 0.0},
        )
    else:
        level = upright and piece.size[2] < 0.3 * diameter
        scores = {"shape": 7 * (roundness - 1) + (1.5 if level else -3), "fit": -8 * _overhang(piece.box, root.box, 2)}
        yield Proposal(TRAY if level else WHEEL, ids.CONTINUOUS, axis, centre, scores=scores)
    if parent is root and roundness > 0.7:
        crowns = upright and piece.box[1, 2] > root.box[1, 2] - 0.01 and np.abs(centre[:2]).max() < 0.05
        scores = {"shape": 2.5 if crowns else -2.5, "fit": 0.0}
        yield Proposal(KNOB, ids.SCREW, axis, centre, open=float(np.ptp(piece.outline @ axis)), scores=scores)


def _levers(piece: Piece) -> list[Proposal]:
    """A handle that is turned against its door, or is held at one end only, may turn."""
    assert piece.parent
    parent = piece.parent
    normal = parent.axes[:, parent.size.argmin()]
    normal = normal * np.sign(normal @ (piece.box.mean(0) - parent.box.mean(0)) or 1)
    heights = piece.points @ normal
    foot = piece.points[heights < heights.min() + 0.3 * np.ptp(heights)]
    if len(foot) < 3:
        return []
    one_end = (
        np.linalg.norm(np.ptp(foot, axis=0)) < 0.6 * piece.size.max()
        and np.linalg.norm(foot.mean(0) - piece.box.mean(0)) > 0.2 * piece.size.max()
    )
    upright = abs(normal[2]) < 0.5 and parent.size.min() < 0.3 * np.sort(parent.size)[1]
    return [
        Proposal(
            HANDLE,
            ids.REVOLUTE,
            normal,
            foot.mean(0),
            open=90.0,
            scores={"shape": 1.5 if one_end and upright else -4.0, "fit": 0.0},
        )
    ]
