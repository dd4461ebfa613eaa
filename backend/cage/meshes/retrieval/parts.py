"""Choosing a library's parts, and fitting them to a layout."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from ...asset import boxes
from ...asset.boxes import along
from ...asset.faces import ACROSS, INWARD, UP
from ...asset.layout import CONTINUOUS, SCREW, Array, Layout, slides
from ...asset.mesh import Mesh, extent_of, merged, triangles_of
from ...catalog.kinds import OTHER, kind_of
from ...catalog.labels import DOOR, FITTINGS, FRONTS, GRASPED, Role
from ...catalog.measures import PLAY
from ...catalog.mechanism import Member
from ...catalog.mechanisms.caster import tyre
from ...catalog.structure import Structure
from ..builtin import mounted_box, seat_on
from . import relief, reshape
from .library import Choice, Library
from .palette import without_logos, without_stretched_logos
from .whole import counterparts

_QUARTER_TURN = np.array([[0.0, 0, 1], [0, 1, 0], [-1, 0, 0]])
_SLENDER, _THINNEST_HANDLE, _LEAST_REACH = 2, 0.002, 0.3  # the last is a share of the wanted reach
_THICKEST_DOOR = 2.6  # times ours: a thicker one has handles or bins moulded in, which would be squashed flat
_SHALLOWEST_DRAWER, _SQUARE_AXIS = 0.1, 0.98
# What keeps its width when a part is resized, on each axis.
_DOOR_FRAME, _DRAWER_FRAME, _TUB_WALLS, _RIM = (0.09, 0, 0.09), (0.07, 0, 0.05), (0.025, 0.025, 0.02), (0.02, 0.02, 0)
_DIGITS = 5
_HANDLE_ENDS, _DRAWER_FRONT = 0.3, 0.026


def _size(member: Member) -> Array:
    low, high = member.seen()
    return high - low


def candidates(library: Library, structure: Structure, index: int, donors: list[str]) -> Iterator[Choice]:
    """Each donor's most suitable part, in their order, so that as many as possible come from one object."""
    ours = structure.members[index]
    if kind_of(structure.layout).fit:
        yield from filter(None, [_counterpart(library, structure, index, donors)])
        return
    if any(member.parent == index and member.role is Role.INTERIOR for member in structure.members):
        return  # only a built-in part is sure to have room for what it holds
    label = DOOR if ours.role is Role.DOOR and ours.face.axis == INWARD else ours.label  # a panel matches the doors
    names = list(dict.fromkeys([*donors, *library.having(structure.layout, label)]))
    for name in names:
        if not may_lend(library.asset(name)[1], ours):
            continue
        fits = [theirs for theirs in library.structure(name).members if theirs.label is label and _suits(theirs, ours)]
        if fits:  # the largest stands for all, so that they match
            yield Choice(name, max(fits, key=lambda member: float(boxes.volume(member.box))).index)


def likeness(structure: Structure, index: int) -> Hashable:
    """All that a part's retrieved mesh depends on, but for its place on a carcass and its parent's mesh."""
    member, layout = structure.members[index], structure.layout
    shapes = [member.seen(), member.face.local(structure.solids[index])]
    shapes += [] if member.on_carcass else [member.seen(member.parent)]
    shapes += [structure.panel(index), structure.tub(index)] if structure.is_drawer(index) else []
    measures = [*np.ravel(shapes - member.seen()[0]), *np.nan_to_num(layout.direction[index])]
    holds = tuple(structure.members[child].role is Role.INTERIOR for child in layout.children(index))
    place = member.face, structure.hinges.get(index), index in structure.bins
    return member.label, member.joint, place, holds, tuple(np.round(measures, _DIGITS))


def may_lend(donor: Layout, ours: Member) -> bool:
    """Fittings go anywhere, and furniture shares its parts. An appliance takes only those of its own category."""
    theirs, kind = kind_of(donor), kind_of(ours.layout)
    both_furniture = theirs.construction.of_boards and kind.construction.of_boards
    alike = theirs.category in (kind.category, OTHER.category)
    return not theirs.fit and (ours.role in FITTINGS or both_furniture or alike)


def _counterpart(library: Library, structure: Structure, index: int, donors: list[str]) -> Choice | None:
    """A kind that is no carcass takes parts only from its first donor, which has given the body."""
    for name in library.of_category(donors[:1], structure.layout):
        if index in (found := counterparts(library.structure(name), structure) or {}):
            return Choice(name, found[index])
    return None


def _suits(theirs: Member, ours: Member) -> bool:
    size, wanted = _size(theirs), _size(ours)
    if ours.role is Role.GRIP:
        slender = [max(s[::2]) > _SLENDER * max(min(s[::2]), 1e-6) for s in (size, wanted)]
        usable = size.min() > _THINNEST_HANDLE and size[INWARD] > _LEAST_REACH * wanted[INWARD]
        return bool(slender[0] == slender[1] and theirs.joint == ours.joint and usable)
    if ours.role is Role.DOOR:
        return bool(1e-4 < size[INWARD] < _THICKEST_DOOR * wanted[INWARD] and theirs.face.axis == INWARD)
    if ours.role is Role.DRAWER:
        return bool(theirs.flat == ours.flat and (ours.flat or size[INWARD] > _SHALLOWEST_DRAWER))
    if ours.role in (Role.CONTROL, Role.SUPPORT):
        return bool(np.abs(theirs.layout.direction[theirs.index]).max() > _SQUARE_AXIS)
    return (theirs.joint == CONTINUOUS) == (ours.joint == CONTINUOUS)


