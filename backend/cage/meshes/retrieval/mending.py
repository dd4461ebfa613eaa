"""Judging a library's body against the fitted one, and adding what it lacks."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np

from ...asset import boxes
from ...asset.boxes import along, blocks
from ...asset.faces import ACROSS, BOTTOM, FRONT, INWARD, TOP, UP, Face
from ...asset.layout import Array
from ...asset.mesh import Mesh, triangles_of
from ...asset.types import INSET, LEGS, PLINTH
from ...catalog.carcass import THROUGH, Carcass
from ...catalog.kinds import kind_of
from ...catalog.kit import NO_BOXES, Kit, Look
from ..solids import shape_of
from . import relief, reshape

SIDES = (Face(ACROSS, -1), Face(ACROSS, 1), Face(INWARD, 1))
_NEAR = 0.05  # a surface that lies within this of the fitted body's stands for it
_RECESS = 0.0006  # a patch lies so far within the body's box, behind what is left of the donor's wall
_ROOM_CELLS, _FRONT_CELLS = 12, 56
_MOST_MISSING, _MOST_MISSING_FRONT, _MOST_BLOCKED = 0.1, 0.02, 0.3  # shares of a view
_FOOT_BAND, _SOLID_FOOT = (0.1, 0.4), (0.45, 0.7)  # shares of the foot's height, and of its view
_IN_WALL = 0.8  # of its thickness
_JAMB, _SHUT = 0.006, 0.004  # how far a jamb shows around its front, and a gap between them that is not seen
_PROUD_TOP = np.array([[-1e-4], [1e-4]])  # over the edges of the walls that it closes
_FLUSH = 0.009
_CORE = 0.2  # of a room, from each side
_WALLED = 0.8  # of each side of a body that is a box


class Pattern:
    """The fitted body of a carcass, which a library's is held to and mended from."""

    def __init__(self, carcass: Carcass, look: Look) -> None:
        self.carcass, self.look, self.box, self.kind = carcass, look, carcass.box, kind_of(carcass.layout)
        self.kit = Kit(look._replace(style=look.style.unmoulded), carcass.keep_out)
        self.kind.build(self.kit, carcass)
        self.shape = shape_of(self.kit)
        self.triangles = triangles_of(self.shape.meshes)

    @cached_property
    def views(self) -> dict[Face, Array]:
        return {face: relief.sunk(self.triangles, self.case, face) for face in (*SIDES, TOP)}

    @cached_property
    def case(self) -> Array:
        """The body above its feet."""
        under = self.carcass.foot if self.kind.construction.plinth else 0.0
        if not self.kind.construction.of_boards:
            under = min(float(np.median(relief.sunk(self.triangles, self.box, BOTTOM))), self.carcass.footroom)
        return along(self.box, UP, self.box[0, UP] + max(under, 0), self.box[1, UP])

    @cached_property
    def is_box(self) -> bool:
        """Unlike a table."""
        return all((self.views[face] < _NEAR).mean() > _WALLED for face in SIDES)

    @cached_property
    def rooms(self) -> list[tuple[Face, Array]]:
        """Its cavities and niches, each with the face that it opens on."""
        niches = self.kind.niches(self.carcass) if self.is_box else ()
        return [(bay.face, bay.face.world(box)) for bay, box in self.carcass.cavities] + [(FRONT, n) for n in niches]

    def boards(self, found: Sequence[tuple[Array, str]], holes: Array = NO_BOXES) -> tuple[Mesh, ...]:
        """Boxes, each with its slot, that keep clear of the moving parts and of each other."""
        kit = Kit(self.look, np.concatenate([self.carcass.keep_out, holes]))
        for box, slot in found:
            kit.box(box, slot, 0.0)
            kit.keep_out = np.concatenate([kit.keep_out, box[None]])
        return shape_of(kit).meshes


