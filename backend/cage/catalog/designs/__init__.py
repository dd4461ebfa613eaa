"""The built-in designs that each role can take, and which of them a part gets."""

from collections.abc import Collection
from math import isclose

from ...asset.faces import INWARD, UP
from ...asset.layout import PRISMATIC, REVOLUTE
from ...asset.types import NONE
from ..labels import FRONTS as FRONT_ROLES
from ..labels import LEVER, TRAY, Label, Role
from ..mechanism import Mechanism, Member
from ..style import Style
from .controls import BUTTONS, button_design
from .fittings import CUTOUT, HANDLES, KNOBS, PULL_SIZES, handle_design
from .fronts import FRONTS, ROUND
from .interiors import CIRCULAR, FLAT, INTERIORS
from .pedals import PEDALS

BUILTIN, LIBRARY = "builtin:", "library:"
BLOCK = "block"  # a plain box
FITTED = "fitted"  # made by the kind itself
DESIGNS: dict[Role, Collection[str]] = {
    Role.CARCASS: (FITTED, BLOCK),
    Role.DOOR: FRONTS,
    Role.DRAWER: [name for name in FRONTS if name not in ROUND],
    Role.INTERIOR: INTERIORS,
    Role.CONTROL: KNOBS | BUTTONS,
    Role.SUPPORT: ("caster",),
    Role.GRIP: HANDLES,
    Role.FIXTURE: (BLOCK, *PEDALS),
    Role.OTHER: (BLOCK,),
}
_TALLEST_SHELF, _EXACT = 0.045, 2e-5


def designs_for(label: Label, own: Collection[Label] = ()) -> Collection[str]:
    """`own` are the labels whose parts the kind builds itself."""
    return (FITTED, *DESIGNS[label.role]) if label in own else DESIGNS[label.role]


def handle_words() -> tuple[str, ...]:
    """Menus number them in this order, so a new one goes last."""
    return (*(name for name in PULL_SIZES if name != CUTOUT), LEVER.name, NONE, CUTOUT)


def default_design(member: Member, mechanism: Mechanism, style: Style, of_kind: str | None) -> str:
    """The kind's choice, or else the style's or the label's, unless the part's shape or motion calls for another."""
    if mechanism.circular:
        return of_kind if of_kind in CIRCULAR else "basket" if of_kind or style.pull == "bar" else "carousel"
    if member.role is Role.CONTROL and member.joint == PRISMATIC:
        return button_design(member.seen())
    design = of_kind or member.label.design
    if member.role is Role.INTERIOR:
        low, high = member.seen()[:, UP]
        return TRAY.design if design in FLAT and high - low > _TALLEST_SHELF else design
    if design or member.role not in FRONT_ROLES:
        return design or _handle(member, style)
    if member.role is Role.DRAWER:
        return style.drawer_front or style.front
    return style.front if member.face.axis == INWARD else "slab"


def _handle(member: Member, style: Style) -> str:
    """That of the piece, on a front and where the box is about its shape."""
    wanted, turns = member.layout.brief.made.handle, member.joint == REVOLUTE
    if wanted not in PULL_SIZES:
        return handle_design(member.seen(), style.pull, turns)
    as_asked = not (turns or member.on_carcass) and isclose(
        member.extent[member.face.axis], PULL_SIZES[wanted][2], rel_tol=_EXACT
    )
    return wanted if as_asked else handle_design(member.seen(), wanted, turns)