def retrieved_part(
    library: Library, choice: Choice, structure: Structure, index: int, parent: tuple[Mesh, ...]
) -> tuple[Mesh, ...]:
    """The donor's meshes in the frame of our part's face: turned, mirrored and resized."""
    meshes, theirs, member = library.meshes(choice), library.structure(choice.donor), structure.members[index]
    if not meshes:
        return ()
    if kind_of(structure.layout).fit and theirs.layout.category == structure.layout.category:
        return _in_place(list(meshes), structure, index)
    turn, box = _turn(theirs, choice.part, structure, index), member.seen()
    turned: Sequence[Mesh] = [mesh.transformed(turn @ theirs.members[choice.part].face.frame) for mesh in meshes]
    if member.role in FRONTS and not structure.construction.of_boards:
        sizes = np.ptp(extent_of(turned), axis=0)[::2], _size(member)[::2]
        turned = without_stretched_logos(turned, *sizes) if (turn == np.eye(3)).all() else without_logos(turned)
    if structure.is_drawer(index):
        return merged(_drawer(turned, structure.panel(index), structure.tub(index)))
    if member.role in FRONTS:
        return merged(reshape.resized(turned, box, _DOOR_FRAME))
    if member.role is Role.SUPPORT:
        return merged(reshape.resized(turned, member.face.local(tyre(member)[0]), (0, 0, 0)))
    if member.role in GRASPED:
        box = mounted_box(member)
        surface = relief.depths(relief.facing(triangles_of(parent), member.face), box)[0].min()
        box = along(box, INWARD, box[0, INWARD], np.clip(surface, box[1, INWARD], seat_on(member, parent)(box)))
    fitted = reshape.resized(turned, box, _borders(turned, box, member.role))
    if member.joint in (CONTINUOUS, SCREW):
        fitted = _within_circle(fitted, box, int(np.abs(member.face.frame @ member.layout.direction[index]).argmax()))
    return merged(fitted)


def _in_place(meshes: list[Mesh], structure: Structure, index: int) -> tuple[Mesh, ...]:
    """A counterpart lies the right way round already. It is cut where our parts are sunk in it, as a latch is."""
    member, box = structure.members[index], structure.solids[index]
    fitted = reshape.resized(meshes, box, (0, 0, 0))
    if member.joint in (CONTINUOUS, SCREW):
        fitted = _within_circle(fitted, box, member.axis)
    layout, children = structure.layout, structure.layout.children(index)
    way = np.nan_to_num(layout.direction * (layout.travel * slides(layout.joint))[:, None])
    holes = boxes.grown(layout.box + np.stack([np.minimum(way, 0), np.maximum(way, 0)], 1), PLAY / 2)[children]
    sunk = holes[boxes.meet(holes, box, PLAY)]
    return merged([reshape.cut_away(mesh, sunk).transformed(member.face.frame) for mesh in fitted])


def _borders(meshes: Sequence[Mesh], box: Array, role: Role) -> Array:
    """A handle keeps the shape of its ends, and a rack that of its rim."""
    size, old = box[1] - box[0], np.diff(extent_of(meshes), axis=0)[0]
    if role is Role.GRIP:
        return _HANDLE_ENDS * old * (size > _SLENDER * min(size[::2])) * [1, 0, 1]
    return np.array(_RIM) * (role is not Role.CONTROL)


def _within_circle(meshes: list[Mesh], box: Array, axis: int) -> list[Mesh]:
    """Shrink a part that spins until it stays in its box."""
    across, centre = np.arange(3) != axis, box.mean(0)
    radius = max(np.linalg.norm((mesh.vertices - centre)[:, across], axis=1).max() for mesh in meshes)
    scale = np.where(across, min((box[1] - box[0])[across].min() / 2 / max(radius, 1e-9), 1), 1)
    return [mesh.transformed(np.diag(scale), centre * (1 - scale)) for mesh in meshes]


def _turn(theirs: Structure, part: int, ours: Structure, index: int) -> Array:
    """Within the face: bring the donor's hinge edge onto ours, or its long side along ours."""
    member = ours.members[index]
    if member.flat:
        old, new = theirs.hinges.get(part), ours.hinges.get(index)
        if not old or not new:
            return np.eye(3)
        turn = np.eye(3) if old.axis == new.axis else _QUARTER_TURN
        return np.diag(np.where(np.arange(3) == new.axis, turn[new.axis, old.axis] * old.inward * new.inward, 1)) @ turn
    wide = [size[ACROSS] > size[UP] for size in (_size(theirs.members[part]), _size(member))]
    return _QUARTER_TURN if wide[0] != wide[1] and member.role in (Role.GRIP, Role.SUPPORT) else np.eye(3)


def _drawer(meshes: Sequence[Mesh], panel: Array, tub: Array) -> list[Mesh]:
    """The front and the box behind it are resized apart, so that the box clears the body."""
    cut = extent_of(meshes)[0, 1] + _DRAWER_FRONT
    halves = [reshape.split(reshape.corner_values(mesh), 1, cut) for mesh in meshes]
    fitted = []
    for side, (box, borders) in enumerate(((panel, _DRAWER_FRAME), (tub, _TUB_WALLS))):
        pieces = [
            reshape.with_corners(m, np.zeros(len(m.faces), bool), half[side])
            for m, half in zip(meshes, halves, strict=True)
            if len(half[side])
        ]
        fitted += reshape.resized(pieces, box, borders) if pieces else []
    return fitted