def _stands_as_stated(triangles: Array, pattern: Pattern, foot: float) -> bool:
    box, support = pattern.box, pattern.carcass.support
    if not pattern.kind.construction.of_boards or support not in (LEGS, PLINTH):
        return True
    band = along(box, UP, *(box[0, UP] + foot * np.array(_FOOT_BAND)))
    views = [np.isfinite(relief.sunk(triangles, band, face, _FRONT_CELLS)) for face in (FRONT, SIDES[0])]
    if support == PLINTH:
        return all(view.mean() > _SOLID_FOOT[1] for view in views)
    at_both_ends = all(half.any() for view in views for half in np.split(view, 2))
    return at_both_ends and all(view.mean() < _SOLID_FOOT[0] for view in views)


def _below(box: Array, level: float) -> Array:
    return along(boxes.grown(box, 1), UP, box[0, UP] - 1, level)


def _on_its_support(meshes: list[Mesh], pattern: Pattern) -> list[Mesh] | None:
    """With the fitted plinth, legs or forks in place of the donor's foot; None if that is as stated."""
    level = pattern.case[0, UP]
    foot = level - pattern.box[0, UP]
    if not pattern.carcass.wheels and (not foot or _stands_as_stated(triangles_of(meshes), pattern, foot)):
        return None
    under = _below(pattern.box, level)
    over = along(under, UP, level - _RECESS, pattern.box[1, UP] + 1)
    kept = [reshape.cut_away(mesh, under[None]) for mesh in meshes]
    return kept + [reshape.cut_away(mesh, over[None]) for mesh in pattern.shape.meshes]


def _missing_walls(triangles: Array, pattern: Pattern) -> list[tuple[Array, str]]:
    """A board wherever a room is open on another side than its own. A missing top is one board over all."""
    found, wall = [], pattern.carcass.structure.construction.wall
    limits = boxes.grown(pattern.case, -_RECESS)
    has_top = pattern.is_box and pattern.kind.construction.of_boards and TOP not in pattern.carcass.faces
    if has_top and np.median(relief.sunk(triangles, pattern.case, TOP)) > np.median(pattern.views[TOP]) + wall:
        found.append((along(pattern.case, UP, pattern.case[1, UP] - wall, pattern.case[1, UP]) + _PROUD_TOP, "top"))
    for face in (TOP, BOTTOM, *SIDES, FRONT):
        seen = relief.facing(triangles, face)
        for room in (room for opening, room in pattern.rooms if opening != face):
            local, outer = face.local(room), face.local(limits)
            inner = boxes.inset(local, _NEAR / 2)
            if (relief.depths(seen, inner, _ROOM_CELLS)[0] < local[0, INWARD] + _NEAR).all():
                continue
            board = along(boxes.grown(local, wall), INWARD, local[0, INWARD] - wall, local[0, INWARD])
            if local[0, INWARD] - outer[0, INWARD] < _NEAR:
                board = along(outer if face == TOP else board, INWARD, outer[0, INWARD], local[0, INWARD])
            slot = "top" if face == TOP and pattern.kind.construction.of_boards else "body"
            found.append((np.clip(face.world(board), *limits), slot))
    return found


