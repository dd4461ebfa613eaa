"""Making a sampled layout exact: the steps that all shells share."""

from collections.abc import Callable, Collection, Mapping

import numpy as np

from ...asset import boxes
from ...asset.faces import ACROSS, INWARD, UP, Face
from ...asset.layout import CONTINUOUS, FIXED, PRISMATIC, REVOLUTE, SCREW, UNKNOWN, Layout
from ..construction import Casework
from ..labels import BUTTON, DRAWER, FITTINGS, HANDLE, KNOB, LID, SHELF, TRAY, Label, Role, label_of, playing
from ..mechanism import Pinned
from ..mechanisms.pedal import couple_pedals
from ..structure import Structure
from .bench import Bench
from .mechanisms import is_lid, lies_on_top
from .places import attach_rest

_ON_BODY = {FIXED: HANDLE, REVOLUTE: LID, PRISMATIC: TRAY, CONTINUOUS: KNOB, SCREW: KNOB}
_ON_PART = {FIXED: HANDLE, REVOLUTE: HANDLE, PRISMATIC: BUTTON, CONTINUOUS: KNOB, SCREW: KNOB}
_UPRIGHT = 0.9
_RIM, _CENTRAL = 0.02, 0.25  # around a lid whose pivot is within this share of its middle


def fit_shell(
    layout: Layout,
    pins: Layout,
    construction: Casework,
    usual: Mapping[Label, Collection[int]],
    arrange: Callable[[Bench], None],
) -> None:
    """`usual` are the labels of a kind's parts with their joint types, and `arrange` places the parts that it knows."""
    _name(layout, pins, usual)
    if not pins.boxed[layout.root] and (pins.boxed.any() or pins.pivoted.any()):
        _under_lids(layout, pins)
        trial = _arranged(layout.copy(), pins, construction, arrange)
        layout.box[layout.root], pins = trial.body_for_pins(), pins.copy()
        pins.size = layout.extent[layout.root]
    _arranged(layout, pins, construction, arrange)
    structure = Structure(layout, construction)
    couple_pedals(layout, structure.members, [index for index in structure.hinges if is_lid(structure.members[index])])


def _arranged(layout: Layout, pins: Layout, construction: Casework, arrange: Callable[[Bench], None]) -> Bench:
    arrange(bench := Bench(layout, pins))
    attach_rest(bench)
    _set_joints(bench, Structure(layout, construction, pins))
    return bench


def _name(layout: Layout, pins: Layout, usual: Mapping[Label, Collection[int]]) -> None:
    """Free labels become those of the kind, and free joint types suit their labels."""
    for index in layout.subtree(layout.root)[1:]:
        label, joint, on_body = (
            label_of(layout.label[index]),
            int(layout.joint[index]),
            layout.parent[index] == layout.root,
        )
        typed = pins.joint[index] >= 0 or not np.isnan(pins.pitch[index])
        if pins.label[index] == UNKNOWN:
            belongs = label in usual and (on_body or label is HANDLE)
            if on_body and layout.children(index) and label.role not in (Role.DOOR, Role.DRAWER):
                label = DRAWER if joint == PRISMATIC else LID
            elif not belongs or (typed and joint not in label.joints):
                label = (_ON_BODY if on_body else _ON_PART)[joint]
            layout.label[index] = label.name
        if typed:
            continue
        if label.role is Role.DOOR and abs(pins.direction[index, UP]) > _UPRIGHT:
            joint = PRISMATIC if lies_on_top(layout.box[index], layout.box[layout.root]) else REVOLUTE
        elif pins.aimed[index] or pins.pivoted[index]:
            joint = label.usual_motion or REVOLUTE
        elif joint not in usual.get(label, ()) or (on_body and label in (HANDLE, SHELF)):
            joint = next(iter(usual.get(label, label.joints)))
        layout.joint[index] = joint


def _under_lids(layout: Layout, pins: Layout) -> None:
    """A free body takes the outline of its lids, if they are all pinned."""
    bench, lids = Bench(layout, pins), np.flatnonzero(playing(layout, Role.DOOR) & (layout.parent == layout.root))
    if len(lids) and pins.boxed[lids].all() and all(lies_on_top(layout.box[i], bench.body) for i in lids):
        outline = boxes.around(layout.box[lids])
        off_centre = np.abs(pins.origin[lids] - layout.centre[lids]) / layout.extent[lids]
        outline = boxes.grown(outline, _RIM * (off_centre[:, :UP] < _CENTRAL).all())
        for axis in (ACROSS, INWARD):
            bench.body[:, axis] += outline[:, axis].mean() - bench.body[:, axis].mean()
            bench.resize(axis, outline[1, axis] - outline[0, axis])


def _set_joints(bench: Bench, structure: Structure) -> None:
    layout, pins = bench.layout, bench.pins
    for member in (member for member in structure.members if member.joint != FIXED):
        index, frame = member.index, member.face.frame
        pinned = Pinned(bool(pins.boxed[index]), bool(pins.aimed[index]))
        direction, origin, travel = structure.mechanisms[index].motion(member, structure.hinges.get(index), pinned)
        direction, origin = direction @ frame, origin @ frame
        if pins.pivoted[index] and not pinned.box and member.joint in (REVOLUTE, CONTINUOUS):
            for axis in np.flatnonzero(np.abs(direction) < _UPRIGHT).tolist():
                side = 1 if origin[axis] > bench.body[:, axis].mean() else -1
                bench.missed(Face(axis, side), miss := float(pins.origin[index, axis] - origin[axis]))
                if member.role in FITTINGS:  # it would not stay in its box as it turns
                    layout.box[[i for i in layout.subtree(index) if not pins.boxed[i]], :, axis] += miss
        bench.aim(index, direction, origin, travel)
