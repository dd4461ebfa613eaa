"""Knobs that spin on their face, or screw out of it."""

from ...asset.faces import INWARD, Edge, Face
from ...asset.layout import CONTINUOUS, SCREW
from ..labels import GRASPED, KNOB
from ..mechanism import OUTWARD, Mechanism, Member, Motion, Pinned
from ..sketch import OUT, Rect, Row, Sketch

UNSCREWS = 0.5  # of its own length
_DEPTH_SHARES, _DEEPEST = (0.35, 0.75), 0.06


class Dial(Mechanism):
    joints = (CONTINUOUS, SCREW)

    def face(self, member: Member) -> Face:
        return member.side(member.axis) if member.role in GRASPED else super().face(member)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        near, far = member.seen()
        return Motion(OUTWARD, (near + far) / 2, UNSCREWS * (far - near)[INWARD] * (member.joint == SCREW))


def add_knob(
    sketch: Sketch,
    parent: int,
    at: tuple[float, float],
    surface: float,
    diameter: float,
    screw: bool = False,
    depth_share: float | None = None,
) -> int:
    """A knob that stands on the plane y = surface. Its depth is a share of its diameter."""
    depth = min(diameter * (depth_share or sketch.rng.uniform(*_DEPTH_SHARES)), _DEEPEST)
    box = Rect.around(*at, diameter, diameter).box(surface - depth, surface)
    return sketch.add(Row(parent, KNOB, *box, SCREW if screw else CONTINUOUS, OUT, None, UNSCREWS * depth * screw))


def add_knob_row(sketch: Sketch, area: Rect, count: int, diameters: tuple[float, float] = (0.032, 0.058)) -> None:
    """Equal knobs on the front, along the longer side of `area`: evenly, or in two groups around a display."""
    rng = sketch.rng
    length, room = max(area.width, area.height), min(area.width, area.height)
    slots = count + (rng.choice([1, 2]) if count % 2 == 0 and count > 2 and rng.random() < 0.45 else 0)
    diameter = min(rng.uniform(*diameters), 0.8 * room, 0.7 * length / max(slots, 1))
    depth_share = rng.uniform(*_DEPTH_SHARES)
    for i in range(count):
        along = (i + 0.5 + (slots - count) * (i >= count / 2)) / slots
        at = area.at(along, 0.5) if area.width > area.height else area.at(0.5, along)
        add_knob(sketch, 0, at, sketch.front, diameter, depth_share=depth_share)


MECHANISM = Dial()