def _missing_jambs(triangles: Array, pattern: Pattern) -> list[tuple[Array, str]]:
    """A strip along each edge of an opening where the body does not come up to the front's back."""
    structure, found = pattern.carcass.structure, []
    limits = boxes.grown(pattern.case, -_RECESS)
    for bay, room in pattern.carcass.cavities:
        outer = boxes.grown(boxes.around(blocks([structure.reveal(index) for index in bay.fronts])), _JAMB)
        outer, seen = along(outer, INWARD, room[0, INWARD], room[1, INWARD]), relief.facing(triangles, bay.face)
        for side, axis in product((0, 1), (ACROSS, UP)):
            strip = along(outer, axis, *sorted((outer[side, axis], room[side, axis])))
            gap = np.median(relief.depths(seen, strip, _ROOM_CELLS)[0].min(axis // 2)) - room[0, INWARD]
            if gap > _SHUT:
                strip[1, INWARD] = strip[0, INWARD] + np.clip(gap + _SHUT, structure.construction.board, _NEAR)
                found.append((np.clip(bay.face.world(strip), *limits), "body"))
    return found


def _is_hollow(triangles: Array, pattern: Pattern) -> bool:
    """Wherever the fitted body has a room. One that holds our racks or drawers has nothing of the donor's in it."""
    middles = triangles.mean(1)
    for _, room in (cupboard for cupboard in pattern.carcass.cupboards if cupboard.bay.contents):
        low, high = boxes.grown(room, -_CORE * np.ptp(room, axis=0))
        if ((middles > low) & (middles < high)).all(1).any():
            return False
    for face, room in pattern.rooms:
        ours, usual = (relief.sunk(each, room, face, _ROOM_CELLS) for each in (triangles, pattern.triangles))
        half = np.ptp(room[:, face.axis]) / 2
        if ((ours < half) & (usual > half)).mean() > _MOST_BLOCKED:
            return False
    return True


def _has_outline(triangles: Array, pattern: Pattern) -> bool:
    """Whether its top and walls are about where the fitted body's are."""
    for face in {*SIDES * pattern.is_box, TOP} - {face for face, _ in pattern.rooms}:
        ours, usual = relief.sunk(triangles, pattern.case, face), pattern.views[face]
        if ((ours > usual + _NEAR) | (np.isfinite(usual) & (ours < usual - _NEAR))).mean() > _MOST_MISSING:
            return False
    return True


def _is_framed(triangles: Array, pattern: Pattern) -> bool:
    """Whether its front is closed around our doors and drawers, and flush with those that are set in."""
    carcass = pattern.carcass
    fronts = blocks([carcass.structure.reveal(i) for i in carcass.fronts if carcass.structure.members[i].face == FRONT])
    area = pattern.case if pattern.is_box or not len(fronts) else boxes.grown(boxes.around(fronts), THROUGH)
    ours, usual = (relief.sunk(each, area, FRONT, _FRONT_CELLS) for each in (triangles, pattern.triangles))
    bare = ~relief.over(relief.spots(area, _FRONT_CELLS), fronts)
    frame = bare & (usual < _NEAR)
    behind = ours[frame] - usual[frame]
    if carcass.layout.brief.made.fronts == INSET and len(behind) and np.median(behind) > _FLUSH:
        return False
    return bool((behind > _NEAR).sum() < _MOST_MISSING_FRONT * frame.size)


def _runners(pattern: Pattern) -> tuple[Mesh, ...]:
    """What carries the racks and trays. It reaches into the walls, since a donor's may be thinner than ours."""
    carcass, kit = pattern.carcass, Kit(pattern.look, pattern.carcass.keep_out)
    structure = carcass.structure
    for bay, room in carcass.cupboards:
        wider = np.clip(boxes.grown(room, _IN_WALL * structure.construction.wall), *boxes.grown(pattern.case, -_RECESS))
        for index in bay.contents:
            structure.mechanisms[index].hardware(kit, structure.members[index], wider, "interior")
    return shape_of(kit).meshes


def mended(meshes: Sequence[Mesh], pattern: Pattern) -> tuple[list[Mesh], bool] | None:
    """A body with the support and the walls that it lacks, and whether it lacked any; None if it is still not sound."""
    if not pattern.is_box and (pattern.carcass.wheels or not _stands_as_stated(triangles_of(meshes), pattern, _NEAR)):
        return None  # a table's legs cannot be exchanged
    stood = _on_its_support(list(meshes), pattern)
    body = stood or list(meshes)
    if not (_is_framed(triangles := triangles_of(body), pattern) and _is_hollow(triangles, pattern)):
        return None
    patches = pattern.boards(_missing_walls(triangles, pattern) + _missing_jambs(triangles, pattern))
    body += [*patches, *_runners(pattern)]
    return (body, bool(stood or patches)) if _has_outline(triangles_of(body), pattern) else None
