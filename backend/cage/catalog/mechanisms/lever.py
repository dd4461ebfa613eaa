"""Handles and controls that turn about one end."""

from ...asset.faces import ACROSS, INWARD, UP, Edge, Face
from ...asset.layout import REVOLUTE
from ..labels import FITTINGS, GRASPED, HANDLE
from ..mechanism import OUTWARD, Mechanism, Member, Motion, Pinned
from ..sketch import Rect, Row, Sketch
from .hinged import LEAST_SWING, RIGHT_ANGLE


class Lever(Mechanism):
    joints = (REVOLUTE,)
    roles = FITTINGS

    def face(self, member: Member) -> Face:
        return member.side(member.axis) if member.role in GRASPED else super().face(member)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        box, frame = member.seen(), member.face.frame
        size, origin = box[1] - box[0], box.mean(0)
        long, short = (ACROSS, UP) if size[ACROSS] > size[UP] else (UP, ACROSS)
        end = Edge(int((frame @ member.layout.origin[member.index])[long] > origin[long]), long)
        origin[long] = box[end] + end.inward * size[short] / 2
        outward = (frame @ member.layout.direction[member.index])[INWARD] < 0
        return Motion(OUTWARD if outward else -OUTWARD, origin, RIGHT_ANGLE)

    def least_travel(self, member: Member) -> float:
        return LEAST_SWING


def add_lever(sketch: Sketch, parent: int, at: tuple[float, float], surface: float, length: float, sign: int) -> None:
    """A lever that hangs down from `at`, and turns about `sign` times y."""
    x, z = at
    box = Rect(x - 0.012, x + 0.012, z - length, z + 0.012).box(surface - 0.04, surface)
    sketch.add(Row(parent, HANDLE, *box, REVOLUTE, (0, sign, 0), (x, surface, z), RIGHT_ANGLE))


MECHANISM = Lever()
