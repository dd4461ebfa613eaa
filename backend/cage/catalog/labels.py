"""What a part can be called. Stages act on a label's role, never on its name."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ..asset.layout import CONTINUOUS, FIXED, PRISMATIC, REVOLUTE, SCREW, UNKNOWN, Array, Layout
from .measures import DOOR_WIDTHS


class Role(Enum):
    CARCASS = auto()  # holds fronts
    DOOR = auto()  # a flat front
    DRAWER = auto()  # a front with a box behind it
    INTERIOR = auto()  # lies behind doors, or in a drawer
    CONTROL = auto()
    GRIP = auto()
    SUPPORT = auto()
    FIXTURE = auto()  # only the kinds that have one know its place and shape
    OTHER = auto()


FRONTS = (Role.DOOR, Role.DRAWER)
GRASPED = (Role.CONTROL, Role.GRIP)
FITTINGS = (*GRASPED, Role.SUPPORT, Role.FIXTURE)  # bought, not made: they move rather than shrink


@dataclass(frozen=True, eq=False)
class Label:
    name: str
    number: int  # .blend files store it, so it never changes
    role: Role
    joints: tuple[int, ...]  # the joint types that suit it, the usual one first
    design: str = ""  # its built-in mesh, where the style does not choose
    slot: str = "interior"  # of the material that a retrieved part takes
    smallest: float = 0.006  # a usable width
    synonyms: str = ""  # other words for it in the names of a user's objects
    colour: tuple[int, int, int] = (200, 200, 120)  # on contact sheets
    like: "Label | None" = None  # a wider word that people use for it too

    @property
    def usual_motion(self) -> int | None:
        """Its joint type when it is known to move."""
        return next((joint for joint in self.joints if joint != FIXED), None)


BASE = Label("base", 1, Role.CARCASS, (FIXED,), "fitted", "body", colour=(150, 150, 150))
DOOR = Label("door", 2, Role.DOOR, (REVOLUTE, PRISMATIC), "", "front", 0.06, "hatch sash", (232, 150, 70))
DRAWER = Label("drawer", 3, Role.DRAWER, (PRISMATIC,), "", "front", 0.04, colour=(90, 150, 220))
TRAY = Label(
    "tray", 4, Role.INTERIOR, (PRISMATIC, CONTINUOUS, FIXED), "tray", synonyms="turntable", colour=(120, 200, 160)
)
SHELF = Label("shelf", 5, Role.INTERIOR, (FIXED, PRISMATIC), "board", synonyms="shelves rack", colour=(170, 200, 90))
KNOB = Label("knob", 6, Role.CONTROL, (CONTINUOUS, SCREW), "knob", "handle", 0.012, "dial", (210, 90, 120))
WHEEL = Label("wheel", 7, Role.SUPPORT, (CONTINUOUS,), "caster", synonyms="caster castor", colour=(90, 90, 90))
HANDLE = Label("handle", 8, Role.GRIP, (FIXED, REVOLUTE), "", "handle", synonyms="pull grip", colour=(150, 100, 200))
OTHER = Label("other", 9, Role.OTHER, (FIXED,), "block")
BUTTON = Label("button", 10, Role.CONTROL, (PRISMATIC,), "button", "handle", 0.005, "key", (240, 110, 90))
LEVER = Label("lever", 11, Role.GRIP, (REVOLUTE,), "lever", "handle", colour=(190, 110, 220), like=HANDLE)
PEDAL = Label("pedal", 12, Role.FIXTURE, (REVOLUTE,), "tread", "handle", colour=(110, 110, 200))
LATCH = Label("latch", 13, Role.FIXTURE, (PRISMATIC, REVOLUTE), "block", "handle", 0.003, "bolt catch", (220, 200, 60))
SPOUT = Label("spout", 14, Role.FIXTURE, (REVOLUTE, FIXED), "block", "body", colour=(80, 190, 210))
LID = Label("lid", 15, Role.DOOR, (REVOLUTE,), "", "front", 0.03, "flap cover", (225, 180, 80), DOOR)
PANEL = Label("panel", 16, Role.DOOR, (FIXED,), "", "front", 0.02, colour=(190, 160, 130))

LABELS = {label.name: label for label in globals().values() if isinstance(label, Label)}  # all those above
WIDEST_FRONTS = {DOOR: DOOR_WIDTHS[1], DRAWER: 1.1, PANEL: 1.1, LID: 2.0}  # usual in furniture
# What a part is taken for when only its joint type is known.
BY_JOINT = {FIXED: HANDLE, REVOLUTE: DOOR, PRISMATIC: DRAWER, CONTINUOUS: KNOB, SCREW: KNOB}


def generated_labels() -> tuple[str, ...]:
    return tuple(name for name, label in LABELS.items() if label.role is not Role.OTHER)


def label_of(name: str | None) -> Label:
    return OTHER if name in (None, UNKNOWN) else LABELS[str(name)]


def playing(layout: Layout, *roles: Role) -> Array:
    """Which parts of a single layout have one of these roles. The root is a carcass, whatever its label."""
    found = np.array([label_of(name).role in roles for name in layout.label.tolist()])
    found[layout.root] = Role.CARCASS in roles
    return found
