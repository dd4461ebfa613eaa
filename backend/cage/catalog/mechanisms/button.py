"""Controls that are pushed in."""

from ...asset.faces import INWARD, Edge
from ...asset.layout import PRISMATIC
from ..labels import BUTTON, Role
from ..mechanism import OUTWARD, Mechanism, Member, Motion, Pinned
from ..sketch import Rect, Row, Sketch, pick

STROKE = 0.003
_STROKE_SHARE = 0.5  # of its depth, at most
_IN = (0.0, 1.0, 0.0)
_KEYPAD_COLUMNS, _LEAST_KEYPAD, _LONGEST_ROW = 3, 6, 8


class Button(Mechanism):
    joints = (PRISMATIC,)
    roles = (Role.CONTROL,)

    def motion(self, member: Member, hinge: Edge | None, pinned: Pinned) -> Motion:
        near, far = member.seen()
        return Motion(-OUTWARD, (near + far) / 2, min(STROKE, _STROKE_SHARE * (far - near)[INWARD]))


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
