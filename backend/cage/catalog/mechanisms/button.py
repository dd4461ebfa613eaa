"""Controls that are pushed in."""

from ...asset.boxes import along, beyond
from ...asset.faces import INWARD, Edge, Face
from ...asset.layout import PRISMATIC, Array
from ..labels import BUTTON, Role
from ..measures import CLEARANCE
from ..mechanism import OUTWARD, Mechanism, Member, Motion, Pinned
from ..sketch import Rect, Row, Sketch, pick

STROKE, _THINNEST_CAP = 0.003, 0.0012
_STROKE_SHARE = 0.4  # of what stands out, at most
_IN = (0.0, 1.0, 0.0)
_KEYPAD_COLUMNS, _LEAST_KEYPAD, _LONGEST_ROW = 3, 6, 8


class Button(Mechanism):
    joints = (PRISMATIC,)
    roles = (Role.CONTROL,)

    def face(self, member: Member) -> Face:
        """The side that it stands out of, which may be near the edge of another."""
        out = beyond(member.box, member.layout.box[member.carcass]).max(0)
        return member.side(int(out.argmax())) if (out > 0).sum() == 1 else super().face(member)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        near, far = member.seen()
        room = _proud(member) if _proud(member) > _THINNEST_CAP else (far - near)[INWARD]
        return Motion(-OUTWARD, (near + far) / 2, min(STROKE, _STROKE_SHARE * room))

    def solid(self, member: Member) -> Array:
        """Its cap, which ends a stroke short of what it stands on. A carcass makes room for one that is sunk."""
        box, layout, index = member.seen(), member.layout, member.index
        stroke = max((member.face.frame @ layout.direction[index])[INWARD] * layout.travel[index], 0)
        depth = min(_proud(member) - stroke - CLEARANCE / 2, box[1, INWARD] - box[0, INWARD])
        if not stroke or (depth < _THINNEST_CAP and member.on_carcass):
            return member.box
        return member.face.world(along(box, INWARD, box[0, INWARD], box[0, INWARD] + max(depth, _THINNEST_CAP)))


def _proud(member: Member) -> float:
    """How far a part stands out of its parent."""
    return float(member.seen(member.parent)[0, INWARD] - member.seen()[0, INWARD])


def columns_for(count: int, width: float, height: float) -> int:
    """How many of `count` buttons stand side by side in an area: a row, a column, or a keypad."""
    if width > 2 * height:
        return count if count <= _LONGEST_ROW else (count + 1) // 2
    if count >= _LEAST_KEYPAD:
        return _KEYPAD_COLUMNS
    return count if width > height else 1 + (count > _KEYPAD_COLUMNS)


def add_buttons(sketch: Sketch, area: Rect, count: int, parent: int = 0, surface: float | None = None) -> None:
    """Equal buttons in the middle of `area`, on the plane y = surface, which is the body's front unless given."""
    if not count:
        return
    u, surface = sketch.rng.uniform, sketch.front if surface is None else surface
    columns = columns_for(count, area.width, area.height)
    rows, height, spacing = -(-count // columns), u(0.014, 0.024), u(1.4, 1.8)
    width = height * pick(sketch.rng, {1.0: 1, u(1.3, 2.0): 1})
    fits = min(1.0, area.width / (columns * width * spacing), area.height / (rows * height * spacing))
    (x, z), width, height, depth = area.at(0.5, 0.5), width * fits, height * fits, u(0.006, 0.01)
    for i in range(count):
        across, down = i % columns - (columns - 1) / 2, i // columns - (rows - 1) / 2
        key = Rect.around(x + across * width * spacing, z - down * height * spacing, width, height)
        sketch.add(Row(parent, BUTTON, *key.box(surface - depth, surface), PRISMATIC, _IN, None, STROKE))


MECHANISM = Button()
